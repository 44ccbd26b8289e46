// The Eleventy plugin. It only connects Eleventy's events, filters and transforms to the `Host`.
import type MarkdownIt from 'markdown-it'
import { mayHaveListings } from '../publish/options.ts'
import type { Config } from '../site/config.ts'
import type { BuildEvent, Data, EleventyConfig, Environment, PageFacts } from './api.ts'
import { type Caller, Host } from './host.ts'
import { MAKE_PAGES, orderTransforms, SUPPORTED_VERSIONS, type TemplateConfig } from './internals.ts'
import { PageMaker } from './prepass.ts'
import { addXQueryTemplates, filterQuestion } from './queries.ts'

/** The `this` of a filter, a linter or a transform. */
type Context = { readonly page?: PageFacts } | undefined

/** The names of our transforms: the first fills listings, and the last sees each page as it is written. */
const LISTINGS = 'parselet-listings'
const WRITTEN = 'parselet-written'

/**
 * The Eleventy plugin: `eleventyConfig.addPlugin(parselet)`.
 * With no options it loads `parselet.config.js`, from the working folder or else the input folder.
 */
function parselet(eleventyConfig: object, options?: Config): void {
  const eleventy = eleventyConfig as EleventyConfig & { parseletCaller?: Caller }
  eleventy.versionCheck(SUPPORTED_VERSIONS)
  const host = new Host(eleventy, options, eleventy.parseletCaller)
  followBuilds(eleventy, host)
  answerTemplates(eleventy, host)
}

parselet.eleventyPluginOptions = { unique: true }

// The second name is what `require('parselet/eleventy')` gives in a CommonJS configuration.
export { parselet as default, parselet as 'module.exports' }

function followBuilds(eleventy: EleventyConfig, host: Host): void {
  eleventy.once('eleventy.config', (config: TemplateConfig) => {
    host.configure(config)
    orderTransforms(config, LISTINGS, WRITTEN)
    // This listener is added after every plugin's, since drafts may need what those listeners learn.
    eleventy.on('eleventy.contentMap', ({ isEarly }: { isEarly?: true }) => isEarly || host.prepare())
  })
  eleventy.on('eleventy.env', (environment: Environment) => {
    host.environment = environment
  })
  eleventy.on('eleventy.beforeWatch', (changed: string[]) => host.beforeRebuild(changed))
  eleventy.on('eleventy.before', (event: BuildEvent) => host.begin(event))
  eleventy.addPreprocessor('parselet', '*', ({ page }: Data, body: unknown) =>
    host.build?.inputs.sitePages.givenBody(page.inputPath, body),
  )
  eleventy.on(MAKE_PAGES, (...args: ConstructorParameters<typeof PageMaker>) =>
    host.build?.makePages(new PageMaker(...args)),
  )
  eleventy.addLinter('parselet', function (this: Context, content: unknown) {
    host.build?.take(this?.page, content)
  })
  eleventy.addTransform(WRITTEN, function (this: Context, content: unknown) {
    host.build?.written.set(this?.page, content)
    return content
  })
  eleventy.on('eleventy.after', (event: BuildEvent) => host.finish(event))
  eleventy.on('eleventy.reset', () => host.close())
}

function answerTemplates(eleventy: EleventyConfig, host: Host): void {
  // The filter is synchronous, because Nunjucks silently loses an async filter's output in macros and in loops.
  eleventy.addFilter('parselet', function (this: Context, given: unknown, ...args: unknown[]) {
    const { build } = host
    if (!build) return []
    // Nunjucks wraps captured and safe text.
    const query = given instanceof String ? String(given) : given
    const inputPath = this?.page?.inputPath
    return build.answers.snapshot.unlisted(
      query,
      build.answers.ask(filterQuestion(query, args, () => build.sourcesOf(inputPath))),
    )
  })
  addXQueryTemplates(eleventy, (question) => host.build?.answers.ask(question) ?? [])
  eleventy.addTransform(LISTINGS, function (this: Context, content: unknown) {
    return typeof content === 'string' && host.build && mayHaveListings(content)
      ? host.build.withListings(this?.page, content)
      : content
  })
  // A project may have set another library for Markdown, which has no `core`.
  eleventy.amendLibrary('md', ({ core }: Partial<InstanceType<typeof MarkdownIt>>) =>
    core?.ruler.before('inline', 'parselet', ({ tokens, env }) => {
      for (const token of tokens) {
        if (token.type === 'inline' && host.build) token.content = host.build.escapeMarkdown(env?.page, token.content)
      }
    }),
  )
}
