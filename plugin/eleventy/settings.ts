import { join } from 'node:path'
import { checkedFiles } from '../io/check.ts'
import { CONFIG_NAMES, type LoadedConfig, loadConfig } from '../io/config.ts'
import { openSite } from '../io/site.ts'
import { UsageError } from '../model/message.ts'
import { checkConfig } from '../site/check-config.ts'
import type { Config } from '../site/config.ts'
import { Site } from '../site/site.ts'
import { SitePages } from './site-pages.ts'
import { readTemplate } from './template-files.ts'

/** What a command asks of the build that it runs. */
export interface ProjectOptions {
  /** This configuration file, in place of the plugin's own. */
  readonly config?: string | undefined
  /** False leaves the schema files unread. */
  readonly schemas?: boolean | undefined
  /** Whole texts to take in place of pages' own files. */
  readonly texts?: ReadonlyMap<string, string> | undefined
}

/** The configuration in force, and the site under it. Both are made anew when one of their files changes. */
export class Settings {
  loaded: LoadedConfig = { config: {}, folder: '.' }
  pages = new SitePages(new Site())
  /** Why the files as they are now cannot be used. The last good settings stay in force. */
  problem: UsageError | undefined
  private latest = this.loaded
  private texts: string | undefined
  private readonly options: Config | undefined
  private readonly project: ProjectOptions

  constructor(options: Config | undefined, project: ProjectOptions) {
    // Eleventy passes `{}` for no options.
    const isGiven = Object.keys(options ?? {}).length > 0 && project.config === undefined
    this.options = isGiven ? options : undefined
    this.project = project
  }

  /** The files that the settings come from, or would if they existed. */
  files(input: string): string[] {
    const candidates = this.options
      ? []
      : ['.', input].flatMap((folder) => CONFIG_NAMES.map((name) => join(folder, name)))
    return [...candidates, ...checkedFiles(this.latest)]
  }

  async refresh(input: string): Promise<void> {
    const textsNow = (): string => JSON.stringify(this.files(input).map((path) => readTemplate(path).text))
    if (this.texts === textsNow() && !this.problem) return
    try {
      this.latest = await this.load(input)
      this.pages = new SitePages(openSite(this.latest, { schemas: this.project.schemas }), this.project.texts)
      this.loaded = this.latest
      this.problem = undefined
    } catch (error) {
      if (!(error instanceof UsageError)) throw error
      this.problem = error
    }
    this.texts = textsNow()
  }

  private async load(input: string): Promise<LoadedConfig> {
    if (!this.options) return loadConfig({ file: this.project.config, folders: ['.', input] })
    checkConfig(this.options)
    return { config: this.options, folder: '.' }
  }
}
