import { expect, test } from 'vitest'
import { parselet } from '../support/command.ts'
import { folderOf } from '../support/folder.ts'
import { asFiles, checker, learn } from './support.ts'

const SECTION_4 = `<div class="class1" style="background-color:White;color:Black">
  <div>text1</div>
  <div>text2<b>text3</b></div>
</div>`

const SECTION_6 = ['<a href="x">text</a> text <b>text</b>', 'text <a href="y">text</a>', 'text'].map(
  (content) => `<div>\n<div class="class1">${content}</div>\n<b>text</b>\n</div>`,
)

async function grammarOf(pages, ...options) {
  const files = asFiles(pages)
  const args = ['schema', 'infer', '--exact', '--format', 'grammar', ...options, ...Object.keys(files)]
  const { stdout, stderr, status } = await parselet(args, { cwd: folderOf(files) })
  expect({ stderr, status }).toEqual({ stderr: '', status: 0 })
  return stdout.trimEnd().split('\n')
}

const rulesOf = (pages, options) => learn(pages, { exact: true, format: 'grammar', ...options }).split('\n')

test('the example of section 4.1, with its children equated', async () => {
  expect(await grammarOf([SECTION_4], '--equate', 'div:b|pcdata')).toEqual([
    'S = {div0}',
    'div0 → div(Att0, Att1, div1+)',
    'div1 → div((pcdata0|b0)+)',
    'pcdata0 → pcdata()',
    'b0 → b(pcdata0)',
    'Att0 → class(class1)',
    'Att1 → style(background-color:White;color:Black)',
  ])
})

test('without the setting, its two inner divs differ', () => {
  expect(rulesOf([SECTION_4])).toEqual(
    expect.arrayContaining(['div0 → div(Att0, Att1, div1, div2)', 'div1 → div(pcdata0)', 'div2 → div(pcdata0, b0)']),
  )
})

test('the three documents of section 6', async () => {
  expect(await grammarOf(SECTION_6)).toEqual([
    'S = {div0}',
    'div0 → div(div1, b0)',
    'div1 → div(Att0, (a0|pcdata0|b0)+)',
    'a0 → a(pcdata0)',
    'pcdata0 → pcdata()',
    'b0 → b(pcdata0)',
    'Att0 → class(class1)',
  ])
})

test('their schema takes any mixture in the common node, and nothing else', () => {
  const check = checker(learn(SECTION_6, { exact: true }))
  expect(check('<div><div class=class1><b>1</b><b>2</b><a>3</a></div><b>4</b></div>')).toEqual([])
  expect(check('<div><div class=class1>1<i>2</i></div><b>3</b></div>')).toEqual([
    '1: body > div > div.class1: unexpected i',
  ])
  expect(check('<div><div class=class1>1</div></div>')).toEqual(['1: body > div: missing b'])
})

test('only class, id and five style properties count, in any order', () => {
  const items = [
    'class="a b" style="color:red;font-size:9pt;margin:0" title=x',
    'style="font-size: 9pt; COLOR: red" class="b a"',
  ]
  expect(rulesOf([`<ul>${items.map((attributes) => `<li ${attributes}>x`).join('')}</ul>`])).toEqual(
    expect.arrayContaining(['ul0 → ul(li0+)', 'Att0 → class(a b)', 'Att1 → style(color:red;font-size:9pt)']),
  )
})

test('a rule gives way to one that can express it', () => {
  expect(rulesOf(['<div><ul><li>1</ul><ul><li>2<li>3</ul></div>'])).toEqual(
    expect.arrayContaining(['div0 → div(ul0+)', 'ul0 → ul(li0+)']),
  )
})

test('documents with nothing in common are a choice of start symbols', () => {
  expect(rulesOf(['<p>a<b>b</b></p>', '<h1>c</h1>'])[0]).toBe('S = {p0, h1_0}')
})
