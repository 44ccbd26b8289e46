// The way into queries: named ones, those that a template asks, and XQuery.
import { kept, memoised, once } from '../model/lazy.ts'
import { UsageError } from '../model/message.ts'
import type { Page } from '../model/page.ts'
import { Arrangement, type Result } from './arrangement.ts'
import { checkQuery, unknownName } from './checks.ts'
import { type Query, type SnapshotOptions, spelledOut, type Variables, within } from './options.ts'
import { Reach } from './reach.ts'
import { LooseViews } from './roots.ts'
import { Selector } from './selector.ts'
import { templateValue, xpathValue } from './template-value.ts'
import { inDocumentOrder, type View } from './view.ts'
import type { Scope } from './xpath/value.ts'
import { NodeSet, type Value } from './xpath/value.ts'
import { type QueryNames, XQueries, type XQueryResult, type XQuerySource } from './xquery/index.ts'

/** What a query gives. Each form is worked out only if it is asked for. */
interface Answer {
  /** For templates. */
  values(): readonly unknown[]
  /** For XPath: its records in order, or its one value. */
  records(): readonly View[] | Exclude<Value, NodeSet>
  /** For an XQuery, which can also hold groups and maps. */
  items(): readonly unknown[]
  /** Set for a selection of records. */
  readonly result?: Result
}

function xqueryAnswer(result: XQueryResult): Answer {
  const [only, ...more] = result.raw
  const isValue = more.length === 0 && (typeof only === 'number' || typeof only === 'boolean')
  return {
    values: once(() => result.values()),
    records: () => (isValue ? only : result.records()),
    items: () => result.raw,
  }
}

const valueAnswer = (value: Exclude<Value, NodeSet>): Answer => ({
  values: () => [value],
  records: () => value,
  items: () => [value],
})

function recordsAnswer(result: Result): Answer {
  const { records, groups } = result
  if (!groups)
    return { result, records: () => records, items: () => records, values: once(() => records.map(templateValue)) }
  return {
    result,
    items: () => groups,
    records: () => inDocumentOrder(records),
    values: once(() => groups.map((group) => ({ ...group, items: group.items.map(templateValue) }))),
  }
}

/** A site's data at one moment. It never changes, answers synchronously, and answers each query once. */
export class Snapshot extends Selector {
  readonly queries: Readonly<Record<string, Query>>
  readonly #loose = new LooseViews()
  readonly #variables = new Map<string, Value>()
  readonly #answers = new Map<string, Answer>()

  constructor(pages: Iterable<Page>, options: SnapshotOptions = {}) {
    super(pages, options)
    this.queries = options.queries ?? {}
  }

  /** The date of the build in the site's time zone, as in `2027-01-04`. */
  get today(): string {
    return this.#today()
  }

  readonly #today = once(() => {
    const { now = new Date(), timeZone } = this.options
    // Swedish writes dates in the ISO form.
    return timeZone ? now.toLocaleDateString('sv', { timeZone }) : now.toISOString().slice(0, 10)
  })

  protected withoutPeople(): Snapshot {
    return new Snapshot(this.pages, { ...this.options, people: undefined })
  }

  /** A named query's result, as templates get it. */
  named(name: string): unknown[] {
    if (!Object.hasOwn(this.queries, name)) throw unknownName('query', '', name, Object.keys(this.queries))
    return within(`queries.${name}`, () => [...this.#named(name).values()])
  }

  /** A named query's result, as nodes. Throws a `UsageError` if it gives a value, and not records. */
  result(name: string): Result {
    if (!Object.hasOwn(this.queries, name)) throw unknownName('query', '', name, Object.keys(this.queries))
    return within(`queries.${name}`, () => {
      const answer = this.#named(name)
      const records = answer.records()
      if (typeof records !== 'object') throw new UsageError(`Expected records, not a ${typeof records}`)
      return answer.result ?? { records }
    })
  }

  /** The result of a query in place, as templates get it. Throws a `UsageError` if the query is wrong. */
  query(query: unknown, variables: Variables = {}): unknown[] {
    const answer = (): Answer => {
      checkQuery(query, 'query', { queries: this.queries }, variables)
      return this.#answer(query, variables)
    }
    // A layout asks the same thing for every page.
    const isPlain = Object.values(variables ?? {}).every((value) => typeof value === 'string' || Number.isFinite(value))
    return [...(isPlain ? kept(this.#answers, JSON.stringify([query, variables]), answer) : answer()).values()]
  }

  /** The result of an XPath such as `count(//paper) > 9` without the list around it, which would always be true. */
  unlisted(query: unknown, values: unknown[]): unknown {
    const [only] = values
    if (typeof query !== 'string' || values.length !== 1 || typeof only === 'object') return values
    return typeof only !== 'string' || this.xpath(query).type === 'string' ? only : values
  }

  /** Runs an XQuery over `<site>`. Only the variables that it names are read. */
  xquery(source: string | XQuerySource, variables: Variables = {}): XQueryResult {
    return this.#xqueries().run(source, variables)
  }

  /** Follows paths over the shapes of the site's expressions. */
  readonly reach = once(() => new Reach(this.pages, this.queries))

  /** What an XQuery names, for finding slips of the hand. */
  namesIn(source: string | XQuerySource): QueryNames {
    return this.#xqueries().namesIn(source)
  }

  readonly #xqueries = once(() => {
    const items = (name: string): readonly unknown[] => within(`queries.${name}`, () => this.#named(name).items())
    return new XQueries(this, this.#loose, { names: [...Object.keys(this.queries), 'today'], items })
  })

  variable(name: string): Value {
    return kept(this.#variables, name, () => {
      if (name === 'site') return new NodeSet([this.site()])
      const records = this.#named(name).records()
      return typeof records === 'object' ? new NodeSet(records) : records
    })
  }

  readonly #named = memoised((name: string): Answer => {
    const query = this.queries[name]
    if (query === undefined && name === 'today') return valueAnswer(this.today)
    if (query === undefined) throw new UsageError(`Unknown variable \`$${name}\``)
    return this.#answer(query, {})
  })

  #answer(given: Query, variables: Variables): Answer {
    const query = spelledOut(given)
    if ('xquery' in query) return xqueryAnswer(this.xquery(query.xquery, variables))
    const scope = Object.keys(variables).length === 0 ? this : this.#scopeWith(variables)
    const xpath = this.xpath(query.select)
    const isValue = xpath.type !== 'nodes' && typeof given === 'string'
    const value = isValue ? xpath.on(this.site().root, scope) : undefined
    if (value !== undefined && !(value instanceof NodeSet)) return valueAnswer(value)
    return recordsAnswer(new Arrangement(this, query, scope).result())
  }

  #scopeWith(variables: Variables): Scope {
    const values = new Map<string, Value>()
    const own = (name: string): Value => kept(values, name, () => xpathValue(variables[name], name, this.#loose))
    const variable = (name: string): Value => (Object.hasOwn(variables, name) ? own(name) : this.variable(name))
    return { keys: this.keys, order: this.order, variable }
  }
}
