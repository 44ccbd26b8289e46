import type { Root } from 'hast'
import { limits, tooDeep } from '../../model/limits.ts'
import { Builder } from './builder.ts'
import { Listener } from './listener.ts'
import { Relevance } from './relevance.ts'

/** With `annotated`, a tree may lack what the page's own annotations cannot see. */
export type Extent = 'whole' | 'annotated'

/**
 * The tree that the standard parser would build, as far as expressions can tell, in a fraction of the time. Undefined
 * for a page that is irregular: one in which a browser would move, reopen or drop elements.
 */
export function parseQuickly(html: string, extent: Extent): Root | undefined {
  const builder = new Builder(extent === 'whole')
  new Listener(html, builder, new Relevance(html, extent === 'whole')).read()
  refuseEndlessReopening(html, builder.leftOpen)
  return builder.finish(html.length)
}

/** A browser reopens each different unclosed formatting tag but `a` in every later block, one inside the other. */
function refuseEndlessReopening(html: string, leftOpen: readonly number[]): void {
  const different = new Set<string>()
  for (const at of leftOpen) {
    const tag = html.slice(at, html.indexOf('>', at))
    if (!/^<a\s/i.test(tag) && different.add(tag).size > limits.markupDepth) throw tooDeep(at)
  }
}
