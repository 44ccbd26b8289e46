import { type LoadedConfig, loadConfig } from '../io/config.ts'
import { type FolderOptions, readFolder } from '../io/folder.ts'
import { openSite } from '../io/site.ts'
import { type Message, UsageError } from '../model/message.ts'
import type { Site } from '../site/site.ts'
import { printingAside } from './aside.ts'
import { progressLine } from './progress.ts'

type Progress = FolderOptions['onProgress']

export interface SiteChoice {
  /** The file that `--config` names. */
  readonly config?: string | undefined
  /** False leaves the schema files unread. */
  readonly schemas?: boolean | undefined
  /** The site will be checked, and asked for nothing else. */
  readonly onlyToCheck?: boolean | undefined
}

export interface LoadedSite {
  readonly site: Site
  readonly loaded: LoadedConfig
  /** What went wrong in Eleventy templates' use of the data. */
  readonly messages: readonly Message[]
  /** The site as it would be if these source files had these texts. */
  reopen(texts: ReadonlyMap<string, string>): Promise<Site>
}

/** The site that a command works on, read with a progress line and with standard output kept for the result. */
export async function loadSite(folder: string | undefined, choice: SiteChoice = {}): Promise<LoadedSite> {
  const read = await printingAside(() => readSite(folder, choice, progressLine()))
  return { ...read, reopen: (texts) => printingAside(() => read.reopen(texts)) }
}

/** The folder `DIR`, or without one, the Eleventy project in the working folder. */
export function readSite(folder: string | undefined, choice: SiteChoice, onProgress?: Progress): Promise<LoadedSite> {
  return folder === undefined ? loadProject(choice) : loadFolder(folder, choice, onProgress)
}

async function loadFolder(folder: string, choice: SiteChoice, onProgress: Progress): Promise<LoadedSite> {
  const { config: file, schemas, onlyToCheck } = choice
  const loaded = await loadConfig({ file, folders: [folder, '.'] })
  const siteArguments = file === undefined ? [folder] : [folder, '--config', file]
  const open = (options: FolderOptions): Site => {
    const site = openSite(loaded, { schemas, siteArguments })
    readFolder(site, folder, { ...options, forget: onlyToCheck && !site.checksData })
    return site
  }
  return { site: open({ onProgress }), loaded, messages: [], reopen: async (texts) => open({ texts }) }
}

async function loadProject(choice: SiteChoice): Promise<LoadedSite> {
  const { loadEleventyProject } = await import('../eleventy/project.ts')
  const reopen = async (texts: ReadonlyMap<string, string>) => (await loadEleventyProject({ ...choice, texts })).site
  const project = await loadEleventyProject(choice)
  // In the wrong folder, a check must not pass for want of pages.
  if (project.site.urls.length === 0) {
    throw new UsageError('Expected a folder of HTML files as DIR, since Eleventy finds no page in the working folder')
  }
  return { ...project, reopen }
}
