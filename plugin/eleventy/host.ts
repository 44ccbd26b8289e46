// Follows Eleventy through one build after another: it keeps the configuration current, and reports at the end of each.
import { join, resolve } from 'node:path'
import { checkedFiles, checkSite } from '../io/check.ts'
import { CONFIG_NAMES, configFrom, type LoadedConfig } from '../io/config.ts'
import { asBasePath } from '../io/files.ts'
import { openSite, stylePaths } from '../io/site.ts'
import { printReport, takesColour } from '../io/terminal.ts'
import { Message, UsageError } from '../model/message.ts'
import { formatReport } from '../report/index.ts'
import type { Config } from '../site/config.ts'
import { Site } from '../site/site.ts'
import type { BuildEvent, EleventyConfig, Environment } from './api.ts'
import { Build } from './build.ts'
import {
  checkInternals,
  isDryRun,
  passthroughCopiesOf,
  type TemplateConfig,
  willRender,
  wrapShortcodes,
} from './internals.ts'
import { copiedFiles, isHtmlPath, SitePages } from './pages.ts'
import { readTemplate } from './template-scanner.ts'
import { Watcher } from './watcher.ts'
import { WrittenSite } from './written.ts'

/** What a command asks of the build that it runs. */
export interface ProjectOptions {
  /** This configuration file, in place of the plugin's own. */
  readonly config?: string | undefined
  /** False leaves the schema files unread. */
  readonly schemas?: boolean | undefined
  /** Whole texts to take in place of pages' own files. */
  readonly texts?: ReadonlyMap<string, string> | undefined
}

/** What a command gets from that build. */
export interface Project {
  readonly site: Site
  readonly loaded: LoadedConfig
  /** What went wrong in templates' use of the data. `site.check()` has the rest. */
  readonly messages: readonly Message[]
  /** Throws a `UsageError` if the new text of a source file shows what a transform withholds. */
  refuseWithheld(file: string, text: string): void
}

/** A command that runs the build only to get at the site. It does the checking and reporting itself. */
export interface Caller extends ProjectOptions {
  receive(project: Project): void
}

export class Host {
  environment: Environment = { source: 'script' }
  /** The build under way. */
  build: Build | undefined
  readonly #eleventy: EleventyConfig
  readonly #options: Config | undefined
  readonly #caller: Caller | undefined
  readonly #watcher: Watcher | undefined
  #templateConfig: TemplateConfig | undefined
  #basePath = ''
  #shortcodes: readonly string[] = []
  /** The last configuration that could be used, and the site under it. */
  #loaded: LoadedConfig = { config: {}, folder: '.' }
  #sitePages = new SitePages(new Site())
  /** The last configuration that could be read. The files that it names are watched even if one is wrong. */
  #latest = this.#loaded
  /** Why the configuration as it is now cannot be used. */
  #problem: UsageError | undefined
  #configTexts: string | undefined
  #event: BuildEvent | undefined
  #isIdle = false
  /** The files that set off this rebuild. */
  #changed: readonly string[] = []

  constructor(eleventy: EleventyConfig, options: Config | undefined, caller: Caller | undefined) {
    this.#eleventy = eleventy
    this.#options = options
    this.#caller = caller
    if (caller || process.env.ELEVENTY_RUN_MODE === 'build') return
    this.#watcher = new Watcher()
    eleventy.addWatchTarget(this.#watcher.trigger)
  }

  /** Takes Eleventy's configuration once every plugin has run. */
  configure(templateConfig: TemplateConfig): void {
    const log = () => this.build?.shortcodes
    this.#templateConfig = templateConfig
    this.#basePath = asBasePath(templateConfig.getConfig().pathPrefix)
    this.#shortcodes = wrapShortcodes(
      templateConfig,
      (shortcode) =>
        function (...args) {
          const calls = log()
          return calls ? calls.call(shortcode, this, args) : shortcode.apply(this, args)
        },
    )
  }

  beforeRebuild(changed: readonly string[]): void {
    this.#changed = changed
    this.#watcher?.watchForDeletion(changed)
  }

