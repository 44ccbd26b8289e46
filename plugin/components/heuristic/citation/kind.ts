// What kind of work an entry is, and how far it has come: its `type`, `status` and `edition`, and what its headings tell.

import type { Scope } from '../../../html/scope.ts'
import { YEAR } from '../../../model/year.ts'
import type { Finding } from '../../component.ts'
import { yearAt } from '../../exact/values/year.ts'
import { lazyClassifier } from '../learnt/classifier.ts'
import { spansWith } from './fields.ts'
import type { Tagging } from './tagging.ts'

type Reading = Pick<Tagging, 'entry' | 'spans'>

/** Words in an entry that settle its type. The first that fits counts. */
const STATED_TYPES: readonly (readonly [string, RegExp])[] = [
  [
    'thesis',
    /\b(?:thesis|dissertation|diss\.|habilitation|thèse|tesis|tesi di|(?:master|bachelor|diplom)arbeit)(?! (?:award|prize))|(?:[修博学硕]士|卒業|学位)(?:学位)?[論论]文(?!賞)/i,
  ],
  ['patent', /\bpatent|\bbrevet\b|特[許願開]|专利|특허/i],
  [
    'report',
    /(?<!(?:IEICE|SIG) )\btech(?:nical|\.)? ?rep(?:ort|\.)|\b(?:research report|rapport (?:de recherche|technique))\b|報告書/i,
  ],
]

const PREPRINT_SERVER = /rxiv|\b(?:jxiv|corr|pre-?prints?|e-?prints?|ssrn|research square|authorea|osf)\b|^hal\b/i
/** The prefixes of Research Square, PsyArXiv, OSF, SocArXiv, ChemRxiv, TechRxiv, Preprints.org, Jxiv, Authorea, EarthArXiv, SSRN and bioRxiv. */
const PREPRINT_DOI = /\b10\.(?:(?:21203|31234|31219|31235|26434|36227|20944|51094|22541|31223|2139)\/|1101\/\d)/

/** The types that a heading allows. A heading such as `Journal and conference papers` fits several of these. */
const HEADINGS: readonly (readonly [types: string, RegExp])[] = [
  [
    'journal',
    /journal|^(?:research |original )?articles?$|zeitschrift|revues?\b|revistas?|論文誌|雑誌|学術誌|(?:原著|学術|投稿)論文|ジャーナル|期刊|저널/i,
  ],
  [
    'conference',
    /conf[eé]ren|proceedings|workshop|symposi|tagung|congr[eè]s|会議|学会(?!誌|論文)|研究会|大会|講演会|シンポジウム|会议|학회/i,
  ],
  [
    'book chapter',
    /\bbooks?\b(?! (?:chap|review|sect))|monogra|bücher|ouvrages?|livres?|libros?|著書|書籍|図書|单著|单行本/i,
  ],
  ['chapter', /chapters?|chapitres?|capítulos?|sammelb|分担執筆/i],
  ['thesis', /thes[ie]s|dissertation|thèses?|(?:[修博学硕]士|卒業|学位)[論论]文|[修卒博]論/i],
  ['preprint', /pre-?prints?|e-?prints|working papers?|manuscripts|プレプリント/i],
  ['report', /\breports?\b|rapports?|報告書/i],
  ['talk', /talks?\b|lectures|seminars?|keynotes?|vorträge|exposés|(?:招待|依頼|基調)講演|セミナー|^講演/i],
  ['talk conference', /presentations?|posters?|(?:口頭|ポスター|研究)発表/i],
  ['journal conference', /(?:papers|publications),? (?:and|&)|(?:and|&) (?:papers|publications)|論文・/i],
  ['patent', /patents?|brevets?|特許|专利/i],
]
/** A type that the heading allows counts as this many times more likely. */
const HEADING_ODDS = 100
const BIBTEX_TYPES = new Map(
  Object.entries({
    ...{
      inproceedings: 'conference',
      conference: 'conference',
      book: 'book',
      incollection: 'chapter',
      patent: 'patent',
    },
    ...{ inbook: 'chapter', phdthesis: 'thesis', mastersthesis: 'thesis', thesis: 'thesis', techreport: 'report' },
  }),
)

const committedClassifier = lazyClassifier<string>(import.meta.url, './citation-types.json')

/** The entry's text with its title and its authors blanked out, since `A Thesis on Patents` says nothing of its type. */
export function remainderOf({ entry: { text }, spans }: Reading): string {
  let rest = ''
  for (const { label, start, end } of spans)
    if (label === 'title' || label === 'authors') rest += text.slice(rest.length, start) + ' '.repeat(end - start)
  return rest + text.slice(rest.length)
}

/** What the classifier of types goes by: the words of the venue and of the remarks, and which fields there are. */
export function typeFeaturesOf(reading: Reading): string[] {
  const features = new Set<string>()
  const present = ['venue', 'volume', 'issue', 'pages', 'editors', 'publisher', 'place'] as const
  const labels = present.filter((label) => reading.spans.some((span) => span.label === label))
  for (const label of labels) features.add(`has ${label}`)
  features.add(`fields ${labels.join(' ')}`)
  for (const { label, first, after } of reading.spans) {
    if (label !== 'venue' && label !== 'other' && label !== 'publisher') continue
    const isProse = label === 'other' && after - first > 12
    for (const { word } of isProse ? [] : reading.entry.tokens.slice(first, after)) {
      features.add(`${label} ${word.key}`).add(`${label} is ${word.kind}`)
      if (label === 'venue' && word.suffix !== '') features.add(`venue ends ${word.suffix}`)
    }
  }
  return [...features]
}

