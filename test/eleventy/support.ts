import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { globSync } from 'tinyglobby'
import { eleventy as runEleventy } from '../support/command.ts'
import { folderOf, projectRoot } from '../support/folder.ts'

export const FRUIT = 'stock:/{fruit:#li/[name:_val(#v)\\,, count:_val(#number)]}'

/** An annotated list of entries such as `apple, 10`. */
export const stock = (...entries) =>
  `<ul parselet="${FRUIT}">\n${entries.map((entry) => `<li>${entry}</li>\n`).join('')}</ul>\n`

export const frontMatter = (data) => `---json\n${JSON.stringify(data)}\n---\n`

/** A Nunjucks page that prints the name of every fruit. */
export const NAMES = '{{ "//fruit/name" | parselet | join(" ") }}'

/** A project's files: `setup` is the rest of its Eleventy configuration. */
export const project = ({ config = {}, setup = '', ...files }) => ({
  'eleventy.config.js': `import parselet from 'parselet/eleventy'
    import { HtmlBasePlugin } from '@11ty/eleventy'
    export default function (eleventyConfig) {
      eleventyConfig.addPlugin(parselet)
      ${setup}
    }`,
  'parselet.config.js': `export default ${JSON.stringify(config)}`,
  ...files,
})

/** Every file below a folder, with its text. */
export const filesOf = (folder) =>
  Object.fromEntries(
    globSync('**', { cwd: folder, dot: true })
      .sort()
      .map((path) => [path, readFileSync(join(folder, path), 'utf8')]),
  )

/** On a slow machine, Eleventy lists the callbacks that took longest. */
export const withoutTimings = (text) => text.replace(/^\[11ty\] Benchmark .*\n/gm, '')

export async function eleventy(args, options) {
  const result = await runEleventy(args, options)
  return { ...result, stderr: withoutTimings(result.stderr) }
}

/** Builds a project with Eleventy's own command. */
export async function build(files, args = []) {
  const folder = folderOf(project(files))
  const result = await eleventy(args, { cwd: folder })
  return { ...result, folder, site: filesOf(join(folder, '_site')) }
}

/** A copy of the example site and its Eleventy configuration. `edits` rewrite files of `example-site/`. */
export function exampleProject(edits = {}) {
  const files = Object.entries(filesOf(join(projectRoot, 'example-site')))
  return folderOf({
    '.eleventy.js': readFileSync(join(projectRoot, '.eleventy.js')),
    ...Object.fromEntries(files.map(([path, text]) => [`example-site/${path}`, edits[path]?.(text) ?? text])),
  })
}
