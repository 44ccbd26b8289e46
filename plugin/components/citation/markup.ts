import type { Element } from 'hast'
import { isBlock } from '../../html/elements.ts'
import type { Scope } from '../../html/scope.ts'
import type { Range } from '../../model/origin.ts'

/** An element that sets some text apart. */
export interface Span extends Range {
  readonly tag: string
  /** `cite` is the author's word for it; the others are what a class name says. */
  readonly role: 'cite' | 'title' | 'authors' | 'aside' | undefined
}

/** An entry made ready for splitting. Offsets are those of its scope. */
export interface Marked {
  /** Full-width characters as ASCII, and footnote marks as `*`. */
  readonly text: string
  readonly spans: readonly Span[]
}

const FULL_WIDTH = /[！-～]/g
const TITLE_CLASS = /(?<!(?:book|journal|sub|conf|venue|container)[-_]?)title|^(?:headline|name)$/i
const ASIDE_CLASS = /journal|venue|booktitle|periodical|conference|badge|abbr|date|year/i
const FOOTNOTE = /^[\d*†‡§#,a-z) ]{1,7}$/
const UNMARKED = new Set(['sub', 'sup', 'br', 'wbr', 'ruby', 'rb'])

export function markedOf(scope: Scope): Marked {
  const text = scope.text.replace(FULL_WIDTH, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
  const spans: Span[] = []
  const parts: string[] = []
  let copied = 0
  for (const mark of scope.marks) {
    const [start, end, tag] = [scope.startOf(mark), scope.endOf(mark), mark.element.tagName]
    if (tag === 'sup' && start >= copied && FOOTNOTE.test(text.slice(start, end))) {
      parts.push(text.slice(copied, start), '*'.repeat(end - start))
      copied = end
    }
    if (start === end || UNMARKED.has(tag)) continue
    const role = roleOf(mark.element)
    if (role || !isBlock(mark.element)) spans.push({ start, end, tag, role })
  }
  return { text: parts.join('') + text.slice(copied), spans }
}

function roleOf({ tagName, properties: { className, itemProp } }: Element): Span['role'] {
  if (tagName === 'cite') return 'cite'
  if (/^h[1-6]$/.test(tagName)) return 'title'
  if (!className && !itemProp) return undefined
  const names = String(className ?? itemProp)
  if (/author/i.test(names)) return 'authors'
  return TITLE_CLASS.test(names) ? 'title' : ASIDE_CLASS.test(names) ? 'aside' : undefined
}
