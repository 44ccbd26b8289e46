import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { eleventy, parselet } from '../support/command.ts'
import { folderOf, writeFiles } from '../support/folder.ts'
import { sections } from './sections.ts'
import { asFiles, learn } from './support.ts'

const { pages, faulty } = sections.members
const drifted = pages[0].replace(...faulty['no profile'])
const CONFIG = "export default { schemas: { '/people/**': 'schemas/people.rnc' } }"

/** Runs the command that a report offers for accepting a change. */
const accept = (report, cwd) => parselet(/run: npx parselet (.*)/.exec(report)[1].split(' '), { cwd })

test.each(['s.rnc', 's.rng'])('%s is learnt, catches drift, and accepts it by the command named', async (schema) => {
  const files = Object.keys(asFiles(pages))
  const cwd = folderOf(asFiles(pages))
  const check = () => parselet(['schema', 'check', schema, ...files], { cwd })
  expect(await parselet(['schema', 'infer', '--out', schema, ...files], { cwd })).toMatchObject({
    status: 0,
    stdout: '',
  })
  expect(readFileSync(join(cwd, schema), 'utf8')).toContain(schema === 's.rng' ? '<grammar' : 'start = html')
  writeFiles(cwd, { 'p0.html': drifted })
  const { status, stderr } = await check()
  expect(status).toBe(1)
  expect(stderr).toMatch(/p0\.html:7:1.*body > main: missing dl\.profile/s)
  await accept(stderr, cwd)
  expect((await check()).status).toBe(0)
})

describe('`schemas` in the configuration', () => {
  const site = (more) =>
    folderOf({
      ...asFiles(pages, 'site/people/p'),
      'site/index.html': '<p>Not a member',
      'site/parselet.config.js': CONFIG,
      ...more,
    })
  const update = (cwd) => parselet(['schema', 'infer', '--update', 'site'], { cwd })

  test('guards a folder from its first schema to an accepted change', async () => {
    const cwd = site()
    const check = () => parselet(['check', 'site'], { cwd })
    expect(await check()).toMatchObject({ status: 2, stderr: expect.stringContaining('schema infer --update site') })
    expect((await update(cwd)).stderr).toBe('Learnt site/schemas/people.rnc from 4 pages.\n')
    writeFiles(cwd, { 'site/people/p0.html': drifted })
    const { status, stdout } = await check()
    expect(status).toBe(1)
    expect(stdout).toMatch(/site\/people\/p0\.html:7:1.*missing dl\.profile/s)
    await accept(stdout, cwd)
    expect((await check()).status).toBe(0)
  })

  test('hand edits stay while the pages pass, and are saved when they do not', async () => {
    const edited = learn(pages).replace('li-in-papers*', 'li-in-papers+')
    const cwd = site({ 'site/schemas/people.rnc': edited })
    expect((await update(cwd)).stderr).toBe('Kept site/schemas/people.rnc, which its pages pass.\n')
    writeFiles(cwd, { 'site/people/p0.html': drifted })
    expect((await update(cwd)).stderr).toContain('is kept as site/schemas/people.rnc.orig')
    expect(readFileSync(join(cwd, 'site/schemas/people.rnc.orig'), 'utf8')).toBe(edited)
  })

  test('an exact schema is learnt again exactly', async () => {
    const method = { exact: true, equate: ['p:a|pcdata'] }
    const cwd = site({ 'site/schemas/people.rnc': learn(pages, method), 'site/people/p0.html': drifted })
    await update(cwd)
    expect(readFileSync(join(cwd, 'site/schemas/people.rnc'), 'utf8')).toBe(learn([drifted, ...pages.slice(1)], method))
  })

  test('nothing is learnt while one of the pages cannot be read', async () => {
    const cwd = site({ 'site/people/p9.html': '---\ntitle: [\n---\n<p>Text' })
    expect(await update(cwd)).toMatchObject({ status: 1, stderr: expect.stringContaining('site/people/p9.html') })
    expect(existsSync(join(cwd, 'site/schemas/people.rnc'))).toBe(false)
  })

  test('fails an Eleventy build at the line of the Markdown source', async () => {
    const person = (name, cells = '| Room | Topic |\n|---|---|\n| B2 | Tides |') =>
      `---\nlayout: page.njk\n---\n# ${name}\n\n## Profile\n\n${cells}\n`
    const cwd = folderOf({
      'eleventy.config.js':
        "import parselet from 'parselet/eleventy'\nexport default (config) => { config.addPlugin(parselet) }",
      'parselet.config.js': CONFIG,
      '_includes/page.njk': '<!doctype html><title>Lab</title>\n<main>{{ content | safe }}</main>',
      ...Object.fromEntries(['Oda', 'Ilse', 'Ren'].map((name) => [`people/${name}.md`, person(name)])),
    })
    expect((await parselet(['schema', 'infer', '--update'], { cwd })).stderr).toBe(
      'Learnt schemas/people.rnc from 3 pages.\n',
    )
    writeFiles(cwd, { 'people/Oda.md': person('Oda', '| Room |\n|---|\n| B2 |') })
    const { status, stderr } = await eleventy([], { cwd })
    expect(status).toBe(1)
    expect(stderr).toMatch(/people\/Oda\.md:8:.*table > thead > tr: missing th/s)
    writeFiles(cwd, { 'people/Oda.md': person('Oda').replace('## Profile', '') })
    expect((await eleventy([], { cwd })).stderr).toContain('people/Oda.md:8:1: error: body > main: missing h2')
    await accept(stderr, cwd)
    expect((await eleventy([], { cwd })).status).toBe(0)
  })
})

test.each([
  [['infer'], 'Expected the pages to learn from, or --update'],
  [['infer', '--equate', 'div:a', 'p0.html'], '--equate: Expected --exact as well'],
  [['infer', '--exact', '--equate', 'div', 'p0.html'], "Expected --equate to be like 'div:a|b|pcdata'"],
  [['infer', '--out', 'p0.html', 'p1.html'], "Expected a schema's name, not the page p0.html"],
  [['infer', '--update', '.'], 'Expected `schemas` in the configuration'],
  [['check', 'p0.html', 'p1.html'], 'p0.html:1:1:'],
])('schema %j is a wrong call', async (args, words) => {
  const cwd = folderOf(asFiles(pages))
  expect(await parselet(['schema', ...args], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(words),
  })
  expect(readFileSync(join(cwd, 'p0.html'), 'utf8')).toBe(pages[0])
})
