import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import rehypeParse from 'rehype-parse'
import rehypeRaw from 'rehype-raw'
import rehypeStringify from 'rehype-stringify'
import remarkGfm from 'remark-gfm'
import remarkMdx from 'remark-mdx'
import remarkParse from 'remark-parse'
import remarkRehype from 'remark-rehype'
import { unified } from 'unified'
import { VFile } from 'vfile'
import { describe, expect, test } from 'vitest'
import rehypeParselet from '../plugin/rehype.ts'
import { folderOf } from './support/folder.ts'

const STOCK = String.raw`stock:/{fruit:#li/[name:_val(#v)\,, count:_val(#number)]}`
const ITEMS = '<li>fig, 10</li><li>yam, 1,200</li>'
const DATA = {
  fruit: [
    { name: 'fig', count: '10' },
    { name: 'yam', count: '1200' },
  ],
}

const html = (file, options) =>
  unified().use(rehypeParse).use(rehypeParselet, options).use(rehypeStringify).process(file)

test.each([
  ['an attribute', `<ul parselet="${STOCK}">${ITEMS}</ul>`],
  ['a data attribute', `<ul data-parselet="${STOCK}">${ITEMS}</ul>`],
  ['a comment', `<!-- parselet: ${STOCK} -->\n<ul>${ITEMS}</ul>`],
  [
    'attach',
    `<ul><li>Home</ul><ul class="stock">${ITEMS}</ul>`,
    { attach: [{ select: 'ul + ul.stock', parselet: STOCK }] },
  ],
])('data is marked by %s, and the tree is left alone', async (_, page, options) => {
  const file = await html(page, options)
  expect(file.messages).toEqual([])
  expect(file.data.parselet.data.stock).toEqual(DATA)
  expect(String(file)).toBe(String(await unified().use(rehypeParse).use(rehypeStringify).process(page)))
})

test("problems are the file's messages, and the other entries are kept", async () => {
  const file = await html({ path: 'a.html', value: `<ul parselet="${STOCK}">\n<li>nut</li>${ITEMS}</ul>` })
  expect(file.messages).toMatchObject([
    { fatal: true, source: 'parselet', ruleId: 'no-match', file: 'a.html', line: 2, column: 1 },
  ])
  expect(file.data.parselet.data.stock).toEqual(DATA)
})

test("links are resolved against the file's path, or the url option", async () => {
  const file = () => ({ path: 'docs/a/index.html', value: '<p parselet="to:#a _attr(href)"><a href="../b.html">b</a>' })
  expect((await html(file())).data.parselet.data).toEqual({ url: '/docs/a/', to: '/docs/b.html' })
  expect((await html(file(), { url: '/x/y/' })).data.parselet.data).toEqual({ url: '/x/y/', to: '/x/b.html' })
})

test('front matter gives attributes, or leaves the page out', async () => {
  const file = (matter) => ({ value: '<p parselet="a:_val(#v)">b', data: { matter } })
  const kept = await html(file({ since: new Date('2006-03-01'), secret: 1 }), { pageAttributes: ['since'] })
  expect(kept.data.parselet.xml).toContain('<page url="/" since="2006-03-01">')
  expect((await html(file({ parselet: false }))).data.parselet).toBeUndefined()
})

test('write keeps the XML beside the file in step with it', async () => {
  const cwd = folderOf({ 'a/index.html': '' })
  const saved = join(cwd, 'a/index.parselet.xml')
  const file = await html({ cwd, path: 'a/index.html', value: '<p parselet="a:_val(#v)">b &amp; c' }, { write: true })
  expect(readFileSync(saved, 'utf8')).toBe(file.data.parselet.xml)
  expect(file.data.parselet.xml).toContain('<a>b &amp; c</a>')
  await html({ cwd, path: 'a/index.html', value: '<p>b' }, { write: true })
  expect(existsSync(saved)).toBe(false)
})

test('an unknown option is refused, with a suggestion', () => {
  expect(() => unified().use(rehypeParselet, { atach: [] }).freeze()).toThrow('Did you mean `attach`?')
})

