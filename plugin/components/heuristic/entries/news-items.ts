import type { Scope } from '../../../html/scope.ts'
import type { PageContext } from '../../component.ts'
import { dateOrder } from '../../exact/values/conventions.ts'
import { type Block, isItem, joined } from './blocks.ts'
import { type Dating, datingOf, datingOfHeading, hasDay, withYear } from './dating.ts'
import { markerLength } from './edges.ts'
import { entriesOf } from './finder.ts'
import { isYearLabel } from './labels.ts'
import { isBuiltAlike } from './likeness.ts'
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

type Group = [Candidate, ...Candidate[]]

export interface News {
  readonly items: readonly NewsItem[]
  /** The entries without a date that are more than an introduction. */
  readonly undated: readonly Scope[]
}

/** Where `lang` leaves `4/3/2020` open, a `3/19/2020` in the same list settles it. */
export function newsOf(scope: Scope, page: PageContext): News {
  const entries = entriesOf(scope, page)
  const readIn = (lang: string): News => newsAmong(scope, candidatesOf(scope, entries, page, lang), lang)
  const isClear = ({ items }: News): boolean => items.every(({ date }) => !date.problem)
  const news = readIn(page.lang)
  if (isClear(news) || dateOrder(page.lang, true)) return news
  const [only, another] = ['en-us', 'en-gb'].map(readIn).filter(isClear)
  return only && !another ? only : news
}

function newsAmong(scope: Scope, candidates: readonly Candidate[], lang: string): News {
  const items: NewsItem[] = []
  const undated: Scope[] = []
  const model = candidates.find(({ own }) => own)?.block
  for (const [first, ...more] of withContinuations(scope, candidates)) {
    const whole = joined(scope, [first.block, ...more.map(({ block }) => block)]).content()
    const own = more.length > 0 && first.own ? datingOf(whole, lang) : first.own
    const date = own && !isOutranked(own, first.above) ? withYear(own, first.above) : first.above
    if (date) items.push({ whole, date, text: own && date !== first.above ? own.rest : [whole] })
    else if (items.length > 0 || !isIntroduction(scope, first, candidates[0], model)) undated.push(whole)
  }
  return { items, undated }
}

/** Above the first date, a plain paragraph may introduce the list, and a first row may be its header. */
function isIntroduction(
  scope: Scope,
  candidate: Candidate,
  first: Candidate | undefined,
  model: Block | undefined,
): boolean {
  const { block } = candidate
  if (block.kind === 'row') return candidate === first && !/\p{Nd}/u.test(block.content().text)
  const marker = (one: Block): string =>
    one.content().text.slice(0, markerLength(one.content().text)).replace(/\d/g, '')
  const isAlike =
    model && (isBuiltAlike(scope, block, model) || (marker(block) !== '' && marker(block) === marker(model)))
  return !isItem(block.element) && !isAlike
}

function candidatesOf(scope: Scope, entries: readonly Block[], page: PageContext, lang: string): Candidate[] {
  let last: Pick<Candidate, 'section' | 'above'> = { section: undefined, above: undefined }
  return entries.flatMap((entry) => {
    const section = entry.section ?? page.headingAbove(scope, { at: 0, nextMark: entry.order + 1 })
    if (section !== last.section)
      last = { section, above: section && dateAbove(section, yearHeading(scope, entry, page), lang) }
    return datedLines(scope, entry, lang).map((block) => ({ block, own: datingOf(block.content(), lang), ...last }))
  })
}

/** `March` or `Awards` may stand under `2023`. */
function dateAbove(section: Scope, year: Scope | undefined, lang: string): Dating | undefined {
  const [own, outer] = [datingOfHeading(section, lang), year && datingOf(year, lang)]
  return own ? withYear(own, outer) : outer
}

function yearHeading(scope: Scope, { order }: Block, page: PageContext): Scope | undefined {
  const headings = [6, 5, 4, 3, 2, 1].map((rank) => page.headingAbove(scope, { at: 0, nextMark: order + 1 }, rank))
  return headings.find((heading) => heading && isYearLabel(heading.text))
}

/** Where entries open with their date, a paragraph that does not goes on with the one above. */
function withContinuations(scope: Scope, candidates: readonly Candidate[]): Group[] {
  const groups: Group[] = []
  const isLed = candidates.filter(({ own }) => own?.leads).length * 2 > candidates.filter(({ own }) => own).length
  for (const candidate of candidates) {
    const group = groups.at(-1)
    const mayGoOn = group && group[0].section === candidate.section && continues(group, candidate, isLed)
    if (mayGoOn && !(group[0].own && isBuiltAlike(scope, group[0].block, candidate.block))) group.push(candidate)
    else groups.push([candidate])
  }
  return groups
}

function continues([first, second]: Group, next: Candidate, isLed: boolean): boolean {
  const isDateAlone = first.own?.rest.length === 0
  if (isDateAlone && !second && next.own?.rest.length !== 0) return true
  if (isItem(next.block.element) || isItem(first.block.element) || next.own?.leads) return false
  if (!first.own?.leads) return hasDay(first.above)
  return isLed && (isDateAlone || next.block.kind === 'text' || !next.own || next.own.value.length === 4)
}

/** Under a heading that gives the day, a date that the text only mentions is not the item's. */
const isOutranked = (own: Dating, above: Dating | undefined): boolean =>
  !own.leads && (hasDay(above) || (above !== undefined && own.value.length === 4))
