/** Annotations, and the tags that speak for a whole page wherever they stand. */
const MENTION = /parselet|<(?:base|body|frameset|html|title)/gi

/**
 * Tells which parts of a page its own annotations can see: the annotated elements, headings, tables (for the rows of
 * an annotated one), `title` and `base`. The rest need not be built, and after the last of them not even read.
 */
export class Relevance {
  /** Everything matters. */
  private isWhole: boolean
  /** A comment has asked for the next element. */
  private isAwaited = false
  private readonly html: string
  /** Where the next mention is, or infinity. */
  private next = -1

  constructor(html: string, isWhole: boolean) {
    this.html = html
    this.isWhole = isWhole
  }

  /** Must be asked of each start tag in turn. */
  ofStartTag(name: string, isHeading: boolean, start: number, end: number): boolean {
    const isMentioned = this.mentions(start + 1, end)
    const isFrame = name === 'html' || name === 'head' || name === 'body'
    // The comment's element may be a later one, if this one is ignored.
    if (this.isAwaited ? isMentioned || isFrame : isMentioned && isFrame) this.isWhole = true
    const isWanted =
      this.isAwaited || isMentioned || isHeading || name === 'table' || name === 'title' || name === 'base'
    this.isAwaited = false
    return this.isWhole || isWanted
  }

  ofComment(start: number, end: number): boolean {
    const isMentioned = this.mentions(start, end)
    this.isAwaited ||= isMentioned
    return this.isWhole || isMentioned
  }

  /** Nothing from this offset on can matter, provided that the page has its title. */
  endsBefore(at: number): boolean {
    return !this.isWhole && !this.isAwaited && !this.mentions(at, Infinity)
  }

  private mentions(start: number, end: number): boolean {
    if (this.next < start) {
      MENTION.lastIndex = start
      this.next = MENTION.exec(this.html)?.index ?? Infinity
    }
    return this.next < end
  }
}
