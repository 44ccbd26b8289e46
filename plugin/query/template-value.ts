// Records as templates get them.

import { dateText } from '../data/front-matter.ts'
import { type PlainObject, type PlainValue, plainValue } from '../data/plain.ts'
import { kept } from '../model/lazy.ts'
import { UsageError } from '../model/message.ts'
import type { Page } from '../model/page.ts'
import { HIDDEN_PROPERTIES, membersOf, type Provenance, pageOf } from './hidden.ts'
import { copiesOf, styleOf } from './merge.ts'
import type { LooseViews } from './roots.ts'
import type { Selector } from './selector.ts'
import { TEXT, type View } from './view.ts'
import { NodeSet, type Value } from './xpath/value.ts'

/**
 * A record as templates get it. It is not a plain object, because Eleventy copies those without their hidden
 * properties. The hidden properties are its own, because Liquid ignores those of a prototype.
 */
export class TemplateRecord {
  readonly #provenance: Provenance
  #read: Map<string, unknown> | undefined

  static readonly #hidden = Object.entries(HIDDEN_PROPERTIES).map(([name, { gives, kind, read }]) => {
    function get(this: TemplateRecord): unknown {
      this.#read ??= new Map()
      const value = kept(this.#read, name, () => read(this.#provenance))
      return gives === 'records' ? (value as View[]).map(templateValue) : value
    }
    return { name, kind, descriptor: { get } }
  })

  constructor(provenance: Provenance) {
    this.#provenance = provenance
    for (const { name, kind, descriptor } of TemplateRecord.#hidden) {
      if (!kind || kind === provenance.node.shape.kind) Object.defineProperty(this, name, descriptor)
    }
  }

  static provenanceOf(value: unknown): Provenance | undefined {
    return typeof value === 'object' && value !== null && #provenance in value ? value.#provenance : undefined
  }

  /** What `{{ record }}` prints. */
  toString(): string {
    const { node } = this.#provenance
    return node.value || node.text
  }
}

/** A string for a leaf, and a `TemplateRecord` for any other node. */
export function templateValue(record: View): PlainValue {
  if (record.nodeType === TEXT) return record.nodeValue
  return plainValue(record.node, (node) => new TemplateRecord({ node, record }) as object as PlainObject)
}

const sameLists = <Item>(a: readonly Item[], b: readonly Item[], same: (a: Item, b: Item) => boolean): boolean =>
  a.length === b.length && a.every((item, at) => same(item, b[at] as Item))

/** Whether both hold the very same extractions, so that every query has the same answer on them. */
export function sameData(a: Selector, b: Selector): boolean {
  const withData = ({ pages }: Selector): Page[] => pages.filter(({ data }) => data.length > 0)
  return sameLists(withData(a), withData(b), Object.is)
}

/** Whether no template could tell two results apart. It renders no `_html`. */
export function sameAnswer(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false
  if (Array.isArray(a) || Array.isArray(b)) return Array.isArray(a) && Array.isArray(b) && sameLists(a, b, sameAnswer)
  const [from, other] = [TemplateRecord.provenanceOf(a), TemplateRecord.provenanceOf(b)]
  if (from && other ? !sameProvenance(from, other) : from !== other) return false
  return (from && from.node === other?.node) || sameAnswer(Object.entries(a), Object.entries(b))
}

function sameProvenance(a: Provenance, b: Provenance): boolean {
  const sameCopy = (x: View, y: View): boolean => sameSource({ node: x.node, record: x }, { node: y.node, record: y })
  return (
    sameSource(a, b) &&
    styleOf(a.record) === styleOf(b.record) &&
    sameLists(copiesOf(a.record), copiesOf(b.record), sameCopy) &&
    sameLists(membersOf(a.record), membersOf(b.record), Object.is)
  )
}

function sameSource(a: Provenance, b: Provenance): boolean {
  const [x, y] = [pageOf(a), pageOf(b)]
  if (x.url !== y.url || x.title !== y.title || x.base !== y.base) return false
  return a.node === b.node || (a.node.text === b.node.text && sourceOf(a) === sourceOf(b))
}

const sourceOf = ({ node: { origin } }: Provenance): string => origin.rendering.html.slice(origin.start, origin.end)

/** The node behind a record that a query gave to a template, if that is what `value` is. */
export function viewBehind(value: unknown, loose: LooseViews): View | undefined {
  const provenance = TemplateRecord.provenanceOf(value)
  if (!provenance) return undefined
  const { node, record } = provenance
  return node === record.node ? record : loose.element(node, pageOf(provenance), record.home.site)
}

/** A template's value as XPath sees it: a list is a set of nodes, and nothing is an empty one. */
export function xpathValue(given: unknown, name: string, loose: LooseViews): Value {
  if (typeof given === 'number' || typeof given === 'boolean') return given
  if (isText(given)) return textOf(given)
  const values = [given].flat(Number.POSITIVE_INFINITY).filter((value) => value !== undefined && value !== null)
  const views = values.map((value) => {
    const view = viewBehind(value, loose)
    if (view) return view
    if (typeof value !== 'object' || isText(value)) return loose.text(textOf(value))
    throw new UsageError(`Expected text, a number, a date, a record or a list of them in \`$${name}\`, not an object`)
  })
  return new NodeSet([...new Set(views)])
}

// Nunjucks wraps text that is marked as safe in an object that inherits from `String`.
export const isText = (value: unknown): boolean =>
  typeof value === 'string' || value instanceof String || value instanceof Date

/** Data is NFC, so text that is compared with it must be too. */
export const textOf = (value: unknown): string => (value instanceof Date ? dateText(value) : String(value).normalize())
