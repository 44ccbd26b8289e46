import { expect, test } from 'vitest'
import { commandPath, node } from '../support/command.ts'
import { folderOf } from '../support/folder.ts'

const CELLS = 'all:/{row:#row/{cell:_val(#cell)}}'
const annotated = (expression, html) => `<div parselet="${expression}">${html}</div>`
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('')

/** Each page, and what its refusal says. */
const pages = {
  characters: [() => annotated('a:_val(#v)', 'word '.repeat(4_100_000)), 'at most 20000000 characters'],
  tags: [() => annotated('a:_val(#v)', '<br>'.repeat(2_100_000)), 'at most 2000000 tags'],
  depth: [() => annotated('a:_val(#v)', '<div>'.repeat(100_000)), 'nested at most 1000 deep'],
  reopened: [
    () =>
      annotated(
        'a:_val(#v)',
        times(20_000, (id) => `<p><b id=${id}>a</p>`),
      ),
    'nested at most 1000 deep',
  ],
  parentheses: [() => annotated(`a:${'('.repeat(5000)}a${')'.repeat(5000)}`, 'a'), 'nested at most 64 deep'],
  counts: [() => annotated('a:((a{1000}){1000}){1000}', 'a'), 'a pattern of at most 10000 steps'],
  rowspans: [
    () => annotated(CELLS, `<table>${'<tr><td rowspan=65534 colspan=1000>a'.repeat(5000)}</table>`),
    'at most 1000000 slots',
  ],
  tables: [
    () => annotated(CELLS, `<table><tr><td colspan=1000>a${'<tr>'.repeat(600)}</table>`.repeat(50)),
    'at most 1000000 slots',
  ],
  wide: [
    () => annotated(CELLS, `<table><tr><td colspan=1000>${'word '.repeat(200_000)}</table>`),
    'a row or column of at most',
  ],
  lookaheads: [() => annotated('a:_val(((?=a*b)a|a)*c)', 'a'.repeat(100_000)), 'steps of matching'],
  searches: [() => annotated('a:/{b:/[c:_val(a), d?:_anywhere(_val(z))]}', 'a '.repeat(100_000)), 'steps of matching'],
  // These need no limit: they simply fail, in time linear in the text.
  nested: [() => annotated('a:_val((a+)+b)', 'a'.repeat(100_000)), 'Expected “b”'],
  lazy: [() => annotated('a:_val(#v)\\,#v\\,#v;', 'a, '.repeat(100_000)), 'Expected “;”'],
}

test('a check without constraints or queries needs no memory for the data', async () => {
  const page = annotated('all:/{one:_val(#number)}', '12 '.repeat(2000))
  const many = Object.fromEntries(Array.from({ length: 400 }, (_, at) => [`site/${at}.html`, page]))
  const cwd = folderOf({ ...many, 'site/bad.html': `\n${annotated('a:_val(#number)', 'none')}` })
  const { stdout } = await node(['--max-old-space-size=40', commandPath, 'check', 'site', '--format', 'json'], { cwd })
  expect(JSON.parse(stdout)).toMatchObject([{ file: 'site/bad.html', line: 2 }])
})

test.each(Object.keys(pages))('%s: a located refusal within a 512 MB heap, and the other pages go on', async (name) => {
  const [html, reason] = pages[name]
  const cwd = folderOf({ 'site/bad.html': html(), 'site/other.html': annotated('a:_val(#number)', 'none') })
  const { status, stdout } = await node(
    ['--max-old-space-size=512', commandPath, 'check', 'site', '--format', 'json'],
    { cwd },
  )
  expect(status).toBe(1)
  expect(JSON.parse(stdout)).toMatchObject([
    { file: 'site/bad.html', line: 1, message: expect.stringContaining(reason) },
    { file: 'site/other.html' },
  ])
})
