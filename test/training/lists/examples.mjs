// Turns pages into labelled phrases.

import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { describe } from '../../../dist/components/heuristic/records/features.js'
import { contextsIn } from '../../../dist/extract/context.js'
import { parseDocument } from '../../../dist/html/parse.js'
import { Scope } from '../../../dist/html/scope.js'
import { pageOfFile } from '../../../dist/io/page-file.js'
import { decode } from '../../../dist/io/text.js'
import { groupBy } from '../../../dist/model/collections.js'
import { sourceFile } from '../sources.mjs'
import { inventedPage } from './invented.mjs'

/** The letter that stands for each field in pages.json. */
export const FIELDS = { N: 'name', R: 'role', A: 'affiliation', D: 'date', T: 'title', S: 'speaker', P: 'place' }

const MOST_OF_A_SLOT = 10

/** The body of a page, as a component gets it. */
export function bodyOf(text, file = 'page.html') {
  const { rendering, lang, title } = pageOfFile({ file, url: '/', text })
  const tree = parseDocument(rendering.html)
  const body = tree.children
    .find(({ tagName }) => tagName === 'html')
    .children.find(({ tagName }) => tagName === 'body')
  const scope = Scope.of(body)
  return { scope, page: contextsIn(tree, '/', [], { lang, title })(body, scope) }
}

/** The labelled public pages. Each has `labels`, which lists its lines as `KEY:N0-9,R11-20`, with offsets into the line. */
export const labelledSources = () => JSON.parse(readFileSync(new URL('pages.json', import.meta.url), 'utf8'))

/** Stands for a line's text, which is not committed. */
export const keyOf = ({ text }) => createHash('sha256').update(text).digest('base64url').slice(0, 5)

export async function publicPage(folder, source) {
  return bodyOf(decode(await sourceFile(folder, source), source.path).text, source.path)
}

/**
 * A page to train on: its phrases, and the label of each. A phrase has the label of the span that holds its middle. The
 * phrases of a line that is not listed have none.
 */
export function labelledPage({ scope, page }, { repo, labels }) {
  const spansOf = new Map(labels.split(' ').map((line) => line.split(':')))
  const { described } = describe(scope, page)
  const labelOf = ({ phrase: { line, start, end } }) => {
    if (!spansOf.has(keyOf(line))) return undefined
    const middle = (start + end) / 2 - line.start
    const spans = [...(spansOf.get(keyOf(line)) ?? '').matchAll(/([A-Z])(\d+)-(\d+)/g)]
    const [, letter] = spans.find(([, , from, to]) => from <= middle && middle < to) ?? []
    return FIELDS[letter] ?? 'other'
  }
  return { described, labels: spread(described, described.map(labelOf)), group: repo, isInvented: false }
}

/** Only the first few entries of a list are labelled. Where they agree on a slot, a few more entries take their label. */
function spread(described, labels) {
  for (const places of groupBy(described.keys(), (at) => described[at].slot).values()) {
    const [first, ...others] = places.flatMap((at) => labels[at] ?? [])
    if (others.length < 2 || first === 'other' || others.some((label) => label !== first)) continue
    for (const at of places.slice(0, MOST_OF_A_SLOT)) labels[at] = first
  }
  return labels
}

/** The same for invented pages. */
export function inventedPages(kind, count) {
  return Array.from({ length: count }, (_, seed) => {
    const { scope, page } = bodyOf(inventedPage(kind, seed + 1))
    const fields = scope.marks.filter(({ element }) => element.tagName === 'x-field')
    const { described } = describe(scope, page)
    const labelOf = ({ phrase }) => {
      const middle = (phrase.start + phrase.end) / 2
      return fields.find(({ start, end }) => start <= middle && middle < end)?.element.properties.title ?? 'other'
    }
    return { described, labels: described.map(labelOf), group: `invented ${seed}`, isInvented: true }
  })
}
