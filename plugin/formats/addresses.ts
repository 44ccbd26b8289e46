// Turns an address inside the site, such as `/people/oda/moss.pdf`, into one that works from somewhere else.
import { posix } from 'node:path'

const isInsideSite = (url: string): boolean => url.startsWith('/') && !url.startsWith('//')

/** `/a.pdf` under the path `/lab` is `/lab/a.pdf`. An address that already starts with that path stays as it is. */
export const underPath = (url: string, path: string): string =>
  !isInsideSite(url) || url === path || url.startsWith(`${path}/`) ? url : path + url

/** Where a site is served. */
export interface SiteAddress {
  /** The site's address, such as `https://lab.example` or `https://example.edu/~lab`. */
  readonly origin?: string | undefined
  /** The path that the host serves the site under, such as `/lab`. A path in `origin` wins over it. */
  readonly basePath?: string | undefined
}

/** The address with as much of the site's host and path as is known. */
export function absoluteUrl(url: string, { origin, basePath = '' }: SiteAddress): string {
  if (origin === undefined || !isInsideSite(url)) return underPath(url, basePath)
  const [, host, path] = /^(\w+:\/\/[^/]+)(.*?)\/?$/.exec(origin) ?? []
  // A page's URL has the letters of its file's name, and other programs want them escaped.
  return (
    host +
    underPath(url, path || basePath)
      .toWellFormed()
      .replace(/[^!-~]+/g, encodeURI)
  )
}

/** The address as a link on another page: `/a/b.pdf` from `/c/` is `../a/b.pdf`. It works wherever the site is put. */
export function relativeUrl(url: string, pageUrl: string): string {
  if (!isInsideSite(url)) return url
  const [, folder = '', rest = ''] = /^([^?#]*\/)(.*)$/s.exec(url) ?? []
  const steps = posix.relative(pageUrl.replace(/[^/]*$/, ''), folder)
  const link = steps ? `${steps}/${rest}` : rest
  // Without `./`, a link such as `a:b.pdf` would start with a scheme, and `#top` would stay on the page.
  return /^(?:$|[?#]|[^/]*:)/.test(link) ? `./${link}` : link
}
