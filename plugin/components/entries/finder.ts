import type { Element } from 'hast'
import { rankOf } from '../../html/elements.ts'
import { Scope } from '../../html/scope.ts'
import type { Row, Table } from '../../html/table.ts'
import { memoised } from '../../model/lazy.ts'
import type { Surroundings } from '../component.ts'
import { tableAround } from '../structure/rows.ts'
import {
  type Block,
  blocksIn,
  firstIn,
  insideOf,
  isHeading,
  isList,
  isLoose,
  joined,
  type Stretch,
  wholeOf,
} from './blocks.ts'
import { isYearLabel, labelsList, looksLikeHeading } from './labels.ts'
import { containersAmong } from './likeness.ts'
import { divisionOf, paragraphsOf } from './paragraphs.ts'
import { withoutProse } from './prose.ts'
import { seriesOf, withHeadedEntries } from './series.ts'

/** Every entry of a scope, however its lists are written. `fields` are the headers that `#field` asks for. */
export function entriesOf(scope: Scope, page: Surroundings, fields: readonly string[] = []): Block[] {
  const finder = new Finder(scope, page, fields)
  finder.search(wholeOf(scope), undefined)
  return finder.entries
}

class Finder {
  readonly entries: Block[] = []
  private readonly scope: Scope
  private readonly page: Surroundings
  private readonly recordsOf: (table: Table) => ReadonlySet<Row>
  private lastHeading: Block | undefined = undefined
  /** Set once an entry has a heading for its title, so that the nearest heading no longer tells the section. */
  private section: Scope | undefined = undefined

  constructor(scope: Scope, page: Surroundings, fields: readonly string[]) {
    this.scope = scope
    this.page = page
    this.recordsOf = memoised((table: Table) => new Set(table.records(fields)))
  }

  search(within: Stretch, outerLabel: Scope | undefined): void {
    const series = seriesOf(this.contentBlocks(within))
    const division = divisionOf(series.filter(([first]) => isLoose(first)))
    let label = outerLabel
    for (const [index, blocks] of series.entries()) {
      const [first] = blocks
      const list = series[index + 1]?.[0]
      if (first.kind === 'heading') label = this.passHeading(first)
      else if (first.kind === 'list') this.search(insideOf(first), label)
      else if (first.kind === 'row') label = this.addRow(first, label)
      else if (!isLoose(first)) label = this.addItem(blocks, label)
      else label = this.addParagraphs(paragraphsOf(this.scope, blocks, division), list, label)
    }
  }

  /** The blocks of a stretch, with each box that holds entries counted as a list. */
  private contentBlocks(within: Stretch): Block[] {
    const blocks = blocksIn(this.scope, within)
    if (!blocks.some(isLoose)) return blocks
    const containers = containersAmong(this.scope, blocks)
    const sorted = blocks.map((block): Block => (containers.has(block) ? { ...block, kind: 'list' } : block))
    return withoutProse(this.scope, withHeadedEntries(this.scope, sorted))
  }

  /** This and the next two return the label in force after what they add. */
  private addParagraphs(paragraphs: Block[], next: Block | undefined, outer: Scope | undefined): Scope | undefined {
    const list = next && next.kind !== 'heading' ? next : undefined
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
    const table = tableAround(block.element as Element, this.page)
    const row = table?.rowOf(block.element as Element)
    if (!table || !row) return this.addItem([block], label)
    if (this.laysOutPage(block, table)) {
      for (const cell of blocksIn(this.scope, insideOf(block))) this.search(insideOf(cell), label)
    } else if (row.kind === 'banner' || (table.width > 1 && isYearLabel(block.content().text))) {
      return row.header?.rows.some((header) => table.repeats(row, header)) ? label : this.labelOf(block)
    } else if (this.recordsOf(table).has(row)) {
      const cells = [...new Set(row.cells)]
      const isOwn = cells.every((cell) => row.element.children.includes(cell))
      this.addItem([isOwn ? block : { ...block, content: () => Scope.of(cells, row.element) }], label)
    }
    return label
  }

  private addItem(blocks: readonly [Block, ...Block[]], label: Scope | undefined): Scope | undefined {
    const item = joined(this.scope, blocks)
    const [term, ...definitions] = blocks
    const mark = firstIn(this.scope, insideOf(item), isList)
    const rest = mark && { ...item, start: this.scope.startOf(mark), order: mark.index }
    if (rest && this.onlyLabels(item, rest)) {
      const lead = this.scope.slice(item.start, rest.start)
      this.search(rest, lead.text ? this.labelOf({ ...item, content: () => lead }) : label)
    } else if (definitions.length > 1 && isYearLabel(term.content().text)) {
      for (const definition of definitions) this.add(definition, term.content())
    } else this.add(item, label)
    return label
  }

  private passHeading(heading: Block): undefined {
    this.lastHeading = heading
    this.section = undefined
  }

  private add(entry: Block, label: Scope | undefined): void {
    if (!this.section && firstIn(this.scope, entry, isHeading)) {
      this.section = this.lastHeading?.content() ?? this.page.headingAbove(this.scope, this.scope.start) ?? Scope.of([])
    }
    const section = label ?? this.section
    this.entries.push(section ? { ...entry, section } : entry)
  }

  private onlyLabels(item: Block, rest: Stretch): boolean {
    const list = this.scope.slice(rest.start, rest.end, rest.order, rest.after)
    const endsInList = blocksIn(this.scope, rest).at(-1)?.kind !== 'text'
    return endsInList && list.text !== '' && labelsList(this.scope.slice(item.start, rest.start), list)
  }

  /** A label less its closing colon. */
  private labelOf(block: Block): Scope {
    const label = block.content()
    return /[:：]$/.test(label.text) ? label.slice(0, label.text.length - 1) : label
  }

  /** A row that holds the page's columns, not a record. */
  private laysOutPage(row: Block, table: Table): boolean {
    const inside = insideOf(row)
    const lines = row.content().text.split('\n').length
    if (lines <= table.width) return false
    if (firstIn(this.scope, inside, (element) => [1, 2].includes(rankOf(element)))) return true
    const share = (row.end - row.start) / this.scope.text.length
    const isAlone = table.rows.length === 1 || (share > 0.7 && lines > 10)
    return isAlone && (lines > table.width + 3 || !!firstIn(this.scope, inside, isList))
  }
}
