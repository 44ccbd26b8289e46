import type { Range } from '../../model/origin.ts'
import { isMarkdown } from '../markdown.ts'
import { blanked } from './tokens.ts'

/** A template (Nunjucks, Liquid, Hugo, Astro or MDX) with only what it prints as written. Every offset stays. */
export interface Literal {
  readonly text: string
  /** Where template tags stood, in order. */
  readonly holes: readonly number[]
  /** The bodies of outermost loops, which have no one place in the output. */
  readonly loops: readonly Range[]
}

const FRONT_MATTER = /^\ufeff?(---|\+\+\+)[^\r\n-]*[\r\n](?:.*?[\r\n])??\1/s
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
/** `{% for … %}`, `{% endfor %}` and their relatives. */
const LOOP_TAG = /^\{%-?\s*(end)?(?:for|tablerow|asyncEach|asyncAll|each|all)\b/
/** In Hugo's layouts, `{{ end }}` closes whichever of these began last. */
const GO_BLOCK = /^\{\{-?\s*(range|if|with|block|define|end)\b(?:\s+[^\s|]|\s*-?\}\})/
/** kramdown's `{: .wide}` and Hugo's `{#id}`, which become attributes. */
const ATTRIBUTE_LIST = /\{(?::[^{}\r\n]*|[#.][\w-]+(?: [^{}\r\n]*)?)\}(?=[ \t]*$)/gm
/** Tags and comments, whose braces are text, and the braces outside them. */
const JSX_PART = /<!--.*?-->|<[A-Za-z](?:"[^"]*"|[^<>"{}])*|[{}]/gs
/** To Markdown this is text, as the printed value will be. */
const VALUE = '\ufffc'

/** Blanks out all that a source does not print as written. */
export function literalOf(source: string, file: string): Literal {
  const body = source.replace(FRONT_MATTER, (matter) => blanked(matter)).replace(/^\ufeff/, ' ')
  if (/\.(?:astro|mdx)$/i.test(file)) return withoutJsx(body)
  const { text, holes, loops } = withoutTemplateTags(body)
  return { text: isMarkdown(file) ? text.replace(ATTRIBUTE_LIST, (list) => blanked(list)) : text, holes, loops }
}

function withoutTemplateTags(body: string): Literal {
  const holes: number[] = []
  const loops: Range[] = []
  /** The blocks that are open. A loop has its offset here, and any other block has none. */
  const open: (number | undefined)[] = []
  const text = body.replace(TEMPLATE_TAG, (tag: string, at: number) => {
    holes.push(at)
    const [loop, block] = [LOOP_TAG.exec(tag), GO_BLOCK.exec(tag)?.[1]]
    if (loop?.[1] || block === 'end') {
      const start = open.pop()
      if (start !== undefined && open.every((outer) => outer === undefined)) loops.push({ start, end: at })
    } else if (loop || block) open.push(loop || block === 'range' ? at : undefined)
    return blanked(tag, tag.startsWith('{{') && !block ? VALUE : ' ')
  })
  return { text, holes, loops }
}

/** Code in braces may print its markup any number of times, so each outermost `{…}` counts as a loop. */
function withoutJsx(text: string): Literal {
  const loops: Range[] = []
  let [depth, start] = [0, 0]
  for (const { 0: part, index } of text.matchAll(JSX_PART)) {
    if (part === '{' && depth++ === 0) start = index
    else if (part === '}' && depth > 0 && --depth === 0) loops.push({ start, end: index + 1 })
  }
  return { text, holes: loops.map((loop) => loop.start), loops }
}
