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
