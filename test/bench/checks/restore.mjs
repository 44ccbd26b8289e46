// node test/bench/checks/restore.mjs EXPRESSION PAGE… [--verbose]
// Tries `--fix` on real pages. One entry at a time is cut out of a copy of a page, and `--fix` must put it back from
// the original. It counts as restored if the copy then has the same entries under the same headings as the original.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { extname, join } from 'node:path'
import { loadSite } from '../../../dist/cli/site.js'
import { Layout } from '../../../dist/constraints/fix/layout.js'
import { Repair } from '../../../dist/io/fix.js'

const LABELS = { '#publications': 'paper', '#events': 'event', '#news': 'item', '#people': 'person' }
const TRIALS_FOR_A_PAGE = 3
const [parselet, ...files] = process.argv.slice(2).filter((word) => word !== '--verbose')
const on = (page) => ({ pages: `/${page}*`, select: `//${LABELS[parselet]}` })
const counts = { 'same place': 0, 'same heading': 0, wrong: 0, refused: 0, 'not missed': 0 }

function entriesOf(site, page) {
  const records = site.snapshot().select(on(page))
  const layout = records[0] && new Layout(records[0].page.rendering.html)
  return records.map((record) => {
    const { range } = layout.entryOf(record)
    // A typed number may change, since new entries go on from the highest.
    const words = [...layout.headingsAt(range.start), layout.textIn(range).replace(/^\W*[A-Z]{0,2}\d+\W*/, '')]
    return { place: record.page.rendering.locate(range), line: words.join(' > ').replace(/\s/g, '') }
  })
}

async function outcomeOf(folder, original) {
  const { site, reopen } = await loadSite(folder)
  if (!site.check().some(({ ruleId }) => ruleId === 'all')) return ['not missed']
  const repair = new Repair(site, reopen)
  await repair.run()
  repair.explain(repair.messages)
  if (repair.drafts.size === 0) return ['refused', repair.messages.find(({ ruleId }) => ruleId === 'all').note]
  const [now, before] = [entriesOf(repair.site, 'copy'), original].map((all) => all.map(({ line }) => line))
  if (now.join() === before.join()) return ['same place']
  const [draft] = repair.drafts.values()
  return now.sort().join() === before.sort().join() ? ['same heading'] : ['wrong', draft.diff]
}

for (const file of files) {
  const folder = mkdtempSync(join(tmpdir(), 'parselet-bench-'))
  const write = (page, text) => writeFileSync(join(folder, page + extname(file)), text)
  // Without a `permalink` or a `<base>`, the two copies have their own addresses.
  const text = readFileSync(file, 'utf8').replace(/^permalink:.*|<base\b[^>]*>/gim, '')
  const config = { attach: [{ parselet }], constraints: { all: { each: on('original'), in: on('copy') } } }
  writeFileSync(join(folder, 'parselet.config.mjs'), `export default ${JSON.stringify(config)}`)
  write('original', text)
  const entries = entriesOf((await loadSite(folder)).site, 'original')
  const typed = entries.filter(({ place }) => place.exact)
  for (let trial = 0; trial < TRIALS_FOR_A_PAGE && typed.length > TRIALS_FOR_A_PAGE; trial++) {
    const { start, end } = typed[Math.floor((trial * typed.length) / TRIALS_FOR_A_PAGE)].place
    write('copy', text.slice(0, start.offset) + text.slice(end.offset).replace(/^[ \t]*(?:<br[^>]*>)*\s*/i, ''))
    const [outcome, detail = ''] = await outcomeOf(folder, entries)
    counts[outcome]++
    if (process.argv.includes('--verbose') && detail) console.log(`${file}:${start.line}: ${outcome}: ${detail}`)
  }
  rmSync(folder, { recursive: true })
}
console.table([counts])
