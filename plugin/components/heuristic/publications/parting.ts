import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { type Block, elementBlock, insideOf, isItem, joined, lengthOf, textBlock } from '../entries/blocks.ts'
import { columnsOf, hasLink, withoutColon } from '../entries/labels.ts'
import { isDated, lookOf } from '../entries/likeness.ts'
import { linesOf } from '../entries/paragraphs.ts'
import { isSectionLabel } from '../entries/sections.ts'
import type { KnownNames } from '../names/known.ts'
import { Line, type Role, SHORTEST_CITATION } from './line.ts'

const MOST_OF_IT = 0.7
const FEWEST_LINES = 6
/** Initials and then a sentence, as an entry has that stands under its year. */
const SIGNED = /^[^\n]{0,24}\p{Lu}\.[^\n]*\p{Ll}{3}["”]?[.?,]["”]? .*\p{L}{3}/u
const KEY = /^([[(]?)(\d{1,3})([\]).]) /

const mayCite = (line: string): boolean => isDated(line) || SIGNED.test(line)

/** The publications in an entry that holds several, as a cell or a `dd` for a whole year does. */
export function parted(scope: Scope, entry: Block, known: KnownNames): Block[] {
  const text = scope.text.slice(entry.start, entry.end)
  const listed =
    listedIn(scope, entry, known) ??
    styledIn(scope, entry) ??
    keyedIn(scope, entry, text) ??
    numberedIn(scope, entry, text) ??
    signedIn(scope, entry, text, known)
  if (listed) return listed
  // An item may give one work twice: in two languages, or with its erratum.
  const fewest = entry.element?.tagName === 'li' ? 3 : 2
  if (!text.includes('\n') || text.split('\n').filter(mayCite).length < fewest) return [entry]
  for (const gap of ['\n\n', '\n']) {
    const parts = linesOf(scope, entry, gap)
    const whole = worksAmong(scope, parts, known)
    if (whole.length >= fewest && lengthOf(whole) >= MOST_OF_IT * text.length)
      return around(scope, new Set(whole), parts, entry.section).flatMap((part) => parted(scope, part, known))
  }
  return [entry]
}

/** The items of the lists in an entry, where they are the works and what stands over them is a meeting or a label. */
function listedIn(scope: Scope, entry: Block, known: KnownNames): Block[] | undefined {
  const items: Block[] = []
  for (let order = entry.order + 1; order < entry.after; order++) {
    const mark = scope.reading.marks[order] as Mark
    if (mark.element.tagName !== 'li' || mark.end === mark.start) continue
    items.push(elementBlock(scope, mark))
    order = mark.after - 1
  }
  const [first] = items
  if (!first) return undefined
  const above = (item: Block, { end, after }: Pick<Block, 'end' | 'after'>): Block =>
    textBlock(scope, { start: end, end: item.start, order: after, after: item.order })
  const opening = { end: entry.start, after: entry.order }
  const lead = rolesOf(scope, above(first, opening), known)
  if (lead.some((role) => role === 'citation' || role === 'byline' || (role === 'title' && items.length === 1)))
    return undefined
  const works = items.filter((item) => holdsWork(rolesOf(scope, item, known)))
  if (works.length * 2 <= items.length) return undefined
  let { section } = entry
  return items.flatMap((item, index) => {
    const label = linesOf(scope, above(item, items[index - 1] ?? opening), '\n')
      .at(-1)
      ?.content()
    if (label?.text) section = withoutColon(label)
    return parted(scope, { ...item, section }, known)
  })
}

/** Inline elements of one class that a style sheet sets as blocks, each a dated sentence. */
function styledIn(scope: Scope, entry: Block): Block[] | undefined {
  if (isItem(entry.element)) return undefined
  const parts: Block[] = []
  for (let { order } = insideOf(entry); order < entry.after; ) {
    const mark = scope.reading.marks[order] as Mark
    const part = elementBlock(scope, mark)
    if (part.start === entry.start && part.end === entry.end)
      return styledIn(scope, { ...part, section: entry.section })
    const text = scope.text.slice(part.start, part.end)
    const isAlike = mark.element.properties.className && lookOf(part) === lookOf(parts[0] ?? part)
    if (!isAlike || columnsOf(text) < 2 * SHORTEST_CITATION || !isDated(text) || text.includes('\n')) return undefined
    parts.push({ ...part, section: entry.section })
    order = mark.after
  }
  return parts.length > 1 && lengthOf(parts) + parts.length > entry.end - entry.start ? parts : undefined
}

/** The brackets of the number that a text begins with, if it has one. */
export const keyOf = (text: string): string | undefined => KEY.exec(text)?.[0].replace(/\d+/, '')

