import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parselet } from '../support/command.ts'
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
  expect(matchesOf(/<li><a href="https:.*?>(.*?)</g, site['links/index.html']).join(', ')).toBe(
    'HTML, RELAX NG, XPath 1.0, XQuery 3.1, 日本語組版処理の要件, Eleventy, MeCab, SQLite, unified',
  )
  expect(matchesOf(/<h2>(\d+)</g, site['publications/index.html'])).toEqual(['2025', '2024', '2023'])
  expect(site['publications/index.html'].match(/Listed on/g)).toHaveLength(8)
  expect(matchesOf(/[“「](.*?)\.?[”」]/g, site['members/ren-amagase/index.html'])).toEqual([
    'One Person, Two Scripts',
    '業績一覧における人名の切り出し',
    'Constraints That Authors Can Read',
  ])
  expect(matchesOf(/<th>(\w+)<\/th><td>/g, site['league/standings/index.html'])).toEqual(['Ilse', 'Oda', 'Ren', 'Aoi'])
  expect(site['seminars/index.parselet.xml']).toContain('<date>2025-10-06</date>')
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
    'professor/index.html': (text) => text.replace('2025.', '2024.').replace('Two Scripts', 'Both Scripts'),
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
