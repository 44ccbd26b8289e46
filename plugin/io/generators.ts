// What Parselet knows of other generators: how to recognise their projects, and their template syntax in a source.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { decodeHTML } from 'entities/decode'
import { Message } from '../model/message.ts'
import { overlaps, type Range } from '../model/origin.ts'
import type { DataNode } from '../model/page.ts'
import { quote } from '../model/wording.ts'
import type { Extraction } from '../site/reader.ts'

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

/** A tag of Liquid or Hugo: `{% if a %}`, `{{ page.title }}` or `{{< figure >}}`. Markdown makes `%7B` of `{` in a link. */
const TEMPLATE_TAG = /\{%-?\s*[a-z][^{}]*%\}|\{\{(?:[<%'"]|&lt;|-?\s|[a-z_]\w*(?=[.|}]))[^{}]*\}\}|%7B%7B[\w.]+%7D%7D/g
/** These only show such tags, or hold the braces of BibTeX, as in `title = {{ On Moss }}`. */
const NOT_TEMPLATE = /<(pre|code|textarea|script)\b.*?(?:<\/\1>|$)|<!--.*?(?:-->|$)|=\s*\{\{/gis
/** The tags around what may be printed once, many times or never. */
const BLOCK_TAG = /^\{%-?\s*(end)?(?:if|unless|case|for|tablerow|capture)\b/
const COMMENT_BLOCK = /\{%-?\s*comment\s*-?%\}.*?\{%-?\s*endcomment\s*-?%\}/gs
/** `{{ site.baseurl }}`, `{{ site.url }}`, or `{{ '/a.pdf' | relative_url }}` and its like. */
const ADDRESS_TAG =
  /\{\{-?\s*(?:site\.(url|baseurl)|(['"])\/?([^'"]*)\2\s*\|\s*(?:relative_url|absolute_url|prepend:\s*site\.baseurl))\s*-?\}\}/g

/** A quick test, which most pages fail. */
export const mayBeTemplate = (text: string): boolean => text.includes('{{') || text.includes('{%')

/** Runs the little Liquid that needs no generator: comments, and the tags that put the site's root before a path. */
export const withPlainTagsRun = (text: string, basePath: string): string =>
  text
    .replace(COMMENT_BLOCK, '')
    .replace(ADDRESS_TAG, (_, variable, __, path) =>
      variable === 'url' ? '' : variable ? basePath : `${basePath}/${path}`,
    )

/**
 * Takes from a page of a plain folder what only its generator could tell, and says so: `Person {{ n }}` is no name, and
 * an entry inside `{% if %}` may not be published.
 */
export function withoutTemplateData({ page, messages }: Extraction, folder: string): Extraction {
  const { rendering, shapes, data } = page
  if (shapes.length === 0) return { page, messages }
  const html = rendering.html.replace(NOT_TEMPLATE, (shown) => ' '.repeat(shown.length))
  const tags = Array.from(html.matchAll(TEMPLATE_TAG), ({ 0: text, index }) => ({
    text,
    start: index,
    end: index + text.length,
  }))
  const blocks = blocksOf(tags)
  const tag = tags.find((each) => data.length === 0 || data.some(({ origin }) => overlaps(each, origin)))
  const isInBlock = ({ origin }: DataNode): boolean =>
    blocks.some(({ start, end }) => start < origin.start && origin.start < end)
  const first = tag ?? blocks.find((block) => data.some(({ origin }) => overlaps(block, origin)))
  if (!first) return { page, messages }
  const texts = [...new Set(tags.map(({ text }) => decodeHTML(text)))]
  const hasTag = (text: string): boolean => /\{[{%]|%7B%7B/.test(text) && texts.some((each) => text.includes(each))
  const trusted = (nodes: readonly DataNode[]): DataNode[] =>
    nodes.flatMap((node) => {
      const isEntry =
        node.shape.repeats && (node.shape.kind !== undefined || !node.children.some(({ shape }) => shape.repeats))
      if (isInBlock(node) || hasTag(node.value) || (isEntry && hasTag(node.text))) return []
      return { ...node, attributes: trusted(node.attributes), children: trusted(node.children) }
    })
  const generator = generatorIn(folder) ?? generatorIn('.')
  const command = `parselet check ${generator?.name === 'Eleventy' ? '' : `${generator?.outputs[0] ?? '_site'} --source .`}`
  const warning = new Message({
    rule: 'template',
    severity: 'warning',
    reason: `Expected a finished page, not the template syntax ${quote(first.text)}, so what depends on it is not read`,
    at: rendering.locate({ start: first.start, end: first.start + first.text.length }),
    note: `To read the page as it is built, run \`${command.trim()}\`.`,
  })
  return { page: { ...page, data: trusted(data) }, messages: [warning, ...messages] }
}

interface Tag extends Range {
  readonly text: string
}

/** Each outermost block, from its first tag to its last. */
function blocksOf(tags: readonly Tag[]): Tag[] {
  const [open, blocks]: [Tag[], Tag[]] = [[], []]
  for (const tag of tags) {
    const [isBlockTag, isEnd] = BLOCK_TAG.exec(tag.text) ?? []
    if (isBlockTag && !isEnd) open.push(tag)
    const first = isEnd ? open.pop() : undefined
    if (first && open.length === 0) blocks.push({ ...first, end: tag.end })
  }
  return blocks
}
