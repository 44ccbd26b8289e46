import { expect, test } from 'vitest'
import { recordsOf } from './records.ts'

const events = (html, fields = ['date', 'end', 'time', 'title', 'speaker', 'affiliation', 'place'], options = {}) =>
  recordsOf('events', html, fields, options)

const TALKS = [
  ['March 3, 2025', 'Lichens, frost and the age of walls', 'Ines Varga', 'Kelby University'],
  ['March 10, 2025', 'What is a spore?', 'Tom Ekdal', 'ETH Zurich'],
  ['April 7, 2025', 'Sampling ponds: a new method', 'Lila Marchetti', 'Inria'],
]
const DAYS = ['2025-03-03', '2025-03-10', '2025-04-07']
const each = (write) => TALKS.map((talk) => write(...talk)).join('')

test.each([
  ['a list', `<ul>${each((d, t, s, a) => `<li>${d}: ${s} (${a}), <i>${t}</i>`)}</ul>`],
  ['quoted titles', `<ul>${each((d, t, s, a) => `<li>${d} – “${t}”, ${s} (${a})`)}</ul>`],
  [
    'a table',
    `<table><tr><th>Date<th>Speaker<th>Title${each((d, t, s, a) => `<tr><td>${d}<td>${s} (${a})<td>${t}`)}</table>`,
  ],
  [
    'labelled lines',
    each(
      (d, t, s, a) =>
        `<p>Date: ${d}<br>Speaker: ${s} (${a})<br>Title: ${t}<br>Abstract: It was found on May 4, 1999 by Rolf Tanner and others, and we explain how.</p>`,
    ),
  ],
  [
    'a table for each talk',
    each((d, t, s, a) => `<table><tr><th>Title<td>${t}<tr><th>Speaker<td>${s} (${a})<tr><th>Date<td>${d}</table>`),
  ],
  ['dates as headings', each((d, t, s, a) => `<h3>${d}</h3><p>${s} (${a})</p><p><b>${t}</b></p>`)],
  ['titles as headings', each((d, t, s, a) => `<h3>${t}</h3><p>${s}, ${a}</p><p>${d}</p>`)],
  ['dates last', each((d, t, s, a) => `<p><b>${s}</b> (${a}): ${t}<br>${d}</p>`)],
  ['a description list', `<dl>${each((d, t, s, a) => `<dt>${d}<dd>${s} (${a})<br><a href="#">${t}</a>`)}</dl>`],
  [
    'calendar leaves',
    each(
      (d, t, s, a) =>
        `<article><div>${d
          .split(/,? /)
          .map((part) => `<div>${part}</div>`)
          .join('')}</div><h3>${t}</h3><p>${s} (${a})</p></article>`,
    ),
  ],
])('%s', (_, list) => {
  const page = `<h1>Moss Seminar</h1><p>The seminar has met since May 2, 2011, and everyone is welcome to attend.</p>${list}<p>Last updated: May 5, 2025</p>`
  const records = TALKS.map(([, ...fields], at) => [DAYS[at], ...fields].join(' | '))
  expect(events(page)).toEqual({ records, messages: [] })
})

