// What a build publishes: the site's own pages unchanged, the listings and outputs, and nothing that a page withholds.
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { node, parselet } from '../support/command.ts'
import { folderOf, writeFiles } from '../support/folder.ts'
import { build, eleventy, FRUIT, filesOf, frontMatter, project, stock } from './support.ts'

const people = (...entries) =>
  `<ul parselet="people:/{person:#li/[name:_val(#v)\\,, mail:_val(#v)]}">\n${entries.map((entry) => `<li>${entry}</li>\n`).join('')}</ul>\n`

test('Markdown plugins and shortcodes that keep state give the same pages as without the plugin', async () => {
  const markdown = (name) =>
    `${frontMatter({ layout: 'page.liquid' })}## Team\n\n{% count %} {% figure %} {% later %}\n\n<!-- parselet: ${FRUIT} -->\n- ${name}[^a], 1\n\n## Team {.again}\n\n[^a]: A note.\n`
  const files = {
    '_includes/page.liquid': '{% count %}{{ content }}{% figure %} {% count %} {% increment own %}',
    '_includes/page.njk': '{% count %}{{ content | safe }}{% figure %}',
    'a.njk': `${frontMatter({ layout: 'page.njk' })}{% count %}`,
    'b.md': markdown('fig'),
    'c.md': `${frontMatter({ layout: 'page.liquid' })}{% count %}`,
    'd.md': `${markdown('plum')}{% if collections.names.size > 99 %}Many{% endif %}`,
    'e.11ty.js': `export default function () { return this.count() + ${JSON.stringify(stock('kiwi, 1'))} }`,
  }
  const configFor = (plugin) => `import anchor from 'markdown-it-anchor'
    import attrs from 'markdown-it-attrs'
    import footnote from 'markdown-it-footnote'
    import parselet from 'parselet/eleventy'
    export default (config) => {
      config.amendLibrary('md', (md) => md.use(attrs).use(footnote).use(anchor, { permalink: anchor.permalink.linkInsideHeader() }))
      let [calls, slow] = [0, 0]
      config.addShortcode('count', () => String(++calls))
      config.addShortcode('later', async () => String(++slow))
      config.addShortcode('figure', function () { return 'Fig. ' + (this.page.figures = (this.page.figures ?? 0) + 1) })
      ${plugin ? "config.addPlugin(parselet, { queries: { names: '//name' } })" : ''}
    }`
  const paginated = {
    'each.njk': `${frontMatter({ pagination: { data: 'collections.names', size: 1, alias: 'name' }, permalink: '/each/{{ name }}/' })}`,
  }
  const [without, plain, early] = await Promise.all(
    [[false], [true], [true, paginated]].map(async ([plugin, more]) => {
      const cwd = folderOf({ ...files, ...more, 'eleventy.config.js': configFor(plugin) })
      expect(await eleventy([], { cwd })).toMatchObject({ status: 0, stderr: '' })
      return filesOf(join(cwd, '_site'))
    }),
  )
  expect(without['b/index.html']).toMatch(/id="team".*id="team-1".*Fig\. 2/s)
  expect(plain).toMatchObject(without)
  expect(early).toMatchObject(without)
  expect(Object.keys(early).filter((path) => path.startsWith('each/'))).toEqual(
    ['fig', 'kiwi', 'plum'].map((name) => `each/${name}/index.html`),
  )
})

test('listings and outputs come out in one build, through every transform, and go when they are not wanted', async () => {
  const config = {
    origin: 'https://example.org',
    queries: { papers: { select: '//paper', distinct: true }, titles: '//title' },
    outputs: { '/papers.bib': 'papers' },
    constraints: { links: { links: 'internal' } },
  }
  const files = {
    config,
    setup: `eleventyConfig.addTransform('mark', (html) => html.replaceAll('Herons', 'Herons\\u00ad'))
      eleventyConfig.addPlugin(HtmlBasePlugin)
      eleventyConfig.addPassthroughCopy('oda/*.pdf')`,
    'oda/herons.pdf': '',
    'oda/index.md':
      '<!-- parselet: #publications -->\n- O. Quill. “Counting Herons \\_\\_init\\_\\_ by \\*Two\\* Eyes.” *Birds*, 2025. [pdf](herons.pdf)\n',
    'papers.md': '# Papers\n\n<!-- parselet-list: papers -->\n\n[BibTeX](/papers.bib), [gone](/gone/)\n',
    'titles.md': '*All:* {% for title in collections.titles %}{{ title | escape }}{% endfor %}',
  }
  const { site, stderr, folder } = await build(files, ['--pathprefix=/lab/'])
  expect(stderr).toMatch(/^papers\.md:5:\d+: error: .*“\/gone\/”.*\n1 error\n$/s)
  expect(site['papers/index.html']).toMatch(/Counting Herons\u00ad.*href="\/lab\/oda\/herons\.pdf"/s)
  expect(site['papers/index.parselet.xml']).toBeUndefined()
  expect(site['papers.bib']).toContain('https://example.org/lab/oda/herons.pdf')
  expect(site['titles/index.html']).toBe('<p><em>All:</em> Counting Herons\u00ad __init__ by *Two* Eyes</p>\n')

  // `npm ci` empties node_modules, so nothing that is kept there may be needed to remove stale files.
  rmSync(join(folder, 'node_modules/.cache'), { recursive: true, force: true })
  writeFiles(folder, project({ ...files, config: { queries: config.queries, xml: false } }))
  expect(await eleventy(['--pathprefix=/lab/'], { cwd: folder })).toMatchObject({ status: 0, stderr: '' })
  expect(Object.keys(filesOf(join(folder, '_site')))).toEqual([
    'oda/herons.pdf',
    'oda/index.html',
    'papers/index.html',
    'titles/index.html',
  ])
})

