// Fits the weights of a `Classifier`. The same examples give the same bytes on any machine.

import { writeFileSync } from 'node:fs'

/** A seeded source of numbers from 0 up to 1: a linear congruential generator. */
export function randomNumbers(seed) {
  let state = seed >>> 0
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return state / 2 ** 32
  }
}

export function shuffled(items, random) {
  const result = [...items]
  for (let at = result.length - 1; at > 0; at--) {
    const other = Math.floor(random() * (at + 1))
    ;[result[at], result[other]] = [result[other], result[at]]
  }
  return result
}

/**
 * Logistic regression, by AdaGrad. An example is `{ features, label, weight?, group? }`, where `group` names its site.
 * A feature is kept only if it occurs in `minGroups` groups, so that the model learns no site by heart. `l2` pulls the
 * weights towards zero, and a feature whose weights are all below `minWeight` is left out.
 */
export function fitClassifier(examples, { epochs = 20, rate = 0.3, l2 = 0.3, minGroups = 2, minWeight = 0.02 } = {}) {
  const labels = [...new Set(examples.map(({ label }) => label))].sort()
  const seen = new Map()
  for (const [index, { features, group = index }] of examples.entries()) {
    for (const name of ['', ...features]) {
      if (!seen.has(name)) seen.set(name, { groups: new Set(), count: 0 })
      const feature = seen.get(name)
      if (feature.groups.size < minGroups) feature.groups.add(group)
      feature.count++
    }
  }
  const kept = new Map()
  for (const [name, { groups, count }] of seen) {
    if (name !== '' && groups.size < minGroups) continue
    kept.set(name, { decay: l2 / count, weights: labels.map(() => 0), squares: labels.map(() => 0.1) })
  }
  const rows = examples.map(({ features, label, weight = 1 }) => ({
    features: ['', ...features].flatMap((name) => kept.get(name) ?? []),
    label: labels.indexOf(label),
    weight,
  }))
  const random = randomNumbers(1)
  for (let epoch = 0; epoch < epochs; epoch++) for (const row of shuffled(rows, random)) step(row, labels, rate)

  const weights = [...kept.keys()]
    .sort()
    .map((name) => [name, kept.get(name).weights.map((weight) => Math.round(weight * 100) / 100 || 0)])
    .filter(([, row]) => row.some((weight) => Math.abs(weight) >= minWeight))
  return { labels, weights: Object.fromEntries(weights) }
}

function step({ features, label, weight }, labels, rate) {
  const scores = labels.map((_, at) => features.reduce((sum, { weights }) => sum + weights[at], 0))
  const top = Math.max(...scores)
  const odds = scores.map((score) => Math.exp(score - top))
  const total = odds.reduce((sum, odd) => sum + odd)
  for (const [at, odd] of odds.entries()) {
    const error = weight * (odd / total - Number(at === label))
    for (const { weights, squares, decay } of features) {
      const gradient = error + decay * weights[at]
      squares[at] += gradient * gradient
      weights[at] -= (rate * gradient) / Math.sqrt(squares[at])
    }
  }
}

/** Splits examples for cross-validation. All the examples of one `group` fall in one fold. */
export function folds(examples, count = 5) {
  const groups = shuffled([...new Set(examples.map(({ group }) => group))].sort(), randomNumbers(1))
  const foldOf = new Map(groups.map((group, at) => [group, at % count]))
  return Array.from({ length: count }, (_, fold) => ({
    train: examples.filter(({ group }) => foldOf.get(group) !== fold),
    test: examples.filter(({ group }) => foldOf.get(group) === fold),
  }))
}

/** Writes a classifier with one feature a line, so that a change of the model can be read as a diff. */
export function writeClassifier(file, { labels, weights }) {
  const lines = Object.entries(weights).map(([name, row]) => `${JSON.stringify(name)}:${JSON.stringify(row)}`)
  writeFileSync(file, `{"labels":${JSON.stringify(labels)},"weights":{\n${lines.join(',\n')}\n}}\n`)
}
