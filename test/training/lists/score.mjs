// node test/training/lists/score.mjs FOLDER
// Scores `#people` and `#events` on the body of the pages in held-out.json, which the classifiers are not trained on.
// A sample is right if one record has all its fields. A page is right if four in five of its samples are, and the number
// of records is within a tenth of the true one. The samples are model-labelled, and kept as hashes of their letters.

import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { eventsOf } from '../../../dist/components/heuristic/events/index.js'
import { peopleOf } from '../../../dist/components/heuristic/people/index.js'
import { publicPage } from './examples.mjs'

const [folder = 'node_modules/.cache/parselet-sources'] = process.argv.slice(2)
const sources = JSON.parse(readFileSync(new URL('held-out.json', import.meta.url), 'utf8'))

function hashOf(text) {
  const letters = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
  return createHash('sha256').update(letters).digest('base64url').slice(0, 6)
}

const has = ({ children }, [field, hash]) =>
  children.some(({ label, from, value = from.value }) => label === field && hashOf(value) === hash)

for (const [kind, read] of Object.entries({ people: peopleOf, events: eventsOf })) {
  const total = { samples: 0, rightSamples: 0, pages: 0, rightPages: 0 }
  for (const source of sources.filter((each) => each.kind === kind)) {
    const { samples, count } = source
    const { scope, page } = await publicPage(folder, source)
    const records = read(scope, page)
    const right = samples.filter((sample) =>
      records.some((record) => Object.entries(sample).every((field) => has(record, field))),
    )
    total.samples += samples.length
    total.rightSamples += right.length
    total.pages++
    if (right.length >= samples.length * 0.8 && Math.abs(records.length - count) <= count / 10) total.rightPages++
  }
  console.log(
    `#${kind}: ${total.rightSamples} of ${total.samples} samples, ${total.rightPages} of ${total.pages} pages`,
  )
}
