import type { Element, ElementContent, Properties, Text } from 'hast'
import { find, html } from 'property-information'
import { limits, Refusal } from '../model/limits.ts'
import { isBlock, isCell, isHidden, isUnread } from './elements.ts'

/** Where one element lies in a reading. */
export interface Mark {
  readonly element: Element
  readonly parent: Mark | undefined
  /** Its place in `Reading.marks`; its descendants are the marks from there up to `after`. */
  readonly index: number
  after: number
  /** Its text, trimmed. An element without text lies where the next text begins. */
  start: number
  end: number
}

/** A hidden element, of which a reading has no text and no marks. */
export interface HiddenElement {
  readonly element: Element
  readonly parent: Element | undefined
  /** Where the text before it ends. */
  readonly at: number
}

/** One text node's part of a reading. */
export interface TextRun {
  readonly node: Text
  readonly start: number
  readonly end: number
  /** How much white space was cut off its front, if that and trimming its end is all that cleaning did; else -1. */
  readonly lead: number
}

/** Markup as a reader sees it. White space is one space, one line break, or two where `<br>`s leave a blank line. */
export interface Reading {
  readonly text: string
  /** `text` with a space for each line break, which most values are then just slices of. */
  flat: string | undefined
  /** The element that the markup is the content of, or stands for. */
  readonly root: Element | undefined
  /** Every element, in document order. */
  readonly marks: readonly Mark[]
  /** The outermost hidden elements, in document order. */
  readonly hidden: readonly HiddenElement[]
  /** What `text` is made of, in order. */
  readonly runs: readonly TextRun[]
}

const GAPS = ['', ' ', '\n', '\n\n'] as const
const [NO_GAP, SPACE, LINE_BREAK, BLANK_LINE] = [0, 1, 2, 3]

const ONLY_SPACE = /^[ \n\t]+$/
/** Anything but single spaces and the commonest characters that normalising leaves alone: Latin, dashes, quotes, CJK. */
const NEEDS_CLEANING =
  /[^ -~\xc0-\u024f\u2010-\u2027\u3001-\u301f\u3041-\u3096\u30a1-\u30fe\u4e00-\u9fff\uff01-\uff5e]| {2}/
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that XML forbids
const INVISIBLE = /[\0-\x08\x0b\x0e-\x1f\xad\u200b\u2060\ufeff\ufffe\uffff\p{Cs}]/gu
const ODD_SPACE = /\s{2,}|[^\S ]/g

/** Drops what a reader cannot see or XML cannot hold, and makes each run of white space one space. */
export function cleanText(text: string): string {
  return NEEDS_CLEANING.test(text) ? text.replace(INVISIBLE, '').normalize().replace(ODD_SPACE, ' ') : text
}

const cleanLines = (text: string): string =>
  text
    .split(/\r\n?|\n/)
    .map((line) => cleanText(line))
    .join('\n')
    .replace(/ ?\n\s*/g, (gap) => (gap.indexOf('\n') === gap.lastIndexOf('\n') ? '\n' : '\n\n'))

const tooLong = (): Refusal =>
  new Refusal(`Expected a row or column of at most ${limits.pageCharacters} characters, spanning cells repeated`)

/** Reads nodes as if they stood side by side in `root`. */
export function read(nodes: readonly ElementContent[], root?: Element): Reading {
  const reader = new Reader(root)
  reader.visit(nodes, undefined, root?.tagName === 'pre')
  return reader.finish()
}

class Reader {
  private text = ''
  private readonly marks: Mark[] = []
  private readonly runs: TextRun[] = []
  /** White space is held back until more text comes, which trims and merges it. */
  private gap = NO_GAP
  private placedMarks = 0
  private readonly hidden: HiddenElement[] = []
  private readonly root: Element | undefined

  constructor(root: Element | undefined) {
    this.root = root
  }

  visit(nodes: readonly ElementContent[], parent: Mark | undefined, preformatted: boolean): void {
    for (const node of nodes) {
      if (node.type === 'text') this.addText(node, preformatted)
      else if (node.type === 'element' && !isUnread(node)) this.addElement(node, parent, preformatted)
    }
  }

  finish(): Reading {
    this.placeMarks()
    const { text, root, marks, hidden, runs } = this
    return { text, flat: undefined, root, marks, hidden, runs }
  }

  private addElement(element: Element, parent: Mark | undefined, preformatted: boolean): void {
    const hidden = isHidden(element)
    if (hidden) this.hidden.push({ element, parent: parent?.element ?? this.root, at: this.text.length })
    // A hidden cell stays as an empty one, so that the cells after it keep their columns.
    if (hidden && !isCell(element)) return
    const mark: Mark = { element, parent, index: this.marks.length, after: 0, start: 0, end: 0 }
    this.marks.push(mark)
    const breaksLine = isBlock(element)
    if (breaksLine) this.widenGap(LINE_BREAK)
    else if (element.tagName === 'br') this.gap = this.gap >= LINE_BREAK ? BLANK_LINE : LINE_BREAK
    if (!hidden) this.visit(element.children, mark, preformatted || element.tagName === 'pre')
    mark.after = this.marks.length
    mark.end = this.text.length
    if (breaksLine) this.widenGap(LINE_BREAK)
  }

  private addText(node: Text, preformatted: boolean): void {
    if (!preformatted && node.value.charCodeAt(0) <= 32 && ONLY_SPACE.test(node.value)) {
      this.widenGap(SPACE)
      return
    }
    const text = preformatted ? cleanLines(node.value) : cleanText(node.value)
    const words = text.trim()
    if (text.charCodeAt(0) <= 32) this.widenGap(text[0] === ' ' ? SPACE : LINE_BREAK)
    if (words === '') return
    if (this.text !== '') this.text += GAPS[this.gap]
    this.placeMarks()
    const start = this.text.length
    this.text += words
    if (this.text.length > limits.pageCharacters) throw tooLong()
    this.runs.push({
      node,
      start,
      end: this.text.length,
      lead: text === node.value && !preformatted ? Number(text[0] !== words[0]) : -1,
    })
    const last = text.charCodeAt(text.length - 1)
    this.gap = last === 32 ? SPACE : last === 10 ? LINE_BREAK : NO_GAP
  }

  private widenGap(gap: number): void {
    if (gap > this.gap) this.gap = gap
  }

  private placeMarks(): void {
    for (; this.placedMarks < this.marks.length; this.placedMarks++) {
      const mark = this.marks[this.placedMarks] as Mark
      mark.start = this.text.length
      mark.end = this.text.length
    }
  }
}

/** The hast properties that hold one URL. */
export const URL_PROPERTIES: ReadonlySet<string> = new Set(
  'href src action formAction poster cite data longDesc background xLinkHref'.split(' '),
)

/** How hast keeps an attribute. */
export interface Attribute {
  readonly property: string
  readonly commaSeparated: boolean
}

export const attributeNamed = (name: string): Attribute => find(html, name.toLowerCase())

/** An attribute's text; a URL comes resolved. Undefined if the element does not have it. */
export function attributeOf(
  element: Element,
  attribute: Attribute,
  page: { resolveUrl(link: string): string },
): string | undefined {
  const value = element.properties[attribute.property]
  if (value === undefined || value === null || value === false) return undefined
  if (URL_PROPERTIES.has(attribute.property)) return page.resolveUrl(String(value))
  return cleanText(attributeText(value, attribute)).trim()
}

/** A hast property's value as HTML writes it. */
export function attributeText(value: Properties[string], { commaSeparated }: Attribute): string {
  if (Array.isArray(value)) return value.join(commaSeparated ? ', ' : ' ')
  return value === true ? '' : String(value)
}
