import type { Element, ElementContent, Properties } from 'hast'
import { toHtml } from 'hast-util-to-html'
import { groupBy } from '../../model/group.ts'
import type { Message } from '../../model/message.ts'
import type { DataNode } from '../../model/node.ts'
import { counted } from '../../model/wording.ts'
import { type Explanation, type Passage, type Span, tally, titleOf } from './model.ts'
import { HUES, STYLE } from './style.ts'

type Child = ElementContent | string | undefined

/** The page is built as a tree, so users' text cannot become markup. */
const h = (tagName: string, properties: Properties, ...children: (Child | Child[])[]): Element => ({
  type: 'element',
  tagName,
  properties,
  children: children
    .flat()
    .flatMap((child) => (typeof child === 'string' ? { type: 'text', value: child } : (child ?? []))),
})

/** One page that needs no other file and no script. */
export function explanationHtml(
  file: string,
  explanations: readonly Explanation[],
  messages: readonly Message[],
): string {
  const failuresFirst = explanations.toSorted((a, b) => Number(hasFailed(b)) - Number(hasFailed(a)))
  const links = failuresFirst.map((one, index) =>
    h('li', {}, h('a', { href: `#list-${index + 1}` }, `Line ${one.line}`), `: ${tally(one)}`),
  )
  const head = h(
    'head',
    {},
    h('meta', { charSet: 'utf-8' }),
    h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    h('title', {}, `${file}, explained`),
    h('style', {}, STYLE),
  )
  const main = h(
    'main',
    {},
    h('h1', {}, file),
    links.length > 1 ? h('nav', { ariaLabel: 'Lists' }, h('ul', {}, links)) : undefined,
    failuresFirst.map(section),
    messageList(messages),
  )
  return `<!doctype html>\n${toHtml(h('html', { lang: 'en' }, head, h('body', {}, main)))}\n`
}

const hasFailed = ({ passages }: Explanation): boolean => passages.some(({ stop }) => stop)

/** A failed entry tells its own story, so its message is not repeated here. */
function messageList(messages: readonly Message[]): Child {
  const items = messages
    .filter(({ ruleId }) => ruleId !== 'no-match')
    .map(({ fatal, line, reason, note }) =>
      h(
        'li',
        {},
        h('b', {}, `${fatal ? 'Error' : 'Warning'}${line ? `, line ${line}` : ''}: `),
        reason,
        note && h('pre', {}, note),
      ),
    )
  if (items.length === 0) return undefined
  return h(
    'details',
    { open: true, className: ['messages'] },
    h('summary', {}, counted(items.length, 'message')),
    h('ul', {}, items),
  )
}

function section(explanation: Explanation, index: number): Element {
  const { line, expression, passages } = explanation
  const labels = [...new Set(passages.flatMap(({ spans }) => spans.filter(isValue).map(({ label }) => label)))]
  const hueOf = (label: string): string[] =>
    labels.includes(label) ? [`hue-${labels.indexOf(label) % HUES.length}`] : []
  const failuresFirst = passages.toSorted((a, b) => Number(!a.stop) - Number(!b.stop))
  return h(
    'details',
    { open: true },
    h('summary', { id: `list-${index + 1}` }, h('h2', {}, `Line ${line}: ${tally(explanation)}`)),
    h('pre', { className: ['expression'] }, expression),
    h(
      'ol',
      {},
      failuresFirst.map((passage) => row(passage, hueOf)),
    ),
  )
}

const isValue = ({ kind }: Span): boolean => kind === 'value'

function row(passage: Passage, hueOf: (label: string) => string[]): Element {
  const { kind, line, node, stop } = passage
  const data =
    node &&
    dataList(node.shape.fields.length > 0 && node.value === '' ? [...node.attributes, ...node.children] : [node], hueOf)
  return h(
    'li',
    { className: [kind], tabIndex: 0 },
    h(
      'div',
      {},
      h('h3', {}, `Line ${line} · ${titleOf(passage)}`),
      h('p', { className: ['text'], dir: 'auto' }, markedText(passage, hueOf)),
    ),
    stop ? h('p', { className: ['reason'] }, stop.reason) : data,
  )
}

/** Cut wherever a span begins or ends, since spans may overlap. The innermost gives the colour, and each its label. */
function markedText({ text, spans, stop }: Passage, hueOf: (label: string) => string[]): Child[] {
  const sign = (at: number): Child[] =>
    stop?.at === at ? [h('span', { className: ['stop'] }, `expected ${stop.wanted}`)] : []
  const cuts = [...new Set([0, stop?.at ?? 0, text.length, ...spans.flatMap(({ start, end }) => [start, end])])].sort(
    (a, b) => a - b,
  )
  const starting = groupBy(spans, ({ start }) => start)
  let open: Span[] = []
  const parts = cuts.slice(1).flatMap((end, index) => {
    const start = cuts[index] as number
    open = [...open.filter((span) => span.end > start), ...(starting.get(start) ?? [])]
    const [inner] = open.toSorted((a, b) => a.end - a.start - (b.end - b.start))
    if (!inner) return [text.slice(start, end), ...sign(end)]
    const labels = open.filter((span) => span.end === end).map(({ label }) => h('small', {}, label))
    const className = isValue(inner) ? hueOf(inner.label) : [inner.kind.replace(' ', '-')]
    return [h('mark', { className }, text.slice(start, end), labels), ...sign(end)]
  })
  return [...sign(0), ...parts]
}

function dataList(nodes: readonly DataNode[], hueOf: (label: string) => string[]): Element {
  const rows = nodes.flatMap(({ label, shape, value, attributes, children }) => {
    const name = shape.isAttribute ? `@${label}` : label
    const parts = [...attributes, ...children]
    return [
      h('dt', { className: hueOf(name) }, name),
      h('dd', {}, value, parts.length > 0 ? dataList(parts, hueOf) : undefined),
    ]
  })
  return h('dl', {}, rows)
}
