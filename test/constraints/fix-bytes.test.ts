import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { parselet } from '../support/command.ts'
import { folderOf, writeFiles } from '../support/folder.ts'
import { configFile, fixed, inclusion, repair } from './fixing.ts'

const NAMES = 'names:/{name:_val(#li)}'
const byName = { rule: inclusion('name') }
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')
const list = (...names) =>
  `<ul parselet="${NAMES}">\n${names.map((name) => `<li>${escaped(name)}</li>\n`).join('')}</ul>\n`

test('Shift_JIS keeps a character that has two codes, and refers to one that it lacks', async () => {
  const sjis = (text) => iconv.encode(text, 'Shift_JIS')
  const [nec, head] = [Buffer.from([0xee, 0xe0]), sjis(`<meta charset=Shift_JIS><ul parselet="${NAMES}">\r\n<li>`)]
  const page = (added) => Buffer.concat([head, nec, sjis(`橋${added}\r\n</ul>`), nec])
  const { bytes, left } = await fixed({ 'from/index.html': list('𠮷田 Zoë 表'), 'to/index.html': page('') }, byName)
  expect(left).toEqual([])
  expect(bytes('to/index.html')).toEqual(page('\r\n<li>&#134071;田 Zo&#235; 表'))
})

const FORMS = {
  closed: ['html', (cells) => `<ul parselet="${NAMES}">\n${cells.map((it) => `  <li>${it}</li>\n`).join('')}</ul>\n`],
  unclosed: ['html', (cells) => `<OL PARSELET="${NAMES}">${cells.map((it) => `\n<LI>${it}`).join('')}\n</OL>`],
  table: [
    'html',
    (cells) => `<table parselet="n:/{name:_val(#record)}">${cells.map((it) => `<tr><td>${it}`).join('')}</table>`,
  ],
  bullets: ['md', (cells) => `<!-- parselet: ${NAMES} -->\n${cells.map((it) => `- ${it}\n`).join('')}\nAfter.\n`],
  numbers: ['md', (cells) => `<!-- parselet: ${NAMES} -->\n${cells.map((it, at) => `${at + 1}. ${it}`).join('\n\n')}`],
  pipes: [
    'md',
    (cells) => `<!-- parselet: n:/{name:_val(#record)} -->\n| N |\n|---|\n${cells.map((it) => `| ${it} |\n`).join('')}`,
  ],
}
const ENCODINGS = {
  plain: (text) => Buffer.from(text),
  bom: (text) => Buffer.from(`\ufeff${text}`),
  utf16: (text) => iconv.encode(text, 'UTF-16BE', { addBOM: true }),
  sjis: (text) => iconv.encode(`<meta charset="Shift_JIS">${text}`, 'Shift_JIS'),
  euc: (text) => iconv.encode(`<meta charset="EUC-JP">${text}`, 'EUC-JP'),
}
const PIECES = [...'*_`[]()<>&|\\#+-!~{}%.:"é梟¥〜😀 ', '{{', '{%', '&amp;', '<b>', '-->', '---', 'http://x.org', 'a']

const isSubsequence = (part, whole) =>
  whole.reduce((found, byte) => found + Number(byte === part[found]), 0) === part.length

test('whatever the text and the file, all is added, no byte is lost, and a second run changes nothing', async () => {
  const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 5 }).map((pieces) => pieces.join(''))
  const cases = fc.record({
    form: fc.constantFrom(...Object.keys(FORMS)),
    encoding: fc.constantFrom(...Object.keys(ENCODINGS)),
    lineEnd: fc.constantFrom('\n', '\r\n'),
    had: fc.shuffledSubarray(['Moss', '天瀬', 'Pim Sarro', 'Ash'], { minLength: 1 }),
    // The numbers keep them from being near misses of each other.
    missing: fc
      .array(fc.tuple(text, text), { minLength: 1, maxLength: 3 })
      .map((all) => all.map(([a, b], at) => `${a}n${at}${b}`)),
  })
  const holds = async ({ form, encoding, lineEnd, had, missing }) => {
    const [extension, write] = FORMS[form]
    fc.pre(extension === 'html' || !/sjis|euc/.test(encoding))
    const [file, before] = [`to/index.${extension}`, ENCODINGS[encoding](write(had).replaceAll('\n', lineEnd))]
    const folder = folderOf({ ...configFile(byName), 'from/index.html': list(...missing, had[0]), [file]: before })
    const { bytes, left, text } = await repair(folder)
    expect(left).toEqual([])
    expect(isSubsequence(before, bytes(file))).toBe(true)
    if (encoding !== 'utf16') expect(text(file)).not.toMatch(lineEnd === '\n' ? /\r/ : /(?<!\r)\n/)
    expect(await repair(folder)).toMatchObject({ changed: 0, left: [] })
  }
  await fc.assert(fc.asyncProperty(cases, holds), { seed: 5, numRuns: 100 })
})

