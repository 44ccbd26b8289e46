import { isLink } from '../../../html/elements.ts'
import type { Scope } from '../../../html/scope.ts'
import { YEAR } from '../../../model/year.ts'
import { matchesOf } from '../../exact/values/window.ts'
import { columnsOf } from '../entries/labels.ts'
import { lazyClassifier } from '../learnt/classifier.ts'
import type { Candidate, CandidateList, Heading } from './lists.ts'
import { type Topic, topicsOf } from './roles.ts'

const model = lazyClassifier<'work' | 'other'>(import.meta.url, './works.json')

/** The probability from which an entry is taken. It is below a half, since a lost work is worse than a stray record. */
export const TAKEN = 0.4
/** How many entries of a list are read to judge it as a whole. */
const SAMPLE = 5
/** An entry's beginning shows what it is. What follows is mostly an abstract. */
const CHARACTERS_READ = 400
const LINES_READ = 4
/** A list of items that is this likely to be works is taken whole, without reading the other items. */
const SURE = 0.9
/** An entry that is this likely to be a work is one, whatever its list is. */
const LIKELY = 0.75
const SHORTEST_CITATION = 40

const SIGNS: readonly (readonly [string, RegExp])[] = [
  ['pages', /\bpp?\. ?\d|\d[,:，] ?\d+ ?[-–]+ ?\d|pages \d|\d ?頁|\bS\. \d/],
  ['volume', /\b[Vv]ol(?:\.|ume)|\d ?\(\d{1,2}\)|\d ?巻|[a-z.] \d{1,3}, \w*\d/],
  ['identifier', /doi|DOI|ar[xX]iv|ISBN/],
  ['quotation', /["“「『«„].{10}/],
  ['initials', /\b[A-Z]\. ?[A-Z][a-z]|[a-z], [A-Z]\./],
  ['coauthors', /\b(?:[wW]ith|avec|mit) [A-Z]|et al|共著/],
  ['status', /[tT]o appear|[fF]orthcoming|[sS]ubmitted|[iI]n pre(?:ss|p)|[uU]nder rev|[pP]reprint|[mM]anuscript/],
  ['acronym with year', /[A-Z]{2}[ '’-]?(?:19|20)?\d\d\b/],
  ['year in brackets', new RegExp(`[(（]${YEAR}[a-z]?[)）]`)],
  ['year at the end', new RegExp(`${YEAR}\\W{0,3}(?:$|\\n|\\[)`)],
  ['opens with a date', new RegExp(`^\\W?(?:[A-Z][a-z]+\\.? |\\d\\d?[./])?(?:\\d\\d?, )?${YEAR}`)],
  [
    'period',
    new RegExp(
      `${YEAR}(?:[年./]\\d*月?)? ?(?:[-–—~〜～]|to) ?(?:[A-Za-z]+\\.? )?(?:${YEAR}|[pP]resent|now|現在|\\)|$)`,
    ),
  ],
  ['term', /\b(?:Fall|Spring|Winter|Summer|Autumn)\b|[前後]期/],
  ['exclamation', /[!！]/],
  ['polite sentence', /ます|ました|です|ください/],
  ['colophon', /©|[Cc]opyright|[Ll]ast (?:update|modif)|更新/],
  ['address', /@|\[at\]|〒/],
]
const WORD = /[a-zà-ÿ]{2,}|[一-鿿](?=([一-鿿]))|[ァ-ー]{3,}/g

/** Words, and pairs of kanji. */
function wordsOf(text: string): string[] {
  return matchesOf(WORD, text.toLowerCase()).map((match) => match[0] + (match[1] ?? ''))
}

const isOneLink = ({ marks, text }: Scope): boolean =>
  marks.some(({ element, start, end }) => isLink(element) && end - start >= text.length - 2)

/** What an entry is like, apart from its words. */
function signsOf({ lines, block }: Candidate): string[] {
  const content = block.content()
  const text = content.text.slice(0, CHARACTERS_READ)
  const roles = [...new Set(lines.slice(0, LINES_READ).map(({ role }) => role))]
  const signs = [
    `roles ${roles.join(' ')}`,
    ...roles.map((role) => `a line of ${role}`),
    lines.some(({ isDated }) => isDated) ? 'dated' : 'undated',
    `length ${Math.round(Math.log2(columnsOf(text) + 1))}`,
    `first line of length ${Math.round(Math.log2(lines[0].content.text.length + 1))}`,
    `opens with ${roles[0]}`,
    `lines ${Math.round(Math.log2(lines.length))}`,
    ...(content.text.length > 2 * CHARACTERS_READ ? ['very long'] : []),
    `commas ${Math.min(4, text.split(/[,，、]/).length - 1)}`,
    ...SIGNS.filter(([, pattern]) => pattern.test(text)).map(([name]) => name),
  ]
  const marked = new Set<string>(isOneLink(content) ? ['all one link'] : [])
  for (const { element, start, end } of content.marks) {
    if (/^(?:i|em|cite)$/.test(element.tagName) && end > start) marked.add('italics')
    if (isLink(element) && /\.pdf|doi\.org|arxiv/i.test(String(element.properties.href))) marked.add('link to a paper')
  }
  return [...signs, ...marked]
}

/** The features of a list's headings, and their gist. The nearest heading that has a topic counts most. */
function headingFeatures(headings: readonly Heading[], title: string): { features: string[]; gist: string } {
  const nearest = headings.findLastIndex(({ topics }) => topics.length > 0)
  const { topics = [], content } = headings[nearest] ?? {}
  const hasWordsBelow = nearest < headings.length - 1 && /\D{4}/.test(headings.at(-1)?.content.text ?? '')
  const heading = hasWordsBelow && nearest >= 0 ? 'far heading' : 'heading'
  const gist = `${heading} tells of ${gistOf(topics)}`
  const outer = new Set(headings.slice(0, Math.max(0, nearest)).flatMap((one) => one.topics))
  const features = [
    gist,
    `${gist}, title tells of ${gistOf(topicsOf(title))}`,
    `${heading} is only ${topics.length > 1 ? 'mixed' : topics[0]}`,
    ...topics.map((topic) => `${heading} is ${topic}`),
    ...Array.from(outer, (topic) => `outer heading is ${topic}`),
    ...new Set(wordsOf(content?.text ?? '').map((word) => `heading says ${word}`)),
  ]
  return { features, gist }
}

function gistOf(topics: readonly Topic[]): string {
  const ofWorks = topics.filter((topic) => topic === 'works' || topic === 'talks' || topic === 'theses').length
  if (topics.length === 0) return 'nothing'
  if (ofWorks > 0) return ofWorks === topics.length ? 'works' : 'both'
  // "Programming languages" and "Social media" may head the papers of one field, but "Awards" never does.
  return topics.some((topic) => topic === 'awards' || topic === 'people' || topic === 'service')
    ? 'people'
    : 'other things'
}

/** A few entries, spread evenly over a list. */
function sampleOf<Item>(items: readonly Item[]): readonly Item[] {
  if (items.length <= SAMPLE) return items
  return Array.from({ length: SAMPLE }, (_, at) => items[Math.floor(((at + 0.5) * items.length) / SAMPLE)] as Item)
}

/** Gives the features of any entry of a list: its own, those of its headings, and the signs that most of the list has. */
export function featuresIn(
  { headings, areItems, candidates }: CandidateList,
  title: string,
): (candidate: Candidate) => string[] {
  const sample = new Map(sampleOf(candidates).map((candidate) => [candidate, signsOf(candidate)]))
  const counts = new Map<string, number>()
  for (const sign of [...sample.values()].flat()) counts.set(sign, (counts.get(sign) ?? 0) + 1)
  const common = [...counts].filter(([, count]) => count * 2 > sample.size).map(([sign]) => `list has ${sign}`)
  const size = `${['one', 'two', 'three'][candidates.length - 1] ?? 'many'} ${areItems ? 'items' : 'paragraphs'}`
  const { features, gist } = headingFeatures(headings, title)
  const forms = common.filter((sign) => sign.startsWith('list has roles')).map((sign) => `${gist}, ${sign}`)
  const shared = [...features, ...common, ...forms, size]
  return (candidate) => {
    const words = new Set(wordsOf(candidate.block.content().text.slice(0, CHARACTERS_READ)))
    return [...shared, ...(sample.get(candidate) ?? signsOf(candidate)), ...Array.from(words, (word) => `says ${word}`)]
  }
}

/** For each entry of a list, the probability that it is a work. `probabilityOf` is the model; training passes its own. */
export function judge(
  list: CandidateList,
  title: string,
  probabilityOf = (features: string[]): number => model().probabilityOf('work', features),
): number[] {
  const featuresOf = featuresIn(list, title)
  const sample = new Map(sampleOf(list.candidates).map((one) => [one, probabilityOf(featuresOf(one))]))
  const median = medianOf([...sample.values()])
  // Under a heading such as "Papers", even a list of bare titles has the benefit of the doubt, unless it is a menu.
  const isMenu = [...sample.keys()].every(
    ({ block }) => block.end - block.start < SHORTEST_CITATION && isOneLink(block.content()),
  )
  const isAnnounced = !isMenu && gistOf(list.headings.at(-1)?.topics ?? []) === 'works'
  const whole = isAnnounced ? Math.max(median, SURE) : median
  return list.candidates.map((candidate) => {
    const isLong = candidate.block.end - candidate.block.start >= SHORTEST_CITATION
    const isFull = isLong && candidate.lines.some(({ isDated }) => isDated)
    if (median >= SURE && list.areItems && isFull) return whole
    const own = sample.get(candidate) ?? probabilityOf(featuresOf(candidate))
    // A clear citation stands anywhere, and a paragraph may be a remark in any list.
    const isProse = candidate.lines[0].role === 'prose'
    const mayBeRemark = !list.areItems && (!isFull || isProse) && own < whole
    if (own >= LIKELY) return own
    if (mayBeRemark) return isAnnounced && !isProse ? meanOdds(own, LIKELY) : own
    return meanOdds(own, whole)
  })
}

const medianOf = (numbers: number[]): number => numbers.sort((a, b) => a - b)[numbers.length >> 1] as number

/** The probability whose odds are the geometric mean of those of two others. */
function meanOdds(one: number, other: number): number {
  const [forIt, against] = [Math.sqrt(one * other), Math.sqrt((1 - one) * (1 - other))]
  return forIt / (forIt + against || 1)
}
