import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { markdown } from '../../plugin/html/markdown.ts'
import { builtRendering } from '../../plugin/html/source-map.ts'

const LIST = '<ul parselet="l:/{i:_val(#li)}">'
const LAYOUT = '<html>\n<nav><ul><li>Home</li><li>oak</li></ul></nav>\n<main>{{ content | safe }}</main>\n</html>\n'
const inLayout = (content) => LAYOUT.replace('{{ content | safe }}', () => content)

/** Where each match in the page was written: `file:line:column`, with `~` if that is not exact; and the text there. */
function locateAll(html, files, pattern) {
  const sources = Object.entries(files).map(([file, text]) => ({ file, text }))
  const rendering = builtRendering({ url: '/', file: sources[0].file, html, sources: () => sources })
  const places = [...html.matchAll(pattern)].map(({ 0: text, index }) =>
    rendering.locate({ start: index, end: index + text.length }),
  )
  return {
    at: places.map(({ file, start, exact }) => `${file}:${start.line}:${start.column}${exact ? '' : '~'}`),
    texts: places.map(({ file, start, end }) => files[file].slice(start.offset, end.offset)),
  }
}

const inMarkdown = (body, pattern, html = markdown().render(body)) =>
  locateAll(inLayout(html), { 'a.md': `---\ntitle: oak\n---\n${body}`, 'base.njk': LAYOUT }, pattern)

const ITEMS = /(?<=<main>.*)<li>.*?<\/li>/gs

describe('templates', () => {
  test('identical entries go to their own lines, below front matter and in the layout', () => {
    const body = `${LIST}\n<li>oak</li>\n  <li>oak</li>\n<li>oak</li>\n</ul>\n`
    const files = { 'a.njk': `---\ntitle: oak\n---\n${body}`, 'base.njk': LAYOUT }
    expect(locateAll(inLayout(body), files, /<li>oak<\/li>/g).at).toEqual([
      'base.njk:2:23',
      'a.njk:5:1',
      'a.njk:6:3',
      'a.njk:7:1',
    ])
  })

  test('tags that follow a loop in a layout go to their line there', () => {
    const layout =
      '<body><b>Tree club</b><nav>{% for u in menu %}<a>{{ u }}</a>{% endfor %}<a href="{{ url }}">{{ name }}</a></nav>\n<main><h1>{{ title }}</h1>{{ content }}</main>'
    const html =
      '<body><b>Tree club</b><nav><a>x</a><a href="/y">y</a></nav>\n<main><h1>Oak</h1><p>It grows.</p></main>'
    expect(locateAll(html, { 'a.md': 'It grows.', 'base.njk': layout }, /<main>/g).at).toEqual(['base.njk:2:1'])
  })

  test('an entry made by a loop gets the annotated element, even if a written one reads the same', () => {
    const source = `<h1>Trees</h1>\n${LIST}\n<li>oak tree</li>\n{% for t in trees %}\n<li>{{ t }}</li>\n{% endfor %}\n<li>ash tree</li>\n</ul>`
    const html = `<h1>Trees</h1>\n${LIST}\n<li>oak tree</li>\n\n<li>elm</li>\n\n<li>oak tree</li>\n\n<li>ash tree</li>\n\n<li>ash tree</li>\n</ul>`
    expect(locateAll(html, { 'a.njk': source }, /<li>.*<\/li>/g).at).toEqual([
      'a.njk:3:1',
      'a.njk:2:1~',
      'a.njk:2:1~',
      'a.njk:2:1~',
      'a.njk:7:1',
    ])
  })

  test('an entry that holds a value gets its own line, but not exactly', () => {
    const source = `${LIST}\n<li>{{ a }}</li>\n<li>{{ b }}</li>\n<li>plum, 3</li>\n</ul>`
    const html = `${LIST}\n<li>pear, 1</li>\n<li>fig, 2</li>\n<li>plum, 3</li>\n</ul>`
    expect(locateAll(html, { 'a.njk': source }, /<li>.*<\/li>/g).at).toEqual(['a.njk:2:1~', 'a.njk:3:1~', 'a.njk:4:1'])
    expect(locateAll(html, { 'a.njk': source }, /fig|plum/g).at).toEqual(['a.njk:3:1~', 'a.njk:4:5'])
  })

  test('an include is found, and is not exact if it is printed twice', () => {
    const part = `${LIST}\n<li>oak</li>\n<li>elm</li>\n</ul>\n`
    const unused = '<ol>\n<li>elm</li>\n<li>yew</li>\n<li>fir</li>\n</ol>'
    const files = { 'a.liquid': '<h1>A</h1>\n{% include "part" %}', 'unused.liquid': unused, 'part.liquid': part }
    expect(locateAll(`<h1>A</h1>\n${part}`, files, /<li>elm<\/li>/g).at).toEqual(['part.liquid:3:1'])
    expect(locateAll(part + part, files, /<li>elm<\/li>/g).at).toEqual(['part.liquid:3:1~', 'part.liquid:3:1~'])
  })

  test('comments and branches not taken are passed over', () => {
    const source = `${LIST}\n{# <li>oak</li> #}\n{% if no %}<li>yew</li>{% endif %}\n<li>oak</li>\n</ul>`
    expect(locateAll(`${LIST}\n\n\n<li>oak</li>\n</ul>`, { 'a.njk': source }, /<li>oak<\/li>/g).at).toEqual([
      'a.njk:4:1',
    ])
  })

  test('blocks may be printed in another order than they are written', () => {
    const source = '{% block b %}\n<p>second of two</p>{% endblock %}\n{% block a %}\n<p>first of two</p>{% endblock %}'
    const html = '\n<p>first of two</p>\n<p>second of two</p>'
    expect(locateAll(html, { 'a.njk': source }, /<p>.*<\/p>/g).at).toEqual(['a.njk:4:1', 'a.njk:2:1'])
  })

  test('a page that a program made is placed at the top of its file', () => {
    expect(locateAll('<ul><li>oak</li></ul>', { 'a.11ty.js': 'export default list' }, /oak/g).at).toEqual([
      'a.11ty.js:1:1~',
    ])
  })
})

