import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { parse as parseRis } from 'astrocite-ris'
import { parse as parseCsv } from 'csv-parse/sync'
import fc from 'fast-check'
import FeedParser from 'feedparser'
import ICAL from 'ical.js'
import { describe, expect, test } from 'vitest'
import { parselet } from '../support/command.ts'
import { folderOf } from '../support/folder.ts'
import { isOnPath } from '../support/programs.mjs'
import { papers, publish, records } from './support.ts'

const MOSS =
  'Oda Quill and Jan van der Berg. “Moss on RGB-D Walls.” <i>Journal of Field Notes</i>, vol. 12, no. 3, pp. 1–9, 2024. <a href="moss.pdf">PDF</a>'
const HERONS = '山田 太郎, 佐藤 花子: 「サギの数え方」, 野鳥学会論文誌, Vol. 5, pp. 10–20, 2023.'
const SPECIALS =
  'P. Sarro. “R&amp;D at 100% of $5_a #1 {open \\input ~ ^ &lt;/script&gt;.” <i>Journal of Coasts</i>, 2022.'
const talkAt = (venue, year = 2021) => `O. Quill. “Counting Herons.” <i>Proceedings of the ${venue}</i>, ${year}.`
const PAGES = { '/oda/': papers(MOSS, HERONS, SPECIALS, talkAt('Workshop on Birds'), talkAt('Symposium on Estuaries')) }

const outputOf = (extension, pages = PAGES, config = {}) =>
  publish(pages, { origin: 'https://lab.example', outputs: { [`/a.${extension}`]: 'all' }, ...config }).files[
    `a.${extension}`
  ]
