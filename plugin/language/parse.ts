// Parses the nodes, sequences and repetitions of an expression.
import { parseArgument, parsePattern } from './parse-pattern.ts'
import { Scanner } from './scanner.ts'
import { type Member, type NodeSyntax, type Source, TRANSPARENT, UNLABELLED, type Vocabulary } from './syntax.ts'

// XML's Name production, without the colon.
const NAME_START =
  'A-Z_a-z\\xc0-\\xd6\\xd8-\\xf6\\xf8-\\u02ff\\u0370-\\u037d\\u037f-\\u1fff\\u2070-\\u218f\\u2c00-\\u2fef' +
  '\\u3001-\\ud7ff\\uf900-\\ufdcf\\ufdf0-\\ufefe\\uff00-\\uff19\\uff1b-\\ufffd\\u{10000}-\\u{effff}'
export const LABEL = new RegExp(`[${NAME_START}][\\u0300-\\u036f${NAME_START}.0-9\\xb7\\u203f\\u2040-]*`, 'uy')

/** Parses a whole expression, with its names written out. Throws an `ExpressionError`. */
export function parseExpression(text: string, vocabulary: Vocabulary): NodeSyntax {
  return whole(new Scanner({ text }, vocabulary), parseNode)
}

/** Parses what a site defines under `expressions`: a whole expression or a group. */
export function parseNamed(source: Source, vocabulary: Vocabulary): Member {
  return whole(new Scanner(source, vocabulary), parseMember)
}

function whole<Result>(scanner: Scanner, parse: (scanner: Scanner) => Result): Result {
  const result = parse(scanner)
  scanner.eat('')
  if (scanner.isDone) return result
  const stray = scanner.peek(/[,/]/y)?.[0]
  scanner.unexpected('the end of the expression', stray ? `. Write \`\\${stray}\` for the character.` : '')
}

function parseMember(scanner: Scanner): Member {
  return scanner.peek(/\s*[[{#]/y) ? parseChildren(scanner) : parseNode(scanner)
}

function parseNode(scanner: Scanner): NodeSyntax {
  scanner.eat('')
  const start = scanner.at
  if (scanner.peek(/#/y)) {
    const named = parseName(scanner)
    return named.type === 'node' ? named : scanner.fail('Expected a label before a group, as in `item:/#…`', start)
  }
  const isAttribute = scanner.take(/@/y) !== null
  const written = scanner.take(LABEL)?.[0].normalize()
  if (isAttribute && (!written || written === TRANSPARENT || written === 'xmlns')) {
    scanner.fail('Expected a name that an attribute can have after `@`', start)
  }
  if (written?.startsWith('_') && written !== TRANSPARENT && written !== UNLABELLED) {
    const advice = scanner.peek(/\(/y) ? 'A node begins with `label:`.' : 'Those are reserved.'
    scanner.fail(`Expected a label that does not start with \`_\`, not \`${written}\`. ${advice}`, start)
  }
  const optional = scanner.eat('?')
  if (!scanner.eat(':')) {
    const advice = /,\s*$/.test(scanner.source.text.slice(0, start)) ? '. Write `\\,` for a comma in a pattern.' : ''
    scanner.unexpected(written ? `\`:\` after the label \`${written}\`` : 'a node, as in `label:pattern`', advice)
  }
  const span = scanner.spanFrom(start)
  const pattern = parsePattern(scanner, 'member')
  const children = scanner.eat('/') ? parseChildren(scanner) : undefined
  return { type: 'node', label: written ?? UNLABELLED, isAttribute, optional, pattern, children, span }
}

function parseChildren(scanner: Scanner): Member {
  const members: Member[] = []
  do members.push(scanner.nested(() => parseGroup(scanner)))
  while (scanner.eat('||'))
  return members.length === 1 ? (members[0] as Member) : { type: 'alternatives', members }
}

function parseGroup(scanner: Scanner): Member {
  if (scanner.eat('[')) {
    const members: Member[] = []
    do members.push(parseMember(scanner))
    while (scanner.eat(','))
    scanner.expect(']', 'to close the sequence')
    return { type: 'sequence', members }
  }
  if (scanner.eat('{')) {
    const round = parseNode(scanner)
    if (scanner.peek(/\s*,/y)) scanner.unexpected('`}` after one node', '. Write `\\,` for a comma, or `{item:/[…]}`.')
    scanner.expect('}', 'to close the repetition')
    return { type: 'repetition', round, stop: scanner.eat('(') ? parseArgument(scanner, 'the stop') : undefined }
  }
  if (scanner.peek(/#/y)) return parseName(scanner)
  scanner.unexpected('`[`, `{` or a named group', '. Write `\\/` for a slash in a pattern.')
}

function parseName(scanner: Scanner): Member {
  const { name, meaning, span } = scanner.name()
  if (meaning.kind === 'group')
    return { type: 'group', name, fields: meaning.fields, recordKind: meaning.recordKind, span }
  if (meaning.kind !== 'expression') {
    scanner.fail(`Expected a label before the pattern \`#${name}\`, as in \`item:_val(#${name})\``, span.start)
  }
  return scanner.expand(name, meaning.text, span, (inner) => whole(inner, parseMember))
}
