import type { Page } from '../model/page.ts'
import type { Snapshot } from './snapshot.ts'
import { type Provenance, pageOf, TemplateRecord } from './template-value.ts'

const sameLists = <Item>(a: readonly Item[], b: readonly Item[], same: (a: Item, b: Item) => boolean): boolean =>
  a.length === b.length && a.every((item, at) => same(item, b[at] as Item))

/** Whether both hold the very same extractions, so that every query has the same answer on them. */
export function sameData(a: Snapshot, b: Snapshot): boolean {
  const withData = ({ pages }: Snapshot): Page[] => pages.filter(({ data }) => data.length > 0)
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
  if (!samePlace(pageOf(a), pageOf(b)) || !sameLists(a.record.pages, b.record.pages, samePlace)) return false
  return a.node === b.node || (a.node.text === b.node.text && sourceOf(a) === sourceOf(b))
}

const samePlace = (a: Page, b: Page): boolean => a.url === b.url && a.title === b.title && a.base === b.base

const sourceOf = ({ node: { origin } }: Provenance): string => origin.rendering.html.slice(origin.start, origin.end)
