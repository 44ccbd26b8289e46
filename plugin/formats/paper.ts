// Records as the formats need them: fields by label, ids that do not depend on order, and a paper's whole description.
import { hash } from 'node:crypto'
import { byCodeUnit } from '../data/order.ts'
import { groupBy } from '../model/collections.ts'
import type { DataNode } from '../model/page.ts'

/** The record's first child or attribute with this label. */
export const childOf = (record: DataNode, label: string): DataNode | undefined =>
  record.children.find((child) => child.label === label) ?? record.attributes.find((one) => one.label === label)

/** The value of the first of these fields that has one, or the empty string. */
export function fieldValue(record: DataNode, ...labels: string[]): string {
  for (const label of labels) {
    const value = childOf(record, label)?.value
    if (value) return value
  }
  return ''
}

/** The values with one of these labels at any depth, so that `auth` and `authors/auth` are both found. */
export function valuesBelow(record: DataNode, labels: readonly string[], found: string[] = []): string[] {
  for (const child of record.children) {
    if (child.value && labels.includes(child.label)) found.push(child.value)
    else if (child.children.length > 0) valuesBelow(child, labels, found)
  }
  return found
}

/** A hash of the letters and digits of some texts, in hexadecimal. `Moss, on walls.` and `MOSS ON WALLS` have the same. */
export function fingerprint(...texts: string[]): string {
  const letters = texts.map((text) => text.normalize('NFKC').toLowerCase().replace(NOT_LETTERS, ''))
  return hash('sha256', letters.join('\n'))
}

const NOT_LETTERS = /[^\p{L}\p{N}]+/gu

/**
 * An id for each item. It is `idOf(item)`, unless several items share that: then the first by `detailOf` keeps it, and
 * the others add a hash of their detail. So an id changes neither with the order nor when a later item is added.
 */
export function uniqueIds<Item>(
  items: readonly Item[],
  idOf: (item: Item) => string,
  detailOf: (item: Item) => string,
): string[] {
  const ids = items.map(idOf)
  for (const [id, places] of groupBy(ids.keys(), (at) => ids[at])) {
    if (places.length === 1) continue
    const details = places.map((at) => ({ at, detail: detailOf(items[at] as Item) }))
    const uses = new Map<string, number>()
    for (const { at, detail } of details.sort((a, b) => byCodeUnit(a.detail, b.detail)).slice(1)) {
      const suffix = fingerprint(detail).slice(0, 4)
      const count = (uses.get(suffix) ?? 0) + 1
      uses.set(suffix, count)
      ids[at] = count === 1 ? `${id}-${suffix}` : `${id}-${suffix}-${count}`
    }
  }
  return ids
}

/** `given` is empty for a name that cannot be split, such as that of an organisation. */
export interface PersonName {
  readonly family: string
  readonly given: string
  /** Such as `Jr.` */
  readonly suffix?: string | undefined
}

/** A field that the record lacks is the empty string. */
export interface Paper {
  readonly node: DataNode
  /** The BibTeX key, made from this paper alone. `paperKeys` makes the keys of a list unique. */
  readonly key: string
  /** The authors as the page writes them. */
  readonly authorNames: readonly string[]
  readonly authors: readonly PersonName[]
  /** The page leaves out some authors: it writes "et al.", or names only its owner's co-authors. */
  readonly hasMoreAuthors: boolean
  readonly editors: readonly PersonName[]
  readonly title: string
  readonly venue: string
  /** `2019`, `2019-03` or `2019-03-05`. */
  readonly date: string
  readonly url: string
  readonly type: string
  readonly status: string
  readonly volume: string
  readonly issue: string
  readonly pages: string
  readonly publisher: string
  readonly edition: string
  readonly doi: string
  readonly arxiv: string
}

interface PaperContext {
  splitName(name: string): PersonName
  /** Gives an address inside the site its host, where that is known. */
  absolute(url: string): string
}

const ISO_DATE = /^\d{4}(?:-\d\d){0,2}/
/** "O. Quill et al." and "山田太郎ほか" both say that there are more authors. */
const MORE_AUTHORS = /^[\s,.，、]*(?:et\.? ?al\b|and others\b|u\. ?a\.|ほか|他(?!\p{L}))/iu
/** "Tide Logs (with P. Sarro)" leaves out the owner of the page. */
const COAUTHORS = /\b(?:with|w\/|mit|avec|con)[:\s]+$/i
const SMALL_WORD = /^(?:an?|the|on|of|in|to|for|from|and|with|le|la|les|une?|de[rs]?|die|das|el)$/

