import { describe, expect, test } from 'vitest'
import { extract } from '../support/extract.ts'
import { styles, unseen } from './marked.mjs'
import { listOf, paperOf, publications } from './papers.ts'

describe('styles', () => {
  test.each(styles)('$html', ({ html, fields }) => expect(paperOf(html)).toMatchObject(fields))

  test('few entries that are read rightly draw a warning, though they are hard ones and stand alone', () => {
    const warned = styles.filter(({ html }) => publications(listOf(html)).messages.length > 0)
    expect(warned.length / styles.length).toBeLessThan(0.07)
  })

  test('of entries that the tagger was not trained on, most are right, and most of the others draw a warning', () => {
    const readings = unseen.map(({ html, fields }) => {
      const { papers, messages } = publications(listOf(html))
      const isRight = papers[0].title === fields.title && String(papers[0].authors) === String(fields.authors)
      return { isRight, isWarned: messages.length > 0 }
    })
    const misread = readings.filter(({ isRight }) => !isRight)
    expect(misread.length / unseen.length).toBeLessThan(0.15)
    expect(misread.filter(({ isWarned }) => isWarned).length / misread.length).toBeGreaterThan(0.5)
  })
})

describe('the two kinds that punctuation cannot split', () => {
  test.each([
    ['霧沢灯子, 雨宮柊: Tidy: 潮位記録の整理, 港湾学会論文誌, 2006.', 'Tidy: 潮位記録の整理'],
    ['O. Kirisawa, H. Amemiya: Tidy: Keeping Tide Logs, Proc. of DEWS, 2006.', 'Tidy: Keeping Tide Logs'],
    ['霧沢灯子, 雨宮柊, 潮位の記録, 整理, および公開, 港湾学会論文誌, 2006.', '潮位の記録, 整理, および公開'],
    [
      'O. Kirisawa, H. Amemiya, Keeping, Sorting, and Sharing Logs, Proc. of DEWS, 2006.',
      'Keeping, Sorting, and Sharing Logs',
    ],
  ])('%s', (entry, title) => {
    const paper = paperOf(entry)
    expect([paper.authors.length, paper.title, paper.year]).toEqual([2, title, '2006'])
  })
})

describe('details', () => {
  const detailsOf = (rest) => paperOf(`K. Imai and A. Ruiz, “Waves since 1850,” ${rest}`, { url: '/lab/' })

  test.each([
    ['Coastal Studies, vol. 1999, pp. 2001-2010, 2017.', { year: '2017', pages: '2001-2010' }],
    ['Proc. OCEANS 2016, pp. 611-21, Jan. 2017.', { year: '2017', pages: '611-621' }],
    ['Proc. OCEANS 2016.', { year: '2016' }],
    ["Proc. OCEANS'16, Kiel.", { year: '2016' }],
    ['Proc. OCEANS ’98.', { year: '1998' }],
    ["Proc. OCEANS'16, Jan. 2017.", { year: '2017' }],
    ['海の研究, 12-34頁, 平成18年.', { year: '2006', pages: '12-34' }],
    ['Coastal Studies (accessed 3 May 2020), 2017.', { year: '2017' }],
    ['Coastal Studies, 2017. doi:10.1000/cs.2019(4).', { year: '2017', doi: '10.1000/cs.2019(4)' }],
    ['Coastal Studies. <a href="https://doi.org/10.1000/a%2Fb">DOI</a>', { doi: '10.1000/a/b' }],
    ['Coastal Studies. <a href="#top">top</a> <a href="waves.pdf">pdf</a>', { url: '/lab/waves.pdf' }],
    ['Coastal Studies. https://example.org/waves.', { url: 'https://example.org/waves' }],
  ])('%s', (rest, details) => expect(detailsOf(rest)).toMatchObject(details))

  test.each([
    'Coastal Studies, in press.',
    'Wave Meeting, 2D2-8, Kiel, May 19-20.',
    'Coastal Studies, vol. 31, no. 11-12.',
    'Wave Meeting, Kiel, March 3, 12.',
  ])('no year or pages are made up for %s', (rest) => {
    const { venue, year, pages } = detailsOf(rest)
    expect([typeof venue, year, pages]).toEqual(['string', undefined, undefined])
  })

  test('the link on the title comes before the others, and one on a name never counts', () => {
    const name = '<a href="/imai">K. Imai</a>'
    expect(paperOf(`<a href="/s">[slides]</a> ${name}, <a href="/p">Waves in a bay</a>, 2017.`).url).toBe('/p')
    expect(paperOf(`${name}, Waves in a bay, 2017.`).url).toBeUndefined()
  })
})

