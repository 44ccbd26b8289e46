import { isBlock, rankOf } from '../../html/elements.ts'
import type { Mark } from '../../html/reading.ts'
import type { Scope } from '../../html/scope.ts'
import { groupBy } from '../../model/group.ts'
import { type Block, blocksIn, firstIn, insideOf, isList, isLoose, lengthOf } from './blocks.ts'
import { isYearLabel, labelsList } from './labels.ts'

/** No entry is made of this many blocks that look the same. */
const MANY = 7
const DATED = /(?<!\d)(?:19|20)\d\d(?!\d)|[１２][０-９]{3}|(?:昭和|平成|令和)[元\d０-９]|\d月\d/

export const isDated = (text: string): boolean => DATED.test(text)

/** Tag and classes, less those that only stripe a list or mark its ends. */
export function lookOf({ element }: Pick<Block, 'element'>): string {
  const classes = element?.properties.className
  const telling = Array.isArray(classes) ? classes.filter((name) => !/odd|even|alt|first|last/.test(`${name}`)) : []
  return [element?.tagName ?? '', ...telling].join('.')
}

/** The looks, class included, that two neighbours share somewhere in a scope. */
export function repeatedLooksIn({ marks, reading }: Scope): Set<string> {
  const repeats = (mark: Mark, next = reading.marks[mark.after]): boolean =>
    next !== undefined && next.parent === mark.parent && lookOf(next) === lookOf(mark)
  return new Set(marks.filter((mark) => mark.element.properties.className && repeats(mark)).map(lookOf))
}

/** The boxes that hold entries, rather than being one. Boxes that look the same are judged together. */
export function containersAmong(scope: Scope, blocks: readonly Block[], repeated: () => Set<string>): Set<Block> {
  const containers = new Set<Block>()
  const boxes = blocks.filter(({ kind }) => kind === 'box')
  const families = groupBy(boxes, (box) => lookOf(box).split('.', 2).join('.').replace(/\d+/g, ''))
  for (const family of families.values()) {
    const nesting = family.filter((box) => box.element?.tagName !== 'a' && firstIn(scope, insideOf(box), isBlock))
    const holders = nesting.filter(
      (box) => (boxes.length === 1 && !repeated().has(lookOf(box))) || holdsEntries(scope, box),
    )
    for (const box of holders.length * 3 >= family.length ? nesting : holders) containers.add(box)
  }
  return containers
}

function holdsEntries(scope: Scope, box: Block): boolean {
  const blocks = blocksIn(scope, insideOf(box))
  const [first] = blocks
  const body = blocks.filter((block) => block.kind !== 'heading' && block.end > block.start)
  if (box.start === box.end) return firstIn(scope, insideOf(box), isList) !== undefined
  if (blocks.filter(({ kind }) => kind === 'heading').length > 2 || isMostlyList(scope, box, body)) return true
  if (first?.kind === 'heading' && body.length > 0 && headsSection(first, box)) return true
  const main = body.find((block) => block.kind === 'box' && lengthOf([block]) > 0.7 * lengthOf(body))
  return isSeries(body.filter(isLoose), lengthOf(body)) || (main !== undefined && holdsEntries(scope, main))
}

function isMostlyList(scope: Scope, box: Block, body: readonly Block[]): boolean {
  const lists = body.filter((block) => !isLoose(block))
  const [list] = lists
  if (!list) return false
  const lead = scope.slice(box.start, list.start)
  return lengthOf(lists) > 0.75 * lengthOf([box]) || labelsList(lead, list.content())
}

function headsSection(heading: Block, box: Block): boolean {
  const isSection = box.element?.tagName === 'section' && !!heading.element && rankOf(heading.element) <= 2
  return isSection || isYearLabel(heading.content().text)
}

/** Blocks that look the same may still be the lines of one entry, unless each has a class or a date, or they are many. */
function isSeries(blocks: readonly Block[], length: number): boolean {
  return [...groupBy(blocks, lookOf)].some(([look, alike]) => {
    if (alike.length < 2 || lengthOf(alike) < 0.6 * length) return false
    if (alike.length >= MANY || look === 'article') return true
    const hasParts = (block: Block): boolean => block.content().text.includes('\n')
    return (look.includes('.') && alike.every(hasParts)) || alike.every((block) => isDated(block.content().text))
  })
}
