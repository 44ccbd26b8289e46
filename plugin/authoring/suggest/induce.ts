import { columnsOf } from '../../components/heuristic/entries/labels.ts'
import { endOf, type Kind, kindOf, kindWhere, shareOf } from './kinds.ts'
import { labelFrom, labeller, literal } from './text.ts'

const MOST_FIELDS = 8
const PUNCTUATION = /^[\s,，、;；:：|｜/／)）.。·・]*(?:[-–—―]\s+)?/

/** Stands for the label of a short field: `name` if it comes first, else `text`. */
const FREE_TEXT = ''

interface Member {
  readonly label: string
  readonly pattern: string
  readonly isOptional?: boolean
}

/** One member, and what it leaves of each text. */
interface Step extends Member {
  readonly rests: readonly string[]
}

/** The members of a sequence that splits every text, found from the left by what all of them share. */
export function induce(texts: readonly string[], lang: string): string[] {
  const members: Member[] = []
  for (let rests = texts; rests.some(Boolean); ) {
    const { key, values } = keyOf(rests)
    const goesOn = members.length < MOST_FIELDS && values.every(Boolean)
    const step = goesOn ? (valueStep(values, lang) ?? delimitedStep(values)) : undefined
    const [first, ...more] = step ? [step] : lastMembers(values, lang)
    members.push(
      key ? { label: labelFrom(key) ?? first.label, pattern: `${literal(key)}:${first.pattern}` } : first,
      ...more,
    )
    rests = step?.rests ?? []
  }
  const unique = labeller()
  return members.map(({ label, pattern, isOptional }, index) => {
    const placed = label === FREE_TEXT ? (index > 0 ? 'text' : 'name') : label
    return `${unique(placed)}${isOptional ? '?' : ''}:${pattern}`
  })
}

/** Words that every text opens with before a colon, such as "Room:", name the field after them. */
function keyOf(texts: readonly string[]): { key?: string; values: readonly string[] } {
  const key = /^(\p{L}[\p{L} -]*)(?<! )[:：](?!\/\/)/u.exec(texts[0] ?? '')
  const values = texts.map((text) => (key && text.startsWith(key[0]) ? text.slice(key[0].length).trim() : ''))
  return key && texts.length > 1 && values.every(Boolean) ? { key: key[1] as string, values } : { values: texts }
}

const labelFor = (parts: readonly string[]): string => (parts.every(isShort) ? FREE_TEXT : 'text')

function valueStep(texts: readonly string[], lang: string): Step | undefined {
  const kind = kindWhere(texts, (one, text) => isWholeAt(one, text, lang))
  if (!kind) return undefined
  const { pattern, rests } = gapBefore(texts.map((text) => text.slice(endOf(kind, text, 0, lang))))
  return { label: kind.label, pattern: `_val(${kind.pattern})${pattern}`, rests }
}

function delimitedStep(texts: readonly string[]): Step | undefined {
  const delimiter = delimiterOf(texts, 1)
  if (!delimiter) return undefined
  const cuts = texts.map((text) => cut(text, delimiter) as [string, string])
  const { pattern, rests } = gapBefore(cuts.map(([, rest]) => rest))
  return { label: labelFor(cuts.map(([part]) => part)), pattern: `_val(#v)${delimiter.pattern}${pattern}`, rests }
}

/** What is left may end in a value, or in a note that only some entries have. */
function lastMembers(texts: readonly string[], lang: string): [Member, ...Member[]] {
  if (!texts.every(Boolean)) return [{ label: 'note', pattern: '_val(\\S#v)', isOptional: true }]
  const label = labelFor(texts)
  const closing = closingKind(texts, lang)
  if (closing) {
    const value = { label: closing.label, pattern: `_val(${closing.pattern})` }
    return [{ label, pattern: `_val(#v)_before(${closing.pattern}$)` }, value]
  }
  const delimiter = delimiterOf(texts, 0.5)
  // Prose has a colon or a dash here and there too.
  const isField = (text: string): boolean => isShort(cut(text, delimiter as Delimiter)?.[0] ?? text)
  if (!delimiter || (delimiter.pattern !== '\\n' && shareOf(texts, isField) < 0.7))
    return [{ label, pattern: '_val(#v)' }]
  const note = { label: 'note', pattern: `_val(\\S#v)${delimiter.pattern === '\\(' ? '\\)?$' : ''}`, isOptional: true }
  return [{ label, pattern: `_val(#v)(${delimiter.pattern}|$)` }, note]
}

