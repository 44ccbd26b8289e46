// Runs the examples of the README and the manual. Within a `##` section, a block with `title="path"` is a file, and a
// `console` block holds commands with their output, in which a line `…` stands for any lines.

import { exec } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import MarkdownIt from 'markdown-it'
import { describe, expect, test } from 'vitest'
import { withoutTimings } from './eleventy/support.ts'
import { astroPath, commandPath, eleventyPath } from './support/command.ts'
import { folderOf, projectRoot, writeFiles } from './support/folder.ts'
import { isOnPath } from './support/programs.mjs'

const manual = existsSync(join(projectRoot, 'docs')) ? readdirSync(join(projectRoot, 'docs')) : []
const pages = ['README.md', ...manual.filter((name) => name.endsWith('.md')).map((name) => `docs/${name}`)]
const tokensOf = (page) => new MarkdownIt({ html: true }).parse(readFileSync(join(projectRoot, page), 'utf8'), {})

/** The first is what stands above every `##`. */
function sectionsOf(page) {
  const sections = [{ heading: 'top', blocks: [] }]
  const tokens = tokensOf(page)
  for (const [index, { type, tag, info, content }] of tokens.entries()) {
    if (type === 'heading_open' && tag === 'h2') sections.push({ heading: tokens[index + 1].content, blocks: [] })
    if (type === 'fence')
      sections.at(-1).blocks.push({ path: /title="(.+?)"/.exec(info)?.[1], runs: info === 'console', content })
  }
  return sections
}

function run(line, cwd) {
  const command = line
    .replaceAll('npx parselet', `node "${commandPath}"`)
    .replaceAll('npx @11ty/eleventy', `node "${eleventyPath}"`)
    .replaceAll('npx astro', `node "${astroPath}"`)
  return new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, NO_COLOR: '1', ASTRO_TELEMETRY_DISABLED: '1' } }
    exec(command, options, (_, stdout, stderr) => resolve(withoutTimings(stdout + stderr))).stdin.end()
  })
}

const linesOf = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => line.trimEnd())

function fits(actual, [first, ...rest]) {
  if (first === undefined) return actual.length === 0
  if (first.trim() !== '…') return actual[0] === first && fits(actual.slice(1), rest)
  return [...actual, ''].some((_, skipped) => fits(actual.slice(skipped), rest))
}

async function follow(blocks) {
  const folder = folderOf()
  for (const { path, runs, content } of blocks) {
    if (path) writeFiles(folder, { [path]: content })
    for (const step of runs ? content.split(/^\$ /m).slice(1) : []) {
      const [, line, output] = /^((?:.*\\\n)*.*)\n?([\s\S]*)$/.exec(step)
      const [actual, expected] = [linesOf(await run(line, folder)), linesOf(output)]
      if (!fits(actual, expected)) expect(actual.join('\n'), line).toBe(expected.join('\n'))
    }
  }
}

const anchorsOf = (page) =>
  tokensOf(page)
    .filter((_, index, tokens) => tokens[index - 1]?.type === 'heading_open')
    .map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    )

describe.each(pages)('%s', (page) => {
  const [top, ...sections] = sectionsOf(page)
  const shared = top.blocks.filter(({ path }) => path)
  for (const { heading, blocks } of [top, ...sections].filter(({ blocks }) => blocks.some(({ runs }) => runs))) {
    const programs = blocks.flatMap(({ content }) => content.match(/(?<=^\$ )(?:jekyll|hugo|bibtex)\b/gm) ?? [])
    test.runIf(programs.every(isOnPath))(heading, () => follow(blocks === top.blocks ? blocks : [...shared, ...blocks]))
  }

  test('its links lead somewhere', () => {
    const links = tokensOf(page)
      .flatMap(({ children }) => children ?? [])
      .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
      .filter((link) => !/^[a-z]+:/.test(link))
    const broken = links.filter((link) => {
      const [path, anchor] = decodeURI(link).split('#')
      const target = path ? join(dirname(page), path) : page
      return !existsSync(join(projectRoot, target)) || (anchor && !anchorsOf(target).includes(anchor))
    })
    expect(broken).toEqual([])
  })
})
