import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fittingExpressions, suggest } from '../../plugin/authoring/suggest/index.ts'
import { attributeFor } from '../../plugin/authoring/suggest/text.ts'
import { verbatimRendering } from '../../plugin/html/rendering.ts'
import { parselet } from '../support/command.ts'
import { extract } from '../support/extract.ts'
import { folderOf } from '../support/folder.ts'

const suggestions = (html, select) => suggest({ rendering: verbatimRendering('/', 'page.html', html) }, select, {})
const list = (...items) => `<ul>${items.map((item) => `<li>${item}</li>`).join('')}</ul>`
const table = (...rows) => `<table>${rows.map((row) => `<tr>${row}`).join('')}</table>`
const shown = ({ label, value, children }) =>
  children.length > 0 ? children.map(shown).join('; ') : `${label}=${value}`

/** Runs the first suggestion as a user would, on the whole page, and shows its records. */
function firstRecords(html) {
  const [{ select, expression, records }] = suggestions(html)
  const { page, reasons } = extract(html, expression, { select })
  expect(reasons, expression).toEqual([])
  expect(page.data.map(({ children }) => children.length)).toEqual([records.length])
  return page.data[0].children.map(shown)
}

const PAPERS = list(
  'O. Quill and B. Hollen, “Moss on the north wall,” Bryology Notes, pp. 1–9, 2021.',
  'I. Verne, “A ledger of lost kites,” Field Letters, pp. 10–19, 2018.',
)
const LINKS = list('<a href="https://a.example/">Atlas</a> – old charts', '<a href="https://t.example/">Tides</a>')
const NEWS = list('2023.1.9 New year hike', '2022.12.3 Moss walk')

test.each([
  ['#publications', PAPERS],
  ['#links', LINKS],
  ['#people', `<title>Members</title>${list('Ana Ruiz, professor', 'Tom Berg, student', 'Eva Lund, student')}`],
  [
    '#events',
    table(
      '<td>Date<td>Title<td>Speaker',
      '<td>2025/10/24<td>What is moss?<td>Ana Ruiz',
      '<td>2025/11/07<td>Tides<td>Tom Berg',
    ),
  ],
  [
    '#events',
    list(
      'Date: June 25, 2026<br>Speaker: Ana Ruiz (North University)<br>Title: Moss on old walls',
      'Date: May 28, 2026<br>Speaker: Tom Berg (South College)<br>Title: Tide logs of the bay',
    ),
  ],
  ['#news', NEWS],
  ['#news', '<div>2023.1.9 Hike<br>2022.12.3 Walk<br>2022.11.1 Talk</div>'],
  ['#news', table('<td>2023.1.9<td>Hike', '<td>2022.12.3<td>Walk')],
  [
    '#news',
    list(
      'Jan 9, 2023: Oda Quill, our newest student, gave a talk at the Bryology Workshop.',
      'Dec 3, 2022: Bram Hollen and Ines Verne won the poster prize, congratulations!',
    ),
  ],
])('%s is proposed where it fits', (expression, html) => {
  expect(suggestions(html)).toMatchObject([{ expression }])
})

