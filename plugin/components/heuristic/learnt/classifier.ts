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
  /** Where the weights of each feature begin in `weights`. */
  private readonly starts = new Map<string, number>()
  private readonly weights: Float64Array

  constructor({ labels, weights }: ClassifierWeights<Label>) {
    const features = Object.keys(weights)
    this.labels = labels
    this.weights = new Float64Array(features.length * labels.length)
    features.forEach((feature, index) => {
      this.starts.set(feature, index * labels.length)
      this.weights.set(weights[feature] as number[], index * labels.length)
    })
  }

  /** The probability of each label, in the order of `labels`. */
  probabilities(features: readonly string[]): number[] {
    const scores = new Float64Array(this.labels.length)
    // The feature with no name is always present.
    this.addWeights('', scores)
    for (const feature of features) this.addWeights(feature, scores)
    let top = Number.NEGATIVE_INFINITY
    for (let at = 0; at < scores.length; at++) top = Math.max(top, scores[at] as number)
    const odds: number[] = []
    for (let at = 0; at < scores.length; at++) odds.push(Math.exp((scores[at] as number) - top))
    const total = odds.reduce((sum, odd) => sum + odd)
    return odds.map((odd) => odd / total)
  }

  /** The probability of one label. */
  probabilityOf(label: Label, features: readonly string[]): number {
    return this.probabilities(features)[this.labels.indexOf(label)] ?? 0
  }

  /** The likeliest label. */
  best(features: readonly string[]): Label {
    const probabilities = this.probabilities(features)
    return this.labels[probabilities.indexOf(Math.max(...probabilities))] as Label
  }

  private addWeights(feature: string, scores: Float64Array): void {
    const start = this.starts.get(feature)
    if (start === undefined) return
    for (let at = 0; at < scores.length; at++) (scores[at] as number) += this.weights[start + at] as number
  }
}

/**
 * The classifier in a JSON file, read on first use. `from` is the caller's `import.meta.url`, and the file lies beside
 * the caller. The bundle puts all such files in one folder, so each needs a name of its own.
 */
export const lazyClassifier = <Label extends string>(from: string, file: string): (() => Classifier<Label>) =>
  once(() => new Classifier<Label>(createRequire(from)(file)))
