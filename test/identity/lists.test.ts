import { expect, test } from 'vitest'
import { addressOf } from '../../plugin/identity/lists.ts'
import { checkQueryOptions } from '../../plugin/query/checks.ts'
import { queryWarnings } from '../../plugin/query/warnings.ts'
import { leaves, snapshotOf } from '../query/site.ts'
import { parselet } from '../support/command.ts'
import { folderOf } from '../support/folder.ts'
import { citations, scattered, WORKS } from './site.ts'

const list = (expression, ...items) =>
  `<ul parselet="${expression}">${items.map((item) => `<li>${item}</li>`).join('')}</ul>`

test.each([
  ['http://www.maps.example/index.html', 'https://MAPS.example/?utm_source=mail', true],
  ['https://maps.example/%7Eoda/?b=2&a=1&fbclid=x', 'https://maps.example/~oda?a=1&b=2', true],
  ['https://maps.example/地図', 'https://maps.example/%e5%9c%b0%e5%9b%b3/', true],
  ['https://maps.example/?id=1', 'https://maps.example/?id=2', false],
  ['https://maps.example/A', 'https://maps.example/a', false],
  ['https://maps.example/#north', 'https://maps.example/#south', false],
  ['https://maps.example/', 'https://old.maps.example/', false],
])('%s and %s are one address: %s', (a, b, isOne) => {
  expect(addressOf(a) === addressOf(b)).toBe(isOne)
})

test('a link that is filed under two headings is listed once', () => {
  const site = snapshotOf({
    '/a/': `<h2>Tools</h2>${list('#links', '<a href="http://www.maps.example/index.html">Atlas</a>')}`,
    '/b/': `<h2>Maps</h2>${list('#links', '<a href="https://maps.example/?utm_source=mail">The atlas</a>')}`,
  })
  expect(site.query({ select: '//link', distinct: true, group: 'section' }).flatMap(({ items }) => items)).toHaveLength(
    1,
  )
})

test('news items are one if they have the same date and nearly the same words', () => {
  const site = snapshotOf({
    '/a/': list(
      '#news',
      '2024-03-01: Pim Sarro won the prize for the best poster.',
      '2024-03-01: Room 12 is closed today.',
      '2024-04-01: The lab has moved.',
    ),
    '/b/': list(
      '#news',
      '1 March 2024: Pim Sarro won the prize for best poster!',
      '1 March 2024: Room 14 is closed today.',
      '2 April 2024: The lab has moved.',
    ),
  })
  expect(site.query({ select: '//item', distinct: true }).map(({ _copies }) => _copies.length)).toEqual([2, 1, 1, 1, 1])
})

const schedule = (...rows) =>
  `<table parselet="#events"><tr><th>Date<th>Speaker<th>Title${rows.map((row) => `<tr><td>${row.join('<td>')}`).join('')}</table>`

test('an event without a title is known by its speaker', () => {
  const site = snapshotOf({
    '/a/': schedule(['2024-03-01', 'Oda Quill', 'TBA'], ['2024-03-08', 'Pim Sarro', 'TBA']),
    '/b/': schedule(['2024-03-01', 'Oda Quill', 'Counting Herons'], ['2024-03-08', 'Lea Varno', 'TBA']),
  })
  expect(site.query({ select: '//event', distinct: true }).map(({ title }) => title)).toEqual([
    'Counting Herons',
    'TBA',
    'TBA',
  ])
})

test('people are one if their names fit, and fit nobody else', () => {
  const site = snapshotOf({
    '/a/': list('#people', 'Mary Smith', 'Taro Yamada', 'Tomoko Yamada'),
    '/b/': list('#people', 'M. Smith', 'T. Yamada', 'John Brown', 'Anna Miller'),
  })
  expect(site.query({ select: '//person', distinct: true }).map(({ name }) => name)).toEqual([
    'Mary Smith',
    'Taro Yamada',
    'Tomoko Yamada',
    'T. Yamada',
    'John Brown',
    'Anna Miller',
  ])
})

