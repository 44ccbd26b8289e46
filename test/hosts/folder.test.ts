// `parselet build` on a plain folder: its listings and outputs, and what it must not publish, read or overwrite.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { filesOf } from '../eleventy/support.ts'
import { configOf, listOf } from '../site/lab.ts'
import { parselet } from '../support/command.ts'
import { folderOf, writeFiles } from '../support/folder.ts'

const FINE = { status: 0, stdout: '', stderr: '' }
const TREES = { queries: { trees: { select: '//tree', sort: '.' } }, outputs: { '/trees.json': 'trees' } }
const build = (cwd, ...args) => parselet(['build', 'site', ...args], { cwd })

test('listings are filled in place, in each file’s own encoding, and unpublished pages stay out', async () => {
  const japanese = (inside) =>
    `<meta charset="Shift_JIS"><h1>樹木</h1><div parselet-list="trees">${inside}</div><p>以上</p>`
  const unpublished = (matter) => `---\n${matter}\n---\n${listOf('tree', ['Unannounced'])}`
  const cwd = folderOf({
    'site/parselet.config.js': configOf(TREES),
    'site/a.html': listOf('tree', ['Cèdre', '桜']),
    'site/all.html': iconv.encode(japanese(''), 'Shift_JIS'),
    'site/notes.md': '---\nparselet: false\n---\nAbove\r\n\r\n<!-- parselet-list: trees -->\r\n\r\nBelow\r\n',
    'site/each.xq':
      '---\npagination: { data: collections.trees, size: 1, alias: tree }\npermalink: /t/{{ tree | slugify }}/\n---\n<p/>',
    'site/unwritten.md': `---\npermalink: false\n---\n${listOf('tree', ['Elm'])}`,
    'site/draft.md': unpublished('draft: true'),
    'site/hugo.md': `+++\ndraft = true\n+++\n${listOf('tree', ['Unannounced'])}`,
    'site/jekyll.html': unpublished('published: false'),
    'site/no.html': unpublished('published: no'),
    'site/_drafts/a.html': listOf('tree', ['Unannounced']),
    'site/draft.xq': '---\ndraft: true\n---\n<p/>',
  })
  const before = filesOf(join(cwd, 'site'))
  expect(await build(cwd)).toEqual(FINE)
  const site = filesOf(join(cwd, 'site'))
  expect(Object.keys(site).filter((path) => !(path in before))).toEqual([
    '.parselet-written',
    'a.parselet.xml',
    't/cedre/index.html',
    't/elm/index.html',
    't/桜/index.html',
    'trees.json',
  ])
  expect(JSON.parse(site['trees.json'])).toEqual(['Cèdre', 'Elm', '桜'])
  const [above, below] = japanese('\0').split('\0')
  const page = iconv.decode(readFileSync(join(cwd, 'site/all.html')), 'Shift_JIS')
  expect([page.startsWith(above), page.endsWith(below), page]).toEqual([
    true,
    true,
    expect.stringMatching(/C&#232;dre.*桜/s),
  ])
  expect(site['notes.md']).toMatch(/^---\nparselet: false\n---\nAbove\r\n.*Cèdre.*\r\nBelow\r\n$/s)
  expect(await build(cwd)).toEqual(FINE)
  expect(filesOf(join(cwd, 'site'))).toEqual(site)
})

test('a page of ours stays ours when Git changes its line ends, and is read once someone takes it over', async () => {
  const cwd = folderOf({
    'site/a.html': listOf('tree', ['Oak']),
    'site/b.xq': '<ul>{ //tree ! <li>{ string(.) }</li> }</ul>',
    'site/c.xq': '<p/>',
  })
  await build(cwd)
  for (const [path, text] of Object.entries(filesOf(join(cwd, 'site')))) {
    writeFileSync(join(cwd, 'site', path), text.replaceAll('\n', '\r\n'))
  }
  writeFiles(cwd, { 'site/c.html': listOf('tree', ['Yew']) })
  const { stderr } = await build(cwd)
  expect(stderr).toMatch(/^site\/c\.html: error: This file was written or edited by hand.*\n1 error\n$/s)
  expect(filesOf(join(cwd, 'site'))['b.html']).toContain('<li>Oak</li><li>Yew</li>')
})

test('a manifest of version 1 still tells which files are ours', async () => {
  const cwd = folderOf({
    'site/a.html': '<p>No data',
    'site/old.txt': 'a\r\n',
    'site/.parselet-written':
      '# The files that Parselet wrote here. It replaces and removes no others.\n8e4621379786ef42a4fec155cd525c29 old.txt\n',
  })
  expect(await build(cwd)).toEqual(FINE)
  expect(Object.keys(filesOf(join(cwd, 'site')))).toEqual(['a.html'])
})

test.skipIf(process.platform === 'win32')(
  'nothing is written through a symbolic link that leaves the site',
  async () => {
    const outside = {
      'outside/a.xml': 'Mine',
      'outside/pages/b.html': `${listOf('tree', ['Elm'])}<div parselet-list="trees"></div>`,
    }
    const cwd = folderOf({
      ...outside,
      'site/parselet.config.js': configOf(TREES),
      'site/a.html': listOf('tree', ['Oak']),
    })
    mkdirSync(join(cwd, 'site/sub'))
    symlinkSync('../outside/a.xml', join(cwd, 'site/a.parselet.xml'))
    symlinkSync('../../outside/pages', join(cwd, 'site/sub/linked'))
    symlinkSync('../outside/new.json', join(cwd, 'site/trees.json'))
    const { status, stderr } = await build(cwd)
    expect([status, ...stderr.match(/^\S+(?=: error: A symbolic link)/gm)]).toEqual([
      1,
      'site/a.parselet.xml',
      'site/sub/linked/b.html',
      'site/sub/linked/b.parselet.xml',
      'site/trees.json',
    ])
    expect(filesOf(join(cwd, 'outside'))).toEqual({ 'a.xml': 'Mine', 'pages/b.html': outside['outside/pages/b.html'] })
  },
)

test('template syntax is no data, and settings that match nothing are reported', async () => {
  const attach = [
    { select: 'ul.nwes', parselet: '#news' },
    { pages: '/poeple/**', parselet: '#people' },
    { pages: ['/bibtex.html', '/taem/'], select: 'li', parselet: 'line:_val(#v)' },
  ]
  const cwd = folderOf({
    'parselet.config.js': configOf({ attach }),
    'team.html': `---\npermalink: /team/\n---\n<ul parselet="t:/{member:_val(#li)}">
      <li>Oda</li>{% for n in (1..2) %}<li>Person {{ n }}</li>{% endfor %}
      {% if false %}<li>Unannounced</li>{% endif %}{% comment %}<li>Gone</li>{% endcomment %}<li>{{ page.head }}</li></ul>`,
    'hugo.md': '<!-- parselet: t:/{member:_val(#li)} -->\n- Pim\n- {{< head >}}\n',
    'links.md': `<!-- parselet: #links -->\n- [A]({{ site.url }}{{ site.baseurl }}/a.pdf)\n- [B]({{ "b.pdf" | relative_url }})\n`,
    'bibtex.html': '<ul parselet="t:/{member:_val(#li)}"><li>title = {{ Moss }}</li></ul>',
  })
  const [{ stdout: values }, { stdout: report }] = await Promise.all([
    parselet(['query', '.', '-q', '(//member, //url) ! string()'], { cwd }),
    parselet(['check', '.'], { cwd }),
  ])
  expect(values.trim().split('\n')).toEqual(['title = {{ Moss }}', 'Pim', 'Oda', '/a.pdf', '/b.pdf'])
  expect(report.match(/^\S+(?=: warning: .*\[template\])/gm)).toEqual([
    expect.stringMatching(/^hugo\.md:3:/),
    expect.stringMatching(/^team\.html:4:/),
  ])
  expect(report).toMatch(/nwes.*poeple.*attach\[2\]\.pages: No page matches `\/taem\/`/s)
})
