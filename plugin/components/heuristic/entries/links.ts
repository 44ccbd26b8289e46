import { isBlock, rankOf } from '../../../html/elements.ts'
import { cleanText, type Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { isScriptUrl } from '../../../html/url.ts'
import { hasLetterOrDigit } from '../../../model/characters.ts'
import { shapeOf } from '../../../model/page.ts'
import type { Finding, GroupComponent, PageContext } from '../../component.ts'
import { isItem } from './blocks.ts'
import { markerLength, remainder, textFinding, warnOfLeftOut } from './edges.ts'
import { leadsWithinPage } from './labels.ts'
import { type Holder, holdersOf } from './link-holders.ts'

/** `#link-items`: each link of a list of links. */
export const linkItems: GroupComponent = {
  kind: 'group',
  fields: [
    shapeOf('link', {
      kind: 'link',
      repeats: true,
      fields: ['title', 'url', 'note', 'section'].map((label) => shapeOf(label)),
    }),
  ],
  read(scope, context) {
    const holders = withOwnLinks(holdersOf(scope, context.page), context.page)
    const descriptions = descriptionsAmong(holders)
    const described = new Set(descriptions.values())
    // What comes before the first link may be an introduction or a table's header.
    const first = holders.findIndex(({ links }) => links.length > 0)
    const unlinked = holders
      .filter(({ element }, index) => (index > first ? isItem(element) : element?.tagName === 'li'))
      .filter((holder) => holder.links.length === 0 && !described.has(holder))
    warnOfLeftOut(
      unlinked.map(({ content }) => content),
      'link',
      context,
    )
    return holders.flatMap((holder) => linksOf(holder, descriptions.get(holder)?.content, context.page))
  },
}

/** Keeps the links that are records. An entry whose links are all left out is left out too. */
function withOwnLinks(holders: readonly Holder[], page: PageContext): Holder[] {
  const seen = new Set<Mark['element']>()
  // Where the author points at a table of contents and nothing else, that is what is wanted.
  const isOnlyContents = holders.every(({ links }) => links.every(leadsWithinPage))
  const leadsAway = (link: Mark): boolean => (isOnlyContents || !leadsWithinPage(link)) && !isScriptUrl(hrefOf(link))
  return holders.flatMap((holder) => {
    // A cell that spans rows brings its link to each, and an icon often leads where the words beside it do.
    const worded = new Set(holder.links.filter(hasText).map(hrefOf))
    const isRepeat = (link: Mark): boolean => seen.has(link.element) || (!hasText(link) && worded.has(hrefOf(link)))
    const links = holder.links.filter(
      (link) => !isRepeat(link) && !isPermalink(link, holder.content) && leadsAway(link),
    )
    for (const { element } of links) seen.add(element)
    if (links.length > 0 || holder.links.length === 0)
      return { ...holder, links: withoutDescribing(holder.content, links) }
    if (!holder.links.some(leadsAway)) page.leaveOut(holder.content, 'it leads to no other page')
    return []
  })
}

const hasText = ({ start, end }: Mark): boolean => end > start

const hrefOf = ({ element }: Mark): string => String(element.properties.href)

/** The `#` or `¶` that a generator puts in a heading. */
const isPermalink = (link: Mark, line: Scope): boolean =>
  hrefOf(link).startsWith('#') &&
  link.parent !== undefined &&
  rankOf(link.parent.element) > 0 &&
  !hasLetterOrDigit(line.inside(link).text)

/** Where bare links and entries without a link take turns, each of those describes the link above it. */
function descriptionsAmong(holders: readonly Holder[]): Map<Holder, Holder> {
  const bare = (holder: Holder): boolean =>
    holder.links.length === 1 && notesOf(holder.content, holder.links).every((parts) => parts.length === 0)
  const pairs = holders.flatMap((holder, index): [Holder, Holder][] => {
    const next = holders[index + 1]
    return next?.links.length === 0 && next.element?.tagName !== 'li' && bare(holder) ? [[holder, next]] : []
  })
  return new Map(pairs.length * 2 >= holders.filter(({ links }) => links.length > 0).length ? pairs : [])
}

function linksOf(holder: Holder, description: Scope | undefined, page: PageContext): Finding[] {
  const { content, links } = holder
  const notes = notesOf(content, links)
  return links.map((link, index) => {
    const inside = content.inside(link)
    const url = page.resolveUrl(hrefOf(link))
    const title = titleIn(inside)
    const below = title === inside ? [] : [remainder(inside, title.text.length, inside.text.length)]
    const note = description ? [description] : [...below, ...(notes[index] ?? [])]
    const section =
      holder.section ?? page.headingAbove(content, { at: 0, nextMark: headingOf(link)?.index ?? link.index + 1 })
    const children: Finding[] = [
      { label: 'title', from: title, value: title.value || titleOfImage(link, inside) || url },
      { label: 'url', from: inside, value: url },
      ...textFinding('note', note),
    ]

    if (section?.text) children.push({ label: 'section', from: section })
    return { label: 'link', from: links.length === 1 ? content : inside, children }
  })
}

/** A link around blocks is a card, whose first line is its title. */
function titleIn(link: Scope): Scope {
  const lineEnd = link.text.indexOf('\n')
  return lineEnd > 0 && link.marks.some(({ element }) => isBlock(element)) ? link.slice(0, lineEnd) : link
}

const headingOf = ({ parent }: Mark): Mark | undefined =>
  parent && (rankOf(parent.element) ? parent : headingOf(parent))

function titleOfImage(link: Mark, inside: Scope): string | undefined {
  return [...inside.marks, link]
    .flatMap(({ element: { properties } }) => [properties.alt, properties.ariaLabel, properties.title])
    .map((text) => cleanText(String(text ?? '')).trim())
    .find(Boolean)
}

/** What may stand between two links of one rank: ` (old) | ` or `, and `. */
const BESIDE = /^(?: ?[(（][^()（）]*[)）])?[^\p{L}\p{N}(（[:：–—-]*(?:and|or|und|et|と|や|および)? ?$/u
/** The line so far is a bullet or a label, as `Maps: ` is. */
const OPENS_LINE = /\n(?:[^\p{L}\n(（[]*|[^\n.。]{1,32}[:：] ?)$/u
/** In `Atlas – old charts | Gauge – tides`, the second link ends one description and has one of its own. */
const [ENDS_DESCRIPTION, OPENS_DESCRIPTION] = [/[|｜·•/／,;.、。] ?$/, /^(?: [-–—] |[:：] ?)\p{L}/u]
const CONJUNCTION = /^\P{L}*(?:and|or|und|et|と|や|および)\P{L}*$/u

/**
 * Leaves out the links in an entry's description, as `Source` is in `Atlas - Old charts. (Source)`. In running text,
 * which does not open with a link, no link describes another.
 */
function withoutDescribing(entry: Scope, links: readonly Mark[]): Mark[] {
  const [first] = links
  if (!first || !OPENS_LINE.test(`\n${entry.text.slice(0, entry.startOf(first))}`)) return [...links]
  let last = first
  return links.filter((link, at) => {
    const between = entry.text.slice(entry.endOf(links[at - 1] ?? link), entry.startOf(link))
    const after = entry.text.slice(entry.endOf(link), entry.endOf(link) + 4)
    const isNextEntry = ENDS_DESCRIPTION.test(between) && OPENS_DESCRIPTION.test(after)
    const isOwn =
      at === 0 || isNextEntry || OPENS_LINE.test(between) || (last === links[at - 1] && BESIDE.test(between))
    if (isOwn) last = link
    return isOwn
  })
}

/** For each link of an entry, the parts of the entry that are about it: what follows it, and what opens its line. */
function notesOf(entry: Scope, links: readonly Mark[]): Scope[][] {
  const { text } = entry
  let from = markerLength(text)
  return links.map((link, index) => {
    const [start, end] = [entry.startOf(link), entry.endOf(link)]
    const next = links[index + 1]
    const nextStart = next ? entry.startOf(next) : text.length
    const between = text.slice(end, nextStart)
    const lineBreak = next ? between.lastIndexOf('\n') : -1
    const to = lineBreak < 0 ? nextStart : end + lineBreak
    const before = remainder(entry, Math.min(from, start), start)
    from = to
    if (next && CONJUNCTION.test(between)) return [before].filter(isTelling)
    return [before, remainder(entry, end, Math.max(end, to))].filter(isTelling)
  })
}

const isTelling = ({ text }: Scope): boolean => hasLetterOrDigit(text)
