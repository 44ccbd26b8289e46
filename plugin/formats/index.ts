// One paper as BibTeX, as CSL-JSON or as a formatted citation, under the options of a site.

import { posix } from 'node:path'
import type { ElementContent } from 'hast'
import { markdownSafe, markupOf, portableNodes, serialising } from '../html/markup.ts'
import type { Roster } from '../identity/roster.ts'
import { kept, memoised } from '../model/lazy.ts'
import type { DataNode } from '../model/page.ts'
import { bibtexOf } from './bibtex.ts'
import { cslOf } from './csl.ts'
import { asStyled, asWritten, type SoughtAuthor, withMembersMarked } from './members.ts'
import { type Paper, paperOf } from './paper.ts'
import { CitationStyles } from './styles.ts'

/** The options that the formats read. */
export interface FormatOptions extends SiteAddress {
  /** The text of each `.csl` file that a query names, by its path as written. The host reads the files. */
  readonly styleFiles?: Readonly<Record<string, string>> | undefined
}

/** Formats the papers of one site. Each paper is read once, however many formats it is asked in. */
export class PaperFormats {
  readonly #roster: Roster
  readonly #address: SiteAddress
  readonly #styles: CitationStyles
  readonly #papers = new Map<DataNode, Paper>()
  readonly #bibtex = new Map<DataNode, string>()
  /** By style. A style is slow, and a site may show a paper on many pages. */
  readonly #citations = memoised((_style: string) => new Map<DataNode, ElementContent[] | null>())
  readonly #splitName = memoised((name: string) => this.#roster.split(name))

  constructor(roster: Roster, locale: string, options: FormatOptions) {
    this.#roster = roster
    this.#address = options
    this.#styles = new CitationStyles(locale, options.styleFiles)
  }

  paper(node: DataNode): Paper {
    const absolute = (url: string): string => absoluteUrl(url, this.#address)
    return kept(this.#papers, node, () => paperOf(node, { splitName: this.#splitName, absolute }))
  }

  /** A paper's BibTeX entry. `key` is given where its own is taken by another paper of the list. */
  bibtex(node: DataNode, key?: string): string {
    const paper = this.paper(node)
    return key === undefined || key === paper.key
      ? kept(this.#bibtex, node, () => bibtexOf(paper))
      : bibtexOf(paper, key)
  }

  /** A paper's `_cite`: its HTML in a style, or else its own markup, with the members marked. */
  cite(node: DataNode, base: string, style: string | undefined): string {
    const styled = this.styled(node, style)
    if (styled) return htmlOf(styled)
    const own = markupOf(node.origin, base)
    const hasMember = this.paper(node).authorNames.some((name) => this.#roster.memberOf(name))
    return hasMember ? htmlOf(this.withMembers(node, nodesOf(`<div>${own}</div>`))) : own
  }

  /** The citation in a style, with the members marked. There is none if a style could misstate the paper. */
  styled(node: DataNode, style: string | undefined): ElementContent[] | undefined {
    if (style === undefined) return undefined
    return kept(this.#citations(style), node, () => this.#inStyle(node, style) ?? null) ?? undefined
  }

  #inStyle(node: DataNode, style: string): ElementContent[] | undefined {
    const format = this.#styles.named(style)
    const paper = this.paper(node)
    // A style would print some of the authors as if they were all.
    if (node.isDoubtful || paper.hasMoreAuthors) return undefined
    // Styles print an address in full, which only helps where nothing else says where the work is.
    const isPlaced = paper.venue !== '' || paper.publisher !== '' || paper.url.startsWith('/')
    const html = format(cslOf(isPlaced ? { ...paper, url: '' } : paper))
    if (html === undefined) return undefined
    const authors = this.#authorsOf(node, (name) => asStyled(this.#splitName(name)))
    return withMembersMarked(nodesOf(`<div>${html.replace(/\s*<\/?div[^>]*>\s*/g, ' ').trim()}</div>`), authors)
  }

  /** A record's own markup, with the members among its authors marked. */
  withMembers(node: DataNode, markup: ElementContent[]): ElementContent[] {
    return withMembersMarked(markup, this.#authorsOf(node, asWritten))
  }

  #authorsOf(node: DataNode, finderOf: (name: string) => SoughtAuthor['find']): SoughtAuthor[] {
    const isMember = (name: string): boolean => this.#roster.memberOf(name) !== undefined
    return this.paper(node).authorNames.map((name) => ({ isMember: isMember(name), find: finderOf(name) }))
  }
}

/** What is inside one `<div>`. */
const nodesOf = (div: string): ElementContent[] =>
  portableNodes(div, (link) => link).flatMap((node) => (node.type === 'element' ? node.children : node))

/** Writes markup as `_html` is written. */
export const htmlOf = (children: ElementContent[]): string =>
  markdownSafe(serialising().toHtml({ type: 'root', children }, { characterReferences: { useNamedReferences: true } }))

// Turns an address inside the site, such as `/people/oda/moss.pdf`, into one that works from somewhere else.

const isInsideSite = (url: string): boolean => url.startsWith('/') && !url.startsWith('//')

/** `/a.pdf` under the path `/lab` is `/lab/a.pdf`. An address that already starts with that path stays as it is. */
export const underPath = (url: string, path: string): string =>
  !isInsideSite(url) || url === path || url.startsWith(`${path}/`) ? url : path + url

/** Where a site is served. */
interface SiteAddress {
  /** The site's address, such as `https://lab.example` or `https://example.edu/~lab`. */
  readonly origin?: string | undefined
  /** The path that the host serves the site under, such as `/lab`. A path in `origin` wins over it. */
  readonly basePath?: string | undefined
}

/** The address with as much of the site's host and path as is known. */
export function absoluteUrl(url: string, { origin, basePath = '' }: SiteAddress): string {
  if (origin === undefined || !isInsideSite(url)) return underPath(url, basePath)
  const [, host, path] = /^(\w+:\/\/[^/]+)(.*?)\/?$/.exec(origin) ?? []
  // A page's URL has the letters of its file's name, and other programs want them escaped.
  return (
    host +
    underPath(url, path || basePath)
      .toWellFormed()
      .replace(/[^!-~]+/g, encodeURI)
  )
}

/** The address as a link on another page: `/a/b.pdf` from `/c/` is `../a/b.pdf`. It works wherever the site is put. */
export function relativeUrl(url: string, pageUrl: string): string {
  if (!isInsideSite(url)) return url
  const [, folder = '', rest = ''] = /^([^?#]*\/)(.*)$/s.exec(url) ?? []
  const steps = posix.relative(pageUrl.replace(/[^/]*$/, ''), folder)
  const link = steps ? `${steps}/${rest}` : rest
  // Without `./`, a link such as `a:b.pdf` would start with a scheme, and `#top` would stay on the page.
  return /^(?:$|[?#]|[^/]*:)/.test(link) ? `./${link}` : link
}
