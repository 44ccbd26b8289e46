// The paths of a linear-chain conditional random field through one text. A path gives each token one label, and a run
// of tokens with one label is a field. With N labels, each token has 3N factors: slots 0 to N-1 are for being inside
// each label, the next N for starting it at this token, and the last N for ending it just before this token.

/** A state knows which of the first three labels have occurred, since each of them normally occurs once. */
const PHASES = 8
/** Paths that are this much less likely than the best ones at some token are dropped. */
const BEAM = 1e-4

/** The states of a path. State `phase * (N + 1) + label` is inside a label, where label N is the start of the text. */
export class States {
  readonly labelCount: number
  readonly count: number
  readonly labels: Uint8Array
  /** For each state and label, the state after a token with that label. It is -1 for the first label a second time. */
  readonly next: Int16Array
  /** For each state and label, the factor for starting that label. */
  readonly moves: Float64Array
  /** For each state, the factor for ending the text there. */
  readonly endings: Float64Array
  /** For each state, where a lattice has put it for the token that it is working on; otherwise 0. */
  readonly places: Int32Array

  constructor(labelCount: number) {
    this.labelCount = labelCount
    this.count = PHASES * (labelCount + 1)
    this.moves = new Float64Array(this.count * labelCount)
    this.endings = new Float64Array(this.count)
    this.places = new Int32Array(this.count)
    this.labels = Uint8Array.from(this.endings, (_, state) => state % (labelCount + 1))
    this.next = Int16Array.from(this.moves, (_, at) => {
      const [state, label] = [Math.floor(at / labelCount), at % labelCount]
      const phase = Math.floor(state / (labelCount + 1))
      if (label === this.labels[state]) return state
      return label === 0 && phase & 1 ? -1 : (phase | ((1 << label) % PHASES)) * (labelCount + 1) + label
    })
  }

  /** The features of a state, as kind and value. Their slot 0 is for ending the text, and their start slots are moves. */
  featuresOf(state: number): [string, number][] {
    const phase = Math.floor(state / (this.labelCount + 1))
    return [
      ['after', this.labels[state] as number],
      ['phase', phase],
      ['state', state],
    ]
  }
}

/** The likely paths through one text. A node is a state at a token; node 0 is the start. */
export class Lattice {
  /** The summed weight of all whole paths, divided by the `scales`. It is 0 if no path is allowed. */
  total = 0
  private readonly model: States
  private readonly factors: Float64Array
  /** The nodes of token T lie from `offsets[T + 1]` up to `offsets[T + 2]`. */
  private readonly offsets = [0, 1]
  /** For each token, what its weights were divided by to keep them near 1. */
  private readonly scales: number[] = []
  /** For each node: its state, the summed weight of the paths to it, the best one's weight, and that path's last node. */
  private readonly states: number[]
  private readonly sums = [1]
  private readonly bests = [1]
  private readonly sources = [0]
  private bestEnd = 0
  private bestWeight = 0

  /** `allowed` has, for each token, a bit for each label that it may have. */
  constructor(model: States, factors: Float64Array, allowed: readonly number[] | undefined) {
    this.model = model
    this.factors = factors
    this.states = [model.labelCount]
    const length = factors.length / (3 * model.labelCount) - 1
    for (let token = 0; token < length; token++) this.keepLikely(token, this.advance(token, allowed?.[token] ?? -1))
    for (let node = this.offsets[length] as number; node < (this.offsets[length + 1] as number); node++) {
      const factor = this.lastFactor(node)
      this.total += (this.sums[node] as number) * factor
      if ((this.bests[node] as number) * factor <= this.bestWeight) continue
      this.bestEnd = node
      this.bestWeight = (this.bests[node] as number) * factor
    }
  }

  /** The logarithm of the summed weight of all paths. */
  get logTotal(): number {
    return this.scales.reduce((sum, scale) => sum + Math.log(scale), Math.log(this.total))
  }

  /** The probability of the best path. */
  get bestProbability(): number {
    return this.bestWeight / this.total || 0
  }

  /** The label of each token on the best path. */
  bestLabels(): number[] {
    const labels: number[] = []
    for (let node = this.bestEnd; node > 0; node = this.sources[node] as number)
      labels.push(this.model.labels[this.states[node] as number] as number)
    return labels.reverse()
  }

