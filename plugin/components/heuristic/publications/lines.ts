import { rankOf } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import type { PageContext } from '../../component.ts'
import { type Block, insideOf, isDated, joined, lookOf, type Stretch, textBlock } from '../entries/blocks.ts'
import { entriesOf } from '../entries/finder.ts'
import { furnitureIn } from '../entries/furniture.ts'
import { linesOf } from '../entries/paragraphs.ts'
import { BIBTEX, type Role, roleOf } from './roles.ts'

/** One line of a page as a reader sees it. Its role and its markup are worked out only if they are asked for. */
export class Line {
  readonly block: Block
  readonly content: Scope
  /** The entry that `#entry` puts it in. Headings and remarks have none. */
  readonly owner: Block | undefined
  readonly isDated: boolean
  private readonly scope: Scope
  private readonly siteNames: readonly string[]
  private knownRole: Role | undefined = undefined
  private knownMarks: Mark[] | undefined = undefined
  private knownLook: string | undefined = undefined

  constructor(scope: Scope, block: Block, owner: Block | undefined, siteNames: readonly string[]) {
    this.scope = scope
    this.block = block
    this.owner = owner
    this.siteNames = siteNames
    this.content = block.content()
    this.isDated = isDated(this.content.text)
  }

  get role(): Role {
    this.knownRole ??= roleOf(this.content, this.siteNames)
    return this.knownRole
  }

  /** The elements around its first character, innermost first. */
  get marks(): readonly Mark[] {
    if (this.knownMarks) return this.knownMarks
    const { scope, block } = this
    this.knownMarks = []
    let mark = scope.reading.marks[scope.firstMarkFrom(block.start + 1) - 1]
    for (; mark && mark.index >= scope.firstMark && this.knownMarks.length < DEEPEST; mark = mark.parent) {
      if (scope.endOf(mark) > block.start) this.knownMarks.push(mark)
    }
    return this.knownMarks
  }

  /** The same for lines that are set alike. */
  get look(): string {
    this.knownLook ??= this.marks.map(lookOf).join(' ')
    return this.knownLook
  }

  /** The rank of the heading element that it is in, or 0. */
  get rank(): number {
    const heading = this.marks.find(({ element }) => rankOf(element) > 0)
    return heading ? rankOf(heading.element) : 0
  }
}

/** Elements further out than this tell nothing about a line. Where end tags are missing, hundreds nest. */
const DEEPEST = 6
const SHORTEST_CITATION = 32
const LONGEST_BIBTEX = 5000

/** Every line of a scope, but for those of the site's menus, header and footer. */
export function linesIn(scope: Scope, page: PageContext, fields: readonly string[]): Line[] {
  const furniture = furnitureIn(scope)
  const lines: Line[] = []
  let [start, order, nextFurniture] = [0, scope.firstMark, 0]

  const isFurniture = (block: Block): boolean => {
    while (furniture[nextFurniture] && scope.endOf(furniture[nextFurniture] as Mark) <= block.start) nextFurniture++
    const mark = furniture[nextFurniture]
    return mark !== undefined && scope.startOf(mark) <= block.start
  }
  const add = (stretch: Stretch, owner?: Block): void => {
    for (const line of linesOf(scope, textBlock(scope, stretch), '\n')) {
      if (line.end === line.start) continue
      if (!owner && isFurniture(line)) page.leaveOut(line.content(), 'it is in a menu, a header or a footer')
      else for (const part of partsOf(scope, line)) lines.push(new Line(scope, part, owner, page.names))
    }
  }
  for (const entry of entriesOf(scope, page, fields, furniture)) {
    if (entry.start - start > 1) add({ start, end: entry.start, order, after: Math.max(order, entry.order) })
    add(insideOf(entry), entry)
    start = Math.max(start, entry.end)
    order = entry.after
  }
  add({ start, end: scope.text.length, order, after: Math.max(order, scope.lastMark) })
  return withWholeBibtex(scope, lines, page.names)
}

/** A BibTeX record counts as one line. */
function withWholeBibtex(scope: Scope, lines: readonly Line[], siteNames: readonly string[]): Line[] {
  const result: Line[] = []
  let recordEnd = -1
  for (const line of lines) {
    const last = result.at(-1)
    if (last && line.block.start < recordEnd) {
      const whole = joined(scope, [last.block, line.block])
      result[result.length - 1] = new Line(scope, whole, last.owner, siteNames)
    } else {
      if (BIBTEX.test(line.content.text)) recordEnd = line.block.start + lengthOfRecord(scope, line.block)
      result.push(line)
    }
  }
  return result
}

function lengthOfRecord({ text }: Scope, { start, end }: Block): number {
  let depth = 0
  for (let at = start; end > start && at < Math.min(text.length, start + LONGEST_BIBTEX); at++) {
    if (text[at] === '{') depth++
    else if (text[at] === '}' && --depth === 0) return at - start
  }
  return 0
}

/** A line that holds several works is cut into one for each. */
function partsOf(scope: Scope, line: Block): Block[] {
  if (line.end - line.start < 3 * SHORTEST_CITATION) return [line]
  const content = line.content()
  const starts = numberedStarts(content.text) ?? styledStarts(content)
  if (!starts) return [line]
  return starts.map((from, index) => {
    const [start, end] = [line.start + from, line.start + (starts[index + 1] ?? content.text.length)]
    const order = index === 0 ? line.order : scope.firstMarkFrom(start)
    const after = end === line.end ? line.after : Math.max(order, scope.firstMarkFrom(end))
    return textBlock(scope, { start, end, order, after })
  })
}

/** `[1] … 2019. [2] … 2020.`, as Markdown sets numbered works when no blank line parts them. */
function numberedStarts(text: string): number[] | undefined {
  const [, open = '', first, close = ''] = /^([[(]?)(\d{1,3})([\]).]) /.exec(text) ?? []
  if (!first) return undefined
  for (const step of [1, -1]) {
    const starts = [0]
    for (let [at, number] = [0, Number(first) + step]; ; number += step) {
      const next = text.indexOf(` ${open}${number}${close} `, at + SHORTEST_CITATION) + 1
      if (next === 0 || !isDated(text.slice(at, next)) || !/[.)\]。]/.test(text.charAt(next - 2))) break
      starts.push(next)
      at = next
    }
    if (starts.length > 1 && isDated(text.slice(starts.at(-1)))) return starts
  }
  return undefined
}

/** Inline elements of one class that fill a line, each with a year. A style sheet sets them as blocks. */
function styledStarts(line: Scope): number[] | undefined {
  const isPart = (mark: Mark): boolean => mark.end > mark.start && mark.end - mark.start < line.text.length
  const first = line.marks.find(isPart)
  if (!first?.element.properties.className || line.startOf(first) > 0) return undefined
  const starts: number[] = []
  for (let mark: Mark | undefined = first, end = 0; end < line.text.length; mark = line.reading.marks[mark.after]) {
    if (!mark || lookOf(mark) !== lookOf(first) || line.startOf(mark) > end + 1) return undefined
    const { text } = line.inside(mark)
    if (text.length < 2 * SHORTEST_CITATION || !isDated(text)) return undefined
    starts.push(line.startOf(mark))
    end = line.endOf(mark)
  }
  return starts
}
