import { Scope } from '../../html/scope.ts'
import type { RecordField, RecordList } from '../../schema/records.ts'
import { labelFrom, labeller } from './spelling.ts'

const TAG_LABELS: Readonly<Record<string, string>> = {
  p: 'text',
  a: 'link',
  img: 'image',
  time: 'date',
  li: 'item',
  ul: 'list',
}

const LONGEST_CARD = 2000

/** The sections of a text repeat too, but are long, or far apart in length. */
export function areCards({ records }: RecordList): boolean {
  const lengths = records.map((record) => Scope.of(record).text.length).sort((a, b) => a - b)
  const [middle = 0, longest = 0] = [lengths[(lengths.length - 1) >> 1], lengths[Math.floor(lengths.length * 0.95)]]
  return longest <= Math.min(LONGEST_CARD, 3 * middle + 200)
}

/** For repeated blocks: a node for each part that most of them have, named after its class. */
export function cardProposals({ name, selector, fields }: RecordList): string[] {
  const unique = labeller()
  const members = fields.flatMap((field) => membersFor(field, fields, unique))
  if (members.length < 2) return []
  const isPlain = name === selector
  const label = (isPlain && name === 'div' ? undefined : labelFrom(name)) ?? 'item'
  const list =
    /[^s]$/.test(label) && /^[a-z]/.test(label) ? `${label.replace(/([^aeiou])y$/, '$1ie')}s` : `${label}-list`
  return [`${list}:/{${label}:#css(${isPlain ? `:scope > ${selector}` : selector})/[${members.join(', ')}]}`]
}

function membersFor(field: RecordField, all: readonly RecordField[], unique: (label: string) => string): string[] {
  const tag = /(\w+)[^ ]*$/.exec(field.selector)?.[1] ?? ''
  const isPlain = field.name === tag
  // A bare tag would also find that tag's elements which have a class, and so a field of their own.
  const hasTwin = isPlain && all.some(({ selector }) => selector.startsWith(`${tag}.`))
  const element = `#css(${field.selector}${hasTwin ? ':not([class])' : ''})`
  const byTag = /^h\d$/.test(tag) ? 'title' : (TAG_LABELS[tag] ?? tag)
  const label = unique((isPlain ? undefined : labelFrom(field.name.replace(/^.*__/, ''))) ?? byTag)
  const value = tag === 'img' ? `${element}_attr(src)` : `_val(${element})`
  if (field.repeats) return [`{${label}:${value}}`]
  const optional = field.required ? '' : '?'
  const member = `${label}${optional}:_anywhere(${value})`
  return tag === 'a' ? [member, `${unique('url')}?:_anywhere(${element}_attr(href))`] : [member]
}
