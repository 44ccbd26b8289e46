import { expect, test } from 'vitest'
import { pageJson } from '../../plugin/data/plain.ts'
import { extract } from '../support/extract.ts'

const PRICES = 'all:/{one:#record/[name:_val(#field(Name)), price:_val(#field(Price))]}'
const CROSS = 'all:/{one:#combination/[row:_val(#cell), column:_val(#cell), cell:_val(#cell)]}'
const STACKED =
  '<tr><th rowspan=2>Name<th colspan=2>2024<th colspan=2>2025<tr><th>Price<th>Stock<th>Price<th>Stock' +
  '<tr><td>fig<td>1<td>2<td>3<td>4'

function rowsOf(rows, expression) {
  const { page, reasons } = extract(`<table>${rows}</table>`, expression)
  expect(reasons).toEqual([])
  return pageJson(page).all.one.map((record) => Object.values(record).join(' | '))
}

test.each([
  ['plain', '<tr><th>Name<th>Price<tr><td>fig<td>1<tr><td>yam<td>2'],
  ['upper-case, with CRLF', '<TR><TH>NAME<TH>PRICE\r\n<TR><TD>fig<TD>1\r\n<TR><TD>yam<TD>2\r\n'],
  ['without th, the header full-width', '<tr><td>Name<td>Ｐｒｉｃｅ：<tr><td>fig<td>1<tr><td>yam<td>2'],
  [
    'under a title and a blank row',
    '<tr><td>Fruit<tr><td><td>&nbsp;<tr><td>Name<td>Price<tr><td>fig<td>1<tr><td>yam<td>2',
  ],
  ['with the header repeated', '<tr><td>Name<td>Price<tr><td>fig<td>1<tr><td>Name<td>Price<tr><td>yam<td>2'],
  ['with a new header halfway', '<tr><th>Name<th>Price<tr><td>fig<td>1<tr><th>Price<th>Name<tr><td>2<td>yam'],
  [
    'with a total that is ignored',
    '<thead><tr><td>Name<td>Price<tbody><tr><td>fig<td>1<tr><td>yam<td>2<tr parselet-ignore><td>all<td>3',
  ],
])('the same records from a table %s', (_, rows) => {
  expect(rowsOf(rows, PRICES)).toEqual(['fig | 1', 'yam | 2'])
})

test('rowspan="0" reaches the end of the group', () => {
  expect(rowsOf('<tr><th>Name<th>Price<tr><td rowspan=0>fig<td>1<tr><td>2', PRICES)).toEqual(['fig | 1', 'fig | 2'])
})

test('stacked headers are named joined', () => {
  expect(rowsOf(STACKED, PRICES.replace('Price', '2025 Price'))).toEqual(['fig | 3'])
})

test('a header that fits two columns is an error that names both', () => {
  const { messages } = extract(`<table>${STACKED}</table>`, PRICES)
  expect(messages).toMatchObject([{ fatal: true, reason: expect.stringMatching(/“2024 Price”.*“2025 Price”/) }])
})

test('an optional field that names no header draws a warning with the likely one', () => {
  const { messages } = extract(
    '<table><tr><th>Name<th>Price<tr><td>fig<td>1</table>',
    'all:/{one:#record/[name:_val(#field(Name)), price?:_val(#field(Prise))]}',
  )
  expect(messages).toMatchObject([{ fatal: false, reason: expect.stringContaining('Did you mean `Price`?') }])
})

test.each(['<table><tr><th>Name<td>fig<tr><th>Price<td>1</table>', '<dl><dt>Price<dd>1<dt>Name:<dd>fig</dl>'])(
  '#field reads one record laid out downwards: %s',
  (html) => {
    expect(extract(html, 'one:/[name:_val(#field(Name)), price:_val(#field(Price))]').xml).toBe(
      '<one><name>fig</name><price>1</price></one>',
    )
  },
)

test('#combination passes over a title', () => {
  expect(rowsOf('<tr><td colspan=3>League<tr><td><td>A<td>B<tr><td>A<td>-<td>1<tr><td>B<td>2<td>-', CROSS)).toEqual([
    'A | A | -',
    'A | B | 1',
    'B | A | 2',
    'B | B | -',
  ])
})

test('#combination joins stacked headers, and gives a spanning cell to each', () => {
  expect(rowsOf('<tr><th rowspan=2><th colspan=2>Home<tr><th>A<th>B<tr><th>X<td colspan=2>1', CROSS)).toEqual([
    'X | Home A | 1',
    'X | Home B | 1',
  ])
})
