import { createRequire } from 'node:module'
import { once } from '../../../model/lazy.ts'

/** What `fitClassifier` in `test/training/fit.mjs` makes: for each feature, one weight for each label. */
export interface ClassifierWeights<Label extends string = string> {
  readonly labels: readonly Label[]
  readonly weights: Readonly<Record<string, readonly number[]>>
}

/** Logistic regression over named features. A feature is present or absent, and an unknown one counts for nothing. */
export class Classifier<Label extends string = string> {
  readonly labels: readonly Label[]
  private readonly weights: Map<string, readonly number[]>

  constructor({ labels, weights }: ClassifierWeights<Label>) {
    this.labels = labels
    this.weights = new Map(Object.entries(weights))
  }

  /** The probability of each label, in the order of `labels`. */
  probabilities(features: Iterable<string>): number[] {
    // The feature with no name is always present.
    const scores = this.labels.map((_, label) => this.weights.get('')?.[label] ?? 0)
    for (const feature of features) {
      const weights = this.weights.get(feature)
      if (weights) for (let at = 0; at < scores.length; at++) (scores[at] as number) += weights[at] as number
    }
    const top = Math.max(...scores)
    const odds = scores.map((score) => Math.exp(score - top))
    const total = odds.reduce((sum, odd) => sum + odd)
    return odds.map((odd) => odd / total)
  }

  /** The probability of one label. */
  probabilityOf(label: Label, features: Iterable<string>): number {
    return this.probabilities(features)[this.labels.indexOf(label)] ?? 0
  }

  /** The likeliest label. */
  best(features: Iterable<string>): Label {
    const probabilities = this.probabilities(features)
    return this.labels[probabilities.indexOf(Math.max(...probabilities))] as Label
  }
}

/**
 * The classifier in a JSON file, read on first use. `from` is the caller's `import.meta.url`, and the file lies beside
 * the caller. The bundle puts all such files in one folder, so each needs a name of its own.
 */
export const lazyClassifier = <Label extends string>(from: string, file: string): (() => Classifier<Label>) =>
  once(() => new Classifier<Label>(createRequire(from)(file)))
