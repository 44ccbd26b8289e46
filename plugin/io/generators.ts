// What the static site generators have in common, and where they differ.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { Message } from '../model/message.ts'
import type { Page } from '../model/page.ts'
import { quote } from '../model/wording.ts'

export type GeneratorName = 'Eleventy' | 'Jekyll' | 'Hugo' | 'Astro'

interface Generator {
  readonly name: GeneratorName
  /** A project is the generator's if it has one of these. */
  readonly configFiles: readonly string[]
  /** The folders that it writes to by default. The first one holds the site. */
  readonly outputs: readonly [string, ...string[]]
}

const GENERATORS: readonly Generator[] = [
  {
    name: 'Eleventy',
    configFiles: ['.eleventy.js', 'eleventy.config.js', 'eleventy.config.mjs', 'eleventy.config.cjs'],
    outputs: ['_site'],
  },
  { name: 'Astro', configFiles: ['astro.config.mjs', 'astro.config.js', 'astro.config.ts'], outputs: ['dist'] },
  { name: 'Jekyll', configFiles: ['_config.yml', '_config.yaml', '_config.toml'], outputs: ['_site'] },
  {
    name: 'Hugo',
    configFiles: ['hugo.toml', 'hugo.yaml', 'hugo.json', 'config.toml', 'config.yaml', 'config/_default'],
    outputs: ['public', 'resources'],
  },
]

const generatorIn = (project: string): Generator | undefined =>
  GENERATORS.find(({ configFiles }) => configFiles.some((name) => existsSync(join(project, name))))

/** The generator whose configuration is in a project's folder. */
export const generatorOf = (project: string): GeneratorName | undefined => generatorIn(project)?.name

/** The folders of a project that its generator writes to by default, the one with the site first. */
export const outputFoldersOf = (project: string): readonly string[] => generatorIn(project)?.outputs ?? []

/** A tag of Liquid or Hugo: `{% if a %}`, `{{ page.title }}`, `{{ '/a' | relative_url }}` or `{{< figure >}}`. */
const TEMPLATE_TAG = /\{%-?\s*[a-z][^{}]*%\}|\{\{(?:[<%'"]|&lt;|-?\s|[a-z_]\w*(?=[.|}]))[^{}]*\}\}|%7B%7B[\w.]+%7D%7D/g
/** These only show such tags, or hold the braces of BibTeX, as in `title = {{ On Moss }}`. */
const NOT_TEMPLATE = /<(pre|code|textarea|script)\b.*?(?:<\/\1>|$)|<!--.*?(?:-->|$)|=\s*\{\{/gis

/** A quick test, which most pages fail. Markdown writes the braces in a link's address as `%7B`. */
export const mayBeTemplate = (html: string): boolean =>
  html.includes('{{') || html.includes('{%') || html.includes('%7B%7B')

/** An error if a page that was read from a plain folder is a template, whose tags would be taken for its data. */
export function unbuiltTemplate({ rendering, shapes, data }: Page, folder: string): Message | undefined {
  if (shapes.length === 0) return undefined
  const text = rendering.html.replace(NOT_TEMPLATE, (shown) => ' '.repeat(shown.length))
  const isInData = (at: number): boolean => data.some(({ origin }) => origin.start <= at && at < origin.end)
  const tag = [...text.matchAll(TEMPLATE_TAG)].find(({ index }) => data.length === 0 || isInData(index))
  if (!tag) return undefined
  const generator = generatorIn(folder) ?? generatorIn('.')
  return new Message({
    rule: 'template',
    reason: `Expected a finished page, not the template syntax ${quote(tag[0])}`,
    at: rendering.locate({ start: tag.index, end: tag.index + tag[0].length }),
    note:
      generator?.name === 'Eleventy'
        ? 'Leave out the folder, and the command runs Eleventy.'
        : `Build the site, and then give its output: \`parselet check ${generator?.outputs[0] ?? '_site'} --source .\``,
  })
}
