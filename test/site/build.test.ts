import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { globSync } from 'tinyglobby'
import { describe, expect, test } from 'vitest'
import { commandPath, node, parselet } from '../support/command.ts'
import { folderOf, writeFiles } from '../support/folder.ts'
import { configOf, listOf } from './lab.ts'

const filesOf = (folder) => globSync('**', { cwd: folder, dot: true }).sort()
const read = (cwd, path) => readFileSync(join(cwd, path), 'utf8')
const build = (cwd, ...args) => parselet(['build', 'site', ...args], { cwd })
const FINE = { status: 0, stdout: '', stderr: '' }

const TREES = {
  'site/parselet.config.js': configOf({ queries: { trees: { select: '//tree', sort: '.' } } }),
  'site/a/index.html': listOf('tree', ['Oak &amp; &lt;b&gt;', 'Elm']),
}

describe('XML', () => {
  test('goes beside the pages that have data, and is written only when it changes', async () => {
    const cwd = folderOf({ 'site/a/index.html': listOf('tree', ['oak']), 'site/b.html': '<p>No data' })
    expect(await build(cwd)).toEqual(FINE)
    expect(filesOf(join(cwd, 'site'))).toEqual(['.parselet-written', 'a/index.html', 'a/index.parselet.xml', 'b.html'])
    expect(read(cwd, 'site/a/index.parselet.xml')).toContain('<page url="/a/">')
    const { ino } = statSync(join(cwd, 'site/a/index.parselet.xml'))
    await build(cwd)
    expect(statSync(join(cwd, 'site/a/index.parselet.xml')).ino).toBe(ino)
  })

  test('is removed by a later run only if we wrote it and nobody has edited it', async () => {
    const page = listOf('tree', ['oak'])
    const cwd = folderOf({ 'site/a.html': page, 'site/b.html': page, 'out/mine.parselet.xml': '<page url="/mine"/>' })
    await build(cwd, '--out', 'out')
    rmSync(join(cwd, 'site/a.html'))
    writeFiles(cwd, { 'site/b.html': '<p>No data', 'out/b.parselet.xml': '<edited/>' })
    expect(await build(cwd, '--out', 'out')).toEqual(FINE)
    expect(filesOf(join(cwd, 'out'))).toEqual(['b.parselet.xml', 'mine.parselet.xml'])
  })

  test('stays whole when the run is killed in the middle of it, and the next run still knows its own', async () => {
    const kill = `const fs = require('node:fs'), { writeFileSync } = fs
      fs.writeFileSync = (path, content) => {
        if (!path.includes('b.parselet.xml')) return writeFileSync(path, content)
        writeFileSync(path, content.slice(0, 50))
        process.kill(process.pid, 'SIGKILL')
      }
      require('node:module').syncBuiltinESMExports()`
    const cwd = folderOf({ 'site/b.html': listOf('tree', ['oak']), 'kill.cjs': kill })
    await build(cwd)
    const before = read(cwd, 'site/b.parselet.xml')
    writeFiles(cwd, { 'site/a.html': listOf('tree', ['ash']), 'site/b.html': listOf('tree', ['elm']) })
    expect((await node(['-r', './kill.cjs', commandPath, 'build', 'site'], { cwd })).status).not.toBe(0)
    expect([read(cwd, 'site/a.parselet.xml'), read(cwd, 'site/b.parselet.xml')]).toEqual([
      expect.stringContaining('ash'),
      before,
    ])
    rmSync(join(cwd, 'site/a.html'))
    expect(await build(cwd)).toEqual(FINE)
    expect([existsSync(join(cwd, 'site/a.parselet.xml')), read(cwd, 'site/b.parselet.xml')]).toEqual([
      false,
      expect.stringContaining('elm'),
    ])
  })

  test.skipIf(process.platform === 'win32')('stays whole when the disk fills up in the middle of it', async () => {
    const cwd = folderOf({ 'site/a.html': listOf('tree', ['oak']) })
    await build(cwd)
    const before = read(cwd, 'site/a.parselet.xml')
    writeFiles(cwd, { 'site/a.html': listOf('tree', Array(2000).fill('elm')) })
    const limited = ['-c', 'ulimit -f 8 && exec "$@"', 'sh', process.execPath, commandPath, 'build', 'site']
    const { status, stderr } = spawnSync('sh', limited, { cwd, encoding: 'utf8' })
    expect([status, stderr]).toEqual([1, expect.stringContaining('Cannot write site/a.parselet.xml: file too large')])
    expect(read(cwd, 'site/a.parselet.xml')).toBe(before)
    expect(filesOf(join(cwd, 'site'))).toEqual(['.parselet-written', 'a.html', 'a.parselet.xml'])
  })
})

