import type { Element } from 'hast'
import { cellsOf, isBlock } from '../../../html/elements.ts'
import type { Scope } from '../../../html/scope.ts'
import { groupBy } from '../../../model/collections.ts'
import { kept, memoised, once } from '../../../model/lazy.ts'
import { type Block, firstIn, insideOf, isDated, isList } from '../entries/blocks.ts'
import { lazyClassifier } from '../learnt/classifier.ts'
import { featuresOf, keyOf, signsOf } from './line-features.ts'
import type { Line } from './lines.ts'

/** What a line does: it begins an entry, continues the one above it, or heads those below it. */
export type Step = 'begin' | 'continue' | 'heading'

/** A heading, or the lines of one entry. */
export interface Group {
  readonly isHeading: boolean
  readonly lines: [Line, ...Line[]]
}

/** Chooses the step of a line from its features. Training passes its own, to learn from the right steps. */
export type StepChooser = (features: string[], line: Line) => Step

const model = lazyClassifier<Step>(import.meta.url, './line-steps.json')

const LONGEST_HEADING = 100
/** A line that a page has this often, such as "Show BibTeX", is part of a template. */
const REPEATED = 4
const SHORTEST_CITATION = 40
const SHORTEST_ABSTRACT = 200
const MOST_LINES = 10

/** Reads the lines from the top, and decides for each whether it belongs to the entry above it. */
export function groupLines(scope: Scope, lines: readonly Line[], choose?: StepChooser): Group[] {
  const groups: Group[] = []
  const byText = once(() => groupBy(lines, ({ content }) => content.text))
  const isRepeated = ({ content }: Line): boolean => (byText().get(content.text)?.length ?? 0) >= REPEATED
  const itemOf = memoised((owner: Block) => itemIn(scope, owner))
  const steps = new Map<string, Step>()
  const chosenStep = (line: Line, at: number, open: readonly Line[] | undefined): Step => {
    const signs = signsOf(scope, lines, at, open, isRepeated(line))
    return choose ? choose(featuresOf(signs), line) : kept(steps, keyOf(signs), () => model().best(featuresOf(signs)))
  }
  for (const [at, line] of lines.entries()) {
    const last = groups.at(-1)
    const open = last?.isHeading ? undefined : last?.lines
    const step = settledStep(line, lines[at - 1], open, itemOf) ?? chosenStep(line, at, open)
    if (step === 'continue' && open) open.push(line)
    else groups.push({ isHeading: step === 'heading' && mayBeHeading(line), lines: [line] })
  }
  return groups
}

/** What the markup says of an entry of `#entry`. */
interface Item {
  /** It is a list item, a row or a card that is too small to hold several works. */
  readonly isSingle: boolean
  /** It also has a year, and is long enough to be a whole work. */
  readonly standsAlone: boolean
  /** Its list is the annotated element, or has more items than one work has lines. */
  readonly isOneOfMany: boolean
}

function itemIn(scope: Scope, owner: Block): Item {
  const { element, start, end } = owner
  const lines = scope.text.slice(start, end).split(/\n+/, MOST_LINES + 1)
  const isSingle = element !== undefined && isSmall(element, lines) && !firstIn(scope, insideOf(owner), isList)
  const list = scope.reading.marks[owner.order]?.parent?.element
  const hasMany = (): boolean => (list ? hasManyItems(list) : scope.element !== undefined && isList(scope.element))
  return {
    isSingle,
    standsAlone: isSingle && end - start >= SHORTEST_CITATION && lines.some(isDated),
    isOneOfMany: isSingle && element.tagName === 'li' && hasMany(),
  }
}

/** Whether an element has too few lines, or too few years, for several works. */
function isSmall(element: Element, lines: readonly string[]): boolean {
  const { tagName } = element
  if (tagName === 'tr' && lines.length <= cellsOf(element).length) return true
  if (lines.length > MOST_LINES) return false
  const dated = lines.filter(isDated)
  // An item may give one work twice: in two languages, or with its erratum.
  if (tagName === 'li') return dated.filter((line) => line.length >= SHORTEST_CITATION).length < 3
  // A card has a title, names and a venue. A first line that has the year, or is short, may be a heading.
  const [first = ''] = lines
  const isCard = lines.length > 2 && dated.length === 1 && first.length >= SHORTEST_CITATION && !isDated(first)
  return isCard && /^(?:tr|div|article)$/.test(tagName)
}

