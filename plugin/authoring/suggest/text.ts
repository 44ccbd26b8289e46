// Writes the parts of a proposed expression, and shows a proposal with how to add it to its page.
import { isMarkdown } from '../../html/markdown.ts'
import { LABEL } from '../../language/parse.ts'
import type { Rendering } from '../../model/origin.ts'
import type { DataNode } from '../../model/page.ts'
import { counted, quote } from '../../model/wording.ts'
import type { Suggestion } from './index.ts'

const LONGEST_LABEL = 30
const WHOLE_LABEL = new RegExp(`^(?:${LABEL.source})$`, 'u')

/** A label made from a header or a class, if one can be. */
export function labelFrom(words: string): string | undefined {
  const parts =
    words
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  const label = parts.join('-')
  return label.length <= LONGEST_LABEL
    ? [label, `n${label}`].find((one) => parts.length > 0 && WHOLE_LABEL.test(one))
    : undefined
}

/** Hands out labels, numbering one that is asked for again. */
export function labeller(): (wanted: string) => string {
  const given = new Set<string>()
  return (wanted) => {
    let label = wanted
    for (let number = 2; given.has(label); number++) label = `${wanted}${number}`
    given.add(label)
    return label
  }
}

/** Text as a pattern that matches only it. */
export const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|,/#_]/g, '\\$&')

export function attributeFor(expression: string): string {
  const text = expression.replace(/&(?=[#\w])/g, '&amp;')
  return text.includes('"') && !text.includes("'")
    ? `parselet='${text}'`
    : `parselet="${text.replaceAll('"', '&quot;')}"`
}

/** Undefined for an expression that would end the comment. */
const commentFor = (expression: string): string | undefined =>
  /--!?>/.test(expression) ? undefined : `<!-- parselet: ${expression} -->`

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
