import fc from 'fast-check'
import { parseXmlDocument } from 'slimdom'
import { expect, test } from 'vitest'
import { pageJson } from '../../plugin/data/plain.ts'
import { pageXml, xmlPathFor } from '../../plugin/data/xml.ts'
import { Snapshot } from '../../plugin/query/snapshot.ts'
import { extract } from '../support/extract.ts'

const awkward = fc.constantFrom(
  '<',
  '&',
  '"',
  ']]>',
  '\0',
  '\x0b',
  '\r',
  '\t',
  '\n',
  '\ud800',
  '\uffff',
  '𠮷',
  'a',
  ' ',
)
const text = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 1 })) })
const allowed = (given) => given.replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '')

test('the XML is well-formed and holds the values, whatever a page or its front matter has', () => {
  const roundTrips = (entry, owner) => {
    const html = `<ul><li>x${entry.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</li></ul>`
    const page = { ...extract(html, 'list:/{item:_val(#li)}').page, url: `/${owner}`, attributes: { owner } }
    const root = parseXmlDocument(pageXml(page)).documentElement
    expect(root.getAttribute('owner')).toBe(allowed(owner))
    expect(root.firstElementChild.firstElementChild.textContent).toBe(pageJson(page).list.item[0])
    const built = new Snapshot([page]).xquery('<a b="{ //@owner }">{ //item, comment { "-" } }</a>').text()
    expect(parseXmlDocument(built).documentElement.getAttribute('b')).toBe(allowed(owner))
  }
  fc.assert(fc.property(text, text, roundTrips), { seed: 1, numRuns: 150 })
})

test('the shape follows from the expression, not from the data', () => {
  const expression = 'list:/{item:#li/[name:_val(#css(b)), tags:/{tag:_val(#css(i))}, note?:_val(#css(u))]}'
  const { page } = extract('<ul><li><b>A</b></li><li><b>B</b> <i>x</i> <u>y</u></li></ul>', expression)
  expect(pageJson(page)).toEqual({
    url: '/',
    list: {
      item: [
        { name: 'A', tags: { tag: [] } },
        { name: 'B', tags: { tag: ['x'] }, note: 'y' },
      ],
    },
  })
})

test('the XML lies beside its page', () => {
  expect(['a/index.html', 'v1.2/b.htm'].map(xmlPathFor)).toEqual(['a/index.parselet.xml', 'v1.2/b.parselet.xml'])
})
