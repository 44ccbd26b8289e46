import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { eleventy, parselet } from '../support/command.ts'
import { folderOf } from '../support/folder.ts'
import { papers } from './site.ts'

const CONFIG = {
  locale: 'sv',
  pageAttributes: ['owner'],
  aliases: { 'Oda Quill': ['O. Quill'] },
  queries: {
    merged: { select: '//paper', distinct: ['title', 'year'], prefer: '/pim.html', sort: ['-year', 'title'], limit: 3 },
    tagged: { select: '//title', tags: 'student' },
    recent: '//paper[year > "2005-01"][../../@owner = "Pim"]/title',
    byAuthor: { select: '//paper', distinct: 'title', group: 'authors/auth' },
    counts: { xquery: 'for $g in $byAuthor return map { "name": $g?key, "papers": count($g?items) }' },
  },
}
const ELEVENTY = `import parselet from 'parselet/eleventy'\nexport default (config) => config.addPlugin(parselet)`
const FILES = {
  'parselet.config.js': `export default ${JSON.stringify(CONFIG)}`,
  'oda.html': `---\npermalink: oda.html\n---\n${papers('TIDE LOGS.; O. Quill; 2006; Coasts', 'Ärr; Oda Quill; 2006', 'Zinc; ; 2006')}`,
  'pim.html': `---\nowner: Pim\ntags: student\npermalink: pim.html\n---\n${papers('Tide logs; Oda Quill; 2006', 'Moss &amp; fern; Pim Sarro; 2004')}`,
  'about.html': '<p>No data</p>',
}

test('the command answers each kind of named query', async () => {
  const cwd = folderOf(FILES)
  const named = async (name) =>
    JSON.parse((await parselet(['query', '.', '--name', name, '--format', 'json'], { cwd })).stdout)
  const [merged, tagged, recent, counts] = await Promise.all(['merged', 'tagged', 'recent', 'counts'].map(named))
  expect(merged[0]).toEqual({ title: 'Tide logs', authors: { auth: ['Oda Quill'] }, year: '2006', venue: 'Coasts' })
  expect(merged.map(({ title }) => title)).toEqual(['Tide logs', 'Zinc', 'Ärr'])
  expect([tagged, recent]).toEqual([['Tide logs', 'Moss & fern'], ['Tide logs']])
  expect(counts).toEqual([
    { name: 'Oda Quill', papers: 2 },
    { name: 'Pim Sarro', papers: 1 },
    { name: null, papers: 1 },
  ])
})

test('Eleventy renders XQuery to paginated HTML in a layout, and to a feed', async () => {
  const cwd = folderOf({
    ...FILES,
    '.eleventy.js': ELEVENTY,
    '_includes/page.xq': '<html><body>{ parse-html($content) }<p>{ $page?url }</p></body></html>',
    'authors.xq': `---
layout: page.xq
pagination: { data: collections.byAuthor, size: 1, alias: group }
permalink: "by/{{ pagination.pageNumber }}/"
---
<h1>{ $group?key }</h1>, for $paper in $group?items return <p>{ string($paper/title), _pages($paper)?url }</p>`,
    'feed.xq': `---\npermalink: feed.xml\n---\n<feed xmlns="urn:x">{ $tagged ! <entry>{ string() }</entry> }</feed>`,
    'tags.xq': '<p>{ $collections?student ! (?url || " " || ?data?owner) }</p>',
  })
  expect(await eleventy([], { cwd })).toMatchObject({ status: 0, stderr: '' })
  const built = (path) => readFileSync(join(cwd, '_site', path), 'utf8')
  expect(built('by/0/index.html')).toBe(
    '<!DOCTYPE html>\n<html><body><h1>Oda Quill</h1><p>TIDE LOGS. /oda.html /pim.html</p><p>Ärr /oda.html</p><p>/by/0/</p></body></html>',
  )
  expect(built('feed.xml')).toBe('<feed xmlns="urn:x"><entry>Tide logs</entry><entry>Moss &amp; fern</entry></feed>')
  expect(built('tags/index.html')).toBe('<p>/pim.html Pim</p>')
  expect(built('pim.parselet.xml')).toContain('<page url="/pim.html" owner="Pim">')
  expect(existsSync(join(cwd, '_site/about/index.parselet.xml'))).toBe(false)
})

test('the XQuery engine is loaded only when it is used', async () => {
  const queries = { titles: '//title' }
  const report = `process.on('exit', () => console.error(Object.keys(require.cache).some((path) => /fontoxpath/.test(path))))`
  const cwd = folderOf({
    ...FILES,
    'parselet.config.js': `export default ${JSON.stringify({ queries })}`,
    'report.cjs': report,
  })
  const isLoaded = async (...args) =>
    (await parselet(['query', '.', ...args], { cwd, env: { NODE_OPTIONS: '--require ./report.cjs' } })).stderr
  expect(await Promise.all([isLoaded('--name', 'titles'), isLoaded('-q', '1')])).toEqual(['false\n', 'true\n'])
})

