// node test/bench/merging.mjs [FOLDER]
// How well `distinct: true` merges, on sets of records whose copies Rathbone et al. (2015) labelled and the BibDedupe
// project (MIT) checked. Each record is typed as a citation on a page of its own, so reading it is part of the test.
// FOLDER keeps the downloaded sets.
import { parse } from 'csv-parse/sync'
import { verbatimRendering } from '../../dist/html/rendering.js'
import { Snapshot } from '../../dist/query/snapshot.js'
import { createReader } from '../../dist/site/reader.js'
import { sourceFile } from '../training/sources.mjs'

const SOURCE = { repo: 'CoLRev-Environment/bib-dedupe', commit: 'c66515a6537c666926b20a1b9a395632c472fb5b' }
const SETS = ['stroke', 'haematology', 'respiratory', 'cytology_screening']
const folder = process.argv[2] ?? 'node_modules/.cache/parselet-sources'

const rowsOf = async (path) => parse(await sourceFile(folder, { ...SOURCE, path }), { columns: true, bom: true })
const listed = (...parts) => parts.filter(Boolean).join(', ')
const givenFirst = (name) => name.split(', ').reverse().join(' ')

const STYLES = [
  ({ names, title, journal, volume, number, pages, year }) =>
    `${names.map(givenFirst).join(', ')}, “${title},” ${listed(journal, volume && `vol. ${volume}`, number && `no. ${number}`, pages && `pp. ${pages}`, year)}.`,
  ({ names, title, journal, volume, number, pages, year }) =>
    `${names.join(', ')}${year && ` (${year})`}. ${title}. ${listed(journal, volume + (number && `(${number})`), pages)}.`,
  ({ names, title, journal, volume, pages, year }) =>
    `${names.map(givenFirst).join(', ')}: ${title}. ${listed(`${journal} ${volume}`.trim(), pages)}${year && ` (${year})`}`,
]

function pageOf(row, at, read) {
  const fields = Object.fromEntries(
    Object.entries(row).map(([key, text]) => [key, /^(?:NA|UNKNOWN)$/.test(text) ? '' : text]),
  )
  const text = STYLES[at % STYLES.length]({ ...fields, names: fields.author.split(' and ') })
  const html = `<ul parselet="#publications"><li>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</ul>`
  return read({ rendering: verbatimRendering(`/${row.ID}/`, `${row.ID}.html`, html) }).page
}

console.log('| Set | Records | Works lost | Copies merged |\n|---|--:|--:|--:|')
for (const set of SETS) {
  const rows = await rowsOf(`data/${set}/records_pre_merged.csv`)
  const workOf = new Map(rows.map(({ ID }) => [`/${ID}/`, ID]))
  for (const { merged_ids: ids } of await rowsOf(`data/${set}/merged_record_ids.csv`)) {
    for (const id of ids.split(';')) if (workOf.has(`/${id}/`)) workOf.set(`/${id}/`, ids)
  }
  const read = createReader({})
  const snapshot = new Snapshot(
    rows.map((row, at) => pageOf(row, at, read)),
    {},
  )
  const merged = snapshot
    .query({ select: '//paper', distinct: true })
    .map(({ _pages }) => _pages.map(({ url }) => workOf.get(url)))
  const sum = (count) => merged.reduce((total, works) => total + count(works), 0)
  const [records, distinct] = [sum(({ length }) => length), sum((works) => new Set(works).size)]
  // A record that was not read at all is lost too.
  const lost = distinct - merged.length + rows.length - records
  const copies = rows.length - new Set(workOf.values()).size
  const share = ((100 * (records - distinct)) / copies).toFixed(1)
  console.log(`| ${set} | ${rows.length} | ${lost} | ${records - distinct} of ${copies} (${share}%) |`)
}