  /**
   * Adds to `uses` the probability that a path uses each slot, times `sign`. For the first N slots of a token, that is
   * the probability of each label. `stateUses` takes the same for the 2N slots of each state.
   */
  addExpectedUses(uses: Float64Array, sign = 1, stateUses?: Float64Array): void {
    const { offsets, states, sums, factors, scales } = this
    const { labelCount: size, labels, next, moves } = this.model
    const length = scales.length
    // For each node, the summed weight of the paths from it to the end, as a share of the total.
    const onward = new Float64Array(offsets[length + 1] as number)
    for (let node = offsets[length] as number; node < onward.length && length > 0; node++) {
      const state = states[node] as number
      onward[node] = this.lastFactor(node) / this.total
      const share = sign * (sums[node] as number) * (onward[node] as number)
      ;(uses[(length * 3 + 2) * size + (labels[state] as number)] as number) += share
      if (stateUses) (stateUses[state * 2 * size] as number) += share
    }
    for (let token = length - 1; token >= 0; token--) {
      const base = token * 3 * size
      for (let node = offsets[token] as number; node < (offsets[token + 1] as number); node++) {
        const from = states[node] as number
        const own = labels[from] as number
        const ending = own === size ? 1 : (factors[base + 2 * size + own] as number)
        for (let later = offsets[token + 1] as number; later < (offsets[token + 2] as number); later++) {
          const label = labels[states[later] as number] as number
          if (next[from * size + label] !== states[later]) continue
          const move =
            label === own
              ? 1
              : ending * (factors[base + size + label] as number) * (moves[from * size + label] as number)
          const weight =
            ((factors[base + label] as number) * move * (onward[later] as number)) / (scales[token] as number)
          const share = sign * (sums[node] as number) * weight
          ;(onward[node] as number) += weight
          ;(uses[base + label] as number) += share
          if (label === own) continue
          ;(uses[base + size + label] as number) += share
          if (own < size) (uses[base + 2 * size + own] as number) += share
          if (stateUses) (stateUses[(from * 2 + 1) * size + label] as number) += share
        }
      }
    }
  }

  private lastFactor(node: number): number {
    const { labelCount, labels, endings } = this.model
    const state = this.states[node] as number
    const slot = this.factors.length - labelCount + (labels[state] as number)
    return (endings[state] as number) * (labels[state] === labelCount ? 1 : (this.factors[slot] as number))
  }

  /** Adds the nodes of a token, and tells where they end. */
  private advance(token: number, allowed: number): number {
    const { states, sums, bests, sources, factors } = this
    const { labelCount: size, labels, next, moves, places } = this.model
    const base = token * 3 * size
    const first = this.offsets[token + 1] as number
    let end = first
    let least = 0
    for (let node = this.offsets[token] as number; node < first; node++) {
      const from = states[node] as number
      const own = labels[from] as number
      const sum = sums[node] as number
      const ending = own === size ? 1 : (factors[base + 2 * size + own] as number)
      for (let label = 0; label < size; label++) {
        let factor = factors[base + label] as number
        if (label !== own)
          factor *= ending * (factors[base + size + label] as number) * (moves[from * size + label] as number)
        const to = next[from * size + label] as number
        if (sum * factor <= least || to < 0 || !(allowed & (1 << label))) continue
        least = Math.max(least, sum * factor * BEAM)
        if (places[to] === 0) {
          states[end] = to
          sums[end] = bests[end] = sources[end] = 0
          places[to] = end++
        }
        const place = places[to] as number
        ;(sums[place] as number) += sum * factor
        if ((bests[node] as number) * factor <= (bests[place] as number)) continue
        bests[place] = (bests[node] as number) * factor
        sources[place] = node
      }
    }
    return end
  }

  /** Scales the new nodes of a token, and drops those outside the beam. */
  private keepLikely(token: number, end: number): void {
    const { states, sums, bests, sources } = this
    const first = this.offsets[token + 1] as number
    let top = 0
    for (let node = first; node < end; node++) top = Math.max(top, sums[node] as number)
    let kept = first
    for (let node = first; node < end; node++) {
      this.model.places[states[node] as number] = 0
      if ((sums[node] as number) < top * BEAM) continue
      states[kept] = states[node] as number
      sums[kept] = (sums[node] as number) / top
      bests[kept] = (bests[node] as number) / top
      sources[kept++] = sources[node] as number
    }
    this.scales.push(top)
    this.offsets.push(kept)
  }
}
