// Tries the ready-made expressions on a page. All the lists of one kind share one proposal.

import type { Element } from 'hast'
import { groupLines } from '../../components/heuristic/publications/grouping.ts'
import { type Line, linesIn } from '../../components/heuristic/publications/lines.ts'
import { type Candidate, type CandidateList, listsOf } from '../../components/heuristic/publications/lists.ts'
import { isBlock, rankOf } from '../../html/elements.ts'
import type { Mark } from '../../html/reading.ts'
import { Scope } from '../../html/scope.ts'
import { groupBy } from '../../model/collections.ts'
import { YEAR } from '../../model/year.ts'
import { announcedBy, entriesIn, kindOfList, READY_MADE, type ReadyMade } from './list-kind.ts'
import type { Trial, Trials } from './trial.ts'

/** A ready-made expression, already tried. `isAnnounced` tells that the page's title or address names its kind. */
export interface ReadyTrial extends Trial {
  readonly isAnnounced: boolean
}

const SIDEBAR = /(?:^|[\s_-])(?:side-?(?:bar|menu)?|social)(?:$|[\s_\d-])/i
const FEWEST_YEARS = 4
const SPEAKER_COLUMN = /^(?:speakers?|presenters?|講演者|発表者|講師)$/i

/**
 * One trial for each kind of list in an element. `address` is the page's own, or empty for a part of a page. With
 * `isCautious`, people, events and links are tried only where the page announces them.
 */
export function readyMadeIn(element: Element, trials: Trials, address: string, isCautious = false): ReadyTrial[] {
  const scope = Scope.of(element)
  const page = trials.contextOf(element, scope)
  const isNamed = [address, page.title].some((name) => announcedBy(name).length > 0)
  if (
    isCautious &&
    !isNamed &&
    !hasYears(scope) &&
    !scope.marks.some((mark) => rankOf(mark.element) > 0 && headsWorks(scope.inside(mark).text))
  )
    return []
  const sidebars = address ? sidebarsIn(scope) : []
  const isInSidebar = ({ block }: Line): boolean =>
    sidebars.some(({ start, end }) => start <= block.start && block.end <= end)
  const lines = linesIn(scope, page, []).filter((line) => !isInSidebar(line))
  const lists = listsOf(scope, groupLines(scope, lines), page)
  const announced = address ? announcedKinds(address, page.title, lists) : []
  const hasSpeakerColumn = lines.some(({ content }) => SPEAKER_COLUMN.test(content.text))
  const hints = { title: page.title, lang: page.lang, announced, hasSpeakerColumn }
  const byKind = groupBy(lists, (list) => kindOfList(list, hints))
  return READY_MADE.flatMap((expression) => {
    const own = byKind.get(expression) ?? []
    // A member's page announces its few papers with a heading of their own.
    const isHeaded =
      expression === '#publications' &&
      own.some(({ headings }) => headings.some(({ content }) => headsWorks(content.text)))
    const isAnnounced = isHeaded || announced.includes(expression)
    const tryOn = (holder: Mark | undefined, toBeat = 0): Trial | undefined => {
      const place = holder?.element ?? element
      // Counting the works is far quicker than reading their fields.
      if (toBeat > 0 && expression === '#publications' && trials.countWorks(place) <= toBeat) return undefined
      return trials.firstOf(place, [expression])
    }
    if (isCautious && !isAnnounced && expression !== '#publications' && expression !== '#news') return []
    // `#publications` chooses its own lists, and on a page of one kind the entries may stand anywhere.
    const trial = bestPlace(own, scope, tryOn, isAnnounced || (expression === '#publications' && own.length > 0))
    return trial && trial.records.length > (isHeaded ? 0 : 1) ? { ...trial, isAnnounced } : []
  })
}

const headsWorks = (text: string): boolean => announcedBy(text).includes('#publications')

/** A list of works or news has at least a few years in it. */
const hasYears = ({ text }: Scope): boolean => text.split(new RegExp(YEAR), FEWEST_YEARS + 1).length > FEWEST_YEARS

/** A page's title often ends in the name of its site, such as "Moss Seminar", so the address is asked first. */
function announcedKinds(address: string, title: string, lists: readonly CandidateList[]): ReadyMade[] {
  const outermost = new Set(lists.flatMap(({ headings }) => headings[0]?.content.text ?? []))
  // In `/members/ruiz.html` the folder is the list, and the page is about one person.
  const names = [/[^/]*\/?(?:index\.\w+)?$/.exec(address)?.[0] ?? '', title, ...(outermost.size <= 2 ? outermost : [])]
  return names.map(announcedBy).find((kinds) => kinds.length > 0) ?? []
}

/**
 * Tries an expression on the smallest element around some lists. With `mayTakeAll`, the whole scope is taken if that
 * reads more. Without it, only the longest list is taken if the element around them all holds much else.
 */
function bestPlace(
  lists: readonly CandidateList[],
  scope: Scope,
  tryOn: (holder: Mark | undefined, toBeat?: number) => Trial | undefined,
  mayTakeAll: boolean,
): Trial | undefined {
  const count = lists.reduce((sum, list) => sum + entriesIn(list).length, 0)
  if (count < 2 && !mayTakeAll) return undefined
  const holder = holderOf(scope, lists)
  const trial = tryOn(holder)
  const size = trial?.records.length ?? 0
  if (mayTakeAll) {
    const whole = holder && tryOn(undefined, size)
    return whole && whole.records.length > size ? whole : trial
  }
  if (size <= 1.5 * count + 2) return trial
  const longest = lists.toSorted((a, b) => b.candidates.length - a.candidates.length).slice(0, 1)
  const narrow = tryOn(holderOf(scope, longest))
  return narrow && narrow.records.length <= 3 * count ? narrow : undefined
}

/** A name such as `with-sidebar` on the page's main part makes no sidebar. */
export const sidebarsIn = ({ marks, text }: Scope): Mark[] =>
  marks.filter(({ element: { tagName, properties }, start, end }) => {
    const isNamed = tagName === 'aside' || SIDEBAR.test([properties.id, properties.className].flat().join(' '))
    return isNamed && (end - start) * 2 < text.length
  })

/** The smallest block that holds some lists; undefined if that is the scope itself. */
function holderOf(scope: Scope, lists: readonly CandidateList[]): Mark | undefined {
  const [first, last] = [lists[0]?.candidates[0], lists.at(-1)?.candidates.at(-1)]
  let mark = first?.lines[0].marks[0]
  const holdsAll = (one: Mark): boolean => scope.endOf(one) >= (last as Candidate).block.end
  const isContainer = ({ element }: Mark): boolean => isBlock(element) && !/^t(?:body|head|r)$/.test(element.tagName)
  while (mark && !(holdsAll(mark) && isContainer(mark))) mark = mark.parent
  return mark
}