/** The text opens with a value of this kind that is not the start of a word or a code. */
function isWholeAt(kind: Kind, text: string, lang: string): boolean {
  const end = endOf(kind, text, 0, lang)
  return end !== undefined && (kind.label === 'title' || !/^(?:[\p{L}\p{N}%]|[-/:.]\d)/u.test(text.slice(end)))
}

/** Punctuation after a field is matched with it, so that the next field does not begin with it. */
function gapBefore(texts: readonly string[]): { pattern: string; rests: string[] } {
  const isBracket = texts.every((text) => /^\s*[(（]/.test(text))
  const gaps = texts.map((text) => (isBracket ? /^\s*./ : PUNCTUATION).exec(text)?.[0] ?? '')
  const rests = texts.map((text, index) => text.slice(gaps[index]?.length).trim())
  const marks = new Set(gaps.map((gap) => gap.trim()))
  const [only] = marks
  if (marks.size === 1) return { pattern: rests.some(Boolean) ? literal(only as string) : '', rests }
  return { pattern: `[${literal([...new Set([...marks].join(''))].join('')).replace('-', '\\-')}]*`, rests }
}

/** The kind of value that every text ends with, after a space. */
function closingKind(texts: readonly string[], lang: string): Kind | undefined {
  const lastWords = texts.map((text) => text.slice(text.lastIndexOf(' ') + 1))
  return texts.every((text) => text.includes(' ')) ? kindOf(lastWords, lang) : undefined
}

interface Delimiter {
  readonly pattern: string
  /** What the pattern matches, twins included. */
  readonly form: RegExp
  /** Prose has it too, so it divides only short parts. */
  readonly isWeak?: boolean
}

const DELIMITERS: readonly Delimiter[] = [
  { pattern: '\\n', form: /\n/ },
  { pattern: '\\|', form: /[|｜]/ },
  { pattern: '\\s-\\s', form: /\s[-‐–—―−－]\s/ },
  { pattern: ':', form: /[:：]/ },
  { pattern: ':\\s', form: /[:：]\s/ },
  { pattern: '\\s\\/\\s', form: /\s[/／]\s/ },
  { pattern: '／', form: /／/ },
  { pattern: '\\(', form: /[(（]/, isWeak: true },
  { pattern: '\\)', form: /[)）]/ },
  { pattern: ';', form: /[;；]/, isWeak: true },
  { pattern: '\\,', form: /[,，]/, isWeak: true },
  { pattern: '、', form: /、/, isWeak: true },
]

const isShort = (text: string): boolean => columnsOf(text) <= 40

/** The text before a delimiter and after it, unless its first occurrence is inside a number, a time or a URL. */
function cut(text: string, { form, isWeak }: Delimiter): [string, string] | undefined {
  const match = form.exec(text)
  if (!match) return undefined
  const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)]
  const isInside = (/[,:，：]$/.test(match[0]) && /\d$/.test(before) && /^\d/.test(after)) || after.startsWith('//')
  const isBalanced = before.split(/[(（]/).length === before.split(/[)）]/).length
  const fits = before.trim() !== '' && !isInside && isBalanced && !(isWeak && !isShort(before))
  return fits ? [before.trim(), after.trim()] : undefined
}

/** Of the delimiters that a share of the texts have, the one that comes first. */
function delimiterOf(texts: readonly string[], share: number): Delimiter | undefined {
  const lengthBefore = (delimiter: Delimiter): number =>
    texts.reduce((sum, text) => sum + (cut(text, delimiter)?.[0] ?? text).length, 0)
  const suits = (delimiter: Delimiter): boolean =>
    shareOf(texts, (text) => cut(text, delimiter)) >= share &&
    texts.every((text) => cut(text, delimiter) || !delimiter.form.test(text))
  return DELIMITERS.filter(suits).sort((a, b) => lengthBefore(a) - lengthBefore(b))[0]
}
