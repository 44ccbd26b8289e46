// One side of a constraint: the records of a selection, and their keys.
import { fieldOf, kindOf, namesOfPerson } from '../identity/kinds.ts'
import { groupBy, groupByEach } from '../model/collections.ts'
import { kept, once } from '../model/lazy.ts'
import { isLeaf, type RecordKind } from '../model/page.ts'
import { quote } from '../model/wording.ts'
import type { OneOrMore, Selection } from '../query/options.ts'
import { hasIdentity } from '../query/selector.ts'
import type { Snapshot } from '../query/snapshot.ts'
import type { View } from '../query/view.ts'
import { NearMisses } from './near-miss.ts'
import { type Constraint, demandsOf, keyFor, namesOf } from './options.ts'
import type { Breach } from './violation.ts'

const PATH_DOWN = /^[\p{L}_@][\p{L}\p{N}_@./-]*$/u

const LOCAL_INDEX_FILE = /^(\/(?:\S*\/)?)index\.html?$/

export class Records {
  readonly snapshot: Snapshot
  readonly selection: Selection
  readonly views: readonly View[]
  /** The key that the constraint gives, if any. */
  readonly key: OneOrMore | undefined
  /** The key is meant for the other side's fields, since a leaf has none. */
  readonly #sparesLeaves: boolean
  /** `assert`, `sorted` and `follow` compare no keys. There a key only names the record. */
  readonly #comparesKeys: boolean

  constructor(snapshot: Snapshot, selection: Selection, constraint: Constraint) {
    this.snapshot = snapshot
    this.selection = selection
    this.views = snapshot.select(selection)
    this.key = keyFor(selection, constraint)
    this.#sparesLeaves = this.key === constraint.key && typeof this.key === 'string' && PATH_DOWN.test(this.key)
    this.#comparesKeys = !(constraint.assert ?? constraint.sorted ?? constraint.follow)
  }

  /** Such as "`//paper` on /professor/". */
  get description(): string {
    const { select, pages, tags } = typeof this.selection === 'string' ? { select: this.selection } : this.selection
    const where = pages ? ` on ${[pages].flat().join(', ')}` : ''
    return `\`${select}\`${where}${tags ? ` tagged ${[tags].flat().join(', ')}` : ''}`
  }

  /** The kinds of the records that are compared by identity, as no key is given for them. */
  readonly kinds = once((): ReadonlySet<RecordKind | undefined> => {
    const kinds = new Set<RecordKind | undefined>()
    for (const record of this.views) if (this.goesByIdentity(record)) kinds.add(kindOf(record.node))
    return kinds
  })

  goesByIdentity(record: View): boolean {
    return this.key === undefined && hasIdentity(record)
  }

  /** A string that two records share if their keys are equal, or without a key, if they are copies. */
  keyOf(record: View): string | undefined {
    return this.snapshot.keyOf(record, this.keyFor(record))
  }

  /** The keys of a record as text, for comparing with records of another kind: a paper's title, or a person's names. */
  textKeysOf(record: View): string[] {
    const { snapshot } = this
    const isPerson = this.goesByIdentity(record) && kindOf(record.node) === 'person'
    if (isPerson) return namesOfPerson(record.node).map((name) => snapshot.keys.of(name))
    const key = snapshot.keys.ofParts(snapshot.keyParts(record, this.keyFor(record)))
    if (key === undefined) return []
    // A link to `/a/index.html` leads to the page `/a/`.
    return LOCAL_INDEX_FILE.test(key) ? [key, key.replace(LOCAL_INDEX_FILE, '$1')] : [key]
  }

  /** The records that have each key. A record that goes by identity is under its identity's key. */
  readonly withKey = once(() => groupByEach(this.views, (record) => [this.keyOf(record) ?? []].flat()))

  /** The records that have each of `textKeysOf`. */
  readonly withTextKey = once(() => groupByEach(this.views, (record) => this.textKeysOf(record)))

  /** Finds the key among `withTextKey` that another was probably meant to be. */
  readonly nearMisses = once(() => new NearMisses(this.withTextKey()))

  /** The records of each identity, whether or not a key is given. */
  readonly withIdentity = once(() => groupBy(this.views, (record) => this.snapshot.identityOf(record)))

  /** The record's key as it is written, or else its title, address, name or text. */
  spellingOf(record: View): string {
    const written = this.#partsOf(record).flatMap((values) => (values.length > 0 ? values.join(', ') : []))
    return written.join(' / ') || record.node.text || record.words
  }

  /** `reasonFor` is given the record's key, in quotes. */
  breach(record: View, reasonFor: (name: string) => string, more?: Partial<Breach>): Breach {
    const { snapshot } = this
    const spelling = this.spellingOf(record)
    const parts = this.#partsOf(record)
    const byIdentity = this.goesByIdentity(record)
    const key = byIdentity && this.#comparesKeys ? this.keyOf(record) : snapshot.keys.ofParts(parts)
    // A baseline may be from when the record was named by `key: 'title'`, or by all its text.
    const others = byIdentity ? [fieldOf(record.node, 'title'), record.node.text] : []
    const { aliasKeys } = snapshot
    const storedKeys = [
      aliasKeys.ofParts(parts) ?? aliasKeys.of(spelling),
      ...others.flatMap((text) => aliasKeys.of(text) || []),
    ]
    return { record, key, storedKeys, spelling, reason: reasonFor(quote(spelling)), ...more }
  }

  keyless(record: View): Breach {
    const key = this.keyFor(record)
    const wanted = key === undefined ? 'a value' : `a key (${namesOf(key)})`
    return this.breach(record, (name) => `Expected the \`${record.nodeName}\` ${name} to have ${wanted}`)
  }

  keyFor(record: View): OneOrMore | undefined {
    return this.#sparesLeaves && isLeaf(record.node.shape) ? undefined : this.key
  }

  #partsOf(record: View): string[][] {
    const hasKey = this.key !== undefined || isLeaf(record.node.shape) || hasIdentity(record)
    return hasKey ? this.snapshot.keyParts(record, this.keyFor(record)) : []
  }
}

/** Makes each side once, since many constraints may look in one list. */
export function recordsMaker(snapshot: Snapshot): (selection: Selection, constraint: Constraint) => Records {
  const made = new Map<string, Records>()
  return (selection, constraint) => {
    const name = JSON.stringify([selection, constraint.key, demandsOf(constraint), constraint.follow])
    return kept(made, name, () => new Records(snapshot, selection, constraint))
  }
}

/** The entry that a record is, or is a field of: the nearest node that can repeat, below the page. */
export function entryOf(record: View): View {
  let entry = record
  while (!entry.node.shape.repeats && entry.depth > 1 && entry.parentNode) entry = entry.parentNode
  return entry
}

export const listAround = (record: View): View => entryOf(record).parentNode ?? record
