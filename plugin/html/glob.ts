import { lazyPackage } from '../model/lazy.ts'

const picomatch = lazyPackage<typeof import('picomatch')>('picomatch')

/** Tests URLs against globs. One that starts with `!` takes pages away from what the others match. */
export function urlMatcher(globs: string | readonly string[]): (url: string) => boolean {
  const all = [globs].flat().map(plain)
  const wanted = all.filter((glob) => !glob.startsWith('!'))
  const ignore = all.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1))
  const matches = picomatch()(wanted.length > 0 ? wanted : '/**', { dot: true, windows: false, ignore })
  return (url) => matches(plain(url))
}

/** One spelling for `/研究/`, `/%E7%A0%94%E7%A9%B6` and `研究/index.html`. */
function plain(url: string): string {
  const decoded = url.replace(/(?:%[\da-f]{2})+/gi, (bytes) => Buffer.from(bytes.replaceAll('%', ''), 'hex').toString())
  const rooted = decoded.normalize().replace(/^(!?)\/?/, '$1/')
  return rooted.replace(/\/index\.html?$/, '/').replace(/(?<=[^!])\/$/, '')
}
