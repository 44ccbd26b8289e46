// Describes each phrase of a page by named features: its own words, its markup, its neighbours, and the phrases that
// stand in the same place of other entries.

import { isLink } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { groupBy } from '../../../model/group.ts'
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
  /** The link that it lies in. */
  readonly link: Mark | undefined
  /** What its wording looks like, such as `name` or `post`. */
  readonly type: string
}

/** A line's phrases with their wording. */
interface Worded {
  readonly line: Line
  readonly phrases: readonly Phrase[]
  readonly wordings: readonly Wording[]
}

const EMPHASES: Readonly<Record<string, string>> = {
  a: 'a',
  b: 'b',
  strong: 'b',
  i: 'i',
  em: 'i',
  cite: 'i',
  small: 's',
}
/** How many lines back the last name and the last date are remembered. */
const MEMORY = 5

/** The lines of a scope, and all their phrases in order. */
export function describe(scope: Scope, page: PageContext): { lines: Line[]; described: Described[] } {
  const lines = linesOf(scope, page)
  const known = new Map<string, Wording>()
  const counts = new Map<string, number>()
  const worded = lines.map((line): Worded => {
    const phrases = phrasesOf(line, scope, page.lang)
    for (const { text } of phrases) counts.set(text, (counts.get(text) ?? 0) + 1)
    return {
      line,
      phrases,
      wordings: phrases.map((phrase) => kept(known, phrase.text, () => wordingOf(phrase, page.names))),
    }
  })
  const context = new Context(scope, counts)
  const described = worded.flatMap((own, at) => context.describeLine(own, worded[at - 1], worded[at + 1]))
  for (const alike of groupBy(described, ({ slot }) => slot).values()) addSlotFeatures(alike)
  return { lines, described }
}

/** Goes through the lines in order, and remembers what the earlier ones were. */
class Context {
  private readonly scope: Scope
  private readonly counts: ReadonlyMap<string, number>
  private readonly classFeatures = new Map<Mark, string[]>()
  private heading: readonly string[] = []
  /** The field of a label that ended the line before. */
  private label: string | undefined
  /** The last line that had a phrase of each type. */
  private readonly lastLineOf = new Map<string, number>()

  constructor(scope: Scope, counts: ReadonlyMap<string, number>) {
    this.scope = scope
    this.counts = counts
  }

