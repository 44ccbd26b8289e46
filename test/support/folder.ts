import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url))

const LINKED = [
  '@11ty',
  '@astrojs',
  'astro',
  'markdown-it-anchor',
  'markdown-it-attrs',
  'markdown-it-footnote',
  'rehype-parse',
  'rehype-stringify',
  'unified',
]

/** Writes `{ path: content }` into a folder. */
export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), content)
  }
}

/** A folder of these files for the running test, in which `parselet`, Eleventy and rehype can be imported. */
export function folderOf(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'parselet-')))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  writeFiles(folder, { 'package.json': '{ "type": "module" }', ...files })
  mkdirSync(join(folder, 'node_modules'), { recursive: true })
  symlinkSync(projectRoot, join(folder, 'node_modules/parselet'), 'junction')
  for (const name of LINKED)
    symlinkSync(join(projectRoot, 'node_modules', name), join(folder, 'node_modules', name), 'junction')
  return folder
}
