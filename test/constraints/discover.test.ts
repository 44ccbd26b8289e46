import { execSync } from 'node:child_process'
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { discover, discoverNames } from '../../plugin/constraints/discovery/index.ts'
import { leaves, papers, snapshotOf } from '../query/site.ts'
import { commandPath, parselet } from '../support/command.ts'
import { folderOf, projectRoot, writeFiles } from '../support/folder.ts'

const found = (site, known) => discover(snapshotOf(site), known).map(({ constraint }) => constraint)
const on = (pages, select = '//paper') => ({ pages, select })

const [moss, tides, owls, gulls, auks] = [
  'Moss atlas;;2004',
  'Tide logs;;2006',
  'Owls;;2001',
  'Gulls;;2005',
  'Auks;;2003',
]
const own = ['Herons;;2002', 'Salt marshes;;2007', 'Dunes;;2000']
const lab = (folder, ...listed) => ({
  [`${folder}pim.html`]: papers(moss, tides, owls),
  [`${folder}bram.html`]: papers(owls, moss, tides, gulls),
  [`${folder}ann.html`]: papers(auks),
  '/professor.html': papers(...listed, ...own),
})

test('sibling pages become one glob, and co-authors are not taken for a rule', () => {
  expect(found(lab('/students/', moss, tides, owls, gulls, auks))).toEqual([
    { each: on('/students/**'), in: on('/professor.html'), key: 'title' },
    { each: '//paper', key: 'title', agree: ['year'] },
    { each: on('/professor.html'), key: 'title', unique: true },
  ])
})

test('so do the pages of a site without folders', () => {
  const joins = found(lab('/', moss, tides, owls, gulls, auks)).filter((constraint) => constraint.in)
  expect(joins).toEqual([{ each: on(['/**', '!/professor.html']), in: on('/professor.html'), key: 'title' }])
})

test('what nearly holds comes last, with its exceptions', () => {
  const proposals = discover(snapshotOf(lab('/students/', moss, 'Tide logs;;2016', owls, 'Gull;;2005', auks)))
  expect(proposals.filter(({ constraint }) => constraint.except).map(({ constraint }) => constraint)).toEqual([
    { each: on('/students/**'), in: on('/professor.html'), key: 'title', except: ['Gulls'] },
    { each: '//paper', key: 'title', agree: ['year'], except: ['Tide logs'] },
  ])
  expect(proposals[0].exceptions).toEqual([])
  expect(proposals.at(-2).exceptions).toMatchObject([{ nearMiss: 'Gull' }])
})

test('references, equalities and orders', () => {
  const people = ['Pim', 'Oda', 'Bram', 'Zoe']
  const site = {
    '/en/': leaves('member', ...people),
    '/ja/': leaves('member', ...people.toReversed()),
    '/talks/': leaves('speaker', 'Oda', 'Pim', 'Oda', 'Bram', 'Pim'),
    '/papers/': papers('B;;2009', 'C;;2007', 'A;;2004', 'D;;2001'),
  }
  expect(found(site)).toEqual([
    { each: on('/en/', '//member'), sameAs: on('/ja/', '//member') },
    { each: '//speaker', in: on('/en/', '//member') },
    { each: '//paper', key: 'title', sorted: '-year' },
  ])
})

test('folders whose pages draw on the same tags are not taken for copies', () => {
  const tags = ['moss', 'tides', 'owls', 'dunes', 'ferns', 'auks', 'salt']
  const pages = Array.from({ length: 42 }, (_, at) => [
    `/${at % 2}/${at}/`,
    leaves('tag', tags[at % 7], tags[(at + 3) % 7]),
  ])
  expect(found(Object.fromEntries(pages))).toEqual([])
})

test('what the configuration says already is not proposed again', () => {
  const known = { mine: { each: on('/students/*', '//paper/title'), in: on('/prof*', '//title') } }
  expect(found(lab('/students/', moss, tides, owls, gulls, auks), known).filter((it) => it.in)).toEqual([])
})

test('unrelated pages that share years and venues give no inclusion, and hardly ever an order', () => {
  const entry = fc.tuple(
    fc.noBias(fc.integer({ min: 2000, max: 2009 })),
    fc.constantFrom('Coasts', 'Birds', 'Ferns'),
    fc.noBias(fc.uuid()),
  )
  const sites = fc.sample(fc.array(fc.array(entry, { minLength: 3, maxLength: 8 }), { minLength: 4, maxLength: 12 }), {
    seed: 1,
    numRuns: 100,
  })
  const proposed = sites.flatMap((lists) => {
    const pages = lists.map((list, at) => [
      `/p/${at}/`,
      papers(...list.map(([year, venue, id]) => `t${id};;${year};${venue}`)),
    ])
    return found(Object.fromEntries(pages))
  })
  expect(proposed.filter((it) => it.in || it.sameAs || it.agree)).toEqual([])
  expect(proposed.filter((it) => it.sorted).length).toBeLessThan(5)
})

