import { deepStrictEqual } from 'node:assert'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { pageXml } from '../../plugin/data/xml.ts'
import { Extractor } from '../../plugin/extract/extractor.ts'
import { endOf, startOf } from '../../plugin/html/elements.ts'
import { parseDocument, parseFragment, parseNodes } from '../../plugin/html/parse.ts'
import { parseQuickly } from '../../plugin/html/quick/index.ts'
import { verbatimRendering } from '../../plugin/html/rendering.ts'

const PAGE = `<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>Moss &amp; Co</title><base href="/lab/">
<style>li > b { color: teal }</style><script>if (a < b) write("<li>")</script></head>
<body class="home wide"><nav><a href="../">Up</a> <svg viewBox="0 0 1 1"><title>Icon</title><path d="M0 0"/></svg></nav>
<h2>Stock</h2><p>Fresh<br>today<div lang="de"><span><b parselet="n:_val(#number)">1.200</b></span></div>
<ul parselet="stock:/{fruit:#li/[name:_val(#v)\\,, count:_val(\\d+), from?:_val(#heading), url?:#a _attr(href)]}">
  <li><b>apple</b>, 10 <a href="a.html?x=1&amp;y=2"><img src=a.png alt=''></a></li>
  <LI hidden>pear&nbsp;&copy, 2
  <li><ruby>桃<rt>もも</ruby>, 3<ul><li>white</ul>
</ul>
<!-- parselet: t:/{r:#record/[item:_val(#field(Item)), {c:_val(#cell)}]} -->
<table><caption>Prices</caption><col span=2><tr><th>Item<th>Price<tr><td rowspan="2"><i>Tea</i><td>3</td></tr><tr><td><p>4</table>
<dl data-parselet="d:/{e:_val(#css(dt, dd > *))}"><dt>Room<dd><pre>
B204
east</pre><div>x</div></dl>
<form><select><option selected>a<optgroup label=g><option>b</select><textarea>
a&lt;</textarea><button>Go</button></form>
</body></html>
`
const NAMES = (
  'a b i font nobr span p div li ul ol dl dt dd h1 h2 table tbody thead tr td th caption colgroup col br hr img pre ' +
  'form button select option optgroup svg path title script style noscript textarea iframe ruby rt rp html head body ' +
  'template center o:p meta base input section address'
).split(' ')
const SCRAPS = [
  ...NAMES.flatMap((name) => [`<${name}>`, `</${name}>`]),
  ...['<', '>', '</', '/>', '"', "'", '=', '&', '&amp', '&#10;', '&#x1F33F;', '&notit;', ' ', '\n', '\r\n', '\r', '\0'],
  ...['x', ', 5', '<!--', '-->', '--!>', '<!-- c -->', '<?x?>', '<![CDATA[x]]>', '<!doctype html>', '</>', '<br/>'],
  ...[
    '<!-- parselet: n:_val(#v) -->',
    ' class="a  b"',
    ' hidden',
    ' colspan=2',
    ' accept="a, b,"',
    ' ID=1 id=2',
    ' parselet-ignore',
    ' lang=en',
    '<base href=/x/>',
  ],
]
const edit = fc.record({
  at: fc.nat(),
  cut: fc.constantFrom(0, 0, 0, 1, 5, 40),
  snap: fc.boolean(),
  text: fc.constantFrom(...SCRAPS),
})
const mutatedPage = fc.array(edit, { maxLength: 4 }).map((edits) =>
  edits.reduce((page, { at, cut, snap, text }) => {
    const start = snap ? page.indexOf('>', at % page.length) + 1 : at % page.length
    return page.slice(0, start) + text + page.slice(start + cut)
  }, PAGE),
)
const soup = fc.array(fc.constantFrom(...SCRAPS), { maxLength: 12 })
const inBody = fc.tuple(fc.constantFrom('', '<p>', '<ul><li><b>', '<table><tr><td>', '<dl><dd><div>'), soup)
const tagSoup = inBody.map(([opening, scraps]) => opening + scraps.join(''))
/** The number of pages that are really compared. Those on which the quick parser stands back do not count. */
const numRuns = 600 * Number(process.env.FUZZ_SCALE ?? 1)

