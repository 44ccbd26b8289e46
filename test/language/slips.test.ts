import fc from 'fast-check'
import { expect, test } from 'vitest'
import { pageOfFile } from '../../plugin/io/page-file.ts'
import { createReader } from '../../plugin/site/reader.ts'

const ITEMS = 'l:/{i:_val(#li)}'
const LIST = `<!-- parselet: ${ITEMS} -->\n`
const TABLE = '<!-- parselet: l:/{i:#record/[_:_val(#field(A))]} -->\n|A|B|\n|-|-|\n|a|1|\n'
const UL = `<ul parselet="${ITEMS}">\n<li>a</li>\n`
const reader = createReader({})

/** The values, and then each message as its rule and line. */
function read(file, text, valuesOnly) {
  const { page, messages } = reader({ ...pageOfFile({ file, url: '/', text }), valuesOnly })
  const values = page.data.flatMap(({ children }) => children.map(({ value }) => value))
  return [values.join('|'), ...messages.map(({ ruleId, line }) => `${ruleId}:${line}`)]
}

test.each([
  ['an item in a comment', `${LIST}- a\n<!-- - old -->\n- b\n<!--\n- older\n-->\n\n- c\n`, ['a|b|c']],
  ['a numbered item in a comment', `${LIST}1. a\n<!-- 2. old -->\n3. b\n`, ['a|b']],
  ['other bullets', `${LIST}- a\n* b\n+ c\n`, ['a|b|c']],
  ['a link definition', `${LIST}- a\n\n[//]: # (old)\n\n- b\n`, ['a|b']],
  ['three hyphens', `<!--- parselet: ${ITEMS} --->\n- a\n`, ['a']],
  ['an empty comment, which ends a list', `${LIST}- a\n\n<!-- -->\n\n- b\n`, ['a']],
  ['a second annotation', `${LIST}- a\n${LIST}- b\n`, ['a|b']],
  ['a paragraph, which ends a list', `${LIST}- a\n\nOthers:\n\n- b\n`, ['a']],
  ['a footnote', `${LIST}- a\n\n*Equal contribution\n`, ['a']],
  ['a wrapped line', `${LIST}- a\n  -5 degrees\n`, ['a -5 degrees']],
  ['no space', `${LIST}- a "b" &\n-c\n- d\n`, ['a "b" & -c|d', 'lost-entry:3']],
  ['no space after a number', `${LIST}1. a\n2.b\n`, ['a 2.b', 'lost-entry:3']],
  ['no space before a link', `${LIST}- a\n-[b](/b)\n`, ['a -b', 'lost-entry:3']],
  ['a wide space', `${LIST}- あ\n-　い\n`, ['あ - い', 'lost-entry:3']],
  ['no space, after a blank line', `${LIST}* a\n\n*b\n\n* c\n`, ['a', 'lost-entry:4']],
  ['no space in the first item', `${LIST}-a\n- b\n`, ['', 'no-value:2', 'lost-entry:2']],
  ['a bullet that Markdown lacks', `${LIST}- a\n• b\n`, ['a • b', 'lost-entry:3']],
  ['a break between items', `${LIST}- a\n\n<br>\n\n- b\n`, ['a|b']],
  ['HTML straight above an item', `<div parselet="${ITEMS}">\n\n- a{: .new}\n<p>note</p>\n- b\n\n</div>`, ['a|b']],
  ['an item on the line of a comment', `${LIST}- a\n<!-- old --> - b\n`, ['a', 'lost-entry:3']],
  ['an item on the line of the annotation', `${LIST.trim()} - a\n- b\n`, ['b', 'lost-entry:1']],
  ['a comment without an end', `${LIST}- a\n<!-- - old\n- b\n`, ['a', 'lost-entry:3']],
  ['a heading above the list', `<!-- parselet: l:/{i:_val(#line)} -->\n## Staff\n- a\n`, ['Staff', 'lost-entry:2']],
  ['a number among bullets', `${LIST}- a\n1. b\n`, ['a', 'lost-entry:3']],
  ['a blank line in a table', `${TABLE}\n|b|2|\n`, ['a', 'lost-entry:6']],
  ['a row in a comment', `${TABLE}<!-- |old|0| -->\n|b|2|\n`, ['a', 'lost-entry:6']],
  ['a misspelt comment', `<!-- parslet: ${ITEMS} -->\n- a\n`, ['', 'misspelt-annotation:1']],
  ['a dash for the hyphens', `<!— parselet: #news —>\n- a\n`, ['', 'misspelt-annotation:1']],
  ['an example', '`<ul parslet="#news">` and `<!-- parselet: #news -->`\n', ['']],
])('Markdown with %s', (_, text, expected) => {
  expect(read('a.md', text)).toEqual(expected)
  expect(read('a.md', text.replaceAll('\n', '\r\n'), true)).toEqual(expected)
})

