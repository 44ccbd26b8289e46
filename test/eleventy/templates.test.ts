import { expect, test } from 'vitest'
import { build, frontMatter, stock } from './support.ts'

const SHOPS = {
  'north.html': frontMatter({ tags: 'shop' }) + stock('<b>peach</b>, 2', 'apple, 10'),
  'south.md': `# South\n\n${stock('<a href="../plums/">plum</a>, 5', 'Apple, 10')}`,
}
const queries = {
  fruit: { select: '//fruit', distinct: 'name', sort: 'name' },
  byCount: { select: '//fruit', distinct: 'name', group: '-count' },
}

test('the filter and the collections work in every template language, and so do .xq templates', async () => {
  const { site, stderr } = await build({
    ...SHOPS,
    config: { queries },
    'a.njk': `{% macro names(least) %}{% for f in "//fruit[count >= $n]" | parselet({ n: least }) %}{{ f.name }} {% endfor %}{% endmacro -%}
      {{ names(5) }}|{{ "//fruit[count = $n]/name" | parselet(n = 2) }}|{{ ({ select: "//name", sort: "-.", limit: 1 } | parselet)[0] }}`,
    'b.liquid': `{% assign found = "//fruit[count = $n]" | parselet: n: 5 %}{% for f in found %}{{ f._html }} {{ f._page.title }}{% endfor %}`,
    'c.md': '{% for f in collections.fruit %}- {{ f.name }} ({{ f._pages | size }})\n{% endfor %}',
    'd.11ty.js': `export default function ({ collections }) {
      return this.parselet({ select: '//fruit', tags: 'shop' }).map((f) => f._text) + '|' + collections.fruit.reverse()[0].name
    }`,
    'e.njk': `${frontMatter({ eleventyComputed: { total: '{{ collections.fruit.length }}' } })}{{ total }} {{ collections.fruit[0].name }}`,
    'keys.njk': '{% for name, _ in collections %}{{ name }} {% endfor %}',
    '_includes/frame.njk': '<title>{{ title }}</title>{{ content | safe }}',
    'total.xq': `${frontMatter({ layout: 'frame', title: 'Total', unit: '<kg>' })}<p>{ sum(//count), $unit }</p>`,
    'names.xq': `${frontMatter({ permalink: 'names.txt' })}string-join(//name[. != "Apple"], " &amp; ")`,
    'each.xq': `${frontMatter({
      layout: 'frame',
      pagination: { data: 'collections.fruit', size: 1, alias: 'one' },
      permalink: '/fruit/{{ one.name | upcase }}/',
      eleventyComputed: { title: 'On {{ one.name }}' },
    })}<p>{ count(//fruit[same(name, $one/name)]) }</p>`,
  })
  expect(stderr).toBe('')
  expect(site['a/index.html']).toBe('apple plum Apple |peach|plum')
  expect(site['b/index.html']).toBe('<a href="/plums/">plum</a>, 5 South')
  expect(site['c/index.html']).toBe('<ul>\n<li>apple (2)</li>\n<li>peach (1)</li>\n<li>plum (1)</li>\n</ul>\n')
  expect(site['d/index.html']).toBe('peach, 2,apple, 10|plum')
  expect(site['e/index.html']).toBe('3 apple')
  expect(site['keys/index.html'].split(' ').sort()).toEqual(['', 'all', 'shop'])

  // A `.xq` template takes front matter, layouts and pagination, and gives HTML or text.
  expect(site['total/index.html']).toMatch(/^<title>Total<\/title><p>27 &(?:lt|#x3C);kg(?:&gt;|>)<\/p>/)
  expect(site['names.txt'].trim()).toBe('peach & apple & plum')
  expect(site['fruit/APPLE/index.html'].trim()).toBe('<title>On apple</title><p>2</p>')
})

test('pagination over a query makes ordinary pages, even with a tag that a source has too', async () => {
  const pagination = { data: 'collections.byCount', size: 1, alias: 'group', addAllPagesToCollections: true }
  const { site, stderr } = await build({
    ...SHOPS,
    config: { queries },
    setup: `eleventyConfig.addCollection('everything', (api) => api.getAll())`,
    'linked.njk': `<a href="{{ 'south.md' | inputPathToUrl }}">South</a>${stock('fig, 1')}`,
    'paged.njk':
      frontMatter({ pagination: { data: 'collections.hidden', size: 1 } }) +
      stock('{{ pagination.items[0].fileSlug }}, 7'),
    'kiwi.md': frontMatter({ tags: 'hidden' }),
    '_includes/frame.njk': '[{{ content | safe }}]',
    'count.njk': `${frontMatter({ pagination, tags: 'shop', layout: 'frame', permalink: '/count/{{ group.key }}/' })}{{ group.items[0]._html | safe }}`,
    'map.njk': '{{ collections.shop.length }} {{ collections.all.length }} {{ collections.everything.length }}',
  })
  expect(stderr).toBe('')
  expect([1, 2, 7].map((count) => site[`count/${count}/index.html`])).toEqual([
    '[fig, 1]',
    '[<b>peach</b>, 2]',
    '[kiwi, 7]',
  ])
  expect(site['map/index.html']).toBe('6 11 11')
})

test('one build reports every misuse at its line, and exits with 1', async () => {
  const { status, stderr } = await build({
    ...SHOPS,
    config: { queries: { shop: '//stock', mine: '//fruit' } },
    setup: `eleventyConfig.addCollection('mine', () => [])`,
    'bad.md': `${frontMatter({ title: 'Bad' })}\n<!-- parselet: list:/{n:#li/[_:_val(#number)]} -->\n- 1\n- none\n`,
    'xpath.njk': `${frontMatter({})}\n{{ "//fruit[" | parselet }}`,
    'pair.liquid': '{{ "//fruit" | parselet: 5 }}',
    'loop.liquid':
      '{% raw %}{% for a in "//x" | parselet %}{% endraw %}\n{% for f in "//fruit" | parselet %}{% endfor %}',
    'wrong.xq': `${frontMatter({ title: 'Wrong' })}<p>\n{ $missing }</p>`,
  })
  expect(status).toBe(1)
  expect(stderr).toMatch(/^bad\.md:7:\d+: error: .*“none”/m)
  expect(stderr).toMatch(/^xpath\.njk:5:5: error: .*\[query\]/m)
  expect(stderr).toMatch(/^pair\.liquid:1:5: error: Expected named variables/m)
  expect(stderr).toMatch(/^loop\.liquid:2:1: error: Expected `assign`/m)
  expect(stderr).toContain('{% assign found = "//fruit" | parselet %}{% for f in found %}')
  expect(stderr).toMatch(/^wrong\.xq:5:\d+: error: .*missing/m)
  expect(stderr).toMatch(/^north\.html: error: .*`shop` is also a tag/m)
  expect(stderr).toContain('`mine` is also a collection')
  expect(stderr).toMatch(/\n7 errors\n$/)
})

test('text that a template turns into markup fails the build', async () => {
  const loop = (body) => `{% for note in collections.notes %}${body}\n{% endfor %}`
  const { status, stderr } = await build({
    config: { queries: { notes: '//note', quoted: '//note[3]' } },
    'notes.html': `<ul parselet="notes:/{note:_val(#li)}">
      <li>&lt;script>alert("hi")&lt;/script> &amp; co</li><li>&lt;b></li><li>a" onclick="x()</li><li>1 &lt; 2</li></ul>`,
    'escaped.liquid': `<b>Notes</b>${loop('<p title="{{ note | escape }}">{{ note | escape }}</p>')}`,
    'escaped-too.md': `**Notes**\n\n${loop('- {{ note | escape }}')}`,
    'nunjucks.njk': loop('<p>{{ note }}</p>'),
    'feed.liquid': frontMatter({ permalink: 'notes.txt' }) + loop('{{ note }}'),
    'raw.liquid': loop('<p>{{ note }}</p>'),
    'raw-too.md': loop('- Said {{ note }}'),
    'attribute.liquid': '<p title="{{ collections.quoted[0] }}">',
  })
  expect(status).toBe(1)
  const failed = [...stderr.matchAll(/^([\w.-]+):[\d:]+ error: Expected `\| escape`/gm)].map(([, file]) => file)
  expect(failed).toEqual(['attribute.liquid', 'raw-too.md', 'raw.liquid'])
  expect(stderr).toMatch(/notes\.html:2:\d+: the text is from here/)
})

test('a label that no expression produces draws a warning at the query', async () => {
  const { status, stderr } = await build({
    ...SHOPS,
    'typo.njk': '\n{{ "//friut" | parselet }}',
    'wrong.xq': 'sum(//cuont)',
  })
  expect(status).toBe(0)
  expect(stderr).toMatch(/^typo\.njk:2:5: warning: No expression can produce `friut`\. Did you mean `fruit`\?/)
  expect(stderr).toMatch(/^wrong\.xq:\d+:\d+: warning: No expression can produce `cuont`/m)
})

test('an .xq layout wraps a source, and may ask about it', async () => {
  const { site, stderr } = await build({
    '_includes/frame.xq': '<main>{ parse-html($content) }<p>{ sum(//count) }</p></main>',
    'shop.md': frontMatter({ layout: 'frame.xq' }) + stock('apple, 2', 'fig, 3'),
  })
  expect(stderr).toBe('')
  expect(site['shop/index.html']).toMatch(/^<main><ul .*<p>5<\/p><\/main>/s)
})
