import type { Element } from 'hast'
import { isBlock, isLink, rankOf } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import { type Scope, skipSpace } from '../../../html/scope.ts'
import { hasLetterOrDigit } from '../../../model/characters.ts'
import { YEAR } from '../../../model/year.ts'
import type { Piece } from '../../component.ts'

/** A `box` is any other block element, and `text` is what stands loose between blocks. */
type Kind = 'heading' | 'list' | 'item' | 'term' | 'definition' | 'row' | 'box' | 'text'

export interface Block extends Piece {
  readonly kind: Kind
}

/** A stretch of a scope's text with its marks. */
export type Stretch = Pick<Piece, 'start' | 'end' | 'order' | 'after'>

const LONGEST_HEADING = 200
const MOST_LINES_OF_HEADING = 2
const KINDS: ReadonlyMap<string, Kind> = new Map([
  ...'ul ol menu dir dl table thead tbody tfoot'.split(' ').map((tag): [string, Kind] => [tag, 'list']),
  ...'h1 h2 h3 h4 h5 h6'.split(' ').map((tag): [string, Kind] => [tag, 'heading']),
  ['li', 'item'],
  ['dt', 'term'],
  ['dd', 'definition'],
  ['tr', 'row'],
])

/** A table counts as a list of rows. */
export const isList = ({ tagName }: Element): boolean => KINDS.get(tagName) === 'list'

/** Markup says that this is an entry, where a paragraph may be mere prose. */
export const isItem = (element: Element | undefined): boolean => /^(?:li|dt|dd|tr)$/.test(element?.tagName ?? '')

export const isHeading = (element: Element): boolean => rankOf(element) > 0

/** Whether a block is a paragraph, a box or bare text, which markup does not mark as an entry. */
export const isLoose = ({ kind }: Block): boolean => kind === 'box' || kind === 'text'

/** The number of characters in some stretches together. */
export const lengthOf = (stretches: readonly Stretch[]): number =>
  stretches.reduce((sum, { start, end }) => sum + end - start, 0)

/** The stretch that is all of a scope. */
export const wholeOf = ({ text, firstMark, lastMark }: Scope): Stretch => ({
  start: 0,
  end: text.length,
  order: firstMark,
  after: lastMark,
})

/** What a block holds, without its own element. */
export const insideOf = (block: Block): Stretch =>
  block.kind === 'text' ? block : { ...block, order: block.order + 1 }

/** The first element of a stretch that passes a test. */
export function firstIn(scope: Scope, within: Stretch, passes: (element: Element) => boolean): Mark | undefined {
  for (let index = within.order; index < within.after; index++) {
    const mark = scope.reading.marks[index] as Mark
    if (passes(mark.element)) return mark
  }
  return undefined
}

/** The outermost blocks of a stretch that are not blank. Inline elements around blocks, such as `<font>`, do not count. */
export function blocksIn(scope: Scope, within: Stretch): Block[] {
  const blocks: Block[] = []
  let { start, order } = within
  const addText = (end: number, after: number): void => {
    const block =
      after > order || skipSpace(scope.text, start) < end ? textBlock(scope, { start, end, order, after }) : undefined
    if (block && isWorthReading(block.content())) blocks.push(block)
  }
  for (let index = order; index < within.after; index++) {
    const mark = scope.reading.marks[index] as Mark
    if (!standsApart(scope, mark)) continue
    addText(scope.startOf(mark), index)
    const block = elementBlock(scope, mark)
    if (mark.end > mark.start || !block.content().isBlank) blocks.push(block)
    start = Math.max(start, block.end)
    order = mark.after
    index = order - 1
  }
  addText(within.end, within.after)
  return blocks
}

/** The block for a stretch that has no element of its own. Its text is trimmed. */
export function textBlock(scope: Scope, { start, end, order, after }: Stretch): Block {
  const text = scope.slice(Math.min(start, end), end, order, Math.min(after, scope.lastMark))
  const from = text.base - scope.base
  return {
    kind: 'text',
    start: from,
    end: from + text.text.length,
    order,
    after,
    element: undefined,
    content: () => text,
  }
}

