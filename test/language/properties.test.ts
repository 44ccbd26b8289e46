import fc from 'fast-check'
import { parseXmlDocument } from 'slimdom'
import { expect, test } from 'vitest'
import { pageXml } from '../../plugin/data/xml.ts'
import { resolveUrl } from '../../plugin/html/url.ts'
import { extract } from '../support/extract.ts'
import cases from './cases.json' with { type: 'json' }

const runs = (numRuns) => ({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: numRuns * Number(process.env.FUZZ_SCALE ?? 1),
})
const joined = (part, maxLength, gap = '') => fc.array(part, { minLength: 1, maxLength }).map((all) => all.join(gap))

const { pattern } = fc.letrec((tie) => {
  const single = fc.constantFrom('a', 'b', 'c', '1', '.', '[ab]', '[^a]', '\\d', '\\w')
  const quantifier = fc.constantFrom('', '', '*', '+', '?', '*?', '+?', '??', '{2}', '{1,3}', '{0,2}?')
  const group = fc.oneof(
    // JavaScript has a rule of its own for a round that matches nothing, so each round here takes something.
    fc.tuple(single, tie('pattern'), quantifier).map(([first, rest, times]) => `(?:${first}(?:${rest}))${times}`),
    tie('pattern').map((inner) => `(?:${inner})`),
    fc.tuple(fc.constantFrom('=', '!'), tie('pattern')).map(([kind, inner]) => `(?${kind}${inner})`),
  )
  const term = fc.oneof(
    { maxDepth: 2 },
    { weight: 4, arbitrary: fc.tuple(single, quantifier).map((parts) => parts.join('')) },
    { weight: 1, arbitrary: group },
    { weight: 1, arbitrary: fc.constantFrom('^', '$') },
  )
  return { pattern: joined(joined(term, 3), 2, '|') }
})

test('regular-expression text matches what JavaScript matches', () => {
  const property = fc.property(pattern, joined(fc.constantFrom(...'abc1'), 10), (source, text) => {
    const { page, messages } = extract(text, `found:_val(${source})`)
    expect(messages.filter(({ ruleId }) => ruleId === 'expression')).toEqual([])
    expect(page.data[0]?.value).toBe(new RegExp(source, 'u').exec(text)?.[0])
  })
  fc.assert(property, runs(2000))
})

const TOKENS = [
  ...'[]{}()/\\,:?|*+^$.@_#-" 、１\u0001\ud800',
  ...'|| \\, #v #li #a #name #names #date #sep #line #row #cell #column #combination #record #entry #section'.split(
    ' ',
  ),
  ...'#heading #citation #field(a) #css(b) _val( _before( _anywhere( _attr(href) _const(<&) x: y?: @z: _: {2,} (?='.split(
    ' ',
  ),
]

const mutated = fc
  .tuple(
    fc.constantFrom(...cases),
    fc.array(fc.tuple(fc.nat(), fc.nat(4), fc.constantFrom('', ...TOKENS)), { maxLength: 3 }),
  )
  .map(([{ expression = '#links' }, edits]) =>
    edits.reduce((text, [place, length, token]) => {
      const at = place % (text.length + 1)
      return text.slice(0, at) + token + text.slice(at + length)
    }, expression),
  )

test('any expression on any page gives well-formed XML and located messages', () => {
  const property = fc.property(
    fc.oneof(mutated, joined(fc.constantFrom(...TOKENS), 12)),
    fc.constantFrom(...cases),
    (expression, { html }) => {
      const { page, messages } = extract(html, expression)
      expect(parseXmlDocument(pageXml(page)).documentElement.nodeName).toBe('page')
      for (const { line, reason } of messages)
        expect([line > 0, reason]).toEqual([true, expect.not.stringMatching(/undefined|\[object/)])
    },
  )
  fc.assert(property, runs(3000))
})

test('links resolve as the URL standard says', () => {
  const parts = [
    'https://',
    'http://',
    'example.org',
    'Example.ORG',
    'xn--a',
    ':80',
    '/',
    '/',
    '.',
    '..',
    'a',
    '1',
    '?q',
    '#f',
    ' ',
    '%',
    'é',
    '\\',
  ]
  const property = fc.property(joined(fc.constantFrom(...parts), 6), (link) => {
    const base = 'https://other.example/docs/page.html'
    fc.pre(URL.canParse(link, base))
    expect(resolveUrl(link, base)).toBe(new URL(link, base).href)
    expect(new URL(resolveUrl(link, '/docs/page.html').replace(/^\//, 'https://other.example/')).href).toBe(
      new URL(link, base).href,
    )
  })
  fc.assert(property, runs(3000))
})
