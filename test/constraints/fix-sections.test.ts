import { describe, expect, test } from 'vitest'
import { byTitle, comment, expectFix, expectRefusal, fixed, inclusion, list, PAPERS, paper } from './fixing.ts'

const ENTRIES = PAPERS.replace('#li', '#entry')
const ROWS = PAPERS.replace('#li', '#record')
const [owls, terns, auks] = [paper('Owls', 2007), paper('Terns', 2008), paper('Auks', 2005)]
const [moss, tides] = [paper('Moss', 2006), paper('Tides', 2004)]

describe('a year that has no heading gets one like its neighbour’s', () => {
  const from = list(PAPERS, owls, auks, terns)
  const ul = `<ul parselet="${PAPERS}">`

  test.each([
    ['lists of their own', '', (y, it) => `<h2 id="y${y}">${y}</h2>\n${ul}\n <li>${it}</li>\n</ul>`, '\n\n', ''],
    [
      'one annotation',
      `<div parselet="${PAPERS}">\n`,
      (y, it) => `<h3>${y}年度</h3><ol><li>${it}</ol>`,
      '\n',
      '\n</div>',
    ],
    ['anchors', '', (y, it) => `<a name="${y}"></a>\r\n<h2>Papers of ${y}</h2>${ul}<li>${it}</ul>`, '\r\n', '\r\n'],
    ['bold lines', `<div parselet="${PAPERS}">`, (y, it) => `<b>${y}</b><ol><li>${it}</ol>`, '', '</div>'],
    ['wrappers', '', (y, it) => `<details><summary>${y}</summary>${ul}<li>${it}</ul></details>`, '\n', ''],
    [
      'sections with a link to the top',
      '',
      (y, it) => `<section><h2>${y}</h2>${ul}<li>${it}</ul><a href="#">Top</a></section>`,
      '\n',
      '',
    ],
    ['eras', '', (y, it) => `<h2>平成${y - 1988}年度</h2>${ul}<li>${it}</ul>`, '\n', ''],
    ['both calendars', '', (y, it) => `<h2>${y}年（平成${y - 1988}年）</h2>${ul}<li>${it}</ul>`, '\n', ''],
    ['annotated wrappers', '', (y, it) => `<div parselet="${PAPERS}"><h2>${y}</h2><ul><li>${it}</ul></div>`, '\n', ''],
    ['outer items', `<ul parselet="${ENTRIES}">\n`, (y, it) => `<li>${y}<ul><li>${it}</li></ul></li>`, '\n', '\n</ul>'],
    ['paragraphs', `<div parselet="${ENTRIES}">\n`, (y, it) => `<h2>${y}</h2>\n<p>${it}</p>`, '\n', '\n</div>'],
    [
      'rows',
      `<table parselet="${ROWS}">\n`,
      (y, it) => `<tr><th colspan=2>${y}</th></tr>\n<tr><td>${it.replace('</cite> ', '</cite></td><td>')}</td></tr>`,
      '\n',
      '\n</table>',
    ],
  ])('HTML, %s', (_, open, year, gap, close) => {
    const above = `⟦${year(2008, terns)}${gap}${year(2007, owls)}${gap}⟧`
    const marked = `${open}${above}${year(2006, moss)}⟦${gap}${year(2005, auks)}⟧${gap}${year(2004, tides)}${close}`
    return expectFix(from, 'to/index.html', marked, byTitle)
  })

  test('Markdown, oldest first, with several entries', () => {
    const year = (y, ...items) => `## ${y}\n\n${comment(PAPERS)}${items.map((it, at) => `${at + 1}. ${it}`).join('\n')}`
    const gulls = paper('Gulls', 2007)
    const added = `⟦\n\n${year(2007, owls, gulls)}\n\n${year(2008, terns)}⟧`
    const marked = `# Papers\n\n${year(2004, tides)}\n\n${year(2006, moss)}${added}\n\nWrite to us.\n`
    return expectFix(list(PAPERS, terns, owls, gulls), 'to/index.md', marked, byTitle)
  })

  test('Markdown, in the items of one list', () => {
    const year = (y, it) => `- ${y}\n  - ${it}`
    const marked = `${comment(ENTRIES)}⟦${year(2007, owls)}\n⟧${year(2006, moss)}⟦\n${year(2005, auks)}⟧\n${year(2004, tides)}\n`
    return expectFix(list(PAPERS, owls, auks), 'to/index.md', marked, byTitle)
  })

  test('a lone year, in a new era', () =>
    expectFix(
      list(PAPERS, paper('Owls', 2020)),
      'to/index.html',
      `⟦<h2>令和２年</h2>${list(PAPERS, paper('Owls', 2020))}\n⟧<h2>平成３０年</h2>${list(PAPERS, paper('Moss', 2018))}`,
      byTitle,
    ))

  test('a lone year, in full-width digits, whose id and start are its own', () =>
    expectFix(
      list(PAPERS, owls),
      'to/index.html',
      `<div parselet="${PAPERS}">⟦<h2>２００７年</h2><ol><li>${owls}</ol>⟧<h2 id=new>２００６年</h2><ol start=4><li>${moss}</ol></div>`,
      byTitle,
    ))

  test('under the kind that it has at home, though every kind has only one year', () =>
    expectFix(
      `<h2>Talks</h2>${list(PAPERS, owls)}`,
      'to/index.html',
      `<h2>Books</h2><h3>2006</h3>${list(PAPERS, moss)}<h2>Talks</h2>⟦<h3>2007</h3>${list(PAPERS, owls)}⟧<h3>2006</h3>${list(PAPERS, paper('Dunes', 2006))}`,
      byTitle,
    ))

  test('an empty list that waits for it is used', () =>
    expectFix(
      list(PAPERS, owls),
      'to/index.html',
      `<div parselet="${PAPERS}"><h2>2007</h2><ul>⟦<li>${owls}</li>⟧</ul><h2>2006</h2><ul><li>${moss}</ul><ul></ul></div>`,
      byTitle,
    ))

  test.each([
    ['<h2>2007</h2><p>Soon.</p><h2>2006</h2>', 'the heading for 2007 has no list under it'],
    ['<h2>2006</h2><p>In 2006 we moved.</p>', 'the list has no heading for 2007'],
    ['<h2>2006</h2><p>A good year.</p>', 'the list has no heading for 2007, and that of 2006 cannot be copied'],
    ['<h2>2006 (1 paper)</h2>', 'the list has no heading for 2007'],
  ])('nothing is made up after %s', (lead, why) =>
    expectRefusal({ 'from/index.html': list(PAPERS, owls), 'to/index.html': lead + list(PAPERS, moss) }, byTitle, why),
  )
})

