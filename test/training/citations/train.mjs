// Makes the three models of `#citation`: the tagger of fields, the classifier of types, and that of doubts. The last is
// fitted to the mistakes that the tagger makes on sites that it has not seen, so the figures are cross-validated too.

import { writeFileSync } from 'node:fs'
import { DOUBTFUL, doubtFeaturesOf } from '../../../dist/components/heuristic/citation/doubt.js'
import { describe } from '../../../dist/components/heuristic/citation/features.js'
import { textFieldsOf } from '../../../dist/components/heuristic/citation/fields.js'
import { typeFeaturesOf } from '../../../dist/components/heuristic/citation/kind.js'
import { describeStyle, inStyleOf, isSure, NEIGHBOURS } from '../../../dist/components/heuristic/citation/neighbours.js'
import { CitationTagger, LABELS, spansOf } from '../../../dist/components/heuristic/citation/tagging.js'
import { Classifier } from '../../../dist/components/heuristic/learnt/classifier.js'
import { Tagger } from '../../../dist/components/heuristic/learnt/tagger.js'
import { KnownNames } from '../../../dist/components/heuristic/names/known.js'
import { fitClassifier, folds, randomNumbers, writeClassifier } from '../fit.mjs'
import { anyStyleExamples, bibtexRecords, LETTERS, markedExample, pageExamples, writtenExamples } from './examples.mjs'
import { FeatureTable, TaggerFit } from './fit-tagger.mjs'
import { japaneseStyle, westernStyle } from './styles.mjs'
import { choicesOf, isEastern, Works } from './works.mjs'

const LISTS = 2400
const LIST_LENGTH = 4
/** The written examples are the styles that must be read, so each counts this many times. */
const WRITTEN_WEIGHT = 5
const MIN_GROUPS = 4
const FOLDS = 3
const NOBODY = new KnownNames([])

const groupsOf = (items, keyOf) => {
  const groups = new Map()
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item])
  return [...groups.values()]
}

/** Lists in invented styles. Each takes its works from one site, and belongs to that site in cross-validation. */
function generatedExamples(pages, references, files) {
  const choices = choicesOf(randomNumbers(16))
  const { pick, chance } = choices
  const works = new Works(choices)
  const sites = groupsOf(pages, ({ group }) => group)
  const eastern = groupsOf(
    pages.filter(({ scope }) => isEastern(scope.text)),
    ({ group }) => group,
  ).filter((site) => site.length > 5)
  const batches = groupsOf(
    references.filter(({ fields }) => fields.title),
    ({ group }) => group,
  )
  const ofSite = (site) => [site[0].group, works.ofSite(site)]
  const ofBatch = (batch) => [batch[0].group, () => works.fromAnyStyle(pick(batch))]
  const ofFile = ({ group, records }) => [group, () => works.fromBibtex(pick(records))]
  return Array.from({ length: LISTS }, (_, list) => {
    const [group, next] = chance(0.2)
      ? ofSite(pick(eastern))
      : chance(0.4)
        ? ofSite(pick(sites))
        : chance(0.5)
          ? ofBatch(pick(batches))
          : ofFile(pick(files))
    const chosen = Array.from({ length: LIST_LENGTH }, next).filter((work) => work?.title)
    // Many a book or a meeting is named as a paper is, so that only the punctuation tells them apart.
    for (const work of chosen)
      if (/chapter|conference/.test(work.type) && chance(0.15)) work.venue = next()?.title ?? work.venue
    // A short title can look like a name, and then only the neighbours tell where the authors are.
    const [last] = chosen.slice(-1)
    if (chance(0.12) && last && !isEastern(last.title))
      last.title =
        last.title
          .match(/\b[A-Za-z]{4,}/g)
          ?.slice(-2)
          .map((word) => word[0].toUpperCase() + word.slice(1))
          .join(' ') ?? last.title
    // A title may go on after a comma, a period or a bracket, which few of the real ones show.
    const [head] = chosen
    if (chance(0.25) && head && !isEastern(head.title))
      head.title += pick(
        ' (and back)| (or not)| (and why it matters)|, revisited|, Revisited|, Again|. II|. A case study|. Evidence from Peru|, 1890–1914|: Less Noise, More Signal| in the U.S. market',
      )
    const write = (typeof chosen[0]?.people[0] === 'string' ? japaneseStyle : westernStyle)(choices)
    return chosen.map((work) => {
      // A site's `names` must outweigh the look of a name, so some people are called by words, and are known.
      const isOdd = typeof work.people[0] !== 'string' && chance(0.03)
      const odd = { given: pick('Ocean|Summer|Deep|Field|Royal'), family: pick('Storm|Light|Model|Waters|Power') }
      const known = isOdd ? new KnownNames([`${odd.given} ${odd.family}`]) : undefined
      const html = write(isOdd ? { ...work, people: [...work.people, odd] } : work)
      return markedExample(html, { group, list, known, type: work.type, isInvented: true })
    })
  }).flat()
}

const bitsOf = (letters) => [...letters].reduce((bits, letter) => bits | (1 << LABELS.indexOf(LETTERS[letter])), 0)

/** All the examples, each with its tokens, its features and the labels that its tokens may have. */
export async function loadExamples(folder, table) {
  const [pages, references] = [await pageExamples(folder), await anyStyleExamples(folder)]
  const all = [
    ...pages,
    ...references,
    ...writtenExamples(),
    ...generatedExamples(pages, references, await bibtexRecords(folder)),
  ]
  const tagger = new CitationTagger(NOBODY)
  for (const example of all) {
    const { scope, marks, rest, known = NOBODY } = example
    const entry = (known === NOBODY ? tagger : new CitationTagger(known)).prepare(scope)
    const lettersOf = ({ start, end }) => marks.find((mark) => mark.start < end && mark.end > start)?.letters ?? rest
    example.entry = entry
    example.allowed = entry.tokens.map((token) => bitsOf(lettersOf(token)))
    example.features = table.record((sink) => describe(entry, known, sink))
  }
  return all.filter(({ allowed }) => allowed.length > 0)
}

