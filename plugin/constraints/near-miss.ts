import { distance } from 'fastest-levenshtein'
import { isWide } from '../model/characters.ts'
import { GramIndex } from './gram-index.ts'

const SEPARATORS = /[\s,.:;!?"()[\]\p{Pd}、。・]+/u
const BEFORE_SUBTITLE = /^[^:\n]{12,}?(?=:| - )/
const TWO_NAMES = /^(\p{L})\p{L}+ (?:\p{L}+ )?(\p{L}{2,})$/u
const NUMERIC_PART = /^[^\p{L}\n]*\d[^\p{L}\n]*$/gmu
const ORDINAL = / (?:[a-z]|[ivx]{2,4})$/

/**
 * Finds the key that another was probably meant to be: a few letters off, in another order of words, shortened, or
 * different only in a part that is a number. Keys are normal keys. `Part 1` and `Part 2` are two things, not a slip.
 */
export class NearMisses {
  readonly #keys: readonly string[]
  readonly #grams: GramIndex
  /** Keys by their shortened forms. A form that several share stands for none of them. */
  readonly #shortened = new Map<string, string | undefined>()
  readonly #known: ReadonlyMap<string, unknown>

  constructor(known: ReadonlyMap<string, unknown>) {
    this.#known = known
    this.#keys = [...known.keys()]
    this.#grams = new GramIndex(this.#keys)
    for (const key of this.#keys) {
      const form = shortFormOf(key)
      if (form) this.#shortened.set(form, this.#shortened.has(form) ? undefined : key)
    }
  }

  /** The nearest key other than `key` itself. */
  of(key: string): string | undefined {
    return this.#misspelt(key) ?? this.#abridged(key)
  }

  #misspelt(key: string): string | undefined {
    const allowed = editsAllowed(key)
    let nearest: string | undefined
    let fewest = allowed + 1
    for (const index of this.#grams.candidates(key, allowed)) {
      const other = this.#keys[index] as string
      const edits = other === key ? fewest : editsBetween(key, other)
      if (edits < fewest) [nearest, fewest] = [other, edits]
    }
    return nearest
  }

  #abridged(key: string): string | undefined {
    const form = shortFormOf(key)
    if (form && this.#known.has(form)) return form
    const longer = this.#shortened.get(form && key.includes('\n') ? form : key)
    return longer === key ? undefined : longer
  }
}

function editsAllowed(key: string): number {
  const length = isWide(key.charCodeAt(0)) ? key.length + 1 : key.length
  if (length < 4) return 0
  return length < 8 ? 1 : length < 40 ? 2 : 3
}

function editsBetween(a: string, b: string): number {
  const [first, second] = [ORDINAL.exec(a)?.[0], ORDINAL.exec(b)?.[0]]
  if (first && second && first !== second) return Number.POSITIVE_INFINITY
  const edits = distance(a, b)
  return edits > 1 && (isSwap(a, b) || wordsOf(a) === wordsOf(b)) ? 1 : edits
}

function isSwap(a: string, b: string): boolean {
  let at = 0
  while (at < a.length && a[at] === b[at]) at++
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2)
}

const wordsOf = (key: string): string =>
  key
    .split('\n')
    .map((part) => part.split(SEPARATORS).filter(Boolean).sort().join(' '))
    .join('\n')

/** A title without its subtitle, a name with an initial, or several parts without those that are numbers. */
function shortFormOf(key: string): string | undefined {
  if (key.includes('\n')) return key.replace(NUMERIC_PART, '')
  const names = TWO_NAMES.exec(key)
  if (names) return `${names[1]}.${names[2]}`
  return key.includes(':') || key.includes(' - ') ? BEFORE_SUBTITLE.exec(key)?.[0] : undefined
}
