import { expect, test } from 'vitest'
import { markupOf } from '../../plugin/html/markup.ts'
import { extract } from '../support/extract.ts'

const FRUIT = String.raw`all:/{fruit:#li/[name:_val(#v)\,, count:_val(#number)]}`
// `template` is left to the standard parser, so each page is read both ways.
const bothWays = (html) => [html, `<template></template>${html}`]
const written = ({ origin }) => origin.rendering.html.slice(origin.start, origin.end)

test.each([
  ['<li>fig, 10</li>', 'fig', '10'],
  ['<li>\r\n  fig  &amp;\r\n yam ,\r\n １０\r\n</li>', 'fig  &amp;\r\n yam', '１０'],
  ['<li><b>𠮷</b>&nbsp;fig,&#32;<i>1,200</i></li>', '𠮷</b>&nbsp;fig', '1,200'],
  ['<li>fi&shy;g<!-- ripe -->, 10</li>', 'fi&shy;g', '10'],
])('the origins in %j slice back to what was written', (item, name, count) => {
  for (const html of bothWays(`<ul>${item}</ul>`)) {
    const [fruit] = extract(html, FRUIT).page.data[0].children
    expect([fruit, ...fruit.children].map(written)).toEqual([item, name, count])
  }
})

test.each(['\n', '\r\n', '\r'])('a message has its line, column and excerpt with line ends %j', (end) => {
  const { messages } = extract(['<ul>', '<li>fig, 1</li>', '  <li>yam</li>', '</ul>'].join(end), FRUIT)
  expect(messages).toMatchObject([{ file: 'page.html', line: 3, column: 3, at: { excerpt: '  <li>yam</li>' } }])
  expect(messages[0].reason).toBe('Expected “,” for `name` in “yam”')
})

function markupIn(item, url = '/people/oda/') {
  const { page } = extract(`<ul>${item}</ul>`, 'all:/{item:#li/[text:_val(#v)]}', { url })
  return markupOf(page.data[0].children[0].origin, page.base)
}

test.each([
  ['<li><i>Moss</i> &amp; <a href="../a b.pdf">more', '<i>Moss</i> &amp; <a href="/people/a%20b.pdf">more</a>'],
  [
    '<li><a href="#top" id="x" name="y" onclick="go()">a</a><!-- c --><script>1</script>',
    '<a href="/people/oda/#top">a</a>',
  ],
  ['<li><a href=" JaVa&#10;script:go()">a</a>', '<a>a</a>'],
  [
    '<li>a<img src="x.png" srcset="x2.png 2x" onerror="go()">',
    'a<img src="/people/oda/x.png" srcset="/people/oda/x2.png 2x">',
  ],
  ['<li><span parselet="b:_val(#v)">a</span><span parselet-ignore>private</span>', '<span>a</span>'],
  ['<li>a &lt;b&gt;', 'a &lt;b>'],
])('the markup of %s can stand in another page', (item, markup) => {
  expect(markupIn(item)).toBe(markup)
})
