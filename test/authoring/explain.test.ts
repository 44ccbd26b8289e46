import { select, selectAll } from 'hast-util-select'
import { expect, test } from 'vitest'
import { parseDocument } from '../../plugin/html/parse.ts'
import { Scope } from '../../plugin/html/scope.ts'
import { parselet } from '../support/command.ts'
import { folderOf } from '../support/folder.ts'

const STOCK = 'stock:/{fruit:#li/[name:_val(#v)\\,, count:_val(#number)]}'
const explain = (input, ...args) => parselet(['explain', '-', ...args], { cwd: folderOf(), input })

test('values, text that nothing took and the place of a failure line up under CJK text', async () => {
  const { stdout, status } = await explain(
    '<ul>\r\n<li>白桃，<b>１，２００</b> &lt;ripe&gt;\r\n<li>榲桲 é👍🏽, a few\r\n</ul>',
    '-e',
    STOCK,
  )
  expect(status).toBe(1)
  expect(stdout).toBe(`<stdin>:1: 1 entry read, 1 failed
  ${STOCK}

line 3: FAILED
  榲桲 é👍🏽, a few
  ^ name ^  ^ stopped here: expected a number for count

line 2: fruit
  白桃，１，２００ <ripe>
  ^^^^ name        ~~~~~~ no node takes this
        ^^^^^^^^^^ count = “1200”
`)
})

test('it shows values from elsewhere, hidden entries, and text between entries', async () => {
  const html =
    '<h2>Maps</h2><div parselet="l:/{i:#li/[@in:_val(#heading), url:#a _attr(href)]}">Some maps:<ul><li hidden parselet-hidden><a href=a>Atlas</a> (rather old)</ul></div>'
  const { stdout } = await explain(html)
  expect(stdout).toContain('between entries\n  Some maps:\n  ..........\n')
  expect(stdout).toContain('  Atlas (rather old)\n  ^^^^^ url = “/a”\n        . left out .\n  + @in = “Maps”\n')
})

test('a long entry is wrapped with its marks, and control characters are not printed', async () => {
  const { stdout } = await explain(`<li>${'moss '.repeat(30)}\u009b2J, 3`, '-e', STOCK)
  const lines = stdout.split('\n').slice(4)
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(100)
  expect(lines[3].indexOf('^ count')).toBe(lines[2].indexOf('3'))
  expect(stdout).not.toContain('\u009b')
})

test('in Markdown, lines are those of the source', async () => {
  const cwd = folderOf({ 'a.md': `---\nx: 1\n---\n<!-- parselet: ${STOCK} -->\n- apple, 1\n- *pear*, 2\n` })
  expect((await parselet(['explain', 'a.md'], { cwd })).stdout).toContain('line 6: fruit\n  pear, 2\n  ^^^^ name')
})

test('the HTML page stands alone, puts failures first and keeps the text as text', async () => {
  const hostile = '</p><script>alert(1)</script><img src=x>'
  const { stdout } = await explain(
    `<li>${hostile.replaceAll('<', '&lt;')}, 3<li>quince, few`,
    '-e',
    STOCK,
    '--format',
    'html',
  )
  const page = parseDocument(stdout)
  const texts = (selector) => selectAll(selector, page).map((element) => Scope.of(element).text)
  expect(select('script, img, link, [src]', page)).toBeUndefined()
  expect(selectAll('ol > li', page).map(({ properties }) => properties.className[0])).toEqual(['failed', 'entry'])
  expect(texts('.stop')).toEqual(['expected a number'])
  expect(texts('mark')).toEqual(['quincename', `${hostile}name`, '3count'])
  expect(texts('dd')).toEqual([hostile, '3'])
})

test.each([
  [[], 0, 'The page has no expression'],
  [['-e', 'a:_val(#numbr)'], 1, 'Did you mean `#number`?'],
  [['--select', 'ul'], 2, 'given by -e'],
])('with nothing to show, it says why: %j', async (args, status, message) => {
  expect(await explain('<p>1', ...args)).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(message) })
})
