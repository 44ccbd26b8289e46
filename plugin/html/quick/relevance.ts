const MENTION = /parselet/i
/** Mentions, and the tags that speak for a whole page wherever they stand. */
const MATTER = /parselet|<(?:base|body|frameset|html|title)/gi
const SHORTEST_MENTION = 'parselet'.length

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
  /** Until the first mention there is surely more to come, and looking ahead would be wasted. */
  private hasMentioned = false
  /** Where the next matter is, or infinity. */
  private next = -1

  constructor(html: string, isWhole: boolean) {
    this.html = html
    this.isWhole = isWhole
  }

  /** Must be asked of each start tag in turn. */
  ofStartTag(name: string, isHeading: boolean, isMentioned: boolean): boolean {
    const isFrame = name === 'html' || name === 'head' || name === 'body'
    // The comment's element may be a later one, if this one is ignored.
    if (this.isAwaited ? isMentioned || isFrame : isMentioned && isFrame) this.isWhole = true
    const isWanted =
      this.isAwaited ||
      isMentioned ||
      isHeading ||
      name === 'table' ||
      name === 'title' ||
      name === 'base' ||
      name === 'meta'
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
    if (this.isWhole || this.isAwaited || !this.hasMentioned) return false
    if (this.next < at) {
      MATTER.lastIndex = at
      this.next = MATTER.exec(this.html)?.index ?? Infinity
    }
    return this.next === Infinity
  }

  /** Whether a comment, or the name of an attribute, speaks to Parselet. */
  mentions(start: number, end: number): boolean {
    const isMention = end - start >= SHORTEST_MENTION && MENTION.test(this.html.slice(start, end))
    this.hasMentioned ||= isMention
    return isMention
  }
}
