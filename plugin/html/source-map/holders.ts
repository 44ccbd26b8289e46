import type { Token } from './tokens.ts'

interface OpenElement {
  readonly name: string
  /** The index of its own tag, if that was found in a source. */
  readonly found: number | undefined
  /** The same for the nearest annotation that it is under. */
  readonly annotated: number | undefined
  /** The same for the nearest element around it. */
  readonly nearest: number | undefined
}

/**
 * For each token, the one to point at if a template generated it. For a value, that is the element written around it;
 * for a whole entry, the annotated element.
 */
export function holdersOf(tokens: readonly Token[], isFound: (index: number) => boolean): (number | undefined)[] {
  const open: OpenElement[] = []
  let comment: { found: number | undefined } | undefined
  return tokens.map(({ kind, name, annotation }, index) => {
    const parent = open.at(-1)
    const found = isFound(index) ? index : undefined
    if (kind === 'comment') comment = { found }
    if (kind === 'close') {
      const closed = open.findLastIndex((element) => element.name === name)
      if (closed >= 0) open.length = closed
    }
    if (kind !== 'open') return parent?.found ?? parent?.annotated ?? parent?.nearest
    const annotated = (annotation || comment ? (found ?? comment?.found) : undefined) ?? parent?.annotated
    open.push({ name, found, annotated, nearest: found ?? parent?.nearest })
    comment = undefined
    return annotated ?? parent?.nearest
  })
}
