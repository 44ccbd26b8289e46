// Demands on records that need no key, demands across a link, and checks that could not fail.
import { describe, expect, test } from 'vitest'
import { checkConstraints } from '../../plugin/constraints/check.ts'
import { checkConstraintOptions } from '../../plugin/constraints/options.ts'
import { citations } from '../identity/site.ts'
import { lab, leaves, papers, snapshotOf } from '../query/site.ts'

function messagesOf(site, constraint, options = {}) {
  const config = { ...options, constraints: { rule: constraint } }
  checkConstraintOptions(config)
  return checkConstraints(snapshotOf(site, config), config.constraints)
}
const reasonsOf = (...given) => messagesOf(...given).map(({ reason }) => reason)

const moss = (rest, title = 'Moss on Old Walls') => `O. Quill. “${title}.” ${rest}`
const journal = moss('<i>Journal of Bryology</i>, vol. 12, pp. 45–67, 2023.')
const workshop = moss('<i>Proc. Workshop on Small Plants</i>, pp. 1–6, 2021.')
const side = (pages, select = '//paper') => ({ pages, select })
const inclusion = { each: side('/a/**'), in: side('/b/') }

describe('without a key', () => {
  test('a copy with a typo is there, but a conference paper is not its journal version', () => {
    expect(
      reasonsOf(
        { '/a/': citations(moss('<i>J. Bryol.</i>, 2023.', 'Moss on Old Wals')), '/b/': citations(journal) },
        inclusion,
      ),
    ).toEqual([])
    const [violation] = messagesOf({ '/a/': citations(journal), '/b/': citations(workshop) }, inclusion)
    expect(violation).toMatchObject({ identity: '/a/ moss on old walls', nearMiss: undefined })
    expect(violation.reason).toBe(
      'Expected “Moss on Old Walls” to be in `//paper` on /b/. A similar one there is not it: another venue',
    )
  })

  test("with `key: 'title'` the journal version passes, with a warning", () => {
    const [warning, ...others] = messagesOf(
      { '/a/': citations(journal), '/b/': citations(workshop) },
      { ...inclusion, key: 'title' },
    )
    expect([warning.fatal, others]).toEqual([false, []])
    expect(warning.reason).toContain('Leave out `key`')
  })

  test('a copy that could be either of two listed works is not missing', () => {
    expect(reasonsOf({ '/a/': citations(moss('')), '/b/': citations(journal, workshop) }, inclusion)).toEqual([])
  })

  test('the copies of one missing work have one cause', () => {
    const site = {
      '/a/1/': citations(journal, workshop),
      '/a/2/': citations(moss('<i>J. Bryol.</i>, 2023.')),
      '/b/': citations('P. Sarro. “Tide Logs.” 2006.'),
    }
    const [first, other, copy] = messagesOf(site, inclusion).map(({ causeKey }) => causeKey)
    expect([copy === first, other === first]).toEqual([true, false])
  })

  test('`unique`, `agree` and `notIn` go by identity too', () => {
    const site = {
      '/a/': citations(journal, workshop, moss('arXiv:2203.01234, 2022.')),
      '/b/': citations(journal.replace('2023', '2024')),
    }
    expect(messagesOf(site, { each: side('/a/'), unique: true }).map(({ line }) => line)).toEqual([4])
    expect(reasonsOf(site, { each: '//paper', agree: 'year' })).toEqual([
      'Expected the `year` of “Moss on Old Walls” to be “2023”, not “2024”',
    ])
    expect(messagesOf(site, { each: side('/a/'), notIn: side('/b/') }).map(({ line }) => line)).toEqual([2, 4])
  })

  test('a name is sought among all the names of people', () => {
    const site = {
      '/': '<ul parselet="#people"><li>Ren Amagase (天瀬 蓮)<li>Oda Quill<li>Mary Smith<li>John Brown</ul>',
      '/talks/': leaves('speaker', '天瀬蓮', 'Quill, O.', 'Oda Quil'),
    }
    expect(reasonsOf(site, { each: '//speaker', in: '//person' }, { people: '//person' })).toEqual([
      'Expected “Oda Quil” to be in `//person`. Did you mean “Oda Quill”?',
    ])
  })

  test('what a baseline stores does not change with the roster, or when the key is dropped', () => {
    const names = { '/a/': leaves('name', 'T. Yamada'), '/b/': leaves('name', 'Oda Quill') }
    const rule = { each: side('/a/', '//name'), in: side('/b/', '//name') }
    expect(messagesOf(names, rule, { people: ['Taro Yamada'] })[0].identity).toBe(messagesOf(names, rule)[0].identity)
    const [violation] = messagesOf({ '/': citations(moss('2023.')) }, { each: '//paper', assert: 'doi' })
    expect([violation.identity, ...violation.formerIdentities]).toEqual([
      '/ moss on old walls',
      '/ o.quill."moss on old walls."2023',
    ])
    expect(
      messagesOf({ '/': citations(journal) }, { each: '//paper', assert: 'doi', except: ['Moss on old walls'] }),
    ).toEqual([])
  })
})

