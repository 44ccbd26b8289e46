import type { Comment, Root, Text } from 'hast'
import type { Located } from '../elements.ts'
import { BodyElements, impliedElement } from './nesting.ts'
import type { LocatedElement } from './stack.ts'
import { HOLDS_ROWS, IN_HEAD, KEPT, PLAIN_SVG, RARE, RAW_TEXT, type Tag, tagNamed, VOID } from './tags.ts'

const NOT_WHITE = /[^ \t\n\f\r]/
const FOREIGN: Tag = { name: '', traits: 0 }

/** Builds the tree of a page from its tokens, and notices when the page needs more than that. */
export class TreeBuilder {
  /** How many SVG elements are open. */
  svgDepth = 0
  private readonly html = impliedElement('html')
  private readonly head = impliedElement('head')
  private readonly open = new BodyElements(this.html)
  private phase: 'start' | 'head' | 'afterHead' | 'body' | 'afterBody' = 'start'
  private body: LocatedElement | undefined = undefined
  private hasDoctype = false
  private hasTitle = false

  private keepsAll: boolean

  constructor(keepsAll: boolean) {
    this.keepsAll = keepsAll
  }

  get inRawText(): boolean {
    return (this.open.traits & RAW_TEXT) !== 0
  }

  get currentName(): string {
    return this.open.current.tagName
  }

  /** Text and tags here would go into the tree. */
  get keeps(): boolean {
    return (this.open.traits & KEPT) !== 0 || this.phase !== 'body'
  }

  /** What has been built will stay as it is, and gives the page a title. */
  get isSettled(): boolean {
    return this.hasTitle && !this.keeps && !this.open.mayRearrange()
  }

  get leftOpen(): readonly number[] {
    return this.open.leftOpen
  }

  /** Keeps the text beside the elements that follow, too. */
  keepText(): void {
    this.keepsAll = true
    if (this.body) this.open.keepCurrent()
  }

  /** Leaves the page to the standard parser. */
  giveUp(): void {
    this.open.isRegular = false
  }

  doctype(text: string): void {
    if (this.phase !== 'start' || this.hasDoctype || this.html.from !== undefined) this.giveUp()
    this.hasDoctype = true
    this.open.quirks = /^doctype\s+html\s*$/i.test(text) ? false : undefined
  }

  startTag(element: LocatedElement, tag: Tag, end: number, selfClosing: boolean, isKept: boolean): void {
    const { open } = this
    const at = element.from as number
    if (tag.traits & RARE) this.giveUp()
    if (this.svgDepth > 0 || tag.name === 'svg') this.startSvg(element, tag, end, selfClosing, isKept)
    else if (tag.name === 'html' || tag.name === 'head' || tag.name === 'body') this.startFrame(element, isKept)
    else {
      if (this.body || !this.belongsInHead(tag)) {
        this.enterBody(at)
        open.makeRoomFor(tag, at)
      }
      this.hasTitle ||= tag.name === 'title' && !this.body
      open.push(element, tag, isKept)
      if (tag.traits & VOID) open.pop(at, end)
    }
  }

  endTag(tag: Tag, at: number, end: number): void {
    const { open } = this
    const { name } = tag
    if (tag.traits & RARE) this.giveUp()
    if (name === 'html' || name === 'head' || name === 'body') this.endFrame(name, end)
    else if (name === open.current.tagName) {
      if (this.svgDepth > 0) this.svgDepth--
      if (name === 'form') open.inForm = false
      open.pop(at, end)
    } else if (this.phase === 'body' && this.svgDepth === 0) open.closeOuter(tag, at, end)
    else this.giveUp()
  }

