import { isMarkdown } from '../../html/markdown.ts'
import type { Rendering } from '../../model/origin.ts'
import type { DataNode } from '../../model/page.ts'
import { counted, quote } from '../../model/wording.ts'
import type { Suggestion } from './index.ts'
import { attributeFor, commentFor } from './spelling.ts'

const SAMPLES = 2

/** The lines that present one suggestion. They hold the page's own text. */
export function suggestionLines(suggestion: Suggestion, { file, url }: Rendering): string[] {
  const { select, line, records, messages } = suggestion
  const head = `${file}${line ? `:${line}` : ''}: ${select}, ${counted(records.length, 'entry', 'entries')}`
  const samples = records.slice(0, SAMPLES).flatMap(sampleLines)
  const first = messages.find(({ fatal }) => fatal) ?? messages[0]
  const doubt = first ? [`${counted(messages.length, 'message')}, such as: ${first.reason}`] : []
  return [head, ...[...pasteLines(suggestion, file, url), ...samples, ...doubt].map((text) => `  ${text}`)]
}

function pasteLines({ expression, element, line }: Suggestion, file: string, url: string): string[] {
  const comment = isMarkdown(file) && line ? commentFor(expression) : undefined
  if (comment) return [`Put this on a line of its own above line ${line}:`, `  ${comment}`]
  const attribute = attributeFor(expression)
  if (line && !isMarkdown(file)) return [`Add this to the <${element.tagName}> tag:`, `  ${attribute}`]
  const attach = `attach: [{ pages: ${JSON.stringify(url)}, parselet: ${JSON.stringify(expression)} }]`
  if (element.tagName === 'body') return ['Add this to the configuration:', `  ${attach}`]
  return ['Put the entries inside this element:', `  <div ${attribute}> … </div>`]
}

function sampleLines(record: DataNode): string[] {
  return [
    `${record.label}${record.value ? `: ${quote(record.value)}` : ''}`,
    ...record.children.map((field) => `  ${field.label}: ${valuesOf(field)}`),
  ]
}

const valuesOf = ({ value, children }: DataNode): string =>
  children.length > 0 ? children.map(valuesOf).join(', ') : quote(value)
