// Constraints, near misses, discovery and fixes. Times are CPU time, and leave out extraction but for the fixes.
import assert from 'node:assert/strict'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Schema } from 'node-schematron'
import { loadSite } from '../../dist/cli/site.js'
import { checkConstraints } from '../../dist/constraints/check.js'
import { discover } from '../../dist/constraints/discovery/index.js'
import { verbatimRendering } from '../../dist/html/rendering.js'
import { Repair } from '../../dist/io/fix.js'
import { Snapshot } from '../../dist/query/snapshot.js'
import { Site } from '../../dist/site/site.js'

let seed = 1
function below(limit) {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0
  return Math.floor((seed / 2 ** 32) * limit)
}
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))
const pick = (items) => items[below(items.length)]
const vocabulary = times(3000, () => times(2 + below(3), () => pick('bcdfghklmnprstvw') + pick('aeiou')).join(''))
// Some words are far commoner than others, as in real titles.
const title = () => times(4 + below(5), () => vocabulary[below(1 + below(3000))]).join(' ')
const paper = () => ({ title: title(), year: 1990 + below(35), venue: vocabulary[below(30)] })

const EXPRESSION = 'papers:/{paper:#li/[title:_val(#css(cite)), venue:_val(#css(i)), year:_val(#css(b))]}'
const item = ({ title, venue, year }) => `<li><cite>${title}</cite>, <i>${venue}</i>, <b>${year}</b></li>\n`
const list = (papers) =>
  `<ul parselet="${EXPRESSION}">\n${papers
    .toSorted((a, b) => b.year - a.year)
    .map(item)
    .join('')}</ul>`
const paged = (folder, papers, size) =>
  times(Math.ceil(papers.length / size), (at) => [`/${folder}/${at}/`, list(papers.slice(at * size, (at + 1) * size))])

function pagesOf(pages) {
  const site = new Site()
  for (const [url, html] of pages) site.setPage({ rendering: verbatimRendering(url, `${url}index.html`, html) })
  assert.deepEqual(site.extractionMessages(), [])
  return site.pages
}

async function timed(work, runs = 3) {
  let [best, result] = [Infinity]
  for (let run = 0; run < runs; run++) {
    const start = process.cpuUsage()
    result = await work()
    const { user, system } = process.cpuUsage(start)
    best = Math.min(best, (user + system) / 1000)
  }
  return [Math.round(best * 10) / 10, result]
}

