import type { BaseIssue, GenericSchema, ObjectEntries } from 'valibot'
import { lazyPackage } from './lazy.ts'
import { UsageError } from './message.ts'
import { didYouMean, quote } from './wording.ts'

/** Schemas are built on first use, so that a run without options does not wait for the library. */
export const valibot = lazyPackage<typeof import('valibot')>('valibot')

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** A wrong value, as a message shows it. */
export function shown(value: unknown): string {
  if (value === undefined || value === null) return 'nothing'
  if (typeof value === 'string') return quote(value)
  if (value instanceof RegExp) return `a RegExp (write its text, ${quote(value.source)})`
  if (typeof value === 'function') return 'a function'
  if (!Array.isArray(value)) return isRecord(value) ? 'an object' : String(value)
  if (value.length === 0) return 'an empty list'
  const odd = value.findIndex((item) => typeof item !== 'string' || item.trim() === '')
  return `a list with ${shown(value[Math.max(odd, 0)])}`
}

export const expected =
  (what: string) =>
  ({ input }: BaseIssue<unknown>): string =>
    `Expected ${what}, not ${shown(input)}`

const unknownOption = (key: string, known: readonly string[]): string =>
  `Unknown option.${didYouMean(key, known) || ` The options here are ${known.map((name) => `\`${name}\``).join(', ')}.`}`

/** The kinds of value that options have, each with the message for a value of another kind. */
export const kinds = {
  such: (what: string, holds: (value: unknown) => boolean): GenericSchema => valibot().custom(holds, expected(what)),
  text: (): GenericSchema<string> => valibot().string(expected('a string')),
  flag: (): GenericSchema => valibot().boolean(expected('true or false')),
  list: (item: GenericSchema): GenericSchema => valibot().array(item, expected('a list')),
  object: (): GenericSchema<Record<string, unknown>> => valibot().custom(isRecord, expected('an object')),
  texts: (): GenericSchema =>
    valibot().union([kinds.text(), kinds.list(kinds.text())], expected('a string or a list of strings')),
  byName: (value: GenericSchema): GenericSchema =>
    valibot().pipe(kinds.object(), valibot().record(kinds.text(), value)),
  options(
    optional: Readonly<Record<string, GenericSchema>>,
    required: ObjectEntries = {},
  ): GenericSchema<Record<string, unknown>> {
    const v = valibot()
    const entries = {
      ...required,
      ...Object.fromEntries(Object.entries(optional).map(([name, kind]) => [name, v.optional(kind)])),
    }
    return v.pipe(
      kinds.object(),
      v.strictObject(entries, ({ expected: wanted, input }) =>
        wanted === 'never' ? unknownOption(String(input), Object.keys(entries)) : 'This option is required',
      ),
    )
  },
}

/** Checks a whole set of options. With none given, the library is not loaded. */
export function checkOptions(options: unknown, schema: () => GenericSchema): void {
  const isEmpty = isRecord(options) && Object.values(options).every((value) => value === undefined)
  if (!isEmpty) ofKind(options, schema())
}

/** Gives `value` back, or throws a `UsageError` that names each option below `where` that is unknown or wrong. */
export function ofKind<Checked>(value: unknown, kind: GenericSchema, where = ''): Checked {
  const { issues } = valibot().safeParse(kind, value)
  if (!issues) return value as Checked
  // A misspelt option is also a missing one, and the spelling is the news.
  const unknown = issues.filter((issue) => issue.expected === 'never')
  throw new UsageError((unknown.length > 0 ? unknown : issues).map((issue) => complaint(issue, where)).join('\n'))
}

function complaint({ path, message }: BaseIssue<unknown>, where: string): string {
  const steps = (path ?? []).map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
  return `${(where + steps.join('')).replace(/^\./, '') || 'The configuration'}: ${message}`
}
