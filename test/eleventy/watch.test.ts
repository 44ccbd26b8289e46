import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, renameSync, rmSync } from 'node:fs'
import { createServer } from 'node:net'
import { dirname, join } from 'node:path'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { eleventyPath } from '../support/command.ts'
import { folderOf, writeFiles } from '../support/folder.ts'
import { eleventy, FRUIT, filesOf, frontMatter, NAMES, project, stock, withoutTimings } from './support.ts'

const SEED = Number(process.env.SEED ?? 2006)
const FRUITS = ['apple', 'fig', 'kiwi', 'lime', 'peach', 'plum']
const PATIENCE = { timeout: 60_000, interval: 50 }

const configWith = (sort) => ({
  queries: { fruit: { select: '//fruit', distinct: 'name', sort } },
  constraints: { stocked: { each: '//name', in: { pages: '/depot/', select: '//name' } } },
})

const START = project({
  config: configWith('name'),
  setup: `eleventyConfig.addPassthroughCopy('old')
    eleventyConfig.ignores.add('old')
    eleventyConfig.on('eleventy.before', () => console.error('<build>'))`,
  '_includes/list.njk': stock('fig, 1'),
  'depot.html': stock('apple, 1', 'fig, 1', 'kiwi, 1'),
  'including.njk': '{% include "list.njk" %}',
  'old/a.html': stock('kiwi, 2'),
  'shops/a.md': stock('apple, 3'),
  'shops/b.md': stock('lime, 3'),
  'merged/filter.njk': NAMES,
  'merged/collection.md': '{% for f in collections.fruit %}{{ f.name }} {% endfor %}',
  'merged/sum.xq': '<p>{ sum(//count) }</p>',
  'merged/each.njk': `${frontMatter({ pagination: { data: 'collections.fruit', size: 1, alias: 'f' }, permalink: '/merged/{{ f.name }}/' })}{{ f._pages | length }}`,
})

