import { createRequire } from 'node:module'
import { causeOf } from '../io/failure.ts'
import { UsageError } from '../model/message.ts'
import type { EleventyConfig } from './api.ts'
import type { Caller, Project } from './host.ts'
import parselet from './index.ts'
import type { ProjectOptions } from './settings.ts'

export type { Project, ProjectOptions }

interface Eleventy {
  disableLogger(): void
  toJSON(): Promise<unknown>
}

type EleventyClass = new (input: undefined, output: undefined, options: object) => Eleventy

const PACKAGE = '@11ty/eleventy'

/** Builds the Eleventy project in the working folder, writing nothing, and gives its site. Throws a `UsageError`. */
export async function loadEleventyProject(options: ProjectOptions = {}): Promise<Project> {
  let project: Project | undefined
  const parseletCaller: Caller = {
    ...options,
    receive(received) {
      project = received
    },
  }
  const config = (eleventyConfig: EleventyConfig): void => {
    Object.assign(eleventyConfig, { parseletCaller })
    // Eleventy's remarks on slow filters are no part of a command's output. Zero turns them off.
    eleventyConfig.benchmarkManager.get('Configuration').setMinimumThresholdMs(0)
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
  try {
    createRequire(import.meta.url).resolve(PACKAGE)
  } catch {
    throw new UsageError(`Expected a folder of HTML files as DIR, since ${PACKAGE} is not installed`)
  }
  return (await import(PACKAGE)).default
}

/** Eleventy wraps the error that matters in others that say where it happened. */
function causesOf(error: unknown): string {
  const { originalError, cause = originalError } = error as { originalError?: unknown; cause?: unknown }
  return causeOf(error) + (cause ? `\n  ${causesOf(cause)}` : '')
}
