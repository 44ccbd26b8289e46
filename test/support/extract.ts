import { pageXml } from '../../plugin/data/xml.ts'
import { verbatimRendering } from '../../plugin/html/rendering.ts'
import { createReader } from '../../plugin/site/reader.ts'

/** The inside of `<page>`, without indentation. */
export const compact = (xml) =>
  xml
    .replace(/<\?xml.*?\?>|<\/?page\b[^>]*>/g, '')
    .replace(/>\s+</g, '><')
    .trim()

/** Reads a page as both hosts do. With an expression, that runs on the body in place of the page's own. */
export function extract(html, expression, { url = '/', select, ...options } = {}) {
  const read = createReader({
    ...options,
    only: expression === undefined ? undefined : { parselet: expression, select },
  })
  const { page, messages } = read({ rendering: verbatimRendering(url, 'page.html', html) })
  return { page, messages, xml: compact(pageXml(page)), reasons: messages.map(({ reason }) => reason) }
}
