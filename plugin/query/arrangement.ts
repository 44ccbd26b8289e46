// What a query does with the records that it selects: `distinct`, then `group`, `sort` and `limit`.
import { createHash } from 'node:crypto'
import { sortedBy } from '../data/order.ts'
import { urlMatcher } from '../html/url.ts'
import { fieldOf, kindOf } from '../identity/kinds.ts'
import { groupBy, groupByEach } from '../model/collections.ts'
import { kept } from '../model/lazy.ts'
import type { Page } from '../model/page.ts'
import { merged, withStyle } from './merge.ts'
import { listOf, type OneOrMore, type RecordQuery, sortTerm } from './options.ts'
import { hasIdentity, type Selector } from './selector.ts'
import type { View } from './view.ts'
import type { Scope } from './xpath/value.ts'

export interface Group {
  /** As it is first written, or its main spelling. Null for the records that have no value. */
  readonly key: string | null
  /** A name for an address or an anchor. It is never empty, and no other group has it. */
  readonly slug: string
  readonly items: readonly View[]
}

/** What a query gives, as nodes. */
export interface Result {
  /** In order, each once. */
  readonly records: readonly View[]
  /** Set if the query has `group`. */
  readonly groups?: readonly Group[]
  readonly style?: string | undefined
}

/** In a list by year, these stand for the years to come. */
export const STATUSES = ['to appear', 'submitted']

/** Carries out the options of one query. */
export class Arrangement {
  readonly #selector: Selector
  readonly #query: RecordQuery
  readonly #scope: Scope

  constructor(selector: Selector, query: RecordQuery, scope: Scope) {
    this.#selector = selector
    this.#query = query
    this.#scope = scope
  }

  result(): Result {
    const { group, limit, style } = this.#query
    const distinct = this.#distinct(this.#selector.select(this.#query, this.#scope))
    const records = style === undefined ? distinct : distinct.map((record) => withStyle(record, style))
    if (group === undefined) return { records: this.#sorted(records).slice(0, limit), style }
    const groups = this.#groups(records, group)
      .slice(0, limit)
      .map((each) => ({ ...each, items: this.#sorted(each.items) }))
    return { records: [...new Set(groups.flatMap(({ items }) => items))], groups, style }
  }

  /** The sets of records that `distinct` merges. A record without a key is merged with no other. */
  copiesAmong(records: readonly View[]): [View, ...View[]][] {
    const key = givenKeyOf(this.#query)
    return [...groupBy(records, (record) => this.#selector.keyOf(record, key, this.#scope) ?? record).values()]
  }

  #distinct(records: readonly View[]): readonly View[] {
    if (!this.#query.distinct) return records
    const [rankOf, isKeyless] = [pageRanker(this.#query.prefer), givenKeyOf(this.#query) === undefined]
    return this.copiesAmong(records).map((copies) =>
      merged(copies, { rankOf, fullest: isKeyless && hasIdentity(copies[0]) }),
    )
  }

  #sorted(records: readonly View[]): View[] {
    const columns = listOf(this.#query.sort).map((term) => {
      const { xpath, descending } = sortTerm(term)
      const valuesOf = (record: View): string[] => this.#selector.sortValues(xpath, record, this.#scope)
      return { descending, order: this.#selector.order, valuesOf }
    })
    return sortedBy(records, columns)
  }

  /** The groups in order. Their items are not yet sorted, since `limit` may drop most of them. */
  #groups(records: readonly View[], term: string): Group[] {
    const { keys, order } = this.#selector
    const { xpath, descending } = sortTerm(term)
    const statusOf = xpath.trim() === 'year' ? statusAmong(records) : () => undefined
    const spellings = new Map<string | null, string>()
    const byKey = groupByEach(records, (record): (string | null)[] => {
      const status = statusOf(record)
      const found = (status ? [status] : this.#selector.strings(xpath, record, this.#scope)).map((text) => {
        const key = keys.of(text)
        kept(spellings, key, () => keys.spelling(text))
        return key
      })
      return found.length > 0 ? found : [null]
    })
    const slugs = slugsOf([...byKey.keys()], spellings)
    const groups = Array.from(byKey, ([key, items], at) => ({
      key: spellings.get(key) ?? null,
      slug: slugs[at] ?? '',
      items,
    }))
    // Text sorts after every year, so a list that descends begins with `to appear`.
    return sortedBy<Group>(groups, [{ descending, order, valuesOf: ({ key }) => (key === null ? [] : [key]) }])
  }
}

/** The key that `distinct` goes by. Without one, it goes by each record's identity. */
export const givenKeyOf = ({ distinct, key }: RecordQuery): OneOrMore | undefined =>
  typeof distinct === 'boolean' ? key : distinct

/** The place of a page among the globs of `prefer`. A page that none of them matches comes last. */
function pageRanker(prefer: OneOrMore | undefined): (page: Page) => number {
  const globs = listOf(prefer)
  const exceptions = globs.filter((glob) => glob.startsWith('!'))
  const wanted = globs.filter((glob) => !glob.startsWith('!')).map((glob) => [glob, ...exceptions])
  const tests = (wanted.length === 0 && globs.length > 0 ? [globs] : wanted).map(urlMatcher)
  return ({ url }) => {
    const at = tests.findIndex((matches) => matches(url))
    return at < 0 ? tests.length : at
  }
}

/**
 * Gives `to appear` or `submitted` for a paper that is not out yet. A `to appear, 2012` that was never updated stays
 * under 2012.
 */
function statusAmong(records: readonly View[]): (record: View) => string | undefined {
  const yearOf = ({ node }: View): number => Number(fieldOf(node, 'year'))
  const statusOf = ({ node }: View): string | undefined =>
    kindOf(node) === 'paper' ? STATUSES.find((status) => status === fieldOf(node, 'status')) : undefined
  const latest = records.reduce((year, record) => (statusOf(record) ? year : Math.max(year, yearOf(record) || 0)), 0)
  return (record) => (yearOf(record) > 0 && yearOf(record) < latest ? undefined : statusOf(record))
}

const LONGEST_SLUG = 50
const NO_KEY = 'none'
/** A slug that leaves out any other sign, as that of `C++` does, gets a hash. */
const WORDS_AND_PUNCTUATION = /^[\p{L}\p{N}\p{M}\s\p{Pd}\p{Ps}\p{Pe}\p{Pi}\p{Pf}.,:;'"/&!?・、。]*$/u

/** `Oda Quill` gives `oda-quill`. A hash of the key is added where two keys could give one slug. */
function slugsOf(keys: readonly (string | null)[], spellings: ReadonlyMap<string | null, string>): string[] {
  const names = keys.map((key) => {
    const spelling = (spellings.get(key) ?? '').normalize('NFKC').toLowerCase()
    // A space between Eastern letters is no part of a key, so it is no part of the slug.
    const words = (/^[ -~]*$/.test(spelling) ? spelling : (key ?? '')).match(/[\p{L}\p{N}\p{M}]+/gu) ?? []
    return { key, spelling, words, slug: [...words.join('-')].slice(0, LONGEST_SLUG).join('') }
  })
  const bySlug = groupBy(names, ({ slug }) => slug)
  return names.map(({ key, spelling, words, slug }) => {
    if (key === null) return NO_KEY
    const isWhole = slug !== '' && slug !== NO_KEY && slug === words.join('-') && WORDS_AND_PUNCTUATION.test(spelling)
    if (isWhole && (bySlug.get(slug)?.length === 1 || key === words.join(' '))) return slug
    return [slug, createHash('sha256').update(key).digest('hex').slice(0, 8)].filter(Boolean).join('-')
  })
}
