import type { Nodes, Root } from 'hast'
import { endOf, startOf } from '../html/elements.ts'
import { Message } from '../model/message.ts'
import type { Range, Rendering } from '../model/origin.ts'
import { type Annotation, OPENING } from './survey.ts'

/** An annotating comment, any other comment, or a tag with an annotation. */
const MENTION = new RegExp(String.raw`(<!--${OPENING})|<!--.*?-->|(<[a-z][^<>]*\s(?:data-)?parselet\s*=)`, 'gis')

const REASON =
  'Expected this HTML to be parsed. Give remark-rehype `allowDangerousHtml: true`, and use rehype-raw after it.'

/** Reports the annotations in Markdown's embedded HTML, which remark-rehype drops or leaves unparsed. */
export function unreachedAnnotations(tree: Root, rendering: Rendering, reached: readonly Annotation[]): Message[] {
  const accounted = [...reached.map(({ range }) => range), ...shownText(tree)]
  return [...rendering.html.matchAll(MENTION)]
    .filter(([, comment, tag]) => comment ?? tag)
    .map(({ index, 0: text }) => ({ start: index, end: index + text.length }))
    .filter((mention) => !accounted.some(({ start, end }) => start <= mention.start && mention.start < end))
    .map((range) => new Message({ rule: 'unparsed-html', reason: REASON, at: rendering.locate(range) }))
}

function shownText(node: Nodes): Range[] {
  if (node.type === 'text' || (node.type === 'element' && node.tagName === 'code')) {
    return [{ start: startOf(node) ?? 0, end: endOf(node) ?? 0 }]
  }
  return 'children' in node ? node.children.flatMap(shownText) : []
}
