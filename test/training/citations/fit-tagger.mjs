// Fits the weights of a `Tagger` by AdaGrad. A token may have several allowed labels, so an example can be labelled in
// part: the fit raises the probability of all the paths that it allows.

import { Lattice, States } from '../../../dist/components/heuristic/learnt/lattice.js'
import { HashingSink, STEP } from '../../../dist/components/heuristic/learnt/tagger.js'
import { randomNumbers, shuffled } from '../fit.mjs'

const RATE = 0.2
/** The share of an example's features that is left out each time, so that the model does not lean on any one of them. */
const DROPOUT = 0.2
/** The extra features are for entries that are uncertain on their own, so the others are weakened more beside them. */
const DROPOUT_WITH_EXTRA = 0.45
/** Each use of a feature pulls its weights this far towards zero. */
const DECAY = 0.0003
/** A smaller weight is not kept. */
const LEAST_WEIGHT = 0.12
/** An example whose loss is below this has nothing more to teach. */
const LEARNT = 0.02
const AVERAGE_EVERY = 4000
const NEGLIGIBLE = 0.003

/** Numbers the features. One is used only if several sites have it, so that no site is learnt by heart. */
export class FeatureTable extends HashingSink {
  numbers = new Map()
  list = []

  /** What `describe` gives to its sink, as pairs of a token and a feature's number. */
  record(describe) {
    this.pairs = []
    describe(this)
    return Int32Array.from(this.pairs)
  }

  add(token, hash, isEdge) {
    if (!this.numbers.has(hash)) this.numbers.set(hash, this.list.push({ hash, isEdge }) - 1)
    this.pairs.push(token, this.numbers.get(hash))
  }
}

/** An example has `features` from the table, `allowed` labels for each token, a `group`, and perhaps `extra` features. */
export class TaggerFit {
  constructor(labels, table, minGroups) {
    this.labels = labels
    this.size = labels.length
    this.table = table
    this.minGroups = minGroups
    this.states = new States(this.size)
    this.random = randomNumbers(1)
    this.rows = []
    this.averaged = 0
    this.stateRows = Array.from({ length: this.states.count }, (_, state) =>
      this.states
        .featuresOf(state)
        .map(([kind, value]) => this.addRow(table.record((sink) => sink.edge(0, kind, value))[1], 0, 2)),
    )
    this.refreshStates()
  }

  addRow(number, third, thirds) {
    const width = thirds * this.size
    this.rows[number] ??= {
      slot: third * this.size,
      weights: new Float64Array(width),
      squares: new Float64Array(width).fill(0.5),
    }
    return this.rows[number]
  }

  /** Gives weights to the features that occur in enough groups. */
  admit(examples, part) {
    const groups = []
    for (const example of examples) {
      for (let at = 1; at < (example[part]?.length ?? 0); at += 2) {
        const number = example[part][at]
        if (this.rows[number]) continue
        groups[number] ??= new Set()
        if (groups[number].add(example.group).size < this.minGroups) continue
        if (this.table.list[number].isEdge) this.addRow(number, 1, 2)
        else this.addRow(number, 0, 1)
      }
    }
  }

  /** One pass over the examples. Half of the time, an example goes without its `extra` features. */
  epoch(examples, rate = 1, isAveraged = false) {
    for (const [index, example] of shuffled(examples, this.random).entries()) {
      if (isAveraged && index % AVERAGE_EVERY === 0) this.addToAverage()
      const used = []
      const use = (pairs, dropout) => {
        for (let at = 0; at < pairs.length; at += 2) {
          const row = this.rows[pairs[at + 1]]
          if (row && this.random() >= dropout) used.push(pairs[at], row)
        }
      }
      const hasExtra = example.extra && this.random() < 0.5
      use(example.features, hasExtra ? DROPOUT_WITH_EXTRA : DROPOUT)
      if (hasExtra) use(example.extra, DROPOUT)
      this.step(used, example.allowed, rate * RATE)
    }
  }

