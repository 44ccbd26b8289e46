import { columnsOf } from '../../components/heuristic/entries/labels.ts'
import { shareOf } from './kinds.ts'

export interface Delimiter {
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

export const isShort = (text: string): boolean => columnsOf(text) <= 40

/** The text before a delimiter and after it, unless its first occurrence is inside a number, a time or a URL. */
export function cut(text: string, { form, isWeak }: Delimiter): [string, string] | undefined {
  const match = form.exec(text)
  if (!match) return undefined
  const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)]
  const isInside = (/[,:，：]$/.test(match[0]) && /\d$/.test(before) && /^\d/.test(after)) || after.startsWith('//')
  const isBalanced = before.split(/[(（]/).length === before.split(/[)）]/).length
  const fits = before.trim() !== '' && !isInside && isBalanced && !(isWeak && !isShort(before))
  return fits ? [before.trim(), after.trim()] : undefined
}

/** Of the delimiters that a share of the texts have, the one that comes first. */
export function delimiterOf(texts: readonly string[], share: number): Delimiter | undefined {
  const lengthBefore = (delimiter: Delimiter): number =>
    texts.reduce((sum, text) => sum + (cut(text, delimiter)?.[0] ?? text).length, 0)
  const suits = (delimiter: Delimiter): boolean =>
    shareOf(texts, (text) => cut(text, delimiter)) >= share &&
    texts.every((text) => cut(text, delimiter) || !delimiter.form.test(text))
  return DELIMITERS.filter(suits).sort((a, b) => lengthBefore(a) - lengthBefore(b))[0]
}
