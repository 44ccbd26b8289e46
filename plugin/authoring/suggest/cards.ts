// Proposes an expression for repeated blocks, such as cards, with a node for each of their parts.

import type { Element } from 'hast'
import type { Piece } from '../../components/component.ts'
import { childElements, isLink, isUnread, rankOf, signatureOf } from '../../html/elements.ts'
import { Scope } from '../../html/scope.ts'
import { selectAll } from '../../html/select.ts'
import { hasLetterOrDigit } from '../../model/characters.ts'
import { groupBy } from '../../model/collections.ts'
import type { DataNode } from '../../model/page.ts'
import { labelFrom, labeller } from './text.ts'
import type { Trial } from './trial.ts'

const TAG_LABELS: Readonly<Record<string, string>> = {
  p: 'text',
  a: 'link',
  div: 'text',
  span: 'text',
  time: 'date',
  li: 'item',
  ul: 'list',
}

/** Classes that say how a block looks, and not what it is. */
const LAYOUT = /^(?:col(?:umn)?|row|text|[mp][tblrxy]?|w|d|font|align|span\d+|center|left|right|clearfix)(?:$|-)/
const NO_CARD = /^(?:d[td]|tr|p|h\d)$/
const DEEPEST_FIELD = 4
const LONGEST_CARD = 2000
const SAMPLE = 20

/** Entries that are blocks of one tag and class, with the parts that most of them have. */
export interface Cards extends Named {
  readonly records: readonly Element[]
  readonly fields: readonly Field[]
}

interface Named {
  /** The first class, or else the tag. */
  readonly name: string
  readonly selector: string
}

/** A part of a card. Its selector finds it inside one card. */
interface Field extends Named {
  readonly isRequired: boolean
  readonly repeats: boolean
}

/** An element inside a card, with the index of that card. */
interface Part {
  readonly element: Element
  readonly card: number
}

/** The most numerous entries that are alike, if they are cards. */
export function cardsAmong(entries: readonly Piece[]): Cards | undefined {
  const blocks = entries.flatMap(({ element }) => (element && !NO_CARD.test(element.tagName) ? element : []))
  const [records] = alikeAmong(blocks, (block) => block).sort((a, b) => b.items.length - a.items.length)
  if (!records || records.items.length < 2 || !areOfOneSize(records.items)) return undefined
  const parts = records.items.map((element, card) => ({ element, card }))
  return { ...records.named, records: records.items, fields: fieldsIn(parts, parts.length, '', 1) }
}

/** Groups elements by tag and first class. A class that no other has, such as `post-12`, is data and does not count. */
function alikeAmong<Item>(
  items: readonly Item[],
  elementOf: (item: Item) => Element,
): { named: Named; items: Item[] }[] {
  const bySignature = groupBy(items, (item) => signatureOf(elementOf(item)))
  const keyOf = (item: Item): string => {
    const signature = signatureOf(elementOf(item))
    return (bySignature.get(signature)?.length ?? 0) > 1 ? signature : elementOf(item).tagName
  }
  return Array.from(groupBy(items, keyOf), ([key, alike]) => {
    const { tagName } = elementOf(alike[0])
    const name = key.slice(tagName.length + 1)
    return {
      named: name ? { name, selector: `${tagName}.${escaped(name)}` } : { name: key, selector: key },
      items: alike,
    }
  })
}

/** A class as a selector needs it: `w-1/2` is `w-1\/2`, and `2col` is `\32 col`. */
const escaped = (name: string): string =>
  name.replace(/^-?\d|[^\w\u0080-\uffff-]/g, (text) =>
    /\d/.test(text) ? `${text.slice(0, -1)}\\3${text.at(-1)} ` : `\\${text}`,
  )

/** The children that at least half of the cards have. One that only wraps other fields gives way to them. */
function fieldsIn(parents: readonly Part[], cardCount: number, path: string, depth: number): Field[] {
  const children = parents.flatMap(({ element, card }) =>
    childElements(element).flatMap((child) =>
      child.tagName === 'br' || isUnread(child) ? [] : { element: child, card },
    ),
  )
  return alikeAmong(children, ({ element }) => element).flatMap(({ named, items }) => {
    const cards = new Set(items.map(({ card }) => card)).size
    if (cards < Math.max(2, cardCount / 2)) return []
    const hasClass = named.name !== named.selector
    const selector = hasClass || !path ? named.selector : `${path} > ${named.selector}`
    const isWrapper = depth < DEEPEST_FIELD && items.every(({ element }) => !rankOf(element) && !hasOwnText(element))
    const inner = isWrapper ? fieldsIn(items, cardCount, selector, depth + 1) : []
    if (inner.length > (hasClass ? 1 : 0)) return inner
    return { name: named.name, selector, isRequired: cards === cardCount, repeats: items.length > cards }
  })
}

