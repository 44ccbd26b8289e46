// Shows an explanation as one HTML page, with no script.
import type { Element, ElementContent, Properties } from 'hast'
import { toHtml } from 'hast-util-to-html'
import { groupBy } from '../../model/collections.ts'
import type { Message } from '../../model/message.ts'
import type { DataNode } from '../../model/page.ts'
import { counted } from '../../model/wording.ts'
import {
  type Explanation,
  isDoubtful,
  type Passage,
  type Remark,
  type Span,
  sentenceOf,
  tally,
  titleOf,
} from './model.ts'

/** Clear of the red and amber that mean trouble. */
const HUES = [215, 145, 285, 185, 325, 95, 250]

const STYLE = `
:root { color-scheme: light dark; --page: #fff; --ink: #1c2128; --faint: #57606a; --rule: #d8dee4; --panel: #f6f8fa;
  --bad: #b3202c; --bad-ground: #fff1f0; --doubt: #8a5a00; --ground: 91%; --accent: 27% }
@media (prefers-color-scheme: dark) {
  :root { --page: #14181d; --ink: #e6edf3; --faint: #a0aab5; --rule: #353c45; --panel: #1e242b;
    --bad: #ff9492; --bad-ground: #33191c; --doubt: #e8bb55; --ground: 21%; --accent: 78% }
}
body { margin: 0; background: var(--page); color: var(--ink); font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
main { max-width: 72rem; margin: auto; padding: 1rem 1.5rem }
h1 { font-size: 1.4rem; margin: .25rem 0 .75rem }
h2 { font-size: 1.1rem; display: inline }
h3 { font-size: .8rem; margin: 0; color: var(--faint) }
details { margin: 1rem 0 }
summary { cursor: pointer }
:focus-visible { outline: 2px solid var(--ink); outline-offset: -2px }
pre { white-space: pre-wrap; margin: .25rem 0; font-size: .85rem }
.expression { background: var(--panel); padding: .6rem .75rem; border-radius: 6px; margin: .5rem 0 }
.messages { font-size: .9rem }
.messages ul { margin: .25rem 0 }
ol { list-style: none; margin: 0; padding: 0 }
ol > li { display: grid; grid-template-columns: 3fr 2fr; gap: .25rem 2rem; align-items: start; padding: .75rem;
  border-bottom: 1px solid var(--rule) }
@media (max-width: 44rem) { ol > li { grid-template-columns: 1fr } }
.text { margin: 0; line-height: 2; white-space: pre-line }
.failed { background: var(--bad-ground); box-shadow: inset 4px 0 var(--bad) }
.doubtful { box-shadow: inset 4px 0 var(--doubt) }
.omitted .text, .between .text { color: var(--faint); line-height: 1.6 }
.remark { margin: 0 0 .4rem; font-size: .9rem; color: var(--faint) }
.warning { color: var(--doubt) }
.failed h3, .failed .remark, .error { color: var(--bad) }
.stop { margin: 0 .25em; padding: .1em .4em; border-radius: 4px; background: var(--bad); color: var(--page); font-size: .8rem }
mark { padding: .1em .2em; border-radius: 4px; color: inherit; background: hsl(var(--hue) 65% var(--ground)) }
small { margin-inline-start: .45em; font-size: .7rem; font-weight: 600; white-space: nowrap }
small, dt { color: hsl(var(--hue) 75% var(--accent)) }
.unaccounted, .left-out { background: none; color: var(--faint); outline: 1px dotted }
.unaccounted { color: var(--doubt); outline: 2px dashed }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 .75rem; margin: 0; font-size: .9rem }
dt { font-weight: 600 }
dd { margin: 0 }
${HUES.map((hue, index) => `.hue-${index} { --hue: ${hue} }`).join('\n')}
`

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
  const remarks = explanations.flatMap((one) => [one, ...one.passages].flatMap((part) => part.remarks))
  const placed = new Set(remarks.map(({ text }) => text))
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
    messageList(messages.filter(({ reason }) => !placed.has(reason))),
  )
  return `<!doctype html>\n${toHtml(h('html', { lang: 'en' }, head, h('body', {}, main)))}\n`
}

const hasFailed = ({ passages }: Explanation): boolean => passages.some(({ kind }) => kind === 'failed')

/** The messages that stand beside no entry. */
function messageList(messages: readonly Message[]): Child {
  const items = messages.map(({ fatal, line, reason, note }) =>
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
  return h(
    'details',
    { open: true },
    h('summary', { id: `list-${index + 1}` }, h('h2', {}, `Line ${line}: ${tally(explanation)}`)),
    h('pre', { className: ['expression'] }, expression),
    explanation.remarks.map(remarkOf),
    h(
      'ol',
      {},
      passages.map((passage) => row(passage, hueOf)),
    ),
  )
}

/** Messages put names and expressions between backticks. */
const withCode = (text: string): Child[] =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? h('code', {}, part) : part))

const remarkOf = (remark: Remark): Element =>
  h('p', { className: ['remark', remark.severity] }, withCode(sentenceOf(remark)))

const isValue = ({ kind }: Span): boolean => kind === 'value'

function row(passage: Passage, hueOf: (label: string) => string[]): Element {
  const { kind, line, node, remarks } = passage
  const data =
    node &&
    dataList(node.shape.fields.length > 0 && node.value === '' ? [...node.attributes, ...node.children] : [node], hueOf)
  return h(
    'li',
    { className: isDoubtful(passage) ? [kind, 'doubtful'] : [kind], tabIndex: 0 },
    h(
      'div',
      {},
      h('h3', {}, `Line ${line} · ${titleOf(passage)}`),
      h('p', { className: ['text'], dir: 'auto' }, markedText(passage, hueOf)),
    ),
    h('div', {}, remarks.map(remarkOf), data),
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
