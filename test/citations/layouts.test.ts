import { describe, expect, test } from 'vitest'
import { styles } from './marked.mjs'
import { listOf, publications } from './papers.ts'

const ENGLISH = [
  ['Waves in a shallow bay: a second look', ['Tom Berg', 'Eva Lund'], 'Coastal Studies 12, 1-9', 2021],
  ['Sand on the move', ['Eva Lund', 'Kenji Imai', 'Ana Ruiz'], 'Proc. OCEANS', 2020],
  ['Why ropes rot in cold water', ['Tom Berg'], 'Wear 33, 101-110', 2020],
  ['Learning to Count Gulls from Noisy Audio', ['Ana Ruiz', 'Tom Berg'], 'NeurIPS', 2018],
]
const JAPANESE = [
  ['浅い湾における波の予測', ['今井 健', '小野 亜美'], '海岸工学論文集, Vol.12, pp.1-9', 2021],
  ['砂浜の侵食に関する研究', ['小野 亜美', '佐藤 一郎', '今井 健'], '第3回海洋シンポジウム', 2020],
  ['係留ロープの劣化診断', ['今井 健'], '日本船舶学会誌, 33(2)', 2020],
  ['深層学習を用いたカモメの計数', ['佐藤 一郎', '今井 健'], '情報処理学会全国大会', 2018],
]
const ABSTRACT =
  'We study how the thing behaves under many conditions, and find that it does so rather well. Our method, which we first tried in 2015, outperforms earlier ones. We also discuss what remains to be done, and release our code.'
const LINKS = '<a href=p>PDF</a> <a href=c>Code</a>'

