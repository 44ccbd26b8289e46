// Merging with `distinct: true`, on pages that `#publications` has already read. Each answer is checked.
import { verbatimRendering } from '../../dist/html/rendering.js'
import { Snapshot } from '../../dist/query/snapshot.js'
import { createReader } from '../../dist/site/reader.js'

let seed = 1
function below(limit) {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0
  return Math.floor((seed / 2 ** 32) * limit)
}
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))
const pick = (items) => items[below(items.length)]
const capital = (text) => text[0].toUpperCase() + text.slice(1)
const word = () => times(2 + below(3), () => pick('bcdfghklmnprstvw') + pick('aeiou')).join('')

const vocabulary = times(3000, word)
const people = times(5000, () => [capital(word()), capital(word())])
const journals = times(200, () => `Journal of ${capital(word())} ${capital(word())}`)

// Some words are far commoner than others, as in real titles.
const title = () => capital(times(5 + below(5), () => vocabulary[below(1 + below(3000))]).join(' '))

function paper(fixed) {
  const first = 2 + below(3000)
  const place = { venue: pick(journals), volume: 1 + below(90), pages: `${first}–${first + 3 + below(20)}` }
  return {
    title: title(),
    authors: times(1 + below(4), () => pick(people)),
    year: 1990 + below(35),
    ...place,
    ...fixed,
  }
}

const ieee = ({ title, authors, venue, volume, pages, year }) =>
  `${authors.map(([given, family]) => `${given[0]}. ${family}`).join(', ')}, “${title},” <i>${venue}</i>, vol. ${volume}, pp. ${pages}, ${year}.`

/** A copy is in another style. One in four has a typo, and one in four has no pages. */
function copy({ title, authors, venue, volume, pages, year }, at) {
  const cut = title.lastIndexOf(' ') - 1
  const typed = at % 4 === 0 ? title.slice(0, cut) + title[cut] + title.slice(cut) : title
  const place = at % 4 === 1 ? `vol. ${volume}` : `${volume}, ${pages}`
  return `${authors.map((name) => name.join(' ')).join(' and ')} (${year}). “${typed}.” <i>${venue.replace('Journal of', 'J.')}</i>, ${place}.`
}

function pagesOf(count, fixed) {
  const works = times(Math.round((count * 2) / 3), (at) => paper(fixed(at)))
  const entries = [...works.map(ieee), ...works.slice(0, count - works.length).map(copy)]
  const read = createReader({})
  const pages = times(Math.ceil(count / 100), (at) => {
    const items = entries.slice(at * 100, (at + 1) * 100).map((entry) => `<li>${entry}</li>`)
    const html = `<ul parselet="papers:/{paper:#li/[#citation]}">${items.join('\n')}</ul>`
    return read({ rendering: verbatimRendering(`/${at}/`, `${at}.html`, html) }).page
  })
  return { pages, works: works.length }
}

const query = { select: '//paper', distinct: true, group: '-year' }
const roster = people.slice(0, 1000).map((name) => name.join(' '))
const WORK = {
  'A third are copies': { sizes: [10_000, 100_000], target: '3 s, 12' },
  'One title': { fixed: () => ({ title: 'Annual report on the birds of the estuary' }) },
  'One title but for a number': { fixed: (at) => ({ title: `Birds of plot ${at} on the northern estuary` }) },
  'One author': { fixed: () => ({ authors: [people[0]] }) },
  'A roster of 1,000, by member': { options: { people: roster, queries: { it: { ...query, group: '_members()' } } } },
}

function measured(count, { fixed = () => ({}), options }) {
  const { pages, works } = pagesOf(count, fixed)
  const before = process.cpuUsage()
  const { records } = new Snapshot(pages, { queries: { it: query }, ...options }).result('it')
  const { user, system } = process.cpuUsage(before)
  if (records.length < works) throw new Error(`Expected ${works} works, not ${records.length}`)
  return { seconds: (user + system) / 1e6, merged: (count - records.length) / (count - works) }
}

const only = new RegExp(process.argv[2] ?? '')
console.log('| CPU seconds | Papers | Small | Large | Ratio | Copies merged | Target |\n|---|---|---|---|---|---|---|')
// The first run warms the engine.
measured(1000, {})
for (const [name, { sizes = [1000, 10_000], target = '', ...work }] of Object.entries(WORK)) {
  if (!only.test(name)) continue
  const [small, large] = sizes.map((count) => measured(count, work))
  const figures = [small.seconds.toFixed(2), large.seconds.toFixed(2), (large.seconds / small.seconds).toFixed(1)]
  console.log(`| ${[name, sizes.join(', '), ...figures, `${(100 * large.merged).toFixed(1)}%`, target].join(' | ')} |`)
}
