// Which ready-made expression suits which lists of a page. Each list is given a kind, and all the lists of one kind
// share one proposal.

import type { Element } from 'hast'
import { markerLength } from '../../components/heuristic/entries/edges.ts'
import { namesPerson } from '../../components/heuristic/entries/labels.ts'
import { datingOf } from '../../components/heuristic/news/entry-date.ts'
import { groupLines } from '../../components/heuristic/publications/grouping.ts'
import { TAKEN } from '../../components/heuristic/publications/index.ts'
import { judge } from '../../components/heuristic/publications/judging.ts'
import { type Line, linesIn } from '../../components/heuristic/publications/lines.ts'
import { type Candidate, type CandidateList, listsOf } from '../../components/heuristic/publications/lists.ts'
import { isBlock, isLink } from '../../html/elements.ts'
import type { Mark } from '../../html/reading.ts'
import { Scope } from '../../html/scope.ts'
import { groupBy } from '../../model/group.ts'
import { shareOf } from './kinds.ts'
import type { Trial, Trials } from './trial.ts'

type ReadyMade = '#publications' | '#people' | '#events' | '#news' | '#links'

/** Words of a title, an address or a heading that announce each kind. */
const ANNOUNCING: readonly (readonly [ReadyMade, RegExp])[] = [
  ['#publications', /publi[ck]a|papers|\bpubs?\b|業績|論文/i],
  [
    '#people',
    /people|members?\b|\bteam|staff|alumni|students|faculty|committee|board\b|officers|organi[sz]ers|mitarbeit|mitglieder|vorstand|[ée]quipe|membres|miembros|bestuur|who we are|\bgroup$|团队|成员|メンバー|構成員|スタッフ|役員|委員|卒業生|教員/i,
  ],
  [
    '#events',
    /seminar|colloqui|schedule|\bevents?\b|calendar|\bprogram(?:me)?\b|agenda|meetings|reading group|termine|veranstalt|séminaire|journée|concerts|workshops|セミナー|予定|日程|プログラム|イベント|談話会|行事|スケジュール/i,
  ],
  [
    '#news',
    /\bnews|what.s new|updates|change ?log|announcements|aktuelles|actualit|noticias|ニュース|お知らせ|新着|更新履歴/i,
  ],
  ['#links', /\blinks\b|awesome|bookmarks|resources|liens|enlaces|リンク/i],
]
/** A dated list under such a heading tells of a career, and is no news. */
const OTHER_TOPICS: ReadonlySet<string> = new Set(['awards', 'career', 'teaching', 'service', 'projects', 'contact'])
const OF_AN_EVENT = /\d:\d\d|\d ?[ap]\.?m\b|\d時|(?:speaker|講演者|講師|会場|room|venue) ?[:：]/i
const SIDEBAR = /(?:^|[\s_-])(?:side-?(?:bar|menu)?|social)(?:$|[\s_\d-])/i
const SPEAKER_COLUMN = /^(?:speakers?|presenters?|講演者|発表者|講師)$/i
const MOST = 0.6
/** How many entries of a list are looked at. */
const SAMPLE = 30
const LONGEST_MENU_ITEM = 24

/** A ready-made expression, already tried. `isAnnounced` tells that the page's title or address names its kind. */
export interface ReadyTrial extends Trial {
  readonly isAnnounced: boolean
}

const announcedBy = (text: string): ReadyMade[] =>
  ANNOUNCING.filter(([, pattern]) => pattern.test(text)).map(([expression]) => expression)

