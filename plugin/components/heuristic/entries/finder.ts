import type { Element } from 'hast'
import { cellsOf, childElements, isLink, rankOf } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import { Scope } from '../../../html/scope.ts'
import type { Row, Table } from '../../../html/table.ts'
import { memoised, once } from '../../../model/lazy.ts'
import type { PageContext } from '../../component.ts'
import {
  type Block,
  blocksIn,
  firstIn,
  insideOf,
  isHeading,
  isItem,
  isList,
  isLoose,
  isRunningText,
  joined,
  repeatedLooksIn,
  type Stretch,
  textBlock,
  wholeOf,
} from './blocks.ts'
import { containersAmong } from './containers.ts'
import { furnitureIn } from './furniture.ts'
import { isYearLabel, labelsList, looksLikeHeading, withoutColon } from './labels.ts'
import { divisionOf, paragraphsOf } from './paragraphs.ts'
import { labelsAmong, seriesOf, withHeadedEntries, withoutProse, withSwallowedHeadings } from './series.ts'

/**
 * Every entry of a scope, however its lists are written. `fields` are the headers that `#field` asks for. A caller that
 * already has `furnitureIn(scope)` passes it, so that it is not found twice.
 */
export function entriesOf(
  scope: Scope,
  page: PageContext,
  fields: readonly string[] = [],
  furniture?: readonly Mark[],
): Block[] {
  const finder = new Finder(scope, page, fields, furniture)
  finder.search(wholeOf(scope), undefined)
  return finder.entries
}

class Finder {
  readonly entries: Block[] = []
  private readonly scope: Scope
  private readonly page: PageContext
  private readonly fields: readonly string[]
  private readonly repeatedLooks = once(() => repeatedLooksIn(this.scope))
  private readonly furniture: () => Set<number>
  /** The entries under one label share one section. */
  private readonly asSection = memoised(withoutColon)
  private lastHeading: Block | undefined = undefined
  /** Set where the nearest heading no longer tells the section. */
  private section: Scope | undefined

  constructor(scope: Scope, page: PageContext, fields: readonly string[], furniture?: readonly Mark[]) {
    this.furniture = once(() => new Set((furniture ?? furnitureIn(scope)).map(({ index }) => index)))
    this.scope = scope
    this.page = page
    this.fields = fields
    this.section = scope.element && isHeading(scope.element) ? Scope.of([]) : undefined
  }

  /** `outer` is the label of the list that the stretch is. */
  search(within: Stretch, outer: Scope | undefined): void {
    const series = seriesOf(this.contentBlocks(within))
    const division = divisionOf(series.filter(([first]) => isLoose(first)))
    const labels = labelsAmong(series)
    let label = outer
    for (const [index, blocks] of series.entries()) {
      const [first] = blocks
      if (first.kind === 'heading') label = this.passHeading(first)
      else if (labels.has(first)) label = this.addUnder(first.content(), blocks.slice(1))
      else if (first.kind === 'list') label = this.addList(first, label)
      else if (first.kind === 'row') label = this.addRow(first, label)
      else if (!isLoose(first)) this.addItem(joined(this.scope, blocks), label)
      else label = this.addParagraphs(paragraphsOf(this.scope, blocks, division), series[index + 1]?.[0], label)
    }
  }

  /** The blocks of a stretch, with each box that holds entries counted as a list. */
  private contentBlocks(within: Stretch): Block[] {
    const all = withSwallowedHeadings(this.scope, blocksIn(this.scope, within))
    if (all.every(({ element }) => isItem(element))) return all
    const blocks = this.withoutFurniture(all)
    const containers = containersAmong(this.scope, blocks, this.repeatedLooks)
    const sorted = blocks.map((block): Block => (containers.has(block) ? { ...block, kind: 'list' } : block))
    return withoutProse(this.scope, withHeadedEntries(this.scope, sorted))
  }

  private withoutFurniture(blocks: readonly Block[]): Block[] {
    return blocks.filter(({ element, order }) => !element || !this.furniture().has(order))
  }

  /** This and the next four return the label that is in force afterwards. */
  private passHeading(heading: Block): undefined {
    this.lastHeading = heading
    this.section = undefined
  }

  private addUnder(label: Scope, blocks: readonly Block[]): Scope {
    for (const block of blocks) this.addItem(block, label)
    return label
  }

