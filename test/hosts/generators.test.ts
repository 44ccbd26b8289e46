// The same small lab, built by the real Jekyll, Hugo and Astro. A generator that is not installed is skipped.

import { execFile } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { filesOf } from '../eleventy/support.ts'
import { configOf } from '../site/lab.ts'
import { astroPath, node, parselet } from '../support/command.ts'
import { folderOf } from '../support/folder.ts'
import { isOnPath } from '../support/programs.mjs'

const run = (cwd, program, ...args) => promisify(execFile)(program, args, { cwd })
const read = (cwd, path) => readFileSync(join(cwd, path), 'utf8')

const HERONS = '- O. Quill and P. Sarro. “Counting Herons.” *Birds*, 2025.\n'
const MOSS = '- P. Sarro and O. Quill. “A Moss Atlas.” *Bryology*, 2024. [pdf](moss.pdf)\n'
const CONFIG = {
  origin: 'https://example.org',
  queries: { papers: { select: '//paper', distinct: true, group: '-year' } },
  outputs: { '/papers.bib': 'papers' },
  constraints: {
    complete: { each: { pages: '/people/*/', select: '//paper' }, in: { pages: '/people/quill/', select: '//paper' } },
  },
}

/** What every host must have written, under the base path `/lab`. */
function expectPublished(site) {
  expect(site['people/sarro/index.parselet.xml']).toMatch(/<page url="\/people\/sarro\/">.*<title>A Moss Atlas</s)
  expect(site['papers.bib'].match(/^@/gm)).toHaveLength(2)
  expect(site['papers.bib']).toContain('https://example.org/lab/people/sarro/moss.pdf')
  expect(site['papers/index.html']).toMatch(/All of them.*Counting Herons.*A Moss Atlas.*Ask us/s)
  expect(site['papers/index.html']).toContain('href="/lab/people/sarro/moss.pdf"')
  expect(site['papers/index.html']).toContain('href="/lab/people/quill/"')
  expect(Object.values(site).join()).not.toContain('Unannounced')
}

test.runIf(isOnPath('jekyll'))('after Jekyll, messages and fixes go to the sources', async () => {
  const page = (matter, body) => `---\nlayout: page\n${matter}\n---\n${body}`
  const cwd = folderOf({
    '_config.yml': 'baseurl: /lab\nexclude: [node_modules, package.json, parselet.config.js]\n',
    'parselet.config.js': configOf(CONFIG),
    '_layouts/page.html': `<title>{{ page.title }}</title><link rel="stylesheet" href="{{ '/a.css' | relative_url }}">
      <main>{{ content }}</main>`,
    'a.css': '',
    '_pages/unused.md': page('title: Unused', HERONS),
    'oda.md': page('title: Oda\npermalink: /people/quill/', `<!-- parselet: #publications -->\n${HERONS}`),
    'people/sarro/index.md': page(
      'title: Pim',
      `## Papers\n\n<!-- parselet: #publications -->\n${HERONS}${MOSS.replace('moss.pdf', '{{ site.baseurl }}/people/sarro/moss.pdf')}`,
    ),
    'team.html': page(
      'permalink: /team/',
      '<ul parselet="team:/{member:_val(#li)}">\n{% for n in (1..2) %}<li>Person {{ n }}</li>{% endfor %}\n</ul>',
    ),
    'papers.md': page('permalink: /papers/', 'All of them:\n\n<div parselet-list="papers"></div>\n\nAsk us.\n'),
    'later.md': page(
      'published: false',
      '<!-- parselet: #publications -->\n- O. Quill. “Unannounced.” *Birds*, 2026.\n',
    ),
  })
  await run(cwd, 'jekyll', 'build')
  const build = () => parselet(['build', '_site', '--source', '.'], { cwd })
  const { status, stderr } = await build()
  expect(stderr).toMatch(/^people\/sarro\/index\.md:9:\d+: error: .*A Moss Atlas.*\[complete\]/)
  expect([status, stderr.match(/^\d+ \w+.*$/m)[0]]).toEqual([1, '1 error'])
  const site = filesOf(join(cwd, '_site'))
  expectPublished(site)
  expect(site['team/index.parselet.xml']).toContain('<member>Person 2</member>')

  const [, fixed] = [await build(), await parselet(['check', '_site', '--source', '.', '--fix'], { cwd })]
  expect(filesOf(join(cwd, '_site'))).toEqual(site)
  expect(fixed, fixed.stdout).toMatchObject({ status: 0, stderr: expect.stringContaining('oda.md') })
  expect(read(cwd, 'oda.md')).toContain('*Bryology*, 2024. [pdf]({{ site.baseurl }}/people/sarro/moss.pdf)\n')
})

