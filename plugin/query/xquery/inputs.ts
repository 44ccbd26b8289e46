// A template's data as the engine takes it.
import { UsageError } from '../../model/message.ts'
import type { LooseViews } from '../roots.ts'
import { isText, textOf, viewBehind } from '../variables.ts'
import { View } from '../view.ts'
import type { Forest } from './forest.ts'
import { XmlNode } from './nodes.ts'

/** The part of a value that `?a?b` looks up. */
export function lookedUp(value: unknown, path: readonly string[]): unknown {
  const [key, ...rest] = path
  if (key === undefined || value === undefined || value === null) return value
  if (Array.isArray(value)) return value.flatMap((member) => lookedUp(member, path) ?? [])
  if (typeof value !== 'object' || isText(value) || value instanceof View || value instanceof XmlNode) {
    throw new UsageError(`Expected a map before \`?${key}\``)
  }
  return Object.hasOwn(value, key) ? lookedUp((value as Record<string, unknown>)[key], rest) : undefined
}

/** Records become nodes, dates text, and objects maps. `words` are the names that the query mentions. */
export function engineValue(given: unknown, words: ReadonlySet<string>, forest: Forest, loose: LooseViews): unknown {
  const converted = (value: unknown, isWanted: (key: string) => boolean, above: readonly unknown[]): unknown => {
    if (typeof value === 'number' || typeof value === 'boolean' || value instanceof XmlNode) return value
    if (isText(value) || typeof value === 'bigint') return textOf(value)
    if (typeof value !== 'object' || value === null) return null
    const view = value instanceof View ? value : viewBehind(value, loose)
    if (view) return forest.nodeOf(view)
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
    // An item of an Eleventy collection holds every other, and its content throws if it is read too early.
    return converted(given, (key) => words.has(key), [])
  }
}