/** Neighbouring blocks as one, which stands for the first one's element. */
export function joined(scope: Scope, blocks: readonly Block[]): Block {
  const [first, last] = [blocks[0] as Block, blocks.at(-1) as Block]
  if (first === last) return first
  const content = (): Scope => scope.slice(first.start, last.end, first.order, last.after)
  return { ...first, end: Math.max(first.end, last.end), after: last.after, content }
}

/** The block for one element of a scope. */
export function elementBlock(scope: Scope, mark: Mark): Block {
  const { element, index: order, after } = mark
  const kind = isHeading(element) && isRunningText(scope.inside(mark)) ? 'list' : (KINDS.get(element.tagName) ?? 'box')
  const content = (): Scope => scope.inside(mark)
  return { kind, start: scope.startOf(mark), end: scope.endOf(mark), order, after, element, content }
}

/** Whether a text is too long for a heading. Its heading element is then there only for the font. */
export function isRunningText({ text }: Scope): boolean {
  const lines = text.split(/\n+/, MOST_LINES_OF_HEADING + 1).length
  return lines > MOST_LINES_OF_HEADING ? text.length > LONGEST_HEADING / 2 : lines > 1 && text.length > LONGEST_HEADING
}

/** Whether an element is a block, or a link around blocks, which is a card. */
const standsApart = (scope: Scope, { element, index, after }: Mark): boolean =>
  isBlock(element) || (isLink(element) && !!firstIn(scope, { start: 0, end: 0, order: index + 1, after }, isBlock))

/** Whether a text has a letter, a digit or a link. */
export const isWorthReading = (text: Scope): boolean =>
  hasLetterOrDigit(text.text) || text.marks.some(({ element }) => isLink(element))

const DATED = new RegExp(`(?<!\\d)${YEAR}(?!\\d)|[１２][０-９]{3}|(?:昭和|平成|令和)[元\\d０-９]|\\d月\\d`)

/** Whether a text has a year, or a Japanese month and day: `2019`, `令和元`, `4月1`. */
export const isDated = (text: string): boolean => DATED.test(text)

/** How a block is set, as in `div.card`. Classes such as `odd` and `last` do not count. */
export function lookOf({ element }: Pick<Block, 'element'>): string {
  const classes = element?.properties.className
  let look = element?.tagName ?? ''
  if (!Array.isArray(classes)) return look
  for (const name of classes) if (!/odd|even|alt|first|last/.test(`${name}`)) look += `.${name}`
  return look
}

/** The looks, class included, that two neighbours share somewhere in a scope. */
export function repeatedLooksIn({ marks, reading }: Scope): Set<string> {
  const repeats = (mark: Mark, next = reading.marks[mark.after]): boolean =>
    next !== undefined && next.parent === mark.parent && lookOf(next) === lookOf(mark)
  return new Set(marks.filter((mark) => mark.element.properties.className && repeats(mark)).map(lookOf))
}

/** The tag with the first class, or else the id, without numbers: `div.post-` for `<div id="post-12">`. */
export function familyOf(box: Pick<Block, 'element'>): string {
  const [tag, name = box.element?.properties.id] = lookOf(box).split('.', 2)
  return `${tag}.${name}`.replace(/\d+/g, '')
}

/** Whether two blocks are cards of one kind, or open with the same kind of element. */
export function isBuiltAlike(scope: Scope, one: Block, other: Block): boolean {
  const opening = (block: Block): string | undefined => {
    const content = block.content()
    const mark = content.marks.find(({ start, end }) => end > start)
    const isPart = mark && content.startOf(mark) === 0 && content.endOf(mark) < content.text.length
    return isPart && !isLink(mark.element) ? lookOf(mark) : undefined
  }
  const isCard = (block: Block): boolean => firstIn(scope, insideOf(block), isBlock) !== undefined
  return (
    lookOf(one) === lookOf(other) &&
    ((isCard(one) && isCard(other)) || (!!opening(one) && opening(one) === opening(other)))
  )
}
