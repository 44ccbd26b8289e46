// The way into XQuery. "The engine" in this folder is fontoxpath.

import { memoised } from '../../model/lazy.ts'
import { UsageError } from '../../model/message.ts'
import { didYouMean } from '../../model/wording.ts'
import { repeatingLabelsOf } from '../labels.ts'
import type { Variables } from '../options.ts'
import { regexCache } from '../regex.ts'
import type { LooseViews } from '../roots.ts'
import type { Selector } from '../selector.ts'
import { isText, textOf, viewBehind } from '../template-value.ts'
import { View } from '../view.ts'
import { located, type XQuerySource } from './errors.ts'
import { SnapshotNodes, XmlNode } from './nodes.ts'
import { XQueryResult } from './output/result.ts'
import { Program, type QueryNames } from './program.ts'
import type { Input } from './scopes.ts'
import { XQueryError } from './syntax.ts'

export type { QueryNames, XQueryResult, XQuerySource }

/** Normalises line ends as the engine does, so that its offsets match ours. The text becomes NFC, like the data. */
function normalised(given: string | XQuerySource): XQuerySource {
  const source = typeof given === 'string' ? { text: given } : given
  return {
    ...source,
    text: source.text
      .replace(/^\ufeff/, '')
      .replace(/\r\n?/g, '\n')
      .normalize(),
  }
}

function requireInputs({ inputs }: Program, known: readonly string[]): void {
  const unknown = inputs.find(({ name, isOptional }) => !isOptional && name !== 'site' && !known.includes(name))
  if (!unknown) return
  throw new XQueryError(
    `Unknown variable \`$${unknown.name}\`.${didYouMean(unknown.name, ['site', ...known])}`,
    unknown.at,
  )
}

/** Checks a query without running it, and gives the variables that it names. */
export function variablesOfXQuery(text: string, known: readonly string[]): string[] {
  const source = normalised(text)
  return located(source, () => {
    const program = new Program(source.text)
    requireInputs(program, known)
    program.check()
    return program.inputs.map(({ name }) => name)
  })
}

/** The named queries of a snapshot. */
interface Named {
  readonly names: readonly string[]
  items(name: string): readonly unknown[]
}

/** Runs XQuery over one snapshot. */
export class XQueries {
  readonly #selector: Selector
  readonly #loose: LooseViews
  readonly #named: Named
  readonly #snapshotNodes: SnapshotNodes
  readonly #repeating: ReadonlySet<string>
  readonly #siteIndexes = new Map()
  readonly #regex = regexCache()
  readonly #program = memoised((text: string) => new Program(text))

  constructor(selector: Selector, loose: LooseViews, named: Named) {
    this.#selector = selector
    this.#loose = loose
    this.#named = named
    this.#snapshotNodes = new SnapshotNodes(selector.site())
    this.#repeating = repeatingLabelsOf(selector.pages)
  }

  run(given: string | XQuerySource, variables: Variables): XQueryResult {
    const source = normalised(given)
    const entries = located(source, () => {
      const program = this.#program(source.text)
      requireInputs(program, [...Object.keys(variables), ...this.#named.names])
      const { keys, order, locale } = this.#selector
      const input = (number: number): unknown => {
        const value = this.#valueOf(program.inputs[number] as Input, variables)
        return engineValue(value, program.words, this.#snapshotNodes, this.#loose)
      }
      return program.run({
        keys,
        order,
        locale,
        snapshotNodes: this.#snapshotNodes,
        regex: this.#regex,
        siteIndexes: this.#siteIndexes,
        input,
      })
    })
    return new XQueryResult(entries, { loose: this.#loose, repeats: (label) => this.#repeating.has(label) })
  }

  namesIn(given: string | XQuerySource): QueryNames {
    const source = normalised(given)
    return located(source, () => this.#program(source.text).names)
  }

  #valueOf({ name, path }: Input, variables: Variables): unknown {
    // Many sites have data called `site`, which `$site?title` still reaches.
    if (name === 'site' && path.length === 0) return this.#selector.site()
    if (Object.hasOwn(variables, name)) return lookedUp(variables[name], path)
    return this.#named.names.includes(name) ? lookedUp(this.#named.items(name), path) : undefined
  }
}

/** The part of a value that `?a?b` looks up. */
function lookedUp(value: unknown, path: readonly string[]): unknown {
  const [key, ...rest] = path
  if (key === undefined || value === undefined || value === null) return value
  if (Array.isArray(value)) return value.flatMap((member) => lookedUp(member, path) ?? [])
  if (typeof value !== 'object' || isText(value) || value instanceof View || value instanceof XmlNode) {
    throw new UsageError(`Expected a map before \`?${key}\``)
  }
  return Object.hasOwn(value, key) ? lookedUp((value as Record<string, unknown>)[key], rest) : undefined
}

/**
 * Converts a template's data for the engine: records become nodes, dates become text, and objects become maps. `words`
 * are the names that the query mentions.
 */
function engineValue(
  given: unknown,
  words: ReadonlySet<string>,
  snapshotNodes: SnapshotNodes,
  loose: LooseViews,
): unknown {
  const converted = (value: unknown, isWanted: (key: string) => boolean, above: readonly unknown[]): unknown => {
    if (typeof value === 'number' || typeof value === 'boolean' || value instanceof XmlNode) return value
    if (isText(value) || typeof value === 'bigint') return textOf(value)
    if (typeof value !== 'object' || value === null) return null
    const view = value instanceof View ? value : viewBehind(value, loose)
    if (view) return snapshotNodes.nodeOf(view)
    if (above.includes(value))
      throw new UsageError('The data holds itself: look up only a part of it, as in `$page?url`')
    const inner = (member: unknown): unknown => converted(member, isWanted, [...above, value])
    if (Array.isArray(value)) return value.map(inner)
    const keys = Object.keys(value).filter(isWanted)
    return Object.fromEntries(keys.map((key) => [key, inner((value as Record<string, unknown>)[key])]))
  }
  try {
    return converted(given, () => true, [])
  } catch {
    // An item of an Eleventy collection refers to every other item, and its content throws if it is read too early. So
    // the second try reads only the fields that the query names.
    return converted(given, (key) => words.has(key), [])
  }
}