test('the output is a configuration that passes, whatever the pages say, and holds no password', async () => {
  const odd = 'It\'s "odd" \\ */ \u2028 `x`;;2003'
  const pages = Object.entries({ ...lab('/a (b)/', moss, tides, owls, gulls), '/a (b)/ann.html': papers(odd) })
  const cwd = folderOf(Object.fromEntries(pages.map(([url, html]) => [`site${url}`, html])))
  execSync(`"${process.execPath}" "${commandPath}" discover site > parselet.config.js`, { cwd })
  expect(readFileSync(join(cwd, 'parselet.config.js'), 'utf8')).toContain('site/a (b)/ann.html:1: “It')
  expect(await parselet(['check', 'site'], { cwd })).toMatchObject({ status: 0, stdout: '' })

  writeFiles(cwd, {
    'parselet.config.js': "export default { locale: 'ja', mail: { smtp: 'smtp://a:secret@localhost' } }",
  })
  const { stdout, stderr } = await parselet(['discover', 'site', '--format', 'json'], { cwd })
  expect(stdout).not.toContain('secret')
  expect(stderr).toBe('Left out `mail`: copy it from your configuration.\n')
  expect(JSON.parse(stdout)).toMatchObject({
    locale: 'ja',
    constraints: { 'paper-copies-agree': { evidence: expect.any(String) } },
  })
  writeFiles(cwd, { 'parselet.config.js': `export default ${stdout}` })
  expect(await parselet(['check', 'site'], { cwd })).toMatchObject({ status: 0, stdout: '' })
})

test("on the example site without its constraints, the professor's rule comes first", async () => {
  const cwd = folderOf({
    'bare.js': "import config from './example-site/parselet.config.js'\nexport default { ...config, constraints: {} }",
  })
  for (const path of ['example-site', '.eleventy.js'])
    cpSync(join(projectRoot, path), join(cwd, path), { recursive: true })
  const { stdout } = await parselet(['discover', '--config', 'bare.js', '--format', 'json'], { cwd })
  const constraints = Object.values(JSON.parse(stdout).constraints)
  expect(constraints[0]).toMatchObject({ each: on('/students/**'), in: on('/professor/') })
  expect(constraints[0]).not.toHaveProperty('key')
  expect(constraints).toContainEqual(
    expect.objectContaining({ each: '//event/speaker', in: on('/members/', '//person') }),
  )
})

