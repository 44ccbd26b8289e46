import { existsSync, fstatSync, realpathSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { UsageError } from '../model/message.ts'
import { checkConfig } from '../site/check-config.ts'
import type { Config } from '../site/config.ts'
import { attempt, causeOf } from './failure.ts'
import { shownPath } from './paths.ts'

export const CONFIG_NAMES: readonly string[] = ['parselet.config.js', 'parselet.config.mjs', 'parselet.config.cjs']

export interface LoadedConfig {
  readonly config: Config
  /** What the paths in the configuration count from: the folder of its file. */
  readonly folder: string
  /** None if no file was found, and the configuration is empty. */
  readonly file?: string | undefined
}

export interface ConfigSearch {
  /** This file, and no other. */
  readonly file?: string | undefined
  /** Where to look for `parselet.config.js`, in order. The working folder by default. */
  readonly folders?: readonly string[] | undefined
}

/** Finds the configuration and runs it, afresh on each call. Throws a `UsageError` if it is wrong. */
export async function loadConfig({ file: given, folders = ['.'] }: ConfigSearch = {}): Promise<LoadedConfig> {
  const candidates = folders.flatMap((folder) => CONFIG_NAMES.map((name) => resolve(folder, name)))
  const file = given === undefined ? candidates.find((path) => existsSync(path) && !isOutput(path)) : resolve(given)
  if (file === undefined) return { config: {}, folder: resolve(folders[0] ?? '.') }
  if (!/\.[cm]?[jt]s$/i.test(file)) {
    throw new UsageError(`Expected the configuration in a JavaScript file, not in ${shownPath(file)}`)
  }
  const exports = await importAfresh(file)
  if (!('default' in exports)) {
    throw new UsageError(`Expected ${shownPath(file)} to have a default export: export default defineConfig({ … })`)
  }
  const config = exports.default
  checkConfig(config)
  return { config, folder: dirname(file), file }
}

/** For `parselet discover > parselet.config.js`, the shell makes an empty file before the command starts. */
function isOutput(path: string): boolean {
  const { size, dev, ino } = statSync(path)
  const output = size === 0 ? fstatSync(1) : undefined
  return output?.dev === dev && output.ino === ino
}

async function importAfresh(file: string): Promise<Record<string, unknown>> {
  const path = attempt(`read ${shownPath(file)}`, () => realpathSync(file))
  // Node.js keeps a module by its URL, and a CommonJS one by its path as well.
  delete createRequire(import.meta.url).cache[path]
  const url = `${pathToFileURL(path)}?${process.hrtime.bigint()}`
  try {
    const exports = await import(url)
    // A promise would pass for a configuration without options.
    return 'default' in exports ? { default: await exports.default } : {}
  } catch (error) {
    const position = (error as Error | undefined)?.stack?.split(url)[1]?.match(/^(?::\d+){1,2}/)?.[0] ?? ''
    const hint = error instanceof SyntaxError && !position ? `\n${adviceOn(error, shownPath(file))}` : ''
    throw new UsageError(`Cannot load ${shownPath(file)}${position}: ${causeOf(error)}${hint}`, { cause: error })
  }
}

function adviceOn({ message }: SyntaxError, file: string): string {
  if (/outside a module|token 'export'/.test(message)) {
    return 'Node.js reads it as CommonJS. Rename it to end in `.mjs`, or run `npm pkg set type=module`.'
  }
  // Node.js tells the line of a syntax error only when it prints the error itself.
  return `\`node ${file}\` shows the line.`
}
