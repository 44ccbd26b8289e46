import { readdirSync, realpathSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { globSync } from 'tinyglobby'
import { byCodeUnit } from '../data/order.ts'
import { groupBy } from '../model/group.ts'
import { UsageError } from '../model/message.ts'
import { attempt } from './failure.ts'
import { LEDGER_NAME, pathIn, readLedger } from './ledger.ts'
import { shownPath } from './paths.ts'

/** The folder of a site's layouts, which are no pages. */
export const LAYOUTS = '_includes'

const NEVER_PAGES = ['**/node_modules/**', '**/.*/**', `${LAYOUTS}/**`]

/** The HTML and Markdown files of a folder. What an earlier `parselet build` rendered is a result, and never a source. */
export function pagesIn(folder: string, ignore?: readonly string[]): string[] {
  const paths = filesIn(folder, ['**/*.{html,htm,xhtml,shtml,md,markdown}', `**/${LEDGER_NAME}`], ignore)
  const ledgers = paths.filter((path) => path.endsWith(LEDGER_NAME))
  const written = ledgers.flatMap((ledger) =>
    Array.from(readLedger(join(folder, ledger)), (entry) => join(dirname(ledger), pathIn(entry))),
  )
  const others = new Set([...ledgers.map((ledger) => join(ledger)), ...written])
  return others.size === 0 ? paths : paths.filter((path) => !others.has(join(path)))
}

/** The files that match, as paths below the folder, in order. Throws a `UsageError` if a folder cannot be listed. */
export function filesIn(folder: string, globs: readonly string[], ignore: readonly string[] = []): string[] {
  if (!attempt(`read ${folder}`, () => statSync(folder)).isDirectory()) {
    throw new UsageError(`Expected a folder, not the file ${folder}`)
  }
  const lister = new Lister()
  const paths = globSync(globs, {
    cwd: folder,
    ignore: [...NEVER_PAGES, ...ignore.map((glob) => glob.replace(/^\//, ''))],
    caseSensitiveMatch: false,
    expandDirectories: false,
    fs: { readdirSync: lister.list as typeof readdirSync },
  }).sort(byCodeUnit)
  if (lister.failure) throw lister.failure
  return lister.sawLink ? eachOnce(folder, paths) : paths
}

/** Notes what the glob library keeps to itself: a folder that it cannot list, and symbolic links. */
class Lister {
  failure: unknown
  sawLink = false

  readonly list = (path: string): unknown => {
    try {
      const entries = attempt(`read ${shownPath(path)}`, () => readdirSync(path, { withFileTypes: true }))
      this.sawLink ||= entries.some((entry) => entry.isSymbolicLink())
      return entries
    } catch (error) {
      this.failure ??= error
      return []
    }
  }
}

/** A file that links give several paths is one page, under its own path if it is in the folder, else the shortest. */
function eachOnce(folder: string, paths: readonly string[]): string[] {
  const root = realpathSync(folder)
  const byFile = groupBy(paths, (path) => realPathOf(join(root, path)))
  return Array.from(byFile, ([file, names]) => {
    const own = names.find((name) => join(root, name) === file)
    return own ?? names.reduce((best, name) => (name.length < best.length ? name : best))
  }).sort(byCodeUnit)
}

/** A path that leads nowhere is reported when it is read. */
function realPathOf(path: string): string {
  try {
    return realpathSync(path)
  } catch {
    return path
  }
}
