import { decodeHTML, decodeHTMLAttribute } from 'entities/decode'
import type { Element } from 'hast'
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2'
import { HIDING_STYLE, NO_PROPERTIES } from '../elements.ts'
import type { TreeBuilder } from './builder.ts'
import type { KeepFilter } from './index.ts'
import { impliedElement } from './nesting.ts'
import { HEADING, PropertyMaker, tagAt, tagNamed } from './tags.ts'

const TAG_END = /[ \t\n\f\r]*>/y
const WHITE = /[ \t\n\f\r]*/y
const FIRST_BREAK = /\r\n?|\n/y
const MISPLACED = /[&<\ud800-\udbff]/y

function lengthAt(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at
  return pattern.test(text) ? pattern.lastIndex - at : 0
}

/** Cuts the tokenizer's offsets into names and values. Every character must belong to some token. */
export class TokenReader implements TokenizerCallbacks {
  /** Where the last token ended. */
  private end = 0
  private readonly html: string
  private readonly builder: TreeBuilder
  private readonly filter: KeepFilter
  /** It leaves entities as they are, since they are quicker to decode afterwards. */
  private readonly tokenizer = new Tokenizer({ decodeEntities: false }, this)
  private isFinished = false
  private readonly hasReturns: boolean
  private readonly properties = new PropertyMaker()
  private tagStart = 0
  private tag = tagNamed('html')
  private startTagEnd = 0
  /** For each attribute of the present tag, the start and end of its name and of its value. */
  private readonly attributes: number[] = []
  private attributesEnd = 0
  private isMentioned = false

  constructor(html: string, builder: TreeBuilder, filter: KeepFilter) {
    this.filter = filter
    this.html = html
    this.builder = builder
    this.hasReturns = html.includes('\r')
  }

  read(): void {
    this.tokenizer.write(this.html)
    this.tokenizer.end()
    if ((!this.isFinished && this.end !== this.html.length) || this.html.includes('\0')) this.builder.giveUp()
  }

  isInForeignContext(): boolean {
    return this.builder.svgDepth > 0
  }

  ontext(start: number, end: number): void {
    const { builder, html } = this
    this.token(start, end)
    if (!builder.keeps && !builder.inRawText) return
    const parent = builder.currentName
    const opensPre =
      start === this.startTagEnd && this.tag.name === parent && (parent === 'pre' || parent === 'textarea')
    const dropped = opensPre ? FIRST_BREAK : builder.isBeforeBody && !builder.inRawText ? WHITE : undefined
    const kept = dropped ? start + lengthAt(dropped, html, start) : start
    // The standard parser drops white space that is written as an entity too, and then misplaces what follows.
    if (dropped && kept < end && lengthAt(MISPLACED, html, kept) > 0) builder.giveUp()
    let text = this.cut(kept, end)
    if (!builder.inRawText || parent === 'title' || parent === 'textarea') {
      if (text.includes('&')) text = decodeHTML(text)
    } else if (parent === 'script' && text.includes('<!--') && /<script/i.test(text)) builder.giveUp()
    if (text !== '') builder.text(text, opensPre && lengthAt(WHITE, html, kept) > 0 ? start : kept, end)
  }

  onopentagname(start: number, end: number): void {
    this.tag = tagAt(this.html, start, end)
    this.tagStart = start - 1
    this.attributesEnd = 0
    this.isMentioned = false
  }

  onattribname(start: number, end: number): void {
    const { attributes } = this
    this.isMentioned ||= this.filter.mentions(start, end)
    attributes[this.attributesEnd++] = start
    attributes[this.attributesEnd++] = end
    attributes[this.attributesEnd++] = 0
    attributes[this.attributesEnd++] = 0
  }

  onattribdata(start: number, end: number): void {
    this.attributes[this.attributesEnd - 2] = start
    this.attributes[this.attributesEnd - 1] = end
  }

  onopentagend(last: number): void {
    this.startTag(last + 1, false)
  }