test('papers that are not out yet head a list by year', () => {
  const rests = ['2024', 'to appear', 'submitted', '2012, to appear', '2025, to appear', 'vol. 3']
  const site = scattered(rests.map((rest, at) => `O. Quill. “Birds of Plot ${at}.” <i>Estuary Letters</i>, ${rest}.`))
  expect(site.query({ ...WORKS, group: '-year' }).map(({ key, slug, items }) => [key, slug, items.length])).toEqual([
    ['to appear', 'to-appear', 2],
    ['submitted', 'submitted', 1],
    ['2024', '2024', 1],
    ['2012', '2012', 1],
    [null, 'none', 1],
  ])
})

test('a slug is never empty, is unique, and does not change when other groups come', () => {
  const slugsOf = (...keys) =>
    Object.fromEntries(
      snapshotOf({ '/': leaves('tag', ...keys) })
        .query({ select: '//tag', group: '.' })
        .map(({ key, slug }) => [key, slug]),
    )
  const keys = ['C', 'C++', 'C#', '山田 太郎', 'Café', 'Cafe', '???', 'none', '../x', 'a b', 'x'.repeat(300)]
  const slugs = slugsOf(...keys, 'a-b')
  expect(new Set(Object.values(slugs)).size).toBe(keys.length + 1)
  expect(Object.values(slugs).filter((slug) => !/^[\p{L}\p{N}-]{1,60}$/u.test(slug))).toEqual([])
  expect(slugs).toMatchObject({ C: 'c', '山田 太郎': '山田太郎', 'a b': 'a-b' })
  for (const key of keys) expect(slugsOf(key)[key]).toBe(slugs[key])
})

test('`$today` is the date of the build in the time zone, and gives its year to a date without one', () => {
  const pages = { '/': list('dates:/{date:_val(#li)}', '2027-01-04', '2027-01-05', '--01-02', '--04-01') }
  const options = { now: new Date('2027-01-04T20:00Z'), queries: { next: '//date[. >= $today]' } }
  expect(snapshotOf(pages, options).named('next')).toEqual(['2027-01-04', '2027-01-05', '--04-01'])
  const tokyo = snapshotOf(pages, { ...options, timeZone: 'Asia/Tokyo' })
  expect([tokyo.named('next'), tokyo.xquery('$today').values()]).toEqual([['2027-01-05', '--04-01'], ['2027-01-05']])
  expect(queryWarnings(tokyo).map(({ reason }) => reason)).toEqual([expect.stringContaining('“--01-02” has no year')])
  expect(() => checkQueryOptions({ timeZone: 'Tokyo' })).toThrow('timeZone: Expected a time zone')
})

test('`parselet duplicates` gives what is merged and what is kept apart, with the reasons', async () => {
  const paper = (rest) => `O. Quill. “Moss on Old Walls.”\n${rest}`
  const cwd = folderOf({
    'a.html': citations(paper('<i>Journal of Bryology</i>, 12, 45–67, 2021.')),
    'b.html': citations(paper('<i>J. Bryol.</i>, 2021.'), paper('<i>Proc. Workshop on Small Plants</i>, 2020.')),
  })
  const { status, stdout } = await parselet(['duplicates', '.', '--format', 'json'], { cwd })
  const { merged, apart } = JSON.parse(stdout)
  expect([status, merged.length, apart.length]).toEqual([0, 1, 1])
  expect(merged[0]).toMatchObject({
    kind: 'paper',
    reason: 'same title, and same venue',
    copies: [
      { file: 'a.html', line: 2, endLine: 3 },
      { file: 'b.html', text: 'O. Quill. “Moss on Old Walls.” J. Bryol., 2021.' },
    ],
  })
  expect(apart[0]).toMatchObject({ reason: 'another venue', copies: [{ line: 2 }, { line: 4, endLine: 5 }] })
})
