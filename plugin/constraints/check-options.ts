import type { GenericSchema } from 'valibot'
import { once } from '../model/lazy.ts'
import { UsageError } from '../model/message.ts'
import { isRecord, kinds, ofKind, shown } from '../model/options.ts'
import { checkSelection, checkXPath, checkXQuery } from '../query/checks.ts'
import { areFilled, isFilled, xpathsKind } from '../query/option-kinds.ts'
import { listOf, type QueryOptions } from '../query/options.ts'
import { type Constraint, DEMANDS, demandsOf, keyFor, namesOf, selectionsOf, targetOf, xpathsOf } from './options.ts'

const ADDRESS = /^[^\s@<>,;]+@[^\s@<>,;]+$|^[^@<>\p{Cc}]*<[^\s@<>,;]+@[^\s@<>,;]+>$/u

const isKeyValue = (value: unknown): boolean => typeof value === 'string' || Number.isFinite(value)

const areAddresses = (value: unknown): boolean =>
  areFilled(value) && [value].flat().every((address) => ADDRESS.test(String(address)))

const constraintKind = once(() => {
  const selection = kinds.such('an XPath or { select: … }', (value) => isFilled(value) || isRecord(value))
  return kinds.options({
    each: selection,
    key: xpathsKind(),
    in: selection,
    sameAs: selection,
    notIn: selection,
    unique: kinds.such('`true`, with the fields in `key`', (value) => value === true),
    agree: xpathsKind(),
    sorted: xpathsKind(),
    assert: kinds.such('an XPath or a function', (value) => isFilled(value) || typeof value === 'function'),
    xquery: kinds.such('an XQuery', isFilled),
    links: kinds.such("`'internal'`", (value) => value === 'internal'),
    pages: kinds.such('a glob or a list of them', areFilled),
    severity: kinds.such('`error` or `warning`', (value) => value === 'error' || value === 'warning'),
    message: kinds.such('some text', isFilled),
    evidence: kinds.such('some text', isFilled),
    notify: kinds.such('a mail address or a list of them', areAddresses),
    except: kinds.such('a list of keys', (value) => Array.isArray(value) && value.flat(2).every(isKeyValue)),
    allowEmpty: kinds.flag(),
  } satisfies Record<keyof Constraint, GenericSchema>)
})

/** Throws a `UsageError` that names the option, if anything under `constraints` is wrong. */
export function checkConstraintOptions(options: QueryOptions & { readonly constraints?: unknown }): void {
  const { constraints = {} } = options
  if (!isRecord(constraints)) {
    throw new UsageError(`constraints: Expected constraints by name, not ${shown(constraints)}`)
  }
  for (const [name, given] of Object.entries(constraints)) {
    const where = `constraints.${name}`
    if (!isRecord(given)) throw new UsageError(`${where}: Expected { each: …, in: … }, not ${shown(given)}`)
    const constraint = ofKind<Constraint>(given, constraintKind(), where)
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
  if (constraint.pages !== undefined && !constraint.links) {
    throw new UsageError(`${where}.pages: Expected it in a selection, as in each: { pages: …, select: … }`)
  }
  if (constraint.xquery === undefined && !constraint.links) {
    if (constraint.each === undefined) throw new UsageError(`${where}.each: This option is required`)
    return
  }
  const idle = (['each', 'key', 'allowEmpty'] as const).find((option) => constraint[option] !== undefined)
  if (idle)
    throw new UsageError(`${where}.${idle}: It has no effect beside ${namesOf(demands)}, which sees the whole site`)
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