test.each([
  [list('apple, 10', 'peach, 1,200'), 'name=apple; number=10', 'name=peach; number=1200'],
  [list('apple 10', 'white peach 3.5'), 'name=apple; number=10', 'name=white peach; number=3.5'],
  [
    list('Oda Quill (professor) oda@lab.example', 'Bram Hollen (student) bram@lab.example'),
    'name=Oda Quill; text=professor; email=oda@lab.example',
    'name=Bram Hollen; text=student; email=bram@lab.example',
  ],
  [list('佐藤美香（教授）', '山田太郎（修士2年）'), 'name=佐藤美香; role=教授', 'name=山田太郎; role=修士2年'],
  [list('Oda Quill (on leave)', 'Bram Hollen'), 'name=Oda Quill; note=on leave', 'name=Bram Hollen'],
  [
    list('9:30 Opening – Oda Quill', '10:00-10:45 Moss – Bram Hollen'),
    'time=9:30; text=Opening; text2=Oda Quill',
    'time=10:00-10:45; text=Moss; text2=Bram Hollen',
  ],
  [
    list('Oda, Room: 101, Phone: 22-1', 'Bram, Room: 7, Phone: 23-4'),
    'name=Oda; room=101; phone=22-1',
    'name=Bram; room=7; phone=23-4',
  ],
  [
    list('“Kites” by Verne | 2018', '“Moss” by Quill | 2021'),
    'title=Kites; text=by Verne; year=2018',
    'title=Moss; text=by Quill; year=2021',
  ],
  [
    '<h3>Can I join?</h3><p>Yes, on any Monday.</p><h3>What does it cost?</h3><p>Nothing.</p>',
    'question=Can I join?; answer=Yes, on any Monday.',
    'question=What does it cost?; answer=Nothing.',
  ],
  [
    table('<th>Prize<th>Winner', '<td>Gold<td>Owls (North)', '<td>Silver<td>Foxes (South)'),
    'prize=Gold; winner=Owls; winner-note=North',
    'prize=Silver; winner=Foxes; winner-note=South',
  ],
  [list('Tea: $3.50', 'Cake: $4'), 'name=Tea; text=$3.50', 'name=Cake; text=$4'],
  [list('apple', 'peach'), 'item=apple', 'item=peach'],
  ['<dl><dt>Moss<dd>green<dt>Kite<dd>red</dl>', 'term=Moss; text=green', 'term=Kite; text=red'],
  [
    table('<th>Item<th>Price (¥)<th>In / out', '<td>tea<td>1,200<td>in', '<td>cake<td><td>out'),
    'item=tea; price=1200; in-out=in',
    'item=cake; in-out=out',
  ],
  [table('<td>Item<td>Price', '<td>tea<td>3', '<td>cake<td>4'), 'item=tea; price=3', 'item=cake; price=4'],
  [table('<th>a)<th>2nd', '<td>tea<td>007', '<td>cake<td>4'), 'a=tea; n2nd=007', 'a=cake; n2nd=4'],
  [
    table('<td>tea<td>hot', '<td><img src=x width=1><td>', '<td>cake<td>cold'),
    'column1=tea; column2=hot',
    'column1=cake; column2=cold',
  ],
  [
    table('<td><th>Owls<th>Foxes', '<th>Owls<td><td>2-1', '<th>Foxes<td>1-2<td>'),
    'team=Owls; opponent=Foxes; result=2-1',
    'team=Foxes; opponent=Owls; result=1-2',
  ],
  [
    table('<th>Time<th>Mon<th>Tue', '<td>9:00<td>Moss<td>', '<td>10:00<td><td>Kites'),
    'time=9:00; column=Mon; text=Moss',
    'time=10:00; column=Tue; text=Kites',
  ],
  [
    `<div class="member"><img src="o.jpg"><h3 class="name">Oda</h3><p class="role">Professor</p><p>Moss</p></div>
     <div class="member"><img src="b.jpg"><h3 class="name">Bram</h3><p class="role">Student</p><p>Tides</p></div>`,
    'image=/o.jpg; name=Oda; role=Professor; text=Moss',
    'image=/b.jpg; name=Bram; role=Student; text=Tides',
  ],
  [
    list(
      '<span class="name">Oda</span> <span class="room">A 1</span>',
      '<span class="name">Bram</span> <span class="room">B 2</span>',
    ),
    'name=Oda; room=A 1',
    'name=Bram; room=B 2',
  ],
])('%s', (html, ...records) => {
  expect(firstRecords(html)).toEqual(records)
})

test('cards are named after their class, across the rows of a grid', () => {
  const card = (name) => `<div class="person"><h3 class="name">${name}</h3><p class="role">Student</p></div>`
  const row = (...names) => `<div class="row">${names.map(card).join('')}</div>`
  const [{ records }] = suggestions(row('Oda', 'Bram') + row('Ines', 'Mika'))
  expect(records.map(({ label, children }) => `${label} ${children[0].value}`)).toEqual([
    'person Oda',
    'person Bram',
    'person Ines',
    'person Mika',
  ])
})

test('a card has a node for each part that most cards have, named after a class or a tag', () => {
  const card = (more) => `<div class="card"><div><h3>Ash</h3><span class="room">B203</span></div>${more}</div>`
  const tags = '<span class="tag">tides</span><span class="tag">mud</span>'
  const tagged = 'title=Ash; room=B203; tag=tides; tag=mud'
  expect(firstRecords(card(tags) + card(tags) + card(''))).toEqual([tagged, tagged, 'title=Ash; room=B203'])
})

test('classes that no other card has do not split a list', () => {
  const post = (classes) => `<article class="${classes}"><h2>Ebb</h2><time>May</time></article>`
  expect(firstRecords(['post-1 active', 'post-2 active', 'pinned'].map(post).join(''))).toHaveLength(3)
})

test.each(['w-1/2', 'md:card', '2col', '-3d', '会員'])('the selector for the class %s finds its cards', (name) => {
  const html = `<div class="${name}"><h3>Ash</h3><p class="room">B203</p></div>`.repeat(2)
  expect(suggestions(html)[0].expression).toContain('#css(div.')
  expect(firstRecords(html)).toEqual(['title=Ash; room=B203', 'title=Ash; room=B203'])
})

