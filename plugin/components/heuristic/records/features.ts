// Describes each phrase of a page by named features: its own words, its markup, its neighbours, and the phrases that
// stand in the same place of other entries.

import { isLink } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { groupBy } from '../../../model/collections.ts'
import { kept } from '../../../model/lazy.ts'
import type { PageContext } from '../../component.ts'
import { type Line, linesOf } from './lines.ts'
import { type Phrase, phrasesOf } from './phrases.ts'
import { bucket, type Wording, wordingOf } from './wording.ts'
import { fieldLabelled } from './words.ts'

/** A phrase with all that a classifier is told of it. */
export interface Described {
  readonly phrase: Phrase
  readonly features: string[]
  /** Phrases with the same slot stand in the same place of entries that are built alike. */
  readonly slot: string
  /** What its wording looks like, such as `name` or `post`. */
  readonly type: string
  /** The link that it lies in. */
  readonly link: Mark | undefined
  /** The innermost link or emphasis that it lies in. */
  readonly emphasis: Mark | undefined
  /** It announces a field, as "Speaker" does. */
  readonly isLabel: boolean
  /** The field that its label or its column's header announces. */
  readonly label: string | undefined
}

/** A line's phrases with their wording. */
interface WordedLine {
  readonly line: Line
  readonly phrases: readonly Phrase[]
  readonly wordings: readonly Wording[]
}

const EMPHASES: ReadonlyMap<string, string> = new Map(
  Object.entries({ a: 'a', b: 'b', strong: 'b', i: 'i', em: 'i', cite: 'i', small: 's' }),
)
/** How many lines back the last name and the last date are remembered. */
const MEMORY = 5

/** The lines of a scope, and all their phrases in order. */
export function describe(scope: Scope, page: PageContext): { lines: Line[]; described: Described[] } {
  const lines = linesOf(scope, page)
  const wordings = new Map<string, Wording>()
  const counts = new Map<string, number>()
  let month: number | undefined
  const worded = lines.map((line): WordedLine => {
    const phrases = phrasesOf(line, scope, page.lang, month)
    const opening = phrases[0]?.date?.parts
    if (opening?.month && !opening.day) month = opening.month
    for (const { text } of phrases) counts.set(text, (counts.get(text) ?? 0) + 1)
    const wordingFor = (phrase: Phrase): Wording => kept(wordings, phrase.text, () => wordingOf(phrase, page.names))
    // In "Advisor: Oda Quill" the first word is no post of hers.
    const asLabel = (wording: Wording, at: number): Wording =>
      phrases[at + 1]?.opener === ':' && fieldLabelled(phrases[at]?.text ?? '') === 'aside'
        ? { ...wording, type: 'label' }
        : wording
    return { line, phrases, wordings: phrases.map(wordingFor).map(asLabel) }
  })
  const describer = new LineDescriber(scope, counts)
  const described: Described[] = []
  for (const [at, own] of worded.entries())
    for (const each of describer.describe(own, worded[at - 1], worded[at + 1])) described.push(each)
  for (const alike of groupBy(described, ({ slot }) => slot).values()) addSlotFeatures(alike)
  return { lines, described }
}

/** Goes through the lines in order, and remembers what the earlier ones were. */
class LineDescriber {
  private readonly scope: Scope
  /** How often each text is a phrase of the page. Roles and places recur, and titles do not. */
  private readonly counts: ReadonlyMap<string, number>
  private readonly classFeatures = new Map<unknown, string[]>()
  private readonly settingFeatures = new Map<string, string[]>()
  private headingFeatures: readonly string[] = []
  /** The field of a label that ended the line before. */
  private openLabel: string | undefined
  /** The last line that had a phrase of each type. */
  private readonly lastLineOf = new Map<string, number>()

  constructor(scope: Scope, counts: ReadonlyMap<string, number>) {
    this.scope = scope
    this.counts = counts
  }

