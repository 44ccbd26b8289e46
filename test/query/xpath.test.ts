import fc from 'fast-check'
import { evaluateXPathToStrings } from 'fontoxpath'
import { parseXmlDocument } from 'slimdom'
import { expect, test } from 'vitest'
import { pageXml } from '../../plugin/data/xml.ts'
import { checkXPath } from '../../plugin/query/checks.ts'
import { lab, leaves, papers, snapshotOf } from './site.ts'

const site = snapshotOf(lab, { queries: { members: '//member' }, aliases: { 'Oda Quill': ['O. Quill'] } })

test.each([
  ['//paper[1]/title', ['TIDE LOGS.', 'Tide logs']],
  ['($site//paper)[last()]/title', ['Moss atlas']],
  ['/page[@url = "/members/"]//member[2]', ['Pim Sarro']],
  ['$site/page/@url', ['/members/', '/professor/', '/students/pim/']],
  ['//paper[same(title, "tide logs")]/year', ['2006', '2006']],
  ['//paper[same(authors/auth, "ODA QUILL")]/title', ['TIDE LOGS.', 'Herons', 'Tide logs']],
  ['//member[not(same(., $site//auth))]', ['Bram Hollen']],
  ['//paper[not(same(authors/auth, $members))]/title', ['Notes']],
  ['//paper[same(venue, venue)]/venue', ['Coasts', 'Bryology']],
  ['//title[matches(., "^tide", "i") and ends-with(lower-case(.), "logs")]', ['Tide logs']],
  ['//title[compare(., "I") < 0]', ['Herons']],
  ['//venue | //paper[not(year)]/title', ['Coasts', 'Notes', 'Bryology']],
  ['//paper[same("herons", *)]/year/text()', ['2006']],
  ['count(//paper)', [5]],
  ['sum(//year) div count(//year)', [2005.5]],
])('%s', (xpath, expected) => {
  expect(site.query(xpath)).toEqual(expected)
})

test('an absolute path from a record stays on its page, and current() is the record', () => {
  const records = site.select('//paper')
  expect(records.map((record) => site.strings('count(//paper)', record)[0])).toEqual(['3', '3', '3', '2', '2'])
  const hasTwin = (record) => site.test('count($site//paper[same(title, current()/title)]) > 1', record)
  expect(records.map(hasTwin)).toEqual([true, false, false, true, false])
  expect(records.every((record) => site.test('count(. | $site//paper) = 5', record))).toBe(true)
})

test.each(['𠮷田', 'ｶﾅ', 'a・b', '果物', 'div', 'a.b-c'])('the label %s can be named', (label) => {
  const snapshot = snapshotOf({ '/': leaves(label, 'x', 'y') }, { queries: { [label]: `//${label}[2]` } })
  expect(snapshot.query(`//list[same("x", ${label})]/${label}[. = $${label}]`)).toEqual(['y'])
})

test.each([
  ['string-length("𠮷田")', 2],
  ['substring("𠮷田𠮷", 2)', '田𠮷'],
  ['substring("𠮷田", 1, 1)', '𠮷'],
  ['translate("𠮷田𠮟", "𠮷田", "吉")', '吉𠮟'],
])('a character outside the basic plane is one character: %s', (expression, expected) => {
  expect(site.query(expression)).toEqual([expected])
  expect(site.xquery(expression).raw).toEqual([expected])
})

test.each([
  ['. > "2005-01"', ['2005-03', '2006']],
  ['. >= 2005', ['2005-03', '2006', '2005-01']],
  ['. < "2005"', ['2004-12-31', '9']],
  ['. > "m"', ['soon']],
])('dates, numbers and text compare as they sort: %s', (condition, expected) => {
  const dates = snapshotOf({ '/': leaves('date', '2004-12-31', '2005-03', '2006', '2005-01', 'soon', '9') })
  expect(dates.query(`//date[${condition}]`)).toEqual(expected)
})

test.each([
  ['//paper[', 'square brackets do not pair up'],
  ['//paper[year == 2006]', 'write `=`'],
  ['//paper[saame(a, b)]', 'Unknown function `saame()`. Did you mean `same`?'],
  ['//paper[false() and contains(title)]', 'Expected 2 arguments for `contains()`, not 1'],
  ['//paper[a = $membres]', 'Unknown variable `$membres`. Did you mean `members`?'],
  ['//paper[matches(title, "(")]', 'Expected a regular expression'],
  ['count("x")', 'Expected nodes for `count()`'],
  ['//x:paper', 'without a prefix'],
  ['sibling::paper', 'Expected an axis'],
])('%s is refused before any data is read', (xpath, reason) => {
  expect(() => checkXPath(xpath, 'here', { queries: { members: '//member' } })).toThrow(reason)
})

test('paths select what another engine finds in the XML', () => {
  const snapshot = snapshotOf({ '/': lab['/professor/'] + lab['/students/pim/'] + lab['/members/'] })
  const document = parseXmlDocument(pageXml(snapshot.pages[0]).replace(/>\s+</g, '><'))
  const axis = fc.constantFrom(
    ...'child descendant descendant-or-self self parent ancestor ancestor-or-self'.split(' '),
    ...'following following-sibling preceding preceding-sibling'.split(' '),
  )
  const nodeTest = fc.constantFrom('*', '*', 'node()', 'text()', 'paper', 'auth', 'title')
  const predicate = fc.constantFrom('', '', '[1]', '[2]', '[last()]', '[year]', '[year][2]', '[2][*]', '[. = //auth]')
  const step = fc.tuple(fc.constantFrom('/', '//'), axis, nodeTest, predicate)
  const path = fc
    .array(step, { minLength: 1, maxLength: 3 })
    .map((steps) => `//*${steps.map(([slash, a, t, p]) => `${slash}${a}::${t}${p}`).join('')}`)
  const agrees = (xpath) => {
    const expected = evaluateXPathToStrings(`(${xpath}) ! concat(name(), ':', .)`, document)
    expect(snapshot.select(xpath).map((view) => `${view.nodeName}:${view.string}`)).toEqual(expected)
  }
  fc.assert(fc.property(path, agrees), { seed: 1, numRuns: 150 })
})

test('a join through the index finds what a scan does', () => {
  const entries = Array.from({ length: 40 }, (_, at) => `T${at % 7}; A${at % 5}, A${at % 3}; ${2000 + (at % 4)}`)
  const snapshot = snapshotOf({ '/': papers(...entries) })
  for (const condition of [
    'authors/auth = current()/authors/auth',
    'same(current()/title, title) and year = current()/year',
  ]) {
    for (const record of snapshot.select('//paper')) {
      const places = (xpath) => snapshot.nodes(xpath, record).map(({ index }) => index)
      expect(places(`../paper[${condition}]`)).toEqual(places(`../paper[boolean(${condition})]`))
    }
  }
})
