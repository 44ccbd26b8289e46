// node test/training/works/score.mjs FOLDER
// Runs the built `#publications` and `suggest` on the pages of `unseen.json`, which no model was trained on.
// Each page's kind, and its number of works, are model-labelled. FOLDER keeps the downloaded pages.

import { readFileSync } from 'node:fs'
import { suggest } from '../../../dist/authoring/suggest/index.js'
import { pageOfFile } from '../../../dist/io/page-file.js'
import { decode } from '../../../dist/io/text.js'
import { createReader } from '../../../dist/site/reader.js'
import { sourceFile } from '../sources.mjs'

const read = createReader({ only: { parselet: '#publications' } })
const total = { pages: 0, works: 0, records: 0, surplus: 0, shortfall: 0, lists: 0, suggested: 0 }
for (const source of JSON.parse(readFileSync(new URL('unseen.json', import.meta.url), 'utf8'))) {
  const { path, kind, works } = source
  // The pages were found by their file names, so `suggest` is not shown those.
  const input = pageOfFile({
    file: path,
    url: '/page/',
    text: decode(await sourceFile(process.argv[2], source), path).text,
  })
  if (works !== undefined) {
    const records = read(input).page.data[0]?.children.length ?? 0
    total.pages++
    total.works += works
    total.records += records
    total.surplus += Math.max(0, records - works)
    total.shortfall += Math.max(0, works - records)
  }
  if (kind) {
    total.lists++
    if (suggest(input, undefined, {})[0]?.expression === `#${kind}`) total.suggested++
  }
}
const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`
const [surplus, shortfall] = [percent(total.surplus, total.records), percent(total.shortfall, total.works)]
console.log(`${total.works} works on ${total.pages} pages: surplus ${surplus}, shortfall ${shortfall}`)
console.log(`The first suggestion is of the page's kind on ${total.suggested} of ${total.lists} pages`)
