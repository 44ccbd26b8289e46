// Order and equality in XQuery: by default those of named queries.
import { byCodeUnit, type Compare, type Sortable, valueOrder } from '../../../data/order.ts'
import { groupBy } from '../../../model/group.ts'
import { UsageError } from '../../../model/message.ts'
import { quote } from '../../../model/wording.ts'
import { textOf } from '../../variables.ts'
import { overlap } from '../../xpath/value.ts'
import { XmlNode } from '../nodes.ts'
import { flattened, type Natives, type Surroundings } from './definition.ts'

export const KEYS = 'keys'
export const CODEPOINT = 'http://www.w3.org/2005/xpath-functions/collation/codepoint'
const LANGUAGE = /^http:\/\/www\.w3\.org\/2013\/collation\/UCA(?:\?lang=([a-z]{2,3}(?:-\w{2,8})*))?$/

// In UTF-16, what lies beyond U+FFFF would come before full-width letters.
const liftSurrogates = (text: Sortable): string =>
  String(text).replace(/[\ud800-\uffff]/g, (unit) => (unit < '\ue000' ? '\uffff\uffff' : '\uffff\0') + unit)

const byCodePoint: Compare<Sortable> = (a, b) =>
  typeof a === 'number' && typeof b === 'number' ? a - b || 0 : byCodeUnit(liftSurrogates(a), liftSurrogates(b))

export function orderOf(collation: string, { order }: Surroundings): Compare<Sortable> {
  if (collation === KEYS) return order
  if (collation === CODEPOINT) return byCodePoint
  const language = LANGUAGE.exec(collation)
  if (language) return valueOrder(language[1])
  throw new UsageError(`The collation ${quote(collation)} is not supported`)
}

/** Gives one string for all the items that are equal. A number is never equal to a text. */
export function identityUnder(collation: string, { keys }: Surroundings): (item: unknown) => string {
  if (collation !== KEYS && collation !== CODEPOINT) {
    throw new UsageError(`The collation ${quote(collation)} is not supported for grouping`)
  }
  return (item) => {
    if (!isTextual(item)) return item instanceof Date ? `@${item.getTime()}` : String(item)
    return `"${collation === KEYS ? keys.of(wordsOf(item)) : item instanceof XmlNode ? item.string : item}`
  }
}

export const isTextual = (item: unknown): boolean => typeof item === 'string' || item instanceof XmlNode

const wordsOf = (item: unknown): string => (item instanceof XmlNode ? item.words : textOf(item))

export const keysOf = (items: readonly unknown[], { keys }: Surroundings): string[] =>
  items.map((item) => keys.of(wordsOf(item))).filter(Boolean)

export const EQUALITY: Natives = {
  spelling: ['xs:string: xs:string', ({ keys }, text) => keys.spelling(text)],
  'share-key': [
    'array(*), array(*): xs:boolean',
    (around, a, b) => overlap(new Set(keysOf(flattened(a), around)), new Set(keysOf(flattened(b), around))),
  ],
  'first-of-each': [
    'xs:anyAtomicType*, [xs:string]: xs:integer*',
    (around, items: unknown[], collation = CODEPOINT) => {
      const identityOf = identityUnder(collation, around)
      return [...groupBy(items.keys(), (at) => identityOf(items[at])).values()].map(([first]) => first + 1)
    },
  ],
}

export const COMPARING: Natives = {
  compare: [
    'xs:string?, xs:string?, [xs:string]: xs:integer?',
    (around, a, b, collation = KEYS) => (a === null || b === null ? null : Math.sign(orderOf(collation, around)(a, b))),
  ],
}
