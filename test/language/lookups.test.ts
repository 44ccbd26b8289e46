import { expect, test } from 'vitest'
import { extract } from '../support/extract.ts'

const values = (html, expression) => {
  const { page, reasons } = extract(html, expression)
  return [...page.data[0].children.map(({ children }) => children.map(({ value }) => value).join('|')), ...reasons]
}

const TALK = 'l:/{t:#css(div)/[s:_val(#field(Speaker)), t?:_val(#field(Title))]}'

test.each([
  ['lines', 'Title: Moss: a survey<br>speaker : Oda<br>At 14:00', 'Oda|Moss: a survey'],
  ['paragraphs', '<p><b>Speaker:</b> Oda<p><b>Title</b>: <i>Moss</i>: a survey<p>About moss', 'Oda|Moss: a survey'],
  ['one line', '<b>Speaker:</b> Oda, <b>Title:</b> Moss', 'Oda|Moss'],
  ['a value below its label', '<h4>Speaker:</h4><p>Oda<p>Pim<h4>Title:</h4>Moss', 'Oda Pim|Moss'],
  ['an empty value', 'Speaker:<br>Title: Moss', '|Moss'],
  ['an empty value on one line', '<b>Speaker:</b> <b>Title:</b> Moss', '|Moss'],
  ['wide colons and brackets', '・Speaker：天瀬<br>【Title】苔', '天瀬|苔'],
])('#field reads labelled text in %s', (_, html, expected) => {
  expect(values(`<div>${html}</div>`, TALK)).toEqual([expected])
})

test('#field names the labels that there are, and refuses one that is there twice', () => {
  expect(values('<div>Speeker: Oda</div>', TALK)[0]).toContain('Did you mean `Speeker`?')
  expect(values('<div>Speaker: Oda<br>Speaker: Pim</div>', TALK)[0]).toContain('Expected one label “Speaker”')
})

test.each([
  [
    'a row of its own',
    '<tr><td class=d colspan=2>May<tr><td>a<td>x<tr><td>b<td>x<tr><td class=d colspan=2>June<tr><td>c<td>x',
  ],
  ['the first row of several', '<tr><td>a<td class=d>May<tr><td>b<td class=d><tr><td>c<td class=d>June'],
  ['a spanning cell', '<tr><td>a<td class=d rowspan=2>May<tr><td>b<tr><td>c<td class=d>June'],
])('#above takes a date from %s', (_, rows) => {
  const expression = 'l:/{t:#record/[d:_val(#above(td.d)), n:_val(#cell)]}'
  expect(values(`<table>${rows}</table>`, expression)).toEqual(['May|a', 'May|b', 'June|c'])
})

test.each([
  [
    'rows',
    '#record',
    '<table><tr><td colspan=2><h3>May</h3><tr><td>a<td><h3>Moss</h3>x<tr><td>b<td><h3>Tides</h3><tr><td>c<td></table>',
    'May May May',
  ],
  [
    'cards',
    '#css(div)',
    '<h2>May</h2><div><h3>Moss</h3>a</div><div><h3>Tides</h3>b</div><h3>June</h3><div>c</div>',
    'May May June',
  ],
  ['items without end tags', '#li', '<ul><h3>May</h3><li>a<h3>June</h3><li>b<li>c</ul>', 'May June June'],
  [
    'a heading that opens a group of rows',
    '#record',
    '<table><tr><td><h3>May</h3><td>a<tr><td><td>b<tr><td><td>c</table>',
    ' May May',
  ],
])('#heading passes over the titles of earlier entries, and no other: %s', (_, entry, html, expected) => {
  expect(values(html, `l:/{t:${entry}/[h?:_val(#heading)]}`).join(' ')).toBe(expected)
})

test.each([
  [
    'text that is passed over',
    'l:/{n:_val(#number)}',
    '<p>1</p>\n<p>2</p>\n<p>three 3</p>\n<p>4</p>',
    '<p>three 3</p>',
  ],
  [
    'a date with two readings',
    'l:/{d:_val(#date)}',
    '<p>2020-01-02</p>\n<p>2020-01-03</p>\n<p>03/04/2006</p>',
    '<p>03/04/2006</p>',
  ],
  [
    'a member that fails',
    'l:/{t:/[n:_val(#number), q:_val(#quoted)]}',
    '<p>1 “a”</p>\n<p>2 “b”</p>\n<p>3 c</p>',
    '<p>3 c</p>',
  ],
])('in a whole page, the error for %s points at its line', (_, expression, html, line) => {
  const [{ at }] = extract(`<body>\n${html}`, expression).messages
  expect([at.start.line, at.excerpt]).toEqual([4, line])
})

test('the language comes from an attribute or a <meta>', () => {
  const date = (head) => extract(`${head}<p parselet="d:_val(#date)">03/04/2006`).xml
  expect(date('<html lang=en-US>')).toBe('<d>2006-03-04</d>')
  expect(date('<meta http-equiv="Content-Language" content="fr">')).toBe('<d>2006-04-03</d>')
})
