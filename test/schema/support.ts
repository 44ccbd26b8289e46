import fc from 'fast-check'
import { verbatimRendering } from '../../plugin/html/rendering.ts'
import { inferSchema } from '../../plugin/schema/infer.ts'
import { readSchema, validatePage } from '../../plugin/schema/validate.ts'

export const renderingOf = (html) => verbatimRendering('/', 'page.html', html)

export const learn = (pages, options) => inferSchema(pages.map(renderingOf), options).text

/** A function from a page to its messages, each as `line: reason`. */
export function checker(text) {
  const schema = readSchema('s.rnc', text)
  return (html) => validatePage(schema, renderingOf(html)).map(({ line, reason }) => `${line}: ${reason}`)
}

export const asFiles = (pages, stem = 'p') => Object.fromEntries(pages.map((html, n) => [`${stem}${n}.html`, html]))

const TAGS = 'div div div p ul li dl dt dd table tr td th h1 h2 section article span a b br svg math o:p text'
const CLASSES = [
  'top',
  'card',
  'card wide',
  'wide card',
  'active',
  'item-1',
  'item-2',
  'w-1/2',
  '見出し',
  'a"b',
  '\\x{41}',
  '9',
]
const ATTRIBUTES = [
  ...CLASSES.map((name) => ` class='${name}'`),
  ' id=main',
  ' id="a b" class=top',
  ' style="color: red; margin: 0"',
  ' @click=go xlink:href=x',
]

const { node } = fc.letrec((tie) => ({
  node: fc.oneof(
    { maxDepth: 4, depthSize: 'medium' },
    fc.constantFrom('Tide', 'Ebb', ' '),
    tie('element'),
    tie('element'),
  ),
  element: fc.record({
    tag: fc.constantFrom(...TAGS.split(' ')),
    attributes: fc.oneof(fc.constant(''), fc.constantFrom(...ATTRIBUTES)),
    kind: fc.constantFrom('fixed', 'fixed', 'fixed', 'optional', 'repeated', 'worded'),
    children: fc.array(tie('node'), { maxLength: 4 }),
  }),
}))

function filled(template, roll) {
  if (typeof template === 'string') return template
  const { tag, attributes, kind, children } = template
  const copies = { optional: roll(2), repeated: 1 + roll(3) }[kind] ?? 1
  const copy = () => {
    const words = kind === 'worded' ? `Word ${roll(99)}` : ''
    const end = roll(60) === 0 ? '' : `</${tag}>`
    return `<${tag}${attributes}>${words}${children.map((child) => filled(child, roll)).join('')}${end}`
  }
  return Array.from({ length: copies }, copy).join('')
}

/** Pages of one random template, whose parts are optional, repeated or now and then left open. */
export const randomSection = fc
  .tuple(
    fc.array(node, { minLength: 1, maxLength: 5 }),
    fc.constantFrom(1, 2, 4, 6, 13),
    fc.integer({ min: 1, max: 1e6 }),
  )
  .map(([template, count, seed]) => {
    let state = seed
    const roll = (sides) => {
      state = (state * 48_271) % 2_147_483_647
      return state % sides
    }
    const page = () => `<!doctype html><title>T</title><body>${template.map((part) => filled(part, roll)).join('')}`
    return { pages: Array.from({ length: count }, page), others: Array.from({ length: 6 }, page) }
  })