test('a link to an index file is among the pages', () => {
  const site = { '/a/': leaves('url', '/a/index.html', '/a/', '/b/index.html') }
  expect(messagesOf(site, { each: '//url', in: '/page/@url' }).map(({ key }) => key)).toEqual(['/b/index.html'])
})

describe('`sameAs` counts the records that share a key', () => {
  const rule = { each: side('/a/**'), sameAs: side('/b/**'), key: 'year' }

  test('one of two is missing', () => {
    const site = { '/a/': papers('Owls; A; 2006', 'Tide logs; B; 2006'), '/b/': papers('Tide logs; B; 2006') }
    expect(messagesOf(site, rule).map(({ reason, line }) => [reason, line])).toEqual([
      ['Expected “2006” to be in `//paper` on /b/** 2 times, not once', 1],
    ])
    expect(
      messagesOf({ '/a/': site['/b/'], '/b/1/': papers('Owls; A; 2006'), '/b/2/': site['/b/'] }, rule),
    ).toHaveLength(1)
  })

  test('two lists may both have one record', () => {
    const both = papers('Owls; A; 2006', 'Tide logs; B; 2007')
    expect(messagesOf({ '/a/1/': both, '/a/2/': both, '/b/': both }, rule)).toEqual([])
  })
})

describe('a row and the page that it links to', () => {
  const row = (date, title, href) => `<li><time>${date}</time> <a href="${href}">${title}</a></li>`
  const schedule = (...rows) =>
    `<ul parselet="rows:/{row:#li/[date:_val(#date), _:#a/[title:_val(#v), url:_val(_attr(href))]]}">${rows.join('\n')}</ul>`
  const talk = (title, when) =>
    `<main parselet="talk:/[title:_val(#css(h1)), when:_val(#date)]"><h1>${title}</h1><p>${when}</p></main>`
  const site = {
    '/': schedule(
      row('2024-03-05', 'Herons', 'talks/a/index.html'),
      row('2024-03-12', 'Owls', '/talks/b#top'),
      row('2024-03-19', 'Moss', 'https://other.example/'),
      row('2024-03-26', 'Slides', 'a.pdf'),
    ),
    '/talks/a/': talk('HERONS', '5 March 2024'),
    '/talks/b.html': talk('Owl song', 'March 13, 2024'),
  }
  const rule = { each: '//row', key: 'title', follow: 'url' }

  test('`agree` compares fields', () => {
    const [violation, ...others] = messagesOf(site, { ...rule, agree: { date: '//talk/when' } })
    expect([violation.reason, others]).toEqual([
      'Expected the `date` of “Owls” to be “2024-03-13”, as on /talks/b.html, not “2024-03-12”',
      [],
    ])
    expect(violation.related.map(({ label }) => label)).toEqual(['“2024-03-13” here'])
    expect(messagesOf(site, { ...rule, agree: 'title' }).map(({ key }) => key)).toEqual(['Owls'])
  })

  test('`shows` looks at the text, and needs no annotation there', () => {
    const plain = Object.fromEntries(
      Object.entries(site).map(([url, html]) => [url, url === '/' ? html : html.replace(/parselet=".*?"/, '')]),
    )
    expect(reasonsOf(plain, { ...rule, shows: ['title', 'date'] })).toEqual([
      'Expected /talks/b.html to show the `title` of “Owls”',
      'Expected /talks/b.html to show the `date` of “Owls”, “2024-03-12”. It has “2024-03-13”',
    ])
  })

  test('a dead link is a violation, and nothing to compare is an error', () => {
    const dead = {
      ...site,
      '/': schedule(row('2024-03-05', 'Herons', '/talks/a/'), row('2024-03-12', 'Owls', '/talks/c/')),
    }
    expect(reasonsOf(dead, { ...rule, shows: 'title' })).toEqual([
      'Expected “Owls” to link to a page of the site, not to “/talks/c/”',
    ])
    expect(reasonsOf(site, { ...rule, agree: 'date' })[0]).toContain(
      'Expected some record and the page that it links to to have `date`',
    )
    expect(() => messagesOf(site, { each: '//row', shows: 'title' })).toThrow('follow: Expected the link')
  })
})