/** Works that each begin a line with `[1]`, below at most a label. `3.` could as well begin a meeting's name. */
function keyedIn(scope: Scope, entry: Block, whole: string): Block[] | undefined {
  if (!whole.includes('\n[')) return undefined
  const texts = whole.split(/\n+/)
  const first = texts.slice(0, 2).findIndex(keyOf)
  const key = keyOf(texts[first] ?? '')
  const isKeyed = (text: string): boolean => keyOf(text) === key && columnsOf(text) >= SHORTEST_CITATION
  const isLabelled = first === 0 || columnsOf(texts[0] as string) < SHORTEST_CITATION
  if (!key?.startsWith('[') || !isLabelled || texts.filter(isKeyed).length < 2) return undefined
  const lines = linesOf(scope, entry, '\n')
  const section = first > 0 ? withoutColon((lines[0] as Block).content()) : entry.section
  const works: Block[][] = []
  for (const line of lines.slice(first)) {
    if (works.length === 0 || isKeyed(line.content().text)) works.push([line])
    else works.at(-1)?.push(line)
  }
  return works.map((own) => ({ ...joined(scope, own), section }))
}

/** Numbered works that run on in one line, as Markdown sets them when no blank line parts them. */
function numberedIn(scope: Scope, entry: Block, text: string): Block[] | undefined {
  const [, open = '', first, close = ''] = KEY.exec(text) ?? []
  if (!first) return undefined
  for (const step of [1, -1]) {
    const starts = [0]
    for (let [at, number] = [0, Number(first) + step]; ; number += step) {
      const next = text.indexOf(` ${open}${number}${close} `, at + SHORTEST_CITATION) + 1
      if (next === 0 || !isDated(text.slice(at, next)) || !/[.)\]。]/.test(text.charAt(next - 2))) break
      starts.push(next)
      at = next
    }
    if (starts.length < 2 || !isDated(text.slice(starts.at(-1)))) continue
    return starts.map((from, index) => {
      const [start, end] = [entry.start + from, entry.start + (starts[index + 1] ?? text.length)]
      const order = index === 0 ? insideOf(entry).order : scope.firstMarkFrom(start)
      const after = end === entry.end ? entry.after : Math.max(order, scope.firstMarkFrom(end))
      return { ...textBlock(scope, { start, end, order, after }), section: entry.section }
    })
  }
  return undefined
}

/** The lines of an entry in which a title and its byline come again and again, to be gathered anew. */
function signedIn(scope: Scope, entry: Block, text: string, known: KnownNames): Block[] | undefined {
  if (entry.kind === 'item' || text.split(/\n+/, FEWEST_LINES).length < FEWEST_LINES) return undefined
  const roles = rolesOf(scope, entry, known)
  const pairs = (step: number): number =>
    roles.filter((role, at) => role === 'byline' && roles[at + step] === 'title').length
  if (Math.max(pairs(-1), pairs(1)) < 2) return undefined
  return linesOf(scope, entry, '\n').map((line) => ({ ...line, section: entry.section }))
}

const holdsWork = (roles: readonly Role[]): boolean =>
  roles.includes('citation') || (roles.includes('byline') && roles.includes('title'))

/** A work has one list of authors, so beside a whole work, a dated line of authors is another. */
function worksAmong(scope: Scope, parts: readonly Block[], known: KnownNames): Block[] {
  const roles = parts.map((part) => {
    const { text } = part.content()
    return columnsOf(text) >= SHORTEST_CITATION && text.split('\n').some(mayCite) ? rolesOf(scope, part, known) : []
  })
  const hasWork = roles.some((own) => own.length === 1 && holdsWork(own))
  return parts.filter((_, at) => holdsWork(roles[at] ?? []) || (hasWork && roles[at]?.join() === 'byline'))
}

const rolesOf = (scope: Scope, part: Block, known: KnownNames): Role[] =>
  linesOf(scope, part, '\n').map((line) => new Line(scope, line, known).role)

/** What is no publication heads those after it, or is part of the one before it. */
function around(scope: Scope, whole: Set<Block>, parts: readonly Block[], outer: Scope | undefined): Block[] {
  const entries: Block[] = []
  let section = outer
  for (const part of parts) {
    const [last, content] = [entries.at(-1), part.content()]
    const isShort = columnsOf(content.text) < SHORTEST_CITATION
    if (whole.has(part) || (!isShort && isDated(content.text))) entries.push({ ...part, section })
    else if (isSectionLabel(content.text) || (!last && isShort && !hasLink(content))) section = withoutColon(content)
    else if (last) entries[entries.length - 1] = joined(scope, [last, part])
  }
  return entries
}
