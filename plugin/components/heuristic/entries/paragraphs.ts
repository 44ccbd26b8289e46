import { isBlock, isLink } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import {
  type Block,
  firstIn,
  insideOf,
  isDated,
  isHeading,
  isWorthReading,
  joined,
  lookOf,
  textBlock,
} from './blocks.ts'
import { isBoldLine, isTitleOfPost, looksLikeHeading, namesPerson } from './labels.ts'
import { hasOnlyDetails, type Series } from './series.ts'

/** How a container's loose blocks divide into entries: as they stand, or at a blank line, or at every line break. */
type Division = 'block' | '\n\n' | '\n'

const FOOTNOTE = /\n\n[※*＊†].*$/

/** `series` holds the loose blocks of one container, as they stand side by side between its headings and lists. */
export function divisionOf(series: readonly (readonly Block[])[]): Division {
  const isNoLabel = (block: Block): boolean => !looksLikeHeading(block.content())
  const isRepeated = series.some((blocks) => blocks.findIndex(isNoLabel) < blocks.findLastIndex(isNoLabel))
  const texts = series.flat().map((block) => block.content().text)
  const longest = texts.reduce((most, text) => (text.length > most.length ? text : most), '')
  // One long run of lines with a remark above or below it is not a list of two paragraphs.
  const isOneRun = longest.length > 0.8 * texts.join('').length && longest.split('\n').length > 5
  const hasCards = series.flat().some((block) => block.content().marks.some(({ element }) => isBlock(element)))
  if (hasCards || (isRepeated && !isOneRun)) return 'block'
  return texts.some((text) => text.replace(FOOTNOTE, '').includes('\n\n')) ? '\n\n' : '\n'
}

/** The entries, and the labels between them, that loose blocks make. */
export function paragraphsOf(scope: Scope, blocks: readonly Block[], division: Division): Block[] {
  const parts =
    division === 'block' ? inCycles(scope, blocks) : blocks.flatMap((block) => linesOf(scope, block, division))
  return withProfiles(scope, division === '\n' ? parts : withDatedLines(scope, parts))
}

/** `<p class="title">`, `<p class="authors">`, `<p class="title">`…: each turn of the cycle is one entry. */
function inCycles(scope: Scope, blocks: readonly Block[]): readonly Block[] {
  const looks = blocks.map(lookOf)
  // A block like no other may head them.
  const first = looks.lastIndexOf(looks[0] as string) === 0 ? 1 : 0
  const starts = [...looks.keys()].filter((index) => looks[index] === looks[first])
  const turns = starts.map((start, index) => blocks.slice(start, starts[index + 1]))
  const isTurn = (turn: Block[]): boolean =>
    turn.length > 1 &&
    new Set(turn.map(lookOf)).size === turn.length &&
    !looksLikeHeading((turn[0] as Block).content()) &&
    !turn.every((block) => isDated(block.content().text))
  const isCycle = turns.length > 1 && turns.every(isTurn)
  return isCycle ? [...blocks.slice(0, first), ...turns.map((turn) => joined(scope, turn))] : blocks
}

/** A person's name in bold makes one entry with the few lines below it. */
function withProfiles(scope: Scope, parts: readonly Block[]): Block[] {
  const groups: Series[] = []
  for (const part of parts) if (isBoldLine(part.content()) || !groups.at(-1)?.push(part)) groups.push([part])
  const isProfile = (group: Series): boolean =>
    hasOnlyDetails(group) &&
    isBoldLine(group[0].content()) &&
    group.every((part, at) => namesPerson(part.content().text) === (at === 0))
  const opens = groups[0] !== undefined && isBoldLine(groups[0][0].content())
  return opens ? groups.flatMap((group) => (isProfile(group) ? joined(scope, group) : group)) : [...parts]
}

/** A paragraph with a date on each line is a list, though other paragraphs stand beside it. */
function withDatedLines(scope: Scope, parts: readonly Block[]): Block[] {
  const candidates = parts.map((part) => {
    const lines = linesOf(scope, part, part.content().text.includes('\n\n') ? '\n\n' : '\n')
    const isLabelled = lines.length > 1 && looksLikeHeading((lines[0] as Block).content())
    const isPost = (): boolean =>
      firstIn(scope, part, isHeading) !== undefined && isTitleOfPost((lines[0] ?? part).content().text)
    const areDated =
      lines.length > 1 && lines.slice(Number(isLabelled)).every((line) => isDated(line.content().text)) && !isPost()
    return { part, lines, areDated }
  })
  const isList = candidates.some(({ lines, areDated }) => areDated && lines.length > 2)
  return candidates.flatMap(({ part, lines, areDated }) => (isList && areDated ? lines : part))
}

/** A block cut at each gap that is not inside a link. */
export function linesOf(scope: Scope, block: Block, gap: string): Block[] {
  const content = block.content()
  if (content.reading !== scope.reading || !content.text.includes(gap)) return [block]
  const links = content.marks.filter(({ element }) => isLink(element))
  const lines: Block[] = []
  let { start, order } = insideOf(block)
  let link = 0
  for (const { index } of content.text.matchAll(new RegExp(`${gap}\n*|$`, 'g'))) {
    const end = block.start + index
    while (links[link] && scope.endOf(links[link] as Mark) <= end) link++
    if (links[link] && scope.startOf(links[link] as Mark) < end) continue
    const after = end === block.end ? block.after : Math.max(order, scope.firstMarkFrom(end))
    lines.push(textBlock(scope, { start, end, order, after }))
    start = end
    order = after
  }
  return lines.filter((line) => isWorthReading(line.content()))
}
