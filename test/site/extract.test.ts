import iconv from 'iconv-lite'
import { describe, expect, test } from 'vitest'
import { decode } from '../../plugin/io/text.ts'
import { parselet } from '../support/command.ts'
import { folderOf } from '../support/folder.ts'

const ITEMS = 'l:/{i:_val(#li)}'
const LIST = `<ul parselet="${ITEMS}"><li>梨</li></ul>`

describe('the command', () => {
  test('prints XML, with the URL from the working folder', async () => {
    const cwd = folderOf({ 'a/index.html': LIST })
    expect(await parselet(['extract', 'a/index.html'], { cwd })).toEqual({
      status: 0,
      stdout: '<?xml version="1.0" encoding="UTF-8"?>\n<page url="/a/">\n  <l>\n    <i>梨</i>\n  </l>\n</page>\n',
      stderr: '',
    })
  })

  test('runs -e on the selected elements of standard input', async () => {
    const input = `${LIST}<ol><li>1,200</li></ol>`
    const args = ['extract', '-', '-e', 'n:_val(#number)', '--select', 'ol', '--format', 'json']
    expect(JSON.parse((await parselet(args, { input })).stdout)).toEqual({ url: '/', n: '1200' })
  })

  test.each(['\r\n', '\r'])('reads Markdown with its front matter and %j, and reports at its lines', async (end) => {
    const cwd = folderOf({
      'parselet.config.js': "export default { pageAttributes: ['owner', 'date'] }",
      'a/b.md':
        '\ufeff---\nowner: Oda\ndate: 2006-03-01\n---\n<!-- parselet: l:/{i:#li/[n:_val(#number)]} -->\n- 1\n- pear\n'.replaceAll(
          '\n',
          end,
        ),
    })
    const { status, stdout, stderr } = await parselet(['extract', 'a/b.md', '--format', 'json'], {
      cwd,
      env: { TZ: 'America/Adak' },
    })
    expect(JSON.parse(stdout)).toEqual({ url: '/a/b/', owner: 'Oda', date: '2006-03-01', l: { i: [{ n: '1' }] } })
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^a\/b\.md:7:1: error: .*pear/)])
  })

  test('warns of template syntax in the data', async () => {
    const { stdout, stderr } = await parselet(['extract', '-', '-e', ITEMS], { input: '<li>Person {{ n }}' })
    expect([stdout, stderr]).toEqual([expect.stringContaining('Person'), expect.stringContaining('[template]')])
  })

  test('leaves out a page that says so', async () => {
    const cwd = folderOf({ 'a.html': `---\nparselet: false\n---\n${LIST}` })
    const { status, stdout, stderr } = await parselet(['extract', 'a.html'], { cwd })
    expect([status, stdout.includes('梨'), stderr]).toEqual([0, false, expect.stringContaining('`parselet: false`')])
  })

  test.each([
    [['none.html'], 2, 'error: Cannot read none.html: no such file or directory\n'],
    [['a.html', '--select', 'ul'], 2, 'error: --select: Expected an expression'],
    [['a.html', '-e', ITEMS, '--select', 'ul['], 2, 'error: --select: '],
    [['a.html', '--format', 'yaml'], 2, 'xml, json'],
    [['matter.md'], 1, 'matter.md:3:1: error: Expected YAML or JSON front matter: duplicated mapping key'],
    [['open.md'], 1, 'no second `---` closes it'],
    [['rule.md'], 1, 'keys with values'],
    [['.'], 2, 'Cannot read .: it is a folder'],
    [['a.html', '--config', 'a.html'], 2, 'Expected the configuration in a JavaScript file'],
    [['code.md'], 1, 'only Eleventy runs JavaScript there'],
    [['old.html'], 1, '<meta charset="Shift_JIS">'],
  ])('refuses %j', async (args, expected, text) => {
    const cwd = folderOf({
      'a.html': LIST,
      'matter.md': '---\na: 1\na: 2\n---\n',
      'open.md': `---\n${LIST}`,
      'rule.md': `---\n${LIST}\n---\n`,
      'code.md': '---js\n{ a: process.exit(9) }\n---\n',
      'old.html': iconv.encode(LIST, 'Shift_JIS'),
    })
    const { status, stdout, stderr } = await parselet(['extract', ...args], { cwd })
    expect([status, stdout, stderr]).toEqual([expected, '', expect.stringContaining(text)])
    expect(stderr).not.toMatch(/^\s+at /m)
  })
})

describe('decoding', () => {
  test.each([
    ['Shift_JIS', '<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=x-sjis">①髙'],
    ['EUC-JP', `<!--${' '.repeat(2000)}--><meta charset=euc-jp>潮位`],
    ['windows-1252', '<meta charset="iso-8859-1">“café”'],
    ['EUC-JP', `<meta content="text/html; charset=euc-jp"${' '.repeat(2000)}http-equiv=content-type>潮位`],
    ['EUC-JP', '<script charset=utf-8></script><meta charset=euc-jp><meta charset=utf-8>潮位'],
    ['EUC-JP', '<?xml version="1.0" encoding="EUC-JP"?><p>潮位'],
    ['UTF-16', '潮位'],
    ['UTF-16', '<p>潮位'],
    ['UTF-8', 'a mark that is written: \ufffd'],
  ])('reads %s', (encoding, text) => {
    expect(decode(iconv.encode(text, encoding), 'a.html')).toEqual({ text, problem: undefined })
  })

  test('a <meta> in Markdown declares nothing', () => {
    const text = '`<meta charset="shift_jis">` 潮位'
    expect(decode(Buffer.from(text), 'a.md').text).toBe(text)
  })

  test.each([
    ['Shift_JIS', iconv.encode('<p>\n<p>潮位', 'Shift_JIS'), [2, 4]],
    ['Latin-1', Buffer.from('café', 'latin1'), [1, 4]],
    ['ISO-2022-JP', Buffer.from('<p>\x1b$BD,0L\x1b(B'), [1, 4]],
    ['UTF-16', Buffer.from('<p>a', 'utf16le'), [1, 1]],
  ])('undeclared %s is refused where it first shows', (_, bytes, point) => {
    const { problem } = decode(bytes, 'a.html')
    expect([problem.ruleId, problem.line, problem.column]).toEqual(['encoding', ...point])
  })
})