function table(heading, columns, rows) {
  const lines = [columns, columns.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`)
  console.log(`\n${heading}\n\n${lines.join('\n')}`)
}

const side = (pages) => ({ pages, select: '//paper' })
const rule = { rule: { each: side('/a/**'), in: side('/b/**'), key: 'title' } }
const siteOf = (a, b) => pagesOf([...paged('a', a, 100), ...paged('b', b, 1000)])
const check = (pages) => checkConstraints(new Snapshot(pages), rule)

async function inclusion(count, missing) {
  const papers = times(count, paper)
  const pages = siteOf(papers, [...papers.slice(missing), ...times(missing, paper)])
  const [ms, messages] = await timed(() => check(pages))
  assert.equal(messages.length, missing)
  return ms
}

async function inclusions() {
  const rows = []
  for (const share of [0, 0.1]) {
    const [small, large] = [await inclusion(10_000, 10_000 * share), await inclusion(100_000, 100_000 * share)]
    rows.push([`${share * 100}%`, small, large, (large / small).toFixed(1)])
  }
  table('Inclusion, ms', ['Missing', '10,000 records a side', '100,000', 'Ratio'], rows)
}

async function besideSchematron() {
  const papers = times(1000, paper)
  const others = [...papers.slice(100), ...times(100, paper)]
  const xmlOf = (name, all) =>
    `<${name}>${all.map(({ title }) => `<paper><title>${title}</title></paper>`).join('')}</${name}>`
  const { parseXmlDocument } = await import('slimdom')
  const document = parseXmlDocument(`<site>${xmlOf('a', papers)}${xmlOf('b', others)}</site>`)
  const schema = Schema.fromString(`<schema xmlns="http://purl.oclc.org/dsdl/schematron">
    <pattern><rule context="a/paper"><assert test="title = /site/b/paper/title">missing</assert></rule></pattern></schema>`)
  const pages = siteOf(papers, others)
  const [[theirs, results], [ours, messages]] = [
    await timed(() => schema.validateDocument(document), 2),
    await timed(() => check(pages)),
  ]
  assert.deepEqual([results.length, messages.length], [100, 100])
  table(
    '1,000 records a side, 100 missing, ms',
    ['node-schematron', 'Parselet', 'Ratio'],
    [[theirs, ours, Math.round(theirs / ours)]],
  )
}

function nearMisses() {
  const papers = times(100_000, paper)
  const slips = {
    'A letter dropped': (text, at) => text.slice(0, at) + text.slice(at + 1),
    'A letter changed': (text, at) => `${text.slice(0, at)}x${text.slice(at + 1)}`,
    'Two letters swapped': (text, at) => text.slice(0, at) + text[at + 1] + text[at] + text.slice(at + 2),
    'A word moved': (text) => text.replace(/^(\S+) (.*)/, '$2 $1'),
    'Another title (none is right)': title,
  }
  const listed = pagesOf(paged('b', papers, 1000))
  const rows = Object.entries(slips).map(([name, slip]) => {
    const meant = new Map(papers.slice(0, 1000).map(({ title }) => [slip(title, 1 + below(title.length - 3)), title]))
    const messages = check([
      ...pagesOf(
        paged(
          'a',
          Array.from(meant.keys(), (title) => ({ ...paper(), title })),
          100,
        ),
      ),
      ...listed,
    ])
    const right = messages.filter(({ key, nearMiss }) => nearMiss === meant.get(key)).length
    return [name, messages.length, right, messages.filter(({ nearMiss }) => nearMiss).length - right]
  })
  table('Near misses among 100,000 titles', ['Slip', 'Violations', 'Right suggestion', 'Wrong suggestion'], rows)
}

async function discovery() {
  const rows = []
  for (const count of [1000, 10_000]) {
    const papers = times(count * 10, paper)
    const students = times(count, (at) => [
      `/students/${at}/`,
      list([...papers.slice(at * 10, at * 10 + 10), ...times(5, () => pick(papers))]),
    ])
    const pages = pagesOf([...students, ['/professor/', list([...papers, paper()])]])
    const [ms, [first]] = await timed(() => discover(new Snapshot(pages)), 1)
    assert.deepEqual(first.constraint, { each: side('/students/**'), in: side('/professor/'), key: 'title' })
    rows.push([count, count * 25, ms, (ms / (rows[0]?.[2] ?? ms)).toFixed(1)])
  }
  table('discover', ['Pages', 'Records', 'ms', 'Ratio'], rows)
}

async function fixes() {
  const rows = []
  const folder = mkdtempSync(join(tmpdir(), 'parselet-'))
  const constraints = { rule: { each: side('/a.html'), in: side('/b.html'), key: 'title' } }
  writeFileSync(join(folder, 'parselet.config.mjs'), `export default ${JSON.stringify({ constraints })}`)
  for (const count of [1000, 10_000]) {
    const papers = times(count, paper)
    writeFileSync(join(folder, 'a.html'), list(papers))
    writeFileSync(join(folder, 'b.html'), list(papers.slice(count / 10)))
    const [plain] = await timed(async () => (await loadSite(folder)).site.check(), 2)
    const [ms, left] = await timed(async () => {
      const { site, reopen } = await loadSite(folder)
      const repair = new Repair(site, reopen)
      await repair.run()
      return repair.site.check()
    }, 2)
    assert.deepEqual(left, [])
    rows.push([count, count / 10, plain, ms, (ms / plain).toFixed(1)])
  }
  rmSync(folder, { recursive: true })
  table('Fixes, with extraction, ms', ['Records', 'Added', 'check', 'check --fix', 'Ratio'], rows)
}

const parts = { inclusions, besideSchematron, nearMisses, discovery, fixes }
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]()
