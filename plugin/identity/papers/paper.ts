// A paper as the matcher sees it. Most papers meet no similar title, so all but the title is read when first needed.
import type { DataNode } from '../../model/page.ts'
import { EVERY_YEAR } from '../../model/year.ts'
import { authorsOf, fieldOf } from '../kinds.ts'
import { stageOf, UNPUBLISHED } from '../merging.ts'
import { folded, squashed, wordsOf } from '../text.ts'
import type { Author } from './authors.ts'
import { Title } from './titles.ts'
import type { Venue } from './venues.ts'

/** The DOIs that arXiv, bioRxiv, SSRN and other preprint servers give. The published paper gets another. */
const PREPRINT_DOI = /^10\.(?:48550|1101\/\d|2139|21203|20944|26434|31219|31234|36227|31235|31223|51094|22541|5281)/
const PAGES = /^([a-z]{0,3})0*(\d+)(?:\s?[-–—]+\s?[a-z]{0,3}(\d+))?(?=$|[;,.])/
/** The number of a talk in its meeting's programme, such as `2P2-M07` or `A-13`. */
const SESSION_CODE = /(?<![\w-])(?:\d[A-Z]{1,2}[a-z]?\d{0,2}|[A-Z]{1,2}\d?)-[A-Z]?\d{1,3}(?:-\d{1,2})?(?![\w-])/
const SERIAL_NUMBER = /\d{1,2}(?:,\d{3}){2}|\d{5,}|(?<=\b(?:TR|RR)[- ]?)\d[\d-]*/g
const ADDRESS_OR_ID = /\S*\/\S*|\d{4}\.\d{4,5}|\b(?:ISBN|ISSN|PMID|PMC|MR|hal)\W{0,2}[\d-]+/gi

/** The pages of a paper. `S99` has the prefix `s`. A single page is its own last. */
interface Pages {
  readonly prefix: string
  readonly first: number
  readonly last: number
}

export class Paper {
  readonly node: DataNode
  readonly title: Title
  readonly #readers: Readers
  #rest: string | undefined
  #restLetters: string | undefined
  #details: Details | undefined
  #authors: readonly Author[] | undefined

  constructor(node: DataNode, readers: Readers) {
    this.node = node
    this.title = new Title(fieldOf(node, 'title'))
    this.#readers = readers
  }

  get authors(): readonly Author[] {
    this.#authors ??= authorsOf(this.node).map(this.#readers.author)
    return this.#authors
  }

  get venue(): Venue {
    return this.#readers.venue(fieldOf(this.node, 'venue') || fieldOf(this.node, 'publisher'))
  }

  get details(): Details {
    this.#details ??= detailsOf(this.node)
    return this.#details
  }

  /** The entry's text without its title and authors. It still has what the fields have missed. */
  get rest(): string {
    this.#rest ??= [fieldOf(this.node, 'title'), ...authorsOf(this.node)]
      .reduce((text, part) => text.replace(part, ' '), this.node.text)
      .normalize('NFKC')
    return this.#rest
  }

  get restLetters(): string {
    this.#restLetters ??= squashed(this.rest)
    return this.#restLetters
  }

  /** `rest` without the venue and the captions of links. */
  get unread(): string {
    const fields = this.node.children.filter(({ label }) =>
      ['venue', 'publisher', 'editors', 'resources'].includes(label),
    )
    const parts = fields.flatMap((field) => (field.children.length > 0 ? field.children : field))
    return parts.reduce((text, part) => text.replace(part.text.normalize('NFKC'), ' '), this.rest)
  }

  /** The numbers of patents, reports and articles, such as `10,740,511` or `TR-2021-07`. */
  get serialNumbers(): string[] {
    return (
      this.rest
        .replace(ADDRESS_OR_ID, ' ')
        .match(SERIAL_NUMBER)
        ?.map((number) => number.replace(/\D/g, '')) ?? []
    )
  }

  get sessionCode(): string {
    return SESSION_CODE.exec(this.rest)?.[0] ?? ''
  }

  /** Whether the entry has a number that was read as no field, or a long one such as an article's number. */
  mentions(number: number | string): boolean {
    const { volume, issue, pages } = this.details
    const text = String(number)
    const isRead = [volume, issue, pages?.first, pages?.last].some((field) => String(field) === text)
    return (text.length > 3 || !isRead) && wordsOf(this.rest).includes(text)
  }

  /** The year, and any other year in the entry, such as that of the meeting. */
  get years(): string[] {
    return [this.details.year || [], this.rest.match(EVERY_YEAR) ?? []].flat().map(String)
  }
}

/** These read each distinct text once. */
interface Readers {
  author(name: string): Author
  venue(name: string): Venue
}

/** A field that the entry lacks is empty, or 0. */
interface Details {
  readonly year: number
  /** `2019-03` or `2019-03-05`. */
  readonly date: string
  readonly volume: string
  readonly issue: string
  readonly pages: Pages | undefined
  readonly edition: string
  readonly type: string
  readonly status: string
  /** It is empty for the DOI of a preprint server, too. */
  readonly doi: string
  /** The arXiv number, or the DOI of a preprint server. */
  readonly preprintId: string
  /** A preprint, a technical report, or a paper that is only submitted. */
  readonly isPreprint: boolean
}

function detailsOf(node: DataNode): Details {
  const field = (label: string): string => fieldOf(node, label)
  const [doi, type, status] = [field('doi').toLowerCase(), field('type'), field('status')]
  const isPreprintDoi = PREPRINT_DOI.test(doi)
  return {
    year: Number(field('year')) || 0,
    date: field('date'),
    volume: firstNumberIn(field('volume')),
    issue: firstNumberIn(field('issue')),
    pages: pagesOf(field('pages')),
    edition: field('edition'),
    type: type === 'other' ? '' : type,
    status,
    doi: isPreprintDoi ? '' : doi,
    preprintId: field('arxiv') || (isPreprintDoi ? doi.replace('10.48550/arxiv.', '') : ''),
    isPreprint: stageOf(node) === UNPUBLISHED,
  }
}

/** `J95-D` and `095` both give `95`. */
const firstNumberIn = (text: string): string => (text && /[1-9]\d*/.exec(text)?.[0]) || ''

/** `1459-64` ends on page 1464. */
function pagesOf(text: string): Pages | undefined {
  const [, prefix = '', first, last = first] = (text && PAGES.exec(folded(text))) || []
  if (first === undefined || last === undefined) return undefined
  return { prefix, first: Number(first), last: Number(first.slice(0, Math.max(0, first.length - last.length)) + last) }
}
