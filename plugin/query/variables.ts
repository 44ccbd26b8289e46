import { dateText } from '../data/front-matter.ts'
import { UsageError } from '../model/message.ts'
import { pageOf } from './hidden.ts'
import type { LooseViews } from './roots.ts'
import { TemplateRecord } from './template-value.ts'
import type { View } from './view.ts'
import { NodeSet, type Value } from './xpath/value.ts'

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