  onselfclosingtag(last: number): void {
    if (this.html[last - 1] !== '/') this.builder.giveUp()
    this.startTag(last + 1, true)
  }

  onclosetag(start: number, nameEnd: number): void {
    const { html } = this
    const end = nameEnd + (html[nameEnd] === '>' ? 1 : lengthAt(TAG_END, html, nameEnd))
    if (end === nameEnd) this.builder.giveUp()
    if (html[start - 1] !== '/' || html[start - 2] !== '<') this.builder.giveUp()
    this.token(start - 2, end)
    this.builder.endTag(tagAt(html, start, nameEnd), start - 2, end)
  }

  oncomment(start: number, last: number, closerLength: number): void {
    const from = this.end
    const isPlain = this.html.startsWith('<!--', from) ? closerLength === 2 : this.html.startsWith('<?', from)
    if (!isPlain) this.builder.giveUp()
    this.token(from, last + 1)
    if (this.filter.ofComment(from, last + 1)) this.builder.keepText()
    if (this.builder.keeps) {
      this.builder.comment(this.cut(start, last - closerLength), from, last + 1)
    }
  }

  ondeclaration(start: number, last: number): void {
    this.token(start - 2, last + 1)
    this.builder.doctype(this.html.slice(start, last))
  }

  oncdata(): void {
    this.builder.giveUp()
  }

  // Nothing is to be done for XML, or for entities, which are quicker to decode afterwards.
  onprocessinginstruction(): void {}
  onattribentity(): void {}
  ontextentity(): void {}
  onattribend(): void {}
  onend(): void {}

  private startTag(end: number, selfClosing: boolean): void {
    const { builder, filter, tag, tagStart } = this
    this.token(tagStart, end)
    if (!builder.keeps && filter.endsBefore(tagStart) && builder.isSettled) {
      this.isFinished = true
      this.tokenizer.pause()
      return
    }
    this.startTagEnd = end
    const isWanted = filter.ofStartTag(tag.name, (tag.traits & HEADING) !== 0 || this.mayBeHidden(), this.isMentioned)
    const element = impliedElement(tag.name)
    element.from = tagStart
    for (let at = 0; at < this.attributesEnd; at += 4) this.addAttribute(element, at, isWanted || builder.keeps)
    builder.startTag(element, tag, end, selfClosing, isWanted)
  }

  /** Whether a hidden element is read depends on all that it holds, so it is kept whole. */
  private mayBeHidden(): boolean {
    const { html, attributes } = this
    for (let at = this.builder.keeps ? Infinity : 0; at < this.attributesEnd; at += 4) {
      const length = (attributes[at + 1] as number) - (attributes[at] as number)
      const name = length === 5 || length === 6 ? html.slice(attributes[at], attributes[at + 1]).toLowerCase() : ''
      if (name === 'hidden') return true
      if (name === 'style' && HIDING_STYLE.test(html.slice(attributes[at + 2], attributes[at + 3]))) return true
    }
    return false
  }

  /** Of an element that is only on the way to an annotated one, its language is all that matters. */
  private addAttribute(element: Element, index: number, isKept: boolean): void {
    const { html, attributes } = this
    const nameEnd = attributes[index + 1] as number
    const mayBeLang = html[nameEnd - 1] === 'g' || html[nameEnd - 1] === 'G'
    if (!isKept && !mayBeLang) return
    const written = this.cut(attributes[index + 2] as number, attributes[index + 3] as number)
    const value = written.includes('&') ? decodeHTMLAttribute(written) : written
    const inSvg = this.builder.svgDepth > 0 || this.tag.name === 'svg'
    const name = html.slice(attributes[index], nameEnd)
    if (element.properties === NO_PROPERTIES) element.properties = {}
    if (!this.properties.add(element.properties, name, value, inSvg)) this.builder.giveUp()
  }

  private token(start: number, end: number): void {
    if (start !== this.end) this.builder.giveUp()
    this.end = end
  }

  private cut(start: number, end: number): string {
    const text = this.html.slice(start, end)
    return this.hasReturns && text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text
  }
}
