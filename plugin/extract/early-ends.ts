// An end tag too many, or a comment without an end, cuts a list short. The tree shows no trace of either, so they are
// looked for in the page's text.

import type { Element } from 'hast'
import { childElements, endOf, isBlock, newElement, rankOf, signatureOf } from '../html/elements.ts'
import type { Outline } from '../html/outline.ts'
import { rangeOfElement } from '../html/range.ts'
import type { Scope } from '../html/scope.ts'
import { kept } from '../model/lazy.ts'
import { NOWHERE, type Range } from '../model/origin.ts'
import type { Outcome, Slip } from './outcome.ts'

const START_TAG = /<!--.*?-->|<([a-z][\w-]*)([^<>]*)>/gis
/** The elements that each kind of entry needs around it. */
const HOLDERS: Readonly<Record<string, RegExp>> = { li: /^(?:[uo]l|menu|dir)$/, dt: /^dl$/, tr: /^table$/ }

/** Finds the annotated elements of one page that end before their author meant them to. */
export class EarlyEndFinder {
  private readonly html: string
  /** For each tag name, how many more end tags than start tags the page has. */
  private readonly surplus = new Map<string, number>()
  /** Where a comment begins that never ends, or -1. */
  private lastOpening: number | undefined = undefined

  constructor(html: string) {
    this.html = html
  }

  /** A stray `</div>` or `</ul>` ends the annotated element, and its other entries then follow it. */
  afterEndTag(element: Element, scope: Scope, page: Outcome['page']): Slip[] {
    const next = nextBlockTag(this.html, endOf(element))
    if (!next || /parselet/i.test(next.attributes)) return []
    const holder = HOLDERS[next.tagName]
    const className = /\bclass\s*=\s*["']?\s*([^\s"']+)/i.exec(next.attributes)?.[1]
    const signature = className ? `${next.tagName}.${className}` : next.tagName
    const isLost = holder
      ? (holder.test(element.tagName) || scope.marks.some((mark) => mark.element.tagName === next.tagName)) &&
        !hasAncestor(element, holder, page.outline)
      : childElements(element).some((child) => signatureOf(child) === signature) && this.hasSurplus(element.tagName)
    const reason = `The annotated <${element.tagName}> has ended before this <${next.tagName}>, which is not read`
    return isLost ? [{ range: next.range, reason, note: 'Look for an end tag too many above this line.' }] : []
  }

  private hasSurplus(tagName: string): boolean {
    const count = (): number => {
      const tags = this.html.matchAll(new RegExp(`<!--.*?-->|<(/?)${tagName}[\\s>]`, 'gis'))
      return [...tags].reduce((sum, [, slash]) => (slash === undefined ? sum : sum + (slash ? 1 : -1)), 0)
    }
    return /^[a-z]+$/.test(tagName) && kept(this.surplus, tagName, count) > 0
  }

  /** A comment without an end, in or just after an element, takes the rest of the page. */
  openComment(element: Element): Slip[] {
    // The quick parser leaves a page with such a comment to the standard one, which alone sets `position`.
    if (!element.position) return []
    const { html } = this
    this.lastOpening ??= html.indexOf('<!--', html.lastIndexOf('-->'))
    const [start, { start: from, end }] = [this.lastOpening, rangeOfElement(element) ?? NOWHERE]
    if (start <= from || (start > end && (start - end > 100 || html.slice(end, start).trim() !== ''))) return []
    const range = { start, end: start + html.slice(start, start + 80).search(/[\r\n]|$/) }
    return [{ range, reason: 'This comment has no end, so nothing below it is read', note: 'End it with `-->`.' }]
  }
}

/** The first start tag of a block after an offset, headings aside, unless an annotating comment comes first. */
function nextBlockTag(
  html: string,
  from: number | undefined,
): { tagName: string; attributes: string; range: Range } | undefined {
  const start = from ?? html.length
  for (const { 0: written, 1: name, 2: attributes = '', index } of html
    .slice(start, start + 2000)
    .matchAll(START_TAG)) {
    if (!name && /parselet/i.test(written)) return undefined
    const element = newElement(name?.toLowerCase() ?? '')
    const range = { start: start + index, end: start + index + written.length }
    if (isBlock(element) && !rankOf(element)) return { tagName: element.tagName, attributes, range }
  }
  return undefined
}

function hasAncestor(element: Element, name: RegExp, outline: Outline): boolean {
  const parent = outline.parentOf(element)
  return parent !== undefined && (name.test(parent.tagName) || hasAncestor(parent, name, outline))
}
