import { expect, test } from 'vitest'
import { pageJson } from '../../plugin/data/plain.ts'
import { extract } from '../support/extract.ts'

function news(html) {
  const { page, messages } = extract(html, '#news')
  return { items: pageJson(page).news.item.map((item) => Object.values(item).join(' | ')), messages }
}

const BOTH = ['2023-01-09 | Hike', '2022-12-03 | Walk']

test.each([
  ['a dash', '<li>2023-01-09 – Hike<li>2022-12-03: Walk', BOTH],
  ['brackets', '<li>[2023/1/9] Hike<li>・【２０２２．１２．３】　Walk', BOTH],
  ['eras and weekdays', '<li>令和5年1月9日（月）Hike<li>R4.12.3 Walk', BOTH],
  ['numbers', '<p>1. Jan 9, 2023. Hike<p>(2) 3 December 2022, Walk', BOTH],
  ['a badge', '<li>NEW! 2023.1.9 Hike<li>2022.12.3 Walk', BOTH],
  ['a date at the end', '<li>Hike (2023.1.9)<li>Walk, 3 Dec 2022', BOTH],
  [
    'a date in the last cell',
    '<table><tr><td>What<td>When<tr><td>Hike<td>2023.1.9<tr><td>Walk<td>2022.12.3</table>',
    BOTH,
  ],
  [
    'time elements',
    '<li><time datetime="2023-01-09T10:00">Monday</time> Hike<li>Walk <time datetime=2022-12-03>3/12</time>',
    BOTH,
  ],
  ['lines', '2023.1.9 Hike<br>2022.12.3 Walk', BOTH],
  ['dates on their own lines', '2023.1.9<br>Hike<br>2022.12.3<br>Walk', BOTH],
  ['dates in their own paragraphs', '<p><b>2023.1.9</b><p>Hike<p><b>2022.12.3</b><p>Walk', BOTH],
  ['dates in their own boxes', '<div>2023.1.9</div><div>Hike</div><div>2022.12.3</div><div>Walk</div>', BOTH],
  ['dates as headings', '<h3>2023.1.9</h3><p>Hike<h3>2022.12.3</h3><p>Walk', BOTH],
  ['dates in headings', '<h2>News</h2><h3>2023.1.9 Hike</h3><h3>2022.12.3</h3><p>Walk', BOTH],
  ['dates over inner lists', '<ul><li>2023.1.9<ul><li>Hike</ul><li>2022.12.3<ul><li>Walk</ul></ul>', BOTH],
  ['cards', '<article><h3>Hike</h3><p>2023.1.9</article><article><h3>Walk</h3><p>2022.12.3</article>', BOTH],
  ['years as headings', '<h3>2023</h3><ul><li>Jan 9: Hike</ul><h3>2022年</h3><ul><li>12月3日 Walk</ul>', BOTH],
  ['a fiscal year', '<h3>2022年度</h3><ul><li>1月9日 Hike<li>12月3日 Walk</ul>', BOTH],
  ['years in a column', '<table><tr><td>2023年<td>1月9日<td>Hike<tr><td>2022<td>Dec 3<td>Walk</table>', BOTH],
  [
    'spans that a style sheet puts on lines',
    '<div><span>2023.1.9</span><i>Hike</i><span>2022.12.3</span><i>Walk</i></div>',
    BOTH,
  ],
  ['digits straight after the date', '<li><span>2023.01.09</span><span>3 hikes</span>', ['2023-01-09 | 3 hikes']],
  ['two items in one', '<li>2023.1.9 Hike<br>2022.12.3 Walk', BOTH],
  ['a paragraph beside a list', '<p>2023.1.9 Hike<h2>Older</h2><ul><li>2022.12.3 Walk</ul>', BOTH],
  [
    'titles in bold',
    '<p><b>2023.1.9 Hike</b><p>Bring tea.<p><b>2022.12.3 Walk</b>',
    ['2023-01-09 | Hike Bring tea.', BOTH[1]],
  ],
  ['an inner list', '<ul><li>2023.1.9 Hikes:<ul><li>up<li>down</ul></ul>', ['2023-01-09 | Hikes: up down']],
  ['an introduction', '<p>What we did.<p>2023.1.9 Hike<p>2022.12.3 Walk', BOTH],
  [
    'a list beside a date',
    '<table><tr><td>2023.1.9<td><ul><li>Hike<li>Tea</ul><tr><td>2022.12.3<td><ul><li>Walk</ul></table>',
    ['2023-01-09 | Hike Tea', BOTH[1]],
  ],
  [
    'links to archives',
    '<ul><li>2023.1.9 Hike<li>2022.12.3 Walk</ul><ul><li><a href=a>May 2022</a> (3)<li><a href=b>June 2022 Archives</a></ul>',
    BOTH,
  ],
  ['a year after the time', '<li>Tue Mar 14 09:30:12 CET 2023: Mirror moved', ['2023-03-14 | Mirror moved']],
  [
    'the end of a range',
    '<table><tr><td>2017/10/19<br>～20<td>合宿<tr><td>2018/04/21, 22<td>研究会</table>',
    ['2017-10-19 | 合宿', '2018-04-21 | 研究会'],
  ],
  ['a number after a date', '<li>2018/04/21, 22 members came', ['2018-04-21 | 22 members came']],
  ['the title of the page', '<title>2023 Log</title><p>2023 Log<ul><li>2023.1.9 Hike<li>2022.12.3 Walk</ul>', BOTH],
  ['no year', '<li>7月14日 Hike', ['--07-14 | Hike']],
  ['a link', '<li>2023.1.9 <a href="hike/">Hike</a> <a href=b>b</a>', ['2023-01-09 | Hike b | /hike/']],
  ['a second paragraph', '<p>2023.1.9 Hike<p>Bring tea.<p>2022.12.3 Walk', ['2023-01-09 | Hike Bring tea.', BOTH[1]]],
  [
    'a title with the date',
    '<h3>Hike (2023.1.9)</h3><p>Bring tea.<h3>Walk (2022.12.3)</h3>',
    ['2023-01-09 | Hike Bring tea.', BOTH[1]],
  ],
  ['a date that is only mentioned', '<li>Talk on 1 May 2023 (2023.1.9)', ['2023-01-09 | Talk on 1 May 2023']],
  [
    'a date in a sentence',
    '<li>2023年1月9日に登山<li>We met on 3 Dec 2022 here',
    ['2023-01-09 | 2023年1月9日に登山', '2022-12-03 | We met on 3 Dec 2022 here'],
  ],
  ['a season', '<li>Spring 2023: Hike<li>Fall 2022 – Walk', ['2023 | Spring 2023: Hike', '2022 | Fall 2022 – Walk']],
])('%s', (_, html, items) => {
  expect(news(html)).toEqual({ items, messages: [] })
})

test('an item without a date draws a warning', () => {
  const { items, messages } = news('<ul><li>2023.1.9 Hike\n<li>Soon: a walk</ul>')
  expect(items).toEqual([BOTH[0]])
  expect(messages).toMatchObject([{ fatal: false, line: 2, ruleId: 'no-date' }])
})

test('a date that can be read two ways is an error, until the page says its language', () => {
  const list = '<ul><li>03/04/2006 Hike<li>2022.12.3 Walk</ul>'
  expect(news(list)).toMatchObject({ items: [BOTH[1]], messages: [{ fatal: true, ruleId: 'ambiguous' }] })
  expect(news(`<html lang="en-GB">${list}`).items[0]).toBe('2006-04-03 | Hike')
})
