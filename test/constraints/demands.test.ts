import { describe, expect, test } from 'vitest'
import { checkConstraints } from '../../plugin/constraints/check.ts'
import { checkConstraintOptions } from '../../plugin/constraints/options.ts'
import { lab, leaves, papers, snapshotOf } from '../query/site.ts'

function messagesOf(site, constraint, options = {}) {
  const config = { ...options, constraints: { rule: constraint } }
  checkConstraintOptions(config)
  return checkConstraints(snapshotOf(site, config), config.constraints)
}
const reasonsOf = (...given) => messagesOf(...given).map(({ reason }) => reason)
const keysOf = (...given) => messagesOf(...given).map(({ key }) => key)

const students = { pages: '/students/**', select: '//paper' }
const professor = { pages: '/professor/', select: '//paper' }

describe('joins', () => {
  test('`in` points at the record and at the list that lacks it', () => {
    const [violation, ...others] = messagesOf(lab, { each: students, in: professor, key: 'title', notify: 'a@b.org' })
    expect(others).toEqual([])
    expect(violation).toMatchObject({
      reason: 'Expected “Moss atlas” to be in `//paper` on /professor/',
      ruleId: 'rule',
      fatal: true,
      line: 2,
      key: 'Moss atlas',
      identity: '/students/pim/ moss atlas',
      notify: ['a@b.org'],
    })
    expect(violation.related.map(({ label }) => label)).toEqual(['missing from this list'])
  })

  test('`sameAs` looks both ways, and `notIn` at what is shared', () => {
    expect(keysOf(lab, { each: students, sameAs: professor, key: 'title' })).toEqual(['Moss atlas', 'Herons', 'Notes'])
    expect(keysOf(lab, { each: students, notIn: professor, key: 'title' })).toEqual(['Tide logs'])
  })

  test('a leaf is its own key, and an alias stands for its main spelling', () => {
    const constraint = { each: '//auth', in: '//member' }
    expect(reasonsOf(lab, constraint)).toEqual(['Expected “O. Quill” to be in `//member`. Did you mean “Oda Quill”?'])
    expect(reasonsOf(lab, constraint, { aliases: { 'Oda Quill': ['O. Quill'] } })).toEqual([])
  })

  test('a key meant for one side spares the leaves of the other', () => {
    const site = { '/a/': leaves('cited', 'Herons', 'Owls'), '/b/': papers('Herons') }
    expect(keysOf(site, { each: '//cited', in: '//paper', key: 'title' })).toEqual(['Owls'])
  })

  test('records without a key match nothing, and are reported', () => {
    const site = { '/a/': papers('Herons', 'Owls;;2001'), '/b/': papers('Herons', 'Owls;;2001') }
    const constraint = { each: { pages: '/a/', select: '//paper' }, in: { pages: '/b/', select: '//paper' } }
    expect(reasonsOf(site, { ...constraint, key: 'year' })).toEqual([
      'Expected the `paper` “Herons” to have a key (`year`)',
    ])
  })
})

describe('groups and orders', () => {
  test('`unique` reports each later copy, under an identity of its own', () => {
    const messages = messagesOf({ '/': leaves('room', 'A1', 'B2', 'ａ１', 'a1.') }, { each: '//room', unique: true })
    expect(messages.map(({ identity }) => identity)).toEqual(['/ a1', '/ a1 (#2)'])
    expect(messages[0].reason).toBe('Expected “ａ１” once, not 3 times')
  })

  test('`agree` blames the odd one out, and not a copy that lacks the field', () => {
    const site = { '/a/': papers('T;;2005'), '/b/': papers('T;;2006'), '/c/': papers('T;;2006', 'T') }
    expect(reasonsOf(site, { each: '//paper', key: 'title', agree: 'year' })).toEqual([
      'Expected the `year` of “T” to be “2006”, not “2005”',
    ])
  })

  test('`sorted` blames only the stray entry, list by list', () => {
    const site = { '/a/': papers('A;;2001', 'B;;2009', 'In press', 'C;;2008', 'D;;2007'), '/b/': papers('E;;2020') }
    expect(reasonsOf(site, { each: '//paper', key: 'title', sorted: '-year' })).toEqual([
      'Expected “A” further down: in the order of `-year`, “2001” comes after “2007”',
    ])
  })
})

describe('assertions', () => {
  const queries = { members: '//member' }

  test('an XPath sees the named queries', () => {
    const constraint = { each: '//paper', key: 'title', assert: 'same(authors/auth, $members)' }
    expect(keysOf(lab, constraint, { queries })).toEqual(['Notes'])
  })

  test('a function gets the record as templates do, and can query', () => {
    const assert = (paper, { query }) => query('//member[. = $who]', { who: paper.authors.auth[0] ?? '' })
    expect(keysOf(lab, { each: '//paper', key: 'title', assert })).toEqual(['Notes'])
  })

  test('what an XQuery returns is reported, at the record that it is made from', () => {
    expect(messagesOf(lab, { xquery: '//paper[not(year)]/title' })).toMatchObject([
      { reason: 'Expected the query to return nothing, not “Notes”', line: 3, identity: '/professor/ notes' },
    ])
    expect(reasonsOf(lab, { xquery: '//page[@url]//paper[year > 2020], <a><b c=""/></a>/b[not(@c)]' })).toEqual([])
  })

  test('a function that throws, or does not answer at once, is no pass', () => {
    expect(reasonsOf(lab, { each: '//paper', assert: (paper) => paper.venue.length })).toEqual([
      expect.stringMatching(/^constraints.rule.assert: The function threw on “Herons.*TypeError/),
    ])
    expect(() => reasonsOf(lab, { each: '//paper', assert: async () => false })).toThrow('not with a promise')
  })
})