const hasOwnText = ({ children }: Element): boolean =>
  children.some((child) => child.type === 'text' && child.value.trim() !== '')

/** Whether the values hold nearly all the text of the entries, so that no part is dropped unseen. */
export function takesAll({ records }: Trial, entries: readonly Scope[]): boolean {
  const sizeOf = (text: string): number => text.replace(/[^\p{L}\p{N}]+/gu, '').length
  const taken = ({ label, value, children }: DataNode): number =>
    children.reduce((sum, child) => sum + taken(child), /^(?:url|image)\d*$/.test(label) ? 0 : sizeOf(value))
  const written = entries.reduce((sum, { text }) => sum + sizeOf(text), 0)
  const sizes = records.map(taken)
  return !sizes.includes(0) && sizes.reduce((sum, size) => sum + size, 0) >= 0.9 * written
}

/** The sections of a text repeat too, but are long, or far apart in length. */
function areOfOneSize(records: readonly Element[]): boolean {
  const lengths = records.map((record) => Scope.of(record).text.length).sort((a, b) => a - b)
  const [middle = 0, longest = 0] = [lengths[(lengths.length - 1) >> 1], lengths[Math.floor(lengths.length * 0.95)]]
  return longest <= Math.min(LONGEST_CARD, 3 * middle + 200)
}

/** For repeated blocks: a node for each part that most of them have, named after its class. */
export function cardProposals(cards: Cards, element: Element): string[] {
  const { name, selector, fields } = cards
  const unique = labeller()
  const members = fields.flatMap((field) => membersFor(field, cards, unique))
  if (members.length < 2) return []
  const isLinked = (record: Element): boolean => selectAll('a[href]', record).length > 0
  if (!members.some((member) => member.startsWith('url')) && cards.records.slice(0, SAMPLE).some(isLinked))
    members.push(cards.records.every(isLink) ? 'url:_attr(href)' : 'url?:_anywhere(#a _attr(href))')
  const isPlain = name === selector
  const label = ((isPlain && /^(?:div|li)$/.test(name)) || LAYOUT.test(name) ? undefined : labelFrom(name)) ?? 'item'
  const list =
    /[^s]$/.test(label) && /^[a-z]/.test(label) ? `${label.replace(/([^aeiou])y$/, '$1ie')}s` : `${label}-list`
  return [
    `${list}:/{${label}:#css(${isPlain && element.children.includes(cards.records[0] as Element) ? `:scope > ${selector}` : selector})/[${members.join(', ')}]}`,
  ]
}

function membersFor(field: Field, { fields, records }: Cards, unique: (label: string) => string): string[] {
  const tag = /(\w+)[^ ]*$/.exec(field.selector)?.[1] ?? ''
  const isPlain = field.name === tag
  const found = records.slice(0, SAMPLE).flatMap((record) => selectAll(field.selector, record))
  const isWordless = found.every((part) => !hasLetterOrDigit(Scope.of(part).text))
  const hasImage = tag === 'img' || found.some((part) => selectAll('img', part).length > 0)
  // A bare tag would also find that tag's elements which have a class, and so a field of their own.
  const hasTwin = isPlain && fields.some(({ selector }) => selector.startsWith(`${tag}.`))
  const selector = `${field.selector}${hasTwin ? ':not([class])' : ''}`
  const member = (label: string, value: string, isOptional = !field.isRequired): string =>
    field.repeats ? `{${unique(label)}:${value}}` : `${unique(label)}${isOptional ? '?' : ''}:_anywhere(${value})`
  const byTag = /^h\d$/.test(tag) ? 'title' : (TAG_LABELS[tag] ?? tag)
  const label = (isPlain || LAYOUT.test(field.name) ? undefined : labelFrom(field.name.replace(/^.*__/, ''))) ?? byTag
  const isLinked = tag === 'a' || (!field.repeats && found.some((part) => selectAll('a[href]', part).length > 0))
  return [
    ...(isWordless ? [] : [member(label, `_val(#css(${selector}))`)]),
    ...(isWordless && hasImage
      ? [member('image', `#css(${selector}${tag === 'img' ? '' : ' img'})_attr(src)`, true)]
      : []),
    ...(isLinked && (tag !== 'p' || !isPlain) && !field.repeats
      ? [member('url', `#css(${selector}${tag === 'a' ? '' : ' a'})_attr(href)`, true)]
      : []),
  ]
}