describe('numbers that were typed', () => {
  const from = list(PAPERS, `[1] ${owls}`, `[2] ${terns}`)
  const ul = `<ul parselet="${PAPERS}">`

  test.each([
    ['upwards', `${ul}<li>[8] ${tides}<li>[9] ${moss}⟦<li>[10] ${owls}<li>[11] ${terns}⟧</ul>`],
    ['downwards', `${ul}⟦<li>(J4) ${terns}<li>(J3) ${owls}⟧<li>(J2) ${moss}<li>(J1) ${tides}</ul>`],
    [
      'through the years',
      `⟦<h2>2008</h2>${ul}<li>4. ${terns}</ul>\n<h2>2007</h2>${ul}<li>3. ${owls}</ul>\n⟧<h2>2006</h2>${ul}<li>2. ${moss}</ul><h2>2004</h2>${ul}<li>1. ${tides}</ul>`,
    ],
    [
      'from 1 in each year',
      `⟦<h2>2008</h2>${ul}<li>1. ${terns}</ul>\n<h2>2007</h2>${ul}<li>1. ${owls}</ul>\n⟧<h2>2006</h2>${ul}<li>1. ${moss}</ul><h2>2004</h2>${ul}<li>1. ${tides}</ul>`,
    ],
    [
      'in a column',
      `<table parselet="${ROWS}"><tr><td>1<td>${tides}<tr><td>2<td>${moss}⟦<tr><td>3<td>${owls}<tr><td>4<td>${terns}⟧</table>`,
    ],
  ])('go on %s', (_, marked) => expectFix(from, 'to/index.html', marked, byTitle))

  test('go on in Markdown', () =>
    expectFix(list(PAPERS, owls), 'to/index.md', `${comment(PAPERS)}- 1\\. ${moss}⟦\n- 2\\. ${owls}⟧\n`, byTitle))

  test('are never changed', async () => {
    const to = list(PAPERS, `[1] ${tides}`, `[2] ${moss}`)
    const { left, text } = await fixed({ 'from/index.html': list(PAPERS, auks, owls), 'to/index.html': to }, byTitle)
    expect(left).toEqual([expect.stringContaining('Not fixed: the list is numbered by hand')])
    expect(text('to/index.html')).toBe(list(PAPERS, `[1] ${tides}`, `[2] ${moss}`, `[3] ${owls}`))
  })
})

