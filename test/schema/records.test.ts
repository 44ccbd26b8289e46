import { selectAll } from 'hast-util-select'
import { expect, test } from 'vitest'
import { parseDocument } from '../../plugin/html/parse.ts'
import { findRecords } from '../../plugin/schema/records.ts'

const recordsIn = (html) => findRecords(parseDocument(html))

const card = (more = '') =>
  `<div class="card"><div><h3><a href="/">Oda</a></h3><span class="room">B203</span></div>${more}</div>`

test('cards are named after their class, and their fields after a class or a tag', () => {
  const tags = '<span class="tag">tides</span><span class="tag">mud</span>'
  const [cards, ...others] = recordsIn(`<main><h1>People</h1>${card(tags)}${card(tags)}${card('<em>New</em>')}</main>`)
  expect(others).toEqual([])
  expect([cards.container.tagName, cards.records.length, cards.name, cards.selector]).toEqual([
    'main',
    3,
    'card',
    'div.card',
  ])
  expect(cards.fields).toEqual([
    { name: 'h3', selector: 'div > h3', required: true, repeats: false },
    { name: 'room', selector: 'span.room', required: true, repeats: false },
    { name: 'tag', selector: 'span.tag', required: false, repeats: true },
  ])
})

test('classes of state, and those that no sibling shares, do not split a list', () => {
  const post = (classes) => `<article class="${classes}"><h2>Ebb</h2><time>May</time></article>`
  const lists = recordsIn(['post-1 active', 'post-2 active', 'pinned'].map(post).join(''))
  expect(lists.map(({ selector, records }) => [selector, records.length])).toEqual([['article', 3]])
})

test.each([
  ['paragraphs', '<p><b>One</b><p><b>Two</b>'],
  ['cells', '<table><tr><td class="n">1<td class="n">2</table>'],
  ['words in a line', '<p><span class="name">Oda</span>, <span class="name">Ren</span>'],
  ['plain items', '<ul><li>One<li>Two</ul>'],
  ['a single card', `<h1>People</h1>${card()}`],
])('%s are not records', (_, html) => expect(recordsIn(html)).toEqual([]))

test.each(['w-1/2', 'md:card', '2col', '-3d', '会員'])('the selector for the class %s finds its records', (name) => {
  const [{ selector, container, records }] = recordsIn(`<div class="${name}">Oda</div>`.repeat(2))
  expect(selectAll(selector, container)).toEqual(records)
})
