import { expect, test } from 'vitest'
import { pageJson } from '../../plugin/data/plain.ts'
import { extract } from '../support/extract.ts'

function read(html, expression) {
  const { page, messages } = extract(html, expression)
  const [list] = Object.values(pageJson(page)).filter((value) => typeof value === 'object')
  const [records] = Object.values(list)
  return {
    records: records.map((record) => Object.values(record).join(' | ')),
    rules: messages.map(({ ruleId }) => ruleId),
  }
}

const entries = (html) => read(html, 'l:/{i:#entry/[s?:_val(#heading), t:_val(#v)]}').records
const MENU = '<ul><li><a href="/">Home</a><li><a href="/2023/">2023</a></ul>'
const NEWS = '<ul><li>2023.1.9 A hike along the north ridge<li>2022.12.3 A walk among the mosses of the old mill</ul>'
const ITEMS = ['2023-01-09 | A hike along the north ridge', '2022-12-03 | A walk among the mosses of the old mill']

test.each([
  `<div><nav>${MENU}</nav></div>${NEWS}`,
  `<div id="mainNav">${MENU}</div>${NEWS}`,
  `<header><p>Since 2001</p>${MENU}</header>${NEWS}<footer>May 2020</footer>`,
  `${NEWS}<hr><address>webmaster, since May 2020</address>`,
  `${NEWS}<table class="footer"><tr><td>Signed on 3 May 2020</table>`,
  `<table><tr><td id="side-menu">${MENU}<td><h1>New</h1>${NEWS}<div id=footer><div id=footer-text>Made 2021-12-07</div></div></table>`,
  `${NEWS}<p>Last updated: 2023/2/1</p><p>© 2023 Moss Club</p>`,
  `<main><section class="about"><h3>About</h3><p>We look at moss.<p>Join us.</section><section class="new">${NEWS}</section></main>`,
])('the rest of a page is no news: %s', (html) => {
  expect(read(html, '#news')).toEqual({ records: ITEMS, rules: [] })
})

test('`#links` leaves out the menus of the site, but not a list that is only called one', () => {
  const outside = '<ul class="menu"><li><a href="https://a.example/">Atlas</a></ul>'
  const html = `<nav>${MENU}</nav>${outside}<p class="header-text">Sea<p class=l><a href="/t">Tides</a><p class=d>Tables of the inner bay<p class=l><a href="/k">Kelp</a><p class=d>A key`
  expect(read(html, '#links').records).toEqual([
    'Atlas | https://a.example/',
    'Tides | /t | Tables of the inner bay | Sea',
    'Kelp | /k | A key | Sea',
  ])
})

test.each([
  [
    'a menu of dishes',
    '<ul class="menu"><li>Soba</ul><ul><li>Green tea<li>Barley tea</ul>',
    ['Soba', 'Green tea', 'Barley tea'],
  ],
  ['headings inside unclosed items', '<ul><h2>X</h2><li>a<h2>Y</h2><li>b<li>c</ul>', ['X | a', 'Y | b', 'Y | c']],
  ['items that end in their titles', '<ul><li>a<h3>X</h3><li>b<h3>Y</h3></ul>', ['a X', 'b Y']],
  [
    'names as headings',
    '<h3>Ines Verne</h3><p>Professor<p>Room 2<h3>山田 太郎</h3><p>Student',
    ['Ines Verne Professor Room 2', '山田 太郎 Student'],
  ],
  ['a name in bold', '<h3>秘書</h3><p><b>山田 花子</b><p>Room 2', ['秘書 | 山田 花子 Room 2']],
  [
    'a name over its details',
    '<ul><li>山田 太郎<ul><li>Room 2<li>Mosses</ul><li>佐藤 花子</ul>',
    ['山田 太郎 Room 2 Mosses', '佐藤 花子'],
  ],
  ['a name over its students', '<ul><li>山田 太郎<ul><li>佐藤 花子</ul></ul>', ['山田 太郎 | 佐藤 花子']],
  [
    'lines of names',
    '<div class=a>山田 太郎<br>佐藤 花子<br>鈴木 一郎</div><div class=b>田中 次郎</div>',
    ['山田 太郎', '佐藤 花子', '鈴木 一郎', '田中 次郎'],
  ],
  [
    'portraits',
    '<div><img src=a><p>Ash, 2019<p>B.S. 2018</div><div><img src=b><p>Elm, 2020<p>M.S. 2017</div>',
    ['Ash, 2019 B.S. 2018', 'Elm, 2020 M.S. 2017'],
  ],
  [
    'a heading that ends a label',
    '<p><b>W</b></p><div class=h><h2>X</h2><ul><li>a</ul></div><ul><li>b</ul>',
    ['X | a', 'X | b'],
  ],
  ['a sentence over a list', '<h2>X</h2><p>税込みです。<ul><li>a<li>b</ul>', ['X | a', 'X | b']],
  [
    'an entry outside its list',
    '<ul><li>Quill, Moss, 2020.<li>Verne, Kites, 2019.</ul><p>Hollen, Tides, 2018.',
    ['Quill, Moss, 2020.', 'Verne, Kites, 2019.', 'Hollen, Tides, 2018.'],
  ],
  [
    'spacer rows',
    '<table><tr><td colspan=2>X<tr><td rowspan=2>a<td>1<tr><td colspan=2><img src=s width=1></table>',
    ['X | a 1'],
  ],
])('`#entry` finds %s', (_, html, wanted) => {
  expect(entries(html)).toEqual(wanted)
})

