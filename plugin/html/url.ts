// URLs within a site: resolving links, and matching globs.
import { lazyPackage } from '../model/lazy.ts'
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

const picomatch = lazyPackage<typeof import('picomatch')>('picomatch')

/** Tests URLs against globs. One that starts with `!` takes pages away from what the others match. */
export function urlMatcher(globs: string | readonly string[]): (url: string) => boolean {
  const all = [globs].flat().map(plain)
  const wanted = all.filter((glob) => !glob.startsWith('!'))
  const ignore = all.filter((glob) => glob.startsWith('!')).flatMap((glob) => patternsFor(glob.slice(1)))
  const patterns = (wanted.length > 0 ? wanted : ['/**']).flatMap(patternsFor)
  const matches = picomatch()(patterns, { dot: true, windows: false, ignore })
  return (url) => matches(ROOT + plain(url))
}

/** picomatch lets `**` stand for no folder at all only after a name, so every URL and glob gets one in front. */
const ROOT = 'site'

/** A glob that ends in `/**` matches the folder's own page too, which picomatch forgets after a `*`. */
function patternsFor(glob: string): string[] {
  const folder = glob.replace(/(?:\/\*\*)+$/, '')
  return folder === glob ? [ROOT + glob] : [ROOT + glob, ROOT + (folder || '/')]
}

/** One spelling for `/研究/`, `/%E7%A0%94%E7%A9%B6` and `研究/index.html`. */
function plain(url: string): string {
  const decoded = url.replace(/(?:%[\da-f]{2})+/gi, (bytes) => Buffer.from(bytes.replaceAll('%', ''), 'hex').toString())
  const rooted = decoded.normalize().replace(/^(!?)(?:\.?\/)?/, '$1/')
  return rooted.replace(/\/index\.html?$/, '/').replace(/(?<=[^!])\/$/, '')
}
