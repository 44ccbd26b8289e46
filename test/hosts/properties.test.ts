// Seeded properties of the code that compares a page with what a transform or a generator made of it.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { markdown } from '../../plugin/html/markdown.ts'
import { verbatimRendering } from '../../plugin/html/rendering.ts'
import { restored } from '../../plugin/io/built-page.ts'
import { withoutTemplateData, withPlainTagsRun } from '../../plugin/io/generators.ts'
import { Site } from '../../plugin/site/site.ts'
import { heldAgainst } from '../../plugin/site/withheld.ts'

const RUNS = { seed: 2027, numRuns: 150 }
const word = fc.constantFrom(
  'Oda',
  'Quill',
  'moss',
  '"tide"',
  "heron's",
  '山田',
  'R&amp;D',
  '3x4',
  '(c)',
  'a--b',
  'office',
)
const words = fc.array(word, { minLength: 1, maxLength: 4 }).map((all) => all.join(' '))
const entries = fc
  .array(words, { minLength: 2, maxLength: 6 })
  .map((all) => all.map((text, at) => `${text}, room ${at}`))
const EXPRESSION = 'l:/{e:#li/[name:_val(#v)\\,, place:_val(#v)]}'
const listOf = (items) => `<ul parselet="${EXPRESSION}">\n${items.map((item) => `  <li>${item}</li>\n`).join('')}</ul>`
const site = new Site()
const extract = (html) => site.setPage({ rendering: verbatimRendering('/', 'a.html', html) })
const placesIn = (page) => page.data.flatMap(({ children }) => children).map(({ children }) => children.at(-1).value)

const typeset = (text) =>
  text
    .replace(/"(\w+)"/g, '“$1”')
    .replaceAll("'", '&rsquo;')
    .replaceAll('--', '–')
    .replaceAll('(c)', '©')
    .replaceAll('3x4', '3×4')
    .replaceAll('ffi', 'ﬃ')
    .replaceAll(' ', '&nbsp;')

test('typography and minifying withhold nothing, and taking out an entry withholds just that', () => {
  fc.assert(
    fc.property(entries, fc.nat(), (items, pick) => {
      const { page } = extract(listOf(items))
      const written = (kept) => listOf(kept.map(typeset)).replace(/\n\s*|<\/li>/g, '')
      expect(heldAgainst(page, written(items)).withheld).toEqual([])
      const index = pick % items.length
      expect(placesIn(heldAgainst(page, written(items.toSpliced(index, 1))).page)).toEqual(
        placesIn(page).toSpliced(index, 1),
      )
    }),
    RUNS,
  )
})

test('a stripped annotation comes back above its own list, even among lists that are alike', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(entries, fc.boolean()), { minLength: 1, maxLength: 4 }), (lists) => {
      const sections = lists.map(
        ([items, isAnnotated], at) =>
          `## Part ${at}\n\n${isAnnotated ? `<!-- parselet: ${EXPRESSION} -->\n` : ''}${items.map((item) => `- ${item}\n`).join('')}`,
      )
      const body = sections.join('\n')
      const page = (content) => `<nav><ul><li>Oda Quill</li></ul></nav><main>${content.replaceAll('\n', '')}</main>`
      const built = page(
        markdown()
          .render(body)
          .replace(/<!--.*?-->/g, ''),
      )
      const { toExtract, toPublish, messages } = restored(built, [{ file: 'a.md', text: body, body }], '')
      expect([toExtract, toPublish, messages]).toEqual([page(markdown().render(body)), built, []])
    }),
    RUNS,
  )
})

test('no broken template syntax gets a whole tag into the data', () => {
  const piece = fc.constantFrom(
    '{{ n }}',
    '{% if a %}',
    '{% endif %}',
    '{% comment %}',
    '{{',
    '%}',
    '{{< x >}}',
    'Oda',
    '<li>',
    ', ',
  )
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      const html = withPlainTagsRun(`<ul parselet="l:/{e:_val(#li)}"><li>${pieces.join('')}</ul>`, '')
      const values = withoutTemplateData(extract(html), '.').page.data.flatMap(({ children }) =>
        children.map(({ value }) => value),
      )
      expect(values.join('\n')).not.toMatch(/\{\{ n \}\}|\{% \w+( a)? %\}|\{\{< x >\}\}/)
    }),
    RUNS,
  )
})

test('on a long page, every disguised address is withheld and every name stays', () => {
  const items = Array.from({ length: 300 }, (_, at) => `Member ${at}, member${at}@example.org`)
  const { withheld } = heldAgainst(extract(listOf(items)).page, listOf(items).replaceAll('@', ' [at] '))
  expect(withheld.map(({ value }) => value)).toEqual(items.map((item) => item.split(', ')[1]))
})
