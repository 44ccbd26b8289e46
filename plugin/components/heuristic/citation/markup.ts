import { isBlock, isLink } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import { type Scope, skipSpaceBack } from '../../../html/scope.ts'
import { asciiTwin, cutsWord } from '../../../model/characters.ts'
import type { Range } from '../../../model/origin.ts'
import { isCaption } from './cues.ts'
import { type Phrase, SMALL_START } from './phrases.ts'
import { citesVenue, isMisnamed, type Role, roleOf } from './roles.ts'

/** An element that sets some text apart. */
export interface Span extends Range {
  readonly tag: string
  readonly role: Role | undefined
}

/** An entry made ready for splitting. Offsets are those of its scope. */
export interface Marked {
  /** Full-width characters as ASCII, and footnote marks as `*`. */
  readonly text: string
  readonly spans: readonly Span[]
}

/** Text copied from a PDF has radical signs in place of kanji. */
const FULL_WIDTH_OR_RADICAL = /[！-～⼀-⿕]/g
const COAUTHORS =
  / \((?:[jJ]oint (?:work )?)?(?:with|mit|avec) \p{Lu}[^()]+\)$|, (?:joint )?with \p{Lu}[\p{L}.]* \p{Lu}[^()]+$/u
const ARROW = / ?[→↗»›]$/
const MEETING = /^[A-Z][A-Za-z]*[A-Z] ?(?:19|20)\d\d$/
const QUOTED_WITH_REMARK = /(?<=^["“][^"“”]+["”]):? \([^()]+\)$/
const FOOTNOTE = /^[\d*†‡§#,a-zA-H() ]{1,7}$/
const BADGE = /^(?:[A-Z][A-Za-z]*[A-Z] ?['’]?(?:20)?\d\d|NEW!?|New!)$/
/** Word wraps whatever its checkers underline. */
const PROOFING_MARK = /^(?:SpellE|GramE)$/
const AROUND_FORMULA = /^\p{Ll}{2} [^\s,.;:]{1,24}[ -]?\p{Ll}{2}$/u
const LONGEST_BADGE = 24
const DATE_WITHIN = 400
const LONGEST_TERM = 32
const UNMARKED = new Set(['sub', 'sup', 'br', 'wbr', 'ruby', 'rb'])

export const isItalic = (tag: string): boolean => tag === 'i' || tag === 'em'

/** How a page marks its owner among the authors. */
export const marksOwner = (tag: string): boolean => tag === 'b' || tag === 'strong' || tag === 'u'

const plainly = (sign: string): string =>
  sign < '！' ? sign.normalize('NFKC') : String.fromCharCode(asciiTwin(sign.charCodeAt(0)))

export function markedOf(scope: Scope): Marked {
  const text = scope.text.replace(FULL_WIDTH_OR_RADICAL, plainly)
  const spans: Span[] = []
  const parts: string[] = []
  let copied = 0
  for (const mark of scope.marks) {
    const [start, end, tag] = [scope.startOf(mark), scope.endOf(mark), mark.element.tagName]
    if (tag === 'sup' && start >= copied && FOOTNOTE.test(text.slice(start, end))) {
      parts.push(text.slice(copied, start), '*'.repeat(end - start))
      copied = end
    }
    if (start === end || UNMARKED.has(tag)) continue
    const named = tag === 'summary' && start === 0 ? 'title' : roleOf(mark.element)
    const role = named && (isMisnamed(named, text, start, end) || citesVenue(mark, spans)) ? undefined : named
    if (named === 'cite' && !role && end - start > text.length / 2) continue
    const setsApart = !isBlock(mark.element) && !isWithinSentence(text, start, end) && !isScrap(scope, mark)
    const isBadge = start === 0 && end < text.length && end < LONGEST_BADGE && BADGE.test(text.slice(0, end))
    if (role || (setsApart && !wrapsAll(scope, mark)))
      spans.push({
        start,
        end: role === 'cite' ? end : endOfField(text, start, endBeforeAside(scope, mark, role === 'title')),
        tag,
        role: role ?? (isBadge ? 'aside' : undefined),
      })
  }
  return { text: parts.join('') + text.slice(copied), spans: withOneHeading(rejoined(spans, text)) }
}

/** An element may be broken off around a formula: `<i>Points of</i> A³ <i>and their duals</i>`. */
function rejoined(spans: Span[], text: string): Span[] {
  if (spans.length < 2) return spans
  const whole: Span[] = []
  for (const span of spans) {
    const last = whole.at(-1)
    const isParted =
      last && last.tag === span.tag && /^(?:i|em|b|strong)$/.test(span.tag) && last.end - last.start > LONGEST_TERM / 2
    if (isParted && AROUND_FORMULA.test(text.slice(last.end - 2, span.start + 2)))
      whole[whole.length - 1] = { ...last, end: span.end }
    else whole.push(span)
  }
  return whole
}

/** Of a card's headings, the highest is its title. */
function withOneHeading(spans: Span[]): Span[] {
  if (spans.length < 2) return spans
  const ranks = spans.filter(({ tag, role }) => role === 'title' && /^h\d$/.test(tag)).map(({ tag }) => tag)
  if (ranks.length < 2) return spans
  const highest = ranks.sort()[0]
  return spans.map((span) => (ranks.includes(span.tag) && span.tag !== highest ? { ...span, role: undefined } : span))
}

/** An element around the whole entry, with a link in it that is less, only gives the font. */
function wrapsAll(scope: Scope, mark: Mark): boolean {
  const isAll = ({ start, end }: Mark): boolean => end - start >= scope.text.length
  return (
    isAll(mark) &&
    scope.inside(mark).marks.some((inner) => isLink(inner.element) && inner.end > inner.start && !isAll(inner))
  )
}

/** An element may end in links such as `PDF` or in its venue, and a heading in badges or in small print too. */
function endBeforeAside(scope: Scope, mark: Mark, isHeading: boolean): number {
  const isAside = (inner: Mark): boolean => {
    const { tagName } = inner.element
    const { text } = scope.inside(inner)
    if (isLink(inner.element)) return isCaption(text.replace(ARROW, ''))
    if (isItalic(tagName)) return MEETING.test(text)
    return isHeading && (tagName === 'small' || (roleOf(inner.element) === 'aside' && !/^(?:code|abbr)$/.test(tagName)))
  }
  let end = scope.endOf(mark)
  for (let index = mark.after - 1; index > mark.index; index--) {
    const inner = scope.reading.marks[index] as Mark
    const rest = end - scope.endOf(inner)
    const isLast =
      inner.start > mark.start && inner.end > inner.start && (rest <= 0 || (rest === 1 && scope.text[end - 1] === '.'))
    if (isLast && scope.startOf(inner) < end && isAside(inner)) end = skipSpaceBack(scope.text, scope.startOf(inner))
  }
  return end
}

/** The element around a title may take in its co-authors too, or the entry's only date. */
function endOfField(text: string, start: number, end: number): number {
  const date = /, (?:19|20)\d\d$/.exec(text.slice(Math.max(start + 1, end - 6), end))
  if (date && start === 0 && !/\d{4}/.test(text.slice(end, end + DATE_WITHIN))) return end - date[0].length
  const field = end - start < DATE_WITHIN ? text.slice(start, end) : ''
  const remark = Math.max(field.search(COAUTHORS), field.endsWith(')') ? field.search(QUOTED_WITH_REMARK) : -1)
  return remark > 0 ? start + remark : end
}

/** As in `Growth of <i>Sphagnum</i> under snow` and `CO<i>x</i>`, where the element sets no field apart. */
function isWithinSentence(text: string, start: number, end: number): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 3), start), text.slice(end, end + 12)]
  if (/^-\p{L}/u.test(after) || (/^\p{Ll}/u.test(after) && cutsWord(text, end))) return true
  if (/^\p{Ll}/u.test(text.charAt(start)) && cutsWord(text, start)) return true
  return end - start < LONGEST_TERM && /[a-z]{2} $/.test(before) && after[0] === ' ' && SMALL_START.test(after.slice(1))
}

/** Word processors cut a line into spans that look alike, at any letter. */
function isScrap(scope: Scope, mark: Mark): boolean {
  if (!/^(?:span|font)$/.test(mark.element.tagName)) return false
  const { marks, text } = scope.reading
  if (PROOFING_MARK.test(String(mark.element.properties.className)) || /[,，]/.test(text.charAt(mark.start)))
    return true
  const runsOn = (left: Mark | undefined, right: Mark | undefined): boolean =>
    left !== undefined &&
    right !== undefined &&
    left.after === right.index &&
    /^[\p{L}\d] ?[\p{L}\d]$/u.test(text.slice(left.end - 1, Math.min(right.start, left.end + 2) + 1)) &&
    left.element.tagName === right.element.tagName &&
    (left.element.properties.lang !== right.element.properties.lang && !left.element.properties.className
      ? left.end === right.start
      : JSON.stringify(left.element.properties) === JSON.stringify(right.element.properties))
  return runsOn(mark, marks[mark.after]) || runsOn(marks[mark.index - 1], mark)
}

const beginsWith = (span: Span, { start, before }: Phrase): boolean =>
  span.start <= start && span.start >= start - before.length && span.end > start

/** The elements that begin with a phrase. */
export const spansFrom = (phrase: Phrase, { spans }: Marked): Span[] => spans.filter((span) => beginsWith(span, phrase))

export const isWithin = (role: Span['role'], { start, end }: Phrase, { spans }: Marked): boolean =>
  spans.some((span) => span.role === role && span.start <= start && span.end >= end)

export const opensItalics = (phrase: Phrase, { spans }: Marked): boolean =>
  spans.some((span) => isItalic(span.tag) && beginsWith(span, phrase))

/** Whether an element or a pair of book quotes begins with the phrase, and is no mere word within a sentence. */
export function isOwnField(phrase: Phrase, marked: Marked): boolean {
  if (phrase.opening.opensBookQuote) return true
  return (
    marked.spans.some((span) => beginsWith(span, phrase)) && (phrase.stop !== 'edge' || phrase.before.trim() !== '')
  )
}
