import { LABEL } from '../../language/parse.ts'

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
export const commentFor = (expression: string): string | undefined =>
  /--!?>/.test(expression) ? undefined : `<!-- parselet: ${expression} -->`