  describeLine(own: Worded, above: Worded | undefined, below: Worded | undefined): Described[] {
    const { line, phrases, wordings } = own
    const tag = line.blocks.at(-1)?.element.tagName ?? ''
    const shared = this.lineFeatures(own, tag)
    const path = line.blocks
      .slice(-3)
      .map(({ element }) => `${element.tagName}.${(element.properties.className as string[] | undefined)?.[0] ?? ''}`)
    const lineSlot = `${path} ${line.cell?.column} ${Math.min(line.place, 3)} ${/^(?:li|td|h\d)$/.test(tag) && line.place === 0 ? '' : above?.line.rank}`
    const [typeAbove, typeBelow] = [above?.wordings[0]?.type, below?.wordings[0]?.type]
    const seen = new Set<string>()
    let { label } = this
    let brackets = 0
    this.label = undefined
    const described = phrases.map((phrase, at): Described => {
      const { type, features: words } = wordings[at] as Wording
      const { opener } = phrase
      const closer = phrases[at + 1]?.opener ?? `${this.scope.text.slice(phrase.end, line.end).trim().slice(0, 1)}$`
      const marks = line.inline.filter(
        (mark) => this.scope.startOf(mark) <= phrase.start && this.scope.endOf(mark) > phrase.start,
      )
      const markup = [...new Set(marks.map(({ element }) => EMPHASES[element.tagName] ?? ''))].sort().join('')
      const link = marks.find(({ element }) => isLink(element))
      const [before = 'start', after = 'end'] = [wordings[at - 1]?.type, wordings[at + 1]?.type]
      const announces =
        /^[:：\]】]/.test(closer) || phrases.length === 1 || (at === 0 && markup === 'b')
          ? fieldLabelled(phrase.text)
          : undefined
      for (const mark of opener)
        brackets = Math.max(0, brackets + Number('(['.includes(mark)) - Number(')]'.includes(mark)))
      const place = phrases.length === 1 ? 'alone' : at === 0 ? 'first' : at === 1 ? 'second' : 'later'
      const features = [
        ...words,
        ...shared,
        `opener=${opener}`,
        `closer=${closer}`,
        `markup=${markup}`,
        `${type} markup=${markup}`,
        `${type} ${place}`,
        `${place} in ${tag}`,
        `${type} in ${tag}`,
        `${type} brackets=${brackets > 0}`,
        `${type} after ${before}`,
        `${type} before ${after}`,
        `after ${before} ${opener}`,
        `before ${after} ${closer}`,
        `${type} under ${typeAbove}`,
        `${type} over ${typeBelow}`,
        `${type} times=${bucket(this.counts.get(phrase.text) ?? 1)}`,
        ...Array.from(seen, (earlier) => `${type} behind ${earlier}`),
        ...marks.flatMap((mark) => this.classesOf(mark)),
      ]
      const field = announces ? undefined : (label ?? fieldLabelled(line.cell?.header ?? ''))
      if (field) features.push(`label=${field}`, `label=${field} ${type}`, `label=${field} brackets=${brackets > 0}`)
      if (announces) features.push('is a label')
      if (at > 0) features.push(`word before=${wordings[at - 1]?.lastWord}`)
      if (link) features.push(`link=${linkKindOf(link)}`)
      if (marks.length > 0 && marks.at(-1) && this.scope.startOf(marks.at(-1) as Mark) < phrase.start)
        features.push(`in the markup of ${before}`)
      if (announces) label = announces
      if (
        (announces && at === phrases.length - 1 && !line.rank && line.cell?.element.tagName !== 'th') ||
        (announces && line.cell?.column === 0 && below?.line.cell?.element.tagName === 'td')
      )
        this.label = announces
      const slot = `${lineSlot} ${Math.min(at, 3)} ${opener} ${markup} ${field} ${Boolean(announces)} ${phrase.kind} ${line.cell ? '' : before}`
      seen.add(type)
      return { phrase, features, slot, link, type }
    })
    for (const type of seen) this.lastLineOf.set(type, line.index)
    if (line.rank && !seen.has('name')) this.heading = [...seen].slice(0, 2).map((type) => `heading=${type}`)
    return described
  }

  private lineFeatures({ line, phrases, wordings }: Worded, tag: string): string[] {
    const since = (type: string): number => Math.min(MEMORY, line.index - (this.lastLineOf.get(type) ?? -MEMORY))
    const types = wordings.map(({ type }) => type)
    const names = types.filter((type) => type === 'name').length
    return [
      `line length=${bucket(line.text.length / 12)}`,
      `line phrases=${bucket(phrases.length)}`,
      `line place=${Math.min(line.place, 3)} in ${tag}`,
      `line opens with ${types[0]}`,
      `line ends with ${/[.!?。:：]$/.exec(line.text)?.[0]}`,
      `line since name=${since('name')}`,
      `line since date=${Math.min(since('date'), since('time'))}`,
      ...(line.followsImage ? ['line follows image'] : []),
      ...(names > 2 && names * 2 >= types.length ? ['line lists names'] : []),
      ...(types.includes('sentence') ? ['line has sentence'] : []),
      ...(types.includes('date') || types.includes('time') ? ['line has date'] : []),
      ...(line.blocks.filter(({ element }) => element.tagName === 'li').length > 1 ? ['line in inner list'] : []),
      ...(line.rank ? [] : this.heading),
      ...line.blocks.slice(-1).flatMap((mark) => this.classesOf(mark)),
    ]
  }

  /** `class="member-name"` says what `Name:` would. */
  private classesOf(mark: Mark): string[] {
    const { className } = mark.element.properties
    if (!className) return []
    return kept(this.classFeatures, mark, () => {
      const words =
        String(className)
          .toLowerCase()
          .match(/[a-z]{3,}/g) ?? []
      return [...new Set(words.flatMap((word) => fieldLabelled(word) ?? []))].map((field) => `class=${field}`)
    })
  }
}

function linkKindOf({ element }: Mark): string {
  const href = String(element.properties.href)
  return /^mailto:|^#|\.pdf$|maps|~/.exec(href)?.[0] ?? (href.includes('//') ? 'outside' : 'inside')
}

/** Tells each phrase of a slot what most of the slot looks like. A lone "Amrutha" among names is a name. */
function addSlotFeatures(alike: readonly Described[]): void {
  const size = alike.length < 3 ? alike.length : alike.length < 8 ? 'few' : 'many'
  const types = groupBy(alike, ({ type }) => type)
  const common = alike.length < 3 ? [] : [...types].filter(([, some]) => some.length * 4 >= alike.length)
  const shares = common.map(
    ([type, some]) => `slot ${some.length * 3 >= alike.length * 2 ? 'mostly' : 'partly'} ${type}`,
  )
  const variety = new Set(alike.map(({ phrase }) => phrase.text)).size / alike.length
  if (alike.length > 3) shares.push(`slot variety=${Math.round(variety * 3)}`)
  for (const { features, type } of alike) features.push(`${type} slot=${size}`, ...shares)
}
