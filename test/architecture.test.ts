import { readFileSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { publint } from 'publint'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'
import manifest from '../package.json' with { type: 'json' }
import { projectRoot } from './support/folder.ts'

/** A part may import those before it. */
const ORDER =
  'model html language components extract data rehype.ts identity formats query publish constraints schema authoring site init report io eleventy astro cli api.ts index.ts'.split(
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

const packageOf = (specifier) => /^(?:@[^/]+\/)?[^/]+/.exec(specifier)[0].replace('@types/', '')
const declared = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }).map(packageOf)

test('each package that the source imports is a dependency, or ships in the bundle with its licence', () => {
  const imported = files
    .flatMap(({ imports }) => imports.filter((specifier) => !/^(?:\.|node:|parselet\b)/.test(specifier)))
    .map(packageOf)
  const licences = readFileSync(join(projectRoot, 'dist/bundle/LICENSES.md'), 'utf8')
  const notJoined = [...imported, '@11ty/eleventy'].filter((name) => !licences.includes(`# ${name} `))
  expect([...new Set(notJoined)].sort()).toEqual(declared.toSorted())
})

test('the public types need only packages that users have', () => {
  const reached = new Set(
    Object.values(manifest.exports).flatMap(({ types }) => (types ? join(projectRoot, types) : [])),
  )
  const needed = new Set()
  for (const path of reached) {
    for (const [, specifier] of readFileSync(path, 'utf8').matchAll(/(?:\bfrom |\bimport\()["']([^"']+)/g)) {
      if (specifier.startsWith('.')) reached.add(join(dirname(path), specifier).replace(/\.[jt]s$/, '.d.ts'))
      else if (!specifier.startsWith('node:')) needed.add(packageOf(specifier))
    }
  }
  expect(needed).toContain('vfile-message')
  expect(declared).toEqual(expect.arrayContaining([...needed]))
})

test('the entries export what the manual says', async () => {
  const exportsOf = async (entry) => Object.keys(await import(entry)).sort()
  expect(await exportsOf('parselet')).toEqual(['createExtractor', 'defineConfig', 'formatReport', 'openSite'])
  expect(await exportsOf('parselet/rehype')).toEqual(['default'])
  expect(await exportsOf('parselet/eleventy')).toEqual(['default', 'module.exports'])
  expect(await exportsOf('parselet/astro')).toEqual(['default'])
})

test('publint has nothing to say of the package', async () => {
  expect((await publint({ pkgDir: projectRoot, pack: false })).messages).toEqual([])
})