  describe(own: WordedLine, above: WordedLine | undefined, below: WordedLine | undefined): Described[] {
    const { line, phrases, wordings } = own
    const tag = line.blocks.at(-1)?.element.tagName ?? ''
    const shared = this.lineFeatures(own, tag)
    const lineSlot = slotOfLine(line, above?.line)
    const columnLabel = line.cell && fieldLabelled(line.cell.header)
    const marksOf = marksAround(phrases, line, this.scope)
    const [under, over] = [above?.wordings[0]?.type, below?.wordings[0]?.type]
    const earlier = new Set<string>()
    let label = this.openLabel
    let brackets = 0
    let announced: string | undefined
    const described = phrases.map((phrase, at): Described => {
      const { type, features: words } = wordings[at] as Wording
      const { opener } = phrase
      const closer = phrases[at + 1]?.opener ?? `${this.scope.text.slice(phrase.end, line.end).trim().slice(0, 1)}$`
      const marks = marksOf[at] as Mark[]
      const markup = marks.length === 0 ? '' : [...new Set(marks.map(emphasisOf))].sort().join('')
      const link = marks.find(({ element }) => isLink(element))
      const [before, after] = [wordings[at - 1]?.type ?? 'start', wordings[at + 1]?.type ?? 'end']
      const place = phrases.length === 1 ? 'alone' : at === 0 ? 'first' : at === 1 ? 'second' : 'later'
      // Without a colon, "Title" is a label, but "Thesis rehearsal" is none.
      const standsOut = (place === 'alone' && !columnLabel) || (at === 0 && markup === 'b')
      const mayBeLabel = /^[:：\]】]/.test(closer) || (standsOut && (tag === 'th' || !phrase.text.includes(' ')))
      announced = mayBeLabel ? fieldLabelled(phrase.text) : undefined
      for (const mark of opener)
        brackets = Math.max(0, brackets + Number('(['.includes(mark)) - Number(')]'.includes(mark)))
      const times = bucket(this.counts.get(phrase.text) ?? 1)
      // Most phrases stand as an earlier one did, and one text is quicker to make and to look up than nine.
      const setting = `${type} ${markup} ${place} ${tag} ${before} ${after} ${under} ${over} ${times}`
      const ofSetting = kept(this.settingFeatures, setting, () => [
        `${type} markup=${markup}`,
        `${type} ${place}`,
        `${place} in ${tag}`,
        `${type} in ${tag}`,
        `${type} after ${before}`,
        `${type} before ${after}`,
        `${type} under ${under}`,
        `${type} over ${over}`,
        `${type} times=${times}`,
      ])
      const features = words.concat(shared, ofSetting)
      const field = announced ? undefined : (label ?? columnLabel)
      if (opener) features.push(`opener=${opener}`)
      if (closer !== '$') features.push(`${phrase.kind} closer=${closer}`)
      if (field) features.push(`label=${field}`, `label=${field} ${type}`)
      if (announced) features.push('is a label')
      if (brackets > 0) features.push(`${type} in brackets`, `label=${field} in brackets`)
      if (at > 0) features.push(`word before=${wordings[at - 1]?.lastWord}`, `${type} after ${before} ${opener}`)
      if (link) features.push(`link=${linkKindOf(link)}`)
      for (const other of earlier) features.push(`${type} behind ${other}`)
      for (const mark of marks) features.push(...this.classesOf(mark))
      label = announced ?? label
      earlier.add(type)
      const isLabel = announced !== undefined
      const slot = `${lineSlot} ${Math.min(at, 3)} ${opener} ${markup} ${field} ${isLabel} ${phrase.kind}`
      return { phrase, features, slot, type, link, emphasis: marks.findLast(emphasisOf), isLabel, label: field }
    })
    // A label that ends its line holds for the next, but a column's header does not hold for the header beside it.
    this.openLabel =
      line.rank || (line.cell && line.cell.column > 0) || below?.line.cell?.element.tagName === 'th'
        ? undefined
        : announced
    for (const type of earlier) this.lastLineOf.set(type, line.index)
    if (line.rank && !earlier.has('name'))
      this.headingFeatures = [...earlier].slice(0, 2).map((type) => `heading=${type}`)
    return described
  }

  private lineFeatures({ line, phrases, wordings }: WordedLine, tag: string): string[] {
    const since = (type: string): number => Math.min(MEMORY, line.index - (this.lastLineOf.get(type) ?? -MEMORY))
    const types = wordings.map(({ type }) => type)
    const names = types.filter((type) => type === 'name').length
    const block = line.blocks.at(-1)
    const features = [
      `line length=${bucket(line.text.length / 12)}`,
      `line phrases=${bucket(phrases.length)}`,
      `line place=${Math.min(line.place, 3)} in ${tag}`,
      `line opens with ${types[0]}`,
      `line since name=${since('name')}`,
      `line since date=${Math.min(since('date'), since('time'))}`,
    ].concat(line.rank ? [] : this.headingFeatures, block ? this.classesOf(block) : [])
    if ('.!。．'.includes(line.text.at(-1) as string) && types.at(-1) !== 'date') features.push('line ends a sentence')
    if (line.followsImage) features.push('line follows image')
    if (names > 2 && names * 2 >= types.length) features.push('line lists names')
    if (types.includes('sentence')) features.push('line has sentence')
    if (types.includes('date') || types.includes('time')) features.push('line has date')
    if (line.blocks.filter(({ element }) => element.tagName === 'li').length > 1) features.push('line in inner list')
    return features
  }

  /** `class="member-name"` says what "Name:" would. */
  private classesOf({ element }: Mark): string[] {
    const { className } = element.properties
    if (!className) return []
    const names = String(className)
    return kept(this.classFeatures, names, () => {
      const words = names.toLowerCase().match(/[a-z]{3,}/g) ?? []
      return [...new Set(words.flatMap((word) => fieldLabelled(word) ?? []))].map((field) => `class=${field}`)
    })
  }
}

