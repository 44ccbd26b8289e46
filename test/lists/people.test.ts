import { expect, test } from 'vitest'
import { recordsOf } from './records.ts'

const people = (html, fields = ['name', 'otherName', 'role', 'affiliation'], options = {}) =>
  recordsOf('people', html, fields, options)

const THREE = [
  ['Ines Varga', 'Professor'],
  ['Tom Ekdal', 'PhD student'],
  ['Lila Marchetti', 'Lab Manager'],
]
const each = (write) => THREE.map(([name, role]) => write(name, role)).join('')

test.each([
  ['a list', `<ul>${each((name, role) => `<li>${name}, ${role}`)}</ul>`],
  ['roles in brackets', `<ul>${each((name, role) => `<li><b>Dr. ${name}</b> (${role})`)}</ul>`],
  ['roles first', `<ul>${each((name, role) => `<li>${role}: ${name}`)}</ul>`],
  ['lines', `<p>${each((name, role) => `${name} – ${role}<br>`)}`],
  ['paragraphs of two lines', each((name, role) => `<p>${name}<br>${role}</p>`)],
  [
    'a table',
    `<table><caption>Moss Lab</caption><tr><th>Position<th>Name${each((name, role) => `<tr><td>${role}<td>${name}`)}</table>`,
  ],
  [
    'a header of plain cells',
    `<table><tr><td>Name<td>Role${each((name, role) => `<tr><td>${name}<td>${role}`)}</table>`,
  ],
  ['a description list', `<dl>${each((name, role) => `<dt>${role}<dd>${name}`)}</dl>`],
  ['items that take turns', `<ul>${each((name, role) => `<li class=post>${role}<li>${name}`)}</ul>`],
  ['headings', each((name, role) => `<h3>${name}</h3><p>${role}</p><p>I count mosses, and I like to hike.</p>`)],
  [
    'cards',
    each((name, role) => `<div><div><span>${role}</span></div><h3>${name}</h3><p>Advisor: Rolf Tanner</p></div>`),
  ],
  ['labelled lines', each((name, role) => `<p>Name: ${name}<br>Position: ${role}</p>`)],
  ['upper-case tags and CRLF', `<UL>\r\n${each((name, role) => `<LI>${name},\r\n${role}\r\n`)}</UL>`],
])('%s', (_, list) => {
  const page = `<nav><a href=/>Home</a> <a href=/a>About Us</a></nav><h1>Our Team</h1>
    <p>To join the group, please write to Rolf Tanner, who will answer within a week.</p>${list}<footer>© Nils Brandt</footer>`
  expect(people(page)).toEqual({ records: THREE.map((person) => person.join(' | ')), messages: [] })
})

test.each([
  [
    'Japanese posts',
    '<ul><li>教授　霧沢 葵<li>森川 拓 准教授<li>M2 小野寺優<li>中原 光（助教）</ul>',
    ['霧沢 葵 | 教授', '森川 拓 | 准教授', '小野寺優 | M2', '中原 光 | 助教'],
  ],
  [
    'names in two scripts',
    '<ul><li>森川 拓 (Taku Morikawa)<li>Ines Varga<li>Tom Ekdal（トム エクダル）</ul>',
    ['森川 拓 | Taku Morikawa', 'Ines Varga', 'Tom Ekdal | トム エクダル'],
  ],
  [
    'several names in a cell',
    '<table><tr><td>修士2年<td>森川 拓、中原 光<tr><td>学部4年<td>小野寺 優<br>西田 学</table>',
    ['森川 拓 | 修士2年', '中原 光 | 修士2年', '小野寺 優 | 学部4年', '西田 学 | 学部4年'],
  ],
  [
    'a German board',
    '<p>1. Vorsitzende: Karla Imhof<br>Beisitzer: Udo Renz, Birgit Sommer</p>',
    ['Karla Imhof | 1. Vorsitzende', 'Udo Renz | Beisitzer', 'Birgit Sommer | Beisitzer'],
  ],
  [
    'French affiliations',
    '<ul><li>Maud Cariou (Université de Brest), doctorante<li>Loïc Ferrand (CNRS)</ul>',
    ['Maud Cariou | doctorante | Université de Brest', 'Loïc Ferrand | CNRS'],
  ],
  [
    'a column for each half of a name',
    '<table><tr><th>Last name<th>First name<tr><td>Varga<td>Ines<tr><td>Ekdal<td>Tom</table>',
    ['Ines Varga', 'Tom Ekdal'],
  ],
  [
    'a caption',
    '<ul><li>Ines Varga<li>Tom Ekdal<li>Udo Renz</ul><img src=a.jpg><p>Udo Renz, Ines Varga, Tom Ekdal',
    ['Ines Varga', 'Tom Ekdal', 'Udo Renz'],
  ],
  [
    'a year of study before a Latin name',
    '<ul><li>M2 Taku Morikawa<li>B4 Ines Varga</ul>',
    ['Taku Morikawa | M2', 'Ines Varga | B4'],
  ],
  [
    'family names first',
    '<ul><li>Varga, Ines – Professor<li>van der Berg, Jan – Postdoc</ul>',
    ['Varga, Ines | Professor', 'van der Berg, Jan | Postdoc'],
  ],
  [
    'names that only spaces part',
    '<p>森川　拓　中原　光<p>西田一郎　山口花子',
    ['森川 拓', '中原 光', '西田一郎', '山口花子'],
  ],
  [
    'a supervisor',
    '<ul><li>Tom Ekdal (co-advised with Ines Varga)<li>Lila Marchetti</ul>',
    ['Tom Ekdal', 'Lila Marchetti'],
  ],
])('%s', (_, html, records) => {
  expect(people(html)).toEqual({ records, messages: [] })
})

test('a card gives its address, its page, its portrait and its section', () => {
  const html = `<h2>Staff</h2>
    <div><img src="ines.jpg"><h3><a href="ines/">Ines Varga</a></h3><p>ines [at] lab.example</p></div>
    <div><img src="tom.jpg"><h3>Tom Ekdal</h3><a href="mailto:tom@lab.example?subject=x"><img src="mail.png"></a></div>
    <h2>Alumni</h2>
    <div><h3>Lila Marchetti</h3><a href="https://lila.example/">Homepage</a> <a href="javascript:mail()">Mail</a></div>`
  expect(people(html, ['name', 'email', 'url', 'image', 'section']).records).toEqual([
    'Ines Varga | ines [at] lab.example | /ines/ | /ines.jpg | Staff',
    'Tom Ekdal | tom@lab.example | /tom.jpg | Staff',
    'Lila Marchetti | https://lila.example/ | Alumni',
  ])
})

test.each(['tom(at)lab.example', 'tom AT lab DOT example', 'tom [at] lab [dot] example', 'tom★lab.example'])(
  'the disguised address %s stays as it is written, although its link is plain',
  (email) => {
    const html = `<ul><li>Tom Ekdal, <a href="mailto:tom@lab.example">${email}</a><li>Ines Varga</ul>`
    expect(people(html, ['email']).records).toEqual([email, ''])
  },
)

test('on the list itself, every item is a person or draws a warning', () => {
  const html = '<ul><li>Rose Hill<li>O. Quill<li>Amrutha<li>(two places are open)</ul>'
  const { records, messages } = people(html, ['name'], { select: 'ul' })
  expect(records).toEqual(['Rose Hill', 'O. Quill', 'Amrutha'])
  expect(messages).toEqual([expect.stringContaining('no-name: “(two places are open)” has no name')])
})
