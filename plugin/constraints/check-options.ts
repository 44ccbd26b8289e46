import { UsageError } from '../model/message.ts'
import { checkSelection, checkXPath, checkXQuery } from '../query/checks.ts'
import { checkFields, describe, type Field, isObject, isString, isStrings, XPATHS } from '../query/fields.ts'
import { listOf, type QueryOptions } from '../query/options.ts'
import { type Constraint, DEMANDS, demandsOf, keyFor, namesOf, selectionsOf, targetOf, xpathsOf } from './options.ts'

const SELECTION: Field = { expected: 'an XPath or { select: … }', holds: (value) => isString(value) || isObject(value) }
const ADDRESS = /^[^\s@<>,;]+@[^\s@<>,;]+$|^[^@<>\p{Cc}]*<[^\s@<>,;]+@[^\s@<>,;]+>$/u

const isKeyValue = (value: unknown): boolean => typeof value === 'string' || Number.isFinite(value)

const FIELDS: Readonly<Record<keyof Constraint, Field>> = {
  each: SELECTION,
  key: XPATHS,
  in: SELECTION,
  sameAs: SELECTION,
  notIn: SELECTION,
  unique: { expected: '`true`, with the fields in `key`', holds: (value) => value === true },
  agree: XPATHS,
  sorted: XPATHS,
  assert: { expected: 'an XPath or a function', holds: (value) => isString(value) || typeof value === 'function' },
  xquery: { expected: 'an XQuery', holds: isString },
  severity: { expected: '`error` or `warning`', holds: (value) => value === 'error' || value === 'warning' },
  message: { expected: 'some text', holds: isString },
  evidence: { expected: 'some text', holds: isString },
  notify: {
    expected: 'a mail address or a list of them',
    holds: (value) => isStrings(value) && [value].flat().every((address) => ADDRESS.test(String(address))),
  },
  except: { expected: 'a list of keys', holds: (value) => Array.isArray(value) && value.flat(2).every(isKeyValue) },
  allowEmpty: { expected: 'true or false', holds: (value) => typeof value === 'boolean' },
}

/** Throws a `UsageError` that names the option, if anything under `constraints` is wrong. */
export function checkConstraintOptions(options: QueryOptions & { readonly constraints?: unknown }): void {
  const { constraints = {} } = options
  if (!isObject(constraints)) {
    throw new UsageError(`constraints: Expected constraints by name, not ${describe(constraints)}`)
  }
  for (const [name, given] of Object.entries(constraints)) {
    const where = `constraints.${name}`
    if (!isObject(given)) throw new UsageError(`${where}: Expected { each: …, in: … }, not ${describe(given)}`)
    const constraint = checkFields<Constraint>(given, FIELDS, where)
    checkDemand(constraint, where)
    checkExpressions(constraint, where, options)
    checkKeys(constraint, where)
  }
}

function checkDemand(constraint: Constraint, where: string): void {
  const demands = demandsOf(constraint)
  if (demands.length === 0) throw new UsageError(`${where}: Expected a demand, one of ${namesOf(DEMANDS)}`)
  if (demands.length > 1) {
    throw new UsageError(`${where}: Expected one demand, not ${namesOf(demands)}. Give each a constraint of its own.`)
  }
  if (constraint.xquery === undefined) {
    if (constraint.each === undefined) throw new UsageError(`${where}.each: This option is required`)
    return
  }
  const idle = (['each', 'key', 'allowEmpty'] as const).find((option) => constraint[option] !== undefined)
  if (idle) throw new UsageError(`${where}.${idle}: It has no effect beside \`xquery\`, which sees the whole site`)
}

function checkExpressions(constraint: Constraint, where: string, options: QueryOptions): void {
  for (const [option, selection] of selectionsOf(constraint)) checkSelection(selection, `${where}.${option}`, options)
  for (const [option, xpath] of xpathsOf(constraint)) checkXPath(xpath, `${where}.${option}`, options)
  if (constraint.xquery !== undefined) checkXQuery(constraint.xquery, `${where}.xquery`, options)
}

/** Keys with different numbers of parts are never equal, so `notIn` would always hold. */
function checkKeys(constraint: Constraint, where: string): void {
  const target = targetOf(constraint)
  const [own, other] = [constraint.each, target].map((selection) => listOf(keyFor(selection, constraint)).length || 1)
  if (target !== undefined && own !== other) {
    throw new UsageError(`${where}: Expected keys with as many parts on both sides, not ${own} and ${other}`)
  }
}