/** The inline elements that each phrase of a line begins in. */
function marksAround(phrases: readonly Phrase[], { inline }: Line, scope: Scope): Mark[][] {
  let open: Mark[] = []
  let next = 0
  return phrases.map(({ start }) => {
    const from = next
    while (next < inline.length && scope.startOf(inline[next] as Mark) <= start) next++
    open = (next > from ? open.concat(inline.slice(from, next)) : open).filter((mark) => scope.endOf(mark) > start)
    return open
  })
}

const emphasisOf = ({ element }: Mark): string => EMPHASES.get(element.tagName) ?? ''

/** Lines have the same slot if their innermost blocks look alike, and they have the same place in them. */
function slotOfLine(line: Line, above: Line | undefined): string {
  const lookOf = ({ element }: Mark): string =>
    `${element.tagName}.${(element.properties.className as string[] | undefined)?.[0] ?? ''}`
  const isParagraph = line.blocks.at(-1)?.element.tagName === 'p'
  return `${line.blocks.slice(-3).map(lookOf)} ${line.cell?.column} ${Math.min(line.place, 3)} ${isParagraph ? above?.rank : ''}`
}

function linkKindOf({ element }: Mark): string {
  const href = String(element.properties.href)
  return /^mailto:|^#|\.pdf$|maps|~/.exec(href)?.[0] ?? (href.includes('//') ? 'outside' : 'inside')
}

/** Tells each phrase of a slot what most of the slot looks like. A lone "Amrutha" among names is a name. */
function addSlotFeatures(alike: readonly Described[]): void {
  const size = alike.length < 3 ? alike.length : alike.length < 8 ? 'few' : 'many'
  const types = alike.length < 3 ? [] : [...groupBy(alike, ({ type }) => type)]
  const shares = types
    .filter(([, some]) => some.length * 4 >= alike.length)
    .map(([type, some]) => `slot ${some.length * 3 >= alike.length * 2 ? 'mostly' : 'partly'} ${type}`)
  if (alike.length > 3) {
    const variety = new Set(alike.map(({ phrase }) => phrase.text)).size / alike.length
    shares.push(`slot variety=${Math.round(variety * 3)}`)
  }
  for (const { features, type } of alike) features.push(`${type} slot=${size}`, ...shares)
}
