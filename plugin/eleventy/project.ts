// Runs the Eleventy project in the working folder for a command, and writes nothing.
import { causesOf } from '../io/files.ts'
import { UsageError } from '../model/message.ts'
import type { Site } from '../site/site.ts'
import type { EleventyConfig } from './api.ts'
import { eleventyUsedBy } from './api.ts'
import type { Caller, Project, ProjectOptions } from './host.ts'
import parselet from './index.ts'
import { silenceBenchmarks } from './internals.ts'

interface Eleventy {
  disableLogger(): void
  toJSON(): Promise<unknown>
}

type EleventyClass = new (input: undefined, output: undefined, options: object) => Eleventy

export interface LoadedProject extends Project {
  /** The site as it would be if these source files had these texts. */
  reopen(texts: ReadonlyMap<string, string>): Promise<Site>
}

const PACKAGE = '@11ty/eleventy'

/** Builds the project in memory, and gives its site. Throws a `UsageError` if that fails. */
export async function loadEleventyProject(options: ProjectOptions = {}): Promise<LoadedProject> {
  const project = await build(options)
  const reopen = async (texts: ReadonlyMap<string, string>): Promise<Site> => {
    for (const [file, text] of texts) project.refuseWithheld(file, text)
    return (await build({ ...options, texts })).site
  }
  return { ...project, reopen }
}

async function build(options: ProjectOptions): Promise<Project> {
  let project: Project | undefined
  const parseletCaller: Caller = {
    ...options,
    receive(received) {
      project = received
    },
  }
  const config = (eleventyConfig: EleventyConfig): void => {
    Object.assign(eleventyConfig, { parseletCaller })
    silenceBenchmarks(eleventyConfig)
    eleventyConfig.on('eleventy.beforeConfig', () => eleventyConfig.addPlugin(addIfAbsent))
  }
  const eleventy = new (await importEleventy())(undefined, undefined, { config, dryRun: true, quietMode: true })
  eleventy.disableLogger()
  try {
    await eleventy.toJSON()
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(`Eleventy cannot build the site: ${causesOf(error)}`)
  }
  if (!project) throw new UsageError('Eleventy built no pages')
  return project
}

/** Runs after the project's own plugins, so that a project without ours can be checked too. */
function addIfAbsent(eleventyConfig: EleventyConfig): void {
  if (!eleventyConfig.getFilter('parselet')) parselet(eleventyConfig)
}

async function importEleventy(): Promise<EleventyClass> {
  if (eleventyUsedBy(import.meta.filename)) return (await import(PACKAGE)).default
  throw new UsageError(`Expected a folder of HTML files as DIR, since ${PACKAGE} is not installed`)
}