test.runIf(isOnPath('hugo')).each([[[]], [['--minify']]])(
  'after Hugo %j, its stripped comments count',
  async (flags) => {
    const cwd = folderOf({
      'config.toml': 'baseURL = "https://example.org/lab/"\ndisableKinds = ["taxonomy", "term", "RSS", "sitemap"]\n',
      'parselet.config.js': configOf(CONFIG),
      'layouts/_default/single.html':
        '<title>{{ .Title }}</title><link rel="canonical" href="{{ .Permalink }}"><main>{{ .Content }}</main>',
      'layouts/_default/list.html': '<main>{{ .Content }}{{ range .Pages }}<div>{{ .Content }}</div>{{ end }}</main>',
      'layouts/index.html': '{{ .Content }}{{ range (.Site.GetPage "/home").Resources }}{{ .Content }}{{ end }}',
      'layouts/shortcodes/rooms.html': '<ul><li>A101</li><li>B202</li></ul>',
      'content/_index.md':
        '+++\ntitle = "Lab"\n+++\nOur rooms:\n\n<!-- parselet: rooms:/{room:_val(#li)} -->\n{{< rooms >}}\n',
      'content/home/index.md': '---\nheadless: true\n---\n',
      'content/home/people.md':
        'Come and meet all of us.\n\n<!-- parselet: hosts:/{host:_val(#li)} -->\n- Oda Quill\n- Pim Sarro\n',
      'content/people/_index.md': '---\ntitle: People\n---\n',
      'content/people/Oda Quill.md': `+++\ntitle = "Oda"\nslug = "quill"\n+++\n<!-- parselet: #publications -->\n${HERONS}`,
      'content/people/sarro/index.md': `---\ntitle: Pim\n---\n- Birds\n- Moss\n\n## Papers\n\n<!-- parselet: #publications -->\n${HERONS}${MOSS}`,
      'content/papers.md': '---\ntitle: Papers\n---\nAll of them:\n\n<!-- parselet-list: papers -->\n\nAsk us.\n',
      'content/only.md': '---\ntitle: Only\n---\n<div parselet-list="papers"></div>\n',
      'content/raw.md': '---\ntitle: Raw\n---\nDropped:\n\n<ul parselet="#news"><li>2025-01-01 Unannounced</li></ul>\n',
      'content/later.md':
        '---\ndraft: true\n---\n<!-- parselet: #publications -->\n- O. Quill. “Unannounced.” *Birds*, 2026.\n',
    })
    await run(cwd, 'hugo', '--quiet', ...flags)
    const build = () => parselet(['build', 'public', '--source', '.'], { cwd })
    const { stderr } = await build()
    expect(stderr).toMatch(/^content\/people\/sarro\/index\.md:11:\d+: error: .*A Moss Atlas.*\[complete\]/m)
    expect(stderr).toMatch(/^content\/raw\.md:6:1: warning: .*\[lost-annotation\]/m)
    expect(stderr).toMatch(/\n1 error, 1 warning\n$/)
    const site = filesOf(join(cwd, 'public'))
    expectPublished(site)
    expect(site['index.parselet.xml']).toMatch(/<room>B202<.*<host>Pim Sarro</s)
    expect(site['only/index.html']).toMatch(/<main>.*Counting Herons.*<\/main>/s)
    expect(site['people/index.parselet.xml']).toBeUndefined()

    const [, fixed] = [await build(), await parselet(['check', 'public', '--source', '.', '--fix'], { cwd })]
    expect(filesOf(join(cwd, 'public'))).toEqual(site)
    expect(fixed, fixed.stdout).toMatchObject({ status: 0 })
    expect(read(cwd, 'content/people/Oda Quill.md')).toContain('“A Moss Atlas.” *Bryology*, 2024.')
  },
)

test.runIf(existsSync(astroPath))('the Astro integration reads every kind of page, and fails the build', async () => {
  const cwd = folderOf({
    'astro.config.mjs': `import mdx from '@astrojs/mdx'
      import parselet from 'parselet/astro'
      export default { site: 'https://example.org', base: '/lab', integrations: [mdx(), parselet()] }`,
    'parselet.config.js': configOf({ ...CONFIG, origin: undefined }),
    'src/pages/people/quill.md': `<!-- parselet: #publications -->\n${HERONS}`,
    'src/pages/people/sarro.mdx': `export const year = 2025\n\n## Papers\n\n{/* parselet: #publications */}\n\n${HERONS.replace('O. Quill', '<b>O.</b> Quill')}${MOSS}`,
    'src/pages/team.astro': `---\nconst names = ['Oda', 'Pim']\n---\n<ul parselet="team:/{member:_val(#li)}">\n{names.map((name) => <li>{name}</li>)}\n</ul>`,
    'src/pages/papers.astro': '<p>All of them:</p>\n<div parselet-list="papers" />\n<p>Ask us.</p>',
  })
  const { status, stderr } = await node([astroPath, 'build'], { cwd, env: { ASTRO_TELEMETRY_DISABLED: '1' } })
  expect(stderr).toMatch(/^src\/pages\/people\/sarro\.mdx:8:\d+: error: .*A Moss Atlas.*\[complete\]/m)
  expect([status, stderr]).toEqual([1, expect.stringContaining('Parselet found 1 error')])
  const site = filesOf(join(cwd, 'dist'))
  expectPublished(site)
  expect(site['people/sarro/index.parselet.xml']).toContain('<auth>O. Quill</auth>')
  expect(site['team/index.parselet.xml']).toContain('<member>Pim</member>')
})
