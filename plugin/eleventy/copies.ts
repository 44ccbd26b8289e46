// Works out where `addPassthroughCopy` puts files. Eleventy says so only after rendering, and never in a dry run.
import { statSync } from 'node:fs'
import { basename, join } from 'node:path'
import picomatch from 'picomatch'
import { globSync } from 'tinyglobby'
import { urlOfPath } from '../html/url.ts'
import { isInside, pathFrom, shownPath } from '../io/paths.ts'
import type { CopyOptions, Directories } from './api.ts'
import type { PassthroughCopies } from './internals.ts'

/** A file that Eleventy copies as it is. No linter or transform ever sees one. */
export interface Copy {
  readonly file: string
  readonly url: string
  readonly outputPath: string
}

type Paths = Omit<Copy, 'url'>

const HTML = /\.html?$/i
const TEMPLATE_FORMAT = /^(?:html|md|njk|liquid|xq|11ty\..*)$/

export const isHtmlPath = (path: string): boolean => HTML.test(path)

/** Where each copied file goes, or only each HTML file. `formats` are the template formats. */
export function copiedFiles(
  copies: PassthroughCopies,
  formats: readonly string[],
  directories: Directories,
  only?: 'html',
): Copy[] {
  // Eleventy copies the files of a template format that has no engine.
  const byFormat = formats
    .filter((format) => (only ? format === 'htm' : !TEMPLATE_FORMAT.test(format)))
    .map((format) => [`${directories.input}**/*.${format}`, { outputPath: true }] as const)
  return [...byFormat, ...Object.entries(copies)]
    .flatMap(([source, copy]) => copiesOf(source, copy, directories, only ? '**/*.{html,htm}' : '**'))
    .filter(({ file, outputPath }) => (!only || isHtmlPath(outputPath)) && !isInside(directories.output, file))
    .map((paths) => ({ ...paths, url: urlOfPath(pathFrom(directories.output, paths.outputPath)) }))
}

function copiesOf(
  source: string,
  { outputPath, copyOptions = {} }: PassthroughCopies[string],
  { input, output }: Directories,
  inFolders: string,
): Paths[] {
  const targetOf = (path: string): string =>
    join(output, outputPath !== true ? outputPath : isInside(input, path) ? pathFrom(input, path) : path)
  const intoFolder = (path: string): Paths => ({
    file: shownPath(path),
    outputPath: outputPath === true ? targetOf(path) : join(targetOf(path), basename(path)),
  })

  const found = statSync(source, { throwIfNoEntry: false })
  if (!found)
    return globSync(source, {
      dot: true,
      ignore: source.includes('node_modules') ? [] : '**/node_modules',
      expandDirectories: false,
    }).map(intoFolder)
  if (found.isFile()) {
    const namesFolder = outputPath !== true && /(?:^|\/)\.?$/.test(outputPath)
    return [namesFolder ? intoFolder(source) : { file: shownPath(source), outputPath: targetOf(source) }]
  }
  const { rename = (path) => path } = copyOptions
  return globSync(inFolders, { cwd: source, dot: true, caseSensitiveMatch: false })
    .filter(filterOf(copyOptions))
    .map((path) => ({ file: shownPath(join(source, path)), outputPath: join(targetOf(source), rename(path)) }))
}

function filterOf({ filter = '**' }: CopyOptions): (path: string) => boolean {
  if (typeof filter === 'function') return (path) => filter(path)
  if (filter instanceof RegExp) return (path) => filter.test(path)
  const globs = [filter].flat()
  const ignore = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1))
  const matches = picomatch(
    globs.filter((glob) => !glob.startsWith('!')),
    { dot: true, ignore },
  )
  return (path) => matches(path)
}
