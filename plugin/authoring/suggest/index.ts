import type { Element } from 'hast'
import type { PageInput } from '../../extract/extractor.ts'
import type { ExtractOptions } from '../../extract/options.ts'
import { childElements, startOf } from '../../html/elements.ts'
import { revealBoxes } from '../../html/hidden.ts'
import { isMarkdown, joinLists } from '../../html/markdown.ts'
import { parsePage } from '../../html/parse.ts'
import { Scope } from '../../html/scope.ts'
import { selectAll } from '../../html/select.ts'
import { firstIndex, groupBy } from '../../model/collections.ts'
import { once } from '../../model/lazy.ts'
import { Refusal } from '../../model/limits.ts'
import type { DataNode } from '../../model/page.ts'
import { shareOf } from './kinds.ts'
import { PLAIN } from './propose.ts'
import { type ReadyTrial, readyMadeIn } from './ready-made.ts'
import { ownExpressionsIn } from './search.ts'
import { type Trial, Trials } from './trial.ts'

/** An expression for one list, or for several lists of one kind, with what it read. */
export interface Suggestion extends Trial {
  /** A CSS selector that matches only the element. */
  readonly select: string
  /** Where the element's tag is written; undefined for a `body` that the page only implies. */
  readonly line: number | undefined
}

/** A ready-made expression that suits a page. `select` and `parselet` are what `attach` takes. */
export interface Fit {
  /** `#publications`, `#people`, `#events`, `#news` or `#links`. */
  readonly parselet: string
  readonly select: string
  /** The number of records that it reads. */
  readonly count: number
}

/** A list that reads less than this share of the main list's text is not worth a proposal. */
const LEAST_SHARE = 0.1
/** How many records `fittingExpressions` asks of a list, where the page does not name its kind. */
const FEWEST_UNANNOUNCED = 4

/** An expression for each list of a page, or for each element that `select` matches, best first. Throws a `Refusal`. */
export function suggest(input: PageInput, select: string | undefined, options: ExtractOptions): Suggestion[] {
  const { rendering } = input
  const { tree, body, trials } = open(input, options)
  if (!body) return []
  const elements = select === undefined ? [body] : selectAll(select, tree)
  if (elements.length === 0) throw new Refusal(`Expected an element that \`${select}\` matches`, 'selector')
  const found = elements.flatMap((element) => {
    const isWanted = select !== undefined
    const ready = readyMadeIn(element, trials, isWanted ? '' : rendering.url)
    const own = ownExpressionsIn(element, trials, { isWanted, merges: !isMarkdown(rendering.file) })
    const rest = withoutOverlaps(ready, own).filter((trial) => own.includes(trial))
    return ranked(withoutOverlaps([...ready, ...readyMadeAlone(rest, element, trials)], own))
  })
  const selectorOf = selectorsBelow(body)
  return found.map(({ element, expression, records, messages }) => {
    const start = startOf(element)
    const line = start === undefined ? undefined : rendering.locate({ start, end: start }).start.line
    return { element, expression, records, messages, select: selectorOf(element), line }
  })
}

/**
 * The ready-made expressions that surely suit a page, the main one first, and each once. The selector is `body` if
 * that reads the same, and it never counts elements, so that a list which is added later is read too.
 */
export function fittingExpressions(input: PageInput, options: ExtractOptions = {}): Fit[] {
  const { body, trials } = open(input, options)
  if (!body) return []
  const selectors = once(() => selectorsBelow(body))
  const ready = withoutOverlaps(readyMadeIn(body, trials, input.rendering.url, true), [])
  return ranked(ready).flatMap(({ element, expression, records, isAnnounced }) => {
    if (!isAnnounced && records.length < FEWEST_UNANNOUNCED) return []
    if (expression === '#publications' && shareOf(records, isCited) < 0.5) return []
    const count = records.length
    const countInBody = (): number | undefined =>
      expression === '#publications' ? trials.countWorks(body) : trials.firstOf(body, [expression])?.records.length
    const readsSame = element === body || countInBody() === count
    const select = readsSame ? 'body' : selectors()(element)
    return select.includes(':nth-') ? [] : { parselet: expression, select, count }
  })
}

/**
 * A list inside a card or a column may show its kind only when it is looked at alone. Several such lists of one kind
 * share one proposal, if that does not read far more than they hold.
 */
function readyMadeAlone(lists: readonly Trial[], around: Element, trials: Trials): ReadyTrial[] {
  const found = lists.flatMap((list) => {
    const ready = list.element === around || isCross(list) ? [] : readyMadeIn(list.element, trials, '')
    return ready.find(({ records }) => records.length === list.records.length) ?? []
  })
  return [...groupBy(found, ({ expression }) => expression)].flatMap(([expression, alike]) => {
    const count = alike.flatMap(({ records }) => records).length
    const whole = alike.length > 1 ? trials.firstOf(around, [expression]) : undefined
    const isFair = whole && whole.records.length >= count && whole.records.length <= 5 * count
    return isFair ? { ...whole, isAnnounced: false } : alike
  })
}