function outline(node) {
  const { type, tagName, properties, value } = node
  return {
    type,
    tagName,
    properties,
    value,
    range: [startOf(node), endOf(node)],
    children: node.children?.map(outline),
  }
}

const extractor = new Extractor({})

function observed(tree, html) {
  const { page, messages } = extractor.extract(tree, { rendering: verbatimRendering('/', 'page.html', html) })
  const origins = (nodes) => nodes.map(({ origin, children }) => [origin.start, origin.end, origins(children)])
  const body = tree.children
    .find(({ tagName }) => tagName === 'html')
    .children.find(({ tagName }) => tagName === 'body')
  return {
    xml: pageXml(page),
    title: page.title,
    origins: origins(page.data),
    messages: messages.map(({ reason, place }) => [reason, place]),
    body: body.children.map(outline),
  }
}

test('a tidy page with optional tags left out takes the quick way', () => {
  expect(observed(parseQuickly(PAGE, 'annotated'), PAGE).xml).toContain('<url>/lab/a.html?x=1&amp;y=2</url>')
})

/** Markup that nests properly, with or without the end tags that HTML lets an author leave out. */
const { block: tidyBlock } = fc.letrec((tie) => {
  const some = (part) => fc.array(part, { maxLength: 3 }).map((parts) => parts.join(''))
  const attribute = fc.constantFrom(
    '',
    '',
    ' class="a b"',
    ' hidden',
    ' lang=de',
    ' parselet="l:/{i:#li/[t:_val(#v), h?:_val(#heading)]}"',
  )
  const element = (names, content, ends = [true]) =>
    fc
      .tuple(fc.constantFrom(...names), attribute, content, fc.constantFrom(...ends))
      .map(([name, attributes, inside, isClosed]) => `<${name}${attributes}>${inside}${isClosed ? `</${name}>` : ''}`)
  const text = fc.constantFrom('x', ' y\r\n', '&amp;', '<br>', '<!-- c -->', '<a href="/?a&b">z</a>')
  const inline = some(fc.oneof(text, element(['b', 'I', 'span'], text)))
  const optional = [true, false]
  return {
    block: fc.oneof(
      { maxDepth: 3 },
      element(['p', 'h2', 'h3'], inline),
      element(['div', 'section'], some(tie('block'))),
      element(['ul', 'OL'], some(element(['li'], fc.oneof(inline, tie('block')), optional))),
      element(['table'], some(element(['tr'], some(element(['td', 'th'], inline, optional)), optional))),
    ),
  }
})
const tidyPage = fc
  .array(tidyBlock, { maxLength: 4 })
  .map((blocks) => `<!doctype html><title>a</title>${blocks.join('\n')}`)

test.each([
  ['tidy pages', tidyPage, 1],
  ['mutated pages', mutatedPage, 1 / 3],
  ['tag soup', tagSoup, 1 / 3],
])('the quick parser agrees with the standard one on %s', (_, pages, leastShare) => {
  let tried = 0
  const agrees = (html) => {
    tried++
    const [whole, annotated] = [parseQuickly(html, 'whole'), parseQuickly(html, 'annotated')]
    const standard = whole || annotated ? observed(parseDocument(html), html) : undefined
    if (annotated) deepStrictEqual({ ...observed(annotated, html), body: standard.body }, standard)
    fc.pre(whole !== undefined)
    deepStrictEqual(observed(whole, html), standard)
  }
  fc.assert(fc.property(pages, agrees), { seed: 8, numRuns })
  expect(numRuns / tried).toBeGreaterThanOrEqual(leastShare)
})

test('an entry’s markup parses as the standard parser has it', () => {
  const bare = ({ type, tagName, properties, value, children }) => [
    type,
    tagName,
    properties,
    value,
    children?.map(bare),
  ]
  const slices = fc.tuple(fc.nat(PAGE.length), fc.nat(200)).map(([at, length]) => PAGE.slice(at, at + length))
  const agrees = (html) => {
    deepStrictEqual(parseNodes(html).map(bare), parseFragment(html).children.map(bare))
  }
  fc.assert(
    fc.property(
      fc.oneof(tagSoup, slices).map((html) => `<li>${html}`),
      agrees,
    ),
    { seed: 8, numRuns: numRuns * 2.5 },
  )
})
