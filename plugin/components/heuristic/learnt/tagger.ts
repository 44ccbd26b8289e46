// A tagger gives each token of a text one label, from weighted features. `test/training/citations/fit-tagger.mjs` fits
// the weights. A feature is known by a hash of its kind and its values, since making a string for each is too slow.

import { Lattice, States } from './lattice.ts'

/** Takes the features of a text. A value is a small number, or the `idOf` a text. */
export interface FeatureSink {
  /** Evidence for the label of a token. */
  inside(token: number, kind: string, a: number, b?: number, c?: number): void
  /** Evidence that one field ends and another starts just before a token. There is an edge after the last token too. */
  edge(token: number, kind: string, a: number, b?: number, c?: number): void
}

/** A model's file. Its arrays are in Base64. */
export interface TaggerWeights {
  readonly labels: readonly string[]
  /** The hash of each feature, in four bytes, lowest first. */
  readonly features: string
  /** How many weights each feature has. */
  readonly sizes: string
  /** The weights of each feature in turn, as pairs of signed bytes: a slot of the lattice, and a number of `STEP`s. */
  readonly weights: string
}

export const STEP = 0.1
/** No sum of weights counts for more than this many steps either way. */
const MOST_STEPS = 600
const TABLE_SIZE = 1 << 16

/** One id for two. It has 30 bits, so that the engine keeps it as a small integer. */
export function combine(a: number, b: number): number {
  const mixed = (Math.imul(a ^ (a >>> 15), 0x2c1b3c6d) + b) | 0
  return Math.imul(mixed ^ (mixed >>> 13), 0x297a2d39) >>> 2
}

export function idOf(text: string): number {
  let id = text.length + 1
  for (let at = 0; at < text.length; at++) id = combine(id, text.charCodeAt(at))
  return id
}

/** Gives each feature its hash, and hands that to `add`. */
export abstract class HashingSink implements FeatureSink {
  private readonly kinds = new Map<string, number>()

  protected abstract add(token: number, feature: number, isEdge: boolean): void

  inside(token: number, kind: string, a: number, b = 0, c = 0): void {
    this.add(token, this.hashOf(kind, a, b, c), false)
  }

  edge(token: number, kind: string, a: number, b = 0, c = 0): void {
    this.add(token, this.hashOf(kind, a, b, c), true)
  }

  private hashOf(kind: string, a: number, b: number, c: number): number {
    let id = this.kinds.get(kind)
    if (id === undefined) {
      id = idOf(kind)
      this.kinds.set(kind, id)
    }
    return combine(combine(combine(id, a), b), c)
  }
}

/** A fitted model. */
export class Tagger extends HashingSink {
  private readonly states: States
  private readonly width: number
  /** A hash table with open addressing. A place has a feature, and where its weights start and end. */
  private readonly table = new Int32Array(3 * TABLE_SIZE)
  private readonly weights: Int8Array
  private readonly factorOfSum = Float64Array.from({ length: 2 * MOST_STEPS + 1 }, (_, at) =>
    Math.exp((at - MOST_STEPS) * STEP),
  )
  /** The sums that features are being added to. */
  private sums: Int16Array = new Int16Array()

  constructor({ labels, features, sizes, weights }: TaggerWeights) {
    super()
    const size = labels.length
    this.width = 3 * size
    this.weights = new Int8Array(Buffer.from(weights, 'base64'))
    const [hashes, counts] = [Buffer.from(features, 'base64'), Buffer.from(sizes, 'base64')]
    for (let index = 0, start = 0; index < counts.length; index++) {
      const feature = hashes.readInt32LE(4 * index)
      const place = this.placeOf(feature)
      this.table[place] = feature
      this.table[place + 1] = start
      start += 2 * (counts[index] as number)
      this.table[place + 2] = start
    }
    this.states = new States(size)
    for (let state = 0; state < this.states.count; state++) {
      const sums = this.sumsOf(0, (sink) => {
        for (const [kind, value] of this.states.featuresOf(state)) sink.edge(0, kind, value)
      })
      const factors = this.factorsOf(sums)
      this.states.endings[state] = factors[0] as number
      this.states.moves.set(factors.subarray(size, 2 * size), state * size)
    }
  }

  /** For each slot of a text of `length` tokens, the summed weights of the features that `describe` gives. */
  sumsOf(length: number, describe: (sink: FeatureSink) => void, earlier?: Int16Array): Int16Array {
    this.sums = earlier?.slice() ?? new Int16Array((length + 1) * this.width)
    describe(this)
    return this.sums
  }

  /** The paths through a text, or only those whose labels are `allowed`. */
  latticeOf(sums: Int16Array, allowed?: readonly number[]): Lattice {
    return new Lattice(this.states, this.factorsOf(sums), allowed)
  }

  protected add(token: number, feature: number): void {
    const { sums, weights, table } = this
    const place = this.placeOf(feature)
    const base = token * this.width
    for (let at = table[place + 1] as number, end = table[place + 2] as number; at < end; at += 2)
      (sums[base + (weights[at] as number)] as number) += weights[at + 1] as number
  }

  /** Where a feature is in the table, or else an empty place. */
  private placeOf(feature: number): number {
    const { table } = this
    let place = 3 * (feature & (TABLE_SIZE - 1))
    while (table[place] !== feature && table[place + 2] !== 0) place = place + 3 < table.length ? place + 3 : 0
    return place
  }

  private factorsOf(sums: Int16Array): Float64Array {
    const factors = new Float64Array(sums.length)
    for (let at = 0; at < sums.length; at++)
      factors[at] = this.factorOfSum[
        Math.max(-MOST_STEPS, Math.min(sums[at] as number, MOST_STEPS)) + MOST_STEPS
      ] as number
    return factors
  }
}
