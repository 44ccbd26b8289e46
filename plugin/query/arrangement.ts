import { sortedBy } from '../data/arrange.ts'
import { urlMatcher } from '../html/glob.ts'
import { groupBy, groupByEach } from '../model/group.ts'
import type { Page } from '../model/page.ts'
import { merged } from './merge.ts'
import { listOf, type RecordQuery, sortTerm } from './options.ts'
import type { Selector } from './selector.ts'
import type { View } from './view.ts'
import type { Scope } from './xpath/compiled.ts'

export interface Group {
  /** As it is first written, or its main spelling. Null for the records that have no value. */
  readonly key: string | null
  readonly items: readonly View[]
}

/** Carries out the `distinct`, `sort` and `group` of one query. */
export class Arrangement {
  readonly #selector: Selector
  readonly #query: RecordQuery
  readonly #scope: Scope
  readonly #preferred: readonly ((url: string) => boolean)[]

  constructor(selector: Selector, query: RecordQuery, scope: Scope) {
    this.#selector = selector
    this.#query = query
    this.#scope = scope
    const globs = listOf(query.prefer)
    const exceptions = globs.filter((glob) => glob.startsWith('!'))
    const wanted = globs.filter((glob) => !glob.startsWith('!')).map((glob) => [glob, ...exceptions])
    this.#preferred = (wanted.length === 0 && globs.length > 0 ? [globs] : wanted).map(urlMatcher)
  }

  list(records: readonly View[]): View[] {
    const columns = listOf(this.#query.sort).map((term) => {
      const { xpath, descending } = sortTerm(term)
      const valuesOf = (record: View): string[] => this.#selector.sortValues(xpath, record, this.#scope)
      return { descending, order: this.#selector.order, valuesOf }
    })
    return sortedBy(this.#distinct(records), columns)
  }

  /** The groups in order, with their items not yet arranged, since `limit` may drop most of them. */
  groups(records: readonly View[], term: string): Group[] {
    const { keys, order } = this.#selector
    const { xpath, descending } = sortTerm(term)
    const spellings = new Map<string | null, string>()
    const byKey = groupByEach(records, (record): (string | null)[] => {
      const found = this.#selector.strings(xpath, record, this.#scope).map((text) => {
        const key = keys.of(text)
        if (!spellings.has(key)) spellings.set(key, keys.spelling(text))
        return key
      })
      return found.length > 0 ? found : [null]
    })
    const groups = [...byKey].map(([key, items]) => ({ key: spellings.get(key) ?? null, items }))
    return sortedBy<Group>(groups, [{ descending, order, valuesOf: ({ key }) => (key === null ? [] : [key]) }])
  }

  #distinct(records: readonly View[]): readonly View[] {
    const { distinct, key } = this.#query
    if (!distinct) return records
    const parts = distinct === true ? key : distinct
    // A record without a key is its own, so that it is merged with no other.
    const copies = groupBy(records, (record) => this.#selector.keyOf(record, parts, this.#scope) ?? record)
    return [...copies.values()].map((same) => {
      const kept = same.reduce((best, copy) => (this.#rank(copy.page) < this.#rank(best.page) ? copy : best))
      return merged(kept, same)
    })
  }

  #rank(page: Page): number {
    const at = this.#preferred.findIndex((matches) => matches(page.url))
    return at < 0 ? this.#preferred.length : at
  }
}
