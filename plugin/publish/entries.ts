// One record as an entry of a listing. Each kind of record has its own form.
import type { ElementContent } from 'hast'
import type { PaperFormats } from '../formats/index.ts'
import { childOf, fieldValue, valuesBelow } from '../formats/paper.ts'
import { isBlock, newElement } from '../html/elements.ts'
import { isScriptUrl } from '../html/url.ts'
import { kept } from '../model/lazy.ts'
import { overlaps } from '../model/origin.ts'
import type { Page } from '../model/page.ts'
import { type DataNode, isLeaf, type RecordKind } from '../model/page.ts'
import { pageOf } from '../query/hidden.ts'
import { copiesOf } from '../query/merge.ts'
import type { View } from '../query/view.ts'
import { bareCaption, isCaption, type Link, type OwnCitation, ownCitation } from './citation.ts'
import { entryHtml, escapeHtml, ownMarkup } from './markup.ts'
import type { Language } from './words.ts'

/** What the entries of one listing or feed share. */
export interface EntryContext {
  readonly formats: PaperFormats
  readonly style: string | undefined
  readonly language: Language
  /** The markup of the papers that were shown so far, since a page and a feed often show the same ones. */
  readonly ownCitations: Map<DataNode, OwnCitation>
  /** An address of the site's data, as the listing's page must write it. */
  href(url: string): string
  /** The same for a link as another page writes it. */
  rebase(link: string, page: Page): string
}

/** An entry's text, and the links to put below it, as HTML. */
export interface EntryParts {
  readonly text: string
  readonly links: readonly string[]
}

type Form = (record: View, context: EntryContext) => EntryParts

/** The entry of a record. A record of the site's own expression keeps its own markup. */
export function entryOf(record: View, context: EntryContext): EntryParts {
  const { shape, isDoubtful } = record.node
  const form = shape.kind && (shape.kind === 'paper' || !isDoubtful) ? FORMS[shape.kind] : ownForm
  return form(record, context)
}

/** A link, or only its content if the address is missing or could run code. */
export const linkTo = (url: string, content: string): string =>
  url && !isScriptUrl(url) ? `<a href="${escapeHtml(url)}">${content}</a>` : content

/** A paper's BibTeX, which opens on a click. */
export const bibtexBox = (node: DataNode, key: string, formats: PaperFormats): string =>
  `<details class="parselet-bibtex"><summary>BibTeX</summary><pre>${escapeHtml(formats.bibtex(node, key))}</pre></details>`

/** A record's markup as HTML, with the addresses that it links to. */
function written(nodes: readonly ElementContent[], page: Page, { rebase }: EntryContext): [string, string[]] {
  const addresses: string[] = []
  const html = entryHtml(nodes, (link) => {
    const address = rebase(link, page)
    addresses.push(address)
    return address
  })
  return [html.trim(), addresses]
}

/** A record that was read from an attribute has text but no markup. */
function markupOf(node: DataNode): ElementContent[] {
  const nodes = ownMarkup(node.origin)
  return nodes.length > 0 ? nodes : [{ type: 'text', value: node.text }]
}