/** The paper has a time and an origin, which the lines of a manual or a programme lack. */
function isCited({ children, isDoubtful }: DataNode): boolean {
  const has = (...labels: string[]): boolean => children.some(({ label }) => labels.includes(label))
  return has('year', 'status') && has('authors', 'venue') && !isDoubtful
}

function open(input: PageInput, options: ExtractOptions) {
  const { html, file } = input.rendering
  const parsed = parsePage(html)
  const { tree } = revealBoxes(isMarkdown(file) ? joinLists(parsed, html) : parsed)
  const [body]: (Element | undefined)[] = selectAll('body', tree)
  const [heading] = selectAll('title, h1', tree)
  const title = heading ? Scope.of(heading).value : (input.title ?? '')
  return { tree, body, trials: new Trials(tree, { ...input, title }, options) }
}

/** How much a trial read. Very long records count no more than long ones, since they are running text. */
function weightOf(trial: Trial & Partial<ReadyTrial>): number {
  const length = trial.records.reduce((sum, { text }) => sum + Math.min(text.length, 200) + 20, 0)
  if (trial.isAnnounced) return length * 10
  return length * (trial.expression === PLAIN ? 0.2 : trial.expression.startsWith('#') ? 2 : 1)
}

const byWeight = <One extends Trial>(trials: readonly One[]): One[] =>
  trials.toSorted((a, b) => weightOf(b) - weightOf(a))

function ranked<One extends Trial>(trials: readonly One[]): One[] {
  const sorted = byWeight(trials)
  const [main] = sorted
  const least = main ? weightOf({ ...main, isAnnounced: false }) * LEAST_SHARE : 0
  const isWorthIt = (trial: Trial): boolean => trial.expression.startsWith('#') || weightOf(trial) >= least
  return sorted.filter(isWorthIt)
}

const isCross = ({ expression }: Trial): boolean => expression.includes('#combination')

/** Leaves out each trial that mostly reads what a better one has read. A cross table beats any other reading. */
function withoutOverlaps<Own extends Trial>(ready: readonly ReadyTrial[], own: readonly Own[]): (ReadyTrial | Own)[] {
  let taken: DataNode['origin'][] = []
  const isTaken = ({ origin }: DataNode): boolean => {
    const next = taken[firstIndex(0, taken.length, (at) => (taken[at] as DataNode['origin']).end > origin.start)]
    return next !== undefined && next.start < origin.end
  }
  const trials = [...own.filter(isCross), ...byWeight(ready), ...own.filter((trial) => !isCross(trial))]
  return trials.filter(({ records }) => {
    if (shareOf(records, isTaken) >= 0.4) return false
    taken = [...taken, ...records.map(({ origin }) => origin)].sort((a, b) => a.end - b.end)
    return true
  })
}

const PLAIN_NAME = /^[A-Za-z_][\w-]*$/

/** For each element below `body`, and that, a short CSS selector that matches only it. */
function selectorsBelow(body: Element): (element: Element) => string {
  const steps = new Map<Element, { parent: Element; step: string }>()
  const counts = new Map<string, number>()
  const visit = (parent: Element): void => {
    for (const name of namesOf(parent)) counts.set(name, (counts.get(name) ?? 0) + 1)
    const children = childElements(parent)
    for (const [tag, alike] of groupBy(children, ({ tagName }) => tagName)) {
      for (const [index, child] of alike.entries()) {
        const place = PLAIN_NAME.test(tag)
          ? `${tag}:nth-of-type(${index + 1})`
          : `:nth-child(${children.indexOf(child) + 1})`
        steps.set(child, { parent, step: alike.length === 1 && PLAIN_NAME.test(tag) ? tag : place })
        visit(child)
      }
    }
  }
  visit(body)
  const selectorOf = (element: Element): string => {
    const above = steps.get(element)
    const own = namesOf(element).find((name) => counts.get(name) === 1)
    return above ? (own ?? `${selectorOf(above.parent)} > ${above.step}`) : 'body'
  }
  return selectorOf
}

function namesOf({ tagName, properties: { id, className } }: Element): string[] {
  const usable = (names: unknown): string[] =>
    [names].flat().filter((name) => typeof name === 'string' && PLAIN_NAME.test(name)) as string[]
  const byTag = usable(tagName).flatMap((tag) => [...usable(className).map((name) => `${tag}.${name}`), tag])
  return [...usable(id).map((name) => `#${name}`), ...byTag]
}
