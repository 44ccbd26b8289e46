// Marks the site's members among the authors of a citation, in its own markup or in a styled one.
import type { Element, ElementContent, Text } from 'hast'
import type { Range } from '../model/origin.ts'
import type { PersonName } from './paper.ts'

/** An author, and how to find that name in a citation's text. */
export interface SoughtAuthor {
  readonly isMember: boolean
  /** Where the name next stands, from an offset on. */
  find(text: string, from: number): Range | undefined
}

/** Looks for a name as the page writes it. White space may differ, since markup keeps the source's line breaks. */
export const asWritten =
  (name: string): SoughtAuthor['find'] =>
  (text, from) => {
    const at = text.indexOf(name, from)
    if (at >= 0) return { start: at, end: at + name.length }
    return firstMatch(name.split(/\s+/).map(literal).join('\\s*'), text, from)
  }

/** Looks for a name as a style may write it: `Quill, O. M.`, `Quill OM`, `O. M. Quill` or `Oda May Quill`. */
export const asStyled =
  ({ family, given }: PersonName): SoughtAuthor['find'] =>
  (text, from) => {
    // A style may move the particle of `van Berg` behind the initials, and it curls the apostrophe of `O'Neil`.
    const last = literal(family)
      .replace(/^(?:\p{Ll}+ )+/u, '(?:$&)?')
      .replace(/['’]/g, "['’]")
    const parts = given.match(/\p{L}[\p{Ll}\p{Lo}\p{M}'’]*/gu) ?? []
    const first = parts.map((part) => `(?:${literal(part)}|${[...part][0]})\\.?`).join('[\\s‐-]*')
    // The period of `Quill, O.` belongs to the name, and that of `Quill O.` ends the sentence.
    const either = `(?<!\\p{Lu})${first}\\s*${last}|${last}(?:(?:,\\s*${first}|\\s*${first}(?<!\\.))(?!\\p{Ll}))?`
    return firstMatch(first ? either : last, text, from)
  }

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

function firstMatch(source: string, text: string, from: number): Range | undefined {
  const match = new RegExp(source, 'u').exec(text.slice(from))
  return match ? { start: from + match.index, end: from + match.index + match[0].length } : undefined
}

/** The markup with `<strong class="parselet-member">` around each member. Authors are looked for in their order. */
export function withMembersMarked(nodes: ElementContent[], authors: readonly SoughtAuthor[]): ElementContent[] {
  const lastMember = authors.findLastIndex(({ isMember }) => isMember)
  if (lastMember < 0) return nodes
  const text = textOf(nodes)
  const ranges: Range[] = []
  let from = 0
  for (const { isMember, find } of authors.slice(0, lastMember + 1)) {
    const range = find(text, from)
    if (range && isMember) ranges.push(range)
    from = range?.end ?? from
  }
  let offset = 0
  const marked = (children: ElementContent[]): ElementContent[] =>
    children.flatMap((child): ElementContent | ElementContent[] => {
      if (child.type === 'element') return { ...child, children: marked(child.children) }
      if (child.type !== 'text') return child
      offset += child.value.length
      return splitAt(child.value, offset - child.value.length, ranges)
    })
  return marked(nodes)
}

/** The text of some markup, as it is written. */
export function textOf(nodes: readonly ElementContent[]): string {
  let text = ''
  for (const node of nodes) text += node.type === 'element' ? textOf(node.children) : node.value
  return text
}

/** One text node, which starts at `offset` in the whole text, with the parts that lie in the ranges marked. */
function splitAt(value: string, offset: number, ranges: readonly Range[]): (Text | Element)[] {
  const parts: (Text | Element)[] = []
  let done = 0
  for (const range of ranges) {
    const [start, end] = [Math.max(range.start - offset, 0), Math.min(range.end - offset, value.length)]
    if (start >= end) continue
    if (start > done) parts.push({ type: 'text', value: value.slice(done, start) })
    const children: Text[] = [{ type: 'text', value: value.slice(start, end) }]
    parts.push({ type: 'element', tagName: 'strong', properties: { className: ['parselet-member'] }, children })
    done = end
  }
  if (done < value.length) parts.push({ type: 'text', value: value.slice(done) })
  return parts
}
