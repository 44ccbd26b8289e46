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

/**
 * The features of the line at an index. `open` holds the lines of the entry above it, unless a heading is above it.
 * `isRepeated` tells that the page has the same line many times.
 */
export function featuresOf(
  scope: Scope,
  lines: readonly Line[],
  at: number,
  open: readonly Line[] | undefined,
  isRepeated: boolean,
): string[] {
  const line = lines[at] as Line
  const [above, below] = [lines[at - 1], lines[at + 1]]
  const { role } = line
  const place = placeOf(line, above)
  const style = styleOf(line)
  const next = `next ${below?.role}`
  const nextPlace = `next ${below && placeOf(below, line)}`
  const features = [
    role,
    place,
    `${place}, ${role}`,
    `${place}, ${style}`,
    `${style}, ${role}`,
    `${style}, ${next}`,
    `${style}, ${nextPlace}`,
    `${style}, next ${below && styleOf(below)}`,
    `${style}, ${lengthOf(line)}`,
    `${role}, ${next}`,
    `${role}, ${nextPlace}`,
    `${role}, ${next}, next ${below?.isDated ? 'dated' : 'undated'}, ${place}`,
    `${role}, ${next}, then ${lines[at + 2]?.role}`,
    `${next}, ${nextPlace}`,
    `${place}, ${lengthOf(line)}`,
  ]
  if (below?.isDated && lines[at + 2]?.isDated && lines[at + 2]?.owner === line.owner)
    features.push(`${role}, above two years`)
  if (isRepeated) features.push('repeated', `repeated, ${role}`)
  if (line.content.text.endsWith(':')) features.push(`colon, ${nextPlace}`)
  if (!open || !above) return [...features, 'first', `first, ${role}`, `first, ${place}`, `first, ${style}`]
  return [...features, ...featuresAfter(open, scope, lines, at)]
}

/** How a line compares with the entry above it. */
function featuresAfter(open: readonly Line[], scope: Scope, lines: readonly Line[], at: number): string[] {
  const [above, line, below] = [lines[at - 1] as Line, lines[at] as Line, lines[at + 1]]
  const [role, place, style, next] = [line.role, placeOf(line, above), styleOf(line), `next ${below?.role}`]
  const first = open[0] as Line
  const earlier = open.slice(0, LINES_COMPARED)
  const parts = earlier.map((one) => PARTS[one.role] ?? '').join('')
  const has = `has ${[...'TNS'].filter((part) => parts.includes(part)).join('')}`
  const dates = `years ${earlier.some((one) => one.isDated)} ${line.isDated}`
  const look = line.look === first.look ? (line.look === above.look ? 'same look' : 'look of first') : 'other look'
  const sameRole = role === first.role ? 'role of first' : 'other role'
  const gap = gapBetween(scope, above, line)
  const box = boxOf(scope, first, above, line)
  const within = line.owner && line.owner === above.owner ? 'within' : 'apart'
  const features = [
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
    `${sameRole}, next ${below?.role === open[1]?.role ? 'role of second' : 'other role'}`,
    `${look}, next ${below?.look === open[1]?.look ? 'look of second' : 'other look'}`,
    `after ${above.role}, ${role}`,
    `after ${styleOf(above)}, ${style}`,
    `${gap}, ${place}`,
    `${gap}, ${role}`,
    `${gap}, ${box}`,
    `${gap}, first after ${gapBetween(scope, lines[at - open.length - 1], first)}`,
    `${box}, ${within}`,
    `${box}, ${role}`,
    `keys ${earlier.some(({ content }) => KEY.test(content.text))} ${KEY.test(line.content.text)}, ${within}`,
    `rank ${line.rank && first.rank ? Math.sign(line.rank - first.rank) : `${line.rank > 0} ${first.rank > 0}`}`,
    `lines ${Math.min(open.length, LINES_COMPARED)}, ${within}`,
  ]
  if (line.content.text.length > 20 && earlier.some(({ content }) => content.text === line.content.text))
    features.push('said above')
  if (/^[a-z(（]/.test(line.content.text)) features.push(`opens in lower case, ${within}`)
  if (/(?:[,，、:]| and)$/.test(above.content.text)) features.push(`after a comma, ${within}`)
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
  const tags = line.marks.map(({ element }) => element.tagName)
  if (tags[0] === 'summary' || tags[0] === 'caption' || looksLikeHeading(line.content)) return 'label'
  if (tags.includes('b') || tags.includes('strong')) return 'bold'
  return tags.includes('a') ? 'link' : tags.includes('i') || tags.includes('em') ? 'italic' : 'plain'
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