test.each([
  ["<li>Sept '23: Hike<li>'98.12.3 Walk", ['2023-09 | Hike', '1998-12-03 | Walk']],
  [
    '<h2>2025</h2><ul><li><b>Dec.</b> Starts in Apr. 2026<li>4月 入学式<li>May Quill joins</ul>',
    ['2025-12 | Starts in Apr. 2026', '2025-04 | 入学式', '2025 | May Quill joins'],
  ],
  [
    '<h2>2023</h2><h3>March</h3><ul><li>Hike</ul><h3>Prizes</h3><ul><li>May 5: Cup</ul>',
    ['2023-03 | Hike', '2023-05-05 | Cup'],
  ],
  [
    '5月30日<br>a<br>b<br>c<br>d<br>e<br>2月8日<br>f<br><br>1月5日<br>g<br>2月9日発売',
    ['--05-30 | a b c d e', '--02-08 | f', '--01-05 | g 2月9日発売'],
  ],
  ['<li>20200105 Talk in March 2020', ['2020-01-05 | Talk in March 2020']],
  ['<li>2025/9/3-5 2025年大会', ['2025-09-03 | 2025年大会']],
  [
    '<li>令和7年度発表会 (2026.2.16)<li>3月5日に開きます（2026.2.1）',
    ['2026-02-16 | 令和7年度発表会', '2026-02-01 | 3月5日に開きます'],
  ],
  ['<p>May 2023: Hike<p>Spring 2022: Walk', ['2023-05 | Hike', '2022 | Spring 2022: Walk']],
  ['<li>4/3/2020 Hike<li>3/19/2020 Walk', ['2020-04-03 | Hike', '2020-03-19 | Walk']],
  ['<li>4/3/2020 Hike<li>19/2/2020 Walk', ['2020-03-04 | Hike', '2020-02-19 | Walk']],
  ['<h2>2019–2020</h2><ul><li>Feb 5: Hike</ul>', ['--02-05 | Hike']],
  [
    '<section><h2>2020.1.5 Hike</h2><p>Due 3 May 2020<p>Or 4 May 2020</section><section><h2>2019.1.5 Walk</h2><p>Wet</section>',
    ['2020-01-05 | Hike Due 3 May 2020 Or 4 May 2020', '2019-01-05 | Walk Wet'],
  ],
])('`#news` reads %s', (html, records) => {
  expect(read(html, '#news')).toEqual({ records, rules: [] })
})

test('a list that has both orders of day and month settles nothing', () => {
  expect(read('<li>4/3/2020 a<li>3/19/2020 b<li>19/2/2020 c', '#news').rules).toEqual(['ambiguous'])
})

test.each([
  '<h2>News until 2012</h2><ul><li>Soon: Talk<li>2011.1.9 Hike</ul>',
  '<dl><dt>Soon<dd>Talk<dt>2011.1.9<dd>Hike</dl>',
  '<table><tr><td>When<td>What<tr><td>Soon<td>Talk<tr><td>2011.1.9<td>Hike</table>',
  '<p><b>Soon</b>: Talk<p><b>2011.1.9</b>: Hike',
  '<p><b>2011.1.9</b>: Hike<p><b>Soon</b>: Talk',
  '<p>・Soon: Talk<p>・2011.1.9 Hike',
  '<div class=c><p>2011.1.9<p>Hike</div><div class=c><p>Soon<p>Talk</div>',
])('an entry without a date is neither an introduction nor a sequel: %s', (html) => {
  expect(read(html, '#news')).toEqual({ records: ['2011-01-09 | Hike'], rules: ['no-date'] })
})
