import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parselet } from '../support/command.ts'
import { writeFiles } from '../support/folder.ts'
import { eleventy, exampleProject, filesOf } from './support.ts'

const NEW_PAPER = '2. Tomas Verlund. “Links That Outlive Their Pages.” *Journal of Modest Systems*, 2026.\n'
const withNewPaper = { 'students/verlund.md': (text) => text + NEW_PAPER }

const matchesOf = (pattern, text) => [...text.matchAll(pattern)].map(([, found]) => found)

test('the example builds without a message, and merges its pages', async () => {
  const cwd = exampleProject()
  const { status, stdout, stderr } = await eleventy([], { cwd })
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
  expect(stdout).toContain('The example site is in ./_site/')

  const site = filesOf(join(cwd, '_site'))
  expect(matchesOf(/"parselet-title">(.*?)</g, site['links/index.html']).join(', ')).toBe(
    'HTML, RELAX NG, XPath 1.0, XQuery 3.1, 日本語組版処理の要件, Eleventy, MeCab, SQLite, unified',
  )
  const headingsOf = (path) => matchesOf(/"parselet-heading".*?>(.*?)</g, site[path])
  expect(headingsOf('publications/index.html')).toEqual(['To appear', '2025', '2024', '2023', '2022'])
  expect(headingsOf('ja/publications/index.html')[0]).toBe('掲載予定')
  expect(site['publications/index.html'].match(/<li class="parselet-entry"/g)).toHaveLength(12)
  expect(site['publications.bib'].match(/^@/gm)).toHaveLength(12)
  expect(site['seminars.ics']).toMatch(/DTSTART:20251006T060000Z.*?SUMMARY:What this lab is for/s)
  expect(site['members/oda-quill/index.html'].match(/<li>/g)).toHaveLength(6)
  expect(matchesOf(/[“「](.*?)\.?[”」]/g, site['members/ren-amagase/index.html'])).toEqual([
    'One Person, Two Scripts',
    '業績一覧における人名の切り出し',
    'Constraints That Authors Can Read',
  ])
  expect(matchesOf(/<th scope="row">(\w+)</g, site['league/standings/index.html'])).toEqual([
    'Ilse',
    'Oda',
    'Ren',
    'Aoi',
  ])
  expect(site['seminars/index.parselet.xml']).toContain('<date>2025-10-06</date>')

  expect(site['members/oda-quill/index.html']).toMatch(/class="behind".*same\(_members\(\), \$who\)/s)
  const switchOf = (path) => /href="([^"]*)" hreflang/.exec(site[`${path}index.html`])[1]
  expect(['publications/', 'ja/members/', 'students/quill/', 'league/'].map(switchOf)).toEqual([
    '/ja/publications/',
    '/members/',
    '/ja/members/',
    '/ja/',
  ])
})

test('the example takes a Japanese member, a draw, a page without data and annotations spelt otherwise', async () => {
  const cwd = exampleProject({
    'members/index.njk': (text) => text.replace('</tbody>', '<tr><td>森 楓</td><td></td><td>Visitor</td></tr></tbody>'),
    'ja/members.md': (text) => `${text}- 森 楓（研究員）\n`,
    'league/index.html': (text) => text.replace('<td>0–3', '<td>2–2').replace('<td>3–0', '<td>2–2'),
    'links/databases.html': (text) => text.replaceAll('parselet="#links"', "DATA-PARSELET = '#links'"),
    'news.md': (text) => text.replace('<!-- parselet: #news -->', '<!--parselet:#news-->'),
  })
  writeFiles(cwd, { 'example-site/access.md': '---\ntitle: Access\n---\nTake the bus.\n' })
  expect(await eleventy([], { cwd })).toMatchObject({ status: 0, stderr: '' })
  const site = filesOf(join(cwd, '_site'))
  expect(Object.values(site).filter((text) => text.includes('<h1>森 楓</h1>'))).toHaveLength(1)
  expect(site['league/standings/index.html']).toContain('Ilse</th><td>1</td><td>1</td><td>1</td>')
  expect(site['access/index.html']).toContain('It is written by hand')
  expect(site['links/databases/index.html']).toContain('<code>#links</code>')
  expect(site['news/index.html']).toContain('<code>#news</code>')
})

test('a paper added to a student’s page fails the build at its line, until `check --fix` copies it', async () => {
  const cwd = exampleProject(withNewPaper)
  const { status, stderr } = await eleventy([], { cwd })
  expect(status).toBe(1)
  expect(stderr).toMatch(/^example-site\/students\/verlund\.md:16:1: error: .*\[professor-lists-every-paper\]\n/)
  expect(stderr).toContain(`16 | ${NEW_PAPER}`)
  expect(stderr).toMatch(/\n1 error\n$/)

  await parselet(['check', '--fix'], { cwd })
  expect(filesOf(join(cwd, 'example-site'))['professor/index.html']).toContain('Links That Outlive Their Pages')
  expect(await eleventy([], { cwd })).toMatchObject({ status: 0, stderr: '' })
})

test('the example’s other constraints and its schema each catch their slip', async () => {
  const cwd = exampleProject({
    'league/index.html': (text) => text.replace('3–0', '3–1'),
    'ja/members.md': (text) => text.replace(/.*トマス.*\n/, ''),
    'news.md': (text) => text.replace('2025-04-07', '2026-04-07'),
    'professor/index.html': (text) =>
      text.replace('201–219, 2025.', '201–219, 2024.').replace('One Person, Two Scripts', 'Names in Other Alphabets'),
    'seminars.md': (text) => text.replace('Oda Quill', 'Oda Quil'),
    'students/maravic.njk': (text) => text.replace('<h2>Publications</h2>', ''),
  })
  const { status, stderr } = await eleventy([], { cwd })
  expect(status).toBe(1)
  expect(matchesOf(/: error: .*\[([\w-]+)\]$/gm, stderr)).toEqual(
    expect.arrayContaining([
      'both-languages-list-the-same-people',
      'copies-of-a-paper-agree',
      'league-is-symmetric',
      'news-is-newest-first',
      'speakers-are-members',
      'students-list-their-papers',
    ]),
  )
  expect(stderr).toMatch(/^example-site\/students\/maravic\.njk:.*missing h2/m)
})
