// Selections, keys and values by XPath: what both queries and constraints start from.
import { Keys } from '../data/key.ts'
import {
  byCodeUnit,
  type Compare,
  DEFAULT_LOCALE,
  inTurn,
  listOrder,
  orderAmong,
  type Sortable,
  valueOrder,
} from '../data/order.ts'
import { PaperFormats } from '../formats/index.ts'
import { urlMatcher } from '../html/url.ts'
import { Identities, type Identity } from '../identity/identities.ts'
import { fieldOf, kindOf, nameOf, namesOfPerson } from '../identity/kinds.ts'
import { Roster, type RosterEntry, RosterKeys } from '../identity/roster.ts'
import { kept, memoised, once } from '../model/lazy.ts'
import { UsageError } from '../model/message.ts'
import type { Page } from '../model/page.ts'
import { isLeaf } from '../model/page.ts'
import { labelsOf } from './labels.ts'
import { keptCopyOf } from './merge.ts'
import {
  isListOfPeople,
  listOf,
  type OneOrMore,
  type Selection,
  type SnapshotOptions,
  sortTerm,
  spelledOut,
  within,
} from './options.ts'
import { pageRoot, siteElement } from './roots.ts'
import { ELEMENT, type View } from './view.ts'
import { XPath } from './xpath/compile.ts'
import type { Scope } from './xpath/value.ts'
import { booleanOf, NodeSet, nodesOf, textsOf, type Value } from './xpath/value.ts'

/** Selects records from a fixed set of pages, and reads their values and keys by XPath. */
export abstract class Selector implements Scope {
  /** Ordered by URL. */
  readonly pages: readonly Page[]
  readonly options: SnapshotOptions
  /** Key equality under the site's aliases and roster. */
  readonly keys: Keys
  /** The same without the roster. What is stored, as in a baseline, must not change when someone joins. */
  readonly aliasKeys: Keys
  readonly locale: string
  readonly order: Compare<Sortable>
  readonly xpath = memoised((text: string) => new XPath(text))
  readonly labels = once(() => labelsOf(this.pages))
  /** The `<site>` element. */
  readonly site = once(() => siteElement(this.#roots()))
  // As on disk, only a page with data has a `<page>`.
  readonly #roots = once(() =>
    this.pages.filter(({ data }) => data.length > 0).map((page, rank) => pageRoot({ page, rank, site: this })),
  )
  readonly #selections = new Map<string, readonly View[]>()
  readonly #chosenRoots = new Map<string, NodeSet>()

  readonly #roster = once(() => new Roster(this.#rosterEntries(), this.aliasKeys))
  readonly #identities = once(() => new Identities(this.pages, this.roster, this.options.identity))
  readonly #formats = once(() => new PaperFormats(this.roster, this.locale, this.options))

  constructor(pages: Iterable<Page>, options: SnapshotOptions) {
    const { aliases, people, locale = DEFAULT_LOCALE } = options
    this.options = options
    this.pages = [...pages].sort((a, b) => byCodeUnit(a.url, b.url) || byCodeUnit(a.rendering.file, b.rendering.file))
    this.aliasKeys = new Keys(aliases)
    this.keys = people === undefined ? this.aliasKeys : new RosterKeys(aliases, this.#roster)
    this.locale = locale
    this.order = valueOrder(locale)
  }

  abstract variable(name: string): Value

  /** The same pages without a roster, since the selection in `people` cannot depend on its own result. */
  protected abstract withoutPeople(): Selector

  get roster(): Roster {
    return this.#roster()
  }

  /** Writes papers as BibTeX, as CSL and in a citation style. */
  get formats(): PaperFormats {
    return this.#formats()
  }

  /** Which records are copies of each other. */
  get identities(): Identities {
    return this.#identities()
  }

  /** The pages that a selection's `pages` and `tags` let through, with or without data. */
  pagesOf(selection: Selection): Page[] {
    return this.pages.filter(pageTest(selection))
  }

  /** The selected records, by URL and then in the order of their page. */
  select(selection: Selection, scope: Scope = this): readonly View[] {
    const { select, pages, tags } = spelledOut(selection)
    if (scope !== this) return this.#select(selection, scope)
    return kept(this.#selections, JSON.stringify([select, pages, tags]), () => this.#select(selection, scope))
  }

  #select(selection: Selection, scope: Scope): readonly View[] {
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
    if (hasIdentity(record)) return [[nameOf(record.node)].filter(Boolean)]
    if (record.nodeType !== ELEMENT || isLeaf(shape)) return [[record.words].filter(Boolean)]
    const fields = shape.fields.map((field) => `\`${field.isAttribute ? '@' : ''}${field.label}\``)
    throw new UsageError(`Expected a \`key\` for \`${label}\`, which is not a leaf: it has ${fields.join(', ')}`)
  }

  /** A string that two records share when their keys are equal, or without a key, when they are copies. */
  keyOf(record: View, key?: OneOrMore, scope: Scope = this): string | undefined {
    const identity = key === undefined && this.identityOf(record)
    return identity ? identity.key : this.keys.ofParts(this.keyParts(record, key, scope))
  }

  /** Undefined for a record that has no kind. */
  identityOf(record: View): Identity | undefined {
    return hasIdentity(record) ? this.identities.of(keptCopyOf(record).node) : undefined
  }

  /** The values that sorting goes by: an alias sorts as its main spelling. */
  sortValues(xpath: string, record: View, scope: Scope = this): string[] {
    return this.strings(xpath, record, scope).map((text) => this.keys.spelling(text))
  }

  /** The order that `sort` would give these records. */
  sortOrder(sort: OneOrMore, among: readonly View[]): Compare<View> {
    const terms = listOf(sort).map(sortTerm)
    return inTurn(
      terms.map((term): Compare<View> => {
        const compare = listOrder(
          orderAmong(
            among.flatMap((record) => this.sortValues(term.xpath, record)),
            this.order,
          ),
          term,
        )
        return (a, b) => compare(this.sortValues(term.xpath, a), this.sortValues(term.xpath, b))
      }),
    )
  }

  #rosterEntries(): RosterEntry[] {
    const { people = [] } = this.options
    if (isListOfPeople(people)) return people.map((names) => ({ names: listOf(names) }))
    const plain = this.withoutPeople()
    return within('people', () =>
      plain.select(people).map((record) => {
        const { key } = spelledOut(people)
        const own = key === undefined ? namesOfPerson(record.node) : []
        const names = own.length > 0 ? own : plain.keyParts(record, key).flat()
        return { names, url: fieldOf(record.node, 'url') || undefined }
      }),
    )
  }
}

/** Whether a record is of a kind, such as a paper, that needs no key. */
export const hasIdentity = (record: View): boolean => record.nodeType === ELEMENT && kindOf(record.node) !== undefined

function pageTest(selection: Selection): (page: Page) => boolean {
  const { pages, tags } = spelledOut(selection)
  const matches = pages === undefined ? () => true : urlMatcher(pages)
  return (page) => matches(page.url) && (tags === undefined || listOf(tags).some((tag) => page.tags.includes(tag)))
}
