// MDX leaves its JSX in the tree, as nodes that hast does not know. This turns them into the HTML that they stand for.

import type { Element, ElementContent, Parents, Properties, RootContent } from 'hast'
import { find, html } from 'property-information'
import { isBlock, withChildren } from './elements.ts'

/** Code in braces. */
interface Code {
  readonly type: 'mdxFlowExpression' | 'mdxTextExpression' | 'mdxJsxAttributeValueExpression'
  readonly value: string
  readonly position?: Element['position']
}

interface JsxAttribute {
  /** Absent for `{...spread}`. */
  readonly name?: string
  /** Null for a name that stands alone, such as `hidden`. */
  readonly value?: string | Code | null
}

interface JsxElement {
  readonly type: 'mdxJsxFlowElement' | 'mdxJsxTextElement'
  /** Null for `<>…</>`. */
  readonly name: string | null
  readonly attributes: readonly JsxAttribute[]
  readonly children: ElementContent[]
  readonly position?: Element['position']
}

/** The tag of the empty element that stands for code, whose result is not known before the page runs. */
export const CODE_TAG = 'mdx-code'

const COMMENT = /^\s*\/\*((?:(?!\*\/).)*)\*\/\s*$/s
/** `"a"`, `'a'`, `` `a` `` or a number, which are the same whenever the page runs. */
const LITERAL = /^\s*(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|`((?:\\.|(?!\$\{)[^`\\])*)`|(\d[\d.]*))\s*$/s

/** The tree with plain elements, comments and text in place of MDX's nodes. A tree without those stays as it is. */
export const withoutJsx = <Parent extends Parents>(parent: Parent): Parent =>
  withChildren(parent, parent.children.flatMap(converted))

function converted(node: RootContent | JsxElement | Code): RootContent | RootContent[] {
  if (node.type === 'mdxJsxFlowElement' || node.type === 'mdxJsxTextElement') return withoutJsx(elementFor(node))
  if (node.type === 'mdxFlowExpression' || node.type === 'mdxTextExpression') return nodeFor(node)
  if (node.type !== 'element') return node as RootContent
  const element = withoutJsx(node)
  // Markdown puts a paragraph around `<li>a</li>` when the tags and the text are on one line.
  const isWrapper = element !== node && node.tagName === 'p' && element.children.some(isBlockElement)
  return isWrapper ? element.children : element
}

const isBlockElement = (node: ElementContent): boolean => node.type === 'element' && isBlock(node)

/** A component such as `<Card>` is taken to show its children, and one with an address to be a link. */
function elementFor({ type, name, attributes, children, position }: JsxElement): Element {
  const properties: Properties = {}
  for (const attribute of attributes) {
    const value = propertyValue(attribute)
    if (attribute.name === undefined || value === undefined) continue
    const { property, spaceSeparated } = find(html, attribute.name === 'to' ? 'href' : attribute.name)
    properties[property] = spaceSeparated && typeof value === 'string' ? value.trim().split(/\s+/) : value
  }
  const standIn = properties.href === undefined ? (type === 'mdxJsxFlowElement' ? 'div' : 'span') : 'a'
  const tagName = name !== null && /^[a-z][\w-]*$/.test(name) ? name : standIn
  return { type: 'element', tagName, properties, children, position }
}

function propertyValue({ name, value }: JsxAttribute): string | boolean | undefined {
  if (typeof value === 'string') return value
  if (!value) return true
  // `style={{ display: 'none' }}` becomes `display: none`.
  if (name === 'style') return value.value.replace(/[{}"'`]/g, '').replaceAll(',', ';')
  // What code may hide is taken to be hidden.
  return name === 'hidden' ? value.value.trim() !== 'false' : literalIn(value)
}

function literalIn({ value }: Code): string | undefined {
  const written = LITERAL.exec(value)?.findLast((part) => part !== undefined)
  return written?.replace(/\\(.)/gs, (_, escaped: string) => (escaped === 'n' ? '\n' : escaped))
}

function nodeFor(code: Code): ElementContent {
  const { value, position } = code
  const comment = value.trim() === '' ? '' : COMMENT.exec(value)?.[1]
  if (comment !== undefined) return { type: 'comment', value: comment, position }
  const text = literalIn(code)
  if (text !== undefined) return { type: 'text', value: text, position }
  return { type: 'element', tagName: CODE_TAG, properties: {}, children: [], position }
}
