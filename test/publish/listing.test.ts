import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { describe, expect, test } from 'vitest'
import { parselet } from '../support/command.ts'
import { folderOf } from '../support/folder.ts'
import { papers, publish, select, textsOf } from './support.ts'

const MOSS = 'Oda Quill and Pim Sarro. “Moss on Old Walls.” <i>Journal of Field Notes</i>, vol. 12, pp. 1–9, 2024.'
const PAGES = {
  '/oda/': `<title>Oda Quill | Lab</title>${papers(
    `[3] <img src="moss.png" alt=""> <font color="red" id="x">${MOSS}</font> [<a href="#">abstract</a>] [<a href="moss.pdf">PDF</a>] [<a href="/code/">code</a>]
      <p>Abstract:</p><p>${'We looked at walls. '.repeat(20)}</p>`,
    'O. Quill. “Counting Herons.” <i>Journal of Estuaries</i>, to appear.',
    'O. Quill. “Why {{ Tides }} Close &lt;/script&gt; Tags.” <i>Journal of Coasts</i>.',
  )}`,
  '/pim/': `<title>Papers | Lab</title>${papers(`${MOSS} <a href="slides.pdf">Slides</a>`)}`,
}
const CONFIG = {
  people: ['Oda Quill'],
  queries: { all: { select: '//paper', distinct: true, prefer: '/oda/', group: '-year' } },
}
const { fill } = publish(PAGES, CONFIG)
const hrefsOf = (html) =>
  select('.parselet-entry :is(a, img)', html).map(({ properties }) => properties.href ?? properties.src)