test.each([
  ['a second list', `${LIST}<ul><li>a</ul><ul><li>b</ul>`, ['a']],
  ['a label', `${UL}<b>2019</b><li>b</ul>`, ['a|b']],
  ['an inner list', `<ul><li>${UL}</ul><li>b</ul>`, ['a']],
  ['a block after the box', `<div parselet="l:/{i:_val(#css(p))}"><p>a</div><p>b`, ['a']],
  ['a stray </div> in a list', `<div>${UL}</div>\n<li>b</li></ul></div>`, ['a', 'lost-entry:4']],
  ['a stray </ul>', `${UL}</ul>\n<li>b</li></ul>`, ['a', 'lost-entry:4']],
  [
    'a stray </div> in a box',
    `<div parselet="l:/{i:_val(#css(.c))}"><div class=c>a</div></div>\n<div class=c>b</div></div>`,
    ['a', 'lost-entry:2'],
  ],
  [
    'a stray </table>',
    `<table parselet="l:/{i:_val(#row)}"><tr><td>a</table>\n<tr><td>b</table>`,
    ['a', 'lost-entry:2'],
  ],
  ['<il>', `${UL}<il>b</il></ul>`, ['a', 'lost-entry:3']],
  ['<il> in an open item', `${UL}<li>b\n<il>c</ul>`, ['a|b c', 'lost-entry:4']],
  ['no <li>', `${UL}b</li></ul>`, ['a', 'lost-entry:3']],
  ['no <td>', `<table parselet="l:/{i:_val(#row)}"><tr><td>a</td></tr>\n<tr>b</tr></table>`, ['a', 'lost-entry:2']],
  ...['parslet', 'data-parselt', 'pareslet', 'Parselett', 'praselet', 'parcelet'].map((name) => [
    name,
    `<p>\n<ul class="a" ${name}="#news">`,
    ['', 'misspelt-annotation:2'],
  ]),
  ...['parselet＝"#news"', 'data_parselet="#news"', 'parse-let="#news"', 'id="a parselet="#news"'].map((attribute) => [
    attribute,
    `<ul class="a" ${attribute}>`,
    ['', 'misspelt-annotation:1'],
  ]),
  ['no equals sign', '<ul parselet "#news">', ['', 'misspelt-annotation:1', 'expression:1']],
  ['a misspelt parselet-ignore', `${UL}<li parselet-ignor>b</ul>`, ['a|b', 'misspelt-annotation:3']],
  ['words that are near', '<form parsley="true" data-parent="#a">parslet: #news <!-- parser: #old -->', ['']],
  ['a listing', '<div parselet-list="a"></div><!-- parselet-list: a -->', ['']],
])('HTML with %s', (_, text, expected) => {
  expect(read('a.html', text)).toEqual(expected)
  expect(read('a.html', text, true)).toEqual(expected)
})

test('whatever slips a Markdown list has, each item is read alone or a message is given', () => {
  const line = fc.constantFrom(
    '- ',
    '- ',
    '- ',
    '* ',
    '+ ',
    '-',
    '1. ',
    '<!-- old -->\n- ',
    '\n- ',
    '\n-',
    '<!-- old -->\n-',
    '・',
  )
  const property = fc.property(fc.array(line, { maxLength: 6 }), (markers) => {
    const items = ['- ', ...markers].map((marker, index) => `${marker}item${index}`)
    const [values, ...messages] = read('a.md', `${LIST}${items.join('\n')}\n`)
    expect(messages.length > 0 || values === items.map((_, index) => `item${index}`).join('|')).toBe(true)
  })
  fc.assert(property, { seed: 15, numRuns: 300 })
})