test.each([
  [
    'Japanese labels',
    '<p>日時：2024年5月17日（金）15時～16時30分<br>場所：理学部3号館 101号室<br>講演者：森川 拓 氏（北山大学）<br>題目：地衣類の成長について</p>',
    ['2024-05-17 | 15:00-16:30 | 地衣類の成長について | 森川 拓 | 北山大学 | 理学部3号館 101号室'],
  ],
  [
    'a German club',
    '<html lang=de><h2>Termine 2024</h2><table><tr><td>Sa, 4.5.<td>19 Uhr<td>Maifest<td>Vereinsheim<tr><td>8.–9.6.<td><td>Zeltlager<td>Sportplatz</table>',
    ['2024-05-04 | 19:00 | Maifest | Vereinsheim', '2024-06-08 | 2024-06-09 | Zeltlager | Sportplatz'],
  ],
  [
    'French labels',
    '<p>jeudi 6 juin 2024, 14h30<br>Orateur : Maud Cariou (CNRS)<br>Titre : Les lichens et le gel</p>',
    ['2024-06-06 | 14:30 | Les lichens et le gel | Maud Cariou | CNRS'],
  ],
  [
    'a column that its header names',
    '<table><tr><th>Date<th>Title<th>Room<tr><td>2025-03-03<td>A first look at Rose Hill<td>A101<tr><td>2025-03-10<td>Thesis rehearsal<td>Moss</table>',
    ['2025-03-03 | A first look at Rose Hill | A101', '2025-03-10 | Thesis rehearsal | Moss'],
  ],
  [
    'a date that spans rows',
    '<table><tr><td rowspan=2>2025-03-03<td>Ines Varga<td>Lichens in the frost<tr><td>Tom Ekdal<td>What is a spore?<tr><td>2025-03-10<td>Lila Marchetti<td>Sampling of ponds</table>',
    [
      '2025-03-03 | Lichens in the frost | Ines Varga',
      '2025-03-03 | What is a spore? | Tom Ekdal',
      '2025-03-10 | Sampling of ponds | Lila Marchetti',
    ],
  ],
  [
    'a programme with a break',
    '<h2>Friday, 23 May 2025</h2><ul><li>9:00–9:45 Ines Varga: Lichens in the frost<li>9:45–10:15 Coffee break<li>10:15–11:00 Tom Ekdal: What is a spore?</ul>',
    [
      '2025-05-23 | 09:00-09:45 | Lichens in the frost | Ines Varga',
      '2025-05-23 | 10:15-11:00 | What is a spore? | Tom Ekdal',
    ],
  ],
  [
    'a week without a talk',
    '<ul><li>May 5, 2025: Lunch<li>May 12, 2025: No seminar<li>May 19, 2025: Pond walk</ul>',
    ['2025-05-05 | Lunch', '2025-05-19 | Pond walk'],
  ],
  [
    'several dates on a line',
    '<ul><li>May 5, 2025 | May 12, 2025: Choir practice<li>June 2, 2025: Summer concert</ul>',
    ['2025-05-05 | Choir practice', '2025-05-12 | Choir practice', '2025-06-02 | Summer concert'],
  ],
  [
    'a date above the programme',
    '<ul><li>Date: May 23, 2025<li>Location: Main Hall</ul><h2>Programme</h2><p>9:00 Ines Varga: Lichens in the frost<p>10:00 Tom Ekdal: What is a spore?<p>11:00 Lila Marchetti: Counting newts in ponds',
    [
      '2025-05-23 | 09:00 | Lichens in the frost | Ines Varga | Main Hall',
      '2025-05-23 | 10:00 | What is a spore? | Tom Ekdal | Main Hall',
      '2025-05-23 | 11:00 | Counting newts in ponds | Lila Marchetti | Main Hall',
    ],
  ],
  [
    'months and terms as headings',
    '<h2>2011/12</h2><p>Nov 4: Pond walk<h2>March 2013</h2><p>March 9: Spring fair',
    ['2011-11-04 | Pond walk', '2013-03-09 | Spring fair'],
  ],
  [
    'days under their month',
    '<h2>April 2025</h2><ul><li>Sat 5th: Pond walk<li>Sat 12th: Spring fair</ul>',
    ['2025-04-05 | Pond walk', '2025-04-12 | Spring fair'],
  ],
  [
    'a column for the month',
    '<h2>2024年度</h2><table><tr><td rowspan=2>4月<td>8日（月）<td>入学式<tr><td>15日（月）<td>花見会<tr><td>1月<td>9日（木）<td>新年会</table>',
    ['2024-04-08 | 入学式', '2024-04-15 | 花見会', '2025-01-09 | 新年会'],
  ],
  [
    'months alone',
    '<h2>2024年度</h2><ul><li>4月：新入生歓迎会<li>2月：卒論発表会</ul>',
    ['2024-04 | 新入生歓迎会', '2025-02 | 卒論発表会'],
  ],
  [
    'a column for the last day',
    '<table><tr><th>From<th>To<th>Event<tr><td>2025-03-03<td>2025-03-05<td>Spring school<tr><td>2025-04-04<td>2025-04-06<td>Summer camp</table>',
    ['2025-03-03 | 2025-03-05 | Spring school', '2025-04-04 | 2025-04-06 | Summer camp'],
  ],
  [
    'a column for the end of the time',
    '<table><tr><th>Date<th>Start<th>End<th>Title<tr><td>2025-03-03<td>10:00<td>12:00<td>Pond walk</table>',
    ['2025-03-03 | 10:00-12:00 | Pond walk'],
  ],
  [
    'a time element',
    '<ul><li><time datetime="2025-05-05">Monday</time> Pond walk<li><time datetime="2025-05-19T10:00">19th</time> Spring fair</ul>',
    ['2025-05-05 | Pond walk', '2025-05-19 | Spring fair'],
  ],
])('%s', (_, html, records) => {
  expect(events(html)).toEqual({ records, messages: [] })
})

test("an event's address is the link on its title, or else on an icon", () => {
  const html = `<h2>Talks</h2><table><tr><th>Date<th>Title<th>Speaker<th>
    <tr><td>2025-03-03<td><a href="frost/">Lichens in the frost</a><td><a href="//ines.example/">Ines Varga</a><td>
    <tr><td>2025-03-10<td>What is a spore?<td>Tom Ekdal<td><a href="spore/" class="fa fa-link"></a></table>`
  expect(events(html, ['url', 'section']).records).toEqual(['/frost/ | Talks', '/spore/ | Talks'])
})

test('an item without a date draws a warning', () => {
  const { records, messages } = events('<ul><li>May 5, 2025: Pond walk<li>Soon: Spring fair</ul>', ['title'], {
    select: 'ul',
  })
  expect(records).toEqual(['Pond walk'])
  expect(messages).toEqual([expect.stringContaining('no-date: “Soon: Spring fair” has no date')])
})
