// How well schemas learnt from Debian's documentation accept unseen pages and reject seeded faults, and at what cost.
//   --runs N    samples of each section (default 1)     --pages N   pages to learn from (default 20)
//   --tuning    the half of the pages kept for tuning   --others    three sections of which no page was tuned on
import { ok } from 'node:assert'
import { parseArgs } from 'node:util'
import { parseDocument, parsePage } from '../../dist/html/parse.js'
import { validatePage } from '../../dist/schema/validate.js'
import { isOnPath } from '../schema/xhtml.mjs'
import { FAULTS, invariantsOf, seedFaults } from './schema/faults.mjs'
import { LEARNERS, learn, renderingOf } from './schema/learners.mjs'
import { isInstalled, OTHER_SECTIONS, pagesOf, SECTIONS, seeded, shuffled } from './schema/sections.mjs'

const [flag, text] = [{ type: 'boolean' }, { type: 'string' }]
const { values } = parseArgs({ options: { runs: text, pages: text, tuning: flag, others: flag } })
const sections = values.others ? OTHER_SECTIONS : SECTIONS

const missing = [
  ...sections.filter((section) => !isInstalled(section)).map(({ name }) => name),
  ...['jing', 'trang'].filter((command) => !isOnPath(command)),
]
if (missing.length > 0) {
  console.error(`The schema benchmark needs Debian 12's packages: apt-get install ${missing.join(' ')}`)
  process.exit(1)
}

/** A verdict for each learner on each unseen page and each fault. */
function trials(section) {
  const all = pagesOf(section)
  const invariants = invariantsOf(all)
  const half = values.others ? all : all.filter((_, index) => index % 2 === (values.tuning ? 0 : 1))
  return Array.from({ length: Number(values.runs ?? 1) }).flatMap((_, run) => {
    const random = seeded(run + (values.tuning ? 1 : 101))
    const unseen = shuffled(half, random)
    const training = unseen.splice(0, Number(values.pages ?? 20))
    // Faults go into pages that all the schemas accept, so that rejecting everything earns nothing.
    const cases = [
      ...unseen.map((html) => ({ html })),
      ...training.flatMap((html) => seedFaults(html, invariants, random)),
    ]
    return Object.entries(LEARNERS).flatMap(([learner, judge]) => {
      const verdicts = judge(training, [...cases.map(({ html }) => html), ...training])
      ok(verdicts.slice(cases.length).every(Boolean), `${learner} rejects a page that it learnt from`)
      return cases.map(({ kind }, index) => ({ learner, section, fault: kind, isRight: verdicts[index] === !kind }))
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
  const shares = Object.keys(LEARNERS).map((name) => {
    const own = results.filter(({ learner }) => learner === name)
    return `${((100 * own.filter(({ isRight }) => isRight).length) / own.length).toFixed(1)}%`
  })
  if (results.length > 0) row(title, results.length / shares.length, ...shares)
}

function printAccuracy() {
  const results = sections.flatMap(trials)
  const faults = results.filter(({ fault }) => fault)
  const parts = { 'Unseen pages accepted': results.filter(({ fault }) => !fault), 'Faults rejected': faults }
  header('', 'Cases', ...Object.keys(LEARNERS))
  for (const [title, part] of Object.entries(parts)) {
    printShares(`**${title}**`, part)
    for (const one of sections)
      printShares(
        one.name,
        part.filter(({ section }) => section === one),
      )
  }
  for (const kind of Object.keys(FAULTS))
    printShares(
      `fault: ${kind}`,
      faults.filter(({ fault }) => fault === kind),
    )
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

printAccuracy()
printSpeed()