test('two fields are a key where chance would not make them one, and a reference is none', () => {
  const table = (label, fields, rows) =>
    `<table parselet="all:/{${label}:#row/[${fields.map((field) => `${field}:_val(#cell)`)}]}">${rows.map((row) => `<tr><td>${row.join('<td>')}`).join('')}</table>`
  const slots = ['Mon', 'Tue', 'Wed'].flatMap((day) => ['North', 'East', 'South', 'West'].map((room) => [day, room]))
  const timetable = (rows) => found({ '/': table('slot', ['day', 'room'], rows) })
  expect(timetable(slots)).toEqual([{ each: '//slot', key: ['day', 'room'], unique: true }])
  expect(timetable([...slots, slots[0]])).toEqual([])
  expect(timetable([slots[0], slots[1], slots[4], slots[5]])).toEqual([])

  const people = ['Pim', 'Oda', 'Bram', 'Zoe', 'Ann', 'Kit']
  const site = {
    '/members/': table(
      'member',
      ['name'],
      people.map((name) => [name]),
    ),
    '/talks/': table(
      'talk',
      ['speaker'],
      people.slice(1).map((name) => [name]),
    ),
  }
  expect(found(site).filter(({ unique }) => unique)).toEqual([{ each: '//member', key: 'name', unique: true }])
})

const TITLES = ['Moss on Old Walls', 'Counting Herons', 'Tide Logs of the Bay', 'Owls at Dusk', 'Salt Marsh Ferns']
const publications = (titles, author = 'O. Quill') =>
  `<ul parselet="#publications">${titles.map((title) => `<li>${author}. “${title}.” <i>Birds</i>, 2002.`).join('')}</ul>`

test('a menu that pages share gives nothing, and neither do links that are in order by their numbers', () => {
  const menu = ['a', 'b', 'c', 'd', 'e', 'f']
    .map((name) => `<li><a href="https://${name}.example/">Site ${name}</a>`)
    .join('')
  const pages = Array.from({ length: 8 }, (_, at) => [
    `/${at % 2 ? 'talks/' : ''}${at}.html`,
    `<ul parselet="#links">${menu}</ul>`,
  ])
  expect(found(Object.fromEntries(pages))).toEqual([])
})

test('a page and its translation are one rule, and ready-made records need no key', () => {
  const site = {
    '/papers.html': publications(TITLES),
    '/papers-j.html': publications(TITLES.slice(1)),
    '/': publications(TITLES.slice(1, 4)),
  }
  expect(found(site)).toEqual([
    { each: on('/'), in: on('/papers.html') },
    { each: on('/papers.html'), sameAs: on('/papers-j.html'), except: [TITLES[0]] },
  ])
})

test('rows are held against their pages, dead links are exceptions, and the result passes', async () => {
  const row = (title, at) => `<tr><td>2024-03-0${at + 1}<td><a href="talks/${at}.html">${title}</a><td>Room 1`
  const talks = TITLES.map((title, at) => [
    `talks/${at}.html`,
    `<h1>${title}</h1><p>March ${at === 2 ? 30 : at + 1}, 2024, Room 1`,
  ])
  const cwd = folderOf({
    'index.html': `<table parselet="#events"><tr><th>Date<th>Title<th>Place${TITLES.map(row).join('')}</table><img src="logo (1).png">`,
    ...Object.fromEntries(talks),
  })
  const { stdout } = await parselet(['discover', '.', '--format', 'json'], { cwd })
  expect(JSON.parse(stdout).constraints).toMatchObject({
    'event-agrees-with-its-page': { each: '//event', follow: 'url', shows: ['title', 'date'], except: [TITLES[2]] },
    'no-dead-links': { links: 'internal', except: ['/logo (1).png'] },
  })
  writeFiles(cwd, { 'parselet.config.js': `export default ${stdout}` })
  expect(await parselet(['check', '.'], { cwd })).toMatchObject({ status: 0, stdout: '' })
})

test('names that are probably one person become aliases, unless the roster has them', () => {
  const site = {
    '/a/': publications(TITLES.slice(0, 2), 'O. Quill and Pim Sarro and J. Hollen'),
    '/b/': publications(TITLES.slice(2), 'Oda Quill and P. Sarro and Jan Hollen and Jos Hollen'),
  }
  const namesIn = (pages, options) => discoverNames(snapshotOf(pages, options)).names
  expect(namesIn(site)).toEqual({ aliases: { 'Oda Quill': ['O. Quill'], 'Pim Sarro': ['P. Sarro'] } })
  expect(namesIn(site, { people: ['Oda Quill'], aliases: { 'Pia Sarro': ['P. Sarro'] } })).toEqual({ aliases: {} })
  expect(
    namesIn({
      ...site,
      '/people/':
        '<h2>Members</h2><ul parselet="#people"><li>Oda Quill, Professor<li>Ren Amagase, PhD student<li>Ines Verlund, Postdoc</ul>',
    }),
  ).toEqual({
    people: '//person',
    aliases: { 'Pim Sarro': ['P. Sarro'] },
  })
})

test('where the linked pages have data of their own, that is compared', () => {
  const row = (title, at) => `<li><a href="/講演/${at}.html">${title}</a>`
  const talks = TITLES.map((title, at) => [`/講演/${at}.html`, `<h1 parselet="title:_val(#v)">${title}</h1>`])
  const list = `<ul parselet="talks:/{talk:#li/[url:_anywhere(#a _attr(href)), title:_val(#v)]}">${TITLES.map(row).join('')}</ul>`
  const snapshot = snapshotOf({ '/': list, ...Object.fromEntries(talks) })
  const published = { basePath: '', urls: () => new Set(snapshot.pages.map(({ url }) => url)), otherPages: () => [] }
  expect(discover(snapshot, {}, published).map(({ constraint }) => constraint)).toContainEqual({
    each: '//talk',
    key: 'title',
    follow: 'url',
    agree: ['title'],
  })
})

test('the translations of yearly pages make one rule, and an old copy makes none', () => {
  const [early, late] = [TITLES.slice(0, 3), TITLES.slice(2).map((title) => `Notes on ${title} and Dunes`)]
  const site = Object.fromEntries(
    ['', '_en'].flatMap((end) => [
      [`/2001${end}.html`, publications(early)],
      [`/2002${end}.html`, publications(late)],
    ]),
  )
  const joins = (pages) => found(pages).filter((it) => it.in || it.sameAs)
  expect(joins(site)).toEqual([
    { each: on(['/2001.html', '/2002.html']), sameAs: on(['/2001_en.html', '/2002_en.html']) },
  ])
  const many = publications([...TITLES, ...TITLES.map((title) => `Twenty Years of Field Notes about ${title}`)])
  expect(joins({ '/papers.html': many, '/old/papers.html': many })).toEqual([])
})