test('a misspelt label draws a warning wherever an XQuery is written', async () => {
  const cwd = folderOf({
    ...FILES,
    '.eleventy.js': ELEVENTY,
    'list.xq': '---\nheading: All\n---\n<ul>{ $heading,\n  //paper ! <li>{ _html(.), string(./titel) }</li> }</ul>',
    'right.xq': 'let $markup := _html((//paper)[1]) return count($markup/self::cite)',
    'count.njk': `{{ { xquery: 'count(//papr)' } | parselet }} {{ "merged" | parselet }}`,
  })
  const titel = 'list.xq:5:38: warning: No expression can produce `titel`. Did you mean `title`?'
  const built = await eleventy([], { cwd })
  expect(built.status).toBe(0)
  expect(built.stderr).toContain(titel)
  expect(built.stderr).toContain('No expression can produce `papr`')
  expect(built.stderr).toContain('Expected `$merged` for the named query')
  expect(built.stderr).not.toContain('right.xq')
  for (const args of [
    ['query', '.', '-f', 'list.xq'],
    ['build', '.', '--out', 'out'],
  ]) {
    expect(await parselet(args, { cwd })).toMatchObject({ status: 0, stderr: expect.stringContaining(titel) })
  }
})

test('Nunjucks prints a record as its text, its page has a title, and an XPath may start at /site', async () => {
  const cwd = folderOf({
    '.eleventy.js': ELEVENTY,
    'pim.html': `---\ntitle: Pim\n---\n${papers('Moss; Pim Sarro; 2004')}`,
    'all.njk': `{% for p in "/site/page[@url]//paper" | parselet %}{{ p }} ({{ p._page.title }}){% endfor %}`,
  })
  expect((await eleventy([], { cwd })).status).toBe(0)
  expect(readFileSync(join(cwd, '_site/all/index.html'), 'utf8')).toBe('Moss Pim Sarro 2004 (Pim)')
})

test('an XPath that gives one value gives no list, to a template or to an assert', async () => {
  const cwd = folderOf({
    ...FILES,
    '.eleventy.js': ELEVENTY,
    'parselet.config.js': `export default {
      queries: { total: 'count(//paper)' },
      constraints: { many: { each: '//venue', assert: (_, { query }) => query('count(//paper) > 9') } },
    }`,
    'a.njk': `{{ collections.total + 1 }} {{ "many" if "$total > 9" | parselet else "few" }} {{ "//venue" | parselet | dump | safe }}`,
    'b.liquid': `{% assign n = "$total" | parselet %}{% assign v = "string(//venue)" | parselet %}{% if n == 5 and v == "Coasts" %}yes{% endif %}`,
  })
  expect(await eleventy([], { cwd })).toMatchObject({ status: 1, stderr: expect.stringContaining('[many]') })
  const built = (name) => readFileSync(join(cwd, '_site', name, 'index.html'), 'utf8')
  expect([built('a'), built('b')]).toEqual(['6 few ["Coasts"]', 'yes'])
})

test('links to templates lead to their pages in merged lists too', async () => {
  const cwd = folderOf({
    '.eleventy.js': `import { InputPathToUrlTransformPlugin } from '@11ty/eleventy'
      import parselet from 'parselet/eleventy'
      export default (config) => { config.addPlugin(parselet); config.addPlugin(InputPathToUrlTransformPlugin) }`,
    'people/oda.md': 'Oda',
    'people/pim.md': '<!-- parselet: #links -->\n- [A](oda.md#talks)\n- [B](/people/oda.md)\n- [C](cv.pdf)',
    'all.njk': '{% for link in "//link" | parselet %}{{ link.url }} {{ link._html | safe }}\n{% endfor %}',
  })
  expect((await eleventy([], { cwd })).status).toBe(0)
  expect(readFileSync(join(cwd, '_site/all/index.html'), 'utf8').trim().split('\n')).toEqual([
    '/people/oda/#talks <a href="/people/oda/#talks">A</a>',
    '/people/oda/ <a href="/people/oda/">B</a>',
    '/people/pim/cv.pdf <a href="/people/pim/cv.pdf">C</a>',
  ])
})

test('the command passes on none of Eleventy’s remarks on a slow filter', async () => {
  const cwd = folderOf({
    ...FILES,
    '.eleventy.js': `export default (config) => {
      config.addFilter('slow', () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000))
    }`,
    'slow.njk': '{{ 1 | slow }}',
  })
  expect(await parselet(['query', '-q', 'count(//paper)'], { cwd })).toMatchObject({ stdout: '5\n', stderr: '' })
})
