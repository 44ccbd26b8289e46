// Finds the configuration file, and runs it.
import { existsSync, fstatSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { createRequire, register } from 'node:module'
import { dirname, join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { UsageError } from '../model/message.ts'
import type { Config } from '../site/config.ts'
import { checkConfig } from '../site/config.ts'
import { attempt, causeOf, shownPath } from './files.ts'

export const CONFIG_NAMES: readonly string[] = ['parselet.config.js', 'parselet.config.mjs', 'parselet.config.cjs']

/** A hook for Node.js that loads the file with one URL as an ES module, whatever its `package.json` says. */
const AS_MODULE = `data:text/javascript,${encodeURIComponent(`const urls = new Set()
export const initialize = (url) => void urls.add(url)
export const resolve = (url, context, next) =>
  urls.has(url) ? { url, format: 'module', shortCircuit: true } : next(url, context)`)}`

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

/** The options that a host's plugin was given, or if there are none the configuration file. */
export async function configFrom(options: Config | undefined, search: ConfigSearch): Promise<LoadedConfig> {
  // Eleventy passes `{}` for no options.
  if (search.file !== undefined || Object.keys(options ?? {}).length === 0) return loadConfig(search)
  checkConfig(options)
  return { config: options, folder: search.folders?.[0] ?? '.' }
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
    if (isModuleInCommonJs(path)) register(AS_MODULE, { data: url })
    const exports = await import(url)
    // A promise would pass for a configuration without options.
    return 'default' in exports ? { default: await exports.default } : {}
  } catch (error) {
    const position = (error as Error | undefined)?.stack?.split(url)[1]?.match(/^(?::\d+){1,2}/)?.[0] ?? ''
    // Node.js tells the line of a syntax error only when it prints the error itself.
    const hint = error instanceof SyntaxError && !position ? `\n\`node ${shownPath(file)}\` shows the line.` : ''
    throw new UsageError(`Cannot load ${shownPath(file)}${position}: ${causeOf(error)}${hint}`, { cause: error })
  }
}

/** `export default` in a `.js` file must work in a CommonJS project too, and draw no warning from Node.js. */
function isModuleInCommonJs(path: string): boolean {
  if (!path.endsWith('.js') || !/^\s*export\s+default\b/m.test(readFileSync(path, 'utf8'))) return false
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    const manifest = join(folder, 'package.json')
    if (existsSync(manifest)) return !/"type"\s*:\s*"module"/.test(readFileSync(manifest, 'utf8'))
    // Outside any package, Node.js goes by the syntax.
    if (dirname(folder) === folder) return false
  }
}
