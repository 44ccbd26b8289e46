// Describes works and events to search engines, in the vocabulary of schema.org.

import type { PaperFormats } from '../formats/index.ts'
import { authorNamesOf, fieldValue, valuesBelow } from '../formats/paper.ts'
import type { DataNode } from '../model/page.ts'
import type { View } from '../query/view.ts'
import { eventTitle, localTimes } from './calendar.ts'
import { TEMPLATE_BRACE } from './markup.ts'

interface Context {
  readonly formats: PaperFormats
  absolute(url: string): string
}

const WORK_TYPES = new Map([
  ['book', 'Book'],
  ['chapter', 'Chapter'],
  ['thesis', 'Thesis'],
  ['report', 'Report'],
  ['talk', 'CreativeWork'],
  ['patent', 'CreativeWork'],
  ['other', 'CreativeWork'],
])

/** One `<script>` for the papers and events among the records, or nothing. Doubtful records are not described. */
export function jsonLdOf(records: readonly View[], context: Context): string {
  const things = records.flatMap(({ node }) => {
    const describe = node.shape.kind === 'paper' ? workOf : node.shape.kind === 'event' ? eventOf : undefined
    const thing = node.isDoubtful ? undefined : describe?.(node, context)
    return thing ? JSON.stringify(thing) : []
  })
  if (things.length === 0) return ''
  // A script has no entities, so JSON's own escapes hide `</script>`, Jekyll's `{{`, and what a page's encoding lacks.
  const json = things
    .join(',\n')
    .replace(/[<>&\x7f-\uffff]/g, jsonEscape)
    .replace(TEMPLATE_BRACE, jsonEscape)
  return `<script type="application/ld+json">{"@context":"https://schema.org","@graph":[\n${json}\n]}</script>`
}

const jsonEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`

/** JSON leaves out a property that is undefined. */
const named = (type: string, name: string): object | undefined => (name ? { '@type': type, name } : undefined)

const people = (names: readonly string[]): unknown[] | undefined =>
  names.length > 0 ? names.map((name) => named('Person', name)) : undefined

function workOf(node: DataNode, { formats }: Context): object {
  const { type, title, date, venue, publisher, pages, doi, url } = formats.paper(node)
  return {
    '@type': WORK_TYPES.get(type) ?? 'ScholarlyArticle',
    name: title,
    author: people(authorNamesOf(node)),
    datePublished: date || undefined,
    isPartOf: named(type === 'journal' ? 'Periodical' : 'CreativeWork', venue === publisher ? '' : venue),
    publisher: named('Organization', publisher),
    pagination: type === 'chapter' || !WORK_TYPES.has(type) ? pages || undefined : undefined,
    sameAs: doi ? `https://doi.org/${doi}` : undefined,
    url: url || undefined,
  }
}

function eventOf(node: DataNode, { absolute }: Context): object | undefined {
  const times = localTimes(node)
  return (
    times && {
      '@type': 'Event',
      name: eventTitle(node),
      startDate: times.start,
      endDate: times.end,
      performer: people(valuesBelow(node, ['speaker'])),
      location: named('Place', fieldValue(node, 'place')),
      url: absolute(fieldValue(node, 'url')) || undefined,
    }
  )
}