test('`severity`, `message` and `except`', () => {
  const constraint = { each: professor, in: students, key: ['title', 'year'], severity: 'warning', message: 'Ask Oda' }
  expect(messagesOf(lab, { ...constraint, except: [['HERONS', 2006]] })).toMatchObject([
    { fatal: false, reason: 'Ask Oda. Expected “Notes” to be in `//paper` on /students/**' },
  ])
})

test.each([
  [{ each: '//papr', unique: true }, 'each: No expression can produce `papr`. Did you mean `paper`?'],
  [{ each: '//paper', key: 'titel', unique: true }, 'key: No expression can produce `titel`'],
  [{ each: '//auth', notIn: { pages: '/member/', select: '//member' } }, 'notIn: No page matches `/member/`'],
  [{ each: '//paper[year = 1900]', sorted: 'year' }, 'each: Expected `//paper[year = 1900]` to select at least one'],
  [{ each: '//paper[not(year)]', sorted: 'year' }, 'sorted: Expected some record of `//paper[not(year)]` to have'],
  [{ each: '//member/title', unique: true }, 'each: `member` has no `title`. It has only its text.'],
  [{ each: 'paper', key: 'title', unique: true }, 'Did you mean `//paper`?'],
  [
    { each: '//paper', key: ['title', 'auth'], agree: 'year' },
    'key: `paper` has no `auth`. Did you mean `authors/auth`?',
  ],
  [
    { each: '//auth', notIn: { select: '//paper', key: 'member' } },
    'notIn.key: `paper` has no `member`. It has `title`',
  ],
  [{ each: '//member', notIn: '//paper[auth]/title' }, 'notIn: `paper` has no `auth`'],
  [{ each: '//paper', assert: 'not(same(title, //member))' }, 'Did you mean `$site//member`?'],
  [{ each: students, in: '//paper', key: 'title' }, 'It cannot fail, since `//paper` holds the very records'],
  [
    { each: students, key: 'authors/auth', notIn: '//member[3]' },
    'Expected one value as the key, not “Pim Sarro, Oda Quill”',
  ],
  [{ xquery: 'for $p in //paper where $p/yaer < 1990 return $p' }, 'xquery: No expression can produce `yaer`'],
  [{ each: '//paper', assert: 'not(yaer < 1990)' }, 'assert: No expression can produce `yaer`'],
])('a slip does not make a constraint pass: %j', (constraint, reason) => {
  expect(messagesOf(lab, constraint)).toMatchObject([{ fatal: true, reason: expect.stringContaining(reason) }])
})

test.each([
  '../paper and /page/@url and title/text() and ./*',
  'not(.//auth = "x" or following-sibling::paper/title = "x")',
  '$site//member and ancestor::page//title',
])('a path that leads somewhere draws no message: %s', (assert) => {
  expect(reasonsOf(lab, { each: '//paper', assert })).toEqual([])
})

test('`allowEmpty` lets nothing be selected, but lets no typo pass', () => {
  expect(reasonsOf(lab, { each: '//paper[year = 1900]', sorted: 'year', allowEmpty: true })).toEqual([])
  expect(reasonsOf(lab, { each: '//papr', sorted: 'year', allowEmpty: true })).toHaveLength(1)
})

test.each([
  ['//a', 'constraints.rule: Expected { each: …, in: … }'],
  [{ each: '//a', inn: '//b' }, 'constraints.rule.inn: Unknown option. Did you mean `in`?'],
  [{ each: '//a' }, 'Expected a demand'],
  [{ in: '//a' }, 'constraints.rule.each: This option is required'],
  [{ each: '//a', in: '//b', unique: true }, 'Expected one demand, not `in`, `unique`'],
  [{ each: '//a', unique: 'title' }, 'with the fields in `key`'],
  [{ each: '//a[', unique: true }, 'constraints.rule.each: '],
  [{ each: '//a', assert: '$nobody' }, 'constraints.rule.assert: Unknown variable `$nobody`'],
  [{ xquery: 'for $a in' }, 'constraints.rule.xquery: '],
  [{ each: '//a', xquery: '//a' }, 'constraints.rule.each: It has no effect beside `xquery`'],
  [{ each: '//a', unique: true, notify: 'a@b.org\nBcc: c@d.org' }, 'Expected a mail address'],
  [{ each: '//a', notIn: { select: '//b', key: ['x', 'y'] } }, 'as many parts on both sides, not 1 and 2'],
  [{ each: '//paper', unique: true }, 'constraints.rule: Expected a `key` for `paper`'],
])('a wrong constraint is refused: %j', (constraint, reason) => {
  expect(() => messagesOf(lab, constraint)).toThrow(reason)
})
