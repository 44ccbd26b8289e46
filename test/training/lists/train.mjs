// Trains the classifiers of `#people` and `#events`, on invented pages and on the model-labelled pages of pages.json.
// It prints how well each field is found, cross-validated by site.

import { Classifier } from '../../../dist/components/heuristic/learnt/classifier.js'
import { featuresOfGuesses } from '../../../dist/components/heuristic/records/tagger.js'
import { fitClassifier, folds, writeClassifier } from '../fit.mjs'
import { inventedPages, labelledPage, labelledSources, publicPage } from './examples.mjs'

const INVENTED_PAGES = 900
const INVENTED_WEIGHT = 0.25
/** Only a few entries of each public list are labelled, but all the text around it, so fields are rarer than they are. */
const FIELD_WEIGHT = 1.5
/** Features that name a word. The invented pages have so few words that they would be learnt by heart. */
const WORD_FEATURE = /^(?:first|last|ending|word before)=/
const FOLDS = 3

/** The examples of a page, given each phrase's features. All the invented pages count as two sites. */
function examplesOf({ labels, group, isInvented }, features) {
  const site = isInvented ? `invented ${group.at(-1) % 2}` : group
  const weightOf = (label) => (isInvented ? INVENTED_WEIGHT : label === 'other' ? 1 : FIELD_WEIGHT)
  return labels.flatMap((label, at) =>
    label ? { features: features[at], label, group: site, weight: weightOf(label) } : [],
  )
}

function fitGuess(pages) {
  const featuresOf = ({ described, isInvented }, at) =>
    described.map(({ features }) =>
      isInvented && at % 4 > 0 ? features.filter((name) => !WORD_FEATURE.test(name)) : features,
    )
  const examples = pages.flatMap((page, at) => examplesOf(page, featuresOf(page, at)))
  return fitClassifier(examples, { epochs: 6, rate: 0.13, l2: 4, minGroups: 3, minWeight: 0.06 })
}

const fitDecision = (examples) =>
  fitClassifier(examples, { epochs: 6, rate: 0.08, l2: 3, minGroups: 4, minWeight: 0.06 })

/** The second classifier learns from guesses about pages that the first has not seen, as it will have to use them. */
function guessedExamples(pages) {
  return folds(pages, FOLDS).flatMap(({ train, test }) => {
    const guess = new Classifier(fitGuess(train))
    return test.flatMap((page) => examplesOf(page, featuresOfGuesses(page.described, guess)))
  })
}

/** The F1 score of each field on the phrases of public pages. */
function report(kind, examples) {
  const invented = examples.filter(({ group }) => group.startsWith('invented '))
  const others = examples.filter(({ group }) => !group.startsWith('invented '))
  const pairs = folds(others, FOLDS).flatMap(({ train, test }) => {
    const decide = new Classifier(fitDecision([...invented, ...train]))
    return test.map(({ features, label }) => [label, decide.best(features)])
  })
  const scores = [...new Set(pairs.flat())].sort().map((field) => {
    const right = pairs.filter((pair) => pair.every((label) => label === field)).length
    return `${field} ${((200 * right) / pairs.flat().filter((label) => label === field).length).toFixed(0)}%`
  })
  console.log(`${kind}, ${pairs.length} phrases: ${scores.join(', ')}`)
}

export async function train(folder) {
  for (const kind of ['people', 'events']) {
    const pages = inventedPages(kind, INVENTED_PAGES)
    for (const source of labelledSources().filter((each) => each.kind === kind))
      pages.push(labelledPage(await publicPage(folder, source), source))
    const examples = guessedExamples(pages)
    report(kind, examples)
    const fileOf = (step) =>
      new URL(`../../../plugin/components/heuristic/${kind}/${kind}-${step}.json`, import.meta.url)
    writeClassifier(fileOf('guess'), fitGuess(pages))
    writeClassifier(fileOf('decide'), fitDecision(examples))
  }
}
