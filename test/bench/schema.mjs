// How well schemas learnt from Debian's documentation accept unseen pages and reject seeded faults, and at what cost.
//   --runs N    samples of each section (default 1)     --pages N   pages to learn from (default 20)
//   --tuning    the half of the pages kept for tuning   --others    three sections of which no page was tuned on
//   --ours      leave out the other learners and the times
import { ok } from 'node:assert'
import { parseArgs } from 'node:util'
import { parseDocument, parsePage } from '../../dist/html/parse.js'
import { groupBy } from '../../dist/model/collections.js'
import { validatePage } from '../../dist/schema/validate.js'
import { isOnPath } from '../support/programs.mjs'
import { invariantsOf, seedFaults } from './schema/faults.mjs'
import { LEARNERS, learn, renderingOf } from './schema/learners.mjs'
import { isInstalled, OTHER_SECTIONS, pagesOf, SECTIONS, seeded, shuffled } from './schema/sections.mjs'

const [flag, text] = [{ type: 'boolean' }, { type: 'string' }]
const { values } = parseArgs({ options: { runs: text, pages: text, tuning: flag, others: flag, ours: flag } })
const sections = values.others ? OTHER_SECTIONS : SECTIONS

const learners = values.ours ? { Parselet: LEARNERS.Parselet } : LEARNERS

const missing = [
  ...sections.filter((section) => !isInstalled(section)).map(({ name }) => name),
  ...['jing', 'trang'].filter((command) => !isOnPath(command)),
]
if (missing.length > 0) {
  console.error(`The schema benchmark needs Debian 12's packages: apt-get install ${missing.join(' ')}`)
  process.exit(1)
}

const [UNSEEN, REJECTED] = ['Unseen pages accepted', 'Faults rejected']

/** A verdict for each learner on each unseen page and each fault. */
function trials(section) {
  const all = pagesOf(section)
  const invariants = invariantsOf(all)
  const half = values.others ? all : all.filter((_, index) => index % 2 === (values.tuning ? 0 : 1))
  return Array.from({ length: Number(values.runs ?? 1) }).flatMap((_, run) => {
    const random = seeded(run + (values.tuning ? 1 : 301))
    const unseen = shuffled(half, random)
    const training = unseen.splice(0, Number(values.pages ?? 20))
    const faults = training.flatMap((html, page) =>
      seedFaults(html, invariants, random).map((one) => ({ ...one, page })),
    )
    return Object.entries(learners).flatMap(([learner, judge]) => {
      const passes = judge(training, [...training, ...unseen, ...faults.map(({ html }) => html)])
      const [learnt, accepted] = [passes.splice(0, training.length), passes.splice(0, unseen.length)]
      ok(learner === 'Trang' || learnt.every(Boolean), `${learner} rejects a page that it learnt from`)
      return [
        ...learnt.map((isRight) => ({ part: 'Pages learnt from, accepted', isRight })),
        ...accepted.map((isRight) => ({ part: UNSEEN, isRight })),
        // A fault counts only in a page that passed without it, so that rejecting everything earns nothing.
        ...faults.flatMap(({ kind, page }, n) => (learnt[page] ? { part: REJECTED, kind, isRight: !passes[n] } : [])),
      ].map((result) => ({ ...result, learner, section }))
    })
  })
}

const row = (...cells) => console.log(`| ${cells.join(' | ')} |`)

function header(...cells) {
  console.log()
  row(...cells)
  row(...cells.map(() => '---'))
}

function printShares(title, results) {
  const shares = Object.keys(learners).map((name) => {
    const own = results.filter(({ learner }) => learner === name)
    const right = own.filter(({ isRight }) => isRight).length
    return own.length === 0 ? '–' : `${((100 * right) / own.length).toFixed(1)}% of ${own.length}`
  })
  row(title, ...shares)
}

function printAccuracy() {
  const parts = groupBy(sections.flatMap(trials), ({ part }) => part)
  header('', ...Object.keys(learners))
  for (const [part, results] of parts) {
    printShares(`**${part}**`, results)
    if (part !== UNSEEN && part !== REJECTED) continue
    for (const [name, some] of groupBy(results, ({ section }) => section.name)) printShares(name, some)
  }
  for (const [kind, some] of groupBy(parts.get(REJECTED), ({ kind }) => kind)) printShares(`fault: ${kind}`, some)
}

function cpuSeconds(work) {
  const before = process.cpuUsage()
  work()
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1e6
}

const bestOfThree = (work) => Math.min(...[1, 2, 3].map(() => cpuSeconds(work)))

function printSpeed() {
  header('Section', 'Learning from 20 pages', 'From all, up to 200', 'Validating ÷ parsing', '÷ rehype-parse')
  for (const section of sections) {
    const pages = shuffled(pagesOf(section), seeded(1)).slice(0, 200)
    const few = pages.slice(0, 20)
    const learning = [few, pages].map((some) => {
      const megabytes = some.reduce((sum, { length }) => sum + length, 0) / 1e6
      return `${cpuSeconds(() => learn(some)).toFixed(1)} s (${megabytes.toFixed(1)} MB)`
    })
    const schema = learn(few)
    const [parsing, standard] = [parsePage, parseDocument].map((parse) =>
      bestOfThree(() => few.map((html) => parse(html).type)),
    )
    const validating = bestOfThree(() => few.map((html) => validatePage(schema, renderingOf(html)))) - parsing
    row(section.name, ...learning, (validating / parsing).toFixed(2), (validating / standard).toFixed(2))
  }
}

if (!values.ours) printSpeed()
printAccuracy()
