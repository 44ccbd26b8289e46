import type { Scope } from '../../../html/scope.ts'
import { kept } from '../../../model/lazy.ts'
import type { Range } from '../../../model/origin.ts'
import { shapeOf } from '../../../model/page.ts'
import type { Entry, Family, Finding, GroupComponent, GroupContext, PageContext, Piece } from '../../component.ts'
import { knownNames } from '../names/known.ts'
import { publication } from '../publications/index.ts'
import { findingsInBibtex } from './bibtex.ts'
import { type Doubt, doubtOf } from './doubt.ts'
import { spansWith, textFieldsOf } from './fields.ts'
import { editionOf, remainderOf, sectionOf, statusOf, typeOf } from './kind.ts'
import { addressesOf } from './links.ts'
import { EntryList } from './neighbours.ts'
import { datesOf, numbersOf } from './numbers.ts'
import { CitationTagger } from './tagging.ts'

const FIELDS = [
  shapeOf('authors', { fields: [shapeOf('auth', { repeats: true })] }),
  ...['title', 'venue', 'year', 'date', 'volume', 'issue', 'pages'].map((label) => shapeOf(label)),
  shapeOf('editors', { fields: [shapeOf('editor', { repeats: true })] }),
  ...['publisher', 'edition', 'type', 'status', 'doi', 'arxiv', 'url'].map((label) => shapeOf(label)),
  shapeOf('resources', {
    fields: [shapeOf('resource', { repeats: true, fields: [shapeOf('caption'), shapeOf('href')] })],
  }),
]

/** `———. 2013. “Counting Herons.”` has the authors of the entry before it. */
const SAME_AUTHORS = /^(?:[-–—―─_]{2,}|[—―](?=[.,:]| ?\()|Ders\.|Dies\.|Idem\b)/

// A tagger remembers words for one run, and a list its entries for one page. Each goes when its key does.
const taggers = new WeakMap<readonly string[], CitationTagger>()
const lists = new WeakMap<readonly Piece[], EntryList>()

function read(scope: Scope, context: GroupContext): Finding[] {
  const { entry, page } = context
  const known = knownNames(page.names)
  const tagger = kept(taggers, page.names, () => new CitationTagger(known))
  const list = entry && listOf(entry, tagger)
  const tagging = entry && list ? list.tag(scope, entry.piece) : tagger.tag(tagger.prepare(scope))
  const { bibtex } = tagging.entry
  const headings = headingsOf(scope, entry, page)
  const section = list ? list.sectionUnder(headings) : sectionOf(headings)
  const fields = textFieldsOf(tagging, known)
  const rest = remainderOf(tagging)
  const leaf = (label: string, range: Range | undefined): Finding | undefined =>
    range && { label, from: scope.slice(range.start, range.end) }
  const people = [...spansWith(tagging, 'authors'), ...spansWith(tagging, 'editors')]
  const isDitto = fields.authors.length === 0 && SAME_AUTHORS.test(scope.text)
  const authors = isDitto ? list?.lastAuthors : peopleOf('authors', 'auth', scope, fields.authors)
  if (list) list.lastAuthors = authors
  const numbers = numbersOf(scope, tagging)
  const type = typeOf(tagging, rest, section.types)
  // Of the findings with one label, the first counts.
  const findings = [
    authors,
    leaf('title', fields.title),
    leaf('venue', fields.venue),
    ...datesOf(scope, tagging, page.lang),
    ...numbers,
    peopleOf('editors', 'editor', scope, fields.editors),
    leaf('publisher', fields.publisher),
    editionOf(scope, rest),
    type === undefined ? undefined : { label: 'type', from: scope, value: type },
    numbers.some(({ label }) => label === 'pages') ? undefined : (statusOf(scope, rest) ?? section.status),
    ...addressesOf(scope, { title: fields.title, venue: fields.venue, people }, page),
    // What a page hides is not published, so only a record that is shown fills in fields.
    ...(bibtex?.start === undefined ? [] : findingsInBibtex(bibtex, scope.slice(bibtex.start, scope.text.length))),
    section.year,
    { label: 'title', from: scope },
  ]

  const around = () => (entry && list && !isDitto ? list.around(entry.piece) : [])
  const isOnlyBibtex = !fields.title && bibtex?.start !== undefined && bibtex.fields.has('title')
  const doubt = isOnlyBibtex ? undefined : doubtOf({ scope, tagging, fields, tagger, around })
  if (doubt) report(doubt, scope, context, list?.warned)
  const found = findings.filter((finding) => finding !== undefined)
  return FIELDS.map(({ label }) => found.find((finding) => finding.label === label)).filter(
    (first) => first !== undefined,
  )
}

/** Marks the record as doubtful, and warns unless its list has had a warning for the same cause. */
function report({ cause, reason }: Doubt, scope: Scope, context: GroupContext, warned: Set<string> | undefined): void {
  context.doubt()
  if (!warned?.has(cause)) context.warn(scope, 'doubtful-citation', reason)
  warned?.add(cause)
}

function listOf(entry: Entry, tagger: CitationTagger): EntryList {
  const list = kept(lists, entry.siblings, () => new EntryList(entry, tagger))
  // Left in the map, a list would keep its whole page alive until the next full collection.
  if (entry.piece === entry.siblings.at(-1)) lists.delete(entry.siblings)
  return list
}

function peopleOf(label: string, each: string, scope: Scope, names: readonly Range[]): Finding | undefined {
  const [first, last] = [names[0], names.at(-1)]
  const children = names.map(({ start, end }) => ({ label: each, from: scope.slice(start, end) }))
  return first && last && { label, from: scope.slice(first.start, last.end), children }
}

/** The headings and labels above an entry, nearest first. */
function headingsOf(scope: Scope, entry: Entry | undefined, page: PageContext): readonly Scope[] {
  if (entry?.piece.headings) return entry.piece.headings.toReversed()
  const ranked = [6, 5, 4, 3, 2, 1].map((rank) => page.headingAbove(scope, scope.start, rank))
  return [entry?.piece.section, ...ranked].filter((heading) => heading !== undefined)
}

/** The components that read works. */
export const citation: Family = {
  citation: { kind: 'group', recordKind: 'paper', fields: FIELDS, read } satisfies GroupComponent,
  publication,
  publications: 'papers:/{paper:#publication/[#citation, section?:_val(#heading)]}',
}