test('two entries do not show an order in their later fields', () => {
  const by = 'papers:/{paper:#li/[by:_val(#css(b)), title:_val(#css(cite))]}'
  const item = (title) => `<li><b>Oda</b> <cite>${title}</cite></li>`
  const ul = `<ul parselet="${by}">`
  return expectFix(
    `${ul}${item('Moss')}</ul>`,
    'to/index.html',
    `${ul}${item('Auks')}${item('Owls')}⟦${item('Moss')}⟧</ul>`,
    byTitle,
  )
})

test('one stray entry does not hide the order of a long list', () => {
  const items = [1999, 1998, 1990, 1997, 1996, 1995, 1994, 1993].map((year) => `<li>${paper('Notes', year)}`)
  return expectFix(
    list(PAPERS, owls),
    'to/index.html',
    `<ul parselet="${PAPERS}">⟦<li>${owls}⟧${items.join('')}</ul>`,
    byTitle,
  )
})

test('a fiscal year is told by the heading at home, or by the month', async () => {
  const page = (expression, newer, older) =>
    `<h2>2007年度</h2><ul parselet="${expression}">${newer}</ul><h2>2006年度</h2><ul parselet="${expression}">${older}</ul>`
  const marked = page(PAPERS, `<li>${terns}`, `<li>${moss}⟦<li>${owls}⟧`)
  await expectFix(`<h2>平成18年度</h2>${list(PAPERS, owls)}`, 'to/index.html', marked, byTitle)
  const dated = PAPERS.replaceAll('year', 'date')
  const march = paper('Owls', '2007年3月')
  await expectFix(
    list(dated, march),
    'to/index.html',
    page(dated, `<li>${terns}`, `<li>${moss}⟦<li>${march}⟧`),
    byTitle,
  )
})

describe('a translated page', () => {
  const ul = (...items) =>
    `<ul parselet="${PAPERS}">${items.map((it) => (it.includes('<li>') ? it : `<li>${it}</li>`)).join('')}</ul>`
  const [dunes, lichen] = [paper('Dunes', 2003), paper('Lichen', 2001)]

  test('gets an entry in the same section and place, though its headings differ', () =>
    expectFix(
      `<h2>Books</h2>${ul(terns, auks)}<h2>Talks</h2>${ul(lichen, tides, owls, moss, dunes)}`,
      'to/index.html',
      `<h2>著書</h2>${ul(terns, auks)}<h2>講演</h2>${ul(`⟦<li>${lichen}</li>⟧`, tides, `⟦<li>${owls}</li>⟧`, moss, dunes)}`,
      byTitle,
    ))

  test('but a single list is no twin of one section', () =>
    expectRefusal(
      {
        'from/index.html': ul(terns, owls, auks),
        'to/index.html': `<h2>Books</h2>${ul(terns, auks)}<h2>Talks</h2>${ul(moss)}`,
      },
      byTitle,
      'it is unclear under which heading',
    ))
})

test('a row that is no entry does not part a table into sections', () => {
  const row = (date, title) => `<tr><td>${date}</td><td>${title}</td></tr>\n`
  const table = (...rows) =>
    `<table parselet="talks:/{talk:#css(tr:has(i))/[date:_val(#cell), title:_val(#cell)]}">\n${rows.join('')}</table>`
  const added = row('2024-05-17', '<i>Owls</i>')
  const marked = table(
    row('2024-05-03', '<i>Moss</i>'),
    row('2024-05-10', 'No talk'),
    row('2024-05-12', '<i>Tides</i>'),
    `⟦${added}⟧`,
  )
  return expectFix(table(added), 'to/index.html', marked, { rule: inclusion('talk', { key: 'title' }) })
})
