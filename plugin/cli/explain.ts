// `parselet explain`
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Command } from 'commander'
import { explanationHtml } from '../authoring/explain/html.ts'
import { explanationOf } from '../authoring/explain/passages.ts'
import { explanationText } from '../authoring/explain/text.ts'
import { messageFor } from '../extract/extractor.ts'
import type { Trace } from '../extract/trace.ts'
import { isInside } from '../io/files.ts'
import { generatorOf, mayBeTemplate } from '../io/generators.ts'
import { printReport, takesColour } from '../io/terminal.ts'
import { Message } from '../model/message.ts'
import { NOWHERE } from '../model/origin.ts'
import { printable } from '../report/excerpt.ts'
import { checkPageOptions, extractPage, type OpenPage, openPage, type PageOptions, withPageOptions } from './page.ts'

const DEFAULT_WIDTH = 100

interface Traced {
  readonly traces: readonly Trace[]
  readonly messages: readonly Message[]
}

export function define(command: Command): void {
  withPageOptions(command, ['text', 'html'])
    .description('Shows which text went to which node, and why other text did not.')
    .action(explain)
}

async function explain(file: string, options: PageOptions & { readonly format: 'text' | 'html' }): Promise<void> {
  checkPageOptions(options)
  const page = await inProject(await openPage(file, options.config), options)
  const own = traced(page, options)
  const { traces, messages } = own.traces.length + own.messages.length > 0 ? own : await tracedSuggestion(page)
  const explanations = traces.map(explanationOf)
  const { stdout } = process
  const terminal = { width: stdout.columns || DEFAULT_WIDTH, colour: takesColour(stdout), printable }
  stdout.write(
    options.format === 'html'
      ? explanationHtml(page.input.rendering.file, explanations, messages)
      : explanationText(explanations, terminal),
  )
  printReport(messages)
}

/**
 * In an Eleventy project, the options may be in Eleventy's own configuration, and only a build can run a template. In
 * those two cases this builds the project in memory, as `check` does, and gives the page as it is built.
 */
async function inProject(page: OpenPage, options: PageOptions): Promise<OpenPage> {
  const { file, html } = page.input.rendering
  const needsBuild = page.configFile === undefined || mayBeTemplate(html)
  if (!needsBuild || generatorOf('.') !== 'Eleventy' || !existsSync(file) || !isInside('.', file)) return page
  const { loadSite } = await import('./site.ts')
  const { site, loaded } = await loadSite(undefined, { config: options.config, schemas: false })
  const built = site.pages.find(({ rendering }) => resolve(rendering.file) === resolve(file))
  const input = built ? { ...page.input, rendering: built.rendering } : page.input
  return { config: loaded.config, input, isBuilt: built !== undefined }
}

function traced(page: OpenPage, options: PageOptions): Traced {
  const traces: Trace[] = []
  const { messages } = extractPage(page, options, (trace) => traces.push(trace))
  return { traces, messages }
}

/** For a page without an expression: what the best suggestion would read. */
async function tracedSuggestion(page: OpenPage): Promise<Traced> {
  const { rendering } = page.input
  const { suggest } = await import('../authoring/suggest/index.ts')
  const notice = (reason: string): Message =>
    new Message({
      rule: 'no-expression',
      severity: 'warning',
      reason: `The page has no expression${reason}`,
      at: rendering.file,
    })
  let best: PageOptions | undefined
  try {
    ;[best] = suggest(page.input, undefined, page.config)
  } catch (error) {
    throw messageFor(error, rendering, NOWHERE)
  }
  if (!best) return { traces: [], messages: [notice(', and no list to suggest one for. Give one with -e')] }
  const { traces, messages } = traced(page, best)
  const shown = notice(
    `, so this is the best suggestion, on \`${best.select}\`. \`parselet suggest\` tells how to add it`,
  )
  return { traces, messages: [shown, ...messages] }
}
