import { expect, test } from 'vitest'
import { pageJson } from '../../plugin/data/plain.ts'
import { extract } from '../support/extract.ts'

/** Each entry's text, after its section and a slash if it has one. */
function entries(html, select) {
  const { page, reasons } = extract(html, 'l:/{i:#entry/[s?:_val(#heading), t:_val(#v)]}', { select })
  expect(reasons).toEqual([])
  return pageJson(page).l.i.map(({ s, t }) => (s !== undefined ? `${s}/${t}` : t))
}

const A = 'Quill, O. Moss on the north wall of the old mill. Bryology Notes, 2020.'
const B = 'Hollen, B. Tides of the inner bay, and what they leave. Coast, 2019.'
const C = 'Verne, I. A ledger of lost kites. Field Letters, 2018.'

test.each([
  ['items, unclosed and in upper case', '<UL><LI>a<LI> <LI>b</UL>', ['a', 'b']],
  ['items of two lists', '<h2>X</h2><ul><li>a</ul><h2>Y</h2><ol><li>b</ol>', ['X/a', 'Y/b']],
  ['items in a font element', '<ul><font size=2><li>a<li>b</font></ul>', ['a', 'b']],
  ['items in a hidden box', '<ul><li>a<li>b</ul><div hidden><ul><li>c</ul></div>', ['a', 'b', 'c']],
  ['an item with paragraphs', '<ul><li><p>a</p><p>b</p><li>c<br><br>d</ul>', ['a b', 'c d']],
  ['labels over inner lists', '<ul><li>Fruit:<ul><li>a<li>b</ul><li>c</ul>', ['Fruit/a', 'Fruit/b', 'c']],
  ['a list beside its label', '<ul><li>Fruit</li><ul><li>a<li>b</ul></ul>', ['Fruit/a', 'Fruit/b']],
  ['an inner list of details', `<ul><li>${A}<ul><li>PDF<li>Talk</ul><li>${B}</ul>`, [`${A} PDF Talk`, B]],
  ['labelling paragraphs', '<p>Fruit</p><ul><li>a</ul><b>Nuts:</b><ul><li>b</ul>', ['Fruit/a', 'Nuts/b']],
  ['headings among items', '<ul><li><h3>Fruit</h3><li>a<li><b>2019</b><li>b</ul>', ['Fruit/a', '2019/b']],
  ['terms', '<dl><dt>a<dd>1<dd>2<dt>b<dt>c<dd>3</dl>', ['a 1 2', 'b', 'c 3']],
  ['terms in divs', '<dl><div><dt>a<dd>1</div><div><dt>b<dd>2</div></dl>', ['a 1', 'b 2']],
  ['one list for each term', '<dl><dt>a<dd>1</dl><dl><dt>b<dd>2</dl>', ['a 1', 'b 2']],
  ['definitions alone', '<dl><dd>a<dd>b</dl>', ['a', 'b']],
  ['years as terms', `<dl><dt>2020<dd>${A}<dd>${B}<dt>2018<dd>${C}</dl>`, [`2020/${A}`, `2020/${B}`, `2018/${C}`]],
  ['data rows', '<table><tr><th>N<th>V<tr><td>a<td>1<tr><td><td><tr><td>b<td>2</table>', ['a 1', 'b 2']],
  ['a banner row', '<table><tr><td colspan=2>X<tr><td>a<td>1</table>', ['X/a 1']],
  ['a spanning cell', '<table><tr><td rowspan=2>a<td>1<tr><td>2</table>', ['a 1', 'a 2']],
  ['a table that lays out the page', '<table><tr><td><h2>X</h2><p>a<p>b</table>', ['X/a', 'X/b']],
  ['a cell of lines', '<table><tr><td>a<br>b<br>c</table>', ['a', 'b', 'c']],
  [
    'rows that label lists',
    '<table><tr><td>X<td><ul><li>a<li>b</ul><tr><td>Y<td><ul><li>c</ul></table>',
    ['X/a', 'X/b', 'Y/c'],
  ],
  ['paragraphs', '<div><p>a<br>b<p>&nbsp;<p>c</div>', ['a b', 'c']],
  ['paragraphs under bold lines', '<p><b>X</b><p>a<p>b<p>2019<p>c', ['X/a', 'X/b', '2019/c']],
  ['paragraphs in bold', '<p><b>a</b><p><b>b</b>', ['a', 'b']],
  ['paragraphs with lists of details', `<p>${A}<ul><li>PDF</ul><p>${B}<ul><li>PDF</ul>`, [`${A} PDF`, `${B} PDF`]],
  ['paragraphs that take turns', '<p class=t>a<p class=d>1<p class=t>b<p class=d>2', ['a 1', 'b 2']],
  ['striped paragraphs', '<p class=odd>a<p class=even>b<p class=odd>c<p class=even>d', ['a', 'b', 'c', 'd']],
  ['cards', '<h2>X</h2><div><h3>a</h3><p>1<p>2</div><div><h3>b</h3><p>3</div>', ['X/a 1 2', 'X/b 3']],
  ['cards under no heading', '<article><h3>a</h3><p>1</article><article><h3>b</h3><p>2</article>', ['a 1', 'b 2']],
  [
    'cards in rows',
    '<div><div class=c><p>a<p>1</div><div class=c><p>b<p>2</div></div><div><div class=c><p>c<p>3</div></div>',
    ['a 1', 'b 2', 'c 3'],
  ],
  [
    'boxes for years',
    `<div><h3>2020</h3><p>${A}<p>${B}</div><div><h3>2018</h3><p>${C}</div>`,
    [`2020/${A}`, `2020/${B}`, `2018/${C}`],
  ],
  ['headings as titles', '<h2>X</h2><h3><a href=a>a</a></h3><p>1<h3><a href=b>b</a></h3><p>2', ['X/a 1', 'X/b 2']],
  ['single breaks', 'a<br>b<br>c<br><br>', ['a', 'b', 'c']],
  ['double breaks', '<p>a<br>b<br>\n<br>c', ['a b', 'c']],
  ['a break inside a link', '<a href=a>a<br>b</a><br>c', ['a b', 'c']],
  ['rules', 'a<br>b<hr>c<br>d', ['a b', 'c d']],
  ['lines under headings', '<h3>X</h3><p>a<br>b<h3>Y</h3><p>c<br>d', ['X/a', 'X/b', 'Y/c', 'Y/d']],
  ['lines under bold lines', `<b>X</b><br>${A}<br>${B}<br><br><b>Y</b><br>${C}`, [`X/${A}`, `X/${B}`, `Y/${C}`]],
  [
    'a heading used for its font',
    `<h2>X</h2><h4>${A}<br><br>${B}<br><br>${C}<br><br>${A}</h4>`,
    [A, B, C, A].map((one) => `X/${one}`),
  ],
  ['preformatted lines', '<pre>a\nb</pre>', ['a', 'b']],
  [
    'a whole page',
    `<nav><ul><li>Home</ul></nav><main><h1>P</h1><p>All of it.<h2>X</h2><ul><li>${A}</ul><h2>Y</h2><p>${B}</main><footer>©</footer>`,
    [`X/${A}`, `Y/${B}`],
  ],
  ['a folded-away abstract', '<p>a</p><div hidden>abstract</div><p>b</p>', ['a', 'b']],
])('%s', (_, html, expected) => {
  expect(entries(html)).toEqual(expected)
  expect(entries(`<div><div>${html}</div></div>`)).toEqual(expected)
})

test('the annotated element may be the list, the table or its body', () => {
  expect(entries('<dl><dt>a<dd>1<dt>b<dd>2</dl>', 'dl')).toEqual(['a 1', 'b 2'])
  for (const select of ['table', 'tbody']) {
    expect(entries('<table><tr><th>N<th>V<tr><td>a<td>1</table>', select)).toEqual(['a 1'])
  }
})

test('a row has fields, and an entry has attributes', () => {
  const table = '<table><tr><td>N<td>V<tr id=x><td>a<td>1</table>'
  expect(extract(table, 'l:/{i:#entry/[id:_attr(id), v:_val(#field(V))]}').xml).toBe('<l><i><id>x</id><v>1</v></i></l>')
})