/** A real watching Eleventy. */
async function watching(files, flags = []) {
  const folder = folderOf(files)
  const child = spawn(process.execPath, [eleventyPath, '--quiet', ...flags], {
    cwd: folder,
    env: { ...process.env, NO_COLOR: '1' },
  })
  onTestFinished(
    () => new Promise((resolve) => (child.exitCode === null ? child.on('exit', resolve).kill('SIGINT') : resolve())),
  )
  const output = { stdout: '', stderr: '' }
  for (const name of Object.keys(output))
    child[name].on('data', (text) => Object.assign(output, { [name]: withoutTimings(output[name] + text) }))
  await vi.waitFor(() => expect(output.stdout, output.stderr).toMatch(/Watching|Waiting/), PATIENCE)
  // Eleventy says that it is watching before it is, and misses an edit in between.
  const saveUntilSeen = (edit) =>
    vi.waitFor(
      () => {
        if (!output.stdout.includes('File changed')) writeFiles(folder, edit)
        expect(output.stdout).toContain('File changed')
      },
      { ...PATIENCE, interval: 700 },
    )
  if (!flags.includes('--ignore-initial')) await saveUntilSeen({ 'package.json': '{ "type": "module" }' })
  return { folder, output, saveUntilSeen, site: () => filesOf(join(folder, '_site')) }
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

const lastReport = (stderr) => stderr.split('<build>\n').at(-1)
const xmlOf = (site) => Object.fromEntries(Object.entries(site).filter(([path]) => path.endsWith('.xml')))

/** Each kind of edit, in a random order and with random contents. A path that is given no text is deleted. */
function editsFor(seed) {
  const entries = fc.uniqueArray(fc.constantFrom(...FRUITS), { minLength: 1, maxLength: 3 })
  const lists = fc.sample(entries, { seed, numRuns: 20 }).map((names, at) => names.map((name) => `${name}, ${at + 10}`))
  const list = () => stock(...lists.pop())
  const shopIn = (files) => Object.keys(files).find((path) => path.startsWith('shops/'))
  const edits = [
    (files) => ({ [shopIn(files)]: list() }),
    (files) => ({
      [shopIn(files)]: frontMatter({ moved: 'down' }) + files[shopIn(files)].replace(/^---[\s\S]*---\n/, '\n'),
    }),
    (files) => ({ [shopIn(files)]: undefined }),
    (files) => ({ [shopIn(files)]: undefined, 'shops/renamed.md': files[shopIn(files)] }),
    () => ({ 'shops/new.md': `<!-- parselet: ${FRUIT} -->\n- plum, 4\n- no count\n` }),
    () => ({ '_includes/list.njk': list() }),
    () => ({ 'old/a.html': list() }),
    () => ({ 'parselet.config.js': `export default ${JSON.stringify(configWith('-name'))}` }),
  ]
  return fc.sample(fc.shuffledSubarray(edits, { minLength: edits.length }), { seed, numRuns: 1 })[0]
}

function apply(folder, edit) {
  const [[from, text], [to] = []] = Object.entries(edit)
  if (to) {
    mkdirSync(dirname(join(folder, to)), { recursive: true })
    renameSync(join(folder, from), join(folder, to))
  } else if (text === undefined) rmSync(join(folder, from))
  else writeFiles(folder, edit)
}

test('with and without `--incremental`, merged pages, XML and messages equal those of a clean build after every edit', async () => {
  const watchers = await Promise.all([['--watch'], ['--watch', '--incremental']].map((flags) => watching(START, flags)))
  let files = START
  for (const editOf of editsFor(SEED)) {
    const edit = editOf(files)
    files = Object.fromEntries(Object.entries({ ...files, ...edit }).filter(([, text]) => text !== undefined))
    for (const { folder } of watchers) apply(folder, edit)
    const cwd = folderOf(files)
    const { stderr } = await eleventy([], { cwd })
    const clean = filesOf(join(cwd, '_site'))
    for (const [index, { output, site }] of watchers.entries()) {
      const when = `watcher ${index}, after ${Object.keys(edit)}`
      await vi.waitFor(() => {
        const now = site()
        expect(now, when).toMatchObject(clean)
        expect(xmlOf(now), when).toEqual(xmlOf(clean))
        expect(lastReport(output.stderr), when).toBe(lastReport(stderr))
      }, PATIENCE)
    }
  }
})

test('no error ends the watch, and nothing is mailed from it', async () => {
  const mail = { smtp: 'smtp://127.0.0.1:1', from: 'site@example.org', send: true }
  const constraints = { none: { each: '//name', assert: 'false()', notify: 'oda@example.org' } }
  const good = project({
    config: { mail, constraints },
    'a.html': stock('apple, 1'),
    'names.njk': '{{ "//[" | parselet }}',
  })
  const { folder, output, site } = await watching(good, ['--watch'])
  expect(output.stderr).toMatch(/\[none\][\s\S]*\[query\][\s\S]*\n2 errors\n/)

  writeFiles(folder, { 'parselet.config.js': 'export default {' })
  await vi.waitFor(() => expect(output.stderr).toContain('Cannot load parselet.config.js'), PATIENCE)
  writeFiles(folder, {
    'parselet.config.js': 'export default { queries: { fresh: "//name" } }',
    'names.njk': '{{ collections.fresh }}',
  })
  await vi.waitFor(() => expect(site()['names/index.html']).toBe('apple'), PATIENCE)

  // A change to Eleventy's own configuration starts the plugin anew.
  writeFiles(folder, { 'eleventy.config.js': `${good['eleventy.config.js']}\n`, 'b.html': stock('fig, 1') })
  await vi.waitFor(() => expect(site()['names/index.html']).toBe('apple,fig'), PATIENCE)
  rmSync(join(folder, 'a.html'))
  await vi.waitFor(() => expect(site()['names/index.html']).toBe('fig'), PATIENCE)
})

test('after `--ignore-initial`, the first edit merges the whole site', async () => {
  const files = project({ 'a.html': stock('apple, 1'), 'b.html': stock('fig, 1'), 'names.njk': NAMES })
  const { output, saveUntilSeen, site } = await watching(files, ['--watch', '--incremental', '--ignore-initial'])
  expect(site()).toEqual({})
  await saveUntilSeen({ 'b.html': stock('kiwi, 1') })
  await vi.waitFor(() => expect(site()['names/index.html']).toBe('apple kiwi'), PATIENCE)
  expect(output.stderr).toBe('')
})

test('the server outlives a broken template, and serves the merged page once it is mended', async () => {
  const files = project({
    setup: `eleventyConfig.setInputDirectory('src')`,
    'src/shops/a.njk': stock('apple, 1'),
    'src/b.html': stock('fig, 1'),
    'src/names.njk': NAMES,
  })
  const port = await freePort()
  const { folder, output } = await watching(files, ['--serve', '--incremental', `--port=${port}`])
  const served = async () => (await fetch(`http://127.0.0.1:${port}/names/`)).text()
  await vi.waitFor(async () => expect(await served()).toContain('fig apple'), PATIENCE)

  writeFiles(folder, { 'src/shops/a.njk': `{% broken %}${stock('kiwi, 1')}` })
  await vi.waitFor(() => expect(output.stderr).toContain('unknown block tag'), PATIENCE)
  writeFiles(folder, { 'src/shops/a.njk': stock('kiwi, 1') })
  await vi.waitFor(async () => expect(await served()).toContain('fig kiwi'), PATIENCE)
  rmSync(join(folder, 'src/shops'), { recursive: true })
  await vi.waitFor(async () => expect(await served()).toMatch(/^fig(?! kiwi)/), PATIENCE)
})
