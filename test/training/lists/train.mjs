// Trains the classifiers of `#people` and `#events`, on invented pages and on the model-labelled pages of pages.json.

import { Classifier } from '../../../dist/components/heuristic/learnt/classifier.js'
import { featuresOfGuesses } from '../../../dist/components/heuristic/records/tagger.js'
import { fitClassifier, folds, writeClassifier } from '../fit.mjs'
import { inventedPages, labelledPage, labelledSources, publicPage } from './examples.mjs'

const INVENTED_PAGES = 450
const INVENTED_WEIGHT = 0.25
/** Features that name a word. The invented pages have so few words that they would be learnt by heart. */
const WORD_FEATURE = /^(?:first|last|ending|word before)=/

/** All the pages to train one kind on. */
export async function trainingPages(folder, kind) {
  const pages = inventedPages(kind, INVENTED_PAGES)
  for (const source of labelledSources().filter((each) => each.kind === kind))
    pages.push(labelledPage(await publicPage(folder, source), source))
  return pages
}

/** The examples of a page, given each phrase's features. All the invented pages count as two sites. */
function examplesOf({ labels, group, isInvented }, features) {
  const site = isInvented ? group.at(-1) % 2 : group
  return labels.flatMap((label, at) =>
    label ? { features: features[at], label, group: site, weight: isInvented ? INVENTED_WEIGHT : 1 } : [],
  )
}

function fitGuess(pages) {
  const featuresOf = ({ described, isInvented }, at) =>
    described.map(({ features }) =>
      isInvented && at % 4 > 0 ? features.filter((name) => !WORD_FEATURE.test(name)) : features,
    )
  const examples = pages.flatMap((page, at) => examplesOf(page, featuresOf(page, at)))
  return fitClassifier(examples, { epochs: 6, rate: 0.2, l2: 3, minGroups: 3, minWeight: 0.1 })
}

/** The second classifier learns from guesses about pages that the first has not seen, as it will have to use them. */
export function fitTagger(pages) {
  const examples = folds(pages, 4).flatMap(({ train, test }) => {
    const guess = new Classifier(fitGuess(train))
    return test.flatMap((page) => examplesOf(page, featuresOfGuesses(page.described, guess)))
  })
  return {
    guess: fitGuess(pages),
    decide: fitClassifier(examples, { epochs: 8, rate: 0.2, l2: 3, minGroups: 4, minWeight: 0.1 }),
  }
}

export async function train(folder) {
  for (const kind of ['people', 'events']) {
    for (const [step, weights] of Object.entries(fitTagger(await trainingPages(folder, kind))))
      writeClassifier(
        new URL(`../../../plugin/components/heuristic/${kind}/${kind}-${step}.json`, import.meta.url),
        weights,
      )
  }
}