describe('Markdown', () => {
  test('an item is its marker and all its lines', () => {
    const { at, texts } = inMarkdown('# oak\n\n* oak\n* [oak](/oak) &amp; **elm**\n  and ash\n* oak\n\nEnd\n', ITEMS)
    expect(at).toEqual(['a.md:6:1', 'a.md:7:1', 'a.md:9:1'])
    expect(texts).toEqual(['* oak', '* [oak](/oak) &amp; **elm**\n  and ash', '* oak'])
  })

  test('numbered, loose, quoted and nested lists, with CRLF', () => {
    const body = '1. 1\r\n\r\n2. 2\r\n\r\n> - oak\r\n>   - oak\r\n'
    expect(inMarkdown(body, /(?<=<main>.*)<li>/gs).at.map((at) => at.replace('~', ''))).toEqual([
      'a.md:4:1',
      'a.md:6:1',
      'a.md:8:3',
      'a.md:9:5',
    ])
  })

  test('a field is found at its column, past the same word in a link', () => {
    expect(inMarkdown('- [潮位](/2006/x), 2006\n', /(?<=, )2006/g)).toEqual({ at: ['a.md:4:18'], texts: ['2006'] })
  })

  test('rows and cells of a table', () => {
    const body = '| a | b |\n|---|---|\n| 1 | x \\| y |\n| 1 |   |\n1 | z\n'
    const rows = inMarkdown(body, /<tr>.*?<\/tr>/gs)
    expect(rows.at).toEqual(['a.md:4:1', 'a.md:6:1', 'a.md:7:1', 'a.md:8:1'])
    expect(rows.texts[1]).toBe('| 1 | x \\| y |')
    expect(inMarkdown(body, /<td>.*?<\/td>/g).texts).toEqual(['1', 'x \\| y', '1', '', '1', 'z'])
  })

  test('plugins that rewrite quotes, links and headings change nothing', () => {
    const body = '## Work\n\n- "Moss" -- http://example.org/a\n- elm\n'
    const html =
      '<h2 id="work">Work</h2>\n<ul>\n<li>“Moss” – <a href="http://example.org/a">http://example.org/a</a></li>\n<li>elm</li>\n</ul>\n'
    expect(inMarkdown(body, ITEMS, html).at).toEqual(['a.md:6:1', 'a.md:7:1'])
  })

  test('items made by a loop get the comment', () => {
    const comment = '<!-- parselet: l:/{i:_val(#li)} -->'
    const body = `Trees\n\n${comment}\n{% for t in trees %}\n- {{ t }}\n{% endfor %}\n`
    const html = markdown().render(`Trees\n\n${comment}\n\n- oak\n\n- elm\n\n`)
    for (const at of inMarkdown(body, ITEMS, html).at) expect(at).toMatch(/^a\.md:[68]:1~$/)
  })

  test('every item of any lists is at its own line, exactly', () => {
    const words = fc.constantFrom('oak', 'oak', '**oak**', '[oak](/elm)', '2006.', '梨', '"elm"', 'a & b', '`li`')
    const item = fc.array(words, { minLength: 1, maxLength: 3 }).map((all) => `- x${all.join(' ')}`)
    const list = fc.array(item, { minLength: 1, maxLength: 12 }).map((items) => `## oak\n\n${items.join('\n')}\n\n`)
    fc.assert(
      fc.property(fc.array(list, { minLength: 1, maxLength: 12 }), (lists) => {
        const body = lists.join('')
        const lines = body.split('\n').flatMap((line, index) => (line.startsWith('- ') ? `a.md:${index + 4}:1` : []))
        expect(inMarkdown(body, ITEMS).at).toEqual(lines)
      }),
      { seed: 1, numRuns: 100 },
    )
  })

  test('10,000 identical items each find their line', () => {
    const { at } = inMarkdown('- elm\n'.repeat(10_000), /<li>elm<\/li>/g)
    expect(at).toEqual(Array.from({ length: 10_000 }, (_, index) => `a.md:${index + 4}:1`))
  })
})

