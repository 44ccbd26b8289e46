import { expect, test } from 'vitest'
import { pageXml } from '../../plugin/data/xml.ts'
import { builtRendering } from '../../plugin/html/source-map.ts'
import { placeOf } from '../../plugin/model/origin.ts'
import { HtmlCache } from '../../plugin/site/kept-page.ts'
import { Site } from '../../plugin/site/site.ts'

const list = (item) => `<ul parselet="l:/{i:#li/[n:_val(#number)]}">\n<li>${item}</li>\n</ul>`

function pageOf(html, { above = '', ...rest } = {}) {
  const sources = () => [{ file: 'a.njk', text: `---\n${above}---\n${html}` }]
  return { rendering: builtRendering({ url: '/a/', file: 'a.njk', html, sources }), ...rest }
}

test('a page that is as it was keeps its extraction and the snapshot', () => {
  const site = new Site()
  const [{ page }, snapshot] = [site.setPage(pageOf(list(1))), site.snapshot()]
  expect(site.setPage(pageOf(list(1))).page).toBe(page)
  expect(site.snapshot()).toBe(snapshot)
})

test('new HTML, attributes or tags, and a removal, each give a new snapshot', () => {
  const site = new Site()
  const after = (input, query) => site.setPage(input) && site.snapshot().query(query)
  expect(after(pageOf(list(1)), '//n')).toEqual(['1'])
  expect(after(pageOf(list(2)), '//n')).toEqual(['2'])
  expect(after(pageOf(list(2), { attributes: { owner: 'Oda' } }), '//@owner')).toEqual(['Oda'])
  const tagged = pageOf(list(2), { attributes: { owner: 'Oda' }, tags: ['t'] })
  expect(after(tagged, { select: '//n', tags: 't' })).toEqual(['2'])
  site.removePage('/a/')
  expect(site.pages).toEqual([])
})

test('nodes and messages follow an edit that only moves lines', () => {
  const site = new Site()
  const { page } = site.setPage(pageOf(list(1)))
  site.setPage(pageOf(list(1), { above: 'a: 1\n' }))
  expect(placeOf(page.data[0].children[0].origin).start.line).toBe(5)

  expect(site.setPage(pageOf(list('pear'))).messages[0].line).toBe(4)
  expect(site.setPage(pageOf(list('pear'), { above: 'a: 1\n' })).messages[0].line).toBe(5)
})

test('a detached page has the same data', () => {
  const input = pageOf(list('1234567890123456'))
  expect(pageXml(new Site().setPage(input, { detach: true }).page)).toBe(pageXml(new Site().setPage(input).page))
})

test('the cache keeps pages within their share of memory, and reads the others again, once', () => {
  const cache = new HtmlCache(100_000)
  const reread = []
  const html = 'x'.repeat(2000)
  expect([cache.hasRoomFor({ html }), new HtmlCache(1000).hasRoomFor({ html })]).toEqual([false, true])
  const pages = [0, 1].map((number) => {
    const rendering = { url: `/${number}`, file: '', html }
    return cache.put(rendering, () => reread.push(number) && rendering)
  })
  expect([pages[1].html, pages[0].html, pages[0].html]).toEqual([html, html, html])
  expect(reread).toEqual([0])
})
