import { linkSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { loadSite } from '../../plugin/cli/site.ts'
import { Repair } from '../../plugin/io/fix.ts'
import { folderOf } from '../support/folder.ts'
import {
  byName,
  comment,
  configFile,
  expectFix,
  expectRefusal,
  fixed,
  inclusion,
  list,
  NAMES,
  repair,
} from './fixing.ts'

const PUBLICATIONS = comment('#publications')
const byIdentity = { rule: inclusion('paper') }
const [moss, herons] = [
  'O. Quill. “Moss on Old Walls.” *Field Notes*, 2024.',
  'O. Quill. “Counting Herons.” *Birds*, 2025.',
]
const markdownPages = (from, to) => ({ 'from/index.md': PUBLICATIONS + from, 'to/index.md': PUBLICATIONS + to })

describe('a Markdown item keeps its lines', () => {
  test.each([
    [
      'an inner list',
      `- ${herons}\n  * [slides](https://s.example/2)\n    * [part 2](/b)\n`,
      `\n2. ${herons}\n   * [slides](https://s.example/2)\n     * [part 2](/b)`,
    ],
    ['a second paragraph', `- ${herons}\n\n  Best _paper_ award.\n`, `\n2. ${herons}\n\n   Best _paper_ award.`],
    [
      'links that must be rebased',
      `- ${herons}\n\t1. [slides](s.pdf)\n\t2. [talk](t.mp4)\n`,
      `\n2. ${herons}\n   1. [slides](../from/s.pdf)\n   2. [talk](../from/t.mp4)`,
    ],
    ['a link that is defined elsewhere', `- ${herons} [pdf][1]\n\n[1]: /a.pdf\n`, `\n2. ${herons} [pdf](/a.pdf)`],
  ])('%s', async (_, from, added) => {
    const end = '\n\n[1]: /other.pdf\n'
    const { left, text } = await fixed(markdownPages(from, `1. ${moss}${end}`), byIdentity)
    expect([left, text('to/index.md')]).toEqual([[], `${PUBLICATIONS}1. ${moss}${added}${end}`])
  })

  test('from HTML, with a heading and a quotation', () =>
    expectFix(
      list(NAMES, '<h3>Oda</h3><blockquote><p>Quill</p></blockquote>'),
      'to/index.md',
      `${comment(NAMES)}- Pim⟦\n- ### Oda\n\n  > Quill⟧\n`,
      byName,
    ))

  test('from HTML, into a quotation', () =>
    expectFix(
      list(NAMES, '<p>Oda</p><p>Quill</p>'),
      'to/index.md',
      `> ${comment(NAMES)}> - Pim⟦\n> - Oda\n>\n>   Quill⟧\n`,
      byName,
    ))
})

describe('what an author withholds', () => {
  test('is not copied', async () => {
    const from = list(NAMES, 'Oda<span hidden> (leaving)</span><!-- in May -->').replace(
      '</ul>',
      '<li hidden>Eve</li></ul>',
    )
    const { text } = await fixed({ 'from/index.html': from, 'to/index.html': list(NAMES, 'Pim') }, byName)
    expect(text('to/index.html')).toBe(list(NAMES, 'Pim', 'Oda'))
  })

  test.each(['<li style="display: none">Oda</li>', '<!-- <li>Oda</li> -->'])('is not brought back: %s', (withheld) =>
    expectRefusal(
      {
        'from/index.html': list(NAMES, 'Oda'),
        'to/index.html': list(NAMES, 'Pim').replace('</ul>', `${withheld}</ul>`),
      },
      byName,
      'the list has it, but hidden or in a comment',
    ),
  )

  test('does not part a list into sections', async () => {
    const to = `<ul parselet="${NAMES}"><li>Pim<li hidden>Eve<li>Bram`
    const { text } = await fixed({ 'from/index.html': list(NAMES, 'Oda'), 'to/index.html': `${to}</ul>` }, byName)
    expect(text('to/index.html')).toBe(`${to}<li>Oda</ul>`)
  })
})

describe('the matcher', () => {
  const paper = (title, venue) => `- I. Norrel and L. Varno. “${title}.” ${venue}.\n`
  const [title, reworded] = ['the Pitch of a Slate Roof', 'a Roof’s Pitch'].map(
    (end) => `Speeding Up Moss Counts Using Regression of ${end}`,
  )
  const [talk, journal] = [
    '*Proc. Roofs 2016*, pp. 16-21, 2016',
    '*Journal of Roofs*, vol. 3, no. 2, pp. 101-130, 2018',
  ]

  test('lets a journal version join its conference paper', async () => {
    const { left, text } = await fixed(markdownPages(paper(title, journal), paper(title, talk)), byIdentity)
    expect([left, text('to/index.md')]).toEqual([[], PUBLICATIONS + paper(title, talk) + paper(title, journal)])
  })

  test('stops a reworded copy, also under a key', async () => {
    const byTitle = { rule: inclusion('paper', { key: 'title' }) }
    await expectRefusal(markdownPages(paper(title, talk), paper(reworded, talk)), byTitle, 'the list has “Speeding')
    await expectRefusal(markdownPages(paper(title, talk) + paper(reworded, talk), `- ${moss}\n`), byTitle, '“Speeding')
  })

  test('adds the copies of one work once', async () => {
    const files = {
      ...markdownPages(`- ${herons}\n`, `- ${moss}\n`),
      'from/b.md': `${PUBLICATIONS}- Quill, O. (2025). Counting herons. *Birds*.\n`,
    }
    const { left, text } = await fixed(files, byIdentity)
    expect([left, text('to/index.md').match(/herons/gi).length]).toEqual([[], 1])
  })
})

test('an entry is not written without a title that stands outside it', () => {
  const from =
    '<div parselet="papers:/{paper:#li/[title:_val(#heading), venue:_val(#v)]}"><h2>Owls</h2><ul><li>Birds</ul></div>'
  const to = list('papers:/{paper:#li/[title?:_val(#css(cite)), venue:_val(#v)]}', '<cite>Moss</cite> Ferns')
  return fixed({ 'from/index.html': from, 'to/index.html': to }, { rule: inclusion('paper', { key: 'venue' }) }).then(
    ({ text }) => expect(text('to/index.html')).toContain('<li><cite>Owls</cite> Birds</li>'),
  )
})

test('a second annotation may read the same rows', async () => {
  const table = (...rows) =>
    `<table parselet="#news">\n${rows.map(([date, text]) => `<tr><td>${date}</td><td><a href="/${text[0]}.html">${text}</a></td></tr>\n`).join('')}</table>`
  const rows = [
    ['2019/11/29', 'Moss walk'],
    ['2019/10/28', 'Tide talk'],
    ['2019/10/04', 'Owl night'],
  ]
  const config = { attach: [{ parselet: '#links' }], constraints: { rule: inclusion('item') } }
  const { left, text } = await repair(
    folderOf({
      'from/index.html': table(...rows),
      'to/index.html': table(rows[0], rows[2]),
      'parselet.config.js': `export default ${JSON.stringify(config)}`,
    }),
  )
  expect([left, text('to/index.html')]).toEqual([[], table(...rows)])
})

test('a file keeps its hard links', async () => {
  const folder = folderOf({
    ...configFile(byName),
    'from/index.html': list(NAMES, 'Oda'),
    'to/index.html': list(NAMES, 'Pim'),
  })
  linkSync(join(folder, 'to/index.html'), join(folder, 'twin.txt'))
  await repair(folder)
  expect(readFileSync(join(folder, 'twin.txt'), 'utf8')).toBe(list(NAMES, 'Pim', 'Oda'))
  expect(statSync(join(folder, 'to/index.html')).nlink).toBe(2)
})

test.each([
  ['into one list', (person) => [person, 'all']],
  ['into a list each', (person) => ['all', person]],
])('with a constraint for each of 30 people, the site is read again only once: %s', async (_, sides) => {
  const people = Array.from({ length: 30 }, (_, at) => `p${at}`)
  const on = (page, person) => ({
    pages: `/${page}.html`,
    select: page === 'all' && sides(person)[0] === 'all' ? `//name[starts-with(., "${person} ")]` : '//name',
  })
  const constraints = people.map((person) => [
    person,
    { each: on(sides(person)[0], person), in: on(sides(person)[1], person) },
  ])
  const folder = folderOf({
    ...configFile(Object.fromEntries(constraints)),
    ...Object.fromEntries(people.map((person) => [`${person}.html`, list(NAMES, `${person} moss`)])),
    'all.html': list(NAMES, ...people.map((person) => `${person} herons`)),
  })
  const { site, reopen } = await loadSite(folder)
  let readings = 0
  const fixing = new Repair(site, (texts) => {
    readings++
    return reopen(texts)
  })
  await fixing.run()
  expect([readings, [...fixing.added.values()].flat().length, fixing.site.check()]).toEqual([1, 30, []])
})

describe('a talk goes under its term or month', () => {
  const TALKS = 'talks:/{talk:#li/[date:_val(#date), title:_val(#css(i))]}'
  const byTitle = { rule: inclusion('talk', { key: 'title' }) }
  const talk = (date) => `<li>${date} <i>Talk of ${date}</i></li>`
  const section = (heading, ...items) =>
    `<h3>${heading}</h3><ul parselet="${TALKS}">${items.map((it) => (/^\d/.test(it) ? talk(it) : it)).join('')}</ul>\n`
  const added = (date) => `⟦${talk(date)}⟧`

  test.each([
    [
      'terms',
      '2024-03-05',
      section('Fall 2024', '2024-10-01') + section('Spring 2024', '2024-02-01', added('2024-03-05'), '2024-04-01'),
    ],
    [
      'a term that runs into January',
      '2024-01-10',
      section('Spring 2024', '2024-04-01') + section('Fall 2023', '2023-11-01', added('2024-01-10'), '2024-02-01'),
    ],
    [
      'terms that overlap',
      '2024-06-20',
      section('Spring 2024', '2024-03-01') + section('Summer 2024', added('2024-06-20'), '2024-07-01', '2024-08-01'),
    ],
    [
      'semesters',
      '2024-01-10',
      section('SS 2024', '2024-05-01') + section('WS 2023/24', '2023-11-01', added('2024-01-10')),
    ],
    [
      'months',
      '2024-03-05',
      section('March 2024', '2024-03-01', added('2024-03-05')) + section('April 2024', '2024-04-01'),
    ],
    [
      'terms under years',
      '2023-10-05',
      `<h2>2024</h2>${section('Fall', '2024-10-01')}<h2>2023</h2>${section('Fall', '2023-10-01', added('2023-10-05'))}${section('Spring', '2023-03-01')}`,
    ],
    [
      'a new month',
      '2024-05-05',
      `${section('MAR 2024', '2024-03-01') + section('APR 2024', '2024-04-01')}⟦${section('MAY 2024', '2024-05-05')}⟧`,
    ],
    [
      'a new month in German',
      '2024-03-05',
      `${section('April 2024', '2024-04-01')}⟦${section('März 2024', '2024-03-05')}⟧${section('Januar 2024', '2024-01-01')}`,
    ],
    [
      'a new month under its year',
      '2024-05-05',
      `<h2>2024年</h2>${section('3月', '2024-03-01') + section('4月', '2024-04-01')}⟦${section('5月', '2024-05-05')}⟧`,
    ],
    [
      'a new term',
      '2024-10-05',
      `⟦${section('Fall 2024', '2024-10-05')}⟧${section('Spring 2024', '2024-03-01')}${section('Fall 2023', '2023-10-01')}`,
    ],
  ])('%s', (_, date, marked) =>
    expectFix(`<ul parselet="${TALKS}">${talk(date)}</ul>`, 'to/index.html', marked, byTitle),
  )

  test.each([
    ['between two terms', section('Fall 2024', '2024-10-01') + section('Spring 2024', '2024-03-01')],
    ['under another day', section('1 July 2024', '2024-07-01') + section('3 June 2024', '2024-06-03')],
    ['under a month of another year', `<h2>2023</h2>${section('July', '2023-07-01')}${section('June', '2023-06-03')}`],
  ])('but not %s', (_, to) =>
    expectRefusal(
      { 'from/index.html': section('Talks', '2024-07-15'), 'to/index.html': to },
      byTitle,
      'the list has no heading for 2024-07',
    ),
  )
})

test.each(['- Oda {{ site.suffix }}', '\n-Oda'])('nothing is added to a list that may have lost it: %j', (lost) =>
  expectRefusal(
    { 'from/index.html': list(NAMES, 'Oda'), 'to/index.md': `${comment(NAMES)}- Pim\n${lost}\n` },
    byName,
    'a part of',
  ),
)
