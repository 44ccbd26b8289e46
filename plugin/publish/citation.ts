// A paper as its own page writes it, cut down to the citation: no number, no abstract, and its links set apart.
import type { Element, ElementContent } from 'hast'
import type { PaperFormats } from '../formats/index.ts'
import { textOf } from '../formats/members.ts'
import { valuesBelow } from '../formats/paper.ts'
import type { DataNode } from '../model/page.ts'
import { BIBTEX, isBreak, LINE_BREAK, TOGGLE } from './markup.ts'

export type Link = [caption: string, address: string]

export interface OwnCitation {
  readonly text: readonly ElementContent[]
  /** The links that ended the entry, such as `[PDF] [Code]`, with their addresses as the page writes them. */
  readonly links: readonly Link[]
}

/** The number that an entry has in its own list: `[12]`, `[J3]`, `12.` or `(12)`. */
const LIST_NUMBER = /^\s*(?:\[\p{Lu}{0,3}-?\d{1,4}\]\s*|[(（]?\d{1,3}[.)）．]\s+|[•・●■◆○:]\s*)/u
/** What stands between the links at the end of an entry. */
const SEPARATORS = /^[\s[\]()［］（）|/,.;·-]*$/
/** A longer line is an abstract, unless it gives the title, the venue or the first author. */
const LONGEST_LINE = 300

/** `markup` is the paper's own. The members among its authors are marked. */
export function ownCitation(node: DataNode, markup: ElementContent[], formats: PaperFormats): OwnCitation {
  const { title, venue, authorNames } = formats.paper(node)
  const short = node.isDoubtful ? markup : withoutAbstract(markup, [title, venue, authorNames[0] ?? ''])
  const captions = valuesBelow(node, ['caption']).map(bareCaption)
  const isResource = (text: string): boolean => isCaption(text) && (captions.includes(text) || /^bib/i.test(text))
  return withLinksApart(formats.withMembers(node, withoutNumber(short)), isResource)
}

/** A caption as long as a title is the title, and one such as `https://…` says nothing. */
export const isCaption = (text: string): boolean => text !== '' && text.length <= 24 && !text.includes('://')

/** `[PDF]`, `(PDF)` and `- PDF` all give `PDF`. */
export const bareCaption = (text: string): string =>
  text.trim().replace(/^[[［(（]\s*(.*?)\s*[\]］)）]$|^[|/-]\s*/, '$1')

const isLink = (node: ElementContent): node is Element => node.type === 'element' && node.tagName === 'a'

function withoutNumber(nodes: ElementContent[]): ElementContent[] {
  const [first, ...rest] = nodes
  if (first?.type !== 'text') return nodes
  const value = first.value.replace(LIST_NUMBER, '')
  // A number on a line of its own needs no period or brackets.
  if (isBreak(rest[0]) && /^\s*\d{0,3}\.?\s*$/.test(value)) return rest.slice(1)
  return [{ type: 'text', value }, ...rest]
}

/** Leaves out an abstract, the page's own BibTeX, and a label of either, such as `Abstract:`. */
function withoutAbstract(nodes: ElementContent[], fields: readonly string[]): ElementContent[] {
  if (!nodes.some(isBreak)) return nodes
  const lines: ElementContent[][] = [[]]
  for (const node of nodes) {
    if (isBreak(node)) lines.push([])
    else lines.at(-1)?.push(node)
  }
  const texts = lines.map(textOf)
  const needed = fields.map((field) => texts.findIndex((text) => text.includes(field)))
  const [bibtexStart, bibtexEnd] = [
    texts.findIndex((text) => BIBTEX.test(text)),
    texts.findLastIndex((text) => /\}\s*$/.test(text)),
  ]
  const kept = lines.filter((line, at) => {
    const text = texts[at] ?? ''
    if (bibtexStart > 0 && at >= bibtexStart && at <= bibtexEnd) return false
    return at === 0 || needed.includes(at) || (TOGGLE.test(text) ? line.some(isLink) : text.length <= LONGEST_LINE)
  })
  return kept.flatMap((line, at) => (at === 0 ? line : [LINE_BREAK, ...line]))
}

/** Takes the links off the end of an entry, as long as `isResource` accepts their captions. */
function withLinksApart(nodes: readonly ElementContent[], isResource: (caption: string) => boolean): OwnCitation {
  const links: Link[] = []
  let end = nodes.length
  for (let at = nodes.length - 1; at > 0; at--) {
    const node = nodes[at] as ElementContent
    if (isBreak(node) || (node.type === 'text' && SEPARATORS.test(node.value))) continue
    const caption = bareCaption(textOf([node]))
    if (!isLink(node) || !isResource(caption)) break
    links.unshift([caption, String(node.properties.href)])
    end = at
  }
  const text = nodes.slice(0, end)
  // Links stay behind their label, as in `Press coverage: Nature, BBC`.
  if (links.length === 0 || /[:：]\s*$/.test(textOf(text))) return { text: nodes, links: [] }
  // The first link's bracket goes with it: `2024. [` becomes `2024.`
  for (let last = text.at(-1); last && (isBreak(last) || last.type === 'text'); last = text.at(-1)) {
    text.pop()
    const value = last.type === 'text' ? last.value.replace(/[\s[(［（|/-]{1,8}$/, '') : ''
    if (value !== '') return { text: [...text, { type: 'text', value }], links }
  }
  return { text, links }
}
