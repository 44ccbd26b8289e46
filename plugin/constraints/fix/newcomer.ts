import type { DataNode } from '../../model/node.ts'
import type { Page } from '../../model/page.ts'
import { listOf } from '../../query/options.ts'
import type { View } from '../../query/view.ts'
import { entryOf, type Records } from '../records.ts'
import { type Entry, type Fields, fieldsOf } from './entry.ts'
import type { Layout } from './layout.ts'
import { sectionsAround } from './sections.ts'

/** A record that a list lacks. */
export interface Newcomer {
  readonly record: View
  /** Where it is written. */
  readonly entry: Entry
  /** Whether that entry is of the list's own kind. A seminar is not a member, though its speaker is. */
  readonly isAlike: boolean
  /** What is known of it, under the list's labels. */
  readonly fields: Fields
  /** The headings and the label above it. */
  readonly above: readonly string[]
}

type Home = Pick<Newcomer, 'entry' | 'above'>

/** Describes records of `source` in the terms of `target`. It reads each of their lists once. */
export function newcomers(
  source: Records,
  target: Records,
  layoutOf: (page: Page) => Layout,
): (record: View) => Newcomer {
  const homes = new Map<DataNode, Home>()
  const homeOf = (record: View): Home => {
    const { node } = entryOf(record)
    for (const { entries, headings, label } of homes.has(node) ? [] : sectionsAround(record, layoutOf(record.page))) {
      for (const entry of entries) homes.set(entry.view.node, { entry, above: [...headings, label] })
    }
    return homes.get(node) as Home
  }
  const [model] = target.views
  const keyLabels = model ? keyNodes(model, target).map((nodes) => nodes[0]?.label) : []
  return (record) => {
    const { entry, above } = homeOf(record)
    const isAlike = !model || entry.view.nodeName === entryOf(model).nodeName || (isWhole(record) && isWhole(model))
    const fields = new Map(isAlike ? entry.fields : fieldsOf(record.node))
    for (const [part, nodes] of keyNodes(record, source).entries()) {
      const label = keyLabels[part]
      if (label !== undefined) fields.set(label, nodes)
    }
    return { record, entry, isAlike, fields, above }
  }
}

const isWhole = (record: View): boolean => entryOf(record).node === record.node

function keyNodes(record: View, records: Records): DataNode[][] {
  const parts = listOf(records.keyFor(record) ?? '.')
  return parts.map((part) => records.snapshot.nodes(part, record).flatMap(({ node }) => (node.value ? node : [])))
}
