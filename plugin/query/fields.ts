// Queries also come from templates, on paths that must not wait for a validation library to load.
import { UsageError } from '../model/message.ts'
import { didYouMean, quote } from '../model/wording.ts'

export interface Field {
  readonly expected: string
  readonly isRequired?: boolean
  holds(value: unknown): boolean
}

type Fields = Readonly<Record<string, Field>>

export const isString = (value: unknown): boolean => typeof value === 'string' && value.trim() !== ''
export const isStrings = (value: unknown): boolean =>
  isString(value) || (Array.isArray(value) && value.length > 0 && value.every(isString))

const GLOBS: Field = { expected: 'a glob or a list of them', holds: isStrings }
export const XPATHS: Field = { expected: 'an XPath or a list of them', holds: isStrings }

export const SELECTION_FIELDS: Fields = {
  select: { expected: 'an XPath', holds: isString, isRequired: true },
  pages: GLOBS,
  tags: { expected: 'a tag or a list of them', holds: isStrings },
  key: XPATHS,
}

export const QUERY_FIELDS: Fields = {
  ...SELECTION_FIELDS,
  distinct: {
    expected: 'an XPath, a list of them or `true`',
    holds: (value) => typeof value === 'boolean' || isStrings(value),
  },
  prefer: GLOBS,
  sort: XPATHS,
  group: { expected: 'an XPath', holds: isString },
  limit: { expected: 'a whole number', holds: (value) => Number.isInteger(value) && Number(value) >= 0 },
}

export const XQUERY_FIELDS: Fields = { xquery: { expected: 'an XQuery', holds: isString, isRequired: true } }

export const isObject = (value: unknown): value is Readonly<Record<string, unknown>> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** A wrong value, as a message shows it. */
export function describe(value: unknown): string {
  if (value === undefined || value === null) return 'nothing'
  if (typeof value === 'string') return quote(value)
  if (Array.isArray(value))
    return value.length > 0
      ? `a list with ${describe(value.find((item) => !isString(item)) ?? value[0])}`
      : 'an empty list'
  return typeof value === 'object' ? 'an object' : typeof value === 'function' ? 'a function' : `\`${value}\``
}

export function checkFields<Checked>(given: unknown, fields: Fields, where: string): Checked {
  if (!isObject(given)) throw new UsageError(`${where}: Expected an XPath or { select: … }, not ${describe(given)}`)
  const names = Object.keys(fields)
  const unknown = Object.keys(given).find((name) => !names.includes(name))
  if (unknown !== undefined) {
    const hint = didYouMean(unknown, names) || ` Expected ${names.map((name) => `\`${name}\``).join(', ')}.`
    throw new UsageError(`${where}.${unknown}: Unknown option.${hint}`)
  }
  for (const [name, { expected, isRequired, holds }] of Object.entries(fields)) {
    const value = given[name]
    if ((isRequired || value !== undefined) && !holds(value)) {
      throw new UsageError(`${where}.${name}: Expected ${expected}, not ${describe(value)}`)
    }
  }
  return given as Checked
}
