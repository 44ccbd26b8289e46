import fc from 'fast-check'
import { expect, test } from 'vitest'
import { pageJson } from '../../plugin/data/plain.ts'
import { extract } from '../support/extract.ts'

function links(html) {
  const { page, reasons } = extract(html, '#links')
  return { found: pageJson(page).links.link, reasons }
}

const a = (name) => `<a href="/${name}">${name}</a>`
const link = (name, more) => ({ title: name, url: `/${name}`, ...more })

test.each([
  [
    'notes',
    `<li>${a('a')}: first<li>${a('b')}（二番）<li>${a('c')}.<li>・${a('d')} – .NET`,
    [link('a', { note: 'first' }), link('b', { note: '（二番）' }), link('c'), link('d', { note: '.NET' })],
  ],
  ['text on both sides', `<li>Maps: ${a('a')} (old)`, [link('a', { note: 'Maps (old)' })]],
  [
    'described links on one line',
    `<li>${a('a')} – old charts | ${a('b')} – tides`,
    [link('a', { note: 'old charts' }), link('b', { note: 'tides' })],
  ],
  [
    'links side by side',
    `<li>${a('a')} (x) | ${a('b')}, and ${a('c')}`,
    [link('a', { note: '(x)' }), link('b'), link('c')],
  ],
  ['a link inside a note', `<li>${a('a')} by ${a('b')}`, [link('a', { note: 'by b' })]],
  [
    'links in brackets after a description',
    `<li>${a('a')} - Tide tables. (${a('Demo')}, ${a('Source')})<li>${a('b')} (${a('Source')})`,
    [link('a', { note: 'Tide tables. (Demo, Source)' }), link('b', { note: '(Source)' })],
  ],
  [
    'a table of contents',
    `<ul><li><a href=#x>X</a><li><a href=#y>Y</a></ul><h2>X</h2><ul><li>${a('a')}<li><a href="javascript:top()">Up</a></ul>`,
    [link('a', { section: 'X' })],
  ],
  [
    'a link over an inner list',
    `<h2>X</h2><ul><li>${a('a')} top<ul><li>${a('b')}</ul></ul>`,
    [link('a', { note: 'top', section: 'X' }), link('b', { section: 'X' })],
  ],
  [
    'labels at depth',
    `<ul><li>X<ul><li>Y<ul><li>${a('a')}</ul><li>${a('b')}</ul></ul>`,
    [link('a', { section: 'Y' }), link('b', { section: 'X' })],
  ],
  ['terms', `<dl><dt>${a('a')}<dd>first<dt>${a('b')}</dl>`, [link('a', { note: 'first' }), link('b')]],
  [
    'rows',
    `<table><tr><td>Site<td>What<tr><td rowspan=2>${a('a')}<td>first<tr><td>${a('b')}</table>`,
    [link('a', { note: 'first' }), link('b', { note: 'a' })],
  ],
  [
    'descriptions below',
    `<p>${a('a')}<p>first<p>${a('b')}<p>second`,
    [link('a', { note: 'first' }), link('b', { note: 'second' })],
  ],
  [
    'headings that are links',
    `<h1>X</h1><h2>${a('a')}</h2><p>first<h2>${a('b')}</h2>`,
    [link('a', { note: 'first', section: 'X' }), link('b', { section: 'X' })],
  ],
  [
    'cards that are links',
    '<a href=/a><h3>a</h3><p>first</p></a><a href=/b><h3>b</h3></a>',
    [link('a', { note: 'first' }), link('b')],
  ],
  [
    'terms that label links',
    `<dl><dt>X:<dd>${a('a')}<dd>${a('b')} old<dt>Y<dd>${a('c')}</dl>`,
    [link('a', { section: 'X' }), link('b', { note: 'old', section: 'X' }), link('c', { section: 'Y' })],
  ],
  ['one link around a block', '<a href=/a><div>a</div></a>', [link('a')]],
  [
    'images',
    `<li><a href=/a><img alt=a></a><li><a href=/b><img></a> ${a('b')}<li><a href=/c><img></a>`,
    [link('a'), link('b'), link('c', { title: '/c' })],
  ],
  [
    'anchors and permalinks',
    `<h2><a name=x>X</a><a href=#x></a></h2><ul><li>${a('a')}</ul>`,
    [link('a', { section: 'X' })],
  ],
])('%s', (_, html, found) => {
  expect(links(html)).toEqual({ found, reasons: [] })
})

test('items without a link draw one warning', () => {
  const { found, reasons } = links(`<ul><li>Atlas<li>${a('a')}<li>Tides</ul>`)
  expect(found).toEqual([link('a')])
  expect(reasons).toEqual([expect.stringContaining('“Atlas” has no link and is left out, like 1 other entry')])
})

test('a table of contents is read where it is all that there is', () => {
  expect(links('<ul><li><a href=#x>X</a></ul>').found).toEqual([{ title: 'X', url: '/#x' }])
})

test('every link is found once or is in a note, in any markup', () => {
  const tags = 'ul ol li li dl dt dd p div table tr td th h2 h3 b font aside pre section'.split(' ')
  const tokens = [
    ...tags.flatMap((tag) => [`<${tag}>`, `</${tag}>`]),
    '<br>',
    '<hr>',
    '<div hidden parselet-hidden>',
    '<td rowspan=2>',
    '2020',
    'words ',
    ...Array(8).fill('LINK'),
  ]
  const property = fc.property(fc.array(fc.constantFrom(...tokens), { maxLength: 40, size: 'max' }), (parts) => {
    const urls = []
    const html = parts.join('').replace(/LINK/g, () => a(`to${urls.push(`to${urls.length + 1}x`)}x`))
    const { found } = links(html)
    const own = found.map(({ url }) => url.slice(1))
    const noted = urls.filter((name) => !own.includes(name) && found.some(({ note }) => note?.includes(name)))
    expect([...own, ...noted].sort(), html).toEqual(urls.sort())
  })
  fc.assert(property, { seed: 3, numRuns: 500 })
})
