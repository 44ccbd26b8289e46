// The `identity` option, in which a site says that two records are the same, or are not.
import { once } from '../model/lazy.ts'
import type { DataNode } from '../model/node.ts'
import { counted, quote } from '../model/wording.ts'
import { apart, CERTAIN, fieldOf, nameOf, same, type Verdict } from './kinds.ts'
import { hasEasternLetter, squashed, wordsOf } from './text.ts'

/** Each entry lists two or more records. A record is named by its title or address, or by any words of its entry. */
export interface IdentityOptions {
  /** Records that are one, although they are written too differently to be matched. */
  readonly same?: readonly (readonly string[])[] | undefined
  /** Records that are never merged. */
  readonly different?: readonly (readonly string[])[] | undefined
}

interface Override {
  readonly option: 'same' | 'different'
  readonly phrases: readonly string[]
  /** For each phrase, the indexes of the records that it names. */
  readonly named: readonly (readonly number[])[]
}

const SAME = same('`identity.same` says so', CERTAIN + 1)
const DIFFERENT = apart('`identity.different` says so')

/** Applies the option to a list of records. */
export class Overrides {
  readonly #nodes: readonly DataNode[]
  readonly #overrides: readonly Override[]
  /** For each record that is named: which phrase of each override names it. */
  readonly #mentions = new Map<number, Map<Override, number>>()

  constructor(options: IdentityOptions, nodes: readonly DataNode[]) {
    this.#nodes = nodes
    const find = finder(nodes)
    this.#overrides = (['different', 'same'] as const).flatMap((option) =>
      (options[option] ?? []).map((phrases) => ({ option, phrases, named: namedBy(phrases, find) })),
    )
    for (const override of this.#overrides) {
      override.named.forEach((indexes, phrase) => {
        for (const index of indexes)
          this.#mentions.set(index, (this.#mentions.get(index) ?? new Map()).set(override, phrase))
      })
    }
  }

  /** What the option says of two records, if anything. `different` wins over `same`. */
  verdictOn(a: number, b: number): Verdict | undefined {
    const [first, second] = [this.#mentions.get(a), this.#mentions.get(b)]
    if (!first || !second) return undefined
    for (const [override, phrase] of first) {
      if ((second.get(override) ?? phrase) !== phrase) return override.option === 'same' ? SAME : DIFFERENT
    }
    return undefined
  }

  /** The pairs that `same` names. If a phrase names two different records, clustering joins neither of them. */
  *samePairs(): Iterable<[number, number]> {
    for (const { option, named } of this.#overrides) {
      if (option !== 'same') continue
      const [first = [], ...others] = named
      for (const a of first) for (const b of others.flat()) yield [a, b]
    }
  }

  /** A sentence for each phrase that names no record, and for each under `same` that names different ones. */
  mistakes(compare: (a: DataNode, b: DataNode) => Verdict): string[] {
    return this.#overrides.flatMap(({ option, phrases, named }) =>
      phrases.flatMap((phrase, at) => {
        const [first, ...others] = (named[at] ?? []).map((index) => this.#nodes[index] as DataNode)
        if (!first) return `identity.${option}: No record has the words ${quote(phrase)}`
        const rivals = others.filter((other) => compare(first, other).outcome === 'different')
        if (option === 'different' || rivals.length === 0) return []
        const count = counted(rivals.length + 1, 'different record')
        return `identity.same: ${quote(phrase)} fits ${count}. Add words that tell them apart, such as the year.`
      }),
    )
  }
}

/** A record that two phrases fit belongs to the longer one, so `Moss` and `Moss, workshop` name different records. */
function namedBy(phrases: readonly string[], find: (phrase: string) => number[]): number[][] {
  const found = phrases.map((phrase) => new Set(find(phrase)))
  const isTaken = (index: number, phrase: string): boolean =>
    phrases.some((other, at) => other !== phrase && other.length >= phrase.length && found[at]?.has(index))
  return phrases.map((phrase, at) => [...(found[at] ?? [])].filter((index) => !isTaken(index, phrase)))
}

/** Finds the records whose title or address is a phrase, or else those that have all its words, in any order. */
function finder(nodes: readonly DataNode[]): (phrase: string) => number[] {
  const names = once(() => nodes.map((node) => squashed(nameOf(node))))
  const texts = once(() =>
    nodes.map((node) => {
      const unwritten = ['year', 'doi', 'url'].map((label) => fieldOf(node, label))
      return ` ${wordsOf([node.text, ...unwritten].join(' ')).join(' ')} `
    }),
  )
  return (phrase) => {
    const name = squashed(phrase)
    const titled = [...nodes.keys()].filter((index) => names()[index] === name)
    if (titled.length > 0) return titled
    const words = wordsOf(phrase).map((word) => (hasEasternLetter(word) ? word : ` ${word} `))
    return [...nodes.keys()].filter(
      (index) => words.length > 0 && words.every((word) => texts()[index]?.includes(word)),
    )
  }
}
