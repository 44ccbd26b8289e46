import type { LoadedConfig } from '../io/config.ts'
import type { Message } from '../model/message.ts'
import type { Config } from '../site/config.ts'
import type { Site } from '../site/site.ts'
import type { Question } from './answers.ts'
import type { BuildEvent, Data, EleventyConfig, Environment } from './api.ts'
import { Build } from './build.ts'
import { cleanly, conclude, refusalOf, report } from './conclude.ts'
import { htmlCopies, isHtmlPath } from './copies.ts'
import { filterQuestion } from './filter.ts'
import { type TemplateConfig, willRender } from './internals.ts'
import type { PageMaker } from './page-maker.ts'
import { type ProjectOptions, Settings } from './settings.ts'
import { followTemplateMaps } from './template-map.ts'
import { Watcher } from './watcher.ts'

export interface Project {
  readonly site: Site
  readonly loaded: LoadedConfig
  /** What went wrong in templates' use of the data. `site.check()` has the rest. */
  readonly messages: readonly Message[]
}

/** A command that runs the build only to get at the site. It does the checking and reporting itself. */
export interface Caller extends ProjectOptions {
  receive(project: Project): void
}

/** Follows Eleventy through one build after another. */
export class Host {
  environment: Environment = { source: 'script' }
  templateConfig: TemplateConfig | undefined
  private readonly eleventy: EleventyConfig
  private readonly caller: Caller | undefined
  private readonly settings: Settings
  private readonly watcher: Watcher | undefined
  private build: Build | undefined
  private event: BuildEvent | undefined
  private isIdle = false
  /** The files that set off this rebuild. */
  private changed: readonly string[] = []

  constructor(eleventy: EleventyConfig, options: Config | undefined, caller: Caller | undefined) {
    this.eleventy = eleventy
    this.caller = caller
    this.settings = new Settings(options, caller ?? {})
    if (caller || process.env.ELEVENTY_RUN_MODE === 'build') return
    this.watcher = new Watcher()
    eleventy.addWatchTarget(this.watcher.trigger)
  }

  beforeRebuild(changed: readonly string[]): void {
    this.changed = changed
    this.watcher?.watchForDeletion(changed)
  }

  async begin(event: BuildEvent): Promise<void> {
    const { eleventy, settings } = this
    const { directories, passthroughCopies } = eleventy
    await followTemplateMaps(eleventy)
    await settings.refresh(directories.input)
    for (const path of settings.files(directories.input)) this.watcher?.watchForChange(path)
    if (settings.problem && event.runMode === 'build') throw cleanly(settings.problem)
    const formats = this.templateConfig?.getConfig().templateFormats ?? []
    const copies = htmlCopies(passthroughCopies, formats, directories)
    this.event = event
    this.build = new Build({ eleventy, configFile: this.environment.config, pages: settings.pages, copies })
  }

  /** The body to use for a template, if the caller has another. */
  preprocess({ page }: Data, body: unknown): string | undefined {
    return this.settings.pages.givenBody(page.inputPath, body)
  }

  async makePages(maker: PageMaker): Promise<void> {
    await this.build?.makePages(maker)
  }

  async prepare(): Promise<void> {
    const { build, watcher } = this
    if (!build) return
    watcher?.watchForDeletion(build.entries.flatMap(({ body, parts }) => [body, ...parts].map(({ file }) => file)))
    this.isIdle = this.rendersNothing(build)
    if (!this.isIdle) {
      for (const { file } of build.setting.copies) watcher?.watchForChange(file)
      await build.prepareRender()
    } else if (this.changed.some(isHtmlPath)) watcher?.rebuild()
  }

  ask(question: Question): unknown[] {
    return this.build?.answers.ask(question) ?? []
  }

  filter(inputPath: string | undefined, given: unknown, args: readonly unknown[]): unknown {
    // Nunjucks wraps captured and safe text.
    const query = given instanceof String ? String(given) : given
    const values = this.ask(filterQuestion(query, args, () => this.build?.sourcesOf(inputPath) ?? []))
    return this.build?.answers.snapshot.unlisted(query, values) ?? values
  }

  take(outputPath: string | false, content: unknown): void {
    this.build?.take(outputPath, content)
  }

  async finish(): Promise<void> {
    const { build, event } = this
    const { loaded, pages, problem } = this.settings
    if (!build || !event || (this.isIdle && !problem)) return
    build.readRendered()
    if (this.caller) return this.caller.receive({ site: pages.site, loaded, messages: build.messages() })
    report(problem ? [refusalOf(problem)] : await conclude(build, loaded, event), event, this.environment)
  }

  close(): void {
    this.watcher?.close()
  }

  /** True under `--ignore-initial`, and for an incremental build of a copied file, which loads no template at all. */
  private rendersNothing({ entries }: Build): boolean {
    if (entries.length > 0) return this.changed.length === 0 && !entries.some(willRender)
    if (!this.event?.incremental) return false
    return this.watcher ? this.changed.some((path) => !this.watcher?.isTrigger(path)) : true
  }
}
