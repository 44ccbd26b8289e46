// Opens a site under its configuration: empty for Eleventy to fill, or with the pages of a folder.
import { resolve } from 'node:path'
import { UsageError } from '../model/message.ts'
import { quote } from '../model/wording.ts'
import type { Config } from '../site/config.ts'
import { Site } from '../site/site.ts'
import type { LoadedConfig } from './config.ts'
import { shownPath } from './files.ts'
import { type Folder, type FolderOptions, plainFiles, readFolder } from './folder.ts'
import { readText } from './text.ts'

export interface SiteOptions {
  /** False leaves the schema files unread, and the pages unvalidated. */
  readonly schemas?: boolean | undefined
  /** The path that the site is served under. A folder takes it only with `source`. */
  readonly basePath?: string | undefined
  /** The words that name this site on the command line, for messages that suggest a command. */
  readonly siteArguments?: readonly string[] | undefined
}

export interface FolderSiteOptions extends SiteOptions, Omit<FolderOptions, 'forget'> {
  /** The folder is the output of a generator, which built it from this one. */
  readonly source?: string | undefined
  /** The site will be checked, and asked for nothing else. */
  readonly onlyToCheck?: boolean | undefined
}

export interface FolderSite extends Folder {
  readonly site: Site
}

/** A site without pages yet. Throws a `UsageError` if the configuration or a file that it names is wrong. */
export async function openSite(
  loaded: LoadedConfig,
  { schemas = true, siteArguments = [], basePath }: SiteOptions = {},
): Promise<Site> {
  const { config, folder, file } = loaded
  const pathOf = (path: string): string => shownPath(resolve(folder, path))
  const rules = Object.entries((schemas && config.schemas) || {}).map(async ([glob, path]) =>
    (await import('./schema-file.ts')).schemaRule(glob, pathOf(path), siteArguments),
  )
  return new Site(config, {
    schemas: await Promise.all(rules),
    styleFiles: Object.fromEntries(stylePaths(config).map((path) => [path, readText(pathOf(path))])),
    basePath,
    now: buildTime(),
    configFile: file && shownPath(file),
  })
}

/** The site in a folder of pages. */
export async function openFolder(
  folder: string,
  loaded: LoadedConfig,
  options: FolderSiteOptions,
): Promise<FolderSite> {
  const { source, basePath, onlyToCheck } = options
  if (source === undefined && basePath !== undefined) throw new UsageError('--base-path: Expected --source as well')
  const files =
    source === undefined
      ? plainFiles(loaded.config, folder, options)
      : (await import('./built-site.ts')).builtFiles(loaded.config, folder, { ...options, source })
  const site = await openSite(loaded, { ...options, basePath: files.basePath })
  return { site, ...readFolder(site, folder, files, { ...options, forget: onlyToCheck && !site.checksData }) }
}

/** The `.csl` files that the queries name, as the configuration writes them. */
export function stylePaths({ queries = {} }: Config): string[] {
  const styles = Object.values(queries).map((query) => (query as { readonly style?: unknown } | null)?.style)
  return styles.filter((style): style is string => typeof style === 'string' && /\.csl$/i.test(style))
}

/** The present, unless `SOURCE_DATE_EPOCH` gives another time, as it does for reproducible builds. */
function buildTime(): Date {
  const seconds = process.env.SOURCE_DATE_EPOCH?.trim()
  if (!seconds) return new Date()
  if (/^\d{1,11}$/.test(seconds)) return new Date(Number(seconds) * 1000)
  throw new UsageError(`SOURCE_DATE_EPOCH: Expected a number of seconds since 1970, not ${quote(seconds)}`)
}
