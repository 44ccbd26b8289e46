import { expect, test } from 'vitest'
import { idOf, Tagger } from '../../../dist/components/heuristic/learnt/tagger.js'
import { FeatureTable, TaggerFit } from './fit-tagger.mjs'

const LABELS = ['title', 'authors', 'venue', 'other']
const describeWords = (words) => (sink) => {
  for (const [at, word] of words.entries()) sink.inside(at, 'word', idOf(word))
}

function fitted() {
  const table = new FeatureTable()
  const example = (text, allowed, group) => ({ features: table.record(describeWords(text.split(' '))), allowed, group })
  // The second example is labelled in part: its last word may be a venue or other.
  const examples = ['a', 'b'].flatMap((group) => [
    example('Imai Waves Wear', [2, 1, 4], group),
    example('Sand Ruiz Wear', [1, 2, 12], group),
  ])
  const fit = new TaggerFit(LABELS, table, 2)
  fit.admit(examples, 'features')
  for (let pass = 0; pass < 60; pass++) fit.epoch(examples)
  return fit.weights()
}

function latticeOf(text, allowed = undefined) {
  const [tagger, words] = [new Tagger(fitted()), text.split(' ')]
  return tagger.latticeOf(tagger.sumsOf(words.length, describeWords(words)), allowed)
}

test('a fitted tagger labels known words in a new order, and the fit gives the same model each time', () => {
  expect(latticeOf('Ruiz Sand Wear').bestLabels()).toEqual([1, 0, 2])
  expect(fitted()).toEqual(fitted())
})

test("a label's probability is the share of the paths that have it", () => {
  const [all, some] = [latticeOf('Imai Mud Wear'), latticeOf('Imai Mud Wear', [-1, 1, -1])]
  const uses = new Float64Array(4 * 3 * LABELS.length)
  all.addExpectedUses(uses)
  expect(uses[3 * LABELS.length]).toBeCloseTo(Math.exp(some.logTotal - all.logTotal), 2)
})
