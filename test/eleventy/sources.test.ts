import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderOf } from '../support/folder.ts'
import { build, eleventy, FRUIT, filesOf, frontMatter, NAMES, project, stock } from './support.ts'

const SHIFT_JIS_PEACH = Buffer.from([0x93, 0x8d])
const relisted = (query, label = 'copy') =>
  `<ul parselet="list:/{${label}:_val(#li)}">{% for name in "${query}" | parselet %}<li>{{ name }}</li>{% endfor %}</ul>`

const EVERY_KIND = {
  config: { attach: [{ pages: '/attached/', select: 'ol', parselet: FRUIT }], pageAttributes: ['owner'] },
  setup: `eleventyConfig.addPassthroughCopy({ legacy: 'old', 'loose/*.htm': 'flat' })
    eleventyConfig.ignores.add('legacy')
    eleventyConfig.addPreprocessor('drafts', '*', (data) => data.draft ? false : undefined)`,
  '_includes/outer.njk': `<ul parselet="${FRUIT}">{{ content | safe }}</ul>`,
  '_includes/inner.njk': `${frontMatter({ layout: 'outer' })}{{ content | safe }}`,
  '_includes/list.liquid': stock('included, 1'),
  '_includes/chosen.njk': stock('chosen, 1'),
  'attached.html': '<ol><li>attached, 1</li></ol>',
  'chosen.njk': '{% set part = "chosen.njk" %}{% include part %}',
  'data.njk': `${frontMatter({ lists: [{ html: stock('data, 1') }], owner: 'Oda' })}{{ lists[0].html | safe }}`,
  'draft.html': frontMatter({ draft: true }) + stock('draft, 1'),
  'excluded.html': frontMatter({ eleventyExcludeFromCollections: true }) + stock('excluded, 1'),
  'feed.njk': frontMatter({ permalink: 'feed.xml' }) + stock('feed, 1'),
  'included.md': '{% include "list" %}',
  'layout.html': `${frontMatter({ layout: 'inner' })}<li>layout, 1</li>`,
  'left-out.html': frontMatter({ parselet: false }) + stock('left out, 1'),
  'legacy/index.html': Buffer.concat([
    Buffer.from(`<meta charset="Shift_JIS"><ul parselet="${FRUIT}"><li>`),
    SHIFT_JIS_PEACH,
    Buffer.from(', 1</ul>'),
  ]),
  'loose/page.htm': stock('flat, 1'),
  'paged.njk':
    frontMatter({ kinds: ['one', 'two'], pagination: { data: 'kinds', size: 1, alias: 'kind' } }) +
    stock('{{ kind }}, 1'),
  'post.html': frontMatter({ tags: 'posts' }) + stock('post, 1'),
  'repeating.njk': '{% for post in collections.posts %}{{ post.content | safe }}{% endfor %}',
  'script.11ty.js': `export default () => ${JSON.stringify(stock('script, 1'))}`,
  'unwritten.html': frontMatter({ permalink: false }) + stock('unwritten, 1'),
}

test('data is found wherever Eleventy gets a page from', async () => {
  const { site, stderr } = await build({ ...EVERY_KIND, 'names.njk': NAMES })
  expect(stderr).toBe('')
  expect(site['names/index.html']).toBe(
    'attached chosen data excluded flat included layout 桃 one two post post script unwritten',
  )
  const beside = 'attached chosen data excluded included layout old paged/1 paged post repeating script'.split(' ')
  expect(Object.keys(site).filter((path) => path.endsWith('.parselet.xml'))).toEqual(
    [...beside.map((folder) => `${folder}/index.parselet.xml`), 'flat/page.parselet.xml'].sort(),
  )
  expect(site['data/index.parselet.xml']).toContain('<page url="/data/" owner="Oda">')
})

test('pages come out byte for byte as without the plugin', async () => {
  const files = project({
    ...EVERY_KIND,
    config: { ...EVERY_KIND.config, queries: { fruit: '//fruit' } },
    'menu.njk': `{% for item in collections.all | sort(false, false, "inputPath") %}{{ item.url }} {% endfor %}${stock('menu, 1')}`,
    'tags.njk': `${frontMatter({ pagination: { data: 'collections', size: 1, alias: 'tag' }, permalink: '/tags/{{ tag }}/', eleventyExcludeFromCollections: true })}`,
  })
  const plain = { ...files, 'eleventy.config.js': files['eleventy.config.js'].replace(/.*addPlugin\(parselet\)/, '') }
  const [withPlugin, without] = await Promise.all(
    [files, plain].map(async (each) => {
      const folder = folderOf(each)
      expect(await eleventy([], { cwd: folder })).toMatchObject({ status: 0, stderr: '' })
      return Object.entries(filesOf(join(folder, '_site')))
    }),
  )
  expect(withPlugin.filter(([path]) => !path.endsWith('.parselet.xml'))).toEqual(without)
  expect(without.length).toBeGreaterThan(15)
})

test('a path prefix, a minifier and a shortcode that annotates need no care', async () => {
  const { site, stderr } = await build(
    {
      setup: `eleventyConfig.addPlugin(HtmlBasePlugin)
        eleventyConfig.addTransform('minify', (html) => html.replace(/<!--.*?-->|\\n/gs, ''))
        eleventyConfig.addPairedShortcode('notes', (items) => '<ul parselet="notes:/{note:_val(#li)}">' + items + '</ul>')`,
      'shop.md': `<!-- parselet: links:/{link:#li/[url:#a _attr(href)]} -->\n- [Plums](plums/)\n`,
      'notes.njk': '{% notes %}<li>ripe</li>{% endnotes %}',
      'merged.njk':
        '{% for link in "//link" | parselet %}{{ link._html | safe }}{% endfor %} {{ "//note" | parselet }}',
    },
    ['--pathprefix=/lab/'],
  )
  expect(stderr).toBe('')
  expect(site['merged/index.html']).toBe('<a href="/lab/shop/plums/">Plums</a> ripe')
  expect(site['shop/index.parselet.xml']).toContain('<url>/shop/plums/</url>')
})