describe('what a visitor sees', () => {
  test('headings follow the page in rank and language, and take no id of the page', () => {
    expect(textsOf('h2', fill().text)).toEqual(['To appear', '2024', 'Undated'])
    const { text } = fill(
      '<html lang="ja"><h2 id="all-2024">業績</h2><div parselet-list="all"></div><!-- parselet-list: all -->',
    )
    expect(textsOf('h3', text).slice(0, 3)).toEqual(['掲載予定', '2024', '日付不明'])
    const ids = select('[id]', text).map(({ properties }) => properties.id)
    expect(new Set(ids).size).toBe(7)
    expect(select('.parselet-list', fill('<p lang="fi"><!-- parselet-list: all -->').text)[0].properties.lang).toBe(
      'en',
    )
    const byType = publish(PAGES, { queries: { all: { select: '//paper', group: 'type' } } })
    expect(textsOf('h2', byType.fill().text)).toEqual(['Journal articles'])
  })

  test('an entry has its members marked, the links of every copy, its BibTeX and its sources', () => {
    const { text } = fill()
    expect(textsOf('.parselet-member', text)).toEqual(['O. Quill', 'Oda Quill', 'O. Quill'])
    expect(textsOf('.parselet-text', text)[1].trim()).toBe(MOSS.replace(/<.*?>/g, ''))
    expect(textsOf('.parselet-links > a', text)).toEqual(['PDF', 'code', 'Slides'])
    expect(textsOf('.parselet-sources', text)[1]).toBe('From: Oda Quill, Papers')
    expect(textsOf('.parselet-bibtex pre', text)[1]).toContain('title = {Moss on Old Walls}')
    expect(text).not.toMatch(/<font|id="x"/)
  })

  test('links lead to the same files from the listing’s page, wherever the site is served', () => {
    expect(hrefsOf(fill().text).slice(1, 5)).toEqual([
      '../oda/moss.png',
      '../oda/moss.pdf',
      '/code/',
      '../pim/slides.pdf',
    ])
    const underPath = publish(PAGES, { ...CONFIG, basePath: '/lab' }).fill().text
    expect(hrefsOf(underPath).slice(1, 5)).toEqual([
      '/lab/oda/moss.png',
      '/lab/oda/moss.pdf',
      '/lab/code/',
      '/lab/pim/slides.pdf',
    ])
  })

  test('page text stays text in the JSON-LD, and for a generator that runs afterwards', () => {
    const { text } = fill()
    const [json, ...others] = textsOf('script', text)
    expect(others).toEqual([])
    expect(JSON.parse(json)['@graph'][2]).toMatchObject({
      '@type': 'ScholarlyArticle',
      name: 'Why {{ Tides }} Close </script> Tags',
    })
    expect(text).not.toMatch(/\{[{%#]/)
  })

  test('rows, events, news and an empty result each read as text', () => {
    const pages = {
      '/': `<table parselet="rows:/{row:#row/[a:_val(#cell), b:_val(#cell)]}"><tr><td>pear</td><td><b>3</b></td></tr></table>
        <ul parselet="#news"><li>2025-03-05: We <a href="new/">moved</a> to a new building.</li></ul>
        <table parselet="#events"><tr><th>Date<th>Speaker<th>Title<tr><td>5 March 2025<td>Oda Quill<td>Counting Herons in Estuaries</table>`,
    }
    const site = publish(pages, {
      queries: { rows: '//row', news: '//item', events: '//event', none: '//row[a = "x"]' },
    })
    const listed = (name) => site.fill(`<div lang="en-GB" parselet-list="${name}"></div>`).text
    expect(textsOf('.parselet-text', listed('rows'))).toEqual(['pear 3'])
    expect(textsOf('.parselet-text', listed('news'))).toEqual(['5 March 2025 We moved to a new building.'])
    expect(hrefsOf(listed('news'))).toContain('../new/')
    expect(textsOf('.parselet-speaker', listed('events'))).toEqual(['Oda Quill'])
    expect(JSON.parse(textsOf('script', listed('events')))['@graph']).toMatchObject([
      { '@type': 'Event', startDate: '2025-03-05' },
    ])
    expect(textsOf('.parselet-empty', listed('none'))).toEqual(['Nothing is listed yet.'])
  })
})

test('a source is named by its owner, its title or its address, and a number on its own line is dropped', () => {
  const entry = papers(`12<br>${MOSS}<br><a href="a.pdf">PDF</a>`)
  const pages = {
    '/a/old/2024.html': `<h2>2024</h2>${entry}<h2>2023</h2>`,
    '/b/': `<title>Moss Lab | Field work</title>${entry}`,
    '/c/en/': `<title>Moss Lab</title>${entry}`,
    '/c/ja/': `<title>Moss Lab</title>${entry}`,
  }
  const { text } = publish(pages, { people: ['Pim Sarro'] }).fill()
  expect(textsOf('.parselet-sources a', text)).toEqual(['old/2024', 'Field work', 'c/en', 'c/ja'])
  expect(select('.parselet-text br', text)).toEqual([])
  expect(textsOf('.parselet-text', text)).toEqual([MOSS.replace(/<.*?>/g, '')])
})

test('what an XQuery builds is listed too, and a season is no month', () => {
  const queries = {
    built: { xquery: '//paper[year][1] ! <row><a>{ string(year) }</a><b>x &amp; y</b></row>' },
    words: { xquery: '"<a>", "b"' },
    count: 'count(//paper)',
    seasons: { select: '//paper[year]', group: '"2010-11"' },
  }
  const site = publish(PAGES, { queries, outputs: { '/a.atom': 'built', '/a.ics': 'words', '/a.csv': 'words' } })
  const listed = (name) => site.fill(`<!-- parselet-list: ${name} -->`)
  expect(textsOf('.parselet-text', listed('built').text)).toEqual(['2024 x & y', '2024 x & y'])
  expect(textsOf('.parselet-text', listed('words').text)).toEqual(['<a>', 'b'])
  expect(listed('count').messages).toMatchObject([{ reason: 'queries.count: Expected records, not a number' }])
  expect(textsOf('h2', listed('seasons').text)).toEqual(['2010-11'])
  expect(site.files['a.csv']).toBe('value\r\n<a>\r\nb\r\n')
})

describe('styles', () => {
  const citesOf = (style, entries, options) => {
    const queries = { all: { select: '//paper', style } }
    const { site } = publish({ '/': papers(...entries) }, { people: ['Pim Sarro', '山田 太郎'], queries, ...options })
    return site
      .snapshot()
      .named('all')
      .map(({ _cite }) => _cite.replace(/<strong class="parselet-member">(.*?)<\/strong>/g, '[$1]'))
  }

  test.each([
    ['apa', 'Quill, O., &amp; [Sarro, P.] (2024). Moss on Old Walls. <i>Journal of Field Notes</i>, <i>12</i>, 1–9.'],
    ['ieee', 'O. Quill and [P. Sarro], “Moss on Old Walls,” <i>Journal of Field Notes</i>, vol. 12, pp. 1–9, 2024.'],
    ['vancouver', 'Quill O, [Sarro P]. Moss on Old Walls. Journal of Field Notes. 2024;12:1–9.'],
    [undefined, MOSS.replace('Pim Sarro', '[$&]')],
  ])('%s', (style, expected) => expect(citesOf(style, [MOSS])).toEqual([expected]))

  test('tags in a title stay text, and an entry that a style would misstate keeps its own markup', () => {
    const own = [
      'O. Quill et al. “Tide Logs.” <i>Coasts</i>, 2020.',
      '“Tide Logs” (with P. Quill). <i>Coasts</i>, 2020.',
      'see the <b>other</b> page',
    ]
    const entries = ['山田 太郎: 「新&lt;b&gt;タグ&lt;/b&gt;の研究」, 野鳥学会論文誌, 2023.', ...own]
    const [tagged, ...kept] = citesOf('ieee', entries)
    expect(tagged).toMatch(/^\[山田太郎\], “新&lt;b>タグ&lt;\/b>の研究/)
    expect(kept).toEqual(own)
  })

  test('a `.csl` file is followed, without its numbers, and a wrong one is named', () => {
    const csl = `<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0"><info/>
      <citation><layout><text variable="citation-number"/></layout></citation>
      <bibliography><layout><text variable="citation-number" suffix=". "/><text variable="title" font-weight="bold"/></layout></bibliography></style>`
    expect(citesOf('a.csl', [MOSS], { styleFiles: { 'a.csl': csl } })).toEqual(['<b>Moss on Old Walls</b>'])
    expect(() => citesOf('a.csl', [MOSS], { styleFiles: { 'a.csl': '<html>' } })).toThrow('<bibliography> in a.csl')
    expect(() => citesOf('mla', [MOSS])).toThrow('Expected `apa`, `ieee`, `vancouver` or a `.csl` file')
  })
})

describe('filling a page', () => {
  const withoutListings = (text) => text.replace(/\r?\n<div class="parselet-list".*?<\/script>\r?\n<\/div>/gs, '')

  test('only the listing is written, and a second time changes nothing', () => {
    const piece = fc.constantFrom(
      ...[
        '<div parselet-list="all"></div>',
        '<UL Data-Parselet-List=all> </UL>',
        '<!--parselet-list:all-->',
        '<p parselet-list="all">',
      ],
      ...[
        '<div>',
        '</div>',
        '<p>',
        'text',
        '\r\n',
        '<table><tr><td>',
        '<!-- <div parselet-list="x"></div> -->',
        '<script>"<!-- parselet-list: x -->"</script>',
      ],
    )
    const check = (pieces) => {
      const page = pieces.join('')
      const { text } = fill(page)
      expect(withoutListings(text)).toBe(page)
      expect(fill(text).text).toBe(text)
    }
    fc.assert(fc.property(fc.array(piece, { maxLength: 8 }), check), { seed: 1, numRuns: 200 })
  })

  test('an earlier listing is replaced, also after a formatter, but not after an edit by hand', () => {
    const earlier = publish({ '/pim/': PAGES['/pim/'] }, CONFIG).fill().text
    expect(fill(earlier).text).toBe(fill().text)
    expect(fill(earlier.replaceAll('<li', '\n    <li').replaceAll('“', '&ldquo;')).text).toBe(fill().text)
    const edited = earlier.replace('Old Walls', 'Older Walls')
    expect(fill(edited)).toMatchObject({
      text: edited,
      messages: [{ fatal: true, reason: expect.stringContaining('edited by hand') }],
    })
  })

  test('an element with content, or an unknown query, is reported at its line', () => {
    const text = '<div parselet-list="all">Mine</div>\n<div parselet-list="al"></div>'
    expect(fill(text)).toMatchObject({
      text,
      messages: [
        { line: 1, reason: expect.stringContaining('empty element') },
        { line: 2, reason: expect.stringContaining('Did you mean `all`?') },
      ],
    })
  })

  test('in Markdown, code is left alone and the page goes on after the listing', () => {
    const source =
      '## Papers\n`<!-- parselet-list: x -->`\n```\n<!-- parselet-list: x -->\n```\n<!-- parselet-list: all -->\n## After\n'
    const { text, messages } = fill(source, { isMarkdown: true })
    expect(messages).toEqual([])
    const html = new MarkdownIt({ html: true }).render(text)
    expect([textsOf('h2', html), textsOf('h3', html).length]).toEqual([['Papers', 'After'], 3])
    expect(fill(text, { isMarkdown: true }).text).toBe(text)
  })

  test('`build` never reads its own listing, even under `attach`', async () => {
    const config = {
      attach: [{ parselet: '#publications' }],
      queries: { all: '//paper' },
      outputs: { '/all.html': 'all' },
    }
    const cwd = folderOf({
      'index.html': `<h1>Publications</h1><ul><li>${MOSS}</li></ul><div parselet-list="all"></div>`,
      'parselet.config.js': `export default ${JSON.stringify(config)}`,
    })
    const build = async () => {
      expect((await parselet(['build', '.'], { cwd })).status).toBe(0)
      return ['index.html', 'all.html'].map((file) => readFileSync(join(cwd, file), 'utf8'))
    }
    const first = await build()
    expect(await build()).toEqual(first)
    expect(first.map((html) => select('.parselet-entry', html).length)).toEqual([1, 1])
  })
})
