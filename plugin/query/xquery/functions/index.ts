import { memoised } from '../../../model/lazy.ts'
import { UsageError } from '../../../model/message.ts'
import { type RawItem, serialized } from '../output/result.ts'
import { allIn, OWN, parseOwn, part, type Tree } from '../syntax.ts'
import { COMPARING, EQUALITY, INDEXES } from './collations.ts'
import type { NativeFunctions } from './context.ts'
import { formatDate, formatNumber, hasRealDay } from './format.ts'
import { ORDERING, RECORDS } from './nodes.ts'
import { ADDED_IN_XQUERY, INTERNAL_IN_XQUERY, type Prelude } from './prelude.ts'
import { ROUTES, TABLES } from './tables.ts'
import { TEXT_FUNCTIONS } from './text.ts'

const ADDED_NATIVES: NativeFunctions = {
  ...TEXT_FUNCTIONS,
  ...COMPARING,
  ...RECORDS,
  'format-number': ['xs:double?, xs:string: xs:string', (_, value, picture) => formatNumber(value ?? NaN, picture)],
}

export const NATIVES: NativeFunctions = {
  ...ADDED_NATIVES,
  ...EQUALITY,
  ...TABLES,
  ...ROUTES,
  ...INDEXES,
  ...ORDERING,
  input: ['xs:integer: item()?', (context, number) => context.input(number)],
  'date-text': [
    'xs:string, xs:string, xs:string?: xs:string',
    ({ locale }, date, picture, language) => formatDate(date, picture, language || locale),
  ],
  'is-real-date': ['xs:string: xs:boolean', (_, date) => hasRealDay(date)],
  serialized: [
    'xs:integer*, item()?: xs:string',
    ({ entries }, numbers: number[], options) =>
      serialized(
        numbers.map((at) => entries[at] as RawItem),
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
