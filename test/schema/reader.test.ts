import fc from 'fast-check'
import { expect, test } from 'vitest'
import { UsageError } from '../../plugin/model/message.ts'
import { sections } from './sections.ts'
import { checker, learn } from './support.ts'

const withBody = (content) => `start = element html { element head { empty }, element body { ${content} } }\n`

test.each([
  ['element p { text }?', '<p>a', '<p>a<p>b'],
  ['element (p | div) { empty }+', '<p></p><div></div>', '<p>a'],
  ['element p { empty } & element hr { empty }', '<hr><p>', '<p>'],
  ['mixed { element b { "a" ~ \' b\' } }', 'x<b> a  b </b>y', '<b>a</b>'],
  ['element b { string "a" }', '<b>a</b>', '<b> a</b>'],
  ['element a { attribute href { text }, text }', '<a href=x>y</a>', '<a>y</a>'],
  ['element p { attribute class { list { "a", "b"? } } }', '<p class="b a">', '<p class="b">'],
  ['element p { attribute id { token - ("x" | "\\x{79}") } }', '<p id=z>', '<p id=y>'],
  ['element * - p { empty } # a comment\n', '<hr>', '<p>'],
])('a hand-written %s', (content, good, bad) => {
  const check = checker(withBody(content))
  expect(check(`<body>${good}`)).toEqual([])
  expect(check(`<body>${bad}`)).not.toEqual([])
})

test('a rule can be extended, and be named like a keyword', () => {
  const check = checker(`${withBody('\\div')}\\div = element div { empty }\n\\div |= element p { empty }`)
  expect(['<div>', '<p>', '<hr>'].map((html) => check(html))).toEqual([[], [], ['1: body: expected div, not hr']])
})

const RNG = 'xmlns="http://relaxng.org/ns/structure/1.0"'

test.each([
  ['', 's.rnc:1:1: The schema has no `start`.'],
  ['start = pgae\npage = empty', 's.rnc:1:9: No rule is named `pgae`. Did you mean `page`?'],
  ['start = a, b | c', 's.rnc:1:14: Expected parentheses where `,`, `|` and `&` are mixed.'],
  ['start = a\na = b\nb = a', 's.rnc:2:1: `a` refers to itself with no element in between.'],
  ['start = empty\nstart = empty', 's.rnc:2:1: `start` is defined twice.'],
  ['start = element p {\n  text', 's.rnc:2:7: Expected `}`, not the end of the file.'],
  ['start = empty\ndiv = empty', 's.rnc:2:1: `div` is a keyword. As the name of a rule, write `\\div`.'],
  ['include "other.rnc"', 's.rnc:1:1: Parselet does not read `include` in a schema.'],
  ['start = element p { xsd:date }', 's.rnc:1:21: Parselet does not read the datatype `xsd:date` in a schema.'],
  ['start = a，b', "s.rnc:1:10: Expected RELAX NG's compact syntax, not “，” (U+FF0C)."],
  [`start = ${'('.repeat(9999)}`, 's.rnc:1:210: Patterns are nested more than 200 deep.'],
  [
    `<grammar ${RNG}>\n<include href="x"/></grammar>`,
    's.rnc:2:1: Parselet does not read `<include>` here in a schema.',
  ],
  [`<grammar ${RNG}>\n<start></grammar>`, 's.rnc:2:8: Expected well-formed XML.'],
])('refusal %#', (text, message) => {
  expect(() => checker(text)).toThrow(message)
})

const PIECES = {
  rnc: [
    ...'{}(),|&?*+-~="\'\\#[:\n\0😀',
    '"""',
    '|=',
    '\\x{110000}',
    ' element ',
    ' list ',
    ' attribute ',
    ' token ',
    ' html ',
    ' empty ',
  ],
  rng: [
    ...'<>/"&:\0',
    '<empty/>',
    '<text/>',
    '<anyName/>',
    '<ref name="html"/>',
    '<choice/>',
    '<except/>',
    ' ns="x"',
    '<!--',
  ],
}

test.each(['rnc', 'rng'])('a damaged .%s is refused at a line, or else can be checked against', (format) => {
  const { pages } = sections.events
  const tokens = learn(pages, { format }).match(format === 'rnc' ? /[\w.-]+|[\s\S]/g : /<[^<>]*>|[^<]+/g)
  const inserted = fc.oneof(fc.constantFrom(...PIECES[format]), fc.constantFrom(...tokens), fc.constant(''))
  const edits = fc.array(fc.tuple(fc.nat(tokens.length), fc.nat(2), inserted), { minLength: 1, maxLength: 3 })
  const outcomes = { read: 0, refused: 0 }
  const property = fc.property(edits, (splices) => {
    const text = splices.reduce((all, splice) => all.toSpliced(...splice), tokens).join('')
    try {
      checker(text)(pages[0])
      outcomes.read++
    } catch (error) {
      if (!(error instanceof UsageError)) throw error
      expect(error.message).toMatch(/^s\.rnc:\d+:\d+: \S/)
      outcomes.refused++
    }
  })
  fc.assert(property, { seed: 10, numRuns: 600 })
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(30)
})

test.each([
  'element html { attribute xml:lang { "ja" }, element head { empty }, element body { empty } }',
  `<element name="html" ${RNG}><attribute name="xml:lang"><value>ja</value></attribute>
    <element name="head"><empty/></element><element name="body"><empty/></element></element>`,
])('a schema can require xml:lang, and need not mention it', (text) => {
  const check = checker(text)
  expect(check('<html xml:lang="ja"><body xml:lang="en">')).toEqual([])
  expect(check('<html xml:lang="en">')).toEqual(['1: html: expected xml:lang “ja”, not “en”'])
  expect(check('<html>')).toEqual(['1: html: missing xml:lang “ja”'])
})