test.each([
  ['year > 2004 and venue', 'but “2004” > 2004 is false'],
  [
    'not(same(authors/auth, "Pim Sarro")) or year = 2006',
    'but same(“Pim Sarro”, “Pim Sarro”) is true and “2004” = 2006 is false',
  ],
  [(paper) => paper.year > 2004, 'where `year` is “2004”'],
])('a failed `assert` shows the values: %s', (assert, values) => {
  expect(
    reasonsOf(lab, { each: '//paper[title = "Moss atlas"]', key: 'title', assert })[0].split('“Moss atlas”, ')[1],
  ).toBe(values)
})

test.each([
  [{ xquery: '//paper[auth = "x"]' }, '`paper` has no `auth`. Did you mean `authors/auth`?'],
  [{ xquery: 'for $p in $site//paper let $a := $p/authors where $a/year > 3000 return $p' }, '`authors` has no `year`'],
  [{ xquery: 'some $p in $all satisfies $p ! auth' }, '`paper` has no `auth`'],
  [{ xquery: '/page//paper' }, 'Did you mean `//page`?'],
  [{ each: '//member', assert: 'not($site//paper/auth)' }, '`paper` has no `auth`'],
  [{ each: '//paper', assert: 'not(current()/auth)' }, '`paper` has no `auth`'],
  [{ each: '$all[auth]', key: 'title', unique: true, allowEmpty: true }, '`paper` has no `auth`'],
  [
    { each: '//paper', assert: (paper) => paper.vneue !== 'Birds' },
    'reads `vneue`, which no `paper` can have. Did you mean `venue`?',
  ],
  [{ each: '//paper', assert: ({ authors }) => !(authors.length > 9) }, 'reads `length`, which no `authors` can have'],
  [
    { each: '//member', assert: (_, { query }) => query('//paper').every((paper) => !paper.yaer) },
    'Did you mean `year`?',
  ],
  [{ each: '//member', assert: (_, { query }) => query('//papr').length === 0 }, 'No expression can produce `papr`'],
  [{ each: '//paper', assert: '"year" != ""' }, 'looks at no data'],
  [{ each: '//paper', key: 'title', in: '//paper/title' }, 'It cannot fail'],
  [{ each: '//paper/title', in: '//title' }, 'It cannot fail'],
  [{ each: side('/students/**'), key: 'title', in: '$all' }, 'It cannot fail'],
  [{ each: '//paper', key: 'title', agree: 'title' }, 'It cannot fail'],
  [{ each: '//papers', key: 'paper/title', sorted: 'paper/year' }, 'It cannot fail'],
])('a check that could not fail is an error: %o', (constraint, reason) => {
  const [message, ...others] = messagesOf(lab, constraint, {
    queries: { all: { select: '//paper', distinct: 'title' } },
  })
  expect([message.fatal, message.reason, others]).toEqual([true, expect.stringContaining(reason), []])
})

test.each([
  { xquery: 'for $p in //paper let $p := <a><auth/></a> where $p/auth/year return $p' },
  { xquery: 'for $p in //paper group by $y := $p/year where count($p/authors/auth) > 99 return $p/../../@url' },
  {
    each: '//paper',
    assert: (paper, { query }) =>
      (paper.venue ?? true) && `${paper}` && JSON.stringify(paper) && query('$p/title', { p: paper }),
  },
  { each: '//paper[year]', key: 'title', in: '//paper[title]/title' },
])('a check that can fail is none: %o', (constraint) => {
  expect(reasonsOf(lab, constraint)).toEqual([])
})
