import { lazyPackage } from '../model/lazy.ts'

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