describe('a list', () => {
  const doubtful = 'Stone Soup, Ken Imai, Ana Ruiz, Coastal Studies, 2017.'
  const titleFirst = ['Waves in a bay', 'Sand on the move', 'Why ropes rot'].map(
    (title) => `${title}, Tom Berg, Eva Lund, Coastal Studies, 2016.`,
  )

  test('lends its style to an entry that could go either way', () => {
    const authorsFirst = titleFirst.map((entry) => entry.replace(/(.*?), (Tom Berg, Eva Lund)/, '$2, $1'))
    expect(publications(listOf(...authorsFirst, doubtful)).papers[3].title).not.toBe('Stone Soup')
    expect(publications(listOf(...titleFirst, doubtful)).papers[3]).toMatchObject({
      title: 'Stone Soup',
      authors: ['Ken Imai', 'Ana Ruiz'],
    })
  })

  test('may change its style halfway down', () => {
    const authorsFirst = ['Mud and its uses', 'A history of buoys'].map(
      (title) => `Berg T, Lund E. ${title}. Wear. 2015.`,
    )
    const { papers } = publications(listOf(...titleFirst, ...authorsFirst))
    expect(papers.map(({ authors }) => authors.length)).toEqual([2, 2, 2, 2, 2])
    expect(papers[4].title).toBe('A history of buoys')
  })

  test.each([
    [
      'a table',
      '<table><tr><th>No.<th>Authors<th>Title<th>Journal<th>Year',
      (n, a, t) => `<tr><td>${n}<td>${a}<td>${t}<td>Wear<td>2016`,
    ],
    ['a table, title first', '<table>', (_, a, t) => `<tr><td>2016<td>${t}<td>${a}<td>Wear`],
    ['a dl', '<dl>', (_, a, t) => `<dt>${t}<dd>${a}<dd>Wear, 2016`],
    ['a dl with keys', '<dl>', (n, a, t) => `<dt>[J${n}]<dd>${a}. ${t}. Wear, 2016.`],
    ['paragraphs', '', (n, a, t) => `<p>${n}. ${a}: ${t}, Wear (2016)`],
    ['lines', '<p>', (n, a, t) => `[${n}] ${a}, "${t}", Wear, 2016.<br>`],
    ['runs of lines', '<p>', (_, a, t) => `<b>${t}</b><br>${a}<br>Wear, 2016<br><br>`],
  ])('may be %s', (_, opening, entry) => {
    const titles = ['Waves in a bay', 'Sand on the move', '砂浜の侵食に関する研究']
    const authors = [['Tom Berg', 'Eva Lund'], ['K. Imai'], ['今井健', '小野亜美']]
    const html = titles.map((title, index) => entry(index + 1, authors[index].join(', '), title)).join('')
    expect(publications(opening + html).papers).toEqual(
      titles.map((title, index) => ({ authors: authors[index], title, venue: 'Wear', year: '2016', type: 'journal' })),
    )
  })

  test('gives each entry its heading', () => {
    const { papers } = publications(`<h2>Journals</h2>${listOf(titleFirst[0])}<h2>Talks</h2>${listOf(titleFirst[1])}`)
    expect(papers.map(({ section }) => section)).toEqual(['Journals', 'Talks'])
  })
})

