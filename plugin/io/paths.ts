import { basename, isAbsolute, relative, sep } from 'node:path'
import { isMarkdown } from '../html/markdown.ts'
import { urlOfPath } from '../html/url.ts'

/** The way from a folder to a file, with `/` on every system. */
export const pathFrom = (folder: string, path: string): string => relative(folder, path).replaceAll(sep, '/')

/** A path as the user would type it in the working folder. */
export const shownPath = (path: string): string => pathFrom('.', path) || '.'

export function isInside(folder: string, path: string): boolean {
  const way = pathFrom(folder, path)
  return !(way === '..' || way.startsWith('../') || isAbsolute(way))
}

/** The HTML file that Eleventy makes of a template: `a/b.md` gives `a/b/index.html`. */
const htmlPathFor = (template: string): string => template.replace(/(?:(?:^|\/)index)?\.[^./]+$/, '/index.html')

/** The URL of a page's file, from its path below the site's root. */
export const urlOfRelative = (path: string): string => urlOfPath(isMarkdown(path) ? htmlPathFor(path) : path)

/** The URL of a file in the site at `root`. A file outside it counts by its name alone, so no machine path leaks. */
export const urlOfFile = (path: string, root = '.'): string =>
  urlOfRelative(isInside(root, path) ? pathFrom(root, path) : basename(path))