const LAYOUTS = [
  [
    'paragraphs with a blank one between works',
    ({ title, authors, venue, year }) => `<p>${title}</p><p>${authors}</p><p>${venue}, ${year}</p><p>&nbsp;</p>`,
  ],
  [
    'paragraphs with a rule between works',
    ({ title, authors, venue, year }) => `<p><b>${title}</b></p><p>${authors}</p><p>${venue}, ${year}</p><hr>`,
  ],
  [
    'three paragraphs to a work',
    ({ title, authors, venue, year }) => `<p><b>${title}</b></p><p>${authors}</p><p><i>${venue}</i>, ${year}</p>`,
  ],
  [
    'plain paragraphs, authors first',
    ({ title, authors, venue, year }) => `<p>${authors}</p><p>${title}</p><p>${venue}, ${year}</p>`,
  ],
  [
    'a linked title over a paragraph',
    ({ title, authors, venue, year }) => `<p><a href=x>${title}</a></p><p>${authors}. ${venue}, ${year}</p>`,
  ],
  [
    'a div to each line',
    ({ title, authors, venue, year }) =>
      `<div>${authors}</div><div>"${title}"</div><div>${venue} (${year})</div><div><br></div>`,
  ],
  [
    'paragraphs of links after some',
    ({ title, authors, venue, year, index }) =>
      `<p>${authors}. ${title}. ${venue}, ${year}.</p>${index % 2 ? '' : `<p>${LINKS}</p>`}`,
  ],
  [
    'abstracts after some',
    ({ title, authors, venue, year, index }) =>
      `<p>${authors}. ${title}. ${venue}, ${year}.</p>${index === 1 ? '' : `<p>${ABSTRACT}</p>`}`,
  ],
  [
    'folded abstracts',
    ({ title, authors, venue, year, index }) =>
      `<p>${authors}. ${title}. ${venue}, ${year}.</p>${index === 1 ? '' : `<details><summary>Abstract</summary><p>${ABSTRACT}</p></details>`}`,
  ],
  [
    'BibTeX records',
    ({ title, authors, venue, year }) =>
      `<p>${authors}. ${title}. ${venue}, ${year}.</p><pre>@article{x,\n title={${title}},\n year={${year}}\n}</pre>`,
  ],
  [
    'headings of three ranks',
    ({ title, authors, venue, year }) => `<h3>${title}</h3><h5>${authors}</h5><h6>${venue}, ${year}</h6>`,
  ],
  [
    'a heading over a paragraph',
    ({ title, authors, venue, year }) => `<h4>${title}</h4><p>${authors}<br>${venue}, ${year}</p>`,
  ],
  [
    'a heading over details and an abstract',
    ({ title, authors, venue, year }) =>
      `<h4>${title}</h4><p>${authors}</p><p>${venue}, ${year}</p><p>${ABSTRACT}</p><p>${LINKS}</p>`,
  ],
  [
    'a heading over a list',
    ({ title, authors, venue, year }) => `<h4>${title}</h4><ul><li>${authors}<li>${venue}, ${year}<li>${LINKS}</ul>`,
  ],
  [
    'whole citations as headings',
    ({ title, authors, venue, year }) => `<h5>${authors}. ${title}. ${venue}, ${year}.</h5><p>${LINKS}</p>`,
  ],
  [
    'an item over an inner list',
    ({ title, authors, venue, year }) => `<li>${title}<ul><li>${authors}<li>${venue}, ${year}</ul></li>`,
    '<ul>',
    '</ul>',
  ],
  [
    'an item with loose text after it',
    ({ title, authors, venue, year }) => `<li><b>${title}</b></li>${authors}<br>${venue}, ${year}<br><br>`,
    '<ul>',
    '</ul>',
  ],
  [
    'an item of authors with paragraphs after it',
    ({ title, authors, venue, year }) => `<li>${authors}</li><p>${title}</p><p>${venue}, ${year}</p>`,
    '<ol>',
    '</ol>',
  ],
  [
    'a list to each work',
    ({ title, authors, venue, year }) => `<ul><li>${title}<li>${authors}<li>${venue}, ${year}</ul>`,
  ],
  [
    'three rows to a work',
    ({ title, authors, venue, year }) =>
      `<tr><td><b>${title}</b><tr><td>${authors}<tr><td>${venue}, ${year}<tr><td>&nbsp;`,
    '<table>',
    '</table>',
  ],
  [
    'three rows beside a number',
    ({ title, authors, venue, year, index }) =>
      `<tr><td rowspan=3>${index + 1}<td>${title}<tr><td>${authors}<tr><td>${venue}, ${year}`,
    '<table>',
    '</table>',
  ],
  [
    'a table of labelled fields',
    ({ title, authors, venue, year }) =>
      `<table><tr><th>Title<td>${title}<tr><th>Authors<td>${authors}<tr><th>Journal<td>${venue}, ${year}</table>`,
  ],
  [
    'labelled terms',
    ({ title, authors, venue, year }) =>
      `<dl><dt>著者<dd>${authors}<dt>タイトル<dd>${title}<dt>雑誌名<dd>${venue}, ${year}</dl>`,
  ],
  [
    'a thumbnail beside the text',
    ({ title, authors, venue, year }) =>
      `<tr><td><img src=a></td><td><a href=x><papertitle>${title}</papertitle></a><br>${authors}<br><em>${venue}</em>, ${year}<br>${LINKS}<p>${ABSTRACT}</p></td></tr>`,
    '<table>',
    '</table>',
  ],
  [
    'a thumbnail beside a heading',
    ({ title, authors, venue, year }) =>
      `<tr><td><img src=a></td><td><h2>${title}</h2><p>${authors}<p><em>${venue}</em>, ${year}</td></tr>`,
    '<table>',
    '</table>',
  ],
  [
    'runs of lines in one cell',
    ({ title, authors, venue, year }) => `${authors}. ${title}. ${venue}, ${year}.<br><br>`,
    '<table><tr><td><b>Papers</b><tr><td>',
    '</table>',
  ],
  [
    'paragraphs in the cell beside a menu',
    ({ title, authors, venue, year }) => `<p>${authors}. ${title}. ${venue}, ${year}.</p>`,
    '<table><tr><td><a href=i>Home</a><td>',
    '</table>',
  ],
  [
    'a cell to each year',
    ({ title, authors, venue, year, index }) =>
      `${index === 2 ? '<tr><td>2018<td>' : ''}<p>${authors}. ${title}. ${venue}, ${year}.</p>`,
    '<table><tr><td>2020<td>',
    '</table>',
  ],
  [
    'a definition to each year',
    ({ title, authors, venue, year, index }) =>
      `${index === 2 ? '<dt>2018<dd>' : ''}${authors}. ${title}. ${venue}, ${year}.<br>`,
    '<dl><dt>2020<dd>',
    '</dl>',
  ],
  [
    'a term to each kind',
    ({ title, authors, venue, year, index }) =>
      `${index === 2 ? '<dt>Talks' : ''}<dd>${authors}. ${title}. ${venue}, ${year}.`,
    '<dl><dt>Journal papers',
    '</dl>',
  ],
  [
    'three lines to a work',
    ({ title, authors, venue, year, index }) => `${index + 1}. ${authors}<br>${title}<br>${venue}, ${year}<br>`,
  ],
  [
    'a bold line over a plain one',
    ({ title, authors, venue, year }) => `<b>${title}</b><br>${authors}, ${venue}, ${year}<br>`,
  ],
  [
    'two works to a paragraph',
    ({ title, authors, venue, year, index }) =>
      `${index % 2 ? '<br><br>' : '<p>'}${authors}. ${title}. ${venue}, ${year}.`,
  ],
  [
    'cards of headings',
    ({ title, authors, venue, year }) =>
      `<div class=pub><h3>${title}</h3><h4>${authors}</h4><h5>${venue}, ${year}</h5></div>`,
  ],
  [
    'a section to each work',
    ({ title, authors, venue, year }) =>
      `<section><h2>${title}</h2><p>${authors}</p><p>${venue}, ${year}</p></section>`,
  ],
  [
    'paragraphs with classes',
    ({ title, authors, venue, year }) =>
      `<p class=t>${title}</p><p class=a>${authors}</p><p class=a>${venue}, ${year}</p>`,
  ],
  [
    'plain paragraphs as labels',
    ({ title, authors, venue, year, index }) =>
      `${index % 2 ? '' : `<p>${index ? 'Conference papers' : 'Journal articles'}</p>`}<p>${authors}. ${title}. ${venue}, ${year}.</p>`,
  ],
  [
    'an introduction and a footer',
    ({ title, authors, venue, year }) => `<p>${authors}. ${title}. ${venue}, ${year}.</p>`,
    '<p>Here is a list of my papers. See also my <a href=g>Google Scholar</a> page.</p>',
    '<p><a href=#top>Back to top</a></p><p>Last updated: March 2022</p>',
  ],
]

