// `parselet init`
import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { Command } from 'commander'
import { attachLists, type LeftOut, type SiteOpener } from '../init/attachments.ts'
import { configText } from '../init/config-text.ts'
import { type Found, type Plan, planFor } from '../init/plan.ts'
import { CONFIG_NAMES } from '../io/config.ts'
import { shownPath, writeWhole } from '../io/files.ts'
import { generatorOf, outputFoldersOf } from '../io/generators.ts'
import { openFolder } from '../io/site.ts'
import { readText } from '../io/text.ts'
import { UsageError } from '../model/message.ts'
import { counted } from '../model/wording.ts'
import { Site } from '../site/site.ts'
import { basePathOption, sourceOption } from './shared.ts'
import { loadSite } from './site.ts'

interface Options {
  readonly source?: string | undefined
  readonly basePath?: string | undefined
}

/** Where the pages are. With no folder, Eleventy builds them. */
interface Location extends Options {
  readonly folder: string | undefined
}

const NOUNS: Readonly<Record<Found['kind'], readonly [string, string?]>> = {
  paper: ['paper'],
  event: ['event'],
  item: ['news item'],
  link: ['link'],
  person: ['person', 'people'],
}
const SHOWN_FILES = 3

export function define(command: Command): void {
  command
    .description("Finds a site's publications, people, events, news and links, and writes a first parselet.config.js.")
    .argument('[dir]', 'a folder of pages (default: the site in the working folder)')
    .addOption(sourceOption())
    .addOption(basePathOption())
    .action(init)
}

async function init(given: string | undefined, options: Options): Promise<void> {
  const location = locationOf(given, options)
  const home = location.source ?? location.folder ?? '.'
  const present = [home, '.'].flatMap((folder) => CONFIG_NAMES.map((name) => join(folder, name))).find(existsSync)
  if (present)
    throw new UsageError(
      `Expected a site with no configuration, but ${shownPath(present)} is there. It was not changed.`,
    )

  const { site: bare } = await loadSite(location.folder, location)
  const { attach, site, leftOut } = await attachLists(bare, openerOf(location, bare))
  const plan = planFor(site, bare, originIn(home))
  for (const page of leftOut) console.error(leftOutLine(page))
  if (plan.found.length === 0) {
    console.error('Found no publications, people, events, news or links, so nothing was written.')
    console.error(
      unbuiltAdvice(location) ?? '`npx parselet suggest PAGE` proposes an expression for any other list or table.',
    )
    process.exitCode = 1
    return
  }
  const file = join(home, 'parselet.config.js')
  writeWhole(file, configText(attach, plan))
  console.log(
    [
      ...plan.found.map(foundLine),
      `Wrote ${shownPath(file)}. No page was changed.`,
      '',
      ...nextSteps(location, plan),
    ].join('\n'),
  )
}

/** With no `DIR`, the working folder is the site: an Eleventy project, the sources of a built site, or plain pages. */
function locationOf(folder: string | undefined, options: Options): Location {
  if (folder !== undefined || options.source !== undefined) return { folder, ...options }
  if (generatorOf('.') === 'Eleventy') return { folder: undefined, ...options }
  const [output] = outputFoldersOf('.')
  return output !== undefined && existsSync(output)
    ? { ...options, folder: output, source: '.' }
    : { folder: '.', ...options }
}

function openerOf({ folder, ...options }: Location, bare: Site): SiteOpener {
  if (folder !== undefined)
    return async (config) => (await openFolder(folder, { config, folder: resolve(folder) }, options)).site
  // Eleventy has built the pages once, and they are the same under any configuration of ours.
  return async (config) => {
    const site = new Site(config)
    for (const { rendering, title, tags } of bare.pages) site.setPage({ rendering, title, tags })
    return site
  }
}

/** GitHub Pages keeps a site's host in a file named `CNAME`. */
function originIn(folder: string): string | undefined {
  const file = join(folder, 'CNAME')
  const host = existsSync(file) ? /^[a-z\d-]+(?:\.[a-z\d-]+)+$/i.exec(readText(file).trim())?.[0] : undefined
  return host && `https://${host}`
}

const leftOutLine = ({ error: { file, line, reason }, isWhole }: LeftOut): string =>
  `Left out ${isWhole ? 'the page' : 'a list of'} ${file}${line ? `:${line}` : ''}: ${reason}`

function foundLine({ kind, records, pages, distinct }: Found): string {
  const files = [...new Set(pages.map(({ rendering }) => rendering.file))]
  const more = files.length > SHOWN_FILES ? ` and ${counted(files.length - SHOWN_FILES, 'other file')}` : ''
  const merged = distinct < records.length ? ` (${distinct} without copies)` : ''
  return `Found ${counted(records.length, ...NOUNS[kind])} in ${files.slice(0, SHOWN_FILES).join(', ')}${more}${merged}`
}

/** A generator's sources show only a part of its site. */
function unbuiltAdvice({ folder, source }: Location): string | undefined {
  const generator = folder !== undefined && source === undefined ? generatorOf(folder) : undefined
  if (!generator) return undefined
  const command =
    generator === 'Eleventy'
      ? 'run `npx parselet init` in its folder'
      : 'build it, and run `npx parselet init` in its folder'
  return `This is a site for ${generator}, and only its plain pages were read. For all of them, start without a configuration: ${command}.`
}

const inShell = (word: string): string => (/^[\p{L}\p{N}_./-]+$/u.test(word) ? word : `"${word}"`)

function nextSteps(location: Location, { outputs }: Plan): string[] {
  const { folder, source, basePath } = location
  const flags = [
    ...(source === undefined ? [] : ['--source', source]),
    ...(basePath === undefined ? [] : ['--base-path', basePath]),
  ]
  const steps =
    folder === undefined
      ? [
          "Next, add `eleventyConfig.addPlugin(parselet)` to Eleventy's configuration, with parselet from 'parselet/eleventy', and run:",
          '  npx @11ty/eleventy',
        ]
      : ['Next, run:', `  npx parselet build ${[folder, ...flags].map(inShell).join(' ')}`]
  const paths = Object.keys(outputs).map((path) => path.slice(1))
  return [...steps, `It writes ${paths.join(', ')}.`, ...[unbuiltAdvice(location) ?? []].flat()]
}