describe.each([
  ['drops HTML', [remarkRehype]],
  ['lets HTML through', [[remarkRehype, { allowDangerousHtml: true }]]],
  ['parses HTML', [[remarkRehype, { allowDangerousHtml: true }], rehypeRaw]],
])('after a remark-rehype that %s', (_, plugins) => {
  const markdown = (text) =>
    unified()
      .use([remarkParse, remarkGfm, ...plugins, rehypeParselet, rehypeStringify])
      .process(text)

  test('a comment marks a list, and messages give lines of the Markdown', async () => {
    const file = await markdown(`# Stock\n\n<!-- parselet: ${STOCK} -->\n- *fig*, 10\n\n- yam, 1,200\n- nut\n`)
    expect(file.data.parselet.data.stock).toEqual(DATA)
    expect(file.messages).toMatchObject([{ line: 7, reason: expect.stringContaining('“nut”') }])
  })

  test('a list goes on after a comment and with another bullet', async () => {
    const file = await markdown(`<!-- parselet: ${STOCK} -->\n- fig, 10\n<!-- - nut, 1 -->\n* yam, 1,200\n`)
    expect([file.messages, file.data.parselet.data.stock]).toEqual([[], DATA])
  })

  test('a comment marks a table', async () => {
    const expression = 'stock:/{fruit:#record/[name:_val(#field(Name)), count:_val(#field(Count))]}'
    const file = await markdown(
      `<!-- parselet: ${expression} -->\n\n| Count | Name |\n|-|-|\n| 10 | fig |\n| 1200 | yam |\n`,
    )
    expect(file.data.parselet.data.stock).toEqual(DATA)
  })

  test('an annotation in HTML is read, or reported as out of reach', async () => {
    const file = await markdown(`Text\n\n<ul parselet="${STOCK}">${ITEMS}</ul>\n\n\`<p parselet="shown">\`\n`)
    if (plugins.includes(rehypeRaw)) expect([file.messages, file.data.parselet.data.stock]).toEqual([[], DATA])
    else expect(file.messages).toMatchObject([{ fatal: true, line: 3, reason: expect.stringContaining('rehype-raw') }])
  })
})

describe('in MDX', () => {
  const passThrough = ['mdxjsEsm', 'mdxFlowExpression', 'mdxTextExpression', 'mdxJsxFlowElement', 'mdxJsxTextElement']
  const processor = unified().use([remarkParse, remarkMdx, [remarkRehype, { passThrough }]])

  async function mdx(value) {
    const file = new VFile({ path: 'a.mdx', value })
    const tree = await processor.run(processor.parse(file), file)
    const before = structuredClone(tree)
    await unified().use(rehypeParselet).run(tree, file)
    expect(tree).toEqual(before)
    return file
  }

  test.each([
    [
      'a comment',
      `import A from 'a'\n\n{/* parselet: ${STOCK} */}\n- <b>fig</b>,{' '}10\n{/* - nut, 1 */}\n- <A>yam</A>, 1,200\n`,
    ],
    ['an attribute', `<ul parselet="${STOCK}">\n  <li>fig, 10</li>\n  <li>*yam*, 1,200</li>\n</ul>\n`],
    ['a string in braces', `<ul data-parselet={${JSON.stringify(STOCK)}}>${ITEMS}</ul>\n`],
    ['a component', `<Box parselet="${STOCK}">\n- fig, 10\n- yam, 1,200\n</Box>\n`],
  ])('%s marks data', async (_, text) => {
    const file = await mdx(text)
    expect([file.messages, file.data.parselet.data.stock]).toEqual([[], DATA])
  })

  test('hidden entries stay out, and code is reported', async () => {
    const hidden = `<li style={{ display: 'none' }}>nut, 1</li>`
    const file = await mdx(`<ul parselet="${STOCK}">\n${ITEMS}${hidden}\n{more.map(item)}\n</ul>\n`)
    expect(file.data.parselet.data.stock).toEqual(DATA)
    expect(file.messages.map(({ ruleId, line }) => `${ruleId}:${line}`)).toEqual(['lost-entry:3', 'hidden-entry:2'])
  })
})
