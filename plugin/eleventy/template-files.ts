import { readFileSync, statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { globSync } from 'tinyglobby'
import { shownPath } from '../io/paths.ts'
import { memoised, once } from '../model/lazy.ts'
import type { Directories } from './api.ts'

export interface TemplateFile {
  readonly file: string
  readonly text: string
}

const INCLUDE = /\{%-?\s*(?:include|render|extends|import|from|layout|renderFile)\s+(?:"([^"]*)"|'([^']*)'|([^\s,%]+))/g
const IMPORT = /\b(?:from|import|require)\s*\(?\s*["'](\.\.?\/[^"']+)["']/g
const SCRIPT = /\.[cm]?[jt]sx?$/
const KNOWN_SYNTAX = /\.(?:html?|md|njk|liquid|xq|css|svg|json|txt)$/
const LEFT_OUT_EXTENSIONS = ['', '.liquid', '.njk', '.html', '.js']
const NOT_TEXT = '**/*.{png,jpg,jpeg,gif,webp,avif,ico,pdf,woff,woff2,ttf,mp4,zip}'

const isFile = (path: string): boolean => {
  try {
    return statSync(path).isFile()
  } catch {
    return false
  }
}

/** A template's whole file, as Eleventy reads it: UTF-8, less any byte order mark. A virtual template has none, so `text` stands in. */
export const readTemplate = (path: string, text = ''): TemplateFile => ({
  file: shownPath(path),
  text: isFile(path) ? readFileSync(path, 'utf8').replace(/^\ufeff/, '') : text,
})

/** Finds, from their text alone, the files that templates may pull in. It reads each once, so it serves one build. */
export class TemplateFiles {
  readonly read: (path: string) => TemplateFile = memoised(readTemplate)
  private readonly usedByFile = memoised((file: TemplateFile) => this.usedBy(file))
  private readonly everyInclude = once(() =>
    globSync('**', { cwd: this.directories.includes, absolute: true, ignore: ['**/node_modules', NOT_TEXT] }).sort(),
  )
  private readonly directories: Directories

  constructor(directories: Directories) {
    this.directories = directories
  }

  /** The layouts, and all that they and `template` may include or import, however indirectly. */
  partsOf(template: TemplateFile, layouts: readonly string[] = []): TemplateFile[] {
    const parts = new Set([...this.usedBy(template), ...layouts.map((path) => this.read(resolve(path)))])
    for (const part of parts) for (const used of this.usedByFile(part)) parts.add(used)
    return [...parts]
  }

  private usedBy(template: TemplateFile): TemplateFile[] {
    return this.pathsIn(template).map(this.read)
  }

  /** A name that is computed, or in a syntax that we don't know, may be any include. */
  private pathsIn({ file, text }: TemplateFile): string[] {
    if (SCRIPT.test(file)) return [...text.matchAll(IMPORT)].flatMap(([, name = '']) => find(name, [dirname(file)]))
    if (!KNOWN_SYNTAX.test(file)) return this.everyInclude()
    if (!text.includes('{%')) return []
    const { includes, input } = this.directories
    return [...text.matchAll(INCLUDE)].flatMap(([, doubleQuoted, singleQuoted, bare = '']) => {
      const found = find(doubleQuoted ?? singleQuoted ?? bare, [includes, dirname(file), input, '.'])
      return found.length > 0 ? found : this.everyInclude()
    })
  }
}

function find(name: string, folders: readonly string[]): string[] {
  for (const folder of folders) {
    const path = LEFT_OUT_EXTENSIONS.map((extension) => resolve(folder, name + extension)).find(isFile)
    if (path) return [path]
  }
  return []
}
