// Times #citation on long lists and on long entries, and #publications on works in paragraphs.
import assert from 'node:assert/strict'
import { verbatimRendering } from '../../dist/html/rendering.js'
import { createReader } from '../../dist/site/reader.js'
import { styles } from '../citations/marked.mjs'

const RUNS = 5

/** The least CPU time, in milliseconds, in which a page is parsed and read. */
function timedPage(html, count, expression = '#publications') {
  const read = createReader({ only: { parselet: expression } })
  let [least, papers] = [Number.POSITIVE_INFINITY, []]
  for (let run = 0; run < RUNS; run++) {
    const before = process.cpuUsage()
    papers = read({ rendering: verbatimRendering('/', 'page.html', html) }).page.data[0].children
    const { user, system } = process.cpuUsage(before)
    least = Math.min(least, (user + system) / 1000)
  }
  assert.equal(papers.length, count)
  return { time: least, papers }
}

const timed = (entries, expression = 'papers:/{paper:#li/#citation}') =>
  timedPage(`<ul>${entries.map((entry) => `<li>${entry}</li>`).join('\n')}</ul>`, entries.length, expression)

const row = (...cells) => console.log(`| ${cells.join(' | ')} |`)
const titleOf = (paper) => paper.children.find(({ label }) => label === 'title').value

// Each style comes as a run of entries, as on a real page.
const RUN = 5
row('Entries', 'ms', 'Entries a second', 'Against reading each item as plain text')
row('--:', '--:', '--:', '--:')
for (const count of [2000, 20_000]) {
  const entries = Array.from({ length: count }, (_, index) => styles[Math.floor(index / RUN) % styles.length])
  const items = entries.map(({ html }) => html)
  const { time, papers } = timed(items)
  const right = papers.filter((paper, index) => titleOf(paper) === entries[index].fields.title)
  assert.ok(right.length > 0.98 * count, `only ${right.length} titles are right`)
  const plain = timed(items, 'papers:/{paper:_val(#li)}')
  row(count, time.toFixed(0), Math.round((1000 * count) / time), `${(time / plain.time).toFixed(1)}×`)
}

console.log()
row('Works in three paragraphs each', 'ms', 'Works a second')
row('--:', '--:', '--:')
for (const count of [1000, 10_000]) {
  const work = (index) => `<p><b>Waves in bay ${index} at night</b><p>K. Imai and A. Ruiz<p>Coastal Studies 12, 2017`
  const { time } = timedPage(Array.from({ length: count }, (_, index) => work(index)).join('\n'), count)
  row(count, time.toFixed(0), Math.round((1000 * count) / time))
}

const longEntries = {
  authors: (count) => `${'K. Imai, Ana Ruiz, '.repeat(count)}“Waves in a bay”, Wear, 2017.`,
  'marked authors': (count) => `${'<a href="a">Kenichi Imamura</a><sup>1</sup>, '.repeat(count)}“Waves”, Wear, 2017.`,
  'Japanese authors': (count) => `${'今井健，小野 亜美，'.repeat(count)}「波の予測」，2017．`,
  'authors after the title': (count) => `Waves in a bay<br>${'K. Imai, Ana Ruiz, '.repeat(count)}<br>Wear, 2017.`,
  abstract: (count) => `K. Imai. Waves. Wear, 2017.<p>${'In 1990 we saw <i>12 waves</i>, and more. '.repeat(count)}`,
  'words without a mark': (count) => 'Waves and Sand '.repeat(count),
  'marks without a word': (count) => `x ${'(“., '.repeat(count)}`,
  'cited titles': (count) => `K. Imai, ${'<cite>Tide logs</cite>, '.repeat(count)}`,
  digits: (count) => `K. Imai. Waves. ${'2017-'.repeat(count)}`,
}
console.log()
row('One entry, mostly', '1,000 times, ms', '10,000 times, ms', 'Ratio')
row('---', '--:', '--:', '--:')
for (const [name, write] of Object.entries(longEntries)) {
  const [short, long] = [1000, 10_000].map((count) => timed([write(count)]).time)
  row(name, short.toFixed(1), long.toFixed(1), `${(long / short).toFixed(1)}×`)
}
