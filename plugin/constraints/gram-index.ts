/** Characters in a gram; one edit spoils at most this many grams. */
const GRAM = 4
/** A search looks at no more entries than this, rarest gram first, which keeps a whole check linear. */
const BUDGET = 8000

const [ZERO, NINE, FIRST_LETTER] = [48, 57, 65]

/** What survives a reordering of a text's words, and nearly survives an edit. */
interface Profile {
  /** A hash of its digits, in order. */
  readonly digits: number
  /** A bit for each letter that occurs an odd number of times. An edit flips two at most. */
  readonly parity: number
  readonly letterSum: number
}

/** Finds the texts that may be a few edits from another, or a reordering of it, and have the same digits. */
export class GramIndex {
  /** The texts with a gram in bucket `b` are `entries[starts[b]]` up to `entries[starts[b + 1]]`. */
  private readonly starts: Int32Array
  private readonly entries: Int32Array
  private readonly digits: Int32Array
  private readonly parities: Int32Array
  private readonly shift: number

  constructor(texts: readonly string[]) {
    const buckets = new Int32Array(texts.reduce((total, text) => total + text.length + GRAM, 0))
    const bits = Math.max(8, Math.min(18, 32 - Math.clz32(buckets.length)))
    this.shift = 32 - bits
    this.starts = new Int32Array(2 ** bits + 1)
    this.entries = new Int32Array(buckets.length)
    this.digits = new Int32Array(texts.length)
    this.parities = new Int32Array(texts.length)
    let at = 0
    for (const [index, text] of texts.entries()) {
      const profile = profileOf(text)
      this.digits[index] = profile.digits
      this.parities[index] = profile.parity
      at = this.writeBuckets(text, profile, buckets, at)
    }
    this.fill(texts, buckets)
  }

  /** Indexes of texts, ascending. */
  candidates(text: string, edits: number): number[] {
    const profile = profileOf(text)
    const found = new Set<number>()
    let budget = BUDGET
    for (const bucket of this.bucketsToSearch(text, profile, edits)) {
      const start = this.starts[bucket] as number
      const size = Math.min(budget, this.sizeOf(bucket))
      for (let at = start; at < start + size; at++) {
        const index = this.entries[at] as number
        const isClose = hasAtMostBits((this.parities[index] as number) ^ profile.parity, 2 * edits)
        if (isClose && this.digits[index] === profile.digits) found.add(index)
      }
      budget -= size
    }
    return [...found].sort((a, b) => a - b)
  }

  /** Of one gram more than the edits can spoil, a near text has at least one: so the rarest will do. */
  private bucketsToSearch(text: string, profile: Profile, edits: number): number[] {
    const buckets: number[] = []
    this.writeBuckets(text, profile, buckets, 0)
    const reordered = buckets.pop() as number
    buckets.sort((a, b) => this.sizeOf(a) - this.sizeOf(b))
    return [reordered, ...buckets.slice(0, GRAM * edits + 1)]
  }

  /** A bucket for each gram, those that overhang the ends too, and last a bucket for the letters in any order. */
  private writeBuckets(text: string, { digits, letterSum }: Profile, buckets: number[] | Int32Array, from: number) {
    let at = from
    let gram = 0
    for (let index = 0; index < text.length + GRAM - 1; index++) {
      gram = (gram << (32 / GRAM)) + (index < text.length ? text.charCodeAt(index) : 0)
      buckets[at++] = scrambled(gram ^ digits) >>> this.shift
    }
    buckets[at++] = scrambled(letterSum ^ digits) >>> this.shift
    return at
  }

  /** A counting sort, from the back. */
  private fill(texts: readonly string[], buckets: Int32Array): void {
    const { starts, entries } = this
    for (let at = 0; at < buckets.length; at++) (starts[buckets[at] as number] as number)++
    for (let bucket = 1; bucket < starts.length; bucket++) (starts[bucket] as number) += starts[bucket - 1] as number
    let at = buckets.length
    for (let index = texts.length - 1; index >= 0; index--) {
      const first = at - (texts[index] as string).length - GRAM
      while (at > first) entries[--(starts[buckets[--at] as number] as number)] = index
    }
  }

  private sizeOf(bucket: number): number {
    return (this.starts[bucket + 1] as number) - (this.starts[bucket] as number)
  }
}

function profileOf(text: string): Profile {
  let [digits, parity, letterSum] = [0, 0, 0]
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index)
    if (code >= ZERO && code <= NINE) digits = scrambled(digits + code)
    else if (code >= FIRST_LETTER) {
      parity ^= 1 << code
      letterSum = (letterSum + scrambled(code * code)) | 0
    }
  }
  return { digits, parity, letterSum }
}

const scrambled = (value: number): number => Math.imul(value ^ (value >>> 15), 0x9e3779b1)

function hasAtMostBits(value: number, count: number): boolean {
  let rest = value
  for (let cleared = 0; cleared < count; cleared++) rest &= rest - 1
  return rest === 0
}