test('a page may hold data and ask for it, and make its data from other pages', async () => {
  const { site, stderr } = await build({
    'a.njk': `${stock('apple, 1')}{{ "//third" | parselet }}`,
    'b.njk': relisted('//second', 'third'),
    'c.njk': relisted('//fruit/name', 'second'),
  })
  expect(stderr).toBe('')
  expect(site['a/index.html']).toMatch(/<\/ul>\napple$/)
  expect(site['b/index.parselet.xml']).toContain('<third>apple</third>')
})

test.each([
  ['of one page', { 'a.njk': relisted('//name | //copy'), 'z.njk': relisted('//name', 'other') }, '/a/ (a.njk) is'],
  ['of two', { 'a.njk': relisted('//name | //b', 'a'), 'b.njk': relisted('//a', 'b') }, '/a/ (a.njk), /b/ (b.njk) is'],
  [
    'that `distinct` would hide',
    {
      config: { queries: { fruit: { select: '//fruit', distinct: 'name' } } },
      'z.njk': `<ul parselet="${FRUIT}">{% for f in collections.fruit %}<li>{{ f._text }}</li>{% endfor %}</ul>`,
    },
    '/z/ (z.njk) is',
  ],
  [
    'through pagination',
    {
      config: { queries: { names: '//name' } },
      'z.njk':
        frontMatter({ pagination: { data: 'collections.names', size: 9 } }) + stock('{{ pagination.items[0] }}, 1'),
    },
    '/z/ (z.njk)',
  ],
])('a cycle %s is an error that names the pages', async (_, files, names) => {
  const { status, stderr } = await build({ 'shop.html': stock('apple, 1'), ...files })
  expect(status).toBe(1)
  expect(stderr).toContain(`data of ${names}`)
  expect(stderr).toMatch(/cycle[\s\S]*\n1 error\n$/)
})

test('an annotation that no text gives away is reported, with its remedy', async () => {
  const files = (data) => ({
    setup: `eleventyConfig.addShortcode('list', () => atob('${btoa(stock('apple, 1'))}'))`,
    'shop.njk': `${frontMatter(data)}{% list %}`,
    'names.njk': NAMES,
  })
  const [unaided, aided] = await Promise.all([build(files({})), build(files({ parselet: true }))])
  expect(unaided.status).toBe(1)
  expect(unaided.stderr).toMatch(/^names\.njk:1:5: .* \/shop\/ \(shop\.njk\)[\s\S]*`parselet: true`/)
  expect(aided.site['names/index.html']).toBe('apple')
})

test('a source may paginate over a collection, and a listing over one that holds the merged pages', async () => {
  const over = (data, more) => frontMatter({ pagination: { data, size: 1, alias: 'item', ...more } })
  const { site, stderr } = await build({
    config: { queries: { names: '//name', byCount: { select: '//fruit', group: 'count' } } },
    setup: `eleventyConfig.addCollection('trees', (api) => api.getFilteredByGlob('trees/*'))`,
    'trees/fig.md': '',
    'trees/plum.md': '',
    'source.njk': over('collections.trees') + stock('{{ item.fileSlug }}, 1'),
    'importing.njk': frontMatter({ eleventyImport: { collections: ['names'] } }) + stock('kiwi, 2'),
    'merged.njk': `${over('collections.names', { addAllPagesToCollections: true })}{{ item }}`,
    'first.njk': `${over('collections.byCount[0].items')}{{ item.name }}`,
    'all.njk': `${over('collections.all', { size: 99 })}{% for page in item | sort(false, false, "url") %}{{ page.url }} {% endfor %}`,
  })
  expect(stderr).toBe('')
  expect(['merged', 'merged/1', 'merged/2', 'first/1'].map((path) => site[`${path}/index.html`])).toEqual([
    'kiwi',
    'fig',
    'plum',
    'plum',
  ])
  expect(site['all/index.html']).toBe(
    '/first/ /importing/ /merged/ /merged/1/ /merged/2/ /source/ /trees/fig/ /trees/plum/ ',
  )
})

test('a source’s shortcodes run once, and a page that one attachment leaves out is still read for another', async () => {
  const attach = [
    { pages: ['/old/**', '!/old/b/'], select: 'ul', parselet: FRUIT },
    { pages: '/old/b/', select: 'ol', parselet: FRUIT },
  ]
  const { site, stderr } = await build({
    config: { attach },
    setup: `let count = 0; eleventyConfig.addShortcode('number', () => String(++count))`,
    'old/a.html': '<ul><li>date, 7</ul>',
    'old/b.html': '<ol><li>fig, 8</ol>',
    'shop.njk': stock('apple, {% number %}', 'plum, {% number %}'),
    'all.njk': '{{ "//name" | parselet }} {{ "//count" | parselet }}',
  })
  expect(site['shop/index.html']).toBe(stock('apple, 1', 'plum, 2'))
  expect([stderr, site['all/index.html']]).toEqual(['', 'date,fig,apple,plum 7,8,1,2'])
})
