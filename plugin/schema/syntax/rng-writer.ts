import { xmlText } from '../../data/xml.ts'
import { foreignPrefixesIn, type Grammar, type Names, type Pattern, XHTML } from '../grammar.ts'
import { RELAX_NG } from './rng-reader.ts'

/** RELAX NG's XML syntax, without the XML declaration. */
export function writeRng(grammar: Grammar): string {
  const prefixes = foreignPrefixesIn(grammar).map(([prefix, namespace]) => ` xmlns:${prefix}="${namespace}"`)
  const rules = [...grammar.rules].flatMap(([name, pattern]) => tag('define', ` name="${name}"`, contentOf(pattern)))
  const attributes = ` xmlns="${RELAX_NG}"${prefixes.join('')} ns="${XHTML}"`
  return `${tag('grammar', attributes, [...tag('start', '', linesOf(grammar.start)), ...rules]).join('\n')}\n`
}

const tag = (name: string, attributes: string, lines: readonly string[]): string[] =>
  lines.length === 0
    ? [`<${name}${attributes}/>`]
    : [`<${name}${attributes}>`, ...lines.map((line) => `  ${line}`), `</${name}>`]

/** Most containers group their content by themselves. */
const contentOf = (pattern: Pattern): string[] =>
  pattern.kind === 'group' ? pattern.parts.flatMap(linesOf) : linesOf(pattern)

function linesOf(pattern: Pattern): string[] {
  const { kind } = pattern
  if (kind === 'ref') return tag(kind, ` name="${pattern.name}"`, [])
  if (kind === 'value')
    return [`<value${pattern.type === 'string' ? ' type="string"' : ''}>${xmlText(pattern.value)}</value>`]
  if (kind === 'data')
    return tag(kind, ` type="${pattern.type}"`, pattern.except ? tag('except', '', linesOf(pattern.except)) : [])
  if ('parts' in pattern) return tag(kind, '', pattern.parts.flatMap(linesOf))
  if (!('names' in pattern)) return tag(kind, '', 'content' in pattern ? contentOf(pattern.content) : [])
  const { names, except } = pattern.names
  if (names.length === 1 && !except) return tag(kind, ` name="${names[0]}"`, contentOf(pattern.content))
  return tag(kind, '', [
    ...nameClass(pattern.names, kind === 'attribute' ? ' ns=""' : ''),
    ...contentOf(pattern.content),
  ])
}

function nameClass({ names, except }: Names, attributes: string): string[] {
  const listed = names.map((name) => `<name${attributes}>${name}</name>`)
  return except ? tag('anyName', '', listed.length > 0 ? tag('except', '', listed) : []) : tag('choice', '', listed)
}
