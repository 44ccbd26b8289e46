import type { BaseIssue, GenericSchema, ObjectEntries } from 'valibot'
import { lazyPackage, once } from '../model/lazy.ts'
import { UsageError } from '../model/message.ts'
import { didYouMean, quote } from '../model/wording.ts'
import type { Config } from './config.ts'

const valibot = lazyPackage<typeof import('valibot')>('valibot')

const ATTRIBUTE_NAME = /^(?!url$|xmlns$)[\p{L}_][\p{L}\p{N}_.-]*$/u

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

function shown(value: unknown): string {
  if (typeof value === 'string') return quote(value)
  if (value instanceof RegExp) return `a RegExp (write its text, ${quote(value.source)})`
  if (typeof value === 'function') return 'a function'
  return Array.isArray(value) ? 'a list' : isRecord(value) ? 'an object' : String(value)
}

const expected =
  (what: string) =>
  ({ input }: BaseIssue<unknown>): string =>
    `Expected ${what}, not ${shown(input)}`

const configSchema = once((): GenericSchema => {
  const v = valibot()
  const text = v.string(expected('a string'))
  const list = (item: GenericSchema) => v.array(item, expected('a list'))
  const texts = v.union([v.string(), v.array(v.string())], expected('a string or a list of strings'))
  const anObject = v.custom<Record<string, unknown>>(isRecord, expected('an object'))
  const byName = (value: GenericSchema) => v.pipe(anObject, v.record(v.string(), value))
  const options = (entries: ObjectEntries) =>
    v.pipe(
      anObject,
      v.strictObject(entries, ({ expected: wanted, input }) =>
        wanted === 'never' ? unknownOption(String(input), Object.keys(entries)) : 'This option is required',
      ),
    )
  const attribute = v.pipe(text, v.regex(ATTRIBUTE_NAME, expected('an XML name other than `url`')))
  // The code that uses these checks them, with the XPaths in them.
  const checkedLater = v.optional(v.unknown())
  return options({
    patterns: v.optional(byName(texts)),
    expressions: v.optional(byName(text)),
    names: v.optional(list(text)),
    attach: v.optional(list(options({ pages: v.optional(texts), select: v.optional(text), parselet: text }))),
    pageAttributes: v.optional(list(attribute)),
    aliases: checkedLater,
    locale: checkedLater,
    queries: checkedLater,
    constraints: checkedLater,
    mail: v.optional(
      // Its values may hold a password, so no message shows them.
      v.pipe(
        v.custom<Record<string, unknown>>(isRecord, 'Expected an object with `smtp` and `from`'),
        options({
          smtp: v.optional(v.string('Expected a URL, as a string')),
          from: v.optional(text),
          send: v.optional(v.boolean(expected('true or false'))),
        }),
      ),
    ),
    schemas: v.optional(byName(text)),
    baseline: v.optional(text),
  })
})

const unknownOption = (key: string, known: readonly string[]): string =>
  `Unknown option.${didYouMean(key, known) || ` The options here are ${known.map((name) => `\`${name}\``).join(', ')}.`}`

/** Throws a `UsageError` that names each option that is unknown or of the wrong type. */
export function checkConfig(config: unknown): asserts config is Config {
  if (isRecord(config) && Object.keys(config).length === 0) return
  const { issues } = valibot().safeParse(configSchema(), config)
  // A misspelt option is also a missing one, and the spelling is the news.
  const unknown = issues?.filter((issue) => issue.expected === 'never') ?? []
  if (issues) throw new UsageError((unknown.length > 0 ? unknown : issues).map(complaint).join('\n'))
}

function complaint({ path, message }: BaseIssue<unknown>): string {
  const steps = (path ?? []).map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
  return `${steps.join('').slice(1) || 'The configuration'}: ${message}`
}