/** One trial for each kind of list in an element. `address` is the page's own, or empty for a part of a page. */
export function readyMadeIn(element: Element, trials: Trials, address: string): ReadyTrial[] {
  const scope = Scope.of(element)
  const page = trials.contextOf(element, scope)
  const sidebars = address ? sidebarsIn(scope) : []
  const isInSidebar = ({ block }: Line): boolean =>
    sidebars.some(({ start, end }) => start <= block.start && block.end <= end)
  const lines = linesIn(scope, page, []).filter((line) => !isInSidebar(line))
  const lists = listsOf(scope, groupLines(scope, lines), page)
  // A page's title often ends in the name of its site, such as "Moss Seminar", so the address is asked first.
  const topHeadings = new Set(lists.map(({ headings }) => headings[0]?.content.text ?? '').filter(Boolean))
  const names = [address, page.title, ...(topHeadings.size <= 2 ? topHeadings : [])]
  const announced = (address ? names : []).map(announcedBy).find(({ length }) => length) ?? []
  const hasSpeakerColumn = lines.some(({ content }) => SPEAKER_COLUMN.test(content.text))
  const kinds = groupBy(lists, (list) => kindOf(list, announced, page, hasSpeakerColumn))
  return ANNOUNCING.flatMap(([expression]) => {
    const own = kinds.get(expression) ?? []
    const isAnnounced = announced.includes(expression)
    const count = own.reduce((sum, list) => sum + entriesIn(list).length, 0)
    if (count < 2 && !isAnnounced) return []
    const tryOn = (place: Element): Trial | undefined => trials.firstOf(place, [expression])
    const around = (some: readonly CandidateList[]): Element => holderOf(scope, some)?.element ?? element
    let trial = tryOn(around(own))
    // `#publications` chooses its own lists, and on a page of one kind the entries may stand anywhere.
    const whole = isAnnounced || expression === '#publications' ? tryOn(element) : undefined
    if (whole && whole.records.length > (trial?.records.length ?? 0)) trial = whole
    else if (!whole && trial && trial.records.length > 1.5 * count + 2) {
      const [longest] = own.toSorted((a, b) => b.candidates.length - a.candidates.length)
      trial = tryOn(around([longest as CandidateList]))
      if (trial && trial.records.length > 3 * count) return []
    }
    return trial && trial.records.length > 1 ? { ...trial, isAnnounced } : []
  })
}

/** The lines of a list by the entries of `#entry`, since `#publication` joins lines as if they were works. */
const entriesIn = ({ candidates }: CandidateList): [Line, ...Line[]][] => [
  ...groupBy(
    candidates.flatMap(({ lines }) => lines),
    (line) => line.owner ?? line,
  ).values(),
]

function kindOf(
  list: CandidateList,
  announced: readonly ReadyMade[],
  { title, lang }: { title: string; lang: string },
  hasSpeakerColumn: boolean,
): ReadyMade | undefined {
  const sample = entriesIn(list).slice(0, SAMPLE)
  const entries = sample.map(([{ owner, content }]) => owner?.content() ?? content)
  const candidates = list.candidates.slice(0, SAMPLE)
  const heading = list.headings.findLast(
    ({ content, topics }) => topics.length > 0 || announcedBy(content.text).length > 0,
  )
  const headed = announcedBy(heading?.content.text ?? '')
  const isNamed = (expression: ReadyMade): boolean => (heading ? headed : announced).includes(expression)
  const isOfOtherThings = headed.length === 0 && heading?.topics.some((topic) => OTHER_TOPICS.has(topic))

  const areRows = sample[0]?.[0].owner?.kind === 'row'
  const dates = entries.map((entry) => datingOf(entry, lang))
  const dated = shareOf(
    dates,
    (date) => date?.value.includes('-') && (date.leads || areRows || isNamed('#events') || isNamed('#news')),
  )
  const haveSpeakers = (): boolean =>
    shareOf(
      sample,
      (lines) => lines.some(({ content }) => OF_AN_EVENT.test(content.text)) || lines.slice(1, 4).some(namesOnePerson),
    ) >= MOST
  const areEvents =
    isNamed('#events') ||
    (areRows && hasSpeakerColumn) ||
    (!isNamed('#news') && !isNamed('#publications') && haveSpeakers())
  if (
    areEvents &&
    (dated >= MOST / 2 || shareOf(entries, ({ text }) => /\d:\d\d/.test(text)) * shareOf(dates, Boolean) >= MOST)
  )
    return '#events'
  const isOtherPage = announced.length > 0 && !announced.includes('#publications') && !isNamed('#publications')
  const works = shareOf(
    judge({ ...list, candidates }, title),
    (probability) => probability >= (isOtherPage ? 0.9 : TAKEN),
  )
  const haveYears = shareOf(candidates, ({ lines }) => lines.some(({ isDated }) => isDated)) >= MOST / 2
  const areNews = dated >= MOST && !heading
  if (works >= MOST && (isNamed('#publications') || (haveYears && !isNamed('#people') && !areNews)))
    return '#publications'
  if (isOfOtherThings && !announced.includes('#people')) return undefined
  if (dated >= MOST || (isNamed('#news') && dated > 0)) return '#news'
  if (shareOf(sample, isPerson) >= (isNamed('#people') ? MOST / 3 : MOST)) return '#people'
  return areLinks(entries) ? '#links' : undefined
}

