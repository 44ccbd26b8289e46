import type { Range } from '../../model/origin.ts'
import { firstIndex } from '../../model/search.ts'
import type { Source } from './source.ts'

/** Tokens of a source, from `start` to `end`, that the page has in the same order. */
export interface Run extends Range {
  readonly source: Source
  /** What to add to the index of one of the page's tokens to get the source's. */
  readonly shift: number
  /** It is all of a piece. */
  readonly isWhole: boolean
  /** Another place fits as well. */
  isDoubtful: boolean
}

/** How many places of one token are tried in a source, from where the source was last matched. It keeps the work linear. */
const PLACES_TRIED = 8
/** Fewer tokens than this match by chance. */
const TELLING_LENGTH = 3

const lengthOf = ({ start, end }: Range): number => end - start
const scoreOf = (run: Run): number => lengthOf(run) + (run.isWhole ? TELLING_LENGTH - 0.5 : 0)

/** For each of a page's tokens, the run that printed it, if any. The first source is the page's own. */
export function runsOf(keys: readonly string[], sources: readonly Source[]): (Run | undefined)[] {
  const byToken = new Array<Run | undefined>(keys.length).fill(undefined)
  const claims = new Map(sources.map((source) => [source, new Array<Run | undefined>(source.keys.length)]))
  for (const run of new RunFinder(keys, sources).all().sort((a, b) => scoreOf(b) - scoreOf(a))) {
    const claimed = claims.get(run.source) ?? []
    const rival = claimed[(run.start + run.end) >> 1]
    // A whole piece is printed twice by an include. Part of one is a copy that a loop or a plugin made.
    if (rival && !run.isWhole) continue
    if (rival) rival.isDoubtful = run.isDoubtful = true
    claimed.fill(run, run.start, run.end)
    for (let index = run.start; index < run.end; index++) byToken[index - run.shift] ??= run
  }
  return byToken
}

/** Goes through the page once, taking at each point the longest stretch that some source has too. */
class RunFinder {
  readonly #keys: readonly string[]
  readonly #own: Source | undefined
  readonly #places = new Map<string, Map<Source, number[]>>()
  /** Where each source's last run ended. */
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

  all(): Run[] {
    const runs: Run[] = []
    for (let at = 0, floor = 0; at < this.#keys.length; ) {
      const run = this.#bestAt(at, floor)
      if (run) {
        runs.push(run)
        this.#cursors.set(run.source, run.end)
        floor = at
      }
      at = run ? run.end - run.shift : at + 1
    }
    return runs
  }

  #bestAt(at: number, floor: number): Run | undefined {
    let best: Run | undefined
    for (const [source, places] of this.#places.get(this.#keys[at] as string) ?? []) {
      const cursor = this.#cursors.get(source) ?? 0
      const next = firstIndex(0, places.length, (index) => (places[index] as number) >= cursor)
      for (let tried = 0; tried < Math.min(places.length, PLACES_TRIED); tried++) {
        const run = this.#extend(source, places[(next + tried) % places.length] as number, at, floor)
        if (!this.#isCredible(run)) continue
        if (!best || scoreOf(run) > scoreOf(best)) best = run
        else if (scoreOf(run) === scoreOf(best)) best.isDoubtful = true
      }
    }
    return best
  }

  /** Grows a match of one token both ways: within its piece, and not back past `floor` in the page. */
  #extend(source: Source, from: number, at: number, floor: number): Run {
    const [piece, shift] = [source.pieceAt(from), from - at]
    let [start, end] = [from, from + 1]
    while (end < piece.end && source.keys[end] === this.#keys[end - shift]) end++
    const lowest = Math.max(piece.start, floor + shift)
    while (start > lowest && source.keys[start - 1] === this.#keys[start - 1 - shift]) start--
    return { source, start, end, shift, isWhole: source.covers({ start, end }, piece), isDoubtful: false }
  }

  #isCredible(run: Run): boolean {
    const { source, start, end, isWhole } = run
    if (isWhole && start === this.#cursors.get(source)) return true
    const tokens = source.tokens.slice(start, end)
    if (isWhole && tokens.some(({ annotation }) => annotation)) return true
    // A layout that is known to be in use goes on after a loop or a condition, perhaps with nothing but tags.
    const goesOn = isWhole && source !== this.#own && start > (this.#cursors.get(source) ?? Infinity)
    if (goesOn && tokens.length >= TELLING_LENGTH && tokens.some(({ kind }) => kind === 'open')) return true
    const isTelling = tokens.length >= TELLING_LENGTH && tokens.some(({ kind }) => kind === 'word')
    return isTelling && (source === this.#own || tokens.length * 2 >= lengthOf(source.pieceAt(start)))
  }
}
