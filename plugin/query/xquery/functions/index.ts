import { memoised } from '../../../model/lazy.ts'
import { UsageError } from '../../../model/message.ts'
import { type Entry, serialized } from '../output/result.ts'
import { OWN, parseOwn } from '../syntax.ts'
import { allIn, part, type Tree } from '../tree.ts'
import { COMPARING, EQUALITY } from './collations.ts'
import type { Natives } from './definition.ts'
import { formatDate, hasRealDay } from './format-date.ts'
import { formatNumber } from './format-number.ts'
import { INDEXES } from './indexes.ts'
import { ORDERING, RECORDS } from './nodes.ts'
import { ADDED_IN_XQUERY, INTERNAL_IN_XQUERY, type Prelude } from './prelude.ts'
import { ROUTES } from './routes.ts'
import { TABLES } from './tables.ts'
import { TEXT_FUNCTIONS } from './text.ts'

const ADDED_NATIVES: Natives = {
  ...TEXT_FUNCTIONS,
  ...COMPARING,
  ...RECORDS,
  'format-number': ['xs:double?, xs:string: xs:string', (_, value, picture) => formatNumber(value ?? NaN, picture)],
}

export const NATIVES: Natives = {
  ...ADDED_NATIVES,
  ...EQUALITY,
  ...TABLES,
  ...ROUTES,
  ...INDEXES,
  ...ORDERING,
  input: ['xs:integer: item()?', (around, number) => around.input(number)],
  'date-text': [
    'xs:string, xs:string, xs:string?: xs:string',
    ({ locale }, date, picture, language) => formatDate(date, picture, language || locale),
  ],
  'is-real-date': ['xs:string: xs:boolean', (_, date) => hasRealDay(date)],
  serialized: [
    'xs:integer*, item()?: xs:string',
    ({ entries }, numbers: number[], options) =>
      serialized(
        numbers.map((at) => entries[at] as Entry),
        options ?? {},
      ),
  ],
  entry: [
    'array(*), item()?, xs:string?: xs:integer',
    ({ entries }, sources, value, written) => entries.push({ sources, value, written }) - 1,
  ],
  refuse: [
    'xs:string: item()*',
    (_, reason) => {
      throw new UsageError(reason)
    },
  ],
}

/** The functions of ours that a query calls without a prefix. */
export const ADDED = [...Object.keys(ADDED_NATIVES), ...Object.keys(ADDED_IN_XQUERY)]

export const isAdded = (name: string): boolean => ADDED.includes(name)

const PRELUDE: Prelude = { ...ADDED_IN_XQUERY, ...INTERNAL_IN_XQUERY }

const declared = memoised((name: string): Tree[] => {
  const texts = (PRELUDE[name] ?? []).map((text) => `declare function ${OWN.prefix}:${name}${text};`)
  return texts.length === 0 ? [] : part(parseOwn(`${texts.join('')} ()`), 'prolog').children
})

/** The declarations of the functions in XQuery that a module needs. */
export function preludeOf(module: Tree): Tree[] {
  const namesIn = (from: Tree): string[] =>
    allIn(from).flatMap(({ prefix, text }) => (prefix === OWN.prefix ? text : []))
  const needed = new Set(namesIn(module))
  for (const name of needed) for (const called of declared(name).flatMap(namesIn)) needed.add(called)
  return [...needed].flatMap(declared)
}
