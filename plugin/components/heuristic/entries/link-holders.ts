import type { Element } from 'hast'
import { isLink } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { once } from '../../../model/lazy.ts'
import type { PageContext } from '../../component.ts'
import { firstIn, isList, wholeOf } from './blocks.ts'
import { entriesOf } from './finder.ts'
import { furnitureIn } from './furniture.ts'
import { looksLikeHeading, withoutColon } from './labels.ts'

/** An entry, or a line between entries, with its links. An inner list of links is not part of it. */
export interface Holder {
  readonly content: Scope
  readonly element: Element | undefined
  readonly links: readonly Mark[]
  readonly section: Scope | undefined
}

/** Every link of a scope is in one of these, in order, but for those of the site's menus, header and footer. */
export function holdersOf(scope: Scope, page: PageContext): Holder[] {
  const holders = holdersIn(scope, page, undefined)
  const hasGroups = holders.some((holder) => holder.links.length > 1 && labelOf(holder))
  return hasGroups ? holders.map(withLabelAsSection) : holders
}

/** A term or a bold line above an entry's links. */
function labelOf({ content, element, links: [first] }: Holder): Scope | undefined {
  const end = content.text.indexOf('\n')
  const line = first && end > 0 && content.startOf(first) > end ? content.slice(0, end) : undefined
  return line && (looksLikeHeading(line) || element?.tagName === 'dt') ? line : undefined
}

function withLabelAsSection(holder: Holder): Holder {
  const { content } = holder
  const label = labelOf(holder)
  return label
    ? { ...holder, content: content.slice(label.text.length, content.text.length), section: withoutColon(label) }
    : holder
}

function holdersIn(scope: Scope, page: PageContext, outerSection: Scope | undefined): Holder[] {
  const holders: Holder[] = []
  const skipped = once(() => new Set(furnitureIn(scope).flatMap(({ index, after }) => linksAmong(scope, index, after))))
  const addBetween = (first: number, last: number): void =>
    addLines(
      scope,
      linksAmong(scope, first, last).filter((link) => !skipped().has(link)),
      holders,
    )
  let nextMark = scope.firstMark
  for (const entry of entriesOf(scope, page)) {
    addBetween(nextMark, entry.order)
    nextMark = entry.after
    const content = entry.content()
    const section = entry.section ?? outerSection
    const list = firstIn(content, wholeOf(content), isList)
    const isSplit = list !== undefined && linksAmong(content, list.index, content.lastMark).length > 0
    const own = isSplit ? content.slice(0, content.startOf(list), content.firstMark, list.index) : content
    const isCard = entry.element !== undefined && isLink(entry.element) && own.firstMark !== entry.order
    const links = [
      ...(isCard ? linksAmong(scope, entry.order, entry.order + 1) : []),
      ...linksAmong(own, own.firstMark, own.lastMark),
    ]
    if (links.length > 0 || !isSplit) holders.push({ content: own, element: entry.element, links, section })
    if (!isSplit) continue
    const rest = content.slice(content.startOf(list), content.text.length, list.index, content.lastMark)
    for (const holder of holdersIn(rest, page, section)) holders.push(holder)
  }
  addBetween(nextMark, scope.lastMark)
  return holders
}

const linksAmong = (scope: Scope, first: number, last: number): Mark[] =>
  scope.reading.marks.slice(first, last).filter(({ element }) => isLink(element))

/** Links in a heading, an introduction or a label go with the line that they are on. */
function addLines(scope: Scope, links: readonly Mark[], holders: Holder[]): void {
  let line: { end: number; links: Mark[] } | undefined
  for (const link of links) {
    const [start, end] = [scope.startOf(link), scope.endOf(link)]
    if (line && end > start && end <= line.end) {
      line.links.push(link)
      continue
    }
    const lineEnd = scope.text.indexOf('\n', end)
    const content =
      end > start
        ? scope.slice(scope.text.lastIndexOf('\n', start) + 1, lineEnd < 0 ? scope.text.length : lineEnd)
        : scope.slice(start, start, link.index, link.after)
    line = { end: content.base - scope.base + content.text.length, links: [link] }
    holders.push({ content, element: undefined, links: line.links, section: undefined })
  }
}
