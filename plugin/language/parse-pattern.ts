// Parses a pattern: a regular expression with components and directives in it.
import { WORD_CHARACTERS } from '../model/characters.ts'
import { didYouMean } from '../model/wording.ts'
import type { Scanner } from './scanner.ts'
import { type Anchor, givesValue, type Span, standsStill, type Term } from './syntax.ts'

/** Where a pattern ends. Those that are trimmed take the white space before their end along. */
const ENDS = { member: /\s*(?:[,/\]}]|\|\||$)/y, argument: /\s*(?:\)|$)/y, group: /\)|$/y, definition: /\s*$/y }
type Ending = keyof typeof ENDS

const DIRECTIVES = ['_val', '_before', '_skip', '_attr', '_anywhere', '_const']
const ANCHORS: Readonly<Record<string, Anchor>> = { '^': 'start', $: 'end', '\\b': 'boundary', '\\B': 'noBoundary' }
const QUANTIFIER = /(?:([*+?])|\{(\d+)(,(\d*))?\})(\??)/y
/** A sequence or repetition of nodes, where a class or a quantifier would be. */
const CHILDREN = /[[{][\s[{]*(?:#[a-z]{2}|@?[\p{L}\p{N}_-]*\??\s*:[^\]]*?(?:_[a-z]+\(|#\p{L}))/uy

/** Undefined if the pattern is empty. */
export function parsePattern(scanner: Scanner, ending: Ending): Term | undefined {
  scanner.eat('')
  return scanner.peek(ENDS[ending]) ? undefined : parseChoice(scanner, ending)
}

/** The pattern up to a closing parenthesis, whose opening has been read. */
export function parseArgument(scanner: Scanner, owner: string): Term {
  const term = scanner.nested(() => parsePattern(scanner, 'argument')) ?? scanner.unexpected(`a pattern in ${owner}`)
  scanner.expect(')', `to close ${owner}`)
  return term
}

export const parseDefinition = (scanner: Scanner): Term =>
  parsePattern(scanner, 'definition') ?? scanner.unexpected('a pattern')

function parseChoice(scanner: Scanner, ending: Ending): Term {
  const start = scanner.at
  const terms = [parseSequence(scanner, ending)]
  while (!scanner.peek(ENDS[ending]) && scanner.take(/\|/y)) terms.push(parseSequence(scanner, ending))
  return terms.length === 1 ? (terms[0] as Term) : { type: 'choice', terms, span: scanner.spanFrom(start) }
}

function parseSequence(scanner: Scanner, ending: Ending): Term {
  const start = scanner.at
  const terms: Term[] = []
  while (!scanner.peek(ENDS[ending]) && !scanner.peek(/\|/y)) {
    const term = parseQuantified(scanner)
    const last = terms.at(-1)
    if (term.type === 'literal' && last?.type === 'literal') {
      terms.splice(-1, 1, { type: 'literal', text: last.text + term.text, span: scanner.spanFrom(last.span.start) })
    } else if (last?.type === 'space' && standsStill(term)) terms.splice(-1, 1, term)
    else if (term.type !== 'space' || !last || !terms.every(standsStill)) terms.push(term)
  }
  return terms.length === 1 ? (terms[0] as Term) : { type: 'sequence', terms, span: scanner.spanFrom(start) }
}

function parseQuantified(scanner: Scanner): Term {
  const start = scanner.at
  const term = parseTerm(scanner)
  const quantifier = scanner.take(QUANTIFIER)
  if (!quantifier) return term
  const [, sign, least, comma, most, lazy] = quantifier
  const min = sign ? Number(sign === '+') : Number(least)
  const max = sign === '?' ? 1 : sign || most === '' ? Infinity : Number(comma ? most : least)
  if (max < min) scanner.fail('Expected the smaller number first', term.span.end)
  return { type: 'repeat', term, min, max, lazy: lazy === '?', span: scanner.spanFrom(start) }
}

function parseTerm(scanner: Scanner): Term {
  const start = scanner.at
  if (scanner.take(/\s+/y)) return { type: 'space', span: scanner.spanFrom(start) }
  const anchor = ANCHORS[scanner.take(/[$^]|\\[bB]/y)?.[0] ?? '']
  if (anchor) return { type: 'anchor', anchor, span: scanner.spanFrom(start) }
  if (scanner.peek(/#/y)) return parseComponent(scanner)
  if (scanner.peek(/\(/y)) return parseGroup(scanner)
  const directive = scanner.take(/(_[A-Za-z]+)\s*\(/y)?.[1]
  if (directive) return parseDirective(scanner, directive, start)
  if (scanner.peek(CHILDREN)) scanner.fail('Expected `/` before the children of a node')
  const stray = scanner.peek(/[*+?{})\]]/y)?.[0]
  if (stray) {
    const advice = stray === '{' ? ', or `/` before a repetition' : ''
    scanner.unexpected('pattern text', `. Write \`\\${stray}\` for the character${advice}.`)
  }
  return parseCharacter(scanner)
}

function parseGroup(scanner: Scanner): Term {
  const start = scanner.at
  if (scanner.take(/\(\?<[=!]/y)) scanner.fail('Expected a pattern without lookbehind', start)
  const look = scanner.take(/\((?:\?(?:([=!])|:|<[\p{L}\p{N}_$]+>))?/uy)?.[1]
  const term = scanner.nested(() => parseChoice(scanner, 'group'))
  if (!scanner.take(/\)/y)) scanner.fail('Expected `)` to close this group. Write `\\(` for the character.', start)
  return look ? { type: 'lookahead', term, negated: look === '!', span: scanner.spanFrom(start) } : term
}

function parseDirective(scanner: Scanner, directive: string, start: number): Term {
  const type = directive.slice(1)
  if (type === 'attr' || type === 'const') {
    const text = parseText(scanner, directive).replace(/\\(.)/gsu, '$1')
    if (type === 'attr' && !/^[^\s"'<>/=]+$/.test(text)) scanner.fail('Expected the name of an attribute', start)
    return { type, text, span: scanner.spanFrom(start) }
  }
  if (type === 'val' || type === 'before' || type === 'skip' || type === 'anywhere') {
    const term = parseArgument(scanner, `\`${directive}(\``)
    return type === 'val' ? asValue(term, scanner.spanFrom(start)) : { type, term, span: scanner.spanFrom(start) }
  }
  const advice = didYouMean(directive, DIRECTIVES) || ' Write `\\_` for the character.'
  scanner.fail(`Expected a known directive, not \`${directive}\`.${advice}`, start)
}

function parseComponent(scanner: Scanner): Term {
  const { name, meaning, span } = scanner.name()
  if (name === 'v') return { type: 'v', span }
  switch (meaning.kind) {
    case 'pattern':
      return { type: 'named', name, term: scanner.expand(name, meaning.text, span, parseDefinition), span }
    case 'group':
    case 'expression':
      return scanner.fail(`Expected \`/\` before \`#${name}\`, which yields nodes and is no pattern`, span.start)
    default: {
      const { kind, argument: use } = meaning
      const argument = use && scanner.take(/\s*\(/y) ? parseText(scanner, `#${name}`) : undefined
      if (argument) return { type: 'component', name, kind, argument, span: scanner.spanFrom(span.start) }
      if (use === 'required') scanner.fail(`Expected an argument, as in \`#${name}(…)\``, span.start)
      return { type: 'component', name, kind, span }
    }
  }
}

/** An argument that is no pattern: all up to the parenthesis that balances. */
function parseText(scanner: Scanner, owner: string): string {
  const start = scanner.at
  for (let depth = 1; depth > 0; ) {
    const token = scanner.take(/\\.|=\s*"[^"]*"|=\s*'[^']*'|./suy)?.[0]
    if (token === undefined) scanner.unexpected(`\`)\` to close \`${owner}(\``)
    depth += Number(token === '(') - Number(token === ')')
  }
  return scanner.source.text.slice(start, scanner.at - 1).trim()
}

/**
 * `_val` around a term. It moves inward as far as the meaning allows, so that a component keeps its own value in
 * `_val(#date|#year)` or `_val(_anywhere(#number))`.
 */
function asValue(term: Term, span: Span): Term {
  if (givesValue(term)) return { type: 'skip', term, span }
  if (term.type === 'anywhere' || term.type === 'before' || term.type === 'skip') {
    return { ...term, term: asValue(term.term, span), span }
  }
  if (!isComponentAlone(term)) return { type: 'val', term, span }
  if (term.type === 'choice') return { ...term, terms: term.terms.map((option) => asValue(option, span)), span }
  return 'term' in term ? { ...term, term: asValue(term.term, span), span } : { type: 'val', term, span }
}

function isComponentAlone(term: Term): boolean {
  if (term.type === 'choice') return term.terms.some(isComponentAlone)
  if (term.type === 'named' || (term.type === 'repeat' && term.max === 1)) return isComponentAlone(term.term)
  return term.type === 'component'
}

const DIGITS = '0-9０-９'
const CLASS_ESCAPES: Readonly<Record<string, string>> = {
  d: DIGITS,
  D: `[^${DIGITS}]`,
  w: WORD_CHARACTERS,
  W: `[^${WORD_CHARACTERS}]`,
  s: '\\s',
  S: '\\S',
}
const CONTROL_ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', f: '\f', v: '\v', 0: '\0' }

/** One character, or the members of a class that an escape stands for. */
type Atom = { readonly text: string } | { readonly members: string }

/** A character, an escape, `.` or a class. */
function parseCharacter(scanner: Scanner): Term {
  const start = scanner.at
  if (scanner.take(/\./y)) return { type: 'set', members: '\\n', negated: true, span: scanner.spanFrom(start) }
  if (scanner.take(/\[/y)) return parseClass(scanner, start)
  const atom = parseAtom(scanner)
  const span = scanner.spanFrom(start)
  return 'text' in atom ? { type: 'literal', ...atom, span } : { type: 'set', ...atom, negated: false, span }
}

function parseClass(scanner: Scanner, start: number): Term {
  const negated = scanner.take(/\^/y) !== null
  let members = ''
  while (!scanner.take(/\]/y)) {
    if (scanner.isDone) scanner.fail('Expected `]` to close this class. Write `\\[` for the character.', start)
    const from = scanner.at
    const low = parseAtom(scanner)
    members += membersOf(low)
    if ('text' in low && scanner.take(/-(?=[^\]])/y)) {
      const high = parseAtom(scanner)
      if (!('text' in high) || codeOf(high.text) < codeOf(low.text)) {
        scanner.fail('Expected a range from a lower character to a higher one', from)
      }
      members += `-${membersOf(high)}`
    }
  }
  return { type: 'set', members, negated, span: scanner.spanFrom(start) }
}

const codeOf = (character: string): number => character.codePointAt(0) ?? 0
const membersOf = (atom: Atom): string => ('text' in atom ? `\\u{${codeOf(atom.text).toString(16)}}` : atom.members)

function parseAtom(scanner: Scanner): Atom {
  const start = scanner.at
  if (!scanner.take(/\\/y)) return { text: scanner.take(/./suy)?.[0] ?? '' }
  const pair = scanner.take(/u(d[89ab][\da-f]{2})\\u(d[c-f][\da-f]{2})/iy)
  if (pair) return { text: String.fromCharCode(...pair.slice(1).map((unit) => Number.parseInt(unit, 16))) }
  const coded = scanner.take(/x[\dA-Fa-f]{2}|u[\dA-Fa-f]{4}|u\{(?:10|0?[\dA-Fa-f])?[\dA-Fa-f]{1,4}\}/y)
  if (coded) return { text: String.fromCodePoint(Number.parseInt(coded[0].replace(/[xu{}]/g, ''), 16)) }
  const property = scanner.take(/[pP]\{[\w=]*\}/y)
  if (property) return { members: checkedProperty(scanner, `\\${property[0]}`, start) }
  const escaped = scanner.take(/./suy)?.[0] ?? scanner.unexpected('a character after `\\`')
  const members = CLASS_ESCAPES[escaped]
  if (members) return { members }
  if (/[1-9k]/.test(escaped)) scanner.fail('Expected a pattern without backreferences', start)
  const text = CONTROL_ESCAPES[escaped] ?? (/[A-Za-z]/.test(escaped) ? undefined : escaped)
  return { text: text ?? scanner.fail(`Expected a known escape, not \`\\${escaped}\``, start) }
}

function checkedProperty(scanner: Scanner, property: string, start: number): string {
  try {
    return new RegExp(property, 'u').source
  } catch {
    scanner.fail(`Expected a Unicode property such as \`\\p{L}\`, not \`${property}\``, start)
  }
}
