// What goes between a new entry and the one beside it.
import { Obstacle } from './obstacle.ts'
import type { Source } from './source.ts'

const REST_OF_LINE = /(?:[ \t]|<!--(?:(?!-->).)*-->)*(?=[\r\n])/y
const PUNCTUATION = /^(?:[^\p{L}\p{N}<>{}]|<br\s*\/?>)+$/iu
/** The marks of a Markdown quotation count as indentation. */
const BLANK = /^[\s>]*$/

export const textBetween = (a: Source, b: Source, text: string): string =>
  text.slice(Math.min(a.end, b.end), Math.max(a.start, b.start))

/** For entries with no tag or marker of their own: the comma or `<br>` between two of them. */
export function bareSeparator(between: string | undefined): string {
  if (between !== undefined && PUNCTUATION.test(between)) return between
  throw new Obstacle('it is unclear what separates the entries of the list')
}

/** A new line with the model's indentation, after a blank one if the list has those or `wantsGap`. */
export function blockSeparator({ lead, lineEnd }: Source, between: string | undefined, wantsGap: boolean): string {
  const space = between !== undefined && BLANK.test(between) ? between.replace(/^[ \t]+(?=[\r\n])/, '') : undefined
  if (!BLANK.test(lead) && space !== undefined) return space
  if (/<\w/.test(lead)) return ''
  const indentation = lead.replace(/[^\s>]/g, ' ')
  const isLoose = wantsGap || (space !== undefined && space.split(lineEnd).length > 2)
  return (isLoose ? lineEnd + indentation.trimEnd() : '') + lineEnd + indentation
}

/** The end of an entry's line if only a comment follows on it, since that is about the entry; else the entry's end. */
export function pastRemark({ end }: Source, text: string): number {
  REST_OF_LINE.lastIndex = end
  return end + (REST_OF_LINE.exec(text)?.[0].length ?? 0)
}
