// Times each component, the tables, `suggest` and `explain` at a usual size, and at ten and a hundred times that.
import assert from 'node:assert/strict'
import { explanationHtml } from '../../dist/authoring/explain/html.js'
import { explanationOf } from '../../dist/authoring/explain/passages.js'
import { explanationText } from '../../dist/authoring/explain/text.js'
import { suggest } from '../../dist/authoring/suggest/index.js'
import { verbatimRendering } from '../../dist/html/rendering.js'
import { createReader } from '../../dist/site/reader.js'

const SIZES = [1000, 10_000, 100_000]
const filter = new RegExp(process.argv[2] ?? '')

const times = (count, make, gap = '\n') => Array.from({ length: count }, (_, index) => make(index)).join(gap)
const list = (make, gap) => (count) => `<ul>${times(count, (index) => `<li>${make(index)}</li>`, gap)}</ul>`
const loose = (make, gap) => (count) => `<div>${times(count, make, gap)}</div>`
const table = (count) =>
  `<table><tr><th>Item<th>Price<th>Room${times(count, (index) => `<tr><td>tea ${index}<td>${index}<td>A${index % 9}`)}</table>`
const date = (index) => `${1990 + (index % 30)}.${1 + (index % 12)}.${1 + (index % 28)}`
const link = (index) => `<a href="https://maps.example/${index}">Atlas ${index}</a> – old charts`
const news = (index) => `${date(index)} Moss walk ${index}, with tea`
const paper = (index) => `O. Quill and B. Hollen, “Moss on wall ${index},” Bryology Notes, pp. 1–9, 2021.`
const card = (index) => `<div class="member"><h3 class="name">Oda ${index}</h3><p class="role">Student</p></div>`
const name = (index) => `Oda Qu${index.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])}ill`
const person = (index) => `${name(index)}, PhD student`
const talk = (index) => `${date(index)}: ${name(index)} (North University), “Moss on wall ${index}”`
const input = (html) => ({ rendering: verbatimRendering('/', 'page.html', html) })

/** Each job takes a page and returns how many entries it read. */
function extracting(parselet) {
  const read = createReader({ only: { parselet } })
  return (html) => {
    const { page, messages } = read(input(html))
    assert.deepEqual(messages, [])
    return page.data[0].children.length
  }
}

const suggesting = (html) => suggest(input(html), undefined, {}).reduce((sum, { records }) => sum + records.length, 0)

const explaining = (parselet, write) => (html) => {
  const traces = []
  const page = input(html)
  createReader({ only: { parselet }, observe: (trace) => traces.push(trace) })(page)
  const explanations = traces.map(explanationOf)
  assert(write(explanations).length > html.length / 2)
  return explanations[0].passages.filter(({ node }) => node).length
}
const asText = (explanations) => explanationText(explanations, { width: 100, colour: false, printable: String })
const asHtml = (explanations) => explanationHtml('page.html', explanations, [])

const value = (name, text) => [`\`${name}\``, list(text), extracting(`l:/{i:#li/[v:_val(${name})]}`)]
const entry = (name, page) => [`\`#entry\`, ${name}`, page, extracting('l:/{i:_val(#entry)}')]

