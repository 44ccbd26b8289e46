// Eleventy ships no types. These are the parts that we use; internals.ts leads to the undocumented ones.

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

export interface Environment {
  readonly source: 'cli' | 'script'
  /** The configuration file, if the project has one. */
  readonly config?: string
}

export interface BuildEvent {
  readonly runMode: 'build' | 'watch' | 'serve'
  readonly outputMode: 'fs' | 'json' | 'ndjson'
  readonly incremental: boolean
}

export interface CopyOptions {
  readonly filter?: string | readonly string[] | RegExp | ((path: string) => boolean)
  readonly rename?: (path: string) => string
}

export interface PassthroughCopy {
  readonly outputPath: string | true
  readonly copyOptions?: CopyOptions
}

type Listener = (...args: never[]) => unknown

export interface EleventyConfig {
  readonly directories: Directories
  readonly passthroughCopies: Readonly<Record<string, PassthroughCopy>>
  readonly events: NodeJS.EventEmitter
  versionCheck(range: string): void
  on(event: string, listener: Listener): void
  emit(event: string, ...values: unknown[]): Promise<unknown>
  addPlugin(plugin: Listener): void
  getCollections(): Readonly<Record<string, unknown>>
  addFilter(name: string, filter: Listener): void
  readonly benchmarkManager: { get(group: string): { setMinimumThresholdMs(time: number): void } }
  readonly plugins: readonly { readonly plugin: { readonly eleventyPackage?: string } }[]
  getFilter(name: string): unknown
  addLinter(name: string, linter: Listener): void
  addPreprocessor(name: string, extensions: string, preprocessor: Listener): void
  addTemplateFormats(format: string): void
  addExtension(extension: string, options: object): void
  addWatchTarget(path: string): void
}