  private addParagraphs(paragraphs: Block[], next: Block | undefined, outer: Scope | undefined): Scope | undefined {
    const list = next?.kind === 'heading' ? undefined : next
    const isLabel = paragraphs.map((paragraph, index) =>
      list && index === paragraphs.length - 1
        ? labelsList(paragraph.content(), list.content())
        : looksLikeHeading(paragraph.content()),
    )
    const hasLabels = list !== undefined || isLabel.at(-1) === false
    let label = outer
    for (const [index, paragraph] of paragraphs.entries()) {
      if (hasLabels && isLabel[index]) label = paragraph.content()
      else this.add(paragraph, label)
    }
    return label
  }

  private addRow(block: Block, label: Scope | undefined): Scope | undefined {
    const row = this.page.rowOf(block.element as Element)
    if (isSpacer(block)) return label
    if (!row) this.addItem(block, label)
    else if (laysOutPage(this.scope, block, row.table)) {
      for (const cell of this.withoutFurniture(blocksIn(this.scope, insideOf(block))))
        this.search(insideOf(cell), label)
    } else if (isWideEntry(block, row)) this.addItem(block, label)
    else if (isLabelRow(block, row, row.table)) return block.content()
    else if (row.table.isRecord(row, this.fields)) this.addItem(withSpanningCells(block, row), label)
    return label
  }

  private addList(list: Block, label: Scope | undefined): Scope | undefined {
    const { lastHeading } = this
    this.keepSectionPast({ ...list, after: list.order + 1 })
    this.search(insideOf(list), label)
    return this.lastHeading === lastHeading ? label : undefined
  }

  /** An item that only labels an inner list gives way to that list's items. */
  private addItem(item: Block, label: Scope | undefined): void {
    const { scope } = this
    const list = firstIn(scope, item.kind === 'list' ? item : insideOf(item), isList)
    const rest = list && { ...item, start: scope.startOf(list), order: list.index }
    const lead = rest && scope.slice(item.start, rest.start)
    const givesWay =
      lead &&
      rest.end > rest.start &&
      labelsList(lead, textBlock(scope, rest).content()) &&
      blocksIn(scope, rest).at(-1)?.kind !== 'text'
    if (givesWay) this.search(rest, lead.text ? lead : label)
    else this.add(item, label)
  }

  /** A heading that is an entry's title, or holds the entries, heads no section. */
  private keepSectionPast(stretch: Stretch): void {
    if (this.section || !firstIn(this.scope, stretch, isHeading)) return
    this.section = this.lastHeading?.content() ?? this.page.headingAbove(this.scope, this.scope.start) ?? Scope.of([])
  }

  private add(entry: Block, label: Scope | undefined): void {
    this.keepSectionPast(entry)
    const section = label ?? this.section
    this.entries.push(section ? { ...entry, section: this.asSection(section) } : entry)
  }
}

/** The row holds the columns of a page, or a frame around a list, and is no record. */
function laysOutPage(scope: Scope, row: Block, table: Table): boolean {
  const lines = row.content().text.split('\n').length
  if (table.rows.length === 1 && lines > 1 && cellsOf(row.element as Element).length === 1) return true
  if (lines <= table.width) return false
  if (firstIn(scope, row, (element) => [1, 2].includes(rankOf(element)))) return true
  const isAlone = table.rows.length === 1 || (row.end - row.start > 0.7 * scope.text.length && lines > 10)
  return isAlone && (table.width === 1 || lines > table.width + 3 || firstIn(scope, row, isList) !== undefined)
}

/** What spans the table is a label only while it is short. */
const isWideEntry = (block: Block, row: Row): boolean => row.kind === 'banner' && isRunningText(block.content())

function isLabelRow(block: Block, row: Row, table: Table): boolean {
  if (row.kind === 'banner') return !row.header?.rows.some((header) => table.repeats(row, header))
  const [only, another] = childElements(row.element)
  // One stray cell widens the table, and then no title spans all of it.
  const spansRest =
    only === row.cells[0] && !another && Number(only?.properties.colSpan) >= Math.max(2, table.width - 1)
  return (spansRest && !isRunningText(block.content())) || (table.width > 1 && isYearLabel(block.content().text))
}

/** A rule or a gap, drawn with images of one pixel. */
function isSpacer(row: Block): boolean {
  const isContent = (element: Element): boolean =>
    isLink(element) ||
    (element.tagName === 'img' && !(Number(element.properties.width) <= 1 || Number(element.properties.height) <= 1))
  return (
    row.start === row.end && row.content().text === '' && !row.content().marks.some(({ element }) => isContent(element))
  )
}

/** A cell that spans down from a row above is part of this one too. */
function withSpanningCells(block: Block, { cells, element }: Row): Block {
  const isOwn = cells.every((cell) => cell.children.length === 0 || element.children.includes(cell))
  return isOwn ? block : { ...block, content: () => Scope.of([...new Set(cells)], element) }
}
