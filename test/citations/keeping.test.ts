import { expect, test } from 'vitest'
import { extract } from '../support/extract.ts'
import { listOf, publications } from './papers.ts'

const TITLES = ['Waves in a shallow bay of the north', 'Sand on the move at low tide', 'Why ropes rot in cold water']
const titlesIn = (html) => publications(html).papers.map(({ title }) => title)
const talk = (title) => `"${title}," Harbour Seminar, Kiel, October 4, 2013.`
const talks = TITLES.map((title) => `<p>${talk(title)}</p>`).join('')

test.each([
  ['the one cell of a table, which spans columns', `<table><tr><td colspan=3><h3>Talks</h3>${talks}</table>`],
  ['a heading that only gives the font', `<h4>${TITLES.map(talk).join('<br>')}</h4>`],
  ['headings of their own', TITLES.map((title) => `<h5>${talk(title)}</h5>`).join('')],
])('works without authors are kept in %s', (_, html) => expect(titlesIn(html)).toEqual(TITLES))

test('a long row that spans its table is an entry, and a short one a label', () => {
  const html = `<table><tr><td colspan=2>Talks<tr><td>2014<td>Knots<tr><td colspan=2>${talks}</table>`
  const { page } = extract(html, 'list:/{item:_val(#entry)}')
  expect(page.data[0].children.map(({ value }) => value)).toEqual(['2014 Knots', TITLES.map(talk).join(' ')])
})

const LAYOUTS = {
  'a dated paragraph': (title) => `<p>${title}, OCEANS 2021.</p>`,
  'an undated paragraph': (title) => `<p>${title}. With Ana Ruiz. Submitted.</p>`,
  'a bold paragraph over two more': (title) => `<p><b>${title}</b></p><p>Ana Ruiz, Tom Berg</p><p>Wear 33, 2020</p>`,
  'a heading over a paragraph': (title) => `<h4>${title}</h4><p>Ana Ruiz, Tom Berg. Wear 33, 2020</p>`,
}
const MISLEADING = [
  'Modified schemes for shallow water',
  'Updated tables of the tides',
  'Copyright and the sea shanty',
  'Johan Brandel',
  'R2: A rule-based planner of moorings',
  'In the Wake of the Ferry',
]

test.each(Object.keys(LAYOUTS).flatMap((layout) => MISLEADING.map((title) => [title, layout])))(
  '“%s” is a work of its own in %s',
  (title, layout) => {
    const { papers, page } = publications(TITLES.toSpliced(2, 0, title).map(LAYOUTS[layout]).join(''))
    expect(papers).toHaveLength(4)
    expect(page.data[0].children[2].text).toContain(title)
  },
)

test('a short linked title is no caption of the work before it', () => {
  const dated = TITLES.map(LAYOUTS['a dated paragraph']).join('')
  expect(titlesIn(`${dated}<p><a href=x>Distributed video coding</a></p>`)).toHaveLength(4)
  expect(titlesIn(`${dated}<p><a href=x>Download the full paper</a></p>`)).toHaveLength(3)
})

test.each([
  ['has no authors', '<p>Wear 12, 2018</p>'],
  ['has an author that is not recognised', '<p>Ocean Storm</p><p>Wear 12, 2018</p>'],
])('a heading among titles is one, though its work %s', (_, details) => {
  const signed = TITLES.map(LAYOUTS['a heading over a paragraph']).join('')
  expect(titlesIn(`${signed}<h4>Notes on knots</h4>${details}`)).toEqual([...TITLES, 'Notes on knots'])
})

test('co-authors in brackets belong to the title above them, and the next title begins a work', () => {
  const [a, b, c] = TITLES.map((title) => `<p><b>${title}</b></p>`)
  const html = `${a}<p><i>(with Ana Ruiz and Tom Berg)</i></p>${b}<p><i>(with Eva Lund)</i></p>${c}`
  expect(publications(html).papers).toMatchObject([
    { title: TITLES[0], authors: ['Ana Ruiz', 'Tom Berg'] },
    { title: TITLES[1], authors: ['Eva Lund'] },
    { title: TITLES[2], authors: [] },
  ])
})

const cite = (title) => `K. Imai, A. Ruiz: ${title}. Wear 12, 2019.`

test.each([
  ['items of links', listOf(...TITLES.flatMap((title) => [cite(title), '<a href=a>Abstract</a> <a href=p>PDF</a>']))],
  ['items of abstracts', listOf(...TITLES.flatMap((title) => [cite(title), 'Abstract: It is so, and always was so.']))],
  ['boxes of abstracts', TITLES.map((title) => `<p>${cite(title)}</p><div class=abstract>It is so.</div>`).join('')],
  ['an item that is a label', listOf(cite(TITLES[0]), '2019 Publications', cite(TITLES[1]), cite(TITLES[2]))],
  ['paragraphs of a number and a date', TITLES.map((title, at) => `<p>${at}. May 4, 2020<p>${cite(title)}`).join('')],
])('%s are no works', (_, html) => expect(titlesIn(html)).toEqual(TITLES))

test('a venue after a title and its co-authors gives their year', () => {
  const html = TITLES.map((title) => `<p><b>${title}</b><br>with Ana Ruiz</p><p><i>Economics Letters</i>, 2019</p>`)
  expect(publications(html.join('')).papers).toMatchObject(TITLES.map((title) => ({ title, year: '2019' })))
})

test.each([
  ['Tom Berg, Suharto, Eva Lund, Ana Ruiz, “Waves in a bay,” Wear, 2019.', 'does not look like a name'],
  ['Tom Berg, Lund E. (2019). Waves in a bay. Wear.', 'does not look like a name'],
  ['Berg, T. (2019). Waves in a shallow bay Coastal Res, <i>in press</i>.', 'Read the title'],
])('%s draws a warning', (entry, words) => {
  expect(publications(listOf(entry)).reasons).toEqual([expect.stringContaining(words)])
})

test.each([
  ['an item', `<li>Abstract: ${cite('Notes on knots')}</li>`],
  ['a paragraph', `</ul><p>Abstract: ${cite('Notes on knots')}</p>`],
  ['a paragraph of that class', `</ul><p class=abstract>${cite('Notes on knots')}</p>`],
  ['a linked item', '<li><a href=x>Data mining</a></li>'],
  ['a plain item', '<li>Ranking journals</li>'],
])('a work that resembles an aside is kept in %s', (_, html) => {
  expect(titlesIn(`<ul>${TITLES.map((title) => `<li>${cite(title)}</li>`).join('')}${html}`)).toHaveLength(4)
})
