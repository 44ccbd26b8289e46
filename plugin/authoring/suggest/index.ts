import type { Element } from 'hast'
import type { PageInput } from '../../extract/extractor.ts'
import type { ExtractOptions } from '../../extract/options.ts'
import { startOf } from '../../html/elements.ts'
import { isMarkdown } from '../../html/markdown.ts'
import { parsePage } from '../../html/parse.ts'
import { Scope } from '../../html/scope.ts'
import { selectAll } from '../../html/select.ts'
import { Refusal } from '../../model/limits.ts'
import { furnitureOf, looksLikeMenu } from './navigation.ts'
import { candidatesIn } from './propose.ts'
import { listsIn, type Search, trialOn, weightOf, wrappersIn } from './search.ts'
import { selectorsBelow } from './selectors.ts'
import { type Trial, Trials } from './trial.ts'

export interface Suggestion extends Trial {
  readonly select: string
  /** Where the element's tag is written; undefined for a `body` that the page only implies. */
  readonly line: number | undefined
}

/** An expression for each list of a page, or for each element that `select` matches, best first. Throws a `Refusal`. */
export function suggest(input: PageInput, select: string | undefined, options: ExtractOptions): Suggestion[] {
  const { rendering } = input
  const tree = parsePage(rendering.html)
  const [body] = selectAll('body', tree)
  if (!body) return []
  const page = Scope.of(body)
  const runner = new Trials(tree, input, options)
  const search: Search = {
    trials: runner,
    candidateAt: candidatesIn(body, runner),
    furniture: new Set(select === undefined ? furnitureOf(page) : []),
    wrappers: new Set(wrappersIn(page)),
    merges: !isMarkdown(rendering.file),
  }
  const trials = select === undefined ? onPage(body, search) : onEach(selectAll(select, tree), select, search)
  const selectorOf = selectorsBelow(body)
  return trials
    .map((trial) => ({ trial, weight: weightOf(trial) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ trial }) => {
      const start = startOf(trial.element)
      const line = start === undefined ? undefined : rendering.locate({ start, end: start }).start.line
      return { ...trial, select: selectorOf(trial.element), line }
    })
}

function onEach(elements: readonly Element[], select: string, search: Search): Trial[] {
  if (elements.length === 0) throw new Refusal(`Expected an element that \`${select}\` matches`, 'selector')
  return elements.flatMap((element) => {
    const trials = listsIn(element, search)
    return trials.length > 0 ? trials : (trialOn(element, search, true) ?? [])
  })
}

/** What only looks like a menu is kept if the page has nothing else. Links and news may be too loose to make a list. */
function onPage(body: Element, search: Search): Trial[] {
  const trials = listsIn(body, search)
  const others = trials.filter((trial) => !looksLikeMenu(trial))
  if (trials.length > 0) return others.length > 0 ? others : trials
  const loose = trialOn(body, search, true)
  return loose?.expression.startsWith('#') && loose.records.length > 2 ? [loose] : []
}
