import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, readFileSync, symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { text as textOf } from 'node:stream/consumers'
import iconv from 'iconv-lite'
import { describe, expect, test, vi } from 'vitest'
import { progressLine } from '../../plugin/cli/shared.ts'
import { commandPath, eleventy, parselet } from '../support/command.ts'
import { folderOf, writeFiles } from '../support/folder.ts'
import { configOf, ELEVENTY, listOf, SPEAKERS } from './lab.ts'

async function problems(cwd, ...args) {
  const { status, stdout } = await parselet(['check', ...args, '--format', 'json'], { cwd })
  return [status, ...JSON.parse(stdout).map(({ rule, file, line }) => [rule, file, line].filter(Boolean).join(' '))]
}

const lab = (talks, constraint = {}) => ({
  'parselet.config.js': configOf({ constraints: { speakers: { ...SPEAKERS, ...constraint } } }),
  'members.html': listOf('member', ['Oda Quill']),
  'talks.html': listOf('speaker', talks),
})

describe('a folder', () => {
  test('passes in silence, and fails with its report on standard output', async () => {
    const cwd = folderOf(lab(['Oda Quill']))
    expect(await parselet(['check', '.'], { cwd })).toEqual({ status: 0, stdout: '', stderr: '' })
    writeFiles(cwd, lab(['Oda Quill', 'Pim Sarro']))
    const { status, stdout, stderr } = await parselet(['check', '.', '--format', 'github'], { cwd })
    expect([status, stdout, stderr]).toEqual([1, expect.stringMatching(/^::error file=talks\.html,line=3,.*Pim/), ''])
  })

  test('for GitHub, it ends with the total, and adds every message to the summary of the step', async () => {
    const cwd = folderOf({ ...lab(Array.from({ length: 250 }, (_, at) => `Guest ${at}`)), 'summary.md': 'Built.\n' })
    const { stdout } = await parselet(['check', '.', '--format', 'github'], {
      cwd,
      env: { GITHUB_STEP_SUMMARY: 'summary.md' },
    })
    expect(stdout).toMatch(/\n::notice title=Parselet::250 errors\. The summary .*\n$/)
    const summary = readFileSync(join(cwd, 'summary.md'), 'utf8')
    expect([summary.split('\n', 2), summary.match(/error: Expected/g).length]).toEqual([
      ['Built.', '### Parselet: 250 errors'],
      250,
    ])
  })

  test('warnings pass, up to --max-warnings', async () => {
    const cwd = folderOf(lab(['Pim Sarro'], { severity: 'warning' }))
    expect(await problems(cwd, '.', '--max-warnings', '1')).toEqual([0, 'speakers talks.html 2'])
    expect(await problems(cwd, '.', '--max-warnings', '0')).toEqual([1, 'speakers talks.html 2'])
  })

  test('a page that cannot be read is refused, and the others go on', async () => {
    const wrong = '<p parselet="n:_val(#number)">pear'
    const cwd = folderOf({
      'site/huge.html': '',
      'site/old.html': iconv.encode(listOf('a', ['潮位']), 'Shift_JIS'),
      'site/old-without-data.html': iconv.encode('<p>潮位', 'Shift_JIS'),
      'site/twice/index.html': listOf('a', ['x']),
      'site/twice.md': listOf('a', ['x']),
      'site/UPPER.HTM': wrong,
      'site/left-out.md': `---\nparselet: false\n---\n${wrong}`,
      'site/.hidden/a.html': wrong,
      'site/node_modules/a.html': wrong,
    })
    truncateSync(join(cwd, 'site/huge.html'), 3_000_000_000)
    expect(await problems(cwd, 'site')).toEqual([
      1,
      'no-match site/UPPER.HTM 1',
      'limit site/huge.html 1',
      'encoding site/old.html 2',
      'same-url site/twice/index.html',
    ])
  })

  test('a page counts once however many links lead to it, and `ignore` leaves files out', async () => {
    const wrong = '<p parselet="n:_val(#number)">pear'
    const cwd = folderOf({
      'parselet.config.js': configOf({ ignore: ['old/**', '/draft.html'] }),
      ...Object.fromEntries(['site/z/a', 'site/old/a', 'site/draft', 'away/b'].map((name) => [`${name}.html`, wrong])),
    })
    const links = { 'index.html': 'z/a.html', 'z/self': '.', y: 'z', 'loop.html': 'loop.html', more: '../away' }
    for (const [path, target] of Object.entries(links)) symlinkSync(target, join(cwd, 'site', path))
    expect(await problems(cwd, 'site')).toEqual([1, 'no-match site/more/b.html 1', 'no-match site/z/a.html 1'])
  })

  test.runIf(process.getuid?.())('a folder that cannot be listed is not passed over', async () => {
    const cwd = folderOf({ 'a.html': '', 'shut/b.html': '' })
    chmodSync(join(cwd, 'shut'), 0)
    const { status, stderr } = await parselet(['check', '.'], { cwd })
    chmodSync(join(cwd, 'shut'), 0o755)
    expect([status, stderr]).toEqual([2, 'error: Cannot read shut: permission denied\n'])
  })

  test('a reader that stops listening changes neither the exit status nor standard error', async () => {
    const child = spawn(process.execPath, [commandPath, 'check', '.'], { cwd: folderOf(lab(['Pim Sarro'])) })
    child.stdout.destroy()
    expect(await Promise.all([textOf(child.stderr), once(child, 'exit')])).toEqual(['', [1, null]])
  })

  test.each([
    [['none'], 'Cannot read none: no such file or directory'],
    [['empty'], 'Expected HTML or Markdown files in empty'],
    [['a.html'], 'Expected a folder'],
    [['.', '--dry-run'], 'Expected --fix'],
    [['.', '--max-warnings', 'few'], 'Expected a whole number'],
  ])('%j is a wrong call', async (args, text) => {
    const cwd = folderOf({ 'a.html': '', 'empty/a.txt': '' })
    const { status, stderr } = await parselet(['check', ...args], { cwd })
    expect([status, stderr]).toEqual([2, expect.stringContaining(text)])
  })

  test('a schema that is missing, or guards no page, does not pass', async () => {
    const cwd = folderOf({ 'a.html': '', 'parselet.config.js': configOf({ schemas: { '/peple/**': 'a.rnc' } }) })
    expect((await parselet(['check', '.'], { cwd })).stderr).toContain('`npx parselet schema infer --update .`')
    writeFiles(cwd, { 'a.rnc': 'start = element html { empty }' })
    expect(await problems(cwd, '.')).toEqual([1, 'schema'])
  })

  test('--fix --dry-run prints only the diff, and --fix leaves a site that passes', async () => {
    const cwd = folderOf(lab(['Pim Sarro']))
    const dry = await parselet(['check', '.', '--fix', '--dry-run'], { cwd })
    expect([dry.status, dry.stdout]).toEqual([1, expect.stringContaining('\n+<li>Pim Sarro</li>\n')])
    expect(dry.stdout).not.toContain('error')
    expect(await problems(cwd, '.', '--fix')).toEqual([0])
    expect(readFileSync(join(cwd, 'members.html'), 'utf8')).toContain('<li>Pim Sarro</li>')
  })
})