/** White space may stand between the items, so twice as many children are looked at. */
const hasManyItems = ({ children }: Element): boolean =>
  children.slice(0, 2 * MOST_LINES).filter((child) => child.type === 'element' && child.tagName === 'li').length >=
  MOST_LINES

/**
 * The steps that are never left to the model. They keep two works from becoming one, and they decide most lines of an
 * ordinary list at no cost.
 */
function settledStep(
  line: Line,
  above: Line | undefined,
  open: readonly Line[] | undefined,
  itemOf: (owner: Block) => Item,
): Step | undefined {
  const item = line.owner && itemOf(line.owner)
  if (!open) return item?.standsAlone || (item?.isSingle && !endsItem(line)) ? 'begin' : undefined
  if (item?.isSingle && line.owner === above?.owner) return 'continue'
  if (isAside(line) || isAbstract(line, item) || (!item?.isSingle && line.role === 'links')) return 'continue'
  const first = open[0] as Line
  if (isIndentedNote(line, open)) return 'continue'
  // The header of a table is no part of its first row.
  if (line.owner?.kind === 'row' && !above?.owner && above?.marks[0]?.element.tagName === 'th') return 'begin'
  if (item && first.owner && line.owner !== above?.owner) {
    const before = itemOf(first.owner)
    if (item.standsAlone && before.standsAlone) return 'begin'
    if (item.isOneOfMany && before.isOneOfMany && !mayBeNoWork(line)) return 'begin'
  }
  return hasKey(line) || (isWhole(line) && open.slice(0, MOST_LINES).some(isWhole)) ? 'begin' : undefined
}

/** A note that is indented below a work's indented abstract belongs to that work, and not to the next. */
const isIndentedNote = (line: Line, open: readonly Line[]): boolean =>
  !line.isDated &&
  line.rank === 0 &&
  isIndented(line) &&
  !isIndented(open[0] as Line) &&
  open.slice(1, MOST_LINES).some((above) => isIndented(above) && above.content.text.length > SHORTEST_ABSTRACT)

const isIndented = ({ marks }: Line): boolean => marks.some(({ element }) => element.tagName === 'blockquote')

/** It opens with a number in square brackets, and words follow. */
const hasKey = ({ content }: Line): boolean => /^\[\d{1,3}\] ?\S.{16}/.test(content.text)

/** A long line or a whole citation is left for the judge, so that a work is never lost as a heading. */
const mayBeHeading = (line: Line): boolean => line.content.text.length <= LONGEST_HEADING && !isWhole(line)

/** It has names, a title and a year. */
const isWhole = (line: Line): boolean => line.isDated && line.role === 'citation'

/** An abstract, a BibTeX record or a link to the file is about the work above it. */
const isAside = (line: Line): boolean =>
  /^(?:@|Abstract|BibTeX|\W*PDF)/i.test(line.content.text) && /^(?:bibtex|prose|links)$/.test(line.role)

/** Undated text that its class calls an abstract, or a long paragraph of sentences with no title in bold or in a link. */
function isAbstract(line: Line, item: Item | undefined): boolean {
  const element = line.marks[0]?.element
  if (!line.isDated && /abstract/i.test(String(element?.properties.className))) return true
  const isPlain = !item?.isSingle && (!element || isBlock(element))
  return isPlain && line.content.text.length > SHORTEST_ABSTRACT && line.role === 'prose'
}

/** A short item may be a year, a label or the links of the item before it. */
const mayBeNoWork = (line: Line): boolean =>
  line.content.text.length < SHORTEST_CITATION && endsItem(line) && /^(?:year|kind|topic|links)$/.test(line.role)

const endsItem = ({ block, owner }: Line): boolean => block.end === owner?.end