/** The names of a record's authors. A site's own expression may label them `auth` or `author`. */
export const authorNamesOf = (record: DataNode): string[] => valuesBelow(record, ['auth', 'author', 'authors'])

/** Reads a record that `#citation` made, or one with the same labels. */
export function paperOf(node: DataNode, { splitName, absolute }: PaperContext): Paper {
  const written = authorNamesOf(node)
  const editors = valuesBelow(node, ['editor'])
  // The record of an edited book has its editors as its authors too.
  const authors = editors.join() === written.join() ? [] : written.map(splitName)
  const title = fieldValue(node, 'title') || node.value || node.text
  const date = ISO_DATE.exec(fieldValue(node, 'date'))?.[0] ?? ISO_DATE.exec(fieldValue(node, 'year'))?.[0] ?? ''
  const url = fieldValue(node, 'url')
  const type = fieldValue(node, 'type')
  return {
    node,
    key: keyOf(written[0] ? splitName(written[0]).family : '', date.slice(0, 4), title, type),
    authorNames: written,
    authors,
    hasMoreAuthors: authors.length > 0 && hasMoreAuthors(node.text, written),
    editors: editors.map(splitName),
    title,
    venue: fieldValue(node, 'venue', 'journal', 'booktitle'),
    date,
    url: url && absolute(url),
    type,
    status: fieldValue(node, 'status'),
    volume: fieldValue(node, 'volume'),
    issue: fieldValue(node, 'issue'),
    pages: fieldValue(node, 'pages'),
    publisher: fieldValue(node, 'publisher'),
    edition: fieldValue(node, 'edition'),
    doi: fieldValue(node, 'doi'),
    arxiv: fieldValue(node, 'arxiv'),
  }
}

function hasMoreAuthors(text: string, authors: readonly string[]): boolean {
  const [first, last] = [authors[0], authors.at(-1)]
  if (first === undefined || last === undefined) return false
  const [start, lastStart] = [text.indexOf(first), text.indexOf(last)]
  const isJoint = start > 0 && COAUTHORS.test(text.slice(Math.max(0, start - 12), start))
  return isJoint || (lastStart >= 0 && MORE_AUTHORS.test(text.slice(lastStart + last.length)))
}

/** `quill2024moss-3f2a`. The hash of the title and type keeps it apart from the keys of papers that are added later. */
function keyOf(family: string, year: string, title: string, type: string): string {
  const word = asciiWords(title).find((one) => !SMALL_WORD.test(one)) ?? ''
  // A key without a name, as for most papers in Japanese, depends on its hash alone to differ from the others.
  const name = asciiWords(family).join('')
  return `${name || 'paper'}${year}${word}-${fingerprint(title, type).slice(0, name ? 4 : 8)}`
}

const asciiWords = (text: string): string[] =>
  text
    .slice(0, 40)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z]+/g) ?? []

/** The key of each paper of a list. Two that share a key, such as one talk at two meetings, get different ones. */
export const paperKeys = (papers: readonly Paper[]): string[] =>
  uniqueIds(
    papers,
    ({ key }) => key,
    ({ date, venue, volume, pages, node }) => [date, venue, volume, pages, venue ? '' : node.text].join(' '),
  )

/** The school of a thesis, or the institution of a report. */
export const institutionOf = ({ publisher, venue }: Paper): string => publisher || venue

/** The kind of thesis that the entry or its heading names. */
export function degreeOf({ node }: Paper): 'doctor' | 'master' | 'bachelor' | undefined {
  const words = `${node.text.replace(fieldValue(node, 'title'), '')} ${fieldValue(node, 'section')}`
  const found = DEGREES.exec(words)?.groups
  return found && (found.doctor ? 'doctor' : found.master ? 'master' : 'bachelor')
}

const DEGREES =
  /(?<doctor>ph\.? ?d\b|doctor|dissertation|博士)|(?<master>master|m\.? ?sc\b|diplom|修士)|bachelor|b\.? ?sc\b|undergraduate|学士|卒業/i