function pageOf(works, write, opening = '', closing = '') {
  const entries = works.map(([title, names, venue, year], index) =>
    write({ title, authors: names.join(', '), venue, year, index }),
  )
  return `<h1>Publications</h1>${opening}${entries.join('\n')}${closing}`
}

describe.each([
  ['English', ENGLISH],
  ['Japanese', JAPANESE],
])('a list in %s', (_, works) => {
  test.each(LAYOUTS.map(([name, ...layout]) => [name, layout]))('may be %s', (_, layout) => {
    expect(publications(pageOf(works, ...layout)).papers).toMatchObject(
      works.map(([title, authors, , year]) => ({ title, authors, year: `${year}` })),
    )
  })
})

const sectionsOf = (html) => publications(html).papers.map(({ section }) => section)
const headed = ([title, authors, venue, year]) =>
  `<h4>${title}</h4><p>${authors.join(', ')}</p><p>${venue}, ${year}</p>`
const plain = ([title, authors, venue, year]) => `${authors.join(', ')}. ${title}. ${venue}, ${year}.`

test('a heading that is a title is no section', () => {
  const [a, b, c, d] = ENGLISH.map(headed)
  expect(sectionsOf(`<h2>Tides</h2>${a}${b}<h2>Ropes and gulls</h2>${c}${d}`)).toEqual([
    'Tides',
    'Tides',
    'Ropes and gulls',
    'Ropes and gulls',
  ])
})

test('a label or a year beside several works is their section', () => {
  const [a, b, c] = ENGLISH.map(plain)
  expect(sectionsOf(`<p>Journal articles<p>${a}<h2>Talks</h2><p>${b}<p>${c}`)).toEqual([
    'Journal articles',
    'Talks',
    'Talks',
  ])
  expect(sectionsOf(`<table><tr><td>2020<td><p>${a}<p>${b}<tr><td>2018<td><p>${c}<p>${a}</table>`)).toEqual([
    '2020',
    '2020',
    '2018',
    '2018',
  ])
})

test('whole entries may stand among those that are in pieces', () => {
  const [a, b, c, d] = ENGLISH
  const { papers } = publications(`${headed(a)}${headed(b)}${listOf(plain(c), plain(d))}`)
  expect(papers.map(({ title }) => title)).toEqual(ENGLISH.map(([title]) => title))
})

test.each([
  ['entries without titles', ['K. Imai, Phys. Rev. B 101, 014401 (2020).', 'A. Ruiz, Phys. Rev. E 12, 1 (2019).']],
  ['titles alone', ['Waves in a shallow bay', 'Sand on the move']],
  ['talks without titles', ['Harbour Seminar, Kiel, 2020', 'Wave Workshop, Oslo, 2019']],
  ['one work in two languages', [`${plain(ENGLISH[0])}<br>${plain(JAPANESE[0])}`, plain(ENGLISH[1])]],
])('%s stay as they are listed', (_, entries) => {
  const section = (heading) => `<h2>${heading}</h2>${listOf(...entries)}`
  expect(
    sectionsOf(section('Papers on the inner bay and beyond') + section('Talks on ropes and their decay')),
  ).toHaveLength(4)
})

test('no entry of a long list in every style is joined to another or left out', () => {
  expect(publications(listOf(...styles.map(({ html }) => html))).papers).toHaveLength(styles.length)
})
