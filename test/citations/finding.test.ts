import { expect, test } from 'vitest'
import { publications } from './papers.ts'

const WORKS = [
  { authors: ['K. Imai', 'A. Ruiz'], title: 'Waves in a shallow bay' },
  { authors: ['T. Berg'], title: 'Sand on the move' },
  { authors: ['E. Lund', 'T. Berg'], title: 'Why ropes rot' },
]
const each = (write) => WORKS.map(({ authors, title }, index) => write(authors.join(', '), title, index + 1)).join('\n')
const cite = (authors, title) => `${authors}: ${title}. Coastal Studies 12, 1-9, 2019.`

test.each([
  ['rows that span their table', `<table>${each((a, t) => `<tr><td colspan=3>${cite(a, t)}`)}</table>`],
  [
    'rows under a header of plain cells',
    `<table><tr><td>Title<td>Authors<td>Journal${each((a, t) => `<tr><td>${t}<td>${a}<td>Wear, 2019`)}</table>`,
  ],
  ['items under an item that is a year', `<ul><li>2019${each((a, t) => `<li>${cite(a, t)}`)}</ul>`],
  [
    'inline elements that a style sheet sets as blocks',
    `<div><div>${each((a, t) => `<a class=work>${cite(a, t)} In colour.</a>`)}</div></div>`,
  ],
  ['numbered works in one line', `<p>${each((a, t, n) => `[${n}] ${cite(a, t)}`)}</p>`],
  [
    'lists inside an item that names their meeting',
    `<ul><li>The 58th Annual Meeting of the Society for Harbour Studies, July 2020<ul>${each((a, t) => `<li>${a}. ${t}.`)}</ul></ul>`,
  ],
  [
    'lists inside the boxes of an item',
    `<ul><li><h3>Papers</h3>${each((a, t) => `<div><h4>Refereed</h4><ol><li>${cite(a, t)}</ol></div>`)}</ul>`,
  ],
  [
    'undated works in the boxes of one box',
    `<table><tr><td>2019<td>${each((a, t) => `<p>${a}. "${t}". In preparation.</p>`)}</table>`,
  ],
  ['headings over labelled lines', each((a, t) => `<h3>${t}</h3><p>Authors: ${a}<p>Published in: Wear, 2019`)],
  ['a heading between two lesser ones', each((a, t) => `<h5>${a} (2019)</h5><h4>${t}</h4><h5>Wear 49:1-13.</h5>`)],
  ['lines with the authors last', `<p>${each((a, t) => `${t}<br>Wear 12, 1-9 (2019)<br>${a}<br>`)}</p>`],
  ['items of names over inner lists', `<ul>${each((a, t) => `<li>${a}<ul><li>${t}<li>Wear, 2019</ul>`)}</ul>`],
  [
    'articles with a date on each line',
    each((a, t) => `<div><article><h2><a href=x>${t}</a></h2><p>Published in Wear, 2019<p>${a} (2019)</article></div>`),
  ],
  [
    'headings over labelled terms',
    each((a, t) => `<h3>${t}</h3><dl><dt>Authors<dd>${a}<dt>Journal<dd>Wear, 2019</dl>`),
  ],
  [
    'cards that each stand alone under a heading',
    each(
      (a, t) => `<div><h2>Journal articles</h2><article><p>Journal 2019<h3>${t}</h3><p>${a}<p>Wear 3</article></div>`,
    ),
  ],
  ['a name to a line', each((a, t) => `<h3>${t}</h3><p>${a.replace(', ', '<br>')}<p>Wear, 2019`)],
])('works may be %s', (_, html) => expect(publications(html).papers).toMatchObject(WORKS))

test('a paragraph that only gives a venue belongs to the title before it', () => {
  const html = '<p>Firm size and the cost of shipping by sea</p><p>Economics Letters, 2019</p>'
  expect(publications(html).papers).toMatchObject([
    { title: 'Firm size and the cost of shipping by sea', year: '2019' },
  ])
})

test('a venue above each title belongs to that title', () => {
  const { papers } = publications(each((a, t, n) => `<p>Harbour Letters 3, 201${n}<h3>${t}</h3><p>${a}`))
  expect(papers).toMatchObject(WORKS.map((work, index) => ({ ...work, year: `201${index + 1}` })))
})

test('a citation in a footer is no entry', () => {
  const footer = `<footer>${cite('O. Quill', 'A theme for small sites')}</footer>`
  expect(publications(`<ul>${each((a, t) => `<li>${cite(a, t)}`)}</ul>${footer}`).papers).toMatchObject(WORKS)
})

test('a short journal before its volume is no author', () => {
  const [paper] = publications('<ul><li>K. Imai, A. Ruiz, Z. Meeresk. <b>53a</b>, 963 (1998).</ul>').papers
  expect(paper.authors).toEqual(['K. Imai', 'A. Ruiz'])
})

test('works may be labelled in two languages', () => {
  const labels = (n) => (n > 1 ? ['題目', '著者'] : ['Title', 'Authors'])
  const html = each((a, t, n) => `<dl><dt>${labels(n)[0]}<dd>${t}<dt>${labels(n)[1]}<dd>${a}</dl>`)
  expect(publications(html).papers).toMatchObject(WORKS)
})

test('authors that a class announces, and that cannot be split, draw a warning', () => {
  const html = `<ul><li><span class=title>Why ropes rot in salt water</span>
    <span class=authors>Kaito Imai Yuna Ono Sota Abe Rin Mori</span> <i>Wear</i> 42(7), 5-9</ul>`
  expect(publications(html).reasons).toEqual([expect.stringContaining('Read “Kaito Imai Yuna Ono')])
})

test('undated works in one box are parted at their numbers', () => {
  const titles = ['Some pairings of torus knots', 'Parabolic invariants of links in a sphere']
  const box = (label) =>
    `<details><summary>${label}</summary><p>[4] ${titles[0]},<br>in preparation<p>[1] ${titles[1]},<br>preprint</details>`
  const { papers } = publications(box('Drafts / 草稿') + box('Others / その他'))
  expect(papers.map(({ title }) => title)).toEqual([...titles, ...titles])
})

test('a link with its file size is part of the work before it', () => {
  const html = each((a, t) => `<p>${cite(a, t)}<p><a href="a.pdf">PDF</a>(179Kb)`)
  expect(publications(html).papers).toMatchObject(WORKS)
})
