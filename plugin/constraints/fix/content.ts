import type { ElementContent } from 'hast'
import { isBlock } from '../../html/elements.ts'
import { portableNodes } from '../../html/markup.ts'
import { Scope } from '../../html/scope.ts'
import type { DataNode } from '../../model/node.ts'
import type { Range } from '../../model/origin.ts'
import type { Page } from '../../model/page.ts'
import { type Entry, valuesOf, writtenFields } from './entry.ts'
import { rebased } from './links.ts'
import type { Newcomer } from './newcomer.ts'
import { NUMBER } from './numbering.ts'

export type Nodes = readonly ElementContent[]

const WRAPPER = /^(?:li|p|div|t[dhr]|d[dt]|article|section)$/
const TWINS = new Map(Object.entries({ em: 'i', i: 'em', strong: 'b', b: 'strong' }))
const TAGS_AROUND = /^((?:<[^/<>][^<>]*>\s*)*).*?((?:\s*<\/[^<>]*>)*)$/s

/** A range of the newcomer's page as it can stand in `page`, without the block around it. */
export function copied({ start, end }: Range, { entry, record }: Newcomer, page: Page): Nodes {
  const html = entry.layout.html.slice(start, end)
  return unwrapped(portableNodes(html, (link) => rebased(link, record.page.base, page.base)))
}

/** The whole entry, without the number that it has at home. */
export const copiedEntry = (newcomer: Newcomer, page: Page): Nodes =>
  unnumbered(copied(newcomer.entry.unit, newcomer, page))

/** A field's own markup; only its value if that is not what the markup reads as. */
export function fieldContent(nodes: readonly DataNode[], newcomer: Newcomer, page: Page): Nodes {
  const value = nodes.map((node) => node.value).join(', ')
  const markup = nodes[0] && nodes.length === 1 ? copied(nodes[0].origin, newcomer, page) : []
  return Scope.of(markup).value === value ? markup : [{ type: 'text', value }]
}

/** What a new item may hold, best first: the entry as it is written, or its values in the form of `model`. */
export function itemContents(newcomer: Newcomer, model: Entry | undefined, page: Page): Nodes[] {
  const { entry, record, isAlike } = newcomer
  const canCopy = isAlike && entry.unit.block?.element.tagName !== 'tr' && isTerm(entry) === isTerm(model)
  const isLone = !isAlike && record.node.value !== '' && (!model || writtenFields(model).size === 1)
  const copy = canCopy && copiedEntry(newcomer, page)
  const filled = model && filledIn(model, newcomer)
  return [
    ...(copy ? [restyled(copy, markupOf(model)), copy] : []),
    ...(filled ? [filled] : []),
    ...(isLone ? [fieldContent([record.node], newcomer, page)] : []),
  ]
}

const markupOf = (entry: Entry | undefined): string => entry?.layout.html.slice(entry.unit.start, entry.unit.end) ?? ''

/** A `dt` with its `dd`s. */
const isTerm = (entry: Entry | undefined): boolean => !entry?.unit.block && /^<dt\b/i.test(markupOf(entry))

/** Markdown gives `em` where a list in HTML has `i`, and that list's expression may ask for `i`. */
function restyled(nodes: Nodes, model: string): Nodes {
  const has = (tagName: string): boolean => new RegExp(`<${tagName}[\\s>]`, 'i').test(model)
  return nodes.map((node) => {
    if (node.type !== 'element') return node
    const twin = TWINS.get(node.tagName)
    const tagName = twin && has(twin) && !has(node.tagName) ? twin : node.tagName
    return { ...node, tagName, children: [...restyled(node.children, model)] }
  })
}

/** Nothing if the model has words, links or images of its own, which would be untrue of the newcomer. */
function filledIn(model: Entry, { fields }: Newcomer): Nodes | undefined {
  const { layout, unit } = model
  const slots = [...writtenFields(model)]
    .map(([label, nodes]) => ({
      ...layout.trimmed({ start: nodes[0]?.origin.start ?? 0, end: nodes.at(-1)?.origin.end ?? 0 }),
      value: valuesOf(fields, label).join(', '),
    }))
    .sort((a, b) => a.start - b.start)
  let [frame, markup, passed] = ['', '', unit.start]
  for (const { start, end, value } of slots) {
    if (start < passed || value === '') return undefined
    const [, open, close] = TAGS_AROUND.exec(layout.html.slice(start, end)) ?? []
    const before = layout.html.slice(passed, start) + open
    frame += before + close
    markup += before + value.replaceAll('&', '&amp;').replaceAll('<', '&lt;') + close
    passed = end
  }
  const rest = layout.html.slice(passed, unit.end)
  const hasOwn = /[\p{L}\p{N}]/u.test(Scope.of(portableNodes(frame + rest, String)).text)
  return hasOwn || /<(?:a|img)\b/i.test(frame + rest) ? undefined : unwrapped(portableNodes(markup + rest, String))
}

function unwrapped(nodes: Nodes): Nodes {
  const [only, another] = nodes.filter((node) => node.type !== 'text' || node.value.trim() !== '')
  const isWrapper = only?.type === 'element' && !another && isBlock(only) && WRAPPER.test(only.tagName)
  return isWrapper ? unwrapped(only.children) : nodes
}

const unnumbered = (nodes: Nodes): Nodes =>
  nodes.map((node, at) =>
    at === 0 && node.type === 'text' ? { ...node, value: node.value.replace(NUMBER, '') } : node,
  )
