// A record's hidden properties, such as `_html`. Templates get each as a property, and XQuery as a function.
import { bibtexOf } from '../formats/bibtex.ts'
import { cslOf } from '../formats/csl.ts'
import { PaperFormats } from '../formats/index.ts'
import { markupOf } from '../html/markup.ts'
import { authorsOf } from '../identity/kinds.ts'
import { Roster } from '../identity/roster.ts'
import type { DataNode, Page, RecordKind } from '../model/page.ts'
import { copiesOf, styleOf } from './merge.ts'
import { View } from './view.ts'

/** What a record in a template was made from. */
export interface Provenance {
  readonly node: DataNode
  /** The selected record that it is, or is part of. Its `home.site` is the snapshot that selected it. */
  readonly record: View
}

export interface HiddenProperty {
  /** `markup` is HTML in a string, `texts` a list of strings, `records` a list of views, and `data` plain JSON. */
  readonly gives: 'text' | 'markup' | 'texts' | 'records' | 'data'
  /** Only records of this kind have the property. */
  readonly kind?: RecordKind
  read(source: Provenance): unknown
}

/** Every hidden property, by name. */
export const HIDDEN_PROPERTIES: Readonly<Record<string, HiddenProperty>> = {
  _text: { gives: 'text', read: ({ node }) => node.text },
  _html: { gives: 'markup', read: (source) => markupOf(source.node.origin, pageOf(source).base) },
  _page: { gives: 'data', read: (source) => linkTo(pageOf(source)) },
  _pages: { gives: 'data', read: ({ record }) => record.pages.map(linkTo) },
  _copies: { gives: 'records', read: (source) => copiesOf(viewOf(source)) },
  _members: { gives: 'texts', kind: 'paper', read: (source) => membersOf(viewOf(source)) },
  _cite: {
    gives: 'markup',
    kind: 'paper',
    read: (source) => formatsOf(source).cite(source.node, pageOf(source).base, styleOf(source.record)),
  },
  _bibtex: { gives: 'text', kind: 'paper', read: (source) => bibtexOf(formatsOf(source).paper(source.node)) },
  _csl: { gives: 'data', kind: 'paper', read: (source) => cslOf(formatsOf(source).paper(source.node)) },
}

/** A record that belongs to no site has no roster and no options. */
const formatsOf = ({ record }: Provenance): PaperFormats =>
  record.home.site?.formats ?? new PaperFormats(new Roster(), 'en', {})

/** The page that a node of a record is written on: `distinct` may have taken it from another copy. */
export const pageOf = ({ node, record }: Provenance): Page =>
  record.pages.find(({ rendering }) => rendering === node.origin.rendering) ?? record.page

const linkTo = ({ url, title }: Page): { url: string; title: string } => ({ url, title })

/** The record itself, or a view of a part of it, such as a paper inside a selected list. */
function viewOf(source: Provenance): View {
  const { node, record } = source
  if (node === record.node) return record
  return new View(record.nodeType, node, null, 0, { ...record.home, page: pageOf(source) }, 0)
}

/** The main names of the members among a paper's authors, and then of those on whose own page a copy stands. */
export function membersOf(record: View): string[] {
  const roster = record.home.site?.roster
  if (!roster || roster.members.length === 0) return []
  const copies = copiesOf(record)
  const authors = [record, ...copies].flatMap(({ node }) => authorsOf(node)).map((name) => roster.memberOf(name))
  const owners = copies.map(({ page }) => roster.ownerOf(page))
  return [...new Set([...authors, ...owners].flatMap((member) => member?.name ?? []))]
}
