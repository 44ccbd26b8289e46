import { posix } from 'node:path'
import { resolveUrl } from '../../html/url.ts'

const IS_ROOTED = /^\s*(?:[a-z][a-z\d+.-]*:|\/)/i

/** A link of one page as another page must spell it. A relative link stays relative, so the site can still be moved. */
export function rebased(link: string, from: string, to: string): string {
  const url = resolveUrl(link, from)
  if (resolveUrl(link, to) === url) return link
  if (IS_ROOTED.test(link) || !url.startsWith('/') || !to.startsWith('/')) return url
  const [, folder = '/', rest = ''] = /^([^?#]*\/)(.*)$/s.exec(url) ?? []
  const way = posix.relative(resolveUrl('.', to), folder)
  const relative = readable(way ? `${way}/${rest}` : /^[^?#:]+(?:$|[?#])/.test(rest) ? rest : `./${rest}`)
  return resolveUrl(relative, to) === url ? relative : url
}

/** Undoes the escapes that resolving gave to letters outside ASCII. */
const readable = (link: string): string =>
  link.replace(/(?:%[89a-f][\da-f])+/gi, (escapes) => {
    const text = Buffer.from(escapes.replaceAll('%', ''), 'hex').toString()
    return /^[\p{L}\p{N}]+$/u.test(text) ? text : escapes
  })