test('navigation and prose are passed over, and the largest list comes first', () => {
  const menu = list('<a href="/">Home</a>', '<a href="/people/">People</a>')
  const prose = '<div><p>We study moss, mostly.</p><p>It grows slowly, we find.</p><p>Come, and see.</p></div>'
  const html = `<nav>${LINKS}</nav><div id="sideMenu">${LINKS}</div>${menu}
    <div class="has-sidebar">${prose}<div id="new">${NEWS}</div>${PAPERS}</div><footer>${LINKS}</footer>`
  expect(suggestions(html).map(({ select, expression }) => [select, expression])).toEqual([
    ['div.has-sidebar > ul', '#publications'],
    ['#new > ul', '#news'],
  ])
  expect(suggestions(html, 'nav ul')).toMatchObject([{ select: 'nav > ul', expression: '#links' }])
})

test('the sections of a text are not cards, and hide no list', () => {
  const section = (body) => `<div class="part"><h2>Part</h2><div class="body">${body}</div></div>`
  const html = section('<p>Moss.') + section(`<p>${'It grows. '.repeat(60)}${NEWS}`) + section('<p>Kites.')
  expect(suggestions(html)).toMatchObject([{ expression: '#news' }])
})

test('lists of one kind share an expression, also inside a table that lays out the page', () => {
  const html = table(`<td><a href="/">Home</a><td id="main"><h2>2021</h2>${PAPERS}<h2>2018</h2>${PAPERS}`)
  expect(suggestions(html)).toMatchObject([{ select: '#main', expression: '#publications', records: { length: 4 } }])
})

test('a Markdown page with many lists of one kind gets one proposal, for the configuration', async () => {
  const section = (name) =>
    `## ${name}\n\n- [${name} atlas](https://a.example/${name}) - Old.\n- [More](https://b.example/${name})\n\n`
  const cwd = folderOf({
    'links.md': `- [Maps](#maps)\n- [Tides](#tides)\n\n${['Maps', 'Tides', 'Birds'].map(section).join('')}`,
  })
  const { stdout } = await parselet(['suggest', 'links.md'], { cwd })
  expect(stdout.match(/^links\.md.*/gm)).toEqual(['links.md: body, 6 entries'])
  expect(stdout).toContain('parselet: "#links" }]')
})

test('a fitting expression is for the whole page, and only for a list that is sure', () => {
  const fits = (html) => fittingExpressions({ rendering: verbatimRendering('/', 'page.html', html) })
  const years = `<title>Publications</title><h2>2021</h2>${PAPERS}<h2>2018</h2>${PAPERS}`
  expect(fits(`${years}<h2>Friends</h2>${LINKS}`)).toEqual([{ parselet: '#publications', select: 'body', count: 4 }])
  const one = list('O. Quill, “Moss on the north wall,” Bryology Notes, pp. 1–9, 2021.')
  expect(fits(`<h1>Oda Quill</h1><h2>Publications</h2>${one}`)).toMatchObject([{ parselet: '#publications', count: 1 }])
  expect(fits(`<h2>Awards</h2>${NEWS}${NEWS}`)).toEqual([])
})

test('whatever the entries hold, the pasted attribute reads them without an error', () => {
  const text = fc.array(
    fc.constantFrom(...'a|Bc|1|2020| |, |:|"|\'|(|)|[|]|#|_|/|\\|-|；|&amp;lt|é|語|<br>'.split('|')),
    { minLength: 1, maxLength: 6 },
  )
  const property = fc.property(
    fc.array(
      text.map((parts) => parts.join('')),
      { minLength: 4, maxLength: 4 },
    ),
    fc.boolean(),
    ([a, b, c, d], isTable) => {
      const html = isTable ? table(`<th>${a}<th>${b}`, `<td>x${c}<td>${d}`) : list(`x${a}: ${b}${c}`, `x${a}: ${b}${d}`)
      const [{ expression, records }] = suggestions(html)
      const { page, messages } = extract(html.replace('>', () => ` ${attributeFor(expression)}>`))
      expect(
        messages.filter(({ fatal }) => fatal),
        html,
      ).toEqual([])
      expect(page.data[0].children.map(shown), html).toEqual(records.map(shown))
    },
  )
  fc.assert(property, { seed: 5, numRuns: 200 })
})

