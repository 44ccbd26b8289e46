// The `identity` option, in which a site says that two records are the same, or are not.
import { groupBy } from '../model/collections.ts'
import { memoised } from '../model/lazy.ts'
import type { DataNode, RecordKind } from '../model/page.ts'
import { quote } from '../model/wording.ts'
import { fieldOf, kindOf, nameOf } from './kinds.ts'
import { hasEasternLetter, squashed, wordsOf } from './text.ts'

/** Each entry lists two or more records. A record is named by its title or address, or by any words of its entry. */
export interface IdentityOptions {
  /** Records that are one, although they are written too differently to be matched. */
  readonly same?: readonly (readonly string[])[] | undefined
  /** Records that are never merged. */
  readonly different?: readonly (readonly string[])[] | undefined
}

/** The words that name a record, and the records that have them. */
export interface Mention {
  readonly phrase: string
  readonly nodes: readonly DataNode[]
}

/** The option, with the records that its phrases name. */
export class Overrides {
  /** The entries of `same`. */
  readonly same: readonly (readonly Mention[])[]
  /** A sentence for each phrase that names no record. */
  readonly mistakes: readonly string[]
  /** For each record that `different` names: its mention in each entry. */
  readonly #parted = new Map<DataNode, Map<readonly Mention[], Mention>>()

  /** `records` is called only if the option has an entry. */
  constructor(options: IdentityOptions, records: () => readonly DataNode[]) {
    const find = finder(records)
    const [same = [], different = []] = [options.same, options.different].map((entries) =>
      entries?.map((phrases) => mentionsOf(phrases, find)),
    )
    this.same = same
    this.mistakes = Object.entries({ same, different }).flatMap(([option, entries]) =>
      entries
        .flat()
        .flatMap(({ phrase, nodes }) =>
          nodes.length > 0 ? [] : `identity.${option}: No record has the words ${quote(phrase)}`,
        ),
    )
    for (const entry of different) {
      for (const mention of entry) {
        for (const node of mention.nodes)
          this.#parted.set(node, (this.#parted.get(node) ?? new Map()).set(entry, mention))
      }
    }
  }

  areDifferent(a: DataNode, b: DataNode): boolean {
    if (this.#parted.size === 0) return false
    const others = this.#parted.get(b)
    return [...(this.#parted.get(a) ?? [])].some(([entry, mention]) => (others?.get(entry) ?? mention) !== mention)
  }
}

/** The records of one entry are of one kind, so that the title of a paper does not also name the news of it. */
function mentionsOf(phrases: readonly string[], find: (phrase: string) => readonly DataNode[]): Mention[] {
  const found = phrases.map((phrase) => groupBy(find(phrase), kindOf))
  const countFor = (kind: RecordKind | undefined): number => found.filter((byKind) => byKind.has(kind)).length
  // The records come papers first, and the sort keeps that order in a tie.
  const [kind] = found.flatMap((byKind) => [...byKind.keys()]).sort((a, b) => countFor(b) - countFor(a))
  const named = found.map((byKind) => new Set(byKind.get(kind)))
  // A record that two phrases fit belongs to the longer one, so `Moss` and `Moss, workshop` name different records.
  const isTaken = (node: DataNode, phrase: string): boolean =>
    phrases.some((other, at) => other !== phrase && other.length >= phrase.length && named[at]?.has(node))
  return phrases.map((phrase, at) => ({
    phrase,
    nodes: [...(named[at] ?? [])].filter((node) => !isTaken(node, phrase)),
  }))
}

/** Finds the records whose title or address is a phrase, or else those that have all its words, in any order. */
function finder(records: () => readonly DataNode[]): (phrase: string) => readonly DataNode[] {
  const formsOf = memoised((node: DataNode) => {
    const unwritten = ['year', 'doi', 'url'].map((label) => fieldOf(node, label))
    return { name: squashed(nameOf(node)), words: ` ${wordsOf([node.text, ...unwritten].join(' ')).join(' ')} ` }
  })
  return (phrase) => {
    const name = squashed(phrase)
    const words = wordsOf(phrase).map((word) => (hasEasternLetter(word) ? word : ` ${word} `))
    if (words.length === 0) return []
    const titled = records().filter((node) => formsOf(node).name === name)
    return titled.length > 0
      ? titled
      : records().filter((node) => words.every((word) => formsOf(node).words.includes(word)))
  }
}
