// Shows an explanation in a terminal.
import picocolors from 'picocolors'
import stringWidth from 'string-width'
import type { Range } from '../../model/origin.ts'
import { quote } from '../../model/wording.ts'
import {
  addsToMarks,
  type Explanation,
  type Passage,
  type Remark,
  type Span,
  sentenceOf,
  tally,
  titleOf,
} from './model.ts'

interface Terminal {
  readonly width: number
  readonly colour: boolean
  /** Makes a line of users' text safe to print, with every character where it was. */
  printable(text: string): string
}

/** What stands under a stretch of a line. */
interface Underline {
  readonly column: number
  readonly text: string
  readonly tint: 'cyan' | 'yellow' | 'dim' | 'red'
}

const STYLES = { value: ['^', 'cyan'], unaccounted: ['~', 'yellow'], 'left out': ['.', 'dim'] } as const
const INDENT = '  '

/** The explanations as a terminal shows them. */
export function explanationText(explanations: readonly Explanation[], terminal: Terminal): string {
  const { bold } = picocolors.createColors(terminal.colour)
  const blocks = explanations.flatMap((explanation) => {
    const { file, line, expression, passages, remarks } = explanation
    const head = [bold(terminal.printable(`${file}:${line}: ${tally(explanation)}`))]
    head.push(...expression.split(/\r?\n/).map((part) => INDENT + terminal.printable(part)))
    head.push(...remarkLines(remarks, terminal).map((part) => INDENT + part))
    return [head, ...passages.map((passage) => passageLines(passage, terminal))]
  })
  return blocks.map((lines) => `${lines.join('\n')}\n`).join('\n')
}

const REMARK_TINTS = { error: 'red', warning: 'yellow', reason: 'dim' } as const

function remarkLines(remarks: readonly Remark[], { width, colour, printable }: Terminal): string[] {
  const colours = picocolors.createColors(colour)
  return remarks.filter(addsToMarks).flatMap((remark) => {
    const text = printable(sentenceOf(remark))
    return wrap(text, width - INDENT.length).map(({ start, end }) =>
      colours[REMARK_TINTS[remark.severity]](text.slice(start, end).trimEnd()),
    )
  })
}

function passageLines(passage: Passage, terminal: Terminal): string[] {
  const { width, colour, printable } = terminal
  const colours = picocolors.createColors(colour)
  const text = passage.text.split('\n').map(printable).join('\n')
  const lines = wrap(text, width - INDENT.length)
  const stopLine = lines.findLast(({ start }) => start <= (passage.stop?.at ?? -1))
  const body = lines.flatMap((line) => {
    const underlines = passage.spans.flatMap((span) => underlineOf(span, line, printable))
    if (passage.stop && line === stopLine) {
      const { at, wanted, label } = passage.stop
      const column = line.columns[Math.min(at, line.end) - line.start] as number
      underlines.push({ column, text: printable(`^ stopped here: expected ${wanted} for ${label}`), tint: 'red' })
    }
    return [text.slice(line.start, line.end).trimEnd() || '(no text)', ...stacked(underlines, colours)]
  })
  const elsewhere = passage.elsewhere.map(({ label, value }) => colours.cyan(printable(`+ ${label} = ${quote(value)}`)))
  const title = `line ${passage.line}: ${titleOf(passage)}`
  return [
    passage.kind === 'failed' ? colours.red(title) : colours.bold(title),
    ...[...body, ...elsewhere, ...remarkLines(passage.remarks, terminal)].map((line) => INDENT + line),
  ]
}

/** The label stands inside the underline if there is room, else after it. */
function underlineOf(span: Span, line: Line, printable: Terminal['printable']): Underline[] {
  if (span.end <= line.start || span.start >= line.end) return []
  const column = line.columns[Math.max(span.start, line.start) - line.start] as number
  const size = Math.max(1, (line.columns[Math.min(span.end, line.end) - line.start] as number) - column)
  const [stroke, tint] = STYLES[span.kind]
  const hasValue = span.value !== undefined && span.end <= line.end
  const label = printable(` ${span.label}${hasValue ? ` = ${quote(span.value as string)}` : ''}`)
  const room = size - widthOf(label) - 1
  if (room < 2 && span.kind === 'left out') return [{ column, text: stroke.repeat(size), tint }]
  const text =
    room >= 2 ? `${stroke.repeat(room >> 1)}${label} ${stroke.repeat(room - (room >> 1))}` : stroke.repeat(size) + label
  return [{ column, text, tint }]
}

/** Each underline goes in the first row that has room for it. */
function stacked(underlines: readonly Underline[], colours: ReturnType<typeof picocolors.createColors>): string[] {
  const rows: { text: string; width: number }[] = []
  for (const { column, text, tint } of underlines) {
    const row = rows.find(({ width }) => width < column) ?? { text: '', width: 0 }
    if (row.text === '') rows.push(row)
    row.text += ' '.repeat(column - row.width) + colours[tint](text)
    row.width = column + widthOf(text)
  }
  return rows.map(({ text }) => text)
}

/** One line on a terminal. */
interface Line extends Range {
  /** The column at which each offset of the line stands, counted from its start; one more for its end. */
  readonly columns: readonly number[]
}

const graphemes = new Intl.Segmenter('en')
/** Runs of characters that may join their neighbours. Segmenting is too slow for the rest. */
const UNITS = /[ -~\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fff](?![\p{M}\u200d])|[^ \n]{1,64}|./gsu

const widthOf = (text: string): number => (/^[ -~]*$/.test(text) ? text.length : stringWidth(text))

/** Breaks text at its line breaks, and between words or beside a wide character where it is wider than `width`. */
function wrap(text: string, width: number): Line[] {
  const lines: Line[] = []
  let start = 0
  let columns = [0]
  let lastGap = 0
  const breakAt = (end: number, next: number): void => {
    lines.push({ start, end, columns: columns.slice(0, end - start + 1) })
    const rest = columns.slice(next - start)
    columns = rest.length > 0 ? rest.map((column) => column - (rest[0] as number)) : [0]
    start = next
  }
  for (const { index, segment, size } of unitsOf(text)) {
    if (segment === '\n') {
      if (index > start) breakAt(index, index + 1)
      else start++
      continue
    }
    if (size > 1 || text[index - 1] === ' ') lastGap = index
    if (segment !== ' ' && (columns.at(-1) as number) + size > width) {
      const end = lastGap > start ? lastGap : index
      breakAt(end, end)
    }
    const column = columns.at(-1) as number
    columns.push(...Array<number>(segment.length - 1).fill(column), column + size)
  }
  if (start < text.length || lines.length === 0) breakAt(text.length, text.length)
  return lines
}

function* unitsOf(text: string): Generator<{ index: number; segment: string; size: number }> {
  for (const { 0: run, index } of text.matchAll(UNITS)) {
    if (run.length === 1) yield { index, segment: run, size: run >= '\u3041' && run <= '\u9fff' ? 2 : widthOf(run) }
    else
      for (const part of graphemes.segment(run))
        yield { index: index + part.index, segment: part.segment, size: widthOf(part.segment) }
  }
}