  text(value: string, from: number, to: number): void {
    const { open } = this
    if (this.phase !== 'body' && !this.inRawText) {
      const isWhite = !NOT_WHITE.test(value)
      if (isWhite && !this.body) return
      if (!isWhite) this.enterBody(from)
    } else if (open.traits & HOLDS_ROWS && NOT_WHITE.test(value)) this.giveUp()
    const { children } = open.current
    const last = children.length > 0 ? (children[children.length - 1] as Text & Located) : undefined
    if (last?.type !== 'text') open.append({ type: 'text', value, from, to } as Text & Located)
    else Object.assign(last, { value: last.value + value, to })
  }

  comment(value: string, from: number, to: number): void {
    // After the body a comment is moved out of it, where only an annotation would be missed.
    if (this.phase !== 'afterBody') this.open.append({ type: 'comment', value, from, to } as Comment & Located)
    else if (/parselet/i.test(value)) this.giveUp()
  }

  /** Undefined unless the standard parser would build the same tree. */
  finish(length: number): Root | undefined {
    if (this.inRawText) this.giveUp()
    const body = this.body ?? this.enterBody(length)
    const { to } = body
    this.open.closeInside(0, length)
    body.to = to ?? body.to
    if (this.html.from !== undefined) this.html.to ??= body.to ?? length
    return this.open.isRegular
      ? { type: 'root', children: [this.html], data: { quirksMode: this.open.quirks === true } }
      : undefined
  }

  get isBeforeBody(): boolean {
    return this.body === undefined
  }

  private belongsInHead({ name, traits }: Tag): boolean {
    const inNoscript = this.currentName === 'noscript'
    if (inNoscript && name !== 'link' && name !== 'meta' && name !== 'style') this.giveUp()
    if (!(traits & IN_HEAD) && (name !== 'noscript' || this.phase === 'afterHead')) return false
    if (this.phase === 'start') this.openHead()
    return true
  }

  private openHead(): void {
    this.open.push(this.head, tagNamed('head'), true)
    this.phase = 'head'
  }

  private enterBody(at: number, body?: LocatedElement): LocatedElement {
    if (!this.body) {
      if (this.phase === 'start') this.openHead()
      if (this.currentName !== 'head') this.giveUp()
      this.open.closeInside(0, at)
      this.body = body ?? impliedElement('body')
      this.open.push(this.body, tagNamed('body'), this.keepsAll)
    }
    this.phase = 'body'
    return this.body
  }

  private startFrame(element: LocatedElement, isKept: boolean): void {
    const { tagName, properties, from } = element
    this.keepsAll ||= isKept
    // An annotation up here would see the white space that is not kept.
    if (this.html.children.some((node) => node.type === 'comment' && /parselet/i.test(node.value))) this.giveUp()
    if (tagName === 'body' && !this.body) this.enterBody(from as number, element)
    else if (tagName === 'body' || this.phase !== 'start') this.giveUp()
    else if (tagName === 'head') {
      Object.assign(this.head, { properties, from })
      this.openHead()
    } else if (this.html.from === undefined) {
      Object.assign(this.html, { properties, from })
    } else this.giveUp()
  }

  private endFrame(name: string, end: number): void {
    const { body, open } = this
    if (name === 'head' && this.phase === 'head' && this.currentName === 'head') this.phase = 'afterHead'
    else if (name === 'head' || !body || this.svgDepth > 0 || open.holdsBack()) this.giveUp()
    else {
      const closed = name === 'body' ? body : this.html
      if (closed.from !== undefined) closed.to = end
      this.phase = 'afterBody'
    }
  }

  private startSvg(element: LocatedElement, tag: Tag, end: number, selfClosing: boolean, isKept: boolean): void {
    const at = element.from as number
    if (this.svgDepth === 0) {
      this.enterBody(at)
      this.open.makeRoomFor(tag, at)
    } else if (!PLAIN_SVG.has(tag.name) || this.currentName === 'title' || this.currentName === 'desc') this.giveUp()
    this.open.push(element, FOREIGN, isKept)
    if (selfClosing) this.open.pop(at, end)
    else this.svgDepth++
  }
}
