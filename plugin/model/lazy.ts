import { createRequire } from 'node:module'

/** Runs `make` on first use, and only then. */
export function once<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined
  return () => {
    made ??= { value: make() }
    return made.value
  }
}

/** A dependency that loads on first use, synchronously, so that a run which does not need it does not wait for it. */
export const lazyPackage = <Exports>(name: string): (() => Exports) => once(() => createRequire(import.meta.url)(name))

/** Runs `make` once for each key. */
export function memoised<Key, Value extends object>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>()
  return (key) => {
    const value = made.get(key) ?? make(key)
    made.set(key, value)
    return value
  }
}
