import type { TextMatch } from '../../components/component.ts'
import { emailAt, urlAt } from '../../components/exact/values/addresses.ts'
import { dateAt } from '../../components/exact/values/date.ts'
import { numberAt } from '../../components/exact/values/number.ts'
import { quotedAt } from '../../components/exact/values/quoted.ts'
import { yearAt } from '../../components/exact/values/year.ts'

/** A kind of value that a column or a part of an entry can be. */
export interface Kind {
  readonly label: string
  readonly pattern: string
  read(text: string, at: number, lang: string): TextMatch | undefined
}

const written =
  (form: RegExp): Kind['read'] =>
  (text, at) => {
    const match = form.exec(text.slice(at))
    return match ? { end: at + match[0].length } : undefined
  }

/** The more particular come first. */
const KINDS: readonly Kind[] = [
  { label: 'year', pattern: '#year', read: yearAt },
  {
    label: 'date',
    pattern: '#date',
    read: (text, at, lang) => [dateAt(text, at, lang)].find((match) => !match?.isFaint),
  },
  {
    label: 'time',
    pattern: '\\d+:\\d\\d(?:\\s?[-~]\\s?\\d+:\\d\\d)?',
    read: written(/^\d+[:：]\d\d(?: ?[-–~〜～] ?\d+[:：]\d\d)?/),
  },
  { label: 'email', pattern: '#email', read: emailAt },
  { label: 'url', pattern: '#url', read: urlAt },
  { label: 'title', pattern: '#quoted', read: quotedAt },
  // A leading zero makes it a code, and reading it as a number would drop that.
  {
    label: 'number',
    pattern: '#number',
    read: (text, at, lang) => (/^0\d/.test(text.slice(at)) ? undefined : numberAt(text, at, lang)),
  },
]

/** Where a value of this kind ends, if one begins at the offset and can be read safely. */
export function endOf(kind: Kind, text: string, at: number, lang: string): number | undefined {
  const match = kind.read(text, at, lang)
  return match?.problem ? undefined : match?.end
}

/** The first kind that every text passes a test for. */
export const kindWhere = (texts: readonly string[], passes: (kind: Kind, text: string) => boolean): Kind | undefined =>
  texts.length === 0 ? undefined : KINDS.find((kind) => texts.every((text) => passes(kind, text)))

/** The kind that every text is, from its start to its end. */
export const kindOf = (texts: readonly string[], lang: string): Kind | undefined =>
  kindWhere(texts, (kind, text) => endOf(kind, text, 0, lang) === text.length)

/** The part of some items that passes a test, from 0 to 1. */
export const shareOf = <Item>(items: readonly Item[], passes: (item: Item) => unknown): number =>
  items.filter(passes).length / (items.length || 1)