/** "Oda Quill (2019-2023)" and "Oda Quill, North University" each name one person. */
const namesOnePerson = ({ content }: Line): boolean =>
  namesPerson(content.text.split(/ ?[(（]/, 1)[0]?.slice(0, 60) ?? '')

const isPerson = (lines: readonly Line[]): boolean => lines.slice(0, 2).some(namesOnePerson)

/** Links open the entries, or are most of their text. Entries without one may describe those above them. */
function areLinks(entries: readonly Scope[]): boolean {
  const linked = entries.map(isLinkEntry)
  const areDescribed = shareOf([...linked.keys()], (index) => linked[index] !== linked[index - 1]) >= 0.8
  return shareOf(linked, Boolean) >= (areDescribed && entries.length >= 4 ? 0.4 : MOST) && !entries.every(isMenuItem)
}

const linksOf = ({ element, marks }: Scope): Element[] =>
  [...(element ? [element] : []), ...marks.map((mark) => mark.element)].filter(isLink)

function isLinkEntry(entry: Scope): boolean {
  const links = entry.marks.filter(({ element }) => isLink(element))
  const [first] = links
  if (!first) return linksOf(entry).length > 0
  const linked = links.reduce((sum, { start, end }) => sum + end - start, 0)
  const opens = entry.startOf(first) <= markerLength(entry.text) && first.end > first.start
  return (opens && !`${first.element.properties.href}`.startsWith('mailto:')) || linked * 2 >= entry.text.length
}

/** Nothing but a short link into the site, or a link into the page. */
export function isMenuItem(entry: Scope): boolean {
  const addresses = linksOf(entry).map(({ properties }) => String(properties.href))
  const isOwn = (address: string): boolean =>
    address.startsWith('#') || (!address.includes('//') && entry.text.length <= LONGEST_MENU_ITEM * addresses.length)
  return addresses.length > 0 && addresses.every(isOwn)
}

/** A name such as `with-sidebar` on the page's main part makes no sidebar. */
export const sidebarsIn = ({ marks, text }: Scope): Mark[] =>
  marks.filter(({ element: { tagName, properties }, start, end }) => {
    const isNamed = tagName === 'aside' || SIDEBAR.test([properties.id, properties.className].flat().join(' '))
    return isNamed && (end - start) * 2 < text.length
  })

/** The smallest block that holds some lists, with their headings if there are several. */
function holderOf(scope: Scope, lists: readonly CandidateList[]): Mark | undefined {
  const [first, last] = [lists[0]?.candidates[0], lists.at(-1)?.candidates.at(-1)]
  let mark = first?.lines[0].marks[0]
  const holdsAll = (one: Mark): boolean => scope.endOf(one) >= (last as Candidate).block.end
  const isContainer = ({ element }: Mark): boolean => isBlock(element) && !/^t(?:body|head|r)$/.test(element.tagName)
  while (mark && !(holdsAll(mark) && isContainer(mark))) mark = mark.parent
  return mark
}
