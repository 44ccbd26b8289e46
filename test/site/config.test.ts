import { join } from 'node:path'
import { expect, test } from 'vitest'
import { Site } from '../../plugin/site/site.ts'
import { node, parselet } from '../support/command.ts'
import { folderOf } from '../support/folder.ts'

test.each([
  [{ querys: {} }, 'querys: Unknown option. Did you mean `queries`?'],
  [{ attach: [{ pages: '/', parslet: '#links' }] }, 'attach[0].parslet: Unknown option. Did you mean `parselet`?'],
  [{ attach: [{ pages: '/' }] }, 'attach[0].parselet: This option is required'],
  [{ attach: { parselet: '#links' } }, 'attach: Expected a list, not an object'],
  [{ patterns: { room: /[A-Z]\d/ } }, 'patterns.room: Expected a string or a list of strings, not a RegExp'],
  [{ patterns: ['a'] }, 'patterns: Expected an object, not a list'],
  [{ expressions: { a: 'l:/{' } }, 'expressions.a: '],
  [{ pageAttributes: ['page owner'] }, 'pageAttributes[0]: Expected an XML name'],
  [{ pageAttributes: ['url'] }, 'pageAttributes[0]: Expected an XML name other than `url`'],
  [{ mail: { smpt: 'x' } }, 'mail.smpt: Unknown option. Did you mean `smtp`?'],
  [{ mail: { send: 'true' } }, 'mail.send: Expected true or false'],
  [{ queries: { a: '//[' } }, 'queries.a'],
  [{ constraints: { a: { each: '//a', inn: '//b' } } }, 'Did you mean `in`?'],
  [[], 'The configuration: Expected an object, not an empty list'],
])('%j is refused by its key', (config, text) => {
  expect(() => new Site(config)).toThrow(text)
})

test('a wrong `mail` is not shown, since it may hold a password', () => {
  expect(() => new Site({ mail: 'smtp://oda:hush@localhost' })).toThrow(
    /^mail: Expected an object with `smtp` and `from`$/,
  )
})

test('the configuration is looked for in DIR, then in the working folder, unless --config names one', async () => {
  const named = (name) => `export default { queries: { q: '"${name}"' } }`
  const cwd = folderOf({
    'parselet.config.js': named('working'),
    'other.js': named('other'),
    'a/parselet.config.js': named('dir'),
    'a/index.html': '',
    'b/index.html': '',
  })
  const calls = [['a'], ['b'], ['a', '--config', 'other.js']]
  const results = await Promise.all(calls.map((args) => parselet(['query', ...args, '--name', 'q'], { cwd })))
  expect(results.map(({ stdout }) => stdout)).toEqual(['dir\n', 'working\n', 'other\n'])
})

test.each([
  ['export default {', '`node parselet.config.js` shows the line.'],
  ['\nexport default { a: b }', 'error: Cannot load parselet.config.js:2:21: b is not defined\n'],
  ['export default Promise.resolve({ querys: {} })', 'Did you mean `queries`?'],
  ['Promise.reject(new Error("down")); export default {}', 'failed in the background: Error: down\n'],
  ['throw null', 'error: Cannot load parselet.config.js: null\n'],
  ['export const queries = {}', 'to have a default export'],
])('the file %j is a wrong configuration', async (text, message) => {
  const cwd = folderOf({ 'parselet.config.js': text, 'a.html': '' })
  const { status, stderr } = await parselet(['check', '.'], { cwd })
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)])
})

test('a timer that the configuration leaves running does not hold the command', async () => {
  const cwd = folderOf({ 'parselet.config.js': 'setInterval(() => {}, 1000); export default {}', 'a.html': '' })
  const { status, stdout } = await parselet(['query', '.', '-q', `string-join((1 to 2000) ! "${'x'.repeat(100)}")`], {
    cwd,
  })
  expect([status, stdout.length]).toEqual([0, 200_001])
})

test.each([
  ['parselet.config.js', 'export default'],
  ['parselet.config.cjs', 'module.exports ='],
])('%s is read again after an edit', async (name, exporting) => {
  const script = `import { writeFileSync } from 'node:fs'
    import { loadConfig } from './node_modules/parselet/dist/io/config.js'
    for (const name of ['Oda', 'Pim']) {
      writeFileSync('${name}', '${exporting} { names: ["' + name + '"] }')
      console.log((await loadConfig()).config.names[0])
    }`
  const cwd = folderOf({ 'script.js': script })
  expect((await node([join(cwd, 'script.js')], { cwd })).stdout).toBe('Oda\nPim\n')
})

test.each(['{ "type": "commonjs" }', '{}'])('`export default` works in a package of %s', async (manifest) => {
  const cwd = folderOf({
    'package.json': manifest,
    'parselet.config.js': `import { defineConfig } from 'parselet'\nexport default defineConfig({ queries: { n: '1 + 1' } })`,
    'a.html': '',
  })
  expect(await parselet(['query', '.', '--name', 'n'], { cwd })).toEqual({ status: 0, stdout: '2\n', stderr: '' })
})

test('check says so when no page is annotated', async () => {
  const result = await parselet(['check', '.'], { cwd: folderOf({ 'a.html': '<p>Hello' }) })
  expect(result).toEqual({ status: 0, stdout: '', stderr: expect.stringContaining('No page is annotated') })
})
