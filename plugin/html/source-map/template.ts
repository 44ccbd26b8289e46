import type { Range } from '../../model/origin.ts'
import { blanked } from './tokens.ts'

/** A Nunjucks or Liquid source with only what it prints as written. Every offset stays. */
export interface Literal {
  readonly text: string
  /** Where template tags stood, in order. */
  readonly holes: readonly number[]
  /** The bodies of outermost loops, which have no one place in the output. */
  readonly loops: readonly Range[]
}

const FRONT_MATTER = /^\ufeff?---[^\r\n-]*[\r\n](?:.*?[\r\n])??---/s
const until = (open: string, close: string): string => `${open}(?:(?!${open})[^])*?${close}`
const TEMPLATE_TAG = new RegExp(
  [
    until('\\{%-?\\s*comment\\b', 'endcomment\\s*-?%\\}'),
    until('\\{%', '%\\}'),
    until('\\{\\{', '\\}\\}'),
    until('\\{#', '#\\}'),
  ].join('|'),
  'g',
)
const LOOP_TAG = /^\{%-?\s*(end)?(?:for|tablerow|asyncEach|asyncAll|each|all)\b/
// To Markdown this is text, as the printed value will be.
const VALUE = '\ufffc'

export function literalOf(source: string): Literal {
  const holes: number[] = []
  const loops: Range[] = []
  const open: number[] = []
  const body = source.replace(FRONT_MATTER, (matter) => blanked(matter)).replace(/^\ufeff/, ' ')
  const text = body.replace(TEMPLATE_TAG, (tag: string, at: number) => {
    holes.push(at)
    const loop = LOOP_TAG.exec(tag)
    if (loop && !loop[1]) open.push(at)
    else if (loop) {
      const start = open.pop()
      if (start !== undefined && open.length === 0) loops.push({ start, end: at })
    }
    return blanked(tag, tag.startsWith('{{') ? VALUE : ' ')
  })
  return { text, holes, loops }
}
