import { expect, test } from 'vitest'
import { Classifier } from '../../plugin/components/heuristic/learnt/classifier.ts'
import { fitClassifier, folds } from './fit.mjs'

// Three in four of the dated lines are works. `own` occurs on one site only.
const examples = Array.from({ length: 400 }, (_, at) => ({
  features: [at < 200 ? 'dated' : 'undated', ...(at % 10 === 0 ? ['own'] : [])],
  label: at < 200 && at % 4 > 0 ? 'work' : 'other',
  group: at % 10,
}))

test('a classifier gives the probabilities of its examples, and the same weights each time', () => {
  const model = fitClassifier(examples)
  const classifier = new Classifier(model)
  expect(classifier.probabilityOf('work', ['dated', 'constructor'])).toBeCloseTo(0.75, 1)
  expect(classifier.best(['undated'])).toBe('other')
  expect(Object.keys(model.weights)).not.toContain('own')
  expect(fitClassifier(examples)).toEqual(model)
})

test('each site is tested once, and never trained on in the same fold', () => {
  const split = folds(examples)
  expect(split.flatMap((fold) => fold.test)).toHaveLength(examples.length)
  for (const fold of split) {
    const tested = new Set(fold.test.map(({ group }) => group))
    expect(fold.train.filter(({ group }) => tested.has(group))).toEqual([])
  }
})
