import { type LoadedConfig, loadConfig } from '../io/config.ts'
import { type FolderOptions, readFolder } from '../io/folder.ts'
import { openSite } from '../io/site.ts'
import type { Site } from '../site/site.ts'
import { progressLine } from './progress.ts'

export interface SiteChoice {
  /** The file that `--config` names. */
  readonly config?: string | undefined
  /** False leaves the schema files unread. */
  readonly schemas?: boolean | undefined
}

export interface LoadedSite {
  readonly site: Site
  readonly loaded: LoadedConfig
  /** The site as it would be if these source files had these texts. */
  reopen(texts: ReadonlyMap<string, string>): Promise<Site>
}

/** The site that a command works on: the folder `DIR`, or without one, the Eleventy project in the working folder. */
export async function loadSite(folder: string | undefined, choice: SiteChoice = {}): Promise<LoadedSite> {
  return loadFolder(folder ?? '.', choice)
}

async function loadFolder(folder: string, { config: file, schemas }: SiteChoice): Promise<LoadedSite> {
  const loaded = await loadConfig({ file, folders: [folder, '.'] })
  const siteArguments = file === undefined ? [folder] : [folder, '--config', file]
  const open = (options: FolderOptions): Site => {
    const site = openSite(loaded, { schemas, siteArguments })
    readFolder(site, folder, options)
    return site
  }
  return { site: open({ onProgress: progressLine() }), loaded, reopen: async (texts) => open({ texts }) }
}
