// Finds the key that a missing one was probably meant to be.
import { distance } from 'fastest-levenshtein'
import { isWide } from '../model/characters.ts'

const SEPARATORS = /[\s,.:;!?"()[\]\p{Pd}、。・]+/u
const BEFORE_SUBTITLE = /^[^:\n]{12,}?(?=:| - )/
const TWO_NAMES = /^(\p{L})\p{L}+ (?:\p{L}+ )?(\p{L}{2,})$/u
const NUMERIC_PART = /^[^\p{L}\n]*\d[^\p{L}\n]*$/gmu
const ORDINAL = / (?:[a-z]|[ivx]{2,4})$/

/**
 * A near miss is a few letters off, has its words in another order, is shortened, or differs only in a part that is a
 * number. `Part 1` and `Part 2` are two things, and not a slip. All keys must be as `normalKey` gives them.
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

/** A longer key may have more slips. A wide character, such as a kanji, says more than a letter. */
function editsAllowed(key: string): number {
  const length = isWide(key.charCodeAt(0)) ? key.length + 1 : key.length
  if (length < 4) return 0
  return length < 8 ? 1 : length < 40 ? 2 : 3
}

/** Two swapped letters, or words in another order, count as one edit. */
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

/**
 * `tide logs:a survey` gives `tide logs`, and `oda quill` gives `o.quill`. A key of several parts loses those that are
 * numbers.
 */
function shortFormOf(key: string): string | undefined {
  if (key.includes('\n')) return key.replace(NUMERIC_PART, '')
  const names = TWO_NAMES.exec(key)
  if (names) return `${names[1]}.${names[2]}`
  return key.includes(':') || key.includes(' - ') ? BEFORE_SUBTITLE.exec(key)?.[0] : undefined
}

/** A gram is a run of this many characters. One edit changes at most this many of a text's grams. */
const GRAM = 5
/** A gram's hash moves left by `STEP` bits for each character, so that the mask drops the oldest one. */
const [STEP, MASK] = [6, 2 ** 30 - 1]
/** A search looks at no more entries than this, rarest gram first, which keeps a whole check linear. */
const BUDGET = 8000
/** Letters are counted in this many classes. */
const CLASSES = 32

const [ZERO, NINE, FIRST_LETTER] = [48, 57, 65]

/** The counts of each text's letters. They stay the same if its words change places, and change little with an edit. */
class LetterCounts {
  /** A hash of its digits, in order. */
  readonly digits: Int32Array
  /** A hash of its letters, in any order. */
  readonly letters: Int32Array
  /** A bit for each class whose count is odd. Comparing these is the quickest test, so it comes first. */
  readonly parities: Int32Array
  readonly byClass: Uint8Array

  constructor(size: number) {
    this.digits = new Int32Array(size)
    this.letters = new Int32Array(size)
    this.parities = new Int32Array(size)
    this.byClass = new Uint8Array(size * CLASSES)
  }

  set(index: number, text: string): void {
    const { byClass } = this
    let [digits, letters, parity] = [0, 0, 0]
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at)
      if (code >= ZERO && code <= NINE) digits = scrambled(digits + code)
      else if (code >= FIRST_LETTER) {
        parity ^= 1 << code
        letters = (letters + scrambled(Math.imul(code, code))) | 0
        ;(byClass[index * CLASSES + (code % CLASSES)] as number)++
      }
    }
    this.digits[index] = digits
    this.letters[index] = letters
    this.parities[index] = parity
  }

  /** An edit changes two counts at most, each by one. */
  areClose(a: number, b: number, edits: number): boolean {
    const { byClass, parities, digits } = this
    if (bitsIn((parities[a] as number) ^ (parities[b] as number)) > 2 * edits || digits[a] !== digits[b]) return false
    let left = 2 * edits
    for (let at = 0; at < CLASSES && left >= 0; at++) {
      left -= Math.abs((byClass[a * CLASSES + at] as number) - (byClass[b * CLASSES + at] as number))
    }
    return left >= 0
  }
}

/** Finds the texts that may be a few edits from another, or a reordering of it, and have the same digits. */
class GramIndex {
  /** The texts with a gram in bucket `b` are `entries[starts[b]]` up to `entries[starts[b + 1]]`. */
  readonly #starts: Int32Array
  readonly #entries: Int32Array
  readonly #counts: LetterCounts
  /** The index at which `#counts` has the text that is sought. It comes after those of the texts. */
  readonly #sought: number
  readonly #shift: number

