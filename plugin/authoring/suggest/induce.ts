import { columnsOf } from '../../components/entries/labels.ts'
import { endOf, type Kind, kindOf, kindWhere, shareOf } from './kinds.ts'
import { labelFrom, labeller, literal } from './spelling.ts'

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
const SHORT = 40
const MOST_FIELDS = 8
const PUNCTUATION = /^[\s,，、;；:：|｜/／)）.。·・]*(?:[-–—―]\s+)?/

/** The members of a sequence that splits every text, found from the left by what all of them share. */
export function induce(texts: readonly string[], lang: string): string[] {
  const members: string[] = []
  const unique = labeller()
  let rests = texts
  /** Words that every entry has here, such as "Room:", name the next field. */
  let key: string | undefined
  const add = (label: string, pattern: string, optional = ''): void => {
    members.push(`${unique((key && labelFrom(key)) ?? label)}${optional}:${key ? `${literal(key)}:` : ''}${pattern}`)
    key = undefined
  }
  const labelFor = (parts: readonly string[]): string =>
    members.length === 0 && parts.every((part) => columnsOf(part) <= SHORT) ? 'name' : 'text'
  while (members.length < MOST_FIELDS && rests.every(Boolean)) {
    const kind = kindWhere(rests, (one, rest) => isWholeAt(one, rest, lang))
    const delimiter = kind ? undefined : delimiterOf(rests, 1)
    if (kind) {
      const ends = rests.map((rest) => rest.slice(endOf(kind, rest, 0, lang)))
      const gap = gapBefore(ends)
      add(kind.label, `_val(${kind.pattern})${gap.pattern}`)
      rests = gap.rests
    } else if (delimiter) {
      const cuts = rests.map((rest) => cut(rest, delimiter) as [string, string])
      const parts = cuts.map(([part]) => part)
      if (!key && delimiter.pattern[0] === ':' && parts.length > 1 && new Set(parts).size === 1) key = parts[0]
      else {
        const gap = gapBefore(cuts.map(([, rest]) => rest))
        add(labelFor(parts), `_val(#v)${delimiter.pattern}${gap.pattern}`)
        rests = gap.rests
        continue
      }
      rests = cuts.map(([, rest]) => rest)
    } else break
  }
  if (!rests.some(Boolean)) return members
  const optional = rests.every(Boolean) ? '' : '?'
  const closing = optional ? undefined : closingKind(rests, lang)
  const tail = optional || closing ? undefined : delimiterOf(rests, 0.5)
  if (closing) {
    add(labelFor(rests), `_val(#v)_before(${closing.pattern}$)`)
    add(closing.label, `_val(${closing.pattern})`)
  } else if (tail) {
    add(labelFor(rests.map((rest) => cut(rest, tail)?.[0] ?? rest)), `_val(#v)(${tail.pattern}|$)`)
    add('note', tail.pattern === '\\(' ? '_val(\\S#v)\\)?$' : '_val(\\S#v)', '?')
  } else
    add(kindOf(rests.filter(Boolean), lang)?.label ?? labelFor(rests), optional ? '_val(\\S#v)' : '_val(#v)', optional)
  return members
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

/** The text before a delimiter and after it, unless its first occurrence is inside a number, a time or a URL. */
function cut(text: string, { form, isWeak }: Delimiter): [string, string] | undefined {
  const match = form.exec(text)
  if (!match) return undefined
  const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)]
  const isInside = (/[,:，：]$/.test(match[0]) && /\d$/.test(before) && /^\d/.test(after)) || after.startsWith('//')
  const isBalanced = before.split(/[(（]/).length === before.split(/[)）]/).length
  const fits = before.trim() !== '' && !isInside && isBalanced && !(isWeak && columnsOf(before) > SHORT)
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

/** The kind of value that every text ends with, after a space. */
function closingKind(texts: readonly string[], lang: string): Kind | undefined {
  const lastWords = texts.map((text) => text.slice(text.lastIndexOf(' ') + 1))
  return texts.every((text) => text.includes(' ')) ? kindOf(lastWords, lang) : undefined
}
