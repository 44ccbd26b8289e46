import type { Element } from 'hast'
import { isItem } from '../../components/heuristic/entries/blocks.ts'
import { markerLength } from '../../components/heuristic/entries/edges.ts'
import { columnsOf } from '../../components/heuristic/entries/labels.ts'
import { namesPerson } from '../../components/heuristic/entries/persons.ts'
import { type Dating, datingOf } from '../../components/heuristic/news/entry-date.ts'
import { isLink } from '../../html/elements.ts'
import type { Scope } from '../../html/scope.ts'
import { shareOf } from './kinds.ts'
import type { Trial, Trials } from './trial.ts'

const MOST = 0.7
/** Shorter entries are not citations. */
const CITATION_COLUMNS = 45
const POLITE_SENTENCE = /(?:ます|ました|です|でした)(?:$|[。．！!(（ ])/

/** The ready-made expression that suits some entries, if one does. */
export function readyMade(element: Element, entries: readonly Scope[], trials: Trials): Trial | undefined {
  const { lang } = trials.contextOf(element)
  const dates = entries.map((entry) => datingOf(entry, lang))
  const hasMonth = (date: Dating | undefined): boolean => date?.value.includes('-') === true
  const datesAlone = shareOf(dates, (date) => date?.rest.length === 0)
  const leading = dates.filter((date) => date?.leads && hasMonth(date)).length
  // The text may go on in paragraphs below the date's.
  const hasSequels = datesAlone > 0.2 || (leading > 2 && !entries.some(({ element }) => isItem(element)))
  const opensWithDate = leading >= (hasSequels ? 0.25 : 0.6) * dates.length
  const areDated = shareOf(dates, (date) => date?.leads || hasMonth(date)) >= MOST
  // Of these, `#links` would leave out whoever has no page.
  const arePeople = shareOf(entries, (entry) => entry.text.split('\n', 2).some(namesPerson) && !isOneLink(entry)) >= 0.6
  const tried = (expression: string, suits: boolean): Trial | undefined =>
    suits ? trials.firstOf(element, [expression]) : undefined
  const papers = tried('#publications', !arePeople && mayBeCitations(entries))
  const [authors, venues, years] = ['authors', 'venue', 'year'].map((label) => papers && mostHave(papers, label))
  const isSure = papers !== undefined && papers.messages.length <= 0.3 * papers.records.length
  if (isSure && authors && venues && years) return papers
  // Without authors, a title with a place and a day is news.
  const hasDays = shareOf(dates, (date) => date?.value.length === 10) >= MOST
  const areCitations = authors
    ? years || (isSure && venues && entries.length > 1 && shareOf(entries, isCard) < 0.5)
    : isSure && venues && years && !hasDays
  return (
    tried('#news', opensWithDate && datesAlone < MOST) ??
    (areCitations ? papers : undefined) ??
    tried('#links', !arePeople && isListOfLinks(entries)) ??
    tried('#news', !arePeople && areDated && datesAlone < MOST)
  )
}

const mayBeCitations = (entries: readonly Scope[]): boolean =>
  shareOf(entries, ({ text }) => columnsOf(text) >= CITATION_COLUMNS && !POLITE_SENTENCE.test(text)) >= 0.6

const isCard = ({ text, marks }: Scope): boolean =>
  /@|\[at\]/.test(text) || marks.some(({ element }) => element.tagName === 'img')

const isOneLink = ({ text, marks }: Scope): boolean =>
  marks.some(
    ({ element, start, end }) =>
      isLink(element) && end - start === text.length && String(element.properties.href).includes('//'),
  )

const mostHave = ({ records }: Trial, label: string): boolean =>
  shareOf(records, ({ children }) => children.some((child) => child.label === label)) >= 0.6

/** Links open the entries, or are most of their text. Entries without one may describe those above them. */
function isListOfLinks(entries: readonly Scope[]): boolean {
  const linkShare = (entry: Scope): number => {
    const links = entry.marks.filter(({ element }) => isLink(element))
    const [first] = links
    if (!first) return entry.element && isLink(entry.element) ? 1 : 0
    const opens =
      entry.startOf(first) <= markerLength(entry.text) && !`${first.element.properties.href}`.startsWith('mailto:')
    return opens ? 1 : links.reduce((sum, { start, end }) => sum + end - start, 0) / (entry.text.length || 1)
  }
  const linked = entries.map((entry) => linkShare(entry) >= 0.5)
  const areDescribed = shareOf([...linked.keys()], (index) => linked[index] !== linked[index - 1]) >= 0.8
  return shareOf(linked, Boolean) >= (areDescribed && entries.length >= 4 ? 0.4 : 0.6)
}
