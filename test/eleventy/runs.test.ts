import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { SMTPServer } from 'smtp-server'
import { expect, onTestFinished, test } from 'vitest'
import { node, parselet } from '../support/command.ts'
import { folderOf, writeFiles } from '../support/folder.ts'
import { build, eleventy, filesOf, NAMES, project, stock } from './support.ts'

const constraints = {
  stocked: {
    each: { pages: '/shop/', select: '//name' },
    in: { pages: '/depot/', select: '//name' },
    notify: 'depot@example.org',
  },
}
const BROKEN = {
  config: { constraints },
  'depot.html': stock('apple, 1'),
  'shop.html': stock('apple, 1', 'quince, 2'),
  'names.njk': NAMES,
}
const VIOLATION = /^shop\.html:3:5: error: .*quince.*\[stocked\]/m

test.each(['--dryrun', '--to=json'])('%s writes nothing, and still checks', async (flag) => {
  const { status, stdout, stderr, folder } = await build(BROKEN, [flag])
  expect(status).toBe(1)
  expect(stderr).toMatch(VIOLATION)
  expect(existsSync(join(folder, '_site'))).toBe(false)
  expect(existsSync(join(folder, 'node_modules/.cache'))).toBe(false)
  if (flag === '--to=json')
    expect(JSON.parse(stdout).find(({ url }) => url === '/names/').content).toBe('apple apple quince')
})

test('a script gets a rejection that holds the report, and keeps its exit status', async () => {
  const script = `import Eleventy from '@11ty/eleventy'
    import parselet from 'parselet/eleventy'
    const config = (eleventyConfig) => eleventyConfig.addPlugin(parselet, ${JSON.stringify(BROKEN.config)})
    await new Eleventy('.', '_site', { config }).toJSON().catch((error) => console.log(error.message))`
  const { config: _, ...pages } = BROKEN
  const { status, stdout } = await node(['run.js'], { cwd: folderOf({ ...pages, 'run.js': script }) })
  expect(stdout).toMatch(VIOLATION)
  expect(status).toBe(0)
})

test('a wrong configuration is refused at start-up, without a stack trace', async () => {
  const { status, stderr, site } = await build({ ...BROKEN, config: { querys: {} } })
  expect(status).toBe(1)
  expect(stderr).toContain('Did you mean `queries`?')
  expect(stderr).not.toMatch(/\bat .*\.js/)
  expect(site).toEqual({})
})

test('a later build removes the XML that it wrote, and no other', async () => {
  const { folder } = await build({ 'a.html': stock('apple, 1'), 'b.html': stock('fig, 1'), 'c.html': stock('kiwi, 1') })
  rmSync(join(folder, 'a.html'))
  writeFiles(folder, { 'b.html': 'No list', 'c.html': stock('lime, 1'), '_site/mine.parselet.xml': '<mine/>' })
  // A dry run must not hold the new data against the old pages.
  expect(await eleventy(['--dryrun'], { cwd: folder })).toMatchObject({ status: 0, stderr: '' })
  await eleventy([], { cwd: folder })
  const xml = Object.keys(filesOf(join(folder, '_site'))).filter((path) => path.endsWith('.xml'))
  expect(xml).toEqual(['c/index.parselet.xml', 'mine.parselet.xml'])
})

test('the command works on the project without writing, and shares its baseline with the build', async () => {
  const cwd = folderOf(project(BROKEN))
  const checked = await parselet(['check'], { cwd })
  expect(checked).toMatchObject({ status: 1, stdout: expect.stringMatching(VIOLATION), stderr: '' })
  expect(existsSync(join(cwd, '_site'))).toBe(false)
  await parselet(['check', '--update-baseline'], { cwd })
  expect(await eleventy([], { cwd })).toMatchObject({ status: 0, stderr: '' })
})

test('only a full build with `mail.send` sends mail', async () => {
  const recipients = []
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    onData(stream, { envelope }, done) {
      recipients.push(envelope.rcptTo[0].address)
      stream.on('end', done).resume()
    },
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => new Promise((resolve) => server.close(resolve)))
  const mail = { smtp: `smtp://127.0.0.1:${server.server.address().port}`, from: 'site@example.org' }
  const run = (send, args) => build({ ...BROKEN, config: { constraints, mail: { ...mail, send } } }, args)

  await Promise.all([run(false), run(true, ['--dryrun']), run(true, ['--to=json'])])
  expect(recipients).toEqual([])
  expect((await run(true)).status).toBe(1)
  expect(recipients).toEqual(['depot@example.org'])
})
