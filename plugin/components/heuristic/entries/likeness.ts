import { isBlock, isLink } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { type Block, firstIn, insideOf } from './blocks.ts'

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

/** Tag and first class, or else id, without numbers. */
export function familyOf(box: Pick<Block, 'element'>): string {
  const [tag, name = box.element?.properties.id] = lookOf(box).split('.', 2)
  return `${tag}.${name}`.replace(/\d+/g, '')
}

/** Two blocks are cards of one kind, or open with the same kind of element. */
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