/** The address in a field, as the listing's page must write it, or the empty string. */
function addressIn(node: DataNode, label: string, record: View, { href, rebase }: EntryContext): string {
  const field = childOf(node, label)
  if (!field?.value.startsWith('/')) return field?.value ?? ''
  // The data gives `a.pdf` and `/oda/a.pdf` alike, but only the first moves with the site.
  const { rendering, start, end } = field.origin
  const isFromRoot = /(?:href|src)=["']?\//i.test(rendering.html.slice(start, end))
  return isFromRoot ? rebase(field.value, record.page) : href(field.value)
}

const ownForm: Form = (record, context) => {
  const { node, page } = record
  // An XQuery may build HTML, such as an `<li>`, or data under labels of its own.
  const isBuiltData = node.origin.rendering.url === '' && !isBlock(newElement(node.label))
  const [text] = isLeaf(node.shape) || isBuiltData ? [escapeHtml(record.words)] : written(markupOf(node), page, context)
  return { text, links: [] }
}

const paperForm: Form = (record, context) => {
  const { formats, style, ownCitations, rebase } = context
  const { node, page } = record
  const styled = formats.styled(node, style)
  const citation = styled
    ? { text: styled, links: [] }
    : kept(ownCitations, node, () => ownCitation(node, markupOf(node), formats))
  const [text, addresses] = written(citation.text, page, context)
  const links = citation.links.map(([caption, link]): Link => [caption, rebase(link, page)])
  const shown = [...addresses, ...links.map(([, address]) => address)].map(plainAddress)
  // The entry gets a BibTeX of its own. Each co-author may link to a PDF of their own, and one is enough.
  const captions = ['bib', 'bibtex', ...links.map(([caption]) => caption.toLowerCase())]
  for (const [caption, address] of linksOfCopies(record, context)) {
    if (shown.includes(plainAddress(address)) || captions.includes(caption.toLowerCase()) || isScriptUrl(address))
      continue
    links.push([caption, address])
    shown.push(plainAddress(address))
    captions.push(caption.toLowerCase())
  }
  return { text, links: links.map(([caption, address]) => linkTo(address, escapeHtml(caption))) }
}

/** One spelling for the addresses of one thing: `https://arxiv.org/pdf/2401.00001v2.pdf` is its abstract's page. */
const plainAddress = (url: string): string =>
  url
    .replace(/^https?:\/\/(?:www\.|dx\.)?/, '')
    .replace(/^arxiv.org\/pdf\/(.*?)(?:\.pdf)?$/, 'arxiv.org/abs/$1')
    .replace(/(?<=^arxiv.*)v\d+$/, '')
    .toLowerCase()

/** The links in the fields of a paper and of its other copies. */
function linksOfCopies(record: View, context: EntryContext): Link[] {
  const { node } = record
  const [doi, arxiv] = [fieldValue(node, 'doi'), fieldValue(node, 'arxiv')]
  const links: Link[] = []
  if (doi) links.push(['DOI', `https://doi.org/${doi.replace(/[%#?]/g, encodeURIComponent)}`])
  if (arxiv) links.push(['arXiv', `https://arxiv.org/abs/${arxiv}`])
  for (const copy of new Set([node, ...copiesOf(record).map((view) => view.node)])) {
    const resources = childOf(copy, 'resources')?.children ?? []
    for (const link of [...resources, copy]) {
      const url = addressIn(link, link === copy ? 'url' : 'href', record, context)
      const caption = bareCaption(fieldValue(link, 'caption'))
      const byAddress = /\.pdf(?:$|[?#])/i.test(url) ? 'PDF' : context.language.words.link
      if (url && !url.endsWith('#')) links.push([isCaption(caption) ? caption : byAddress, url])
    }
  }
  return links
}

/** A field in a `<span>` that has its label as a class, or nothing. */
function span(node: DataNode, label: string): string {
  const text = valuesBelow(node, [label]).join(', ')
  return text && `<span class="parselet-${label.toLowerCase()}">${escapeHtml(text)}</span>`
}

const joined = (separator: string, ...parts: string[]): string => parts.filter(Boolean).join(separator)

function timeOf(node: DataNode, { date }: Language): string {
  const [start, end] = [fieldValue(node, 'date'), fieldValue(node, 'end')]
  const text = joined(' ', joined(' – ', date(start), date(end)), fieldValue(node, 'time').replace('-', '–'))
  return text && `<time class="parselet-date" datetime="${escapeHtml(start)}">${escapeHtml(text)}</time>`
}

const FORMS: Readonly<Record<RecordKind, Form>> = {
  paper: paperForm,
  event(record, context) {
    const [{ node }, { language }] = [record, context]
    const affiliation = span(node, 'affiliation')
    const speaker = joined(' ', span(node, 'speaker'), affiliation && `(${affiliation})`)
    const [first = '', ...rest] = [span(node, 'title'), speaker, span(node, 'place')].filter(Boolean)
    const url = addressIn(node, 'url', record, context)
    const heading = joined(' ', timeOf(node, language), linkTo(url, first || (url && language.words.link)))
    return { text: joined('<br>', heading, rest.join(' · ')), links: [] }
  },
  item(record, context) {
    const { node } = record
    const text = childOf(node, 'text')
    const [markup, addresses] = text ? written(markupOf(text), pageOf({ node: text, record }), context) : ['', []]
    const url = addressIn(node, 'url', record, context)
    const links = url && addresses.length === 0 ? [linkTo(url, context.language.words.link)] : []
    // In `New! 5 March: We moved`, the text lies on both sides of the date, so its markup has the date already.
    const hasDate = text !== undefined && overlaps(text.origin, childOf(node, 'date')?.origin)
    return { text: joined(' ', hasDate ? '' : timeOf(node, context.language), markup), links }
  },
  person(record, context) {
    const { node } = record
    const image = addressIn(node, 'image', record, context)
    const portrait = image && `<img src="${escapeHtml(image)}" alt="" loading="lazy">`
    const name = joined(
      ' ',
      portrait,
      linkTo(addressIn(node, 'url', record, context), span(node, 'name')),
      span(node, 'otherName'),
    )
    const details = joined(' · ', span(node, 'role'), span(node, 'affiliation'), span(node, 'email'))
    return { text: joined('<br>', name, details), links: [] }
  },
  link(record, context) {
    const { node } = record
    const link = linkTo(addressIn(node, 'url', record, context), span(node, 'title'))
    return { text: joined(' – ', link, span(node, 'note')), links: [] }
  },
}
