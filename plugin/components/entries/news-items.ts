import type { Scope } from '../../html/scope.ts'
import type { Surroundings } from '../component.ts'
import { type Block, joined } from './blocks.ts'
import { type Dating, datingOf, withYear } from './dating.ts'
import { entriesOf } from './finder.ts'
import { isItem } from './left-out.ts'
import { datedLines } from './news-lines.ts'

export interface NewsItem {
  readonly whole: Scope
  readonly date: Dating
  readonly text: readonly Scope[]
}

interface Candidate {
  readonly block: Block
  readonly own: Dating | undefined
  /** The date that its label or heading is. */
  readonly above: Dating | undefined
  readonly section: Scope | undefined
}

/** The dated entries of a scope, and the others that are more than an introduction. */
export function newsItemsOf(scope: Scope, page: Surroundings): { items: NewsItem[]; undated: Scope[] } {
  const items: NewsItem[] = []
  const undated: Scope[] = []
  for (const [first, ...more] of withContinuations(candidatesOf(scope, page))) {
    const whole = joined(scope, [first.block, ...more.map(({ block }) => block)]).content()
    const own = more.length > 0 && first.own ? datingOf(whole, page.lang) : first.own
    const date = own && !isOutranked(own, first.above) ? withYear(own, first.above) : first.above
    if (date) items.push({ whole, date, text: own && date !== first.above ? own.rest : [whole] })
    else if (items.length > 0 || first.block.element?.tagName === 'li') undated.push(whole)
  }
  return { items, undated }
}

function candidatesOf(scope: Scope, page: Surroundings): Candidate[] {
  let last: Pick<Candidate, 'section' | 'above'> = { section: undefined, above: undefined }
  return entriesOf(scope, page).flatMap((entry) => {
    const section = entry.section ?? page.headingAbove(scope, { at: 0, nextMark: entry.order + 1 })
    if (section !== last.section) last = { section, above: section && datingOf(section, page.lang) }
    return datedLines(scope, entry, page.lang).map((block) => ({
      block,
      own: datingOf(block.content(), page.lang),
      ...last,
    }))
  })
}

/** Where entries open with their date, a paragraph that does not goes on with the one above. */
function withContinuations(candidates: readonly Candidate[]): [Candidate, ...Candidate[]][] {
  const groups: [Candidate, ...Candidate[]][] = []
  const isLed = candidates.filter(({ own }) => own?.leads).length * 2 > candidates.filter(({ own }) => own).length
  for (const candidate of candidates) {
    const group = groups.at(-1)
    if (group && group[0].section === candidate.section && continues(group, candidate, isLed)) group.push(candidate)
    else groups.push([candidate])
  }
  return groups
}

function continues([first, second]: readonly [Candidate, ...Candidate[]], next: Candidate, isLed: boolean): boolean {
  const isDateAlone = first.own?.rest.length === 0
  if (isDateAlone && !second && next.own?.rest.length !== 0) return true
  if (isItem(next.block.element) || next.own?.leads) return false
  if (!first.own?.leads) return hasDay(first.above) && !isItem(first.block.element)
  return (
    isLed &&
    (isDateAlone || next.block.kind === 'text' || !next.own || next.own.value.length === 4) &&
    !isItem(first.block.element)
  )
}

const hasDay = (date: Dating | undefined): boolean => /\d-\d\d-\d\d$|^--/.test(date?.value ?? '')

/** Under a heading that gives the day, a date that the text only mentions is not the item's. */
const isOutranked = (own: Dating, above: Dating | undefined): boolean =>
  !own.leads && (hasDay(above) || (above !== undefined && own.value.length === 4))