  /** Starts a build. Outside a watch, a wrong configuration ends it here. */
  async begin(event: BuildEvent): Promise<void> {
    const eleventy = this.#eleventy
    await checkInternals(eleventy).catch((error) =>
      Promise.reject(error instanceof UsageError ? withoutStack(error) : error),
    )
    await this.#refreshConfig()
    for (const path of this.#configFiles()) this.#watcher?.watchForChange(path)
    if (this.#problem && event.runMode === 'build') throw withoutStack(this.#problem)
    const { templateFormats = [] } = this.#templateConfig?.getConfig() ?? {}
    const copies = (only?: 'html') =>
      copiedFiles(passthroughCopiesOf(eleventy), templateFormats, eleventy.directories, only)
    this.#event = event
    this.build = new Build({
      eleventy,
      configFile: this.environment.config,
      sitePages: this.#sitePages,
      copies: copies('html'),
      allCopies: copies,
      shortcodes: this.#shortcodes,
      basePath: this.#basePath,
    })
  }

  /** Comes between the making of the pages and their rendering. */
  async prepare(): Promise<void> {
    const [build, watcher] = [this.build, this.#watcher]
    if (!build) return
    watcher?.watchForDeletion(build.pages.flatMap(({ body, parts }) => [body, ...parts].map(({ file }) => file)))
    this.#isIdle = this.#rendersNothing(build)
    if (!this.#isIdle) {
      for (const { file } of build.inputs.copies) watcher?.watchForChange(file)
      await build.prepareRender()
    } else if (this.#changed.some(isHtmlPath)) watcher?.rebuild()
  }

  /** Ends a build. It writes, checks and mails, each only where this kind of run should. */
  async finish(event: BuildEvent): Promise<void> {
    const { build } = this
    if (!build || (this.#isIdle && !this.#problem)) return
    const written = new WrittenSite(build)
    build.readRendered((page) => written.contentOf(page))
    build.site.published = written.published()
    if (this.#caller) {
      const messages = [...build.messages(), ...written.withholdingMessages(false)]
      const refuseWithheld = (file: string, text: string): void => written.refuseWithheld(file, text)
      return this.#caller.receive({ site: build.site, loaded: this.#loaded, messages, refuseWithheld })
    }
    this.#report(this.#problem ? [messageFor(this.#problem)] : await this.#conclude(build, written, event), event)
  }

  close(): void {
    this.#watcher?.close()
  }

  async #conclude(build: Build, written: WrittenSite, event: BuildEvent): Promise<Message[]> {
    const { config, folder } = this.#loaded
    // A site of copied files alone has no template to ask.
    const isDry = build.pages.length > 0 ? build.pages.some(isDryRun) : process.argv.includes('--dryrun')
    const writes = event.outputMode === 'fs' && !isDry
    const notify = config.mail?.send === true && writes && event.runMode === 'build' && !event.incremental
    const hostMessages = [
      ...build.messages(),
      ...written.withholdingMessages(writes),
      ...(writes ? await written.write() : []),
    ]
    try {
      return await checkSite(build.site, { folder, hostMessages, notify })
    } catch (error) {
      if (!(error instanceof UsageError)) throw error
      return [...hostMessages, messageFor(error)]
    }
  }

  /** Errors give the command exit status 1, and a script a rejection. Watching goes on. */
  #report(messages: readonly Message[], { runMode }: BuildEvent): void {
    if (runMode === 'build' && this.environment.source === 'cli') printReport(messages)
    else if (runMode === 'build' && messages.some(({ fatal }) => fatal)) {
      throw withoutStack(Object.assign(new UsageError(formatReport(messages)), { messages }))
    } else process.stderr.write(formatReport(messages, { colour: takesColour(process.stderr) }))
  }

  /** The files that the configuration comes from, or would if they existed. */
  #configFiles(): string[] {
    const folders = ['.', this.#eleventy.directories.input]
    const styles = stylePaths(this.#latest.config).map((path) => resolve(this.#latest.folder, path))
    return [
      ...folders.flatMap((folder) => CONFIG_NAMES.map((name) => join(folder, name))),
      ...checkedFiles(this.#latest),
      ...styles,
    ]
  }

  /** Makes the site anew if one of those files has changed. */
  async #refreshConfig(): Promise<void> {
    const textsNow = (): string => JSON.stringify(this.#configFiles().map((path) => readTemplate(path).text))
    if (this.#configTexts === textsNow() && !this.#problem) return
    const { config: file, schemas, texts } = this.#caller ?? {}
    try {
      this.#latest = await configFrom(this.#options, { file, folders: ['.', this.#eleventy.directories.input] })
      this.#sitePages = new SitePages(await openSite(this.#latest, { schemas, basePath: this.#basePath }), texts)
      this.#loaded = this.#latest
      this.#problem = undefined
    } catch (error) {
      if (!(error instanceof UsageError)) throw error
      this.#problem = error
    }
    this.#configTexts = textsNow()
  }

  /** True under `--ignore-initial`, and for an incremental build of a copied file, which loads no template at all. */
  #rendersNothing({ pages }: Build): boolean {
    if (pages.length > 0) return this.#changed.length === 0 && !pages.some(willRender)
    if (!this.#event?.incremental) return false
    return this.#watcher ? this.#changed.some((path) => !this.#watcher?.isTrigger(path)) : true
  }
}

function messageFor({ message }: UsageError): Message {
  const [reason = '', ...note] = message.split('\n')
  return new Message({ rule: 'configuration', reason, note: note.join('\n') })
}

/** Eleventy prints such an error without a stack trace. */
const withoutStack = (error: Error): Error => Object.assign(error, { skipOriginalStack: true })
