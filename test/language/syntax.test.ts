import { expect, test } from 'vitest'
import { extract } from '../support/extract.ts'

const R = String.raw

/** The part of the expression that the caret is under. */
function marked({ note }) {
  const [expression, caret] = note.split('\n')
  return expression.slice(caret.indexOf('^'), caret.length)
}

test.each([
  ['a', 'Expected `:` after the label `a`', ''],
  ['a：_val(#v)', 'Expected `:` after the label `a`, not `：`', '：'],
  ['a:[b:_val(#v)]', 'Expected `/` before the children', '['],
  ['a:/[b:_val(#v)', 'Expected `]` to close the sequence', ''],
  ['a:/[b:_val(x),]', R`Write ${'`'}\,${'`'} for a comma`, ']'],
  ['a:/{b:#lii}', 'Did you mean `#li`?', '#lii'],
  ['a:/#citaton', 'Did you mean `#citation`?', '#citaton'],
  ['a:/{b:_vall(#v)}', 'Did you mean `_val`?', '_vall('],
  ['_x:_val(#v)', 'Those are reserved', '_x'],
  ['@a:_val(#v)', 'Expected an element outermost', '@a:'],
  ['a:/{@b:_val(#li)}', 'at most once', '@b:'],
  ['a:/[@b:_val(x), @b:_val(y)]', 'at most once', '@b:'],
  [R`a:_val((x)\1)`, 'without backreferences', R`\1`],
  ['a:(?<=x)y', 'without lookbehind', '(?<='],
  [R`a:_val(#v)\,?`, 'it would stay empty', '#v'],
  ['a:/[b:_val(#v), c?:_val(x)]', 'the member before it takes all', 'c?:'],
  ['a:#css', 'Expected an argument', '#css'],
  ['a:#css(a[)', 'Expected a CSS selector', '#css(a[)'],
  ['a:#heading(9)', '1 to 6', '#heading(9)'],
  ['a:[z-a]', 'from a lower character to a higher one', 'z-a'],
  ['a:x{3,1}', 'the smaller number first', '{3,1}'],
  [R`a:\p{Foo}`, 'Expected a Unicode property', R`\p{Foo}`],
  ['a:_attr()', 'the name of an attribute', '_attr()'],
])('%s is refused, with a caret', (expression, reason, culprit) => {
  const { messages, xml } = extract('<p>x y</p>', expression)
  expect(messages).toMatchObject([{ fatal: true, ruleId: 'expression', reason: expect.stringContaining(reason) }])
  expect(marked(messages[0])).toBe(culprit)
  expect(xml).toBe('')
})

test('a wrong expression leaves the other annotations alone, and all are reported', () => {
  const { xml, messages } = extract('<p parselet="a:(">1</p>\n<p parselet="b:_val(#v)">2</p>\n<p parselet="c">3</p>')
  expect(xml).toBe('<b>2</b>')
  expect(messages.map(({ line }) => line)).toEqual([1, 3])
})

test("a site's patterns and word lists are components", () => {
  const patterns = { room: R`[A-Z]\d{3}`, building: ['Main', 'Main Hall'] }
  const { xml, reasons } = extract('A101, Main  Hall', R`at:/[room:_val(#room)\,, in:_val(#building)]`, { patterns })
  expect([xml, reasons]).toEqual(['<at><room>A101</room><in>Main Hall</in></at>', []])
})

test("a site's expressions stand for groups and for whole expressions", () => {
  const expressions = { pair: '[key:_val(#v)=, value:_val(#v)]', pairs: 'pairs:/{pair:#li/#pair}' }
  expect(extract('<li>a = 1', '#pairs', { expressions }).xml).toBe(
    '<pairs><pair><key>a</key><value>1</value></pair></pairs>',
  )
})

test("a site's name replaces a ready-made expression or a text component", () => {
  const options = { patterns: { time: R`\d+h` }, expressions: { people: 'staff:/{hours:#li/[_:_val(#time)]}' } }
  expect(extract('<li>11h', '#people', options).xml).toBe('<staff><hours>11h</hours></staff>')
})

const CITATION = 'O. Quill. “Counting Herons.” <i>Journal of Birds</i>, 12(3), 2002.'

test.each([
  ['#li/[#citation, type:_const(talk)]', ['talk', 'talk'], false],
  ['#li/[type:_const(talk), #citation]', ['talk', 'talk'], false],
  ['#li/[_:/#citation, _:/[type:_const(talk)]]', ['talk', 'talk'], false],
  ['#li/[#citation, type?:_attr(class)]', ['poster', 'journal'], false],
  ['#li/[#citation, type:_const(a), type:_const(b)]', ['journal', 'a', 'b', 'journal', 'a', 'b'], true],
])("an expression's own field replaces that of #citation, where it is found: %s", (entry, types, repeats) => {
  const { xml, page } = extract(`<li class="poster">${CITATION}<li>${CITATION}`, `talks:/{talk:${entry}}`)
  expect(Array.from(xml.matchAll(/<type>(.*?)</g), ([, type]) => type)).toEqual(types)
  const { fields } = page.shapes[0].fields[0]
  expect(fields.find(({ label }) => label === 'type').repeats).toBe(repeats)
})

test("an expression's own attribute replaces the field of #citation with that name", () => {
  const { xml, reasons } = extract(`<li>${CITATION}`, 'talk:#li/[#citation, @type:_const(talk), @authors:_const(us)]')
  expect(reasons).toEqual([])
  expect(xml).toMatch(/^<talk type="talk" authors="us"><title>Counting Herons</)
  expect(xml).not.toContain('<type>')
})

test.each([
  [{ patterns: { room: 'a' }, expressions: { room: 'x:' } }, 'expressions.room: Expected a name of its own'],
  [{ patterns: { heading: 'a' } }, 'patterns.heading: Expected a name of its own'],
  [{ expressions: { loop: '[y:/#loop]' } }, 'expressions.loop: Expected `#loop` not to use itself'],
  [{ expressions: { li: 'x:_val(#v)' } }, 'expressions.li: Expected a name of its own'],
  [{ patterns: { room: '(' } }, 'patterns.room: Expected'],
  [{ attach: [{ select: 'a[', parselet: 'a:' }] }, 'attach[0].select: Expected a CSS selector'],
])('a wrong definition is refused by its key: %j', (options, message) => {
  expect(() => extract('', undefined, options)).toThrow(message)
})

test.each(['parselet: a:_val(#v)', 'Parselet：a:_val(#v)', 'parselet a:_val(#v)'])(
  '<!-- %s --> annotates',
  (comment) => {
    expect(extract(`<!-- ${comment} --><p>b`).xml).toBe('<a>b</a>')
  },
)

test('a comment about Parselet is no annotation, and one written as an attribute is an error', () => {
  expect(extract('<!-- parselet reads this: keep it tidy --><p>b')).toMatchObject({ xml: '', messages: [] })
  expect(extract('<!-- parselet="#links" --><p>b').messages).toMatchObject([{ fatal: true, ruleId: 'expression' }])
})

test('a paragraph that its list has closed draws a warning', () => {
  expect(extract('<p parselet="a:/{b:_val(#li)}"><ul><li>c</ul></p>').reasons).toEqual([
    'The annotated paragraph is empty',
  ])
})
