// What kind of value each option of a selection or query takes.
import type { GenericSchema } from 'valibot'
import { styleKind } from '../formats/options.ts'
import { once } from '../model/lazy.ts'
import { expected, isRecord, kinds, valibot } from '../model/options.ts'

export const isFilled = (value: unknown): boolean => typeof value === 'string' && value.trim() !== ''

export const areFilled = (value: unknown): boolean =>
  isFilled(value) || (Array.isArray(value) && value.length > 0 && value.every(isFilled))

export const xpathsKind = (): GenericSchema => kinds.such('an XPath or a list of them', areFilled)
const globsKind = (): GenericSchema => kinds.such('a glob or a list of them', areFilled)

const selecting = (more: Readonly<Record<string, GenericSchema>>): GenericSchema =>
  valibot().pipe(
    valibot().custom<Record<string, unknown>>(isRecord, expected('an XPath or { select: … }')),
    kinds.options(
      { pages: globsKind(), tags: kinds.such('a tag or a list of them', areFilled), key: xpathsKind(), ...more },
      { select: kinds.such('an XPath', isFilled) },
    ),
  )

export const selectionKind = once(() => selecting({}))

export const recordQueryKind = once(() =>
  selecting({
    distinct: kinds.such(
      'an XPath, a list of them or `true`',
      (value) => typeof value === 'boolean' || areFilled(value),
    ),
    prefer: globsKind(),
    sort: xpathsKind(),
    group: kinds.such('an XPath', isFilled),
    style: styleKind(),
    limit: kinds.such('a whole number', (value) => Number.isInteger(value) && Number(value) >= 0),
  }),
)

export const xqueryKind = once(() => kinds.options({}, { xquery: kinds.such('an XQuery', isFilled) }))

export const identityKind = once(() => {
  const isEntry = (value: unknown): boolean => Array.isArray(value) && value.length > 1 && areFilled(value)
  const entries = kinds.list(
    kinds.such('two or more records, each named by its title or by words of its entry', isEntry),
  )
  return kinds.options({ same: entries, different: entries })
})

export const peopleKind = once(() => kinds.list(kinds.such("a name, or a list of one person's names", areFilled)))