test('what a transform takes out of a page is published nowhere else', async () => {
  const files = {
    config: {
      queries: { everyone: '//person' },
      outputs: { '/people.json': 'everyone' },
      constraints: {
        all: {
          each: { pages: '/sealed/', select: '//person' },
          in: { pages: '/open/', select: '//person' },
          key: 'name',
        },
      },
    },
    setup: `eleventyConfig.addTransform('hide', function (html) {
      if (this.page.url === '/sealed/') return '<form>Password</form><p data-sealed="' + btoa(html) + '"></p>'
      if (this.page.url === '/open/') return html.replace(/"(\\w+)"/g, '“$1”').replace(/\\n/g, '').replace('(c)', '©')
      if (this.page.url === '/cut/') return html.replace(/<li>Ilse Varnok, \\w+<\\/li>/, '')
      if (this.page.url === '/coded/') return html.replace('teo', '&#116;&#101;&#111;')
      return html.replaceAll('@', ' [at] ')
    })`,
    'sealed.html': people('Mirel Tasko, 555-0100'),
    'open.html': people('Bram "Tide" Hollen (c), room 12'),
    'cut.html': people('Ilse Varnok, upstairs', 'Ilse Varnok, in the lab'),
    'coded.html': people('Teo Brandel, teo@example.org'),
    'disguised.html': people('Oda Quill, oda@example.org'),
    'mails.njk': `${frontMatter({ permalink: 'mails.html' })}{{ { select: "//mail", pages: "/disguised/" } | parselet }}`,
    'phones.njk': '{{ { select: "//mail", pages: "/sealed/" } | parselet }}',
  }
  const { site, status, stderr, folder } = await build(files)
  expect(Object.values(site).join()).not.toMatch(/555-0100|Tasko|oda@|teo@|upstairs/)
  expect(stderr).not.toMatch(/555-0100.*\[withheld\]/)
  expect(JSON.parse(site['people.json'])).toEqual([
    { name: 'Teo Brandel' },
    { name: 'Ilse Varnok', mail: 'in the lab' },
    { name: 'Oda Quill' },
    { name: 'Bram "Tide" Hollen (c)', mail: 'room 12' },
  ])
  expect(site['mails.html']).toBe('oda [at] example.org')
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^phones\.njk: error: .*`mail`.*\/sealed\/.*\[withheld\]/m),
  ])
  expect(stderr.match(/^\S+(?=: warning: .*\[withheld\])/gm)).toEqual([
    'coded.html',
    'cut.html',
    'disguised.html',
    'sealed.html',
  ])

  const { stdout } = await parselet(['check', '--fix'], { cwd: folder })
  expect(stdout).toContain('open.html would show what a transform takes out of /sealed/')
  expect(readFileSync(join(folder, 'open.html'), 'utf8')).toBe(files['open.html'])
})

test('a CommonJS project needs no change, and an annotation that arrives through a bundle is read', async () => {
  const cwd = folderOf({
    'package.json': '{}',
    '.eleventy.js': `module.exports = (config) => { config.addBundle('html'); config.addPlugin(require('parselet/eleventy')) }`,
    'parselet.config.js': "export default { queries: { names: '//name' } }",
    'a.njk': `{% html %}${stock('fig, 1')}{% endhtml %}{% getBundle "html" %}`,
    'names.njk': '{{ collections.names }}',
  })
  const { status, stderr } = await eleventy([], { cwd })
  expect(filesOf(join(cwd, '_site'))['a/index.parselet.xml']).toContain('<name>fig</name>')
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^a\.njk: error: .*\[late-data\].*getBundle/s)])
})

test('an Eleventy that lacks a private part is refused at start-up, by name', async () => {
  const script = `import { register } from 'node:module'
    register('./rename.js', import.meta.url)
    const { default: Eleventy } = await import('@11ty/eleventy')
    await new Eleventy('.', '_site', { quietMode: true }).toJSON().catch((error) => console.log(error.message))`
  const rename = `export async function load(url, context, next) {
    const loaded = await next(url, context)
    return url.endsWith('/TemplateLayout.js') ? { ...loaded, source: String(loaded.source).replace(' renderPageEntry', ' renderLayoutPageEntry') } : loaded
  }`
  const cwd = folderOf(project({ 'run.js': script, 'rename.js': rename, 'a.html': stock('fig, 1') }))
  expect((await node(['run.js'], { cwd })).stdout).toContain('lacks `TemplateLayout.renderPageEntry`')
})
