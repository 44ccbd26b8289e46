import { expect, test } from 'vitest'
import { markupOf } from '../../plugin/html/markup.ts'
import { isScriptUrl } from '../../plugin/html/url.ts'
import { extract } from '../support/extract.ts'

const ITEMS = 'l:/{i:_val(#li)}'
const CARDS = 'l:/{i:#css(.card)/[name:_val(#css(h3)), {tag:_val(#li)}]}'
const ROWS = 'l:/{r:#record/{c:_val(#cell)}}'
const card = (name, attribute = '') =>
  `<div class="card"${attribute}><h3>${name}</h3><p>Works on mosses and walls</p><ul><li>staff</ul></div>`
const valuesOf = (nodes) => nodes.flatMap(({ value, children }) => (value ? value : valuesOf(children)))

function read(html, expression, options) {
  const { page, messages } = extract(html, expression, options)
  return [valuesOf(page.data).join('|'), ...messages.map(({ ruleId }) => ruleId)]
}

test.each([
  [
    'items',
    '<ul><li>a<li hidden>X<li style="color:red; DISPLAY : none">X<li style="visibility:hidden">X</ul>',
    ITEMS,
    'a',
  ],
  ['an item with a list', '<ul><li>a<li hidden>X<ul><li>X</ul></ul>', ITEMS, 'a'],
  ['a row', '<table><tr><td>a<tr hidden><td>X</table>', ROWS, 'a'],
  ['a group of rows', '<table><tr><td>a<tbody hidden><tr><td>X</table>', ROWS, 'a'],
  ['a cell', '<table><tr><td>a<td hidden>X<td>b</table>', ROWS, 'a|b'],
  ['a card', card('a') + card('X', ' hidden'), CARDS, 'a|staff'],
  ['a line', 'aa<br>bb<br><span hidden>XX<br></span>cc', 'l:/{i:_val(#line)}', 'aa|bb|cc'],
  ['a paragraph', '<p>a<p hidden>X<p>b', 'l:/{i:_val(#css(p))}', 'a|b'],
  ['a link', '<li>a <a href=/X hidden>X</a>', 'l:/{i:#li/[t:_val(#v), u?:_anywhere(#a _attr(href))]}', 'a'],
  ['a link in a wrapper', '<li><a href=/a>a</a><li><span hidden><a href=/X>X</a></span>', '#links', 'a|/a'],
  ['a field', '<li><b>a</b><i hidden>X</i>', 'l:/{i:#li/[n:_val(#css(b)), p?:_val(#css(i))]}', 'a'],
  [
    'an annotated entry',
    '<ul><li parselet="i:_val(#v)">a<li hidden><b parselet="i:_val(#v)">X</b></ul>',
    undefined,
    'a',
  ],
])('hidden: %s, left out with one warning', (_, html, expression, values) => {
  expect(read(html, expression)).toEqual([values, 'hidden-entry'])
})