const jobs = [
  ['`#li`', list(news), extracting('l:/{i:_val(#li)}')],
  value('#number', (index) => `1,${100 + (index % 900)}.5`),
  value('#date', date),
  value('#time', (index) => `${index % 24}:30`),
  value('#year', (index) => `平成${1 + (index % 30)}年`),
  value('#pages', (index) => `pp. ${index + 1}–${index + 9}`),
  value('#doi', (index) => `doi:10.5555/moss.${index}`),
  value('#url', (index) => `https://maps.example/${index}`),
  value('#email', (index) => `oda${index}@lab.example`),
  value('#quoted', (index) => `“Moss on wall ${index}”`),
  value('#line', news),
  value('#name', () => 'Oda van der Quill'),
  value('#names', () => 'O. Quill, B. Hollen and I. Verne'),
  ['`#a`', list(link), extracting('l:/{i:#a _attr(href)}')],
  ['`#css`', loose(card), extracting('l:/{i:#css(div.member)/[v:_val(#css(h3 + p))]}')],
  [
    '`#section`, `#heading`',
    loose((index) => `<h2>Part ${index}</h2><p>Moss</p>`),
    extracting('l:/{i:#section/[v:_val(#heading)]}'),
  ],
  ['`#row`, `#cell`', (count) => table(count - 1), extracting('l:/{i:#row/{v:_val(#cell)}}')],
  ['`#record`, `#field`', table, extracting('l:/{i:#record/[a:_val(#field(Item)), b:_val(#field(Room))]}')],
  [
    '`#column`',
    (count) => `<table>${times(3, () => `<tr>${times(count, (index) => `<td>${index}`)}`)}</table>`,
    extracting('l:/{i:#column/{v:_val(#cell)}}'),
  ],
  ['`#combination`', (count) => table(count / 2), extracting('l:/{i:#combination/{v:_val(#cell)}}')],
  entry('items', list(news)),
  entry('rows', table),
  entry('terms', (count) => `<dl>${times(count, (index) => `<dt>Moss ${index}<dd>green`)}</dl>`),
  entry('paragraphs beside a list', (count) => `<ul><li>Moss</ul>${times(count - 1, (index) => `<p>${news(index)}`)}`),
  entry('cards', loose(card)),
  entry('lines', loose(news, '<br>')),
  ['`#links`', list(link), extracting('#links')],
  ['`#links`, all in one entry', loose(link, ' | '), extracting('#links')],
  ['`#news`', list(news), extracting('#news')],
  ['`#news`, lines', loose(news, '<br>'), extracting('#news')],
  ['`#people`', list(person), extracting('#people')],
  ['`#people`, cards', loose((index) => `<div><h3>${name(index)}</h3><p>PhD student</p></div>`), extracting('#people')],
  [
    '`#people`, all on one line',
    loose((index) => `<a href="${index}">${name(index)}</a>`, ', '),
    extracting('#people'),
  ],
  ['`#events`', list(talk), extracting('#events')],
  [
    '`#events`, lines without a year',
    loose((index) => `May ${1 + (index % 28)}: Moss walk`, '<br>'),
    extracting('#events'),
  ],
  ['`suggest`, a list', list((index) => `tea ${index}: hot, ${index}`), suggesting],
  ['`suggest`, citations', list(paper), suggesting],
  ['`suggest`, a table', table, suggesting],
  ['`suggest`, cards', loose(card), suggesting],
  [
    '`suggest`, many lists',
    (count) => times(count / 5, (index) => `<h2>Part ${index}</h2>${list(link)(5)}`),
    suggesting,
  ],
  ['`explain`', list(news), explaining('#news', asText)],
  ['`explain`, a page on one line', list(news, ''), explaining('#news', asText)],
  ['`explain --format html`', list(news), explaining('#news', asHtml)],
]

/** The least CPU time of a few runs, in milliseconds. */
function measure(page, job, count, runs) {
  const html = page(count)
  const spent = Array.from({ length: runs }, () => {
    const before = process.cpuUsage()
    assert.equal(job(html), count)
    const { user, system } = process.cpuUsage(before)
    return (user + system) / 1000
  })
  return Math.min(...spent)
}

// A small page's objects die young, so the step to the middle size also pays for garbage collection to begin.
console.log(`| Work | ${SIZES.map((size) => `${size} entries, ms`).join(' | ')} | Last growth |\n|---|--:|--:|--:|--:|`)
for (const [name, page, job] of jobs.filter(([name]) => filter.test(name))) {
  const spent = SIZES.map((size, index) => measure(page, job, size, SIZES.length - index))
  console.log(`| ${name} | ${spent.map((ms) => ms.toFixed(0)).join(' | ')} | ${(spent[2] / spent[1]).toFixed(1)} |`)
}
