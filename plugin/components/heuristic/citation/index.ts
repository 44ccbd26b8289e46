import type { Scope } from '../../../html/scope.ts'
import { shapeOf } from '../../../model/node.ts'
import { NOWHERE } from '../../../model/origin.ts'
import { YEAR } from '../../../model/year.ts'
import type { Family, Finding, GroupComponent, GroupContext, PageContext } from '../../component.ts'
import { knownNames } from '../names/known.ts'
import { endOfName, stepsOf } from '../names/list.ts'
import { publication } from '../publications/index.ts'
import { type Authors, listOptions } from './authors.ts'
import { detailsOf } from './details.ts'
import { cannotSplit, doubtOf } from './doubt/index.ts'
import { coauthorsIn } from './later-authors.ts'
import { addressesOf } from './links.ts'
import { analyse } from './readings.ts'
import { analyseInList } from './style.ts'
import { isTitle } from './title.ts'
import { rangeOf } from './title-range.ts'
import { venueOf } from './venue.ts'

function read(scope: Scope, { entry, page, warn, doubt: markDoubtful }: GroupContext): Finding[] {
  const known = knownNames(page.names)
  const analysis = analyseInList(scope, entry, known)
  const { text, phrases, readings } = analysis
  const [best] = readings
  const titled = best && isTitle(best.title, phrases) ? best : undefined
  const doubt = titled ? doubtOf(titled, analysis, scope, known) : cannotSplit(scope)
  if (doubt) markDoubtful()
  if (doubt) warn(scope, 'doubtful-citation', doubt)

  const authors = best?.authors
  const title = titled && rangeOf(titled.title, phrases, text)
  const isLed = authors?.people.count === 1 && title && authors.end <= title.start
  const coauthors = isLed
    ? coauthorsIn(phrases.slice(titled.title.last + 1), analysis, listOptions(analysis, known))
    : undefined
  const venue = best && venueOf(titled?.title, coauthors ?? authors, analysis)
  return [
    ...(authors ? [authorsOf(authors, coauthors, scope, text)] : []),
    { label: 'title', from: title ? scope.slice(title.start, title.end) : scope },
    ...(venue ? [{ label: 'venue', from: scope.slice(venue.start, venue.end) }] : []),
    ...detailsOf({ scope, text, title: title ?? NOWHERE, authors }),
    ...addressesOf(scope, { title, venue, people: authors ? [authors] : [] }, page).filter(
      (found) => found !== undefined,
    ),
    ...furtherFields(scope, title?.end ?? 0, entry?.piece.section?.text ?? page.headingAbove(scope, scope.start)?.text),
  ].sort((a, b) => LABELS.indexOf(a.label) - LABELS.indexOf(b.label))
}

const FURTHER: readonly (readonly [string, RegExp])[] = [
  ['volume', /\b[Vv]ol(?:ume|\.)? ?(\d+)|\b(\d{1,3}) ?(?:\(\d{1,2}\)|: ?\d)/],
  ['issue', /\b(?:[Nn]o\.?|[Ii]ssue) ?(\d+)|\d ?\((\d{1,2})\)/],
  ['edition', /\b(\d+)(?:st|nd|rd|th) ed|第(\d+)版/],
  ['status', /\b(to appear|submitted)\b/],
]
const TYPES: readonly (readonly [string, RegExp])[] = [
  ['thesis', /thesis|dissertation|[修博学]士論文|卒業論文/i],
  ['preprint', /arxiv|preprint|biorxiv/i],
  ['conference', /\bproc(?:\.|eedings)|conference|workshop|symposium|会議|大会|研究会|講演会|シンポジウム/i],
  ['journal', /journal|\btrans(?:\.|actions)|letters|論文誌|学会誌|\bvol\./i],
]

function furtherFields(scope: Scope, after: number, heading = ''): Finding[] {
  const from = scope.slice(after, scope.text.length)
  const type = [from.text, heading].map((text) => TYPES.find(([, pattern]) => pattern.test(text))).find(Boolean)
  const found = FURTHER.flatMap(([label, pattern]) => {
    const match = pattern.exec(from.text)
    return match ? [{ label, from, value: match[1] ?? match[2] ?? '' }] : []
  })
  return type ? [...found, { label: 'type', from, value: type[0] }] : found
}

/** What the tagger finds in some text on its own. It finds a title in almost any text. */
export interface Sketch {
  readonly hasAuthors: boolean
  readonly hasTitle: boolean
  readonly hasVenue: boolean
  readonly hasYear: boolean
  /** From 0 to 1. */
  readonly confidence: number
}

export function sketchOf(scope: Scope, page: PageContext): Sketch {
  const analysis = analyse(scope, knownNames(page.names))
  const [best] = analysis.readings
  return {
    hasAuthors: best?.authors !== undefined,
    hasTitle: best !== undefined && isTitle(best.title, analysis.phrases),
    hasVenue: best !== undefined && venueOf(best.title, best.authors, analysis) !== undefined,
    hasYear: new RegExp(YEAR).test(scope.text),
    confidence: Math.max(0, Math.min(1, (best?.score ?? 0) / 10)),
  }
}

function authorsOf(
  { people, start, end }: Authors,
  coauthors: Authors | undefined,
  scope: Scope,
  text: string,
): Finding {
  const steps = coauthors ? [...stepsOf(people), ...stepsOf(coauthors.people)] : stepsOf(people)
  const names = steps.map((step) => scope.slice(step.name.start, endOfName(step, text)))
  return { label: 'authors', from: scope.slice(start, end), children: names.map((from) => ({ label: 'auth', from })) }
}

const fields = [
  shapeOf('authors', { fields: [shapeOf('auth', { repeats: true })] }),
  ...['title', 'venue', 'year', 'date', 'volume', 'issue', 'pages'].map((label) => shapeOf(label)),
  shapeOf('editors', { fields: [shapeOf('editor', { repeats: true })] }),
  ...['publisher', 'edition', 'type', 'status', 'doi', 'arxiv', 'url'].map((label) => shapeOf(label)),
  shapeOf('resources', {
    fields: [shapeOf('resource', { repeats: true, fields: [shapeOf('caption'), shapeOf('href')] })],
  }),
]
const LABELS = fields.map(({ label }) => label)

export const citation: Family = {
  citation: { kind: 'group', recordKind: 'paper', fields, read } satisfies GroupComponent,
  publication,
  publications: 'papers:/{paper:#publication/[#citation, section?:_val(#heading)]}',
}