test.each([
  ['a tab', '<ul><li>a</ul><div hidden><h2>Old</h2><ul><li>b</ul></div>', ITEMS, 'a|b'],
  ['a hidden list', '<ul hidden parselet="l:/{i:_val(#li)}"><li>a</ul>', undefined, 'a'],
  ['a tab of cards', `<div style="display:none">${card('a')}${card('b')}</div>`, CARDS, 'a|staff|b|staff'],
  ['a tab of paragraphs', '<div hidden><p>a<p>b</div>', 'l:/{i:_val(#css(p))}', 'a|b'],
  ['tabs as groups', '<div hidden><ul><li>a<li>b</ul></div>', 'l:/{t:#css(div)/{i:_val(#li)}}', 'a|b'],
  ['a whole page', '<body style="display:none"><p>a', 'p:_val(#v)', 'a'],
  ['what a search finds', '<li hidden="until-found">a', ITEMS, 'a'],
  ['an opt-in', '<ul parselet-hidden><li>a<li hidden>b</ul>', ITEMS, 'a|b'],
  ['an ignored entry', '<ul><li>a<li hidden parselet-ignore>X</ul>', ITEMS, 'a'],
  ['a list inside a value', '<ul><li>a<ul hidden><li>X</ul></ul>', ITEMS, 'a'],
  ['a folded abstract', '<li>a<div hidden><p>X<p>X</div><li>b<div class=abstract hidden>X</div>', ITEMS, 'a|b'],
  [
    'a hidden header',
    '<table><thead hidden><tr><th>N</thead><tr><td>a</table>',
    'l:/{r:#record/[n:_val(#field(N))]}',
    'a',
  ],
  ['a hidden header row', '<table><tr hidden><th>N<tr><td>a</table>', 'l:/{r:#record/[n:_val(#field(N))]}', 'a'],
  ['a hidden heading', '<h2>a</h2><h2 hidden>X</h2><li>b', 'l:/{i:#li/[h:_val(#heading)]}', 'a'],
  ['a listing', '<li>a</li><ul parselet-list="x"><li parselet="i:_val(#v)">X</ul>', ITEMS, 'a'],
])('%s draws no message', (_, html, expression, values) => {
  expect(read(html, expression)).toEqual([values])
})

test('attach can opt in', () => {
  const attach = [
    { select: 'ol', parselet: ITEMS, hidden: true },
    { select: 'ul', parselet: ITEMS },
  ]
  expect(read('<ol><li hidden>a</ol><ul><li>b<li hidden>X</ul>', undefined, { attach })).toEqual([
    'a|b',
    'hidden-entry',
  ])
})

const markups = (html) => extract(html, ITEMS).page.data[0].children.map(({ origin }) => markupOf(origin, '/'))

test("an entry's markup has nothing hidden, and no footnote mark", () => {
  const html = '<li>a<b hidden>X</b><sup class="footnote-ref"><a href="#fn1">[1]</a></sup><li hidden parselet-hidden>b'
  expect(markups(html)).toEqual(['a', 'b'])
})

test.each([
  '<sup class="footnote-ref"><a href="#fn1" id="fnref1">[1]</a></sup>',
  '<sup id="fnref:1" role="doc-noteref"><a href="#fn:1" class="footnote">1</a></sup>',
  '<sup><a href="#user-content-fn-1" data-footnote-ref>1</a></sup>',
  ' <a class="header-anchor" href="#a" aria-hidden="true">#</a>',
  '<a class="headerlink" href="/p/#a">¶</a>',
  '<a href="#a"><span class="visually-hidden">Permalink</span> <span>#</span></a>',
])('a generated mark is no text: %s', (mark) => {
  expect(read(`<h2>Staff${mark}</h2><li>Oda${mark}`, 'l:/{i:#li/[h:_val(#heading), n:_val(#v)]}')).toEqual([
    'Staff|Oda',
  ])
})

test('a heading that is its own link, and an exponent, stay', () => {
  const html = '<h2><a class="header-anchor" href="#a">Staff</a></h2><li>m<sup>2</sup>'
  expect(read(html, 'l:/{i:#li/[h:_val(#heading), n:_val(#v)]}')).toEqual(['Staff|m2'])
})

test.each(['javascript:go()', ' Java\nScript:go()', 'vbscript:go', 'data:text/html,x', 'data:image/svg+xml,x'])(
  'a script address is in no value: %j',
  (address) => {
    expect(isScriptUrl(address)).toBe(true)
    expect(read(`<a href="${address}">a</a>`, 'l:#a/[t:_val(#v), u:_attr(href)]')).toEqual(['a'])
  },
)

test('records know their kind, whatever their label', () => {
  const kindOf = (expression) => extract('<li>', expression).page.shapes[0].fields[0].kind
  const expressions = ['#publications', '#links', '#news', '#events', '#people', 'l:/{work:#li/#citation}', ITEMS]
  expect(expressions.map(kindOf)).toEqual(['paper', 'link', 'item', 'event', 'person', 'paper', undefined])
})