  /** The mean of the weights over the last passes depends less on the order of the examples than the last weights do. */
  addToAverage() {
    this.averaged++
    for (const row of this.rows) {
      if (!row) continue
      row.mean ??= new Float64Array(row.weights.length)
      for (const [at, weight] of row.weights.entries()) row.mean[at] += (weight - row.mean[at]) / this.averaged
    }
  }

  step(used, allowed, rate) {
    const { size, states } = this
    const factors = new Float64Array((allowed.length + 1) * 3 * size)
    for (let at = 0; at < used.length; at += 2) {
      const { slot, weights } = used[at + 1]
      const base = used[at] * 3 * size + slot
      for (let index = 0; index < weights.length; index++) factors[base + index] += weights[index]
    }
    for (let at = 0; at < factors.length; at++) factors[at] = Math.exp(factors[at] / (1 - DROPOUT))
    const wanted = new Lattice(states, factors, allowed)
    const all = new Lattice(states, factors, undefined)
    if (!(wanted.total > 0) || Math.abs(all.logTotal - wanted.logTotal) < LEARNT) return
    const gradient = new Float64Array(factors.length)
    const byState = new Float64Array(states.count * 2 * size)
    wanted.addExpectedUses(gradient, 1, byState)
    all.addExpectedUses(gradient, -1, byState)

    const matters = Array.from({ length: allowed.length + 1 }, (_, token) =>
      hasAny(gradient, token * 3 * size, 3 * size),
    )
    for (let at = 0; at < used.length; at += 2)
      if (matters[used[at]]) update(used[at + 1], gradient, used[at] * 3 * size + used[at + 1].slot, rate)
    for (const [state, rows] of this.stateRows.entries()) {
      if (!hasAny(byState, state * 2 * size, 2 * size)) continue
      for (const row of rows) update(row, byState, state * 2 * size, rate)
      this.isStale = true
    }
    if (this.isStale) this.refreshStates()
  }

  refreshStates() {
    const { size, states } = this
    for (const [state, [a, b, c]] of this.stateRows.entries()) {
      const factor = (slot) => Math.exp(a.weights[slot] + b.weights[slot] + c.weights[slot])
      states.endings[state] = factor(0)
      for (let label = 0; label < size; label++) states.moves[state * size + label] = factor(size + label)
    }
    this.isStale = false
  }

  /** The model, as `Tagger` takes it. */
  weights() {
    const rows = this.table.list
      .map(({ hash }, number) => ({ hash, pairs: pairsOf(this.rows[number]) }))
      .filter(({ pairs }) => pairs.length > 0)
    const hashes = Buffer.alloc(4 * rows.length)
    for (const [at, { hash }] of rows.entries()) hashes.writeInt32LE(hash, 4 * at)
    return {
      labels: this.labels,
      features: hashes.toString('base64'),
      sizes: Buffer.from(rows.map(({ pairs }) => pairs.length / 2)).toString('base64'),
      weights: Buffer.from(rows.flatMap(({ pairs }) => pairs)).toString('base64'),
    }
  }
}

const pairsOf = (row) =>
  [...(row?.mean ?? row?.weights ?? [])].flatMap((weight, at) =>
    Math.abs(weight) < LEAST_WEIGHT ? [] : [row.slot + at, Math.max(-127, Math.min(Math.round(weight / STEP), 127))],
  )

function hasAny(gradient, from, count) {
  for (let at = from; at < from + count; at++) if (Math.abs(gradient[at]) > NEGLIGIBLE) return true
  return false
}

function update({ weights, squares }, gradient, from, rate) {
  for (let at = 0; at < weights.length; at++) {
    const change = gradient[from + at] - DECAY * weights[at]
    if (change < NEGLIGIBLE / 10 && change > -NEGLIGIBLE / 10) continue
    squares[at] += change * change
    weights[at] += (rate * change) / Math.sqrt(squares[at])
  }
}
