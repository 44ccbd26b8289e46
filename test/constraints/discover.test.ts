import { execSync } from 'node:child_process'
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { discover } from '../../plugin/constraints/discovery/index.ts'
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
  expect(constraints[0]).toMatchObject({ each: on('/students/**'), in: on('/professor/'), key: 'title' })
  expect(constraints).toContainEqual(
    expect.objectContaining({ each: '//seminar/speaker', in: on('/members/', '//member/name') }),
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
