import { cleanText } from './reading.ts'

// Stands for the site's own host, which a build does not know.
const SITE = 'https://site.invalid'
/** The commonest links, which parsing would leave as they are, and parsing is most of what reading a link costs. */
const ALREADY_RESOLVED =
  /^(?:https?:\/\/(?:(?!xn--)[a-z][a-z\d-]*\.)+(?!xn--|invalid)[a-z]+)?\/(?:[\w~-][\w.~-]*(?:\/|$))*$/

/** Resolves a link against a page's URL or `<base>`. Links inside the site come out root-relative. */
export function resolveUrl(link: string, base: string): string {
  if (ALREADY_RESOLVED.test(link) && (link[0] !== '/' || base[0] === '/')) return link
  const url = URL.parse(link, base.startsWith('/') ? SITE + base : base)
  if (!url) return cleanText(link).trim()
  return url.origin === SITE ? url.href.slice(SITE.length) : url.href
}

/** The URL of a file, from its path below the site's root: `a/b.html` is `/a/b.html`, and `a/index.html` is `/a/`. */
export function urlOfPath(path: string): string {
  const steps = path
    .normalize()
    .split(/[\\/]/)
    .filter((step) => step !== '' && step !== '.' && step !== '..')
  const url = `/${steps.join('/')}`.replace(/\.(?:md|markdown)$/i, '.html')
  return url.replace(/\/index\.html?$/i, '/').replace(/[#%?]/g, encodeURIComponent)
}

const SCRIPT_SCHEME = /^(?:javascript:|vbscript:|livescript:|data:(?!image\/(?!svg)))/i
/** Browsers skip these characters in an address. */
const SKIPPED_IN_URL = /^[\0- ]+|[\t\n\r]/g

/** Whether following an address could run code: `javascript:go()`, ` Java\nScript:go()`, `data:text/html,…`. */
export const isScriptUrl = (link: string): boolean => SCRIPT_SCHEME.test(link.replace(SKIPPED_IN_URL, ''))

/** A resolved link that is safe to publish. It is empty for a script address. */
export function safeUrl(link: string, base: string): string {
  const url = resolveUrl(link, base)
  return isScriptUrl(url) ? '' : url
}
