// Tells which ready-made expression suits one list, from its entries, its headings and the page's title.

import type { Element } from 'hast'
import { markerLength } from '../../components/heuristic/entries/edges.ts'
import { namesPerson } from '../../components/heuristic/entries/labels.ts'
import { datingOf } from '../../components/heuristic/news/entry-date.ts'
import { judge, TAKEN } from '../../components/heuristic/publications/judging.ts'
import type { Line } from '../../components/heuristic/publications/lines.ts'
import type { CandidateList } from '../../components/heuristic/publications/lists.ts'
import { isLink } from '../../html/elements.ts'
import type { Scope } from '../../html/scope.ts'
import { groupBy } from '../../model/collections.ts'
import { shareOf } from './kinds.ts'

/** The words of a title, an address or a heading that announce each kind of list. */
const ANNOUNCING = {
  '#publications': /publi[ck]a|papers|\bpubs?\b|業績|論文/i,
  '#people':
    /people|members?\b|\bteam|staff|alumni|students|faculty|committee|board\b|officers|organi[sz]ers|who we are|\bgroup$|mitarbeit|mitglieder|vorstand|bestuur|[ée]quipe|membres|miembros|メンバー|構成員|スタッフ|役員|委員|卒業生|教員|团队|成员/i,
  '#events':
    /seminar|colloqui|schedule|\bevents?\b|calendar|\bprogram(?:me)?\b|agenda|meetings|reading group|concerts|workshops|termine|veranstalt|séminaire|journée|セミナー|予定|日程|プログラム|イベント|談話会|行事|スケジュール/i,
  '#news':
    /\bnews|what.s new|updates|change ?log|announcements|aktuelles|actualit|noticias|ニュース|お知らせ|新着|更新履歴/i,
  '#links': /\blinks\b|awesome|bookmarks|resources|liens|enlaces|リンク/i,
}

export type ReadyMade = keyof typeof ANNOUNCING

export const READY_MADE = Object.keys(ANNOUNCING) as ReadyMade[]

/** What the page as a whole tells about its lists. */
export interface PageHints {
  readonly title: string
  readonly lang: string
  /** The kinds that its address, title or main heading name. */
  readonly announced: readonly ReadyMade[]
  /** It has a table with a header such as "Speaker". */
  readonly hasSpeakerColumn: boolean
}

/** A dated list under such a heading tells of a career, and is no news. */
const OTHER_TOPICS: ReadonlySet<string> = new Set(['awards', 'career', 'teaching', 'service', 'projects', 'contact'])
const OF_AN_EVENT = /\d:\d\d|\d ?[ap]\.?m\b|\d時|(?:speaker|講演者|講師|会場|room|venue) ?[:：]/i
const MOST = 0.6
/** The share that is enough where a heading or the page already names the kind. */
const SOME = 0.25
/** On a page of another kind, a list must be this likely to be works. */
const SURELY_WORKS = 0.9
/** How many entries of a list are looked at. */
const SAMPLE = 30
const LONGEST_MENU_ITEM = 24

/** The kinds that a text names: `['#people']` for "Lab members". */
export const announcedBy = (text: string): ReadyMade[] => READY_MADE.filter((kind) => ANNOUNCING[kind].test(text))

/** The lines of a list by the entries of `#entry`, since `#publication` joins lines as if they were works. */
export function entriesIn({ candidates }: CandidateList): [Line, ...Line[]][] {
  const lines = candidates.flatMap((candidate) => candidate.lines)
  return [...groupBy(lines, (line) => line.owner ?? line).values()]
}

/** The ready-made expression that suits a list, if one does. */
export function kindOfList(list: CandidateList, page: PageHints): ReadyMade | undefined {
  const sample = entriesIn(list).slice(0, SAMPLE)
  const entries = sample.map(([{ owner, content }]) => owner?.content() ?? content)
  const heading = list.headings.findLast(({ content, topics }) => topics[0] ?? announcedBy(content.text)[0])
  const named = heading ? announcedBy(heading.content.text) : page.announced
  const enough = (kind: ReadyMade): number => (named.includes(kind) ? SOME : MOST)

  const areRows = sample[0]?.[0].owner?.kind === 'row'
  const haveSpeakers = (areRows && page.hasSpeakerColumn) || shareOf(sample, tellsOfEvent) >= MOST
  const mayBeEvents =
    named.includes('#events') || (haveSpeakers && !named.includes('#news') && !named.includes('#publications'))
  // A citation has a date too, so in other lists only a date that opens the entry counts.
  const isAnywhere = mayBeEvents || areRows || named.includes('#news')
  const dated = shareOf(entries, (entry) => {
    const date = datingOf(entry, page.lang)
    return date?.value.includes('-') && (date.leads || isAnywhere)
  })
  const works = (): boolean => areWorks(list, named, page)
  if (mayBeEvents && dated >= SOME && (named.includes('#events') || !heading || !works())) return '#events'
  if ((heading || dated < MOST || named.includes('#publications')) && works()) return '#publications'
  const isOfOtherThings = named.length === 0 && heading?.topics.some((topic) => OTHER_TOPICS.has(topic))
  if (isOfOtherThings && !page.announced.includes('#people')) return undefined
  if (dated >= enough('#news')) return '#news'
  if (shareOf(sample, (lines) => lines.slice(0, 2).some(namesOnePerson)) >= enough('#people')) return '#people'
  return areLinks(entries) ? '#links' : undefined
}

function areWorks(list: CandidateList, named: readonly ReadyMade[], { announced, title }: PageHints): boolean {
  const candidates = list.candidates.slice(0, SAMPLE)
  const isNamed = named.includes('#publications')
  const haveYears = shareOf(candidates, ({ lines }) => lines.some(({ isDated }) => isDated)) >= SOME
  if (!isNamed && (!haveYears || named.includes('#people'))) return false
  const least = isNamed || announced.length === 0 || announced.includes('#publications') ? TAKEN : SURELY_WORKS
  return shareOf(judge({ ...list, candidates }, title), (probability) => probability >= least) >= MOST
}

/** It has a time, a label such as "Speaker:", or a person on a line of their own below the first. */
const tellsOfEvent = (lines: readonly Line[]): boolean =>
  lines.some(({ content }) => OF_AN_EVENT.test(content.text)) || lines.slice(1, 4).some(namesOnePerson)

/** "Ana Ruiz (2019-2023)" and "Ana Ruiz, North University" each name one person. */
const namesOnePerson = ({ content }: Line): boolean => namesPerson(/^[^(（]{0,60}/.exec(content.text)?.[0].trim() ?? '')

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
