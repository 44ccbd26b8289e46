import { expect, test } from 'vitest'
import { checkQueryOptions } from '../../plugin/query/checks.ts'
import { selectionMistakes } from '../../plugin/query/mistakes.ts'
import { Snapshot } from '../../plugin/query/snapshot.ts'
import { sameAnswer, sameData } from '../../plugin/query/template-value.ts'
import { queryWarnings } from '../../plugin/query/warnings.ts'
import { asJson, lab, leaves, pagesOf, papers, snapshotOf } from './site.ts'

const aliases = { 'Oda Quill': ['O. Quill'] }
const site = snapshotOf(lab, { aliases, queries: { newest: { select: '//paper', sort: ['-year', 'title'] } } })
const titles = (records) => records.map(({ title }) => title)
const sorted = (values, sort = '.', options = {}) =>
  snapshotOf({ '/': leaves('v', ...values) }, options).query({ select: '//v', sort })

test('distinct keeps the first copy by URL, or a preferred one, and fills it from the others', () => {
  const query = { select: '//paper[year = 2006]', distinct: ['title', 'year'] }
  expect(titles(site.query(query))).toEqual(['TIDE LOGS.', 'Herons'])
  const [tide] = site.query({ ...query, prefer: '/students/**' })
  expect(asJson(tide)).toEqual({
    title: 'Tide logs',
    authors: { auth: ['Pim Sarro', 'Oda Quill'] },
    year: '2006',
    venue: 'Coasts',
  })
  expect(tide._page).toEqual({ url: '/students/pim/', title: 'Pim' })
  expect(tide._pages.map(({ url }) => url)).toEqual(['/professor/', '/students/pim/'])
})

test('records without the key are not merged, and one that is no leaf needs a key', () => {
  expect(site.query({ select: '//paper', distinct: 'venue' })).toHaveLength(5)
  expect(site.query({ select: '//auth', distinct: true })).toEqual(['Pim Sarro', 'O. Quill'])
  expect(() => site.query({ select: '//paper', distinct: true })).toThrow('Expected a `key` for `paper`')
})

test('sort puts numbers and dates by size, text by the locale, and missing values last', () => {
  expect(sorted(['b', '10', 'Ä', '-3.5', '９', '1,200', '3.75', '3.8'])).toEqual([
    '-3.5',
    '3.75',
    '3.8',
    '９',
    '10',
    '1,200',
    'Ä',
    'b',
  ])
  expect(sorted(['2006', '2005-03', '2006-01-09', '2005'], '-.')).toEqual(['2006-01-09', '2006', '2005-03', '2005'])
  expect(sorted(['Ä', 'z', 'a'], '.', { locale: 'sv' })).toEqual(['a', 'z', 'Ä'])
  expect(titles(site.named('newest'))).toEqual(['Herons', 'Tide logs', 'TIDE LOGS.', 'Moss atlas', 'Notes'])
  expect(titles(site.query({ select: '//paper', sort: 'year' })).at(-1)).toBe('Notes')
})

test('a record is in the group of each of its values, and those with none come last', () => {
  const groups = (query) => site.query({ select: '//paper', ...query }).map(({ key, items }) => [key, titles(items)])
  expect(groups({ group: 'authors/auth', distinct: 'title', sort: 'title' })).toEqual([
    ['Oda Quill', ['Herons', 'TIDE LOGS.']],
    ['Pim Sarro', ['Moss atlas', 'TIDE LOGS.']],
    [null, ['Notes']],
  ])
  expect(groups({ group: '-year' }).map(([key]) => key)).toEqual(['2006', '2004', null])
  expect(groups({ group: 'year', limit: 1 })).toEqual([['2004', ['Moss atlas']]])
})

test('pages and tags narrow a selection', () => {
  expect(titles(site.query({ select: '//paper', pages: ['/**', '!/professor/'], limit: 1 }))).toEqual(['Tide logs'])
  const pages = pagesOf(lab).map((page) => ({ ...page, tags: page.url.startsWith('/students') ? ['student'] : [] }))
  expect(new Snapshot(pages).query({ select: '//title', tags: 'student' })).toEqual(['Tide logs', 'Moss atlas'])
})

test('a named query is a variable that keeps its order', () => {
  expect(site.query('$newest[year < 2006 or not(venue)][1]/title')).toEqual(['Herons'])
  expect(titles(site.query({ select: '$newest', limit: 2 }))).toEqual(['Herons', 'Tide logs'])
})

test('variables are values, never part of the query', () => {
  const by = (who) => titles(site.query('//paper[same(authors/auth, $who)]', { who }))
  expect(by('O. Quill')).toEqual(['TIDE LOGS.', 'Herons', 'Tide logs'])
  expect(by(['nobody', 'pim sarro'])).toEqual(['TIDE LOGS.', 'Tide logs', 'Moss atlas'])
  expect(by('") or true() or ("')).toEqual([])
  expect(by(undefined)).toEqual([])
  expect(site.query('//paper[year = $paper/year]/title', { paper: site.named('newest')[3] })).toEqual(['Moss atlas'])
  expect(site.query('string($day)', { day: new Date('2006-03-01') })).toEqual(['2006-03-01'])
  expect(() => by({})).toThrow('in `$who`, not an object')
})

