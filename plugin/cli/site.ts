import { type LoadedConfig, loadConfig } from '../io/config.ts'
import { type FolderOptions, readFolder } from '../io/folder.ts'
import { openSite } from '../io/site.ts'
import type { Message } from '../model/message.ts'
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
  /** What went wrong in Eleventy templates' use of the data. */
  readonly messages: readonly Message[]
  /** The site as it would be if these source files had these texts. */
  reopen(texts: ReadonlyMap<string, string>): Promise<Site>
}

/** The site that a command works on: the folder `DIR`, or without one, the Eleventy project in the working folder. */
export async function loadSite(folder: string | undefined, choice: SiteChoice = {}): Promise<LoadedSite> {
  return folder === undefined ? loadProject(choice) : loadFolder(folder, choice)
}

async function loadFolder(folder: string, { config: file, schemas }: SiteChoice): Promise<LoadedSite> {
  const loaded = await loadConfig({ file, folders: [folder, '.'] })
  const siteArguments = file === undefined ? [folder] : [folder, '--config', file]
  const open = (options: FolderOptions): Site => {
    const site = openSite(loaded, { schemas, siteArguments })
    readFolder(site, folder, options)
    return site
  }
  return { site: open({ onProgress: progressLine() }), loaded, messages: [], reopen: async (texts) => open({ texts }) }
}

async function loadProject(choice: SiteChoice): Promise<LoadedSite> {
  const { loadEleventyProject } = await import('../eleventy/project.ts')
  const open = (texts?: ReadonlyMap<string, string>) => printingAside(() => loadEleventyProject({ ...choice, texts }))
  return { ...(await open()), reopen: async (texts) => (await open(texts)).site }
}

/** Sends what a project's own code and plugins print to standard error, where it cannot spoil the command's result. */
async function printingAside<Result>(work: () => Promise<Result>): Promise<Result> {
  const { write } = process.stdout
  process.stdout.write = process.stderr.write.bind(process.stderr)
  try {
    return await work()
  } finally {
    process.stdout.write = write
  }
}
