import { expect, test } from 'vitest'
import { placesIn } from '../../plugin/html/rendering.ts'
import { Message } from '../../plugin/model/message.ts'
import { formatReport } from '../../plugin/report/index.ts'

function placeOf(file, text, part) {
  const start = text.indexOf(part)
  return placesIn(file, text)({ start, end: start + part.length }, true)
}

const missing = new Message({
  rule: 'members',
  reason: 'Expected “霧沢” among the members',
  at: placeOf('talks.html', '<ul>\n\t<li>潮位：霧沢</li>', '霧沢'),
  note: 'Add a member,\n  or an alias.',
  related: [{ label: 'the members', place: placeOf('members.md', '- 霧澤', '- 霧澤') }],
})
const idle = new Message({ rule: 'idle', severity: 'warning', reason: 'Nothing here', at: 'a.html' })

test('text is ordered by file, and its carets stand under wide characters', () => {
  expect(formatReport([missing, idle])).toBe(`a.html: warning: Nothing here [idle]

talks.html:2:9: error: Expected “霧沢” among the members [members]
    2 | <li>潮位：霧沢</li>
      |           ^^^^
  Add a member,
    or an alias.
  members.md:1:1: the members
    1 | - 霧澤

1 error, 1 warning
`)
})

test('nothing to report is an empty text, or an empty array', () => {
  expect(['text', 'json', 'github'].map((format) => formatReport([], { format }))).toEqual(['', '[]\n', ''])
})

test('colour is added only when asked for', () => {
  expect(formatReport([idle], { colour: true })).toContain('\x1b[33mwarning')
})

test('a long line is cut down to the place', () => {
  const line = `${'<i>𠮷</i>'.repeat(1000)}<li>pear</li>${'x'.repeat(1000)}`
  const report = formatReport([new Message({ rule: 'r', reason: 'No', at: placeOf('a.html', line, 'pear') })])
  const [, excerpt] = report.split('\n')
  expect(excerpt).toMatch(/^ {4}1 \| ….*<li>pear<\/li>x+…$/)
  expect(excerpt.length).toBeLessThan(200)
  expect(excerpt.isWellFormed()).toBe(true)
})

test('JSON has every field', () => {
  expect(JSON.parse(formatReport([missing], { format: 'json' }))).toEqual([
    {
      rule: 'members',
      severity: 'error',
      message: 'Expected “霧沢” among the members',
      ...{ file: 'talks.html', line: 2, column: 9, endLine: 2, endColumn: 11, excerpt: '<li>潮位：霧沢</li>' },
      note: 'Add a member,\n  or an alias.',
      related: [
        { message: 'the members', file: 'members.md', line: 1, column: 1, endLine: 1, endColumn: 5, excerpt: '- 霧澤' },
      ],
    },
  ])
})

test("a page's text can neither drive the terminal nor start a workflow command", () => {
  const text = '100% \x1b[2J\u202e\r\n::error::x'
  const message = new Message({ rule: 'a,b', reason: text, note: text, at: placeOf('a:b,c\n.html', text, '100') })
  expect(formatReport([message]).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u)
  expect(formatReport([message], { format: 'github' })).toBe(
    '::error file=a%3Ab%2Cc .html,line=1,endLine=1,col=1,endColumn=4,title=a%2Cb::' +
      '100%25 �[2J�  ::error::x%0A100%25 �[2J�%0A::error::x\n::notice title=Parselet::1 error\n',
  )
})

test('a flood is summarised without hiding other problems, except in JSON', () => {
  const flood = Array.from(
    { length: 5000 },
    (_, index) => new Message({ rule: 'flood', reason: `Missing ${index}`, at: `${index % 2}.html` }),
  )
  const report = formatReport([...flood, missing])
  expect(report.match(/error: Missing/g)).toHaveLength(20)
  expect(report).toContain('among the members')
  expect(report).toContain('4980 more errors of this kind: 2500 in 1.html, 2480 in 0.html [flood]')
  expect(report).toContain('5001 errors')
  expect(formatReport(flood, { format: 'github' }).trimEnd().split('\n')).toHaveLength(22)
  expect(JSON.parse(formatReport(flood, { format: 'json' }))).toHaveLength(5000)
})
