import type { Element, Root, RootContent } from 'hast'
import { type Plugin, unified } from 'unified'
import type { VFile } from 'vfile'
import { lazyPackage, once } from '../model/lazy.ts'
import { limits, Quota, Refusal, tooDeep } from '../model/limits.ts'
import { inQuickForm, parseQuickly, type TreeExtent } from './quick/index.ts'

const rehypeParse = lazyPackage<typeof import('rehype-parse')>('rehype-parse')
const documentParser = once(() => unified().use(rehypeParse().default).freeze())
const fragmentParser = once(() => unified().use(rehypeParse().default, { fragment: true }).freeze())

/** The tree that a browser builds, with positions. */
export const parseDocument = (html: string): Root => documentParser().parse(html)

export const parseFragment = (html: string): Root => fragmentParser().parse(html)

// Such markup parses alike in a fragment and in a body.
const ENTRY = /^<(?:li|p|div|d[dt])[\s>](?!.*<\/(?:body|html))/is

/** The nodes that `parseFragment` gives, without positions, and sooner where the markup is regular. */
export function parseNodes(html: string): RootContent[] {
  const tree = ENTRY.test(html) ? parseQuickly(`<!doctype html><body>${html}`, 'whole') : undefined
  const body = (tree?.children.at(-1) as Element | undefined)?.children.at(-1) as Element | undefined
  return (body ?? parseFragment(html)).children
}

/**
 * The same tree as `parseDocument` gives, but for white space and comments outside `body`; `startOf` and `endOf` tell
 * its offsets. Throws a `Refusal` for a page that is too large or too deep.
 */
export function parsePage(html: string, extent: TreeExtent = 'whole'): Root {
  refuseIfTooLarge(html)
  try {
    const tree = parseQuickly(html, extent)
    if (tree) return tree
    // The warning about a comment without an end goes by the standard parser's `position`.
    const mayEndInComment = html.includes('<!--', html.lastIndexOf('-->'))
    return mayEndInComment ? parseDocument(html) : inQuickForm(parseDocument(html))
  } catch (error) {
    // Formatting that a browser reopens can nest deeper than the tags show.
    throw error instanceof RangeError ? tooDeep() : error
  }
}

function refuseIfTooLarge(html: string): void {
  const { pageCharacters, pageTags } = limits
  if (html.length > pageCharacters) {
    throw new Refusal(`Expected a page of at most ${pageCharacters} characters, not ${html.length}`)
  }
  if (html.length <= pageTags) return
  const tags = new Quota(pageTags, 'tags in a page')
  for (let at = html.indexOf('<'); at >= 0; at = html.indexOf('<', at + 1)) tags.spend(1)
}

/** The parser of a unified pipeline that reads whole pages. */
export const pageParser: Plugin<[(file: VFile) => TreeExtent], string, Root> = function (extentOf) {
  this.parser = (html, file) => parsePage(html, extentOf(file))
}
