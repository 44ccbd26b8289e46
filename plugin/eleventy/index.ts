import type { Config } from '../site/config.ts'
import type { BuildEvent, Data, EleventyConfig, Environment, PageFacts } from './api.ts'
import { type Caller, Host } from './host.ts'
import { SUPPORTED_VERSIONS, type TemplateConfig } from './internals.ts'
import { PageMaker } from './page-maker.ts'
import { MAKE_PAGES } from './template-map.ts'
import { addXQueryTemplates } from './xquery-templates.ts'

/**
 * The Eleventy plugin: `eleventyConfig.addPlugin(parselet)`.
 * With no options it loads `parselet.config.js`, from the working folder or else the input folder.
 */
export default function parselet(eleventyConfig: object, options?: Config): void {
  const eleventy = eleventyConfig as EleventyConfig & { parseletCaller?: Caller }
  eleventy.versionCheck(SUPPORTED_VERSIONS)
  const host = new Host(eleventy, options, eleventy.parseletCaller)

  eleventy.on('eleventy.config', (config: TemplateConfig) => {
    host.templateConfig = config
  })
  eleventy.on('eleventy.env', (environment: Environment) => {
    host.environment = environment
  })
  eleventy.on('eleventy.beforeWatch', (changed: string[]) => host.beforeRebuild(changed))
  eleventy.on('eleventy.before', (event: BuildEvent) => host.begin(event))
  eleventy.addPreprocessor('parselet', '*', (data: Data, body: unknown) => host.preprocess(data, body))
  eleventy.on(MAKE_PAGES, (...args: ConstructorParameters<typeof PageMaker>) => host.makePages(new PageMaker(...args)))
  // Registered after every plugin's, since drafts may need what those listeners learn.
  eleventy.events.once('eleventy.config', () =>
    eleventy.on('eleventy.contentMap', ({ isEarly }: { isEarly?: true }) => isEarly || host.prepare()),
  )
  eleventy.addLinter('parselet', (content: unknown, _inputPath: string, outputPath: string | false) =>
    host.take(outputPath, content),
  )
  eleventy.on('eleventy.after', () => host.finish())
  eleventy.on('eleventy.reset', () => host.close())

  // Synchronous, because Nunjucks silently loses an async filter's output in macros and in includes inside loops.
  eleventy.addFilter('parselet', function (this: { page?: PageFacts } | undefined, query: unknown, ...args: unknown[]) {
    return host.filter(this?.page?.inputPath, query, args)
  })
  addXQueryTemplates(eleventy, (question) => host.ask(question))
}

parselet.eleventyPluginOptions = { unique: true }
