import { foreignPrefixesIn, type Grammar, type Names, type Pattern, XHTML } from '../grammar.ts'
import { COMBINATOR_SIGNS, KEYWORDS, REPETITION_SIGNS } from './rnc-tokens.ts'

const WIDTH = 110
const INDENT = '  '

/** RELAX NG's compact syntax: a line for each rule, or a line for each of its parts. */
export function writeRnc(grammar: Grammar): string {
  const namespaces = foreignPrefixesIn(grammar).map(([prefix, namespace]) => `namespace ${prefix} = "${namespace}"`)
  const rules = [...grammar.rules].flatMap(([name, pattern], index) => {
    const heading = grammar.headings?.get(name)
    return [...(heading ? ['', `# ${heading}`] : index === 0 ? [''] : []), rule(identifier(name), pattern)]
  })
  return [`default namespace = "${XHTML}"`, ...namespaces, '', rule('start', grammar.start), ...rules, ''].join('\n')
}

function rule(name: string, pattern: Pattern): string {
  const line = `${name} = ${written(pattern)}`
  if (line.length <= WIDTH) return line
  return 'parts' in pattern ? `${name} =\n${INDENT}${fitted(pattern, INDENT)}` : `${name} = ${written(pattern, '')}`
}

function fitted(pattern: Pattern, indent: string): string {
  const line = written(pattern)
  return indent.length + line.length <= WIDTH ? line : written(pattern, indent)
}

/** On one line; or, given the indentation of the line that it starts on, with its parts on lines of their own. */
function written(pattern: Pattern, indent?: string): string {
  const enclose = (open: string, inner: Pattern, close: string): string => {
    const space = open === '(' ? '' : ' '
    if (indent === undefined) return `${open}${space}${written(inner)}${space}${close}`
    return `${open}\n${indent}${INDENT}${fitted(inner, indent + INDENT)}\n${indent}${close}`
  }
  switch (pattern.kind) {
    case 'ref':
      return identifier(pattern.name)
    case 'element':
    case 'attribute':
      return enclose(`${pattern.kind} ${nameClass(pattern.names)} {`, pattern.content, '}')
    case 'mixed':
    case 'list':
      return enclose(`${pattern.kind} {`, pattern.content, '}')
    case 'optional':
    case 'zeroOrMore':
    case 'oneOrMore':
      return (
        (isCompound(pattern.content) ? enclose('(', pattern.content, ')') : written(pattern.content, indent)) +
        REPETITION_SIGNS[pattern.kind]
      )
    case 'group':
    case 'choice':
    case 'interleave':
      return joined(pattern.parts, COMBINATOR_SIGNS[pattern.kind], indent)
    case 'value':
      return (pattern.type === 'string' ? 'string ' : '') + literal(pattern.value)
    case 'data':
      return pattern.except ? `${pattern.type} - ${operand(pattern.except)}` : pattern.type
    default:
      return pattern.kind
  }
}

function joined(parts: readonly Pattern[], sign: string, indent: string | undefined): string {
  if (indent === undefined) return parts.map(operand).join(sign === ',' ? ', ' : ` ${sign} `)
  const lines = parts.map((part) => (isCompound(part) ? `(${fitted(part, `${indent} `)})` : fitted(part, indent)))
  return lines.join(sign === ',' ? `,\n${indent}` : `\n${indent}${sign} `)
}

const isCompound = (pattern: Pattern): boolean => 'parts' in pattern || 'except' in pattern

const operand = (pattern: Pattern): string => (isCompound(pattern) ? `(${written(pattern)})` : written(pattern))

const identifier = (name: string): string => (KEYWORDS.has(name) ? `\\${name}` : name)

function nameClass({ names, except }: Names): string {
  const listed = names.length > 1 ? `(${names.join(' | ')})` : names.join('')
  return except ? `*${listed && ` - ${listed}`}` : listed
}

/** `\x{…}` is expanded before quotes are read, so it cannot hide one; nor may users' text form such an escape. */
function literal(text: string): string {
  const pieces = text.split(/(")|(?<=\\)(?=x)/).filter(Boolean)
  return pieces.map((piece) => (piece === '"' ? `'"'` : `"${piece}"`)).join(' ~ ') || '""'
}
