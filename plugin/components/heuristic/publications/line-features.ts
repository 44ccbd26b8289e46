import { isBlock, isCell } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { isItem } from '../entries/blocks.ts'
import { columnsOf, looksLikeHeading } from '../entries/labels.ts'
import type { Line } from './lines.ts'
import type { Role } from './roles.ts'

/** The parts of a work that each role gives: a title, names, or a source. */
const PARTS: Partial<Record<Role, string>> = {
  citation: 'TN',
  byline: 'NS',
  names: 'N',
  title: 'T',
  'dated-title': 'TS',
  source: 'S',
  'title-field': 'T',
  'author-field': 'N',
  field: 'S',
}
const KEY = /^(?:\[[A-Z]{0,2}\d{1,3}\]|\(?\d{1,3}[.)](?!\d)|[•・●○■*-] )/
/** An entry's first lines show what it is. Looking no further keeps the time linear. */
const LINES_COMPARED = 8

/** All that the model is told of a line. Most lines of a list have the same signs as an earlier one. */
export interface Signs {
  readonly own: ReturnType<typeof ownSigns>
  /** Undefined for a line with no entry above it. */
  readonly after: ReturnType<typeof signsAfter> | undefined
}

/**
 * The signs of the line at an index. `open` holds the lines of the entry above it, unless a heading is above it.
 * `isRepeated` tells that the page has the same line many times.
 */
export const signsOf = (
  scope: Scope,
  lines: readonly Line[],
  at: number,
  open: readonly Line[] | undefined,
  isRepeated: boolean,
): Signs => ({
  own: ownSigns(lines, at, isRepeated),
  after: open && at > 0 ? signsAfter(open, scope, lines, at) : undefined,
})

/** The same for lines with the same signs. */
export const keyOf = ({ own, after }: Signs): string => `${Object.values(own)},${Object.values(after ?? {})}`

function ownSigns(lines: readonly Line[], at: number, isRepeated: boolean) {
  const [above, line, below, third] = [lines[at - 1], lines[at] as Line, lines[at + 1], lines[at + 2]]
  return {
    role: line.role,
    place: placeOf(line, above),
    style: styleOf(line),
    length: lengthOf(line),
    nextRole: below?.role,
    nextPlace: below && placeOf(below, line),
    nextStyle: below && styleOf(below),
    nextYear: below?.isDated ? 'dated' : 'undated',
    thirdRole: third?.role,
    isAboveTwoYears: below?.isDated && third?.isDated && third.owner === line.owner,
    isRepeated,
    endsInColon: line.content.text.endsWith(':'),
  }
}

