import { inTurn } from '../data/arrange.ts'
import { Keys } from '../data/key.ts'
import { byCodeUnit, type Compare, DEFAULT_LOCALE, listOrder, type Sortable, valueOrder } from '../data/order.ts'
import { urlMatcher } from '../html/glob.ts'
import { kept, memoised, once } from '../model/lazy.ts'
import { UsageError } from '../model/message.ts'
import { isLeaf } from '../model/node.ts'
import type { Page } from '../model/page.ts'
import { labelsOf } from './labels.ts'
import { listOf, type OneOrMore, type QueryOptions, type Selection, sortTerm, spelledOut } from './options.ts'
import { pageRoot, siteElement } from './roots.ts'
import { ELEMENT, type View } from './view.ts'
import { XPath } from './xpath/compile.ts'
import type { Scope } from './xpath/compiled.ts'
import { booleanOf, NodeSet, nodesOf, textsOf, type Value } from './xpath/value.ts'

/** Selects records from a fixed set of pages, and reads their values and keys by XPath. */
export abstract class Selector implements Scope {
  /** Ordered by URL. */
  readonly pages: readonly Page[]
  readonly keys: Keys
  readonly locale: string
  readonly order: Compare<Sortable>
  readonly xpath = memoised((text: string) => new XPath(text))
  readonly labels = once(() => labelsOf(this.pages))
  /** The `<site>` element. */
  readonly site = once(() => siteElement(this.#roots()))
  // As on disk, only a page with data has a `<page>`.
  readonly #roots = once(() => this.pages.filter(({ data }) => data.length > 0).map(pageRoot))
  readonly #chosenRoots = new Map<string, NodeSet>()

  constructor(pages: Iterable<Page>, { aliases, locale = DEFAULT_LOCALE }: QueryOptions) {
    this.pages = [...pages].sort((a, b) => byCodeUnit(a.url, b.url) || byCodeUnit(a.rendering.file, b.rendering.file))
    this.keys = new Keys(aliases)
    this.locale = locale
    this.order = valueOrder(locale)
  }

  abstract variable(name: string): Value

  /** The pages that a selection's `pages` and `tags` let through, with or without data. */
  pagesOf(selection: Selection): Page[] {
    return this.pages.filter(pageTest(selection))
  }

  /** The selected records, by URL and then in the order of their page. */
  select(selection: Selection, scope: Scope = this): readonly View[] {
    const { select, pages, tags } = spelledOut(selection)
    const xpath = this.xpath(select)
    if (!xpath.needsNode) {
      const isWanted = pageTest(selection)
      return nodesOf(xpath.on(this.site(), scope)).views.filter((view) => view.pages.some(isWanted))
    }
    const roots = kept(this.#chosenRoots, JSON.stringify([pages, tags]), () => {
      const isWanted = pageTest(selection)
      return new NodeSet(this.#roots().filter(({ page }) => isWanted(page)))
    })
    return xpath.onEach(roots, scope)
  }

  /** The values of an XPath from a record, without blank ones. */
  strings(xpath: string, record: View, scope: Scope = this): string[] {
    return textsOf(this.xpath(xpath).on(record, scope))
  }

  nodes(xpath: string, record: View): readonly View[] {
    const value = this.xpath(xpath).on(record, this)
    return value instanceof NodeSet ? value.views : []
  }

  test(xpath: string, record: View): boolean {
    return booleanOf(this.xpath(xpath).on(record, this))
  }

  /** The values of each part of a record's key, as written. */
  keyParts(record: View, key?: OneOrMore, scope: Scope = this): string[][] {
    if (key !== undefined) return listOf(key).map((part) => this.strings(part, record, scope))
    const { label, shape } = record.node
    if (record.nodeType !== ELEMENT || isLeaf(shape)) return [[record.words].filter(Boolean)]
    const fields = shape.fields.map((field) => `\`${field.isAttribute ? '@' : ''}${field.label}\``)
    throw new UsageError(`Expected a \`key\` for \`${label}\`, which is not a leaf: it has ${fields.join(', ')}`)
  }

  /** A string that two records share when their keys are equal, or nothing if the key is missing. */
  keyOf(record: View, key?: OneOrMore, scope: Scope = this): string | undefined {
    return this.keys.ofParts(this.keyParts(record, key, scope))
  }

  /** The values that sorting goes by: an alias sorts as its main spelling. */
  sortValues(xpath: string, record: View, scope: Scope = this): string[] {
    return this.strings(xpath, record, scope).map((text) => this.keys.spelling(text))
  }

  /** The order that `sort` gives, for comparing a few records. */
  sortOrder(sort: OneOrMore): Compare<View> {
    const terms = listOf(sort).map(sortTerm)
    return inTurn(
      terms.map((term): Compare<View> => {
        const compare = listOrder(this.order, term)
        return (a, b) => compare(this.sortValues(term.xpath, a), this.sortValues(term.xpath, b))
      }),
    )
  }
}

function pageTest(selection: Selection): (page: Page) => boolean {
  const { pages, tags } = spelledOut(selection)
  const matches = pages === undefined ? () => true : urlMatcher(pages)
  return (page) => matches(page.url) && (tags === undefined || listOf(tags).some((tag) => page.tags.includes(tag)))
}
