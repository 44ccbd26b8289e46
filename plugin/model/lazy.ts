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

/** The same for a module of ours, imported with `* as`. It is the bundler that holds back its loading. */
export const lazyModule =
  <Exports>(exports: Exports): (() => Exports) =>
  () =>
    exports

interface Store<Key, Value> {
  get(key: Key): Value | undefined
  set(key: Key, value: Value): unknown
}

/** What `store` has under `key`, made and put there if it has nothing. */
export function kept<Key, Value>(store: Store<Key, Value>, key: Key, make: () => Value): Value {
  let value = store.get(key)
  if (value === undefined) {
    value = make()
    store.set(key, value)
  }
  return value
}

/** Runs `make` once for each key. */
export function memoised<Key, Value extends object>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>()
  return (key) => kept(made, key, () => make(key))
}