const keysOf = (bib) => Array.from(bib.matchAll(/^@\w+\{(.*),/gm), ([, key]) => key)

/** Runs the real program, with a style that prints how it read each name and title. */
function readByBibtex(bib) {
  const style = `ENTRY { author title } {} {}
    FUNCTION {print} { author empty$ 'skip$ { author author num.names$ "{ff}|{vv}|{ll}" format.name$ write$ } if$ newline$ title write$ newline$ }
    FUNCTION {article} { print } FUNCTION {inproceedings} { print } FUNCTION {misc} { print }
    ${'jan feb mar apr may jun jul aug sep oct nov dec'.replace(/\w+/g, 'MACRO {$&} {""}')}
    READ ITERATE {call.type$}`
  const cwd = folderOf({ 'a.bib': bib, 'a.bst': style, 'a.aux': '\\citation{*}\n\\bibstyle{a}\n\\bibdata{a}\n' })
  const { status, stdout } = spawnSync('bibtex', ['-terse', 'a'], { cwd, encoding: 'utf8' })
  return { status, stdout, lines: readFileSync(join(cwd, 'a.bbl'), 'utf8').replaceAll('\n  ', ' ').split('\n') }
}

describe('BibTeX', () => {
  test('an entry has its fields, its names split and its address absolute', () => {
    expect(outputOf('bib').split('\n\n')[0]).toMatch(/^@article\{quill2024moss-\w{4},\n/)
    expect(outputOf('bib')).toContain(`
  author = {Quill, Oda and van der Berg, Jan},
  title = {Moss on {RGB}-{D} Walls},
  journal = {Journal of Field Notes},
  volume = {12},
  number = {3},
  pages = {1--9},
  year = {2024},
  url = {https://lab.example/oda/moss.pdf}
}`)
  })

  test.skipIf(!isOnPath('bibtex'))('bibtex reads every entry, with its names and its special characters', () => {
    const { status, stdout, lines } = readByBibtex(outputOf('bib'))
    expect({ status, stdout }).toEqual({ status: 0, stdout: '' })
    expect(lines.slice(0, 4)).toEqual(['Jan|van~der|Berg', 'Moss on {RGB}-{D} Walls', '花子||佐藤', 'サギの数え方'])
    expect(lines[5]).toContain('\\&{D} at 100\\% of \\$5\\_a \\#1 \\textbraceleft{}open \\textbackslash{}input')
    expect(lines).toHaveLength(11)
  })

  test.skipIf(!isOnPath('bibtex'))('no text in any field can break the file', () => {
    const text = fc.string({ unit: fc.constantFrom(...'{}\\"@%,=# a語', ' and '), minLength: 1 }).map((s) => `x${s}`)
    const rows = fc.sample(fc.record({ author: text, title: text, venue: text, doi: text, url: text }), {
      seed: 1,
      numRuns: 200,
    })
    const bib = outputOf('bib', { '/': records('work', rows) }, { queries: { all: '//work' } })
    expect(readByBibtex(bib)).toMatchObject({ status: 0, stdout: '' })
    expect(new Set(keysOf(bib)).size).toBe(200)
  })

  test('keys are unique, and stay when the order changes or papers are added', () => {
    const keys = keysOf(outputOf('bib'))
    expect(new Set(keys).size).toBe(5)
    const later = papers(
      talkAt('Symposium on Estuaries'),
      talkAt('Workshop on Birds'),
      MOSS.replace('Walls', 'Roofs of Old Barns').replace('1–9', '40–49'),
    )
    expect(keysOf(outputOf('bib', { '/a/': later, '/b/': papers(SPECIALS, HERONS, MOSS) }))).toEqual(
      expect.arrayContaining(keys),
    )
  })

  test('each type gets its entry type, and “et al.” is kept', () => {
    const types = ['book', 'chapter', 'report', 'preprint'].map((type) => ({ title: type, type, venue: 'V' }))
    const thesis = { title: 'Mastering Moss', type: 'thesis', publisher: 'Moss University', section: 'PhD theses' }
    const bib = outputOf('bib', { '/': records('work', [...types, thesis]) }, { queries: { all: '//work' } })
    expect(bib.match(/^@\w+/gm)).toEqual(['@book', '@incollection', '@techreport', '@misc', '@phdthesis'])
    expect(bib).toContain('school = {Moss University}')
    const edited = records('work', [{ author: 'Oda Quill', editor: 'Oda Quill', title: 'Moss', type: 'book' }])
    expect(outputOf('bib', { '/': edited }, { queries: { all: '//work' } })).toMatch(
      /^@book\{quillmoss-.*\n.*\n {2}editor = \{Quill, Oda\}/,
    )
    expect(outputOf('bib', { '/': papers('O. Quill et al. “Tide Logs.” <i>Coasts</i>, 2020.') })).toContain(
      '{Quill, O. and others}',
    )
  })
})

test('RIS and CSL-JSON say the same of a paper', () => {
  const [ris, csl] = [parseRis(outputOf('ris')), JSON.parse(outputOf('csl.json'))]
  const moss = {
    type: 'article-journal',
    title: 'Moss on RGB-D Walls',
    volume: '12',
    page: '1-9',
    URL: 'https://lab.example/oda/moss.pdf',
  }
  for (const items of [ris, csl]) {
    expect(items).toHaveLength(5)
    expect(items[0]).toMatchObject(moss)
    expect(items[1].author).toMatchObject([
      { family: '山田', given: '太郎' },
      { family: '佐藤', given: '花子' },
    ])
  }
  expect(csl.map(({ id }) => id)).toEqual(keysOf(outputOf('bib')))
})

test('CSV has a row for each record, and no formula', () => {
  const pages = {
    '/': records('row', [
      { a: '=SUM(A1)', b: '-5' },
      { a: '語, "x"', b: '@cmd' },
    ]),
  }
  const csv = outputOf('csv', pages, { queries: { all: { select: '//row', group: 'a | b' } } })
  expect(csv[0]).toBe('\ufeff')
  expect(parseCsv(csv, { bom: true, columns: true })).toEqual([
    { a: "'=SUM(A1)", b: '-5' },
    { a: '語, "x"', b: "'@cmd" },
  ])
  expect(parseCsv(outputOf('csv'), { bom: true, columns: true })[0].authors).toBe('Oda Quill; Jan van der Berg')
  expect(outputOf('csv', pages, { queries: { all: { xquery: "//row ! map { 'n': string-length(a) }" } } })).toBe(
    'n\r\n8\r\n6\r\n',
  )
})

describe('calendars', () => {
  const LONG = `${'長い題名𠮷'.repeat(20)}; a, b \\n`
  const talks = [
    { date: '2025-07-01', time: '14:00-15:30', speaker: 'Oda Quill', title: 'TBA' },
    { date: '2025-01-10', end: '2025-01-12', title: LONG },
    { date: '2025-03-30', time: '23:00-01:00', title: 'Night walk', place: 'Marsh' },
  ]
  const calendarOf = (rows, config) =>
    publish({ '/': records('talk', rows) }, { queries: { all: '//talk' }, outputs: { 'a.ics': 'all' }, ...config })
  const eventsOf = ({ files }) =>
    new ICAL.Component(ICAL.parse(files['a.ics'])).getAllSubcomponents('vevent').map((event) => new ICAL.Event(event))
  const timesOf = (built) => eventsOf(built).map(({ startDate, endDate }) => `${startDate} ${endDate}`)

  test('times follow the zone, whole days end the day after, and lines are folded', () => {
    const built = calendarOf(talks, { timeZone: 'Europe/Paris' })
    expect(timesOf(built)).toEqual([
      '2025-07-01T12:00:00Z 2025-07-01T13:30:00Z',
      '2025-01-10 2025-01-13',
      '2025-03-30T21:00:00Z 2025-03-30T23:00:00Z',
    ])
    expect(eventsOf(built)[1].summary).toBe(LONG)
    expect(
      built.files['a.ics'].split('\r\n').filter((line) => Buffer.byteLength(line) > 75 || !line.isWellFormed()),
    ).toEqual([])
    expect(timesOf(calendarOf(talks))[0]).toBe('2025-07-01T14:00:00 2025-07-01T15:30:00')
  })

  test('a talk keeps its UID when it gets a title and a room, and others are added', () => {
    const before = eventsOf(calendarOf(talks)).map(({ uid }) => uid)
    const edited = [
      { date: '2025-07-01', title: 'Lunch' },
      { ...talks[0], title: 'Moss', place: 'B2', time: '16:00' },
    ]
    expect(
      eventsOf(calendarOf([...edited, ...talks.slice(1)]))
        .map(({ uid }) => uid)
        .slice(1),
    ).toEqual(before)
    expect(new Set(eventsOf(calendarOf([talks[0], talks[0], talks[0]])).map(({ uid }) => uid)).size).toBe(3)
  })

  test('a record without a day is left out with a warning', () => {
    const built = calendarOf([...talks, { date: '2025-09', title: 'Retreat' }])
    expect(eventsOf(built)).toHaveLength(3)
    expect(built.messages).toMatchObject([{ fatal: false, line: 4, reason: expect.stringContaining('Retreat') }])
  })
})

test('a feed reader gets each entry, with absolute links and its own date', async () => {
  const atom = outputOf('atom', PAGES, { origin: 'https://example.edu/~lab/' })
  const items = []
  for await (const item of Readable.from([atom]).pipe(new FeedParser({ strict: true }))) items.push(item)
  expect(new Set(items.map(({ guid }) => guid)).size).toBe(5)
  expect(items[0]).toMatchObject({
    title: 'Moss on RGB-D Walls',
    link: 'https://example.edu/~lab/oda/moss.pdf',
    date: new Date('2024'),
  })
  expect(items[0].description).toContain('href="https://example.edu/~lab/oda/moss.pdf"')
  expect(items[2].description).toContain('&lt;/script')
})

test('a wrong output is refused by name', () => {
  expect(() => publish({}, { outputs: { '/a.doc': 'all' } })).toThrow(
    /outputs\['\/a.doc'\]: Expected a path that ends in/,
  )
  expect(() => publish({}, { outputs: { '/../a.bib': 'all' } })).toThrow('inside the site')
  expect(() => publish({}, { outputs: { '/a.bib': 'al' } })).toThrow('Did you mean `all`?')
  expect(() => publish({}, { origin: 'lab.example' })).toThrow('origin: Expected an address')
  expect(publish(PAGES, { queries: { all: '//auth' }, outputs: { '/a.bib': 'all' } }).messages).toMatchObject([
    { fatal: true, reason: 'Cannot write /a.bib: Expected papers, not `auth`' },
  ])
})

test('`query --format` prints what `build` writes, and templates get the same entry', async () => {
  const config = { origin: 'https://lab.example', queries: { all: '//paper' }, outputs: { '/a.bib': 'all' } }
  const cwd = folderOf({
    'oda/index.html': papers(MOSS),
    'parselet.config.js': `export default ${JSON.stringify(config)}`,
  })
  const [built, named, hidden] = await Promise.all([
    parselet(['build', '.', '--out', 'out'], { cwd }),
    parselet(['query', '.', '--name', 'all', '--format', 'bibtex'], { cwd }),
    parselet(['query', '.', '-q', '//paper ! (_bibtex(.), _csl(.)?volume)'], { cwd }),
  ])
  expect(built).toMatchObject({ status: 0, stderr: '' })
  expect(named.stdout).toBe(readFileSync(join(cwd, 'out/a.bib'), 'utf8'))
  expect(hidden.stdout).toBe(`${named.stdout}12\n`)
})
