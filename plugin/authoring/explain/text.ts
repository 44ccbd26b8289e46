import picocolors from 'picocolors'
import { quote } from '../../model/wording.ts'
import { type Explanation, type Passage, type Span, tally, titleOf } from './model.ts'
import { type Line, widthOf, wrap } from './wrap.ts'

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

export function explanationText(explanations: readonly Explanation[], terminal: Terminal): string {
  const { bold } = picocolors.createColors(terminal.colour)
  const blocks = explanations.flatMap((explanation) => {
    const { file, line, expression, passages } = explanation
    const head = [bold(terminal.printable(`${file}:${line}: ${tally(explanation)}`))]
    head.push(...expression.split(/\r?\n/).map((part) => INDENT + terminal.printable(part)))
    return [head, ...passages.map((passage) => passageLines(passage, terminal))]
  })
  return blocks.map((lines) => `${lines.join('\n')}\n`).join('\n')
}

function passageLines(passage: Passage, { width, colour, printable }: Terminal): string[] {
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
    passage.stop ? colours.red(title) : colours.bold(title),
    ...[...body, ...elsewhere].map((line) => INDENT + line),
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