describe('.xq files', () => {
  test('give HTML in layouts, or text, and are no source for the next run', async () => {
    const cwd = folderOf({
      ...TREES,
      'site/all.xq': '---\ntitle: A & B\nlayout: page\n---\n<p parselet="tree:_val(#v)">{ string($trees[2]) }</p>',
      'site/count.xq': '---\npermalink: /count.txt\n---\ncount(//tree)',
      'site/_includes/page.html': '---\nlayout: frame.xq\n---\n<h1>{{ title }}</h1>{{ content }}',
      'site/_includes/frame.xq': '---\nlayout: base.html\n---\n<main>{ parse-html($content) }</main>',
      'site/_includes/base.html': '<body parselet="tree:_const(layout)">{{ content | safe }}</body>',
    })
    await build(cwd)
    expect(await build(cwd)).toEqual(FINE)
    expect(read(cwd, 'site/all.html')).toMatch(
      /^<body .*?><main><h1>A &(amp|#x26); B<\/h1><p .*>Oak &(amp|#x26); &(lt|#x3C);b/,
    )
    expect(read(cwd, 'site/count.txt').trim()).toBe('2')
  })

  test('paginate over a query, and lose the pages of records that have gone', async () => {
    const matter =
      'pagination: { data: collections.trees, size: 1, alias: tree }\npermalink: "/t/{{ tree | slugify }}/"'
    const cwd = folderOf({
      ...TREES,
      'site/tree.xq': `---\n${matter}\n---\n<p>{ $page?url || " " || $pagination?href?next }</p>`,
    })
    expect(await build(cwd)).toEqual(FINE)
    expect(read(cwd, 'site/t/elm/index.html').trim()).toBe('<p>/t/elm/ /t/oak-and-b/</p>')
    writeFiles(cwd, { 'site/a/index.html': listOf('tree', ['Elm']) })
    await build(cwd)
    expect(filesOf(join(cwd, 'site/t'))).toEqual(['elm/index.html'])
  })

  test('never replace a page written by hand, nor take theirs away when they break', async () => {
    const cwd = folderOf({ ...TREES, 'site/b.html': 'Mine', 'site/b.xq': '<p/>', 'site/c.xq': '<p/>' })
    expect((await build(cwd)).stderr).toContain('site/b.html: error: This file was written or edited by hand')
    expect(read(cwd, 'site/b.html')).toBe('Mine')
    writeFiles(cwd, { 'site/c.xq': '---\ntitle: C\n---\n<p>\n{ 1 + + }</p>' })
    const { status, stderr } = await build(cwd)
    expect([status, stderr, existsSync(join(cwd, 'site/c.html'))]).toEqual([
      1,
      expect.stringContaining('c.xq:5:'),
      true,
    ])
  })

  test('what needs Eleventy, or would write outside the site, is refused by name', async () => {
    const paged = (more) => `pagination: { data: list, size: 1, alias: item${more} }\nlist: [../../x]`
    const refusals = {
      'permalink: ../x.html': 'a path inside the site',
      [`${paged('')}\npermalink: "{{ item }}.html"`]: 'to give a file name',
      [paged(', filter: a')]: '`pagination.filter`',
      'permalink: "{{ title | upcase }}.html"': '{{ title | upcase }}',
      'eleventyComputed: { a: b }': '`eleventyComputed`',
      'layout: loop.njk': '{% for a in b %}',
      'layout: self': 'wraps itself',
      'layout: none': 'Expected the layout in site/_includes/none',
      'pagination: { data: collections.tres, size: 1 }': 'Did you mean `trees`?',
    }
    const cwd = folderOf({
      ...TREES,
      ...Object.fromEntries(Object.keys(refusals).map((matter, at) => [`site/${at}.xq`, `---\n${matter}\n---\n<p/>`])),
      'site/_includes/loop.njk': '{% for a in b %}',
      'site/_includes/self.html': '---\nlayout: self\n---\n',
    })
    const { stderr } = await build(cwd, '--out', 'out')
    expect(stderr.split('\n\n').slice(0, -1)).toEqual(
      Object.values(refusals).map((text) => expect.stringContaining(text)),
    )
    expect(filesOf(join(cwd, 'out'))).toEqual(['.parselet-written', 'a/index.parselet.xml'])
  })
})

describe('query', () => {
  test.each([
    [['-q', 'for $t in //tree order by $t return string($t)'], 'Elm\nOak & <b>\n'],
    [['-q', '(//tree)[2]'], '<tree>Elm</tree>\n'],
    [['-q', 'count(//tree)', '--format', 'json'], '[\n  2\n]\n'],
    [['-f', 'q.xq'], 'Elm!\n'],
    [['--name', 'trees'], 'Elm\nOak & <b>\n'],
  ])('%j', async (args, stdout) => {
    const cwd = folderOf({ ...TREES, 'q.xq': '---\nmark: "!"\n---\n$trees[1] || $mark' })
    expect(await parselet(['query', 'site', ...args], { cwd })).toEqual({ ...FINE, stdout })
  })

  test('a label that nothing can produce draws a warning', async () => {
    const result = await parselet(['query', 'site', '-q', '//tre'], { cwd: folderOf(TREES) })
    expect(result).toMatchObject({ status: 0, stdout: '', stderr: expect.stringContaining('Did you mean `tree`?') })
  })

  test.each([
    [[], 'Expected a query'],
    [['-q', 'for $a'], '<query>:1:'],
    [['--name', 'tres'], 'Did you mean `trees`?'],
  ])('%j is a wrong call', async (args, text) => {
    const { status, stderr } = await parselet(['query', 'site', ...args], { cwd: folderOf(TREES) })
    expect([status, stderr]).toEqual([2, expect.stringContaining(text)])
  })
})
