import { decodeHTML, decodeHTMLAttribute } from 'entities/decode'
import type { Root } from 'hast'
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2'
import { Builder } from './builder.ts'
import { impliedElement } from './nesting.ts'
import { PropertyMaker } from './properties.ts'
import { tagNamed } from './tags.ts'

const TAG_END = /[ \t\n\f\r]*>/y
const WHITE = /[ \t\n\f\r]*/y
const FIRST_BREAK = /\r\n?|\n/y
const MISPLACED = /[&<\ud800-\udbff]/y

function lengthAt(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at
  return pattern.test(text) ? pattern.lastIndex - at : 0
}

/**
 * The tree that the standard parser would build, as far as expressions can tell, in a tenth of the time. Undefined
 * for a page that is irregular: one in which a browser would move, reopen or drop elements.
 */
export function parseQuickly(html: string): Root | undefined {
  const builder = new Builder()
  const listener = new Listener(html, builder)
  const tokenizer = new Tokenizer({ decodeEntities: false }, listener)
  tokenizer.write(html)
  tokenizer.end()
  if (listener.end !== html.length || html.includes('\0')) builder.irregular()
  return builder.finish(html.length)
}

/** Cuts the tokenizer's offsets into names and values. Every character must belong to some token. */
class Listener implements TokenizerCallbacks {
  /** Where the last token ended. */
  end = 0
  private readonly html: string
  private readonly builder: Builder
  private readonly hasReturns: boolean
  private readonly properties = new PropertyMaker()
  private element = impliedElement('')
  private tag = tagNamed('html')
  private startTagEnd = 0
  private name = ''
  private value = ''

  constructor(html: string, builder: Builder) {
    this.html = html
    this.builder = builder
    this.hasReturns = html.includes('\r')
  }

  isInForeignContext(): boolean {
    return this.builder.svgDepth > 0
  }

  ontext(start: number, end: number): void {
    const { builder, html } = this
    this.token(start, end)
    const parent = builder.currentName
    const opensPre =
      start === this.startTagEnd && this.tag.name === parent && (parent === 'pre' || parent === 'textarea')
    const dropped = opensPre ? FIRST_BREAK : builder.isBeforeBody && !builder.inRawText ? WHITE : undefined
    const kept = dropped ? start + lengthAt(dropped, html, start) : start
    // The standard parser drops white space that is written as an entity too, and then misplaces what follows.
    if (dropped && kept < end && lengthAt(MISPLACED, html, kept) > 0) builder.irregular()
    let text = this.cut(kept, end)
    if (!builder.inRawText || parent === 'title' || parent === 'textarea') {
      if (text.includes('&')) text = decodeHTML(text)
    } else if (parent === 'script' && text.includes('<!--') && /<script/i.test(text)) builder.irregular()
    if (text !== '') builder.text(text, opensPre && lengthAt(WHITE, html, kept) > 0 ? start : kept, end)
  }

  onopentagname(start: number, end: number): void {
    this.tag = tagNamed(this.html.slice(start, end))
    this.element = impliedElement(this.tag.name)
    this.element.from = start - 1
  }

  onattribname(start: number, end: number): void {
    this.name = this.html.slice(start, end)
    this.value = ''
  }

  onattribdata(start: number, end: number): void {
    this.value = this.cut(start, end)
  }

  onattribend(): void {
    const value = this.value.includes('&') ? decodeHTMLAttribute(this.value) : this.value
    const inSvg = this.builder.svgDepth > 0 || this.tag.name === 'svg'
    if (!this.properties.add(this.element.properties, this.name, value, inSvg)) this.builder.irregular()
  }

  onopentagend(last: number): void {
    this.startTag(last + 1, false)
  }

  onselfclosingtag(last: number): void {
    if (this.html[last - 1] !== '/') this.builder.irregular()
    this.startTag(last + 1, true)
  }

  onclosetag(start: number, nameEnd: number): void {
    const { html } = this
    const end = nameEnd + (html[nameEnd] === '>' ? 1 : lengthAt(TAG_END, html, nameEnd))
    if (end === nameEnd) this.builder.irregular()
    if (html[start - 1] !== '/' || html[start - 2] !== '<') this.builder.irregular()
    this.token(start - 2, end)
    this.builder.endTag(tagNamed(html.slice(start, nameEnd)), start - 2, end)
  }

  oncomment(start: number, last: number, closerLength: number): void {
    const from = this.end
    const isPlain = this.html.startsWith('<!--', from) ? closerLength === 2 : this.html.startsWith('<?', from)
    if (!isPlain) this.builder.irregular()
    this.token(from, last + 1)
    this.builder.comment(this.cut(start, last - closerLength), from, last + 1)
  }

  ondeclaration(start: number, last: number): void {
    this.token(start - 2, last + 1)
    this.builder.doctype(this.html.slice(start, last))
  }

  oncdata(): void {
    this.builder.irregular()
  }

  // These belong to XML, or to decoding by the tokenizer, which is slower than decoding afterwards.
  onprocessinginstruction(): void {}
  onattribentity(): void {}
  ontextentity(): void {}
  onend(): void {}

  private startTag(end: number, selfClosing: boolean): void {
    this.token(this.element.from as number, end)
    this.startTagEnd = end
    this.builder.startTag(this.element, this.tag, end, selfClosing)
  }

  private token(start: number, end: number): void {
    if (start !== this.end) this.builder.irregular()
    this.end = end
  }

  private cut(start: number, end: number): string {
    const text = this.html.slice(start, end)
    return this.hasReturns && text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text
  }
}