/** The type that a BibTeX record gives. People write `@article` for anything, so it needs a journal that is no archive. */
export function typeInBibtex({
  type,
  fields,
}: {
  type: string
  fields: ReadonlyMap<string, string>
}): string | undefined {
  const journal = type === 'article' ? fields.get('journal') : undefined
  if (journal === undefined) return BIBTEX_TYPES.get(type)
  return /rxiv|corr\b|preprint|proc|conf|workshop/i.test(journal) ? undefined : 'journal'
}

/** `allowed` is the types that its heading names. An entry with nothing but a title and authors has no type. */
export function typeOf(reading: Reading, rest: string, allowed: readonly string[]): string | undefined {
  const { bibtex } = reading.entry
  const stated = STATED_TYPES.find(([, pattern]) => pattern.test(rest))?.[0] ?? (bibtex && typeInBibtex(bibtex))
  if (stated) return stated
  const [venue] = [...spansWith(reading, 'venue'), ...spansWith(reading, 'publisher')]
  const isNumbered = spansWith(reading, 'volume').length > 0
  if (venue && (PREPRINT_SERVER.test(rest.slice(venue.start, venue.end)) || (!isNumbered && PREPRINT_DOI.test(rest))))
    return 'preprint'
  if (!venue) return allowed[0] ?? (PREPRINT_SERVER.test(rest) || PREPRINT_DOI.test(rest) ? 'preprint' : undefined)
  const isInProceedings = /\bproc(?:eedings|\.)/i.test(rest.slice(venue.start, venue.end))
  if (isInProceedings && allowed.length === 1 && allowed[0] === 'report') return 'conference'
  // These look like other works, and only their heading tells them apart: a thesis names a school, as a talk does.
  if (allowed.length === 1 && !isNumbered && /thesis|patent|report|talk|preprint/.test(allowed[0] as string))
    return allowed[0]
  const classifier = committedClassifier()
  const odds = classifier
    .probabilities(typeFeaturesOf(reading))
    .map((probability, at) => probability * (allowed.includes(classifier.labels[at] as string) ? HEADING_ODDS : 1))
  return classifier.labels[odds.indexOf(Math.max(...odds))]
}

/** What the headings above an entry tell of it. */
export interface Section {
  readonly types: readonly string[]
  readonly year: Finding | undefined
  readonly status: Finding | undefined
}

/** `headings` are nearest first, and the nearest that tells something counts. */
export function sectionOf(headings: readonly Scope[]): Section {
  const typesIn = ({ text }: Scope): string[] =>
    HEADINGS.flatMap(([types, pattern]) => (pattern.test(text) ? types.split(' ') : []))
  const [nearest] = headings
  // `Under review` gives a status, but `Published and accepted` does not.
  const status =
    nearest && !/publi|\b(?:and|or)\b|[&/・]/i.test(nearest.text) ? statusOf(nearest, nearest.text) : undefined
  return { types: headings.map(typesIn).find((types) => types.length > 0) ?? [], year: yearIn(headings), status }
}

/** `2019`, `Papers of 2019` and `平成31年度` give a year. `2015–2019` and `Before 2010` do not. */
const HEADING_YEAR = new RegExp(`${YEAR}(?!\\d)|(?:昭和|平成|令和) ?(?:\\d+|元)`, 'g')
const PERIOD =
  /before|after|since|until|earlier|older|prior|\bpre\b|以[前降後]|まで|から|\d年?度? ?[-–—~〜～]|[-–—~〜～<≤] ?\d/i

function yearIn(headings: readonly Scope[]): Finding | undefined {
  for (const heading of headings) {
    const [match, second] = heading.text.normalize('NFKC').matchAll(HEADING_YEAR)
    if (!match) continue
    const value = second || PERIOD.test(heading.text) ? undefined : yearAt(match[0], 0)?.value
    return value === undefined ? undefined : { label: 'year', from: heading, value }
  }
  return undefined
}

const STATUS =
  /\b(to appear|to be (?:published|presented)|in press|forthcoming|early access|accepted|im (?:druck|erscheinen)|à paraître)|(印刷中|掲載(?:予定|決定)|採録(?:決定|予定)|発表予定)|\bsubmitted|\b(?:under|in) (?:review|revision|submission)|\brevise (?:and|&) resubmit|soumis|eingereicht|投稿中|査読中/i
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth', 'tenth']
const EDITION = new RegExp(
  `\\b(\\d\\d?)(?:st|nd|rd|th|d|e|ème|\\.)? (?:rev\\w*\\.? )?(?:[eé]d(?:n|ition)?\\b|aufl)|\\b(${ORDINALS.join('|')}) ed(?:n|ition)?\\b|第 ?(\\d\\d?) ?版`,
  'i',
)

/** `to appear` or `submitted`, if `text` says so. It is the text of `scope`, with some parts blanked out. */
export function statusOf(scope: Scope, text: string): Finding | undefined {
  const match = STATUS.exec(text)
  if (!match) return undefined
  const from = scope.slice(match.index, match.index + match[0].length)
  return { label: 'status', from, value: match[1] || match[2] ? 'to appear' : 'submitted' }
}

/** `2` for `2nd ed.`, `Second edition` and `第2版`. */
export function editionOf(scope: Scope, rest: string): Finding | undefined {
  const match = EDITION.exec(rest)
  if (!match) return undefined
  const value = match[1] ?? match[3] ?? String(ORDINALS.indexOf((match[2] as string).toLowerCase()) + 1)
  return { label: 'edition', from: scope.slice(match.index, match.index + match[0].length), value }
}