const around = (list, at) => [
  ...list.slice(Math.max(0, at - NEIGHBOURS), at),
  ...list.slice(at + 1, at + 1 + NEIGHBOURS),
]
const listsOf = (examples) => groupsOf(examples, (example) => example.list ?? example)

/** The best reading of an example among those that its labels allow. */
function readingOf({ entry, features, allowed }, table, model) {
  const sums = model.sumsOf(allowed.length, () => {
    for (let at = 0; at < features.length; at += 2) model.add(features[at], table.list[features[at + 1]].hash)
  })
  return { entry, spans: spansOf(model.latticeOf(sums, allowed).bestLabels(), entry) }
}

/** The first passes see each entry alone. Their model completes the labels, from which the neighbours' style is taken. */
export function fitTagger(examples, table) {
  const fit = new TaggerFit(LABELS, table, MIN_GROUPS)
  const weighted = examples.flatMap((example) =>
    example.group.startsWith('written') ? Array(WRITTEN_WEIGHT).fill(example) : example,
  )
  for (const example of examples) example.extra = undefined
  fit.admit(examples, 'features')
  fit.epoch(weighted)
  const model = new Tagger(fit.weights())
  for (const list of listsOf(examples)) {
    for (const example of list.length > 1 || list[0].type ? list : [])
      example.reading = readingOf(example, table, model)
    for (const [at, example] of list.length > 1 ? list.entries() : []) {
      const neighbours = around(list, at).map(({ reading }) => reading)
      example.extra = table.record((sink) => describeStyle(example.entry, neighbours, sink))
    }
  }
  fit.admit(examples, 'extra')
  for (const [pass, rate] of [1, 1, 1, 0.8, 0.6].entries()) fit.epoch(weighted, rate, pass > 1)
  return fit.weights()
}

/** Reads examples as `#citation` does, and tells which of their labelled fields it gets right. */
export function judge(examples, weights) {
  const model = new Tagger(weights)
  const tagger = new CitationTagger(NOBODY, () => model)
  return listsOf(examples).flatMap((list) => {
    const alone = list.map(({ entry }) => tagger.tag(entry))
    return list.map((example, at) => {
      const tagging = isSure(alone[at]) ? alone[at] : inStyleOf(alone[at], around(alone, at), tagger)
      const labels = tagging.spans.flatMap(({ label, first, after }) =>
        Array(after - first).fill(LABELS.indexOf(label)),
      )
      const isRight = (label) =>
        labels.every(
          (own, token) =>
            example.allowed[token] & (1 << own) ||
            (LABELS[own] !== label && example.allowed[token] !== 1 << LABELS.indexOf(label)),
        )
      const features = doubtFeaturesOf({ tagging, fields: textFieldsOf(tagging, NOBODY) })
      return {
        example,
        tagging,
        isRight,
        features,
        group: example.group,
        label: isRight('title') && isRight('authors') ? 'right' : 'wrong',
      }
    })
  })
}

/** Prints the cross-validated figures. Only references that have both authors and a title count. */
export function report(verdicts, doubts) {
  const classifier = new Classifier(doubts)
  const isWarned = ({ features }) => classifier.probabilityOf('wrong', features) >= DOUBTFUL
  const isIn = (file) => (example) => example.name.endsWith(file) && example.fields.author && example.fields.title
  const sets = {
    'Public pages': ({ list }) => list,
    "AnyStyle's core": isIn('core.xml'),
    "AnyStyle's gold": isIn('gold.xml'),
  }
  for (const [name, belongs] of Object.entries(sets)) {
    const set = verdicts.filter(({ example }) => belongs(example))
    const share = (test) => `${((100 * set.filter(test).length) / set.length).toFixed(1)}%`
    const figures = [
      `title and authors right ${share(({ label }) => label === 'right')}`,
      `with venue, date and pages ${share(({ isRight }) => ['title', 'authors', 'venue', 'date', 'pages'].every(isRight))}`,
      `wrong and unwarned ${share((one) => one.label === 'wrong' && !isWarned(one))}`,
      `right but warned ${share((one) => one.label === 'right' && isWarned(one))}`,
    ]
    console.log(`  ${name}, ${set.length} entries: ${figures.join(', ')}`)
  }
}

export function fitTypes(examples) {
  const typed = examples.filter(
    ({ type, reading }) => reading && /^(?:journal|conference|book|chapter|preprint|talk)$/.test(type),
  )
  const rows = typed.map(({ reading, type, group }) => ({ features: typeFeaturesOf(reading), label: type, group }))
  return fitClassifier(rows, { epochs: 6, minGroups: 3, minWeight: 0.15 })
}

export const modelFile = (name) =>
  new URL(`../../../plugin/components/heuristic/citation/citation-${name}.json`, import.meta.url)

export async function train(folder) {
  const table = new FeatureTable()
  const examples = await loadExamples(folder, table)
  const verdicts = folds(examples, FOLDS).flatMap(({ train, test }) =>
    judge(
      test.filter(({ isInvented }) => !isInvented),
      fitTagger(train, table),
    ),
  )
  const doubts = fitClassifier(verdicts, { rate: 0.1, l2: 1 })
  report(verdicts, doubts)
  writeClassifier(modelFile('doubts'), doubts)
  writeFileSync(modelFile('tagger'), `${JSON.stringify(fitTagger(examples, table), null, 1)}\n`)
  writeClassifier(modelFile('types'), fitTypes(examples))
}
