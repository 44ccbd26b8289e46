import { type PlainObject, type PlainValue, plainValue } from '../data/plain.ts'
import { markupOf } from '../html/markup.ts'
import type { DataNode } from '../model/node.ts'
import type { Page } from '../model/page.ts'
import { TEXT, type View } from './view.ts'

/** What a record in a template was made from. */
export interface Provenance {
  readonly node: DataNode
  /** The selected record that it is, or is part of. */
  readonly record: View
}

/** The page that a node of a record is written on: `distinct` may have taken it from another copy. */
export const pageOf = ({ node, record }: Provenance): Page =>
  record.pages.find(({ rendering }) => rendering === node.origin.rendering) ?? record.page

export const linkTo = ({ url, title }: Page): { url: string; title: string } => ({ url, title })

/**
 * A record as templates get it. It is not a plain object, because Eleventy copies those without their hidden
 * properties; and those are its own, because Liquid ignores a prototype's.
 */
export class TemplateRecord {
  readonly #provenance: Provenance
  #html: string | undefined

  static readonly #hidden = Object.entries({
    _text(this: TemplateRecord) {
      return this.#provenance.node.text
    },
    _html(this: TemplateRecord) {
      this.#html ??= markupOf(this.#provenance.node.origin, pageOf(this.#provenance).base)
      return this.#html
    },
    _page(this: TemplateRecord) {
      return linkTo(pageOf(this.#provenance))
    },
    _pages(this: TemplateRecord) {
      return this.#provenance.record.pages.map(linkTo)
    },
  }).map(([name, get]) => [name, { get }] as const)

  constructor(provenance: Provenance) {
    this.#provenance = provenance
    for (const [name, descriptor] of TemplateRecord.#hidden) Object.defineProperty(this, name, descriptor)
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

export function templateValue(record: View): PlainValue {
  if (record.nodeType === TEXT) return record.nodeValue
  return plainValue(record.node, (node) => new TemplateRecord({ node, record }) as object as PlainObject)
}
