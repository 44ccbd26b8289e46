import { isLeaf } from '../model/node.ts'
import { quote } from '../model/wording.ts'
import type { OneOrMore, Selection } from '../query/options.ts'
import type { Snapshot } from '../query/snapshot.ts'
import type { View } from '../query/view.ts'
import { type Constraint, keyFor, namesOf } from './options.ts'
import type { Breach } from './violation.ts'

const PATH_DOWN = /^[\p{L}_@][\p{L}\p{N}_@./-]*$/u

/** One side of a constraint: the records of a selection, and their keys. */
export class Records {
  readonly snapshot: Snapshot
  readonly selection: Selection
  readonly views: readonly View[]
  readonly key: OneOrMore | undefined
  /** A key that is meant for the other side's fields, since a leaf has none. */
  readonly #sparesLeaves: boolean

  constructor(snapshot: Snapshot, selection: Selection, constraint: Constraint) {
    this.snapshot = snapshot
    this.selection = selection
    this.views = snapshot.select(selection)
    this.key = keyFor(selection, constraint)
    this.#sparesLeaves = this.key === constraint.key && typeof this.key === 'string' && PATH_DOWN.test(this.key)
  }

  /** Such as "`//paper` on /professor/". */
  get description(): string {
    const { select, pages, tags } = typeof this.selection === 'string' ? { select: this.selection } : this.selection
    const where = pages ? ` on ${[pages].flat().join(', ')}` : ''
    return `\`${select}\`${where}${tags ? ` tagged ${[tags].flat().join(', ')}` : ''}`
  }

  keyOf(record: View): string | undefined {
    return this.snapshot.keyOf(record, this.keyFor(record))
  }

  /** The first record with each key. */
  byKey(): Map<string, View> {
    const firsts = new Map<string, View>()
    for (const record of this.views) {
      const key = this.keyOf(record)
      if (key !== undefined && !firsts.has(key)) firsts.set(key, record)
    }
    return firsts
  }

  spellingOf(record: View): string {
    const parts = this.#isKeyed(record) ? this.snapshot.keyParts(record, this.keyFor(record)) : []
    const written = parts.filter((values) => values.length > 0).map((values) => values.join(', '))
    return written.join(' / ') || record.node.text || record.words
  }

  /** `reasonFor` is given the record's key, in quotes. */
  breach(record: View, reasonFor: (name: string) => string, more?: Partial<Breach>): Breach {
    const spelling = this.spellingOf(record)
    const key = this.#isKeyed(record) ? this.keyOf(record) : undefined
    return { record, key, spelling, reason: reasonFor(quote(spelling)), ...more }
  }

  keyless(record: View): Breach {
    const key = this.keyFor(record)
    const wanted = key === undefined ? 'a value' : `a key (${namesOf(key)})`
    return this.breach(record, (name) => `Expected the \`${record.nodeName}\` ${name} to have ${wanted}`)
  }

  /** `assert` and `sorted` do without a key. */
  #isKeyed(record: View): boolean {
    return this.key !== undefined || isLeaf(record.node.shape)
  }

  keyFor(record: View): OneOrMore | undefined {
    return this.#sparesLeaves && isLeaf(record.node.shape) ? undefined : this.key
  }
}

/** The entry that a record is, or is a field of: the nearest node that can repeat, below the page. */
export function entryOf(record: View): View {
  let entry = record
  while (!entry.node.shape.repeats && entry.depth > 1 && entry.parentNode) entry = entry.parentNode
  return entry
}

export const listAround = (record: View): View => entryOf(record).parentNode ?? record
