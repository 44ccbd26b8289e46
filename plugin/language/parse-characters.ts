import { WORD_CHARACTERS } from '../model/characters.ts'
import type { Scanner } from './scanner.ts'
import type { Term } from './syntax.ts'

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
export function parseCharacter(scanner: Scanner): Term {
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