test('without a folder, an Eleventy project is checked: nothing is written, and its own printing stays aside', async () => {
  const cwd = folderOf({
    ...lab(['Oda Quill']),
    'eleventy.config.js': `console.log('Hello')\n${ELEVENTY['eleventy.config.js']}`,
    'all.njk': '{{ "//[" | parselet }}',
  })
  const { status, stdout, stderr } = await parselet(['check', '--format', 'json'], { cwd })
  expect([status, JSON.parse(stdout).map(({ file }) => file), stderr]).toEqual([1, ['all.njk'], 'Hello\n'])
  expect(existsSync(join(cwd, '_site'))).toBe(false)
})

test('without a folder, a project with no page at all is a wrong call, and one with no data is fine', async () => {
  const results = await Promise.all(
    [{}, { 'a.md': 'Hello' }].map((files) => parselet(['check'], { cwd: folderOf(files) })),
  )
  expect(results.map(({ status }) => status)).toEqual([2, 0])
})

describe('the baseline', () => {
  const FILE = 'parselet-baseline.json'

  test('lets known violations move, fails new ones, and reports those that have gone', async () => {
    const cwd = folderOf(lab(['Pim Sarro', 'Bram Hollen']))
    expect(await problems(cwd, '.', '--update-baseline')).toEqual([0])
    const recorded = readFileSync(join(cwd, FILE), 'utf8')

    writeFiles(cwd, lab(['Oda Quill', 'Bram Hollen', 'Pim Sarro']))
    expect(await problems(cwd, '.')).toEqual([0])
    await problems(cwd, '.', '--update-baseline')
    expect(readFileSync(join(cwd, FILE), 'utf8')).toBe(recorded)

    writeFiles(cwd, lab(['Pim Sarro', 'Ines Verlund']))
    expect(await problems(cwd, '.')).toEqual([1, `baseline ${FILE}`, 'speakers talks.html 3'])
  })

  test('takes warnings too, wherever the command is run from, but no error of reading', async () => {
    const page = (...items) =>
      `<ul parselet="all:/{n:#li/[v:_val(#number)]}">\n${items.map((it) => `<li>${it}\n`).join('')}</ul>`
    const cwd = folderOf({
      'site/parselet.config.js': 'export default {}',
      'site/a.html': page('1 pear') + page('2 pear'),
    })
    const strictly = ['--max-warnings', '0']
    expect(await problems(cwd, 'site', '--update-baseline', ...strictly)).toEqual([0])
    expect(JSON.parse(readFileSync(join(cwd, 'site', FILE), 'utf8'))).toEqual({
      version: 2,
      violations: {},
      warnings: { 'unused-text': ['a.html pear', 'a.html pear (#2)'] },
    })
    writeFiles(cwd, { 'site/a.html': page('3', '4 fig') + page('1 pear') + page('2 pear') })
    expect(await problems(join(cwd, 'site'), '.', ...strictly)).toEqual([1, 'unused-text a.html 3'])
    writeFiles(cwd, { 'site/a.html': page('1 pear', 'none') })
    expect(await problems(cwd, 'site')).toEqual([1, 'no-match site/a.html 3', `baseline site/${FILE}`])
    expect(await problems(cwd, 'site', '--update-baseline')).toEqual([1, 'no-match site/a.html 3'])
  })

  test('an entry that was recorded under `key` still covers its paper without one', async () => {
    const papers = (title) => `<ul parselet="#publications"><li>O. Quill. “${title}.” <i>Birds</i>, 2002.</ul>`
    const on = (page) => ({ pages: `/${page}.html`, select: '//paper' })
    const cwd = folderOf({
      'parselet.config.js': configOf({ constraints: { all: { each: on('a'), in: on('b') } } }),
      'a.html': papers('Counting Herons'),
      'b.html': papers('A Moss Atlas'),
      [FILE]: '{ "version": 1, "violations": { "all": ["/a.html counting herons"] } }',
    })
    expect(await problems(cwd, '.', '--max-warnings', '0')).toEqual([0])
  })

  test('version 1 is read, by the command and by an Eleventy build alike', async () => {
    const stored = '{ "version": 1, "violations": { "speakers": ["/talks/ pim sarro"] } }'
    const cwd = folderOf({ ...lab(['Pim Sarro']), ...ELEVENTY, [FILE]: stored })
    expect((await eleventy([], { cwd })).status).toBe(0)
    expect(await problems(cwd)).toEqual([0])
    writeFiles(cwd, lab(['Pim Sarro', 'Ines Verlund']))
    expect((await eleventy([], { cwd })).status).toBe(1)
    expect(await problems(cwd)).toEqual([1, 'speakers talks.html 3'])
  })

  test('a constraint that selects nothing cannot be recorded away, and keeps what it had', async () => {
    const stored = { version: 1, violations: { speakers: ['/talks.html pim sarro'] } }
    const cwd = folderOf({ ...lab(['Pim Sarro'], { each: '//speakr' }), [FILE]: JSON.stringify(stored) })
    expect(await problems(cwd, '.', '--update-baseline')).toEqual([1, 'speakers'])
    expect(JSON.parse(readFileSync(join(cwd, FILE), 'utf8'))).toEqual(stored)
  })

  test.each([
    ['<<<<<<< HEAD', 'Expected a baseline'],
    ['{ "version": 3 }', 'needs a newer Parselet'],
  ])('%s is refused, and left as it is', async (stored, text) => {
    const cwd = folderOf({ ...lab(['Pim Sarro']), [FILE]: stored })
    const { status, stderr } = await parselet(['check', '.', '--update-baseline'], { cwd })
    expect([status, stderr, readFileSync(join(cwd, FILE), 'utf8')]).toEqual([2, expect.stringContaining(text), stored])
  })
})

test('progress shows only on a terminal, once the work is long, and is cleared', () => {
  vi.useFakeTimers({ toFake: ['performance'] })
  vi.stubEnv('TERM', 'xterm')
  const written = [true, false].map((isTTY) => {
    const lines = []
    const show = progressLine({ isTTY, write: (line) => lines.push(line) })
    show(1, 3)
    vi.advanceTimersByTime(2000)
    show(2, 3)
    show(3, 3)
    return lines
  })
  vi.useRealTimers()
  vi.unstubAllEnvs()
  expect(written).toEqual([['\r\x1b[KReading pages: 2 of 3', '\r\x1b[K'], []])
})