  constructor(texts: readonly string[]) {
    const buckets = new Int32Array(texts.reduce((total, text) => total + text.length + GRAM, 0))
    const bits = Math.max(8, Math.min(17, 32 - Math.clz32(buckets.length)))
    this.#shift = 32 - bits
    this.#starts = new Int32Array(2 ** bits + 1)
    this.#entries = new Int32Array(buckets.length)
    this.#counts = new LetterCounts(texts.length + 1)
    this.#sought = texts.length
    texts.reduce((at, text, index) => this.#read(text, index, buckets, at), 0)
    this.#fill(texts, buckets)
  }

  /** Indexes of texts, ascending. */
  candidates(text: string, edits: number): number[] {
    const [entries, counts, sought] = [this.#entries, this.#counts, this.#sought]
    const found = new Set<number>()
    let budget = BUDGET
    for (const bucket of this.#bucketsToSearch(text, edits)) {
      const start = this.#starts[bucket] as number
      const size = Math.min(budget, this.#sizeOf(bucket))
      for (let at = start; at < start + size; at++) {
        if (counts.areClose(entries[at] as number, sought, edits)) found.add(entries[at] as number)
      }
      budget -= size
    }
    return [...found].sort((a, b) => a - b)
  }

  /**
   * With `n` edits, a near text keeps at least one of any `n + 1` grams that do not overlap. The rarest ones are taken.
   */
  #bucketsToSearch(text: string, edits: number): number[] {
    const buckets = new Int32Array(text.length + GRAM)
    this.#counts.byClass.fill(0, this.#sought * CLASSES)
    this.#read(text, this.#sought, buckets, 0)
    const grams = buckets.length - 1
    // A bucket's size and the gram's offset share one number, so that the quick sort of typed arrays can be used.
    const ranked = new Float64Array(grams)
    for (let at = 0; at < grams; at++) ranked[at] = this.#sizeOf(buckets[at] as number) * grams + at
    // A short text may have too few grams that do not overlap. Then more of them are searched.
    const apart: number[] = []
    for (const rank of ranked.sort()) {
      const at = rank % grams
      if (apart.every((other) => Math.abs(other - at) >= GRAM) && apart.push(at) > edits) break
    }
    const places = apart.length > edits ? apart : Array.from(ranked.subarray(0, GRAM * edits + 1), (it) => it % grams)
    return [grams, ...places].map((at) => buckets[at] as number)
  }

  /**
   * Writes the bucket of each gram, also of those that reach past the ends. The last bucket is for all the letters, in
   * any order.
   */
  #read(text: string, index: number, buckets: Int32Array, from: number): number {
    this.#counts.set(index, text)
    const [digits, shift] = [this.#counts.digits[index] as number, this.#shift]
    let [at, gram] = [from, 0]
    for (let offset = 0; offset < text.length + GRAM - 1; offset++) {
      gram = ((gram << STEP) + (offset < text.length ? text.charCodeAt(offset) : 0)) & MASK
      buckets[at++] = scrambled(gram ^ digits) >>> shift
    }
    buckets[at++] = scrambled((this.#counts.letters[index] as number) ^ digits) >>> shift
    return at
  }

  /** Sorts the texts' indexes into their buckets, by counting. */
  #fill(texts: readonly string[], buckets: Int32Array): void {
    const [starts, entries] = [this.#starts, this.#entries]
    for (let at = 0; at < buckets.length; at++) (starts[buckets[at] as number] as number)++
    for (let bucket = 1; bucket < starts.length; bucket++) (starts[bucket] as number) += starts[bucket - 1] as number
    let at = buckets.length
    for (let index = texts.length - 1; index >= 0; index--) {
      const first = at - (texts[index] as string).length - GRAM
      while (at > first) entries[--(starts[buckets[--at] as number] as number)] = index
    }
  }

  #sizeOf(bucket: number): number {
    return (this.#starts[bucket + 1] as number) - (this.#starts[bucket] as number)
  }
}

const scrambled = (value: number): number => Math.imul(value ^ (value >>> 15), 0x9e3779b1)

function bitsIn(value: number): number {
  const pairs = value - ((value >>> 1) & 0x55555555)
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24
}