test('the command prints the diff of a dry run, then fixes the file behind a link and keeps its mode', async () => {
  const cwd = folderOf({
    ...configFile(byName),
    'from/index.html': list('Oda', 'Pim Saro'),
    'real.txt': list('Pim Sarro'),
  })
  writeFiles(cwd, { 'to/other.txt': '' })
  chmodSync(join(cwd, 'real.txt'), 0o640)
  symlinkSync('../real.txt', join(cwd, 'to/index.html'))
  const dry = await parselet(['check', '.', '--fix', '--dry-run'], { cwd })
  expect(dry.stdout).toBe(
    `--- a/to/index.html\n+++ b/to/index.html\n@@ -1,3 +1,4 @@\n <ul parselet="${NAMES}">\n <li>Pim Sarro</li>\n+<li>Oda</li>\n </ul>\n`,
  )
  expect([dry.status, readFileSync(join(cwd, 'real.txt'), 'utf8')]).toEqual([1, list('Pim Sarro')])

  const { status, stdout, stderr } = await parselet(['check', '.', '--fix'], { cwd })
  expect([status, stderr]).toEqual([1, 'Added 1 record to to/index.html: “Oda”\n'])
  expect(stdout).toContain('Not fixed: the list has “Pim Sarro”')
  expect(readFileSync(join(cwd, 'real.txt'), 'utf8')).toBe(list('Pim Sarro', 'Oda'))
  expect(statSync(join(cwd, 'real.txt')).mode & 0o777).toBe(0o640)
  expect(readdirSync(join(cwd, 'to'))).toEqual(['index.html', 'other.txt'])
})

test('in an Eleventy project it edits templates, but no loop and no include', async () => {
  const into = (page) => ({ each: byName.rule.each, in: { pages: `/${page}/`, select: '//name' } })
  const files = {
    'from/index.html': list('{% raw %}Oda {{ x }} {% y %}{% endraw %}'),
    'hand.md': `\ufeff---\r\nlayout: page.njk\r\ntitle: T\r\n---\r\n# {{ title }}\r\n\r\n<!-- parselet: ${NAMES} -->\r\n- Pim\r\n`,
    'loop.njk': `<ul parselet="${NAMES}">{% for name in ['Pim'] %}<li>{{ name }}</li>{% endfor %}</ul>`,
    'part.njk': '{% include "list.njk" %}',
    '_includes/list.njk': list('Pim'),
    '_includes/page.njk': '<main>{{ content | safe }}</main>',
  }
  const cwd = folderOf({
    ...files,
    ...configFile({ hand: into('hand'), loop: into('loop'), part: into('part') }),
    'eleventy.config.js': "import parselet from 'parselet/eleventy'\nexport default (it) => { it.addPlugin(parselet) }",
  })
  const inOutput = await parselet(['check', 'public', '--fix'], { cwd })
  expect(inOutput).toMatchObject({ status: 2, stderr: expect.stringContaining("public may be a build's output") })
  const { stdout } = await parselet(['check', '--fix', '--format', 'json'], { cwd })
  expect(JSON.parse(stdout).map(({ related }) => related[0].file)).toEqual(['loop.njk', '_includes/list.njk'])
  expect(JSON.parse(stdout).map(({ note }) => note)).toEqual([
    'Not fixed: the list is generated (loop.njk:1), so add it where its data comes from.',
    'Not fixed: the list is written in _includes/list.njk, which other pages may share.',
  ])
  const now = Object.fromEntries(Object.keys(files).map((file) => [file, readFileSync(join(cwd, file), 'utf8')]))
  expect(now).toEqual({ ...files, 'hand.md': `${files['hand.md']}- Oda &#123;{ x }} &#123;% y %}\r\n` })
})