test('no source and no range makes it fail', () => {
  const piece = fc.constantFrom(
    ...'<li>|</li>|<ul>|- |\n|\r\n|{{|}}|{% for %}|{% endfor %}|oak| |---|>|梨'.split('|'),
    '|',
  )
  const text = fc.array(piece, { maxLength: 30, size: 'max' }).map((pieces) => pieces.join(''))
  fc.assert(
    fc.property(text, fc.constantFrom('a.md', 'a.njk'), fc.nat(40), fc.nat(40), (source, file, start, length) => {
      const html = file === 'a.md' ? markdown().render(source) : source
      const rendering = builtRendering({ url: '/', file, html, sources: () => [{ file, text: source }] })
      const place = rendering.locate({ start, end: start + length })
      expect(place.end.offset).toBeGreaterThanOrEqual(place.start.offset)
      expect(place.end.offset).toBeLessThanOrEqual(source.length)
    }),
    { seed: 1, numRuns: 500 },
  )
})

describe('other generators', () => {
  const page = (items) => `<main><ul>\n${items.map((item) => `<li>${item}</li>\n`).join('')}</ul></main>`

  test.each([
    ['Hugo', 'a.md', '+++\ntitle = "oak"\n+++\n{{< note >}}\n\n- oak\n- elm\n', ['a.md:6:1', 'a.md:7:1']],
    ['kramdown', 'a.md', '- [oak][1]{:target="_blank"}\n- elm\n{: .wide}\n\n[1]: /a/b.pdf\n', ['a.md:1:1', 'a.md:2:1']],
    ['MDX', 'a.mdx', '{/* oak */}\n\n- oak\n- elm\n', ['a.mdx:3:1', 'a.mdx:4:1']],
    [
      'Astro',
      'a.astro',
      '---\nconst a = 1\n---\n{a && <li>oak</li>}\n<ul>\n<li>oak</li>\n<li>elm</li>\n</ul>',
      ['a.astro:6:1', 'a.astro:7:1'],
    ],
  ])('the items of a %s source are at their own lines', (_, file, text, expected) => {
    expect(locateAll(page(['oak', 'elm']), { [file]: text }, ITEMS).at).toEqual(expected)
  })

  test.each([
    ['a.md', '- [oak]({{ site.baseurl }}/a.pdf)\n- elm\n', ['a.md:1:1', 'a.md:2:1']],
    ['a.html', '<ul>\n<li><a href="{{ url }}">oak</a></li>\n<li>elm</li></ul>', ['a.html:2:1', 'a.html:3:1']],
  ])('a template tag in an address leaves an item exact: %s', (file, text, expected) => {
    expect(locateAll(page(['<a href="/lab/a.pdf">oak</a>', 'elm']), { [file]: text }, ITEMS).at).toEqual(expected)
  })

  test('a footnote mark leaves an item exact', () => {
    const html = page(['oak<sup class="footnote-ref"><a href="#fn1">[1]</a></sup>', 'elm'])
    expect(locateAll(html, { 'a.md': '- oak[^old]\n- elm\n' }, ITEMS).at).toEqual(['a.md:1:1', 'a.md:2:1'])
  })

  test('an address is found without the base path that a template put before it', () => {
    const files = { 'a.md': 'Text\n\n[oak]({{ site.baseurl }}/files/a.pdf)\n' }
    expect(locateAll('<a href="/lab/files/a.pdf">oak</a>', files, /\/lab[^"]+/g).texts).toEqual(['files/a.pdf'])
  })
})
