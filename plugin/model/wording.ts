import { closest, distance } from 'fastest-levenshtein'

const LONGEST_QUOTE = 120
const QUOTABLE = new RegExp(`^.{0,${LONGEST_QUOTE}}`, 'su')

/** Users' text as a message shows it: on one line, in quotes, and cut if long. */
export function quote(text: string): string {
  const line = text
    .slice(0, LONGEST_QUOTE * 2 + 1)
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim()
  const shown = QUOTABLE.exec(line)?.[0] ?? ''
  return `“${shown}${shown.length < line.length ? '…' : ''}”`
}

/** A sentence to append that names the likeliest intended word, or nothing if none is near. */
export function didYouMean(word: string, known: readonly string[]): string {
  if (known.length === 0) return ''
  // Of two that are as near, the one of the same length is likelier: letters get swapped.
  const byLength = known.toSorted((a, b) => Number(a.length !== word.length) - Number(b.length !== word.length))
  const nearest = known.find((name) => name.toLowerCase() === word.toLowerCase()) ?? closest(word, byLength)
  const isNear = distance(word.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, word.length / 3)
  return isNear ? ` Did you mean \`${nearest}\`?` : ''
}

export const counted = (count: number, one: string, several = `${one}s`): string =>
  `${count} ${count === 1 ? one : several}`