/** How a line compares with the entry above it. */
function signsAfter(open: readonly Line[], scope: Scope, lines: readonly Line[], at: number) {
  const [above, line, below] = [lines[at - 1] as Line, lines[at] as Line, lines[at + 1]]
  const { text } = line.content
  const first = open[0] as Line
  const earlier = open.slice(0, LINES_COMPARED)
  const part = (letter: string): string => (earlier.some(({ role }) => PARTS[role]?.includes(letter)) ? letter : '')
  return {
    has: `has ${part('T')}${part('N')}${part('S')}`,
    dates: `years ${earlier.some((one) => one.isDated)} ${line.isDated}`,
    look: line.look === first.look ? (line.look === above.look ? 'same look' : 'look of first') : 'other look',
    sameRole: line.role === first.role ? 'role of first' : 'other role',
    nextSameRole: below?.role === open[1]?.role ? 'role of second' : 'other role',
    nextLook: below?.look === open[1]?.look ? 'look of second' : 'other look',
    roleAbove: above.role,
    styleAbove: styleOf(above),
    gap: gapBetween(scope, above, line),
    firstGap: gapBetween(scope, lines[at - open.length - 1], first),
    box: boxOf(scope, first, above, line),
    within: line.owner && line.owner === above.owner ? 'within' : 'apart',
    keys: `keys ${earlier.some(({ content }) => KEY.test(content.text))} ${KEY.test(text)}`,
    rank: line.rank && first.rank ? Math.sign(line.rank - first.rank) : `${line.rank > 0} ${first.rank > 0}`,
    lineCount: earlier.length,
    isSaidAbove: text.length > 20 && earlier.some(({ content }) => content.text === text),
    opensInLowerCase: /^[a-z(（]/.test(text),
    followsComma: /(?:[,，、:]| and)$/.test(above.content.text),
  }
}

/** The features of a line: its signs, alone and in combination. */
export function featuresOf({ own, after }: Signs): string[] {
  const { role, place, style, length } = own
  const next = `next ${own.nextRole}`
  const nextPlace = `next ${own.nextPlace}`
  const features = [
    role,
    place,
    `${place}, ${role}`,
    `${place}, ${style}`,
    `${style}, ${role}`,
    `${style}, ${next}`,
    `${style}, ${nextPlace}`,
    `${style}, next ${own.nextStyle}`,
    `${style}, ${length}`,
    `${role}, ${next}`,
    `${role}, ${nextPlace}`,
    `${role}, ${next}, next ${own.nextYear}, ${place}`,
    `${role}, ${next}, then ${own.thirdRole}`,
    `${next}, ${nextPlace}`,
    `${place}, ${length}`,
  ]
  if (own.isAboveTwoYears) features.push(`${role}, above two years`)
  if (own.isRepeated) features.push('repeated', `repeated, ${role}`)
  if (own.endsInColon) features.push(`colon, ${nextPlace}`)
  if (!after) return [...features, 'first', `first, ${role}`, `first, ${place}`, `first, ${style}`]
  const { has, dates, look, sameRole, gap, box, within } = after
  features.push(
    `${has}, ${role}`,
    `${has}, ${role}, ${within}`,
    `${has}, ${role}, ${next}`,
    `${has}, ${place}`,
    `${has}, ${look}, ${within}`,
    `${dates}, ${place}`,
    `${dates}, ${role}, ${within}`,
    `${look}, ${place}`,
    `${look}, ${style}`,
    `${look}, ${sameRole}`,
    `${look}, ${role}`,
    `${sameRole}, ${role}, ${within}`,
    `${sameRole}, next ${after.nextSameRole}`,
    `${look}, next ${after.nextLook}`,
    `after ${after.roleAbove}, ${role}`,
    `after ${after.styleAbove}, ${style}`,
    `${gap}, ${place}`,
    `${gap}, ${role}`,
    `${gap}, ${box}`,
    `${gap}, first after ${after.firstGap}`,
    `${box}, ${within}`,
    `${box}, ${role}`,
    `${after.keys}, ${within}`,
    `rank ${after.rank}`,
    `lines ${after.lineCount}, ${within}`,
  )
  if (after.isSaidAbove) features.push('said above')
  if (after.opensInLowerCase) features.push(`opens in lower case, ${within}`)
  if (after.followsComma) features.push(`after a comma, ${within}`)
  return features
}

/** What `#entry` makes of a line. */
function placeOf({ owner }: Line, above: Line | undefined): string {
  if (!owner) return 'outside entries'
  const kind = isItem(owner.element) ? owner.element?.tagName : owner.element ? 'box' : 'text'
  if (owner !== above?.owner) return `opens ${kind}`
  return `in ${owner.end - owner.start > 1500 ? 'long ' : ''}${kind}`
}

function styleOf(line: Line): string {
  if (line.rank > 0) return line.rank > 2 ? 'small heading' : 'large heading'
  const innermost = line.marks.at(0)?.element.tagName
  if (innermost === 'summary' || innermost === 'caption' || looksLikeHeading(line.content)) return 'label'
  const isIn = (tag: string): boolean => line.marks.some(({ element }) => element.tagName === tag)
  if (isIn('b') || isIn('strong')) return 'bold'
  return isIn('a') ? 'link' : isIn('i') || isIn('em') ? 'italic' : 'plain'
}

const lengthOf = ({ content }: Line): string => `length ${Math.round(Math.log2(columnsOf(content.text)))}`

/** What parts two lines: a rule, a blank line, the start of a cell or of another block, or only a line break. */
function gapBetween(scope: Scope, above: Line | undefined, { block }: Line): string {
  if (!above) return 'nothing'
  const between = scope.reading.marks.slice(scope.firstMarkFrom(above.block.end), scope.firstMarkFrom(block.start + 1))
  if (between.some(({ element }) => element.tagName === 'hr')) return 'rule'
  if (scope.text.startsWith('\n\n', block.start - 2)) return 'blank line'
  const blocks = between.filter(({ element }) => isBlock(element))
  if (blocks[0] && isCell(blocks[0].element)) return 'cell'
  return blocks.length > 0 ? 'block' : 'break'
}

/** Whether a line is in the smallest element that holds the entry so far, and whether that element began with it. */
function boxOf(scope: Scope, first: Line, above: Line, line: Line): string {
  const holds = (mark: Mark, { block }: Line): boolean => scope.endOf(mark) >= block.end
  const own = first.marks.filter((mark) => scope.startOf(mark) === first.block.start && isBlock(mark.element))
  const shared = own.find((mark) => holds(mark, line))
  if (shared && shared.end - shared.start < 600) return 'in its small box'
  if (own.some((mark) => holds(mark, above) && !holds(mark, line)))
    return first === above ? 'after its line' : 'after its box'
  return shared ? 'in its large box' : 'no box'
}