describe('doubts', () => {
  test('an entry without a title is kept whole, with what else it has', () => {
    const entry = 'K. Imai and A. Ruiz, Phys. Rev. B 101, 014401 (2020).'
    const { papers, messages } = publications(`\n${listOf(entry)}`)
    expect(papers).toEqual([
      {
        authors: ['K. Imai', 'A. Ruiz'],
        title: entry,
        venue: 'Phys. Rev. B',
        year: '2020',
        volume: '101',
        pages: '014401',
        type: 'journal',
      },
    ])
    expect(messages).toMatchObject([{ ruleId: 'doubtful-citation', fatal: false, line: 2 }])
    expect(messages[0].reason).toContain('<cite>')
  })

  test('a close call names both titles, and <cite> settles it', () => {
    const entry = (title) => listOf(`I. Halvorsen, ${title}, Polar Record, 51, 2015, 100-110.`)
    expect(publications(entry('Ice, Wind, and Memory')).reasons[0]).toMatch(/as “.+”, but it could be “.+”/)
    const settled = publications(entry('<cite>Ice, Wind, and Memory</cite>'))
    expect([settled.papers[0].title, settled.reasons]).toEqual(['Ice, Wind, and Memory', []])
  })

  test('one cause draws one warning, and marks every entry that has it', () => {
    const entry = (page) => `K. Imai and A. Ruiz, Phys. Rev. B 101, ${page} (2020).`
    const { messages, page } = publications(listOf(entry('014401'), entry('024502'), entry('034603')))
    expect(messages).toHaveLength(1)
    expect(page.data[0].children.map(({ isDoubtful }) => isDoubtful)).toEqual([true, true, true])
  })

  test('a long name that the entries around it have too draws no warning', () => {
    const entry = (title) => `Rodrigo Alfonso Varela Montardez and Ida Norrel, “${title},” Roof Ecology, 2012.`
    expect(publications(listOf(entry('Moss on Slate'), entry('Gulls by Sound'))).reasons).toEqual([])
  })

  test('<cite> settles every doubt about a title', () => {
    const cited = [...styles, ...unseen].flatMap(({ cited }) => publications(listOf(cited)).reasons)
    expect(cited.filter((reason) => reason.includes('Put the title in'))).toEqual([])
  })

  test('<cite> and `names` together settle every doubt about a right reading', () => {
    const doubted = styles.filter(({ cited }) => publications(listOf(cited)).reasons.length > 0)
    expect(doubted.length).toBeGreaterThan(0)
    const left = doubted.flatMap(({ cited, fields }) => publications(listOf(cited), { names: fields.authors }).reasons)
    expect(left).toEqual([])
  })

  test.each(['K. Imai A. Ruiz, T. Berg', 'Ken Imai Ana Ruiz, Tom Berg'])(
    'a missing comma draws a warning: %s',
    (names) => {
      expect(publications(listOf(`${names}, “Waves in a bay”, Wear, 2017.`)).reasons).toEqual([
        expect.stringContaining('does not look like a name'),
      ])
    },
  )

  test('two works in one item draw a warning', () => {
    const entry = 'K. Imai, A. Ruiz, “Waves in a bay”, Wear, 2017.<br>T. Berg, E. Lund, “Sand on the move”, Wear, 2018.'
    expect(publications(listOf(entry)).reasons).toEqual([expect.stringContaining('it could be several')])
  })

  test('an entry without authors draws a warning only where the others have them', () => {
    const [unsigned, signed] = ['“Mud and its uses”, Wear, 2019.', 'K. Imai, “Waves in a bay”, Wear, 2017.']
    expect(publications(listOf(unsigned, unsigned, unsigned)).reasons).toEqual([])
    expect(publications(listOf(signed, unsigned, signed)).reasons).toEqual([expect.stringContaining('as not given')])
  })

  test("a site's names settle who the authors are", () => {
    const entry = listOf('Ken Imai, Ocean Storm, Counting gulls by ear, Bird Notes, 2019.')
    expect(publications(entry).papers[0].authors).toEqual(['Ken Imai'])
    expect(publications(entry, { names: ['Ocean Storm'] }).papers[0].authors).toEqual(['Ken Imai', 'Ocean Storm'])
  })

  test('a stray comma in `names` vouches for no initial', () => {
    const entry = 'On a question of Erdős, J. Number Theory 12 (1999), 1–20.'
    expect(paperOf(entry, { names: ['Imai,'] })).toMatchObject({ authors: [], title: 'On a question of Erdős' })
  })
})

test('#citation can be extended', () => {
  const { xml } = extract(listOf('K. Imai, “Waves”, 2017.'), 'paper:#li/[#citation, type:_const(talk)]')
  expect(xml).toBe(
    '<paper><authors><auth>K. Imai</auth></authors><title>Waves</title><year>2017</year><type>talk</type></paper>',
  )
})

test('each field points at its own characters', () => {
  const html = listOf('<u>今井　健</u>，A. M&uuml;ller：“波の<i>予測</i>法”，海の研究，２０１７．')
  const [authors, ...rest] = publications(html).page.data[0].children[0].children.filter(
    ({ label }) => label !== 'type',
  )
  const sources = [...authors.children, ...rest].map(({ origin }) => html.slice(origin.start, origin.end))
  expect(sources).toEqual(['<u>今井　健</u>', 'A. M&uuml;ller', '波の<i>予測</i>法', '海の研究', '２０１７'])
})

test('editors who follow the authors at once are no authors', () => {
  const html =
    '<b>Waves in a Shallow Bay</b>. Kaito Imai and Ana Ruiz. In Tom Berg, Eva A. Lund, Oda Quill, and Pim Sarro, editors, <em>Coasts and Tides</em>, pages 379--390, 2012.'
  expect(paperOf(html).authors).toEqual(['Kaito Imai', 'Ana Ruiz'])
})

test('a month is no page', () => {
  expect(
    paperOf('霧沢灯子, 雨宮柊, "潮位記録の整理," 港湾シンポジウム2021, オンライン, 9月, 2021.').pages,
  ).toBeUndefined()
})
