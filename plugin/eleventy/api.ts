// The documented parts of Eleventy that we use, since it ships no types, and where the package is. internals.ts has
// all the other parts.
import { realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'

/** The `page` of a template's data. */
export interface PageFacts {
  readonly inputPath: string
  readonly filePathStem: string
  readonly url: string | false
  readonly outputPath: string | false
  readonly outputFileExtension: string
  readonly templateSyntax: string
  /** Not a string for a JavaScript template. */
  readonly rawInput: unknown
}

/** A page's data cascade. */
export interface Data {
  [key: string]: unknown
  page: PageFacts
  layout?: string
  tags?: readonly string[]
  pagination?: { readonly data?: string; readonly pageNumber?: number; readonly items?: unknown }
}

export interface Directories {
  readonly input: string
  readonly output: string
  readonly includes: string
  readonly layouts?: string
}

/** What the event `eleventy.env` tells. */
export interface Environment {
  readonly source: 'cli' | 'script'
  /** The configuration file, if the project has one. */
  readonly config?: string
}

/** What the events `eleventy.before` and `eleventy.after` tell. */
export interface BuildEvent {
  readonly runMode: 'build' | 'watch' | 'serve'
  readonly outputMode: 'fs' | 'json' | 'ndjson'
  readonly incremental: boolean
}

/** The options of `addPassthroughCopy` that decide where a file goes. */
export interface CopyOptions {
  readonly filter?: string | readonly string[] | RegExp | ((path: string) => boolean)
  readonly rename?: (path: string) => string
}

type Listener = (...args: never[]) => unknown

export interface EleventyConfig {
  readonly directories: Directories
  versionCheck(range: string): void
  on(event: string, listener: Listener): void
  once(event: string, listener: Listener): void
  emit(event: string, ...values: unknown[]): Promise<unknown>
  addPlugin(plugin: Listener): void
  getCollections(): Readonly<Record<string, unknown>>
  addFilter(name: string, filter: Listener): void
  getFilter(name: string): unknown
  addLinter(name: string, linter: Listener): void
  addTransform(name: string, transform: Listener): void
  addPreprocessor(name: string, extensions: string, preprocessor: Listener): void
  addTemplateFormats(format: string): void
  addExtension(extension: string, options: object): void
  amendLibrary(name: string, amend: Listener): void
  addWatchTarget(path: string): void
}

/** The main module of the Eleventy that a file would import, if it would find one. */
export function eleventyUsedBy(file = '.'): URL | undefined {
  try {
    return pathToFileURL(createRequire(realpathSync(file)).resolve('@11ty/eleventy'))
  } catch (error) {
    return noSuchModule(error)
  }
}

/** Takes a missing module for no result, and throws any other error again. */
export function noSuchModule(error: unknown): undefined {
  if (!/MODULE_NOT_FOUND|ENOENT/.test(String((error as NodeJS.ErrnoException).code))) throw error
}