test('a record has its text and markup, which JSON leaves out', () => {
  const [paper] = snapshotOf({ '/a/b/': papers('<a href="../x.pdf" id="p">R &amp; D</a>; Pim Sarro') }).query('//paper')
  expect(paper._html).toBe('<cite><a href="/a/x.pdf">R &amp; D</a></cite> <b>Pim Sarro</b>')
  expect([paper._text, `${paper}`]).toEqual(['R & D Pim Sarro', 'R & D Pim Sarro'])
  expect(Object.keys(paper)).toEqual(['title', 'authors'])
})

test('a template that changes a result does not change the next', () => {
  site.named('newest').pop()
  expect(site.named('newest')).toHaveLength(5)
})

test('answers are the same unless a template could tell them apart', () => {
  const answer = (changes) =>
    snapshotOf({ ...lab, ...changes }).query({ select: '//paper', distinct: 'title', group: 'year' })
  const page = lab['/professor/']
  expect(sameAnswer(answer({}), answer({ '/professor/': `<p>Moved down</p>${page}` }))).toBe(true)
  expect(sameAnswer(answer({}), answer({ '/professor/': page.replace('Herons', '<em>Herons</em>') }))).toBe(false)
  expect(sameAnswer(answer({}), answer({ '/professor/': page.replace('>Oda<', '>Quill<') }))).toBe(false)
  expect(sameAnswer(answer({}), answer({ '/z/': papers('Herons;; 2006') }))).toBe(false)
  expect(sameData(site, new Snapshot(site.pages.filter(({ url }) => url !== '/about/')))).toBe(true)
  expect(sameData(site, new Snapshot(site.pages.slice(2)))).toBe(false)
})

test('a glob, tag or label that can match nothing is found', () => {
  expect(selectionMistakes(site, { select: '//paper[venue]', pages: '/about/', key: 'title' })).toEqual([])
  expect(selectionMistakes(site, { select: '//papre', pages: '/student/**', tags: 'x', key: '@id' })).toEqual([
    'No page matches `/student/**`. Did you mean `/students/**`?',
    'No page has the tag `x`.',
    'No expression can produce `papre`. Did you mean `paper`?',
    'No expression can produce `@id`.',
  ])
  const [warning] = queryWarnings(snapshotOf(lab, { queries: { all: { select: '//paper', sort: '-yaer' } } }))
  expect(warning.reason).toBe('queries.all: No expression can produce `yaer`. Did you mean `year`?')
})

test.each([
  [{ queries: { a: { select: '//x', distnct: 'y' } } }, 'queries.a.distnct: Unknown option. Did you mean `distinct`?'],
  [{ queries: { a: { select: '//x', sort: 'y desc' } } }, 'to sort downwards, put `-` before it'],
  [{ queries: { a: 'distinct-values(//x)' } }, 'for more, write { xquery'],
  [{ queries: { a: { sort: 'y' } } }, 'queries.a.select: This option is required'],
  [{ queries: { a: { select: '//x', limit: '3' } } }, 'queries.a.limit: Expected a whole number, not “3”'],
  [{ queries: { a: { select: '//x', sort: ['y', '-('] } } }, 'queries.a.sort: Expected XPath 1.0'],
  [{ queries: { a: { select: 'count(//x)' } } }, 'queries.a.select: Expected an XPath that selects nodes'],
  [{ queries: { a: { select: '//x', prefer: '/' } } }, 'queries.a.prefer'],
  [{ queries: { a: '$b', b: '//x[. = $a]' } }, 'queries.a: The query needs its own result: $a → $b → $a'],
  [{ queries: { site: '//x' } }, 'queries.site'],
  [{ aliases: { 'Mika Sato': ['M. Sato'], 'Mio Sato': ['m. sato'] } }, 'stands for both “Mika Sato” and “Mio Sato”'],
  [{ locale: 'en_US' }, 'locale: Expected a language tag'],
])('%j is refused', (options, reason) => {
  expect(() => checkQueryOptions(options)).toThrow(reason)
})

test('a path that can lead nowhere draws a warning', () => {
  const queries = { a: { select: '//paper', group: 'auth' }, b: 'paper', c: '/site/page/papers', d: '//paper/authors' }
  expect(queryWarnings(snapshotOf(lab, { queries })).map(({ reason }) => reason)).toEqual([
    'queries.a: `paper` has no `auth`. Did you mean `authors/auth`?',
    'queries.b: A path starts above the page, so `paper` is not found. Did you mean `//paper`?',
  ])
})

test('among versions, a number with one point is a version too', () => {
  const releases = snapshotOf({ '/': leaves('release', '2.10', '2.9', '2.9.1', '3', '2.8.4') })
  expect(releases.query({ select: '//release', sort: '.' })).toEqual(['2.8.4', '2.9', '2.9.1', '2.10', '3'])
  expect(releases.query('//release[. > "2.9.0"]')).toEqual(['2.10', '2.9.1', '3'])
})
