import MarkdownIt from 'markdown-it'
import { expect, test } from 'vitest'
import { placesIn } from '../../plugin/html/rendering.ts'
import { Message } from '../../plugin/model/message.ts'
import { formatReport, stepSummary } from '../../plugin/report/index.ts'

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

test('messages with one cause are one, with the other places as related', () => {
  const line = '<li>Home</li>'
  const on = (file, more) => new Message({ rule: 'r', reason: 'No', at: placeOf(file, line, line), ...more })
  const counts = (...messages) =>
    JSON.parse(formatReport(messages, { format: 'json' })).map(({ related }) => related.length)
  expect(counts(on('layout.njk'), on('layout.njk'))).toEqual([0])
  expect(counts(on('a.html'), on('b.html'))).toEqual([0, 0])
  expect(counts(on('a.html', { causeKey: 'k' }), on('b.html', { causeKey: 'k', reason: 'Nor' }), on('c.html'))).toEqual(
    [1, 0],
  )

  const pasted = Array.from({ length: 300 }, (_, index) => on(`${index}.html`, { severity: 'warning' }))
  expect(counts(...pasted)).toEqual([299])
  expect(formatReport(pasted)).toMatch(/ {2}and 294 more places in 294 files\n\n1 warning\n$/)
})

test('SARIF has each place, and a page’s text becomes no link or placeholder', () => {
  const placeless = new Message({ rule: 'idle', severity: 'warning', reason: '[a](1) {0}' })
  const { version, runs } = JSON.parse(formatReport([missing, placeless], { format: 'sarif', configFile: 'a b/c.js' }))
  const location = (uri, region) => ({ physicalLocation: { artifactLocation: { uri }, region } })
  expect([version, runs[0].tool.driver.rules]).toEqual(['2.1.0', [{ id: 'idle' }, { id: 'members' }]])
  expect(runs[0].results).toMatchObject([
    { level: 'warning', message: { text: '[a\\](1) {{0}}' }, locations: [location('a%20b/c.js', { startLine: 1 })] },
    {
      ruleId: 'members',
      level: 'error',
      locations: [location('talks.html', { startLine: 2, startColumn: 9, endLine: 2, endColumn: 11 })],
      relatedLocations: [{ id: 1, message: { text: 'the members' }, ...location('members.md', { startLine: 1 }) }],
    },
  ])
})

test('the step summary keeps a page’s text inside its code block, and stays within GitHub’s limit', () => {
  const fenced = new Message({ rule: 'r', reason: 'No', note: '````\n<img src=x>' })
  const tokens = new MarkdownIt({ html: true }).parse(stepSummary([fenced]), {})
  expect(tokens.map(({ type }) => type)).toEqual(['heading_open', 'inline', 'heading_close', 'fence'])
  const huge = stepSummary(
    Array.from({ length: 400 }, (_, at) => new Message({ rule: 'r', reason: `${at}${'霧'.repeat(1000)}` })),
  )
  expect(Buffer.byteLength(huge)).toBeLessThan(2 ** 20)
  expect(huge).toMatch(/^### Parselet: 400 errors\n.*```\n\nThe rest does not fit here/s)
})
