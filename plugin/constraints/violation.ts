// What a broken constraint reports. A demand finds breaches, and each that `except` does not excuse becomes a
// violation.
import type { Keys } from '../data/key.ts'
import { Message, type RelatedPlace } from '../model/message.ts'
import { type Place, placeOf } from '../model/origin.ts'
import type { View } from '../query/view.ts'
import type { Constraint } from './options.ts'

/** What a demand finds wrong. */
export interface Breach {
  /** Only an XQuery and the link check can find fault without a record. */
  readonly record: View | undefined
  /** The place of a breach that has no record. */
  readonly at?: Place
  /** Equal for the breaches that one edit mends. */
  readonly causeKey?: string | undefined
  /** The key in the form that is compared, or that of the record's identity. It is undefined if the record has none. */
  readonly key: string | undefined
  /** The key as a baseline stores it, and then the other ways in which an older baseline may have it. */
  readonly storedKeys?: readonly string[]
  readonly formerIdentities?: readonly string[]
  /** The key as written, else the record's text. */
  readonly spelling: string
  readonly reason: string
  /** Tells apart the ways in which one record can break one constraint. */
  readonly aspect?: string
  readonly related?: readonly RelatedPlace[]
  readonly nearMiss?: string | undefined
}

/** A record that breaks a constraint. */
export class Violation extends Message {
  readonly constraint: string
  /** Tells it from the constraint's other violations by page and key, so it outlasts edits that move the record. */
  readonly identity: string
  /** What its identity was under an earlier form of the constraint, such as with `key: 'title'`. */
  readonly formerIdentities: readonly string[]
  /** The record's key as written, else its text. */
  readonly key: string
  /** The key that was probably meant. */
  readonly nearMiss: string | undefined
  readonly notify: readonly string[]

  constructor(name: string, { severity, message, notify = [] }: Constraint, breach: Breach, identity: string) {
    const { record, at, reason, related, causeKey } = breach
    super({
      rule: name,
      reason: message ? `${asSentence(message)} ${reason}` : reason,
      severity,
      at: record ? placeOf(record.node.origin) : at,
      related,
      causeKey,
    })
    this.constraint = name
    this.identity = identity
    this.formerIdentities = breach.formerIdentities ?? []
    this.key = breach.spelling
    this.nearMiss = breach.nearMiss
    this.notify = [notify].flat()
  }
}

/** The breaches that `except` does not let pass, by identity. Baselines store those, so their spelling is fixed. */
export function unexcused(breaches: readonly Breach[], keys: Keys, { except = [] }: Constraint): Map<string, Breach> {
  const excused = new Set(
    except.flatMap((key) => {
      const parts = [key].flat().map((part) => [part].flat().map(String))
      // An array is the parts of a key, or the several values of its only part.
      return [keys.ofParts(parts), keys.ofParts([parts.flat()])]
    }),
  )
  const counts = new Map<string, number>()
  const identified = new Map<string, Breach>()
  for (const breach of breaches) {
    const { record, key = keys.of(breach.spelling), storedKeys = [key], aspect } = breach
    if ([key, keys.of(breach.spelling), ...storedKeys].some((each) => excused.has(each))) continue
    const [identity = '', ...formerIdentities] = Array.from(new Set(storedKeys), (stored) => {
      const words = [record?.page.url, stored.replace(/[\n\t]/g, ' | '), aspect && `(${aspect})`]
        .filter(Boolean)
        .join(' ')
      const count = (counts.get(words) ?? 0) + 1
      counts.set(words, count)
      return count > 1 ? `${words} (#${count})` : words
    })
    identified.set(identity, { ...breach, formerIdentities })
  }
  return identified
}

export const relatedTo = (label: string, { node }: View): RelatedPlace => ({ label, place: placeOf(node.origin) })

const asSentence = (text: string): string =>
  text
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/(?<![.!?:。！？：])$/, '.')
