// Paths as users see them, the URLs of files, and calls to the file system that say in plain words why they failed.
import { existsSync, lstatSync, mkdirSync, realpathSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { getSystemErrorMap } from 'node:util'
import { replaceFile, type WriteOptions } from '../data/file.ts'
import { isMarkdown } from '../html/markdown.ts'
import { urlOfPath } from '../html/url.ts'
import { UsageError } from '../model/message.ts'

/** The way from a folder to a file, with `/` on every system. */
export const pathFrom = (folder: string, path: string): string => relative(folder, path).replaceAll(sep, '/')

/** A path as the user would type it in the working folder. */
export const shownPath = (path: string): string => pathFrom('.', path) || '.'

/** Whether a path is the folder or lies below it, as far as their names tell. */
export function isInside(folder: string, path: string): boolean {
  const way = pathFrom(folder, path)
  return !(way === '..' || way.startsWith('../') || isAbsolute(way))
}

/** A test for paths that are still in a folder once every symbolic link is followed. They need not exist yet. */
export function staysInside(folder: string): (path: string) => boolean {
  const root = realPathOf(resolve(folder))
  return (path) => {
    const isBrokenLink =
      !existsSync(path) && existsSync(`${dirname(path)}/`) && lstatSync(path, { throwIfNoEntry: false })
    return !isBrokenLink && isInside(root, realPathOf(resolve(path)))
  }
}

/** An absolute path with its symbolic links followed, as far as it exists. */
export function realPathOf(path: string): string {
  if (existsSync(path)) return realpathSync.native(path)
  return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path))
}

/** The HTML file that Eleventy makes of a template: `a/b.md` gives `a/b/index.html`. */
const htmlPathFor = (template: string): string => template.replace(/(?:(?:^|\/)index)?\.[^./]+$/, '/index.html')

/** The URL of a page's file, from its path below the site's root. */
export const urlOfRelative = (path: string): string => urlOfPath(isMarkdown(path) ? htmlPathFor(path) : path)

/** The URL of a file in the site at `root`. A file outside it counts by its name alone, so no machine path leaks. */
export const urlOfFile = (path: string, root = '.'): string =>
  urlOfRelative(isInside(root, path) ? pathFrom(root, path) : basename(path))

/** `lab/`, `/lab` and `https://example.org/lab/` all give `/lab`, and `/` gives the empty string. */
export const asBasePath = (given: string): string =>
  `/${URL.parse(given)?.pathname ?? given}/`.replace(/\/+/g, '/').slice(0, -1)

/** Where the system's own words would puzzle. */
const PLAIN_CAUSES: Readonly<Record<string, string>> = {
  EISDIR: 'it is a folder, not a file',
  ENOTDIR: 'a file stands where a folder should be',
  EEXIST: 'a file stands where a folder should be',
}

/** Why a call failed, in words and without machine paths: "no space left on device". */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  const { errno, code = '' } = error as NodeJS.ErrnoException
  return PLAIN_CAUSES[code] || (errno && getSystemErrorMap().get(errno)?.[1]) || error.message
}

/** The same for an error and all that it wraps, one a line. Eleventy wraps the error that matters in others. */
export function causesOf(error: unknown): string {
  const { originalError, cause = originalError } = error as { originalError?: unknown; cause?: unknown }
  return causeOf(error) + (cause ? `\n  ${causesOf(cause)}` : '')
}

/** Runs a call to the file system. If it fails, a `UsageError` says "Cannot <action>" and why. */
export function attempt<Result>(action: string, call: () => Result): Result {
  try {
    return call()
  } catch (error) {
    throw new UsageError(`Cannot ${action}: ${causeOf(error)}`, { cause: error })
  }
}

/** Replaces a file in one step, or throws a `UsageError` and leaves it as it was. */
export function writeWhole(path: string, content: string | Buffer, options?: WriteOptions): void {
  attempt(`write ${shownPath(path)}`, () => {
    mkdirSync(dirname(path), { recursive: true })
    replaceFile(path, content, options)
  })
}
