// Eleventy ships no types. These are the documented parts that we use; internals.ts has all the others.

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
