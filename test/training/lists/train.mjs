// Trains the classifiers of `#people` and `#events`, on invented pages and on the model-labelled pages of pages.json.

import { fitClassifier, writeClassifier } from '../fit.mjs'
import { inventedExamples, labelledPages, publicExamples, publicPage } from './examples.mjs'

const INVENTED_PAGES = 500
/** A long page counts for no more than one of this many phrases. */
const FULL_PAGE = 150

/** The examples of the labelled public pages of one kind. */
export async function labelledExamples(folder, kind) {
  const examples = []
  for (const source of labelledPages().filter((page) => page.kind === kind)) {
    const own = publicExamples(await publicPage(folder, source), source)
    examples.push(...own.map((example) => ({ ...example, weight: Math.min(1, Math.sqrt(FULL_PAGE / own.length)) })))
  }
  return examples
}

/** A feature must occur on two public sites, or on one and in the invented pages. */
export const fit = (kind, examples, invented = inventedExamples(kind, INVENTED_PAGES)) =>
  fitClassifier([...invented, ...examples], { epochs: 8, rate: 0.2, l2: 2, minGroups: 3, minWeight: 0.08 })

export async function train(folder) {
  for (const kind of ['people', 'events']) {
    const file = new URL(`../../../plugin/components/heuristic/${kind}/${kind}-model.json`, import.meta.url)
    writeClassifier(file, fit(kind, await labelledExamples(folder, kind)))
  }
}
