// Stands for the site's own host, which a build does not know.
const SITE = 'https://site.invalid'

/** Resolves a link against a page's URL or `<base>`. Links inside the site come out root-relative. */
export function resolveUrl(link: string, base: string): string {
  const url = URL.parse(link, base.startsWith('/') ? SITE + base : base)
  if (!url) return link.trim()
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
