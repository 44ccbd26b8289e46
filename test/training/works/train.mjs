// Makes the two models of `#publication`: what each line does, and whether an entry is a work.
// `node test/training/works/train.mjs FOLDER` cross-validates them by site, and writes nothing.

import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { Classifier } from '../../../dist/components/heuristic/learnt/classifier.js'
import { groupLines } from '../../../dist/components/heuristic/publications/grouping.js'
import { featuresIn, judge, TAKEN } from '../../../dist/components/heuristic/publications/judging.js'
import { listsOf } from '../../../dist/components/heuristic/publications/lists.js'
import { fitClassifier, folds, randomNumbers, shuffled, writeClassifier } from '../fit.mjs'
import { sourceFile } from '../sources.mjs'
import { inventedPages } from './invented.mjs'
import { labelsOf, lettersOf, readBody, STEPS } from './pages.mjs'

const INVENTED_PAGES = 3000
/** So that one long list does not outweigh many short ones. */
const MOST_OF_A_LIST = 12
const modelFile = (name) => new URL(`../../../plugin/components/heuristic/publications/${name}`, import.meta.url)

export async function realPages(folder) {
  const pages = []
  for (const source of JSON.parse(readFileSync(new URL('pages.json', import.meta.url), 'utf8'))) {
    const body = readBody(await sourceFile(folder, source), source.path)
    pages.push({ ...body, group: source.repo, labels: labelsOf(body.lines, source.labels) })
  }
  return pages
}

function inventedPage(parts, index) {
  const body = readBody(Buffer.from(parts.map(({ html }) => html).join('')), 'page.html')
  const labelAt = new Map()
  let letters = 0
  for (const { label, html } of parts) {
    if (label) labelAt.set(letters, label)
    letters += lettersOf(html.replace(/<[^>]*>/g, '')).length
  }
  letters = 0
  const labels = new Map()
  for (const line of body.lines) {
    labels.set(line, labelAt.get(letters) ?? 'c')
    letters += lettersOf(line.content.text).length
  }
  return { ...body, group: `invented ${index}`, isInvented: true, labels }
}

/** The examples of both models in one page. The lines are grouped as their labels say. */
function examplesOf({ scope, page, lines, labels, group, isInvented }) {
  const steps = []
  const inWorks = new Set()
  for (const [at, line] of lines.entries()) {
    if (labels.get(line) === 'W' || (labels.get(line) === 'c' && inWorks.has(lines[at - 1]))) inWorks.add(line)
  }
  const groups = groupLines(scope, lines, (features, line) => {
    const label = labels.get(line)
    // How other entries are divided matters little, since they are left out.
    const weight = label === 'H' || inWorks.has(line) || inWorks.has(lines[lines.indexOf(line) - 1]) ? 1 : 0.2
    if (label) steps.push({ features, label: STEPS[label], weight: isInvented ? weight / 2 : weight, group })
    return STEPS[label] ?? 'begin'
  })
  const works = listsOf(scope, groups, page).flatMap((list) => {
    const featuresOf = featuresIn(list, page.title)
    const weight = Math.min(1, MOST_OF_A_LIST / list.candidates.length) * (isInvented ? 0.15 : 1)
    return list.candidates.flatMap((candidate) => {
      const label = { W: 'work', O: 'other' }[labels.get(candidate.lines[0])]
      if (!label) return []
      // Each entry is also learnt without its words, since an unseen page may use none that the model knows.
      const features = featuresOf(candidate)
      const wordless = { features: features.filter((feature) => !feature.includes('says ')), label, weight, group }
      return isInvented ? wordless : [wordless, { features, label, weight, group }]
    })
  })
  return { group, steps, works }
}

/** The mean of a few fits that take the examples in different orders. It depends less on chance than one fit does. */
function fitMean(examples, { minWeight, ...options }) {
  const fits = [1, 2, 3].map((seed) =>
    fitClassifier(shuffled(examples, randomNumbers(seed)), { ...options, minWeight: 0 }),
  )
  const [{ labels, weights }] = fits
  const meanOf = (name, at) => fits.reduce((sum, fit) => sum + fit.weights[name][at], 0) / fits.length
  const rows = Object.keys(weights).map((name) => [
    name,
    labels.map((_, at) => Math.round(meanOf(name, at) * 100) / 100 || 0),
  ])
  return {
    labels,
    weights: Object.fromEntries(rows.filter(([, row]) => row.some((weight) => Math.abs(weight) >= minWeight))),
  }
}

const fitBoth = (pages) => ({
  steps: fitMean(
    pages.flatMap(({ steps }) => steps),
    { epochs: 8, rate: 0.2, l2: 2, minGroups: 3, minWeight: 0.1 },
  ),
  works: fitMean(
    pages.flatMap(({ works }) => works),
    { epochs: 12, rate: 0.1, l2: 10, minGroups: 6, minWeight: 0.04 },
  ),
})

const inventedExamples = () => inventedPages(INVENTED_PAGES).map(inventedPage).map(examplesOf)

export async function train(folder) {
  const { steps, works } = fitBoth([...(await realPages(folder)).map(examplesOf), ...inventedExamples()])
  writeClassifier(modelFile('line-steps.json'), steps)
  writeClassifier(modelFile('works.json'), works)
}

/** The entries that are taken but begin no work, and the works that no entry begins with. */
export function faultsOf({ scope, page, lines, labels }, models) {
  const [steps, works] = [new Classifier(models.steps), new Classifier(models.works)]
  const groups = groupLines(scope, lines, (features) => steps.best(features))
  const taken = new Set(
    listsOf(scope, groups, page).flatMap((list) => {
      const probabilities = judge(list, page.title, (features) => works.probabilityOf('work', features))
      return list.candidates.filter((_, at) => probabilities[at] >= TAKEN).map((candidate) => candidate.lines[0])
    }),
  )
  return {
    works: lines.filter((line) => labels.get(line) === 'W'),
    stray: [...taken].filter((line) => /[OcH]/.test(labels.get(line) ?? '')),
    missed: lines.filter((line) => labels.get(line) === 'W' && !taken.has(line)),
    groups,
  }
}

export async function crossValidate(folder) {
  const pages = (await realPages(folder)).map((page) => ({ ...page, ...examplesOf(page) }))
  const invented = inventedExamples()
  return folds(pages, 4).flatMap(({ train, test }) => {
    const models = fitBoth([...train, ...invented])
    return test.map((page) => ({ page, ...faultsOf(page, models) }))
  })
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const results = await crossValidate(process.argv[2])
  const total = (name) => results.reduce((sum, result) => sum + result[name].length, 0)
  console.log(`${total('works')} works: ${total('missed')} missed, and ${total('stray')} stray records`)
}
