import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { filesOf } from '../eleventy/support.ts'
import { parselet } from '../support/command.ts'
import { folderOf } from '../support/folder.ts'

const TOPICS = ['Moss on Old Walls', 'Counting Herons in Estuaries', 'Tide Logs of the North Sea', 'A Lichen Atlas']

const papersOf = (name, topics = TOPICS) =>
  `<title>${name}</title><h1>${name}</h1><h2>Publications</h2><ol>${topics
    .map((title) => `<li>${name}. “${title}.” <i>Journal of Coasts</i>, vol. 3, pp. 1–${title.length}, 2024.</li>`)
    .join('\n')}</ol>`

const MEMBERS = `<h1>Members</h1><table><tr><th>Name<th>Role<tr><td>Oda Quill<td>Professor
  <tr><td>Pim Sarro<td>PhD student<tr><td>Ilse Maravic<td>Postdoc<tr><td>Tomas Verlund<td>Master's student</table>`

const SEMINAR = `<h1>Seminar</h1><table><tr><th>Date<th>Speaker<th>Title${TOPICS.map(
  (title, at) => `<tr><td>${at + 3} March 2025<td>Pim Sarro<td>${title}`,
).join('')}</table>`

const NEWS = `<h1>News</h1><ul><li>2025-03-01: We moved to a new building.<li>2025-02-11: Two students joined the lab.
  <li>2025-01-20: Our paper on moss was accepted.<li>2024-12-02: We won the table tennis league.</ul>`

const configIn = async (folder) => (await import(join(folder, 'parselet.config.js'))).default

test('it finds each kind of list, edits no page, and the build that follows passes', async () => {
  const cwd = folderOf({
    'site/CNAME': 'lab.example\n',
    'site/index.html': `${NEWS}<a href="gone.html">Old page</a>`,
    'site/abstracts.html': `<h1>Publications</h1>${TOPICS.map((title) => `<h3>${title}</h3><p>${'We study it. '.repeat(30)}</p>`).join('')}`,
    'site/members.html': MEMBERS,
    'site/seminar.html': SEMINAR,
    'site/publications.html': '<p>See the pages of our members.</p>',
    'site/people/oda.html': papersOf('Oda Quill'),
    'site/people/pim.html': papersOf('Pim Sarro'),
    'site/people/ilse.html': papersOf('Ilse Maravic'),
    "site/old (2019)/it's [mine].html": papersOf('Tomas Verlund'),
  })
  const before = filesOf(join(cwd, 'site'))
  const { status, stdout } = await parselet(['init', 'site'], { cwd })
  expect(status).toBe(0)
  expect(stdout.match(/^Found \d+ \w+/gm)).toEqual([
    'Found 16 papers',
    'Found 4 events',
    'Found 4 news',
    'Found 4 people',
  ])
  expect(stdout).toContain('npx parselet build site\n')
  expect(filesOf(join(cwd, 'site'))).toEqual({ ...before, 'parselet.config.js': expect.stringContaining('// ') })

  const config = await configIn(join(cwd, 'site'))
  expect(config).toMatchObject({ origin: 'https://lab.example', people: '//person' })
  expect(config.attach.flatMap(({ pages }) => pages)).toContain('/people/**')
  expect(Object.keys(config.outputs)).toEqual([
    '/all-publications.html',
    '/publications.bib',
    '/events.ics',
    '/news.atom',
  ])
  expect(config.constraints['no-dead-links']).toEqual({ links: 'internal', severity: 'warning' })

  const [built, again] = [await parselet(['build', 'site'], { cwd }), await parselet(['init', 'site'], { cwd })]
  expect(built).toMatchObject({ status: 0, stderr: expect.stringMatching(/gone\.html.*\n1 warning\n$/s) })
  expect(
    readFileSync(join(cwd, 'site/all-publications.html'), 'utf8').match(/<strong class="parselet-member"/g),
  ).toHaveLength(16)
  expect(again).toMatchObject({ status: 2, stderr: expect.stringContaining('site/parselet.config.js is there') })
})

test('without a members page, the members are those who have a list of their own', async () => {
  const cwd = folderOf({
    'a.html': papersOf('Oda Quill'),
    'b.html': papersOf('O. Quill'),
    'c.html': papersOf('Pim Sarro'),
  })
  await parselet(['init'], { cwd })
  expect((await configIn(cwd)).people).toEqual(['Oda Quill', 'Pim Sarro'])
})

test('it reads an Eleventy project as built, and the output of another generator', async () => {
  const eleventy = folderOf({
    'eleventy.config.js': 'export default () => {}',
    'oda.njk': papersOf('{{ "Oda Quill" }}'),
  })
  const jekyll = folderOf({
    '_config.yml': '',
    'oda.html': `---\n---\n${papersOf('Oda Quill')}`,
    '_site/oda.html': papersOf('Oda Quill'),
  })
  const [first, second] = await Promise.all([eleventy, jekyll].map((cwd) => parselet(['init'], { cwd })))
  expect(first.stdout).toContain('npx @11ty/eleventy')
  expect((await configIn(eleventy)).attach).toMatchObject([{ pages: '/oda/', parselet: '#publications' }])
  expect(second.stdout).toMatch(/^Found 4 papers in oda.html\n.*npx parselet build _site --source \.\n/s)
})

test('a page that would fail the build is left out, and named', async () => {
  const broken = Buffer.concat([
    Buffer.from(`<meta charset="utf-8">${papersOf('Pim Sarro')}`),
    Buffer.from([0xff, 0x20]),
  ])
  const cwd = folderOf({ 'oda.html': papersOf('Oda Quill'), 'pim.html': broken })
  expect(await parselet(['init'], { cwd })).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^Left out the page pim.html/),
  })
  expect((await configIn(cwd)).attach).toEqual([{ pages: '/oda.html', parselet: '#publications' }])
})

test('a site without lists gets no configuration', async () => {
  const cwd = folderOf({ 'index.html': '<p>Welcome.</p>' })
  expect(await parselet(['init'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('nothing was written'),
  })
  expect(Object.keys(filesOf(cwd)).filter((path) => path.startsWith('parselet'))).toEqual([])
})
