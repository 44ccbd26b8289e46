import fc from 'fast-check'
import { expect, test } from 'vitest'
import { extract } from '../support/extract.ts'
import { listOf, publications } from './papers.ts'

const TITLES = ['Waves in a shallow bay', 'Sand on the move at low tide', 'Why ropes rot in cold water']
const cite = (title, at) => `K. Imai, A. Ruiz. ${title}. Coastal Studies 12, 1-9, 201${at}.`
const PAPERS = listOf(...TITLES.map(cite))
const titlesIn = (html) => publications(html).papers.map(({ title }) => title)

const OTHER_PARTS = {
  'a greeting': '<h1>Kaito Imai</h1><p>I am a lecturer at North University, and I study how the sea moves sand.</p>',
  'a menu': listOf('<a href="/">Home</a>', '<a href="/people/">People</a>', '<a href="/cv/">CV</a>'),
  news: `<h2>News</h2>${listOf('May 2021: Our paper was accepted at OCEANS 2021!', 'March 2020: Ana Ruiz has joined us.')}`,
  students: `<h2>Students</h2>${listOf('Ana Ruiz, PhD student, 2019-present', 'Tom Berg, MSc, 2017-2019')}`,
  teaching: `<h2>Teaching</h2>${listOf('Coastal Engineering, Fall 2020', 'Fluid Mechanics II, Spring 2019')}`,
  service: `<h2>Service</h2>${listOf('Program committee, OCEANS 2020', 'Reviewer, Coastal Studies, 2018-2021')}`,
  software: `<h2>Software</h2>${listOf('<a href=x>Ebb</a>: a small solver for tides, written in C.')}`,
  'Japanese awards': `<h2>受賞</h2>${listOf('2020年 海岸工学会 奨励賞', '2018年 港大学 学長賞')}`,
  'empty headings': '<h2>Technical reports</h2><h2>解説・総説</h2>',
}

test.each(Object.entries(OTHER_PARTS))('on a whole page, %s gives no works and no warning', (_, part) => {
  const { papers, reasons } = publications(`${part}<h2>Publications</h2>${PAPERS}`)
  expect([papers.map(({ title }) => title), reasons]).toEqual([TITLES, []])
})

test('all the other parts of a page together give no works', () => {
  expect(titlesIn(Object.values(OTHER_PARTS).join(''))).toEqual([])
})

test('on the list itself, every item is a work', () => {
  const { page } = extract('<h2>Awards</h2><ul parselet="#publications"><li>Gutters<li>Ana Ruiz<li>Wear, 2020</ul>')
  expect(page.data[0].children).toHaveLength(3)
})

test('an award is no work, but the paper that it cites in full is', () => {
  const awards = listOf(
    `<b>Best Paper Award</b><br>${cite('Ebb and flow of gravel', 4)}`,
    '<b>Service Medal</b><br>For organising OCEANS 2020',
  )
  expect(titlesIn(`<h2>Awards</h2>${awards}<h2>Publications</h2>${PAPERS}`)).toEqual([
    'Ebb and flow of gravel',
    ...TITLES,
  ])
})

test('an indented note below one work is no part of the next', () => {
  const note =
    '<blockquote>The original publication is available at <a href="https://press.example/1">press.example</a>.</blockquote>'
  const works = TITLES.map(
    (title, at) =>
      `<p>${cite(title, at)} [<a href="a.bib">bib</a>]<blockquote>${'We study how sand moves. '.repeat(12)}</blockquote><p>${note}`,
  )
  expect(titlesIn(`<h1>Publications</h1>${works.join('')}`)).toEqual(TITLES)
})

test('a field of research is not taken for another kind of section', () => {
  expect(titlesIn(`<h1>Publications</h1><h2>Programming languages</h2>${PAPERS}`)).toEqual(TITLES)
})

test('a work that is indented by accident is a work of its own', () => {
  const [a, b, c] = TITLES.map(cite)
  expect(titlesIn(listOf(`${a}${listOf(b)}`, c))).toEqual(TITLES)
})

test('a work of the 19th century in a heading is kept', () => {
  const old = '<h4>K. Imai and A. Ruiz. Notes on the knots of the north. Coastal Records, 1893.</h4>'
  expect(titlesIn(`${PAPERS}${old}`)).toHaveLength(4)
})

test('the header of a table is no part of the first work', () => {
  const rows = TITLES.map((title) => `<tr><td>K. Imai, A. Ruiz<td>${title}<td>Wear, 2019`).join('')
  const { page } = publications(`<h2>Papers</h2><table><tr><th>Who<th>What<th>Where${rows}</table>`)
  expect(page.data[0].children.map(({ text }) => text.slice(0, 7))).toEqual(['K. Imai', 'K. Imai', 'K. Imai'])
})

test('whole citations are never lost or joined, in any markup', () => {
  const tags = 'ul ol li dl dt dd p div table tr td h3 b section'.split(' ')
  const tokens = [...tags.flatMap((tag) => [`<${tag}>`, `</${tag}>`]), '<hr>', ...Array(8).fill('WORK')]
  const property = fc.property(fc.array(fc.constantFrom(...tokens), { maxLength: 30, size: 'max' }), (parts) => {
    let count = 0
    const body = parts.join('').replace(/WORK/g, () => `<ul><li>${cite(TITLES[count % 3], count++ % 10)}</li></ul>`)
    expect(titlesIn(`<h1>Publications</h1>${body}`), body).toHaveLength(count)
  })
  fc.assert(property, { seed: 4, numRuns: 150 })
})
