// Finds the files of a site in a folder.
import { readdirSync, statSync } from 'node:fs'
import { dirname, join, posix, resolve } from 'node:path'
import { globSync } from 'tinyglobby'
import { byCodeUnit } from '../data/order.ts'
import { groupBy } from '../model/collections.ts'
import { UsageError } from '../model/message.ts'
import { attempt, realPathOf, shownPath } from './files.ts'
import { isAsWritten, MANIFEST_NAME, pathIn, readManifest } from './outputs.ts'
import { readBytes } from './text.ts'

/** The folder of a site's layouts, which are no pages. */
export const LAYOUTS = '_includes'

const NEVER_PAGES = ['**/node_modules/**', '**/.*/**', '**/_drafts/**']

/** The files that can be pages, as a glob. */
export const HTML_FILES = '**/*.{html,htm,xhtml,shtml}'
export const MARKDOWN_FILES = '**/*.{md,markdown}'

/**
 * The pages of a folder that match the globs. What an earlier `parselet build` wrote is a result and no source, until
 * someone edits it.
 */
export function pagesIn(folder: string, globs: readonly string[], ignore: readonly string[] = []): string[] {
  const paths = filesIn(folder, [...globs, `**/${MANIFEST_NAME}`], [`${LAYOUTS}/**`, ...ignore])
  const manifests = paths.filter((path) => path.endsWith(MANIFEST_NAME))
  if (manifests.length === 0) return paths
  const pages = new Set(paths)
  for (const path of manifests) {
    pages.delete(path)
    const manifest = readManifest(join(folder, dirname(path)))
    for (const written of Array.from(manifest, pathIn)) {
      const page = posix.join(dirname(path), written)
      if (pages.has(page) && isAsWritten(manifest, written, readBytes(join(folder, page)))) pages.delete(page)
    }
  }
  return [...pages]
}

/** Every file that a server would find in a folder, hidden ones such as `.well-known/a.txt` too. */
export const servedFilesIn = (folder: string): string[] =>
  globSync('**', { cwd: folder, dot: true, ignore: ['**/node_modules/**', '**/.git/**'] })

/** The files that match, as paths below the folder, in order. Throws a `UsageError` if a folder cannot be listed. */
export function filesIn(folder: string, globs: readonly string[], ignore: readonly string[] = []): string[] {
  if (!attempt(`read ${folder}`, () => statSync(folder)).isDirectory()) {
    throw new UsageError(`Expected a folder, not the file ${folder}`)
  }
  const lister = new FolderLister()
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
class FolderLister {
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
  const root = realPathOf(resolve(folder))
  const byFile = groupBy(paths, (path) => realPathOf(join(root, path)))
  return Array.from(byFile, ([file, names]) => {
    const own = names.find((name) => join(root, name) === file)
    return own ?? names.reduce((best, name) => (name.length < best.length ? name : best))
  }).sort(byCodeUnit)
}
