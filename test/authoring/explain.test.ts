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

test('what a ready-made expression failed on comes first, and all that is left out has its reason', async () => {
  const links = '<li><a href=/a>Atlas</a><li>Maps<li hidden><a href=/b>Draft</a><li><a href=/c>Charts</a><li>Globes'
  const { stdout } = await explain(`<ul parselet="#links">${links.replaceAll('<li', '\n<li')}</ul>`)
  expect(stdout.match(/^\S.*/gm)).toEqual([
    '<stdin>:1: 2 entries read, 2 failed, 1 passage left out',
    'line 3: FAILED',
    'line 6: FAILED',
    'line 2: link',
    'line 4: left out',
    'line 5: link',
  ])
  expect(stdout).toContain('Globes\n  Left out: it has no link\n')
  expect(stdout).toContain('Draft\n  Left out: the page hides it\n')
})

test('without an expression, it shows the best suggestion', async () => {
  const { stdout, stderr } = await explain('<ul id=stock><li>apple, 10<li>peach, 1,200<li>fig, 3</ul>')
  expect(stdout).toContain('3 entries read')
  expect(stderr).toContain('this is the best suggestion')
})

test('it finds the configuration in a folder above the page, or in an Eleventy project', async () => {
  const options = JSON.stringify({ attach: [{ pages: '/shop/**', parselet: STOCK }] })
  const plain = folderOf({ 'site/parselet.config.js': `export default ${options}`, 'site/shop/a.html': '<li>fig, 1' })
  const project = folderOf({
    'eleventy.config.js': `import parselet from 'parselet/eleventy'\nexport default (c) => { c.addPlugin(parselet, ${options}) }`,
    'shop.njk': '<li>{{ "fig" | upper }}, 1',
  })
  const [first, second] = await Promise.all([
    parselet(['explain', 'site/shop/a.html'], { cwd: plain }),
    parselet(['explain', 'shop.njk'], { cwd: project }),
  ])
  expect(first).toMatchObject({ stderr: '', stdout: expect.stringContaining('fruit\n  fig, 1') })
  expect(second).toMatchObject({ stderr: '', stdout: expect.stringContaining('fruit\n  FIG, 1') })
})
