// The demands that the user writes out: `assert` and `xquery`.
import { groupBy } from '../model/collections.ts'
import { once } from '../model/lazy.ts'
import { UsageError } from '../model/message.ts'
import type { Shape } from '../model/page.ts'
import { didYouMean, quote } from '../model/wording.ts'
import { HIDDEN_PROPERTIES } from '../query/hidden.ts'
import { shapesOf } from '../query/labels.ts'
import { queryMistakes } from '../query/mistakes.ts'
import type { Query } from '../query/options.ts'
import type { Snapshot } from '../query/snapshot.ts'
import { TemplateRecord, templateValue } from '../query/template-value.ts'
import type { View } from '../query/view.ts'
import type { Assertion } from './options.ts'
import type { Records } from './records.ts'
import { type Breach, relatedTo } from './violation.ts'

const MOST_RELATED = 5

/** A user's function threw or has a slip, so nothing is known of this record or those after it. */
export class AssertionFailure extends Error {
  readonly record: View

  constructor(record: View, reason: string) {
    super(reason)
    this.record = record
  }
}

/** `assert`. */
export function untrue(records: Records, assertion: string | Assertion): Breach[] {
  const { snapshot, views } = records
  if (typeof assertion !== 'string') {
    const call = caller(assertion, snapshot)
    return views.flatMap((record) => {
      const { holds, fields } = call(record)
      if (holds) return []
      const values = fields.size > 0 ? `, where ${[...fields].join(' and ')}` : ''
      return records.breach(record, (name) => `Expected the \`assert\` function to be true of ${name}${values}`)
    })
  }
  const demand = assertion.trim().replace(/\s+/g, ' ')
  return views
    .filter((record) => !snapshot.test(assertion, record))
    .map((record) => {
      const comparisons = snapshot.xpath(assertion).whyFalse(record, snapshot)
      const values = comparisons.length > 0 ? `, but ${comparisons.join(' and ')}` : ''
      return records.breach(record, (name) => `Expected \`${demand}\` to be true of ${name}${values}`)
    })
}

/** JavaScript and its libraries ask any object for these. */
const PROBED_NAMES = new Set(['then', 'toJSON', 'inspect', 'nodeType', '_value'])
const MOST_FIELDS_SHOWN = 4

/** Calls an `assert` function, and watches which fields it reads: `paper.vneue !== 'Birds'` must not pass. */
function caller(assertion: Assertion, snapshot: Snapshot): (record: View) => { holds: boolean; fields: Set<string> } {
  const shapesByLabel = once(() => groupBy(shapesOf(snapshot.pages), ({ label }) => label))
  const namesIn = (shapes: readonly Shape[]): string[] =>
    shapes.flatMap(({ fields }) =>
      fields.flatMap(({ label, isAttribute }) => (isAttribute ? [label, `@${label}`] : label)),
    )
  let slip: string | undefined
  // Only a property that a record lacks reaches its prototype.
  const guard = new Proxy(TemplateRecord.prototype, {
    get(prototype, name, record) {
      const shape = TemplateRecord.provenanceOf(record)?.node.shape
      if (!shape || typeof name !== 'string' || name in prototype || PROBED_NAMES.has(name))
        return Reflect.get(prototype, name, record)
      const known = [...new Set(namesIn([shape, ...(shapesByLabel().get(shape.label) ?? [])]))]
      const hint =
        didYouMean(name, [...known, ...Object.keys(HIDDEN_PROPERTIES)]) || ` It has \`${known.join('`, `')}\`.`
      if (!known.includes(name)) slip ??= `The function reads \`${name}\`, which no \`${shape.label}\` can have.${hint}`
      return undefined
    },
  })
  const guarded = <Value>(value: Value): Value => {
    if (typeof value !== 'object' || value === null) return value
    for (const inner of Object.values(value)) guarded(inner)
    return TemplateRecord.provenanceOf(value) ? Object.setPrototypeOf(value, guard) : value
  }
  // The results of a query are shared with templates, so the function gets guarded copies.
  const copies = new WeakMap<object, unknown>()
  const guardedCopy = (value: unknown): unknown => {
    const source = TemplateRecord.provenanceOf(value)
    if (!source) return value
    if (!copies.has(source)) copies.set(source, guarded(templateValue(source.record)))
    return copies.get(source)
  }
  const checked = new Set<string>()
  const site: Parameters<Assertion>[1] = {
    query(query, variables) {
      const values = snapshot.query(query, variables).map(guardedCopy)
      const text = JSON.stringify(query)
      // A variable may bring nodes of its own, with any labels.
      const [mistake] = checked.has(text) || /\$[^\s/]+\s*\//.test(text) ? [] : queryMistakes(snapshot, query as Query)
      checked.add(text)
      if (mistake) slip ??= `In its query: ${mistake}`
      return snapshot.unlisted(query, values)
    },
  }
  const answerFor = (record: View, value: unknown): boolean => {
    let answer: unknown
    try {
      answer = assertion(value, site)
    } catch (error) {
      slip ??= `The function threw on ${quote(record.node.text)}: ${String(error).split('\n', 1)[0]}`
    }
    if (slip) throw new AssertionFailure(record, slip)
    if (!(answer instanceof Promise)) return Array.isArray(answer) ? answer.length > 0 : Boolean(answer)
    // Nobody waits for it, and its rejection would end the process.
    answer.catch(() => {})
    throw new UsageError('Expected `assert` to answer at once, not with a promise')
  }
  return (record) => {
    const value = guarded(templateValue(record))
    const fields = new Set<string>()
    if (typeof value === 'object') watchFields(value, fields)
    return { holds: answerFor(record, value), fields }
  }
}

/** Notes each plain field that is read, with its value: "`year` is “2002”". */
function watchFields(record: object, seen: Set<string>): void {
  for (const [name, value] of Object.entries(record)) {
    if (typeof value !== 'string') continue
    const get = (): string => {
      if (seen.size < MOST_FIELDS_SHOWN) seen.add(`\`${name}\` is ${quote(value)}`)
      return value
    }
    Object.defineProperty(record, name, { get, enumerable: true })
  }
}

/** `xquery`. An item is reported at the first of the site's nodes that it was made from. */
export function returnedBy(xquery: string, snapshot: Snapshot): Breach[] {
  return snapshot.xquery(xquery).items.map(({ words, views: [record, ...others] }) => {
    const spelling = words.trim() || (record?.node.text ?? '')
    const related = others.slice(0, MOST_RELATED).map((other) => relatedTo('and here', other))
    const reason = `Expected the query to return nothing, not ${quote(spelling)}`
    return {
      record,
      key: snapshot.keys.of(spelling),
      storedKeys: [snapshot.aliasKeys.of(spelling)],
      spelling,
      reason,
      related,
    }
  })
}
