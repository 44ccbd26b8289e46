import { readFileSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { publint } from 'publint'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'
import manifest from '../package.json' with { type: 'json' }
import { projectRoot } from './support/folder.ts'

/** A part may import those before it. */
const ORDER =
  'model html language components extract data rehype.ts query constraints schema authoring site report io eleventy cli api.ts index.ts'.split(
    ' ',
  )

const source = join(projectRoot, 'plugin')
const files = globSync('**/*.ts', { cwd: source }).map((path) => {
  const text = readFileSync(join(source, path), 'utf8')
  const found = text.matchAll(/(?:\bfrom |\bimport\(|lazyPackage<.*>\(\s*)'([^']+)'/g)
  return { path, text, imports: Array.from(found, ([, specifier]) => specifier) }
})
const rankOf = (path) => ORDER.indexOf(path.split('/')[0])

test('imports run one way', () => {
  expect(files.filter(({ path }) => rankOf(path) < 0)).toEqual([])
  const upward = files.flatMap(({ path, imports }) =>
    imports
      .filter((specifier) => specifier.startsWith('.'))
      .map((specifier) => relative(source, join(source, dirname(path), specifier)).replaceAll(sep, '/'))
      .filter((target) => rankOf(target) > rankOf(path))
      .map((target) => `${path} imports ${target}`),
  )
  expect(upward).toEqual([])
})

test("only io, the hosts and the rehype plugin's write touch files, the network or the console", () => {
  const touching = files.filter(
    ({ path, text }) =>
      rankOf(path) < rankOf('io') && /'node:(?:fs|net|http|child_process)|\bconsole\.|\bprocess\.\w/.test(text),
  )
  expect(touching.map(({ path }) => path).sort()).toEqual(['data/file.ts', 'rehype.ts'])
})

test('the dependencies are exactly the packages that the source imports', () => {
  const imported = files
    .flatMap(({ imports }) => imports.filter((specifier) => !/^(?:\.|node:|parselet\b)/.test(specifier)))
    .map((specifier) => /^(?:@[^/]+\/)?[^/]+/.exec(specifier)?.[0])
  const declared = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })
  expect([...new Set([...imported, '@11ty/eleventy'])].sort()).toEqual(
    declared.map((name) => name.replace('@types/', '')).sort(),
  )
})

test('the entries export what the manual says', async () => {
  const exportsOf = async (entry) => Object.keys(await import(entry)).sort()
  expect(await exportsOf('parselet')).toEqual(['createExtractor', 'defineConfig', 'formatReport', 'openSite'])
  expect(await exportsOf('parselet/rehype')).toEqual(['default'])
  expect(await exportsOf('parselet/eleventy')).toEqual(['default'])
})

test('publint has nothing to say of the package', async () => {
  expect((await publint({ pkgDir: projectRoot, pack: false })).messages).toEqual([])
})
