// A slip in the markup can push entries out of their list, or into the entry before. The visitor sees the slip too, so
// it is reported at its line and left for the author to mend.

import type { Element, RootContent } from 'hast'
import { childElements, endOf, isUnseen, rankOf, signatureOf, startOf } from '../html/elements.ts'
import { areAdjacent } from '../html/markdown.ts'
import { CODE_TAG } from '../html/mdx.ts'
import { rangeOfElement } from '../html/range.ts'
import { Scope } from '../html/scope.ts'
import { once } from '../model/lazy.ts'
import { NOWHERE, type Rendering } from '../model/origin.ts'
import { quote } from '../model/wording.ts'
import { EarlyEndFinder } from './early-ends.ts'
import type { Outcome, Slip } from './outcome.ts'
import type { PageScan } from './scan.ts'

/** A bullet or a number: `-P. Sarro`, `・波の予測`, `3. Tides`; but not `--`, `**bold**` or `3.5 GHz`. */
const MARKER = String.raw`(?:([-+*・•●－–])(?!\1)|[\d０-９]{1,3}[.)．）](?![\d０-９]))`
const STRAY_ITEM = new RegExp(String.raw`^${MARKER}\s*\S`)
/** The same where the annotation is, so that a date such as `1. Mai` must not count. */
const FIRST_STRAY_ITEM = /^(?:([-+*・•●－–])(?!\1)\s*\S|1[.)．]\S.* 2[.)．])/
/** A line that Markdown added to the item above, since its marker is none that Markdown knows, or has no space after it. */
const GLUED_LINE = new RegExp(String.raw`\n${MARKER}`, 'g')
const GLUED_IN_SOURCE = new RegExp(`^[> ]?${MARKER}`)
const MISTYPED_LI = /^(?:il|ii|l|l1|1i|lj|lii|lli)$/

const NOTES = {
  marker: 'Begin each item on a new line, with the bullet or number of the others and then a space.',
  list: 'Use one kind of marker for the whole list, or put `<!-- -->` between two lists.',
  row: 'A blank line or a comment ends a Markdown table. Take it out from between the rows.',
  item: 'Put it between `<li>` and `</li>`, or mark it `parselet-ignore`.',
  cell: 'Look for a missing or mistyped `<tr>` or `<td>`.',
  place: 'Put the annotation straight above the list, or on an element around both.',
  code: 'Write the text out, or check the built page, as `parselet/astro` does.',
}

/** Finds the slips in and around the annotated elements of one page. */
export class SlipFinder {
  private readonly rendering: Rendering
  private readonly scan: PageScan
  private readonly isMarkdown: boolean
  private readonly ends: EarlyEndFinder

  constructor(rendering: Rendering, scan: PageScan, isMarkdown: boolean) {
    this.rendering = rendering
    this.scan = scan
    this.ends = new EarlyEndFinder(rendering.html)
    this.isMarkdown = isMarkdown
  }

  slipsOf({ scope, page, nodes }: Outcome): Slip[] {
    const root = scope.element as Element
    const slips = [...this.ofElement(root), ...textOutsideItems(root), ...this.ends.afterEndTag(root, scope, page)]
    slips.push(...this.besideAnnotated(root, scope.text, nodes), ...this.ends.openComment(root))
    for (const { element } of scope.reading.marks) {
      const { tagName } = element
      if (tagName === CODE_TAG) {
        const range = rangeOfElement(element) ?? NOWHERE
        const reason = `What ${quote(this.rendering.html.slice(range.start, range.end))} prints is not read`
        slips.push({ range, reason, note: NOTES.code, isMisread: true })
      } else if (tagName === 'ul' || tagName === 'ol' || tagName === 'table') {
        for (const slip of this.ofElement(element)) slips.push({ ...slip, list: rangeOfElement(element) })
      }
    }
    return slips
  }

  /** The annotation has gone to something else than the list that it was meant for, or to only the end of that list. */
  private besideAnnotated(root: Element, text: string, nodes: Outcome['nodes']): Slip[] {
    const { nodes: siblings = [], index = 0 } = this.scan.siblings.get(root) ?? {}
    const before = siblings[index - 1]
    if (this.isMarkdown && before?.type === 'text' && STRAY_ITEM.test(before.value.trim()))
      return [slipAt(before, 'is not in the list below, and is not read', NOTES.marker)]
    if (root.tagName !== 'p' && !rankOf(root)) return []
    if (this.isMarkdown && root.tagName === 'p' && FIRST_STRAY_ITEM.test(text))
      return [{ ...slipAt(root, 'is no list item, so the list is not read', NOTES.marker), isMisread: true }]
    const wantsList = nodes.some(
      ({ shape, children }) => shape.fields.some(({ repeats }) => repeats) && children.length < 2,
    )
    const next = wantsList && this.isMarkdown ? this.nextShown(root) : undefined
    const isList = next?.type === 'element' && /^(?:[uo]l|table)$/.test(next.tagName)
    if (!isList && !(wantsList && rankOf(root))) return []
    return [{ ...slipAt(root, 'has the annotation, so what is below it is not read', NOTES.place), isMisread: true }]
  }

  private ofElement(element: Element): Slip[] {
    if (element.tagName === 'table') return [...this.movedOutOf(element), ...this.rowsAfter(element)]
    if (element.tagName !== 'ul' && element.tagName !== 'ol') return []
    return [
      ...mistypedItems(element),
      ...(this.isMarkdown ? [...this.gluedLines(element), ...this.itemsAfter(element)] : []),
    ]
  }