test('the command prints JSON, and for Markdown a comment that works', async () => {
  const markdown = '---\ntitle: Stock\n---\n# Stock\n\n- apple, 10\n- peach, 3\n'
  const cwd = folderOf({ 'stock.md': markdown, 'news.html': NEWS })
  const json = await parselet(['suggest', 'news.html', '--format', 'json'], { cwd })
  expect(JSON.parse(json.stdout)).toEqual([{ select: 'ul', parselet: '#news', records: 2 }])
  const { stdout } = await parselet(['suggest', 'stock.md'], { cwd })
  expect(stdout).toContain('above line 6:')
  const annotated = folderOf({ 'stock.md': markdown.replace('- apple', `${/<!--.*-->/.exec(stdout)}\n- apple`) })
  expect((await parselet(['extract', 'stock.md'], { cwd: annotated })).stdout).toContain('<number>10</number>')
})

test.each([
  [[], 0, 'Found no list'],
  [['--select', 'ul'], 1, 'Expected an element that `ul` matches'],
  [['--select', 'ul['], 2, '--select: Expected a CSS selector'],
])('with nothing to propose, it says why: %j', async (args, status, message) => {
  const result = await parselet(['suggest', '-', ...args], { cwd: folderOf(), input: '<p>Hello.' })
  expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(message) })
})

const card = (name, role) =>
  `<div class="member"><div class="photo"><img src="/p.jpg"></div><h3>${name}</h3><p class="role">${role}</p></div>`

test.each([
  [
    'lists under headings',
    `<h2>A</h2>${list('Oda Quill (M2)', 'Bram Hollen (M1)')}<h2>B</h2>${list('Ines Verne (B4)')}`,
    [
      'name=Oda Quill; text=M2; section=A',
      'name=Bram Hollen; text=M1; section=A',
      'name=Ines Verne; text=B4; section=B',
    ],
  ],
  [
    'tables with the same columns',
    `<h2>A</h2>${table('<th>Dish<th>Yen', '<td>Soba<td>900')}${list('Tax')}<h2>B</h2>${table('<th>Dish<th>Yen', '<td>Tea<td>200')}`,
    ['dish=Soba; yen=900; section=A', 'dish=Tea; yen=200; section=B'],
  ],
  [
    'a list for each term',
    '<dl><dt>Soba<dd>¥900</dl><dl><dt>Tea<dd>¥200</dl>',
    ['term=Soba; text=¥900', 'term=Tea; text=¥200'],
  ],
  [
    'cards in rows',
    `<div class="row">${card('Ash', 'Chair')}${card('Elm', 'Clerk')}</div><div class="row">${card('Oak', 'Cook')}${card('Yew', 'Guest')}</div>`,
    ['Ash; role=Chair', 'Elm; role=Clerk', 'Oak; role=Cook', 'Yew; role=Guest'].map(
      (text) => `image=/p.jpg; title=${text}`,
    ),
  ],
  [
    'rows under labels',
    table('<th colspan=2>Home', '<td>Owls<td>Foxes', '<th colspan=2>Away', '<td>Hares<td>Owls'),
    ['column1=Owls; column2=Foxes; section=Home', 'column1=Hares; column2=Owls; section=Away'],
  ],
  [
    'a timetable with two columns of times',
    table('<th>Hall<th>Annex<th>Mon<th>Tue', '<td>9:00<td>9:30<td>Moss<td>Kelp', '<td>10:00<td>10:30<td>Fern<td>Reed'),
    ['hall=9:00; annex=9:30; mon=Moss; tue=Kelp', 'hall=10:00; annex=10:30; mon=Fern; tue=Reed'],
  ],
])('one proposal reads all of %s', (_, html, wanted) => {
  expect(firstRecords(html)).toEqual(wanted)
})

test('people with pages of their own are not links, so that those without one are read too', () => {
  const person = (name) => `<a href="https://p.example/">${name}</a>（M2）`
  const html = list(...['山田 太郎', '佐藤 花子', '鈴木 一郎', '田中 次郎'].map(person), '高橋 三郎（M1）')
  expect(firstRecords(html).at(-1)).toBe('name=高橋 三郎; role=M1')
})

test('a date that the page leaves unclear is reported with the proposal', async () => {
  const input = list('2020.1.9 Hike', '2020.2.9 Walk', '4/3/2020 Talk')
  const { stdout } = await parselet(['suggest', '-'], { cwd: folderOf(), input })
  expect(stdout).toContain('parselet="#news"')
  expect(stdout).toContain('1 message, such as: “4/3/2020” may be')
})

test('no proposal uses a name that the site has given a meaning of its own', () => {
  const html = `<h1>Members</h1>${list('Oda Quill, Professor', 'Pim Sarro, PhD student', 'Ana Ruiz, Postdoc')}`
  const first = (options) => suggest({ rendering: verbatimRendering('/', 'page.html', html) }, undefined, options)[0]
  expect(first({}).expression).toBe('#people')
  expect(first({ patterns: { people: ['Oda'] } }).expression).toMatch(/^items:/)
})
