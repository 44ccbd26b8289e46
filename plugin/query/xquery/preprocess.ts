// The engine's parser refuses some queries, so we edit their text first. We cannot yet tell code from literal text. So
// each edit is one that is right in code, and it is undone wherever it appears in literal text after parsing.
import { LABEL } from '../../language/parse.ts'
import { allIn, parse, type Tree } from './syntax.ts'

interface Edit {
  readonly at: number
  /** How much of the query it replaces. */
  readonly length: number
  readonly text: string
}

/** In code this is a comment. In literal text it is not white space, and it ends a run of plain characters. */
const SPACER = '(:\uE000&amp;:)'
const SPACERS = /\(:\uE000&(?:amp;)?:\)/g

/** `count $n` becomes `let $n := parselet:count()`, which `withoutCounts` replaces after parsing. */
const COUNT_CLAUSE = new RegExp(`(?<![\\w$:.-])count(\\s+\\$(?:${LABEL.source}:)?${LABEL.source})`, 'gu')
const [LET, COUNTED] = ['let(:\uE000:)', ' := parselet:count()']
const SPELT_COUNTS = /let\(:\uE000:\)(.*?) := parselet:count\(\)/gs

const BOUNDARY_DECLARATION = /(?<=(?:^|;|:\))\s*)declare\s+boundary-space\s+(preserve|strip)\s*;/
const BOUNDARY_SPACE = /[>}]\s+(?=[<{])/g

const LONG_RUN = /[^<{}&]{400}/g
// A run may be cut between words, after a `。`, or deep inside Base64, but never inside a name or a tag.
const START_OF_RUN = /^.*?[\p{L}\d,.](?= [\p{L}\d.-]+[ ,]+[\p{L}\d])|^.*?。|^[A-Za-z\d+/]{200}(?=[A-Za-z\d+/]{200})/su

const spacerAt = (at: number): Edit => ({ at, length: 0, text: SPACER })

const countEdits = (query: string): Edit[] =>
  [...query.matchAll(COUNT_CLAUSE)].flatMap(({ index, 0: clause }) => [
    { at: index, length: 'count'.length, text: LET },
    { at: index + clause.length, length: 0, text: COUNTED },
  ])

/** The parser always drops the white space between tags and braces, and refuses to be told otherwise. */
function boundaryEdits(query: string): Edit[] {
  const declared = query.includes('boundary-space') && BOUNDARY_DECLARATION.exec(query)
  if (!declared) return []
  const spaces = declared[1] === 'preserve' ? [...query.matchAll(BOUNDARY_SPACE)] : []
  const kept = spaces.map(({ index, 0: space }) => spacerAt(index + space.length))
  return [{ at: declared.index, length: declared[0].length, text: '' }, ...kept]
}

/** The parser takes quadratic time in a run of plain characters, such as prose, an SVG path or a `data:` URL. */
const longRunEdits = (query: string): Edit[] =>
  [...query.matchAll(LONG_RUN)].flatMap(({ index, 0: run }) => {
    const start = START_OF_RUN.exec(run)?.[0]
    return start ? spacerAt(index + start.length) : []
  })

/** A query as the engine's parser takes it. */
export class PreprocessedQuery {
  readonly written: string
  readonly text: string
  /** Where each edit stands in `text`, and where what it replaced stands in `written`. */
  readonly #moves: { start: number; end: number; edit: Edit }[] = []

  constructor(written: string) {
    const edits = [countEdits, boundaryEdits, longRunEdits].flatMap((editsOf) => editsOf(written))
    let [text, taken] = ['', 0]
    for (const edit of edits.sort((a, b) => a.at - b.at || a.length - b.length)) {
      if (edit.at < taken) continue
      text += written.slice(taken, edit.at) + edit.text
      taken = edit.at + edit.length
      this.#moves.push({ start: text.length - edit.text.length, end: text.length, edit })
    }
    this.written = written
    this.text = text + written.slice(taken)
  }

  /** The offset in the query as written for one in `text`. */
  placeOf(offset: number): number {
    const move = this.#moves.findLast(({ start }) => start <= offset)
    if (!move) return offset
    return offset < move.end ? move.edit.at : move.edit.at + move.edit.length + offset - move.end
  }

  /** The module, with places and literal text as written. Throws the engine's own error for bad syntax. */
  parse(): Tree {
    const module = parse(this.text, true)
    for (const each of allIn(module)) {
      each.text = each.text.replace(SPACERS, '').replace(SPELT_COUNTS, 'count$1')
      if (each.at !== undefined) each.at = this.placeOf(each.at)
    }
    return module
  }
}