  /** A browser moves text that is in no cell to just above its table. */
  private movedOutOf(table: Element): Slip[] {
    const { nodes = [], index = 0 } = this.scan.siblings.get(table) ?? {}
    const [before, start] = [nodes[index - 1], startOf(table) ?? Infinity]
    if (!before || (endOf(before) ?? 0) <= start || !textOf(before)) return []
    const { range, ...slip } = slipAt(before, 'is in no cell of the table, and is not read', NOTES.cell)
    return [{ ...slip, range: range.start < start ? { start: range.end - 1, end: range.end } : range }]
  }

  private rowsAfter(table: Element): Slip[] {
    const next = this.isMarkdown ? this.nextShown(table) : undefined
    const isRow = next && (next.type === 'text' || next.tagName === 'p') && /^\||\|.*\|| \| /.test(textOf(next))
    return isRow ? [slipAt(next, 'is not in the table above, and is not read', NOTES.row)] : []
  }

  private itemsAfter(list: Element): Slip[] {
    const next = this.nextShown(list)
    if (!next) return []
    const missed = 'is not in the list above, and is not read'
    if (next.type === 'element' && (next.tagName === 'ul' || next.tagName === 'ol')) {
      const isApart = next.properties.parselet !== undefined || !areAdjacent(list, next, this.rendering.html)
      return isApart ? [] : [slipAt(childElements(next)[0] ?? next, missed, NOTES.list)]
    }
    const text = next.type === 'text' || next.tagName === 'p' ? textOf(next) : ''
    const isItem = STRAY_ITEM.test(text) && text.length >= shortestItemOf(list) && this.fitsMarker(text, list)
    return isItem ? [slipAt(next, missed, NOTES.marker)] : []
  }

  private gluedLines(list: Element): Slip[] {
    const { html } = this.rendering
    const texts = childElements(list)
      .flatMap((item) =>
        item.children.flatMap((node) => (node.type === 'element' && node.tagName === 'p' ? node.children : node)),
      )
      .filter((node) => node.type === 'text')
    return texts.flatMap((node) => {
      let [start, passed] = [startOf(node) ?? html.length, 0]
      return [...node.value.matchAll(GLUED_LINE)].flatMap(({ index }): Slip[] => {
        // Entities shift the offsets, but the line breaks are those of the source.
        for (; passed <= index; passed++) if (node.value[passed] === '\n') start = html.indexOf('\n', start) + 1
        const range = { start, end: start + html.slice(start, start + 200).search(/\n|$/) }
        const { excerpt } = this.rendering.locate(range)
        if (!GLUED_IN_SOURCE.test(excerpt) || !this.fitsMarker(excerpt, list)) return []
        const reason = `${quote(excerpt)} is read as part of the item above it`
        return [{ range, reason, note: NOTES.marker, isMisread: true }]
      })
    })
  }

  /** A line such as `*Equal contribution` is an item only in a list whose bullet is `*`. */
  private fitsMarker(line: string, list: Element): boolean {
    if (/^[\d０-９]/.test(line)) return list.tagName === 'ol'
    return !/^[*+]/.test(line) || this.rendering.locate(rangeOfElement(list) ?? NOWHERE).excerpt.trim()[0] === line[0]
  }

  /** The next thing after an element that has text, unless an annotation comes first. */
  private nextShown(element: Element): Exclude<Element['children'][number], { type: 'comment' }> | undefined {
    const { nodes = [], index = 0 } = this.scan.siblings.get(element) ?? {}
    for (let at = index + 1; at < nodes.length; at++) {
      const node = nodes[at] as RootContent
      if (node.type === 'comment' && /parselet/i.test(node.value)) return undefined
      if (
        node.type === 'text'
          ? node.value.trim()
          : node.type === 'element' && !isUnseen(node) && node.children.length > 0
      )
        return node as Element
    }
    return undefined
  }
}

/** `<il>`, in a list or at the end of an item that has no end tag. */
function mistypedItems(list: Element): Slip[] {
  const slips: Slip[] = []
  for (const child of list.children) {
    const node = child.type === 'element' && child.tagName === 'li' ? child.children.at(-1) : child
    if (node?.type !== 'element' || !MISTYPED_LI.test(node.tagName)) continue
    const slip = slipAt(node, `is not read as an item, since its tag is <${node.tagName}>`, 'Write `<li>`.')
    slips.push({ ...slip, isMisread: true })
  }
  return slips
}

/** Text, a link or a plain paragraph straight inside a list, whose `<li>` is probably missing. */
function textOutsideItems(list: Element): Slip[] {
  if (list.tagName !== 'ul' && list.tagName !== 'ol') return []
  const isLoose = (node: RootContent): boolean =>
    node.type === 'element' ? /^[ap]$/.test(signatureOf(node)) : node.type === 'text' && node.value.trim() !== ''
  const shortest = once(() => shortestItemOf(list))
  return list.children
    .filter((node) => isLoose(node) && textOf(node).length >= shortest())
    .map((node) => slipAt(node, 'is in no item of its list, and is not read', NOTES.item))
}

/** How long a text must be to pass for an item of a list. A label such as `2019` is much shorter than the items. */
function shortestItemOf({ children }: Element): number {
  const item = children.find((node) => node.type === 'element' && node.tagName === 'li')
  return item ? Math.max(1, Math.min(textOf(item).length / 2, 60)) : Infinity
}

const textOf = (node: RootContent): string => (node.type === 'doctype' ? '' : Scope.of([node]).value)

function slipAt(node: RootContent, problem: string, note: string): Slip {
  const [start = 0, end = start] = [startOf(node), endOf(node)]
  const space = node.type === 'text' ? node.value.search(/\S/) : 0
  return { range: { start: Math.min(start + space, end), end }, reason: `${quote(textOf(node))} ${problem}`, note }
}
