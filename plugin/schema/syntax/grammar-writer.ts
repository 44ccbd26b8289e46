import { type Grammar, type Names, type Pattern, refsIn } from '../grammar.ts'
import { IGNORED_ATTRIBUTES } from '../paper/index.ts'
import { REPETITION_SIGNS } from './rnc-tokens.ts'

const SEPARATORS = { group: ', ', choice: '|', interleave: ' & ' }

/** The paper's notation: the start symbols, then `div0 → div(Att0, div1+)` for each rule. */
export function writeGrammar({ start, rules }: Grammar): string {
  const lines = [...rules]
    .filter(([name]) => name !== IGNORED_ATTRIBUTES)
    .map(([name, pattern]) => `${name} → ${pattern.kind === 'text' ? 'pcdata()' : written(pattern)}`)
  return [`S = {${refsIn(start).join(', ')}}`, ...lines, ''].join('\n')
}

function written(pattern: Pattern): string {
  switch (pattern.kind) {
    case 'ref':
      return pattern.name === IGNORED_ATTRIBUTES ? '' : pattern.name
    case 'element':
    case 'attribute':
      return `${terminal(pattern.names)}(${written(pattern.content)})`
    case 'group':
    case 'choice':
    case 'interleave':
      return pattern.parts.map(operand).filter(Boolean).join(SEPARATORS[pattern.kind])
    case 'optional':
    case 'zeroOrMore':
    case 'oneOrMore':
      return operand(pattern.content) + REPETITION_SIGNS[pattern.kind]
    case 'list':
    case 'mixed':
      return `${pattern.kind}(${written(pattern.content)})`
    case 'value':
      return pattern.value
    case 'data':
      return pattern.except ? `token - ${operand(pattern.except)}` : 'token'
    default:
      return { text: 'pcdata', empty: '', notAllowed: '∅' }[pattern.kind]
  }
}

const operand = (pattern: Pattern): string =>
  'parts' in pattern || 'except' in pattern ? `(${written(pattern)})` : written(pattern)

const terminal = ({ names, except }: Names): string => (except ? `[${['*', ...names].join(' - ')}]` : names.join('|'))
