import type { Element } from 'hast'
import type { Piece } from '../../components/component.ts'
import { isLink, newElement } from '../../html/elements.ts'
import { Scope } from '../../html/scope.ts'
import { selectAll } from '../../html/select.ts'
import { hasLetterOrDigit } from '../../model/characters.ts'
import { groupBy } from '../../model/group.ts'
import type { DataNode } from '../../model/node.ts'
import { findRecords, type RecordField, type RecordList } from '../../schema/records.ts'
import { labelFrom, labeller } from './spelling.ts'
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
const LONGEST_CARD = 2000
const SAMPLE = 20

/** Finds an element's most numerous like blocks: among its children or, where they stand in rows, among its entries. */
export function cardFinder(body: Element): (element: Element, entries: readonly Piece[]) => RecordList | undefined {
  const byContainer = groupBy(findRecords(body), ({ container }) => container)
  const best = (lists: readonly RecordList[] = []): RecordList | undefined =>
    lists
      .filter((list) => !/^(?:d[td]|tr)\b/.test(list.selector) && areCards(list))
      .sort((a, b) => b.records.length - a.records.length)[0]
  return (element, entries) => {
    const blocks = entries.flatMap((entry) => entry.element ?? [])
    const children = new Set(element.children)
    if (blocks.length === 0 || blocks.some((block) => children.has(block))) return best(byContainer.get(element))
    const row = newElement('div', blocks)
    return best(findRecords(row).filter(({ container, selector }) => container === row && selector !== 'div'))
  }
}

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
function areCards({ records }: RecordList): boolean {
  const lengths = records.map((record) => Scope.of(record).text.length).sort((a, b) => a - b)
  const [middle = 0, longest = 0] = [lengths[(lengths.length - 1) >> 1], lengths[Math.floor(lengths.length * 0.95)]]
  return longest <= Math.min(LONGEST_CARD, 3 * middle + 200)
}

/** For repeated blocks: a node for each part that most of them have, named after its class. */
export function cardProposals(cards: RecordList, element: Element): string[] {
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
    `${list}:/{${label}:#css(${isPlain && cards.container === element ? `:scope > ${selector}` : selector})/[${members.join(', ')}]}`,
  ]
}

function membersFor(field: RecordField, { fields, records }: RecordList, unique: (label: string) => string): string[] {
  const tag = /(\w+)[^ ]*$/.exec(field.selector)?.[1] ?? ''
  const isPlain = field.name === tag
  const found = records.slice(0, SAMPLE).flatMap((record) => selectAll(field.selector, record))
  const isWordless = found.every((part) => !hasLetterOrDigit(Scope.of(part).text))
  const hasImage = tag === 'img' || found.some((part) => selectAll('img', part).length > 0)
  // A bare tag would also find that tag's elements which have a class, and so a field of their own.
  const hasTwin = isPlain && fields.some(({ selector }) => selector.startsWith(`${tag}.`))
  const selector = `${field.selector}${hasTwin ? ':not([class])' : ''}`
  const member = (label: string, value: string, isOptional = !field.required): string =>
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
