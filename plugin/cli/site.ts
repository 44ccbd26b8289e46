// The site that a command works on: a folder, a generator's output, or the Eleventy project in the working folder.
import { type LoadedConfig, loadConfig } from '../io/config.ts'
import type { FolderOptions } from '../io/folder.ts'
import { type FolderSite, type FolderSiteOptions, openFolder } from '../io/site.ts'
import { once } from '../model/lazy.ts'
import { type Message, UsageError } from '../model/message.ts'
import type { Site } from '../site/site.ts'
import { printingAside, progressLine } from './shared.ts'

type Progress = FolderOptions['onProgress']

/** What the command line says about the site. */
export interface SiteChoice extends Pick<FolderSiteOptions, 'source' | 'basePath' | 'schemas' | 'onlyToCheck'> {
  /** The file that `--config` names. */
  readonly config?: string | undefined
}

export interface LoadedSite {
  readonly site: Site
  readonly loaded: LoadedConfig
  /** What went wrong in templates and listings. `site.check()` has the rest. */
  readonly messages: readonly Message[]
  /** The site as it would be if these source files had these texts. Throws a `UsageError` if that cannot be told. */
  reopen(texts: ReadonlyMap<string, string>): Promise<Site>
}

/** Reads the site with a progress line, and keeps standard output for the command's result. */
export async function loadSite(folder: string | undefined, choice: SiteChoice = {}): Promise<LoadedSite> {
  const read = await printingAside(() => readSite(folder, choice, progressLine()))
  const { reopen } = read
  return Object.assign(read, { reopen: (texts: ReadonlyMap<string, string>) => printingAside(() => reopen(texts)) })
}

/** The same for `build`, which needs to know the folder's files too. */
export const loadFolder = (folder: string, choice: SiteChoice): Promise<{ opened: FolderSite; loaded: LoadedConfig }> =>
  printingAside(() => readFolder(folder, choice, progressLine()))

/** Reads the site in a folder, or without one the Eleventy project in the working folder. */
export async function readSite(
  folder: string | undefined,
  choice: SiteChoice,
  onProgress?: Progress,
): Promise<LoadedSite> {
  if (folder === undefined) return readProject(choice)
  const { opened, loaded } = await readFolder(folder, choice, onProgress)
  const build = opened.listings.length > 0 ? await import('../io/build.ts') : undefined
  const messages = once(() => [...opened.messages, ...(build?.listingMessages(opened) ?? [])])
  return {
    site: opened.site,
    loaded,
    get messages() {
      return messages()
    },
    reopen: async (texts) => (await openFolder(folder, loaded, { ...optionsFor(folder, choice), texts })).site,
  }
}

async function readFolder(folder: string, choice: SiteChoice, onProgress: Progress): ReturnType<typeof loadFolder> {
  const loaded = await loadConfig({ file: choice.config, folders: [choice.source ?? folder, '.'] })
  return { loaded, opened: await openFolder(folder, loaded, { ...optionsFor(folder, choice), onProgress }) }
}

function optionsFor(folder: string, choice: SiteChoice): FolderSiteOptions {
  const named = (flag: string, value: string | undefined): string[] => (value === undefined ? [] : [flag, value])
  return {
    ...choice,
    siteArguments: [folder, ...named('--source', choice.source), ...named('--config', choice.config)],
  }
}

async function readProject(choice: SiteChoice): Promise<LoadedSite> {
  if (choice.source !== undefined)
    throw new UsageError('--source: Expected the built site too, as in `_site --source .`')
  const { loadEleventyProject } = await import('../eleventy/project.ts')
  const project = await loadEleventyProject(choice)
  // In the wrong folder, a check must not pass for want of pages.
  if (project.site.urls.length === 0) {
    throw new UsageError('Expected a folder of HTML files as DIR, since Eleventy finds no page in the working folder')
  }
  return { ...project, reopen: (texts) => project.reopen(texts) }
}
