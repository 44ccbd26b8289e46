import { firstIndex } from '../../model/collections.ts'
import type { Range } from '../../model/origin.ts'
import type { Source } from './source.ts'

/** Tokens of a source, from `start` to `end`, that the page has in the same order. */
export interface Alignment extends Range {
  readonly source: Source
  /** What to add to the index of one of the page's tokens to get the source's. */
  readonly shift: number
  /** It is all of a segment. */
  readonly isWhole: boolean
  /** Another place fits as well. */
  isDoubtful: boolean
}

/** How many places of one token are tried in a source, from where the source was last matched. It keeps the work linear. */
const PLACES_TRIED = 8
/** Fewer tokens than this match by chance. */
const TELLING_LENGTH = 3

const lengthOf = ({ start, end }: Range): number => end - start
const scoreOf = (alignment: Alignment): number => lengthOf(alignment) + (alignment.isWhole ? TELLING_LENGTH - 0.5 : 0)

/** For each of a page's tokens, the alignment that printed it, if any. The first source is the page's own. */
export function align(keys: readonly string[], sources: readonly Source[]): (Alignment | undefined)[] {
  const byToken = new Array<Alignment | undefined>(keys.length).fill(undefined)
  const claims = new Map(sources.map((source) => [source, new Array<Alignment | undefined>(source.keys.length)]))
  for (const alignment of new Aligner(keys, sources).all().sort((a, b) => scoreOf(b) - scoreOf(a))) {
    const claimed = claims.get(alignment.source) ?? []
    const rival = claimed[(alignment.start + alignment.end) >> 1]
    // A whole segment that appears twice comes from an include. A part that appears twice is a copy, and has no place.
    if (rival && !alignment.isWhole) continue
    if (rival) rival.isDoubtful = alignment.isDoubtful = true
    claimed.fill(alignment, alignment.start, alignment.end)
    for (let index = alignment.start; index < alignment.end; index++) byToken[index - alignment.shift] ??= alignment
  }
  return byToken
}

/** Goes through the page once, taking at each point the longest stretch that some source has too. */
class Aligner {
  readonly #keys: readonly string[]
  readonly #own: Source | undefined
  readonly #places = new Map<string, Map<Source, number[]>>()
  /** Where each source's last alignment ended. */
  readonly #cursors = new Map<Source, number>()

  constructor(keys: readonly string[], sources: readonly Source[]) {
    this.#keys = keys
    this.#own = sources[0]
    if (this.#own) this.#cursors.set(this.#own, 0)
    for (const source of sources) {
      source.keys.forEach((key, index) => {
        const bySource = this.#places.get(key) ?? new Map<Source, number[]>()
        if (!bySource.get(source)?.push(index)) this.#places.set(key, bySource.set(source, [index]))
      })
    }
  }

  all(): Alignment[] {
    const alignments: Alignment[] = []
    for (let at = 0, floor = 0; at < this.#keys.length; ) {
      const alignment = this.#bestAt(at, floor)
      if (alignment) {
        alignments.push(alignment)
        this.#cursors.set(alignment.source, alignment.end)
        floor = at
      }
      at = alignment ? alignment.end - alignment.shift : at + 1
    }
    return alignments
  }

  #bestAt(at: number, floor: number): Alignment | undefined {
    let best: Alignment | undefined
    for (const [source, places] of this.#places.get(this.#keys[at] as string) ?? []) {
      const cursor = this.#cursors.get(source) ?? 0
      const next = firstIndex(0, places.length, (index) => (places[index] as number) >= cursor)
      for (let tried = 0; tried < Math.min(places.length, PLACES_TRIED); tried++) {
        const alignment = this.#extend(source, places[(next + tried) % places.length] as number, at, floor)
        if (!this.#isCredible(alignment)) continue
        if (!best || scoreOf(alignment) > scoreOf(best)) best = alignment
        else if (scoreOf(alignment) === scoreOf(best)) best.isDoubtful = true
      }
    }
    return best
  }

  /** Grows a match of one token both ways: within its segment, and not back past `floor` in the page. */
  #extend(source: Source, from: number, at: number, floor: number): Alignment {
    const [segment, shift] = [source.segmentAt(from), from - at]
    let [start, end] = [from, from + 1]
    while (end < segment.end && source.keys[end] === this.#keys[end - shift]) end++
    const lowest = Math.max(segment.start, floor + shift)
    while (start > lowest && source.keys[start - 1] === this.#keys[start - 1 - shift]) start--
    return { source, start, end, shift, isWhole: source.covers({ start, end }, segment), isDoubtful: false }
  }

  #isCredible(alignment: Alignment): boolean {
    const { source, start, end, isWhole } = alignment
    if (isWhole && start === this.#cursors.get(source)) return true
    const tokens = source.tokens.slice(start, end)
    if (isWhole && tokens.some(({ annotation }) => annotation)) return true
    // A layout that is known to be in use goes on after a loop or a condition, perhaps with nothing but tags.
    const goesOn = isWhole && source !== this.#own && start > (this.#cursors.get(source) ?? Infinity)
    if (goesOn && tokens.length >= TELLING_LENGTH && tokens.some(({ kind }) => kind === 'open')) return true
    const isTelling = tokens.length >= TELLING_LENGTH && tokens.some(({ kind }) => kind === 'word')
    return isTelling && (source === this.#own || tokens.length * 2 >= lengthOf(source.segmentAt(start)))
  }
}
