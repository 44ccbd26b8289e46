import fc from 'fast-check'
import { expect, test } from 'vitest'
import { markdown } from '../../plugin/html/markdown.ts'
import { markdownSafe } from '../../plugin/html/markup.ts'
import { parseFragment } from '../../plugin/html/parse.ts'
import { Scope } from '../../plugin/html/scope.ts'
import { urlMatcher } from '../../plugin/html/url.ts'
import { pageOfFile } from '../../plugin/io/page-file.ts'
import { decode, encodingOf } from '../../plugin/io/text.ts'

const URLS = ['/', '/old.html', '/en/old.html', '/pubs/', '/pubs2/a/', '/people/', '/people/oda/']

test.each([
  ['/**/old*', ['/old.html', '/en/old.html']],
  ['**/old.html', ['/old.html', '/en/old.html']],
  ['/pubs*/**', ['/pubs/', '/pubs2/a/']],
  ['/people/*/', ['/people/oda/']],
  ['./people/**', ['/people/', '/people/oda/']],
  ['/', ['/']],
  ['/**', URLS],
  [['!/p*/**', '!/**/old*'], ['/']],
])('the glob %j', (glob, expected) => {
  expect(URLS.filter(urlMatcher(glob))).toEqual(expected)
})

test('text comes through Markdown as the same text, in an item and in a cell', () => {
  const scraps = [
    '*',
    '**',
    '_',
    '__',
    '`',
    '\\',
    '~~',
    '![',
    '[',
    ']',
    '(/a)',
    ':',
    '|',
    '# ',
    '- ',
    '1. ',
    '> ',
    '\n',
    '\n\n',
    ' ',
    'a',
    '<i>b</i>',
  ]
  const seen = (html) => {
    const { value, marks } = Scope.of(parseFragment(html).children)
    return [value, marks.map(({ element }) => element.tagName).join(' ')]
  }
  const property = fc.property(fc.array(fc.constantFrom(...scraps), { maxLength: 8 }), (parts) => {
    const html = `${parts.join('')}z`.trim()
    expect(seen(markdown().render(`- ${markdownSafe(html)}`))).toEqual(seen(`<ul><li>${html}</ul>`))
    expect(seen(markdown().render(`|${markdownSafe(html)}|\n|-|`))).toEqual(
      seen(`<table><thead><tr><th>${html}</table>`),
    )
  })
  fc.assert(property, { seed: 15, numRuns: 300 })
})

test.each(['iso-8859-1', 'Shift_JIS'])('UTF-8 that declares %s is read as UTF-8, with a warning', (name) => {
  const text = `<html>\n<meta http-equiv="content-type" content="text/html; charset=${name}">Zoë 潮位`
  const { text: decoded, problem, warning } = decode(Buffer.from(text), 'a.html')
  expect([decoded, problem, encodingOf(Buffer.from(text), 'a.html')]).toEqual([text, undefined, 'UTF-8'])
  expect(warning).toMatchObject({
    fatal: false,
    line: 2,
    reason: `The file is UTF-8, and is read so, but it declares ${name}`,
  })
})

test("Hugo's front matter is read, or refused at its line", () => {
  const page = (matter) => pageOfFile({ file: 'a.md', url: '/', text: `+++\r\n${matter}\r\n+++\r\nText` })
  expect(page('draft = true\r\nlang = "fr"')).toMatchObject({
    matter: { draft: true },
    lang: 'fr',
    rendering: { html: '<p>Text</p>\n' },
  })
  expect(() => page('a = 1\r\nb =')).toThrow(expect.objectContaining({ ruleId: 'front-matter', line: 3 }))
})
