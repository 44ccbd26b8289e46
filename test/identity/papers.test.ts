import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { compareTitles, Title } from '../../plugin/identity/papers/titles.ts'
import { compareVenues, venueOf } from '../../plugin/identity/papers/venues.ts'
import { queryWarnings } from '../../plugin/query/warnings.ts'
import { snapshotOf } from '../query/site.ts'
import { citations, scattered, WORKS, worksIn } from './site.ts'

const entry = (rest, title = 'Moss on Old Harbour Walls in Winter', authors = 'O. Quill and P. Sarro') =>
  `${authors}. “${title}.” ${rest}`
const JOURNAL = '<i>Journal of Bryology</i>, vol. 12, no. 3, pp. 45–67, 2021.'
const WORKSHOP = '<i>Proc. Workshop on Small Plants</i>, pp. 11–16, 2021.'
const ARXIV = 'arXiv:2003.01234, 2020.'
const [journal, workshop, preprint, bare] = [JOURNAL, WORKSHOP, ARXIV, ''].map((rest) => entry(rest))

const SAME = {
  'another style': [
    journal,
    'Quill, O., &amp; Sarro, P. (2021). Moss on old harbour walls in winter. <i>J. Bryol.</i>, 12(3), 45–67.',
  ],
  'a lost space': [journal, entry('<i>J. Bryol.</i>, 2021.', 'Moss on OldHarbour Walls in Winter')],
  'a typo': [journal, entry('<i>Journal of Bryology</i>, 2021.', 'Moss on Old Habrour Walls in Winter')],
  'a part in Roman numerals': [entry(JOURNAL, 'Tide Logs, Part I'), entry(JOURNAL, 'Tide logs, part 1')],
  'a subtitle left off': [
    entry(JOURNAL, 'Moss on Old Walls: A 5-Year Survey of the Harbour'),
    entry('<i>Journal of Bryology</i>, 2021.', 'Moss on Old Walls'),
  ],
  'other words on the same pages': [journal, entry(JOURNAL, 'Moss on the Old Walls of a Harbour in Winter')],
  'other small words': [
    journal,
    entry('<i>Journal of Bryology</i>, 2021.', 'The Moss of the Old Harbor Walls in Winter'),
  ],
  'a thesis in two styles': [
    entry('PhD thesis, Harbour University, 2021.', undefined, 'O. Quill'),
    entry('Doctoral dissertation, Harbour Univ., 2021.', undefined, 'Oda Quill'),
  ],
  'a missing year': [journal, entry('<i>Journal of Bryology</i>, vol. 12.')],
  'a wrong year': [journal, entry(JOURNAL.replace('2021', '2012'))],
  'a wrong year at a meeting': [workshop, workshop.replace('2021', '2022')],
  'online first': [journal, entry('<i>Journal of Bryology</i>, 2020.')],
  'to appear': [journal, entry('<i>Journal of Bryology</i>, to appear.')],
  'a preprint': [journal, preprint],
  'a technical report': [journal, entry('Technical Report TR-20-04, Harbour University, 2020.')],
  'a translation': [journal, '天瀬蓮, 山田太郎: “冬の港の石垣に生える苔”, 蘚苔研究, Vol. 12, No. 3, pp. 45-67, 2021.'],
  'no venue': [journal, bare],
  'et al.': [journal, entry(JOURNAL, undefined, 'O. Quill et al')],
  'an acronym': [
    entry('<i>Proc. IEEE International Conference on Robotics and Biomimetics</i>, 2019.'),
    entry('In <i>ROBIO</i>, 2019.'),
  ],
  'a DOI': [
    entry(`${JOURNAL} doi:10.5555/jb.12`),
    entry('2022. doi:10.5555/JB.12', 'Moss on Old Harbor Walls in Winter'),
  ],
  'a Japanese talk': [
    '天瀬蓮, 山田太郎: “港の石垣に生える苔の冬季調査”, 第12回日本蘚苔学会学術講演会, 2P1-A03, 2021.',
    '天瀬 蓮，山田 太郎：「港の石垣に生える苔の冬季調査」，第12回日本蘚苔学会学術講演会講演論文集，pp. 31-34，京都，2021．',
  ],
}

const DIFFERENT = {
  'a conference paper and its journal version': [journal, workshop],
  'a thesis': [
    entry('PhD thesis, Harbour University, 2021.', undefined, 'O. Quill'),
    entry(JOURNAL, undefined, 'O. Quill'),
  ],
  'one talk at two meetings': [workshop, entry('<i>Proc. Symposium on Coastal Life</i>, 2021.')],
  'one talk in two years': [
    entry('<i>Proc. Workshop on Small Plants</i>, 2020.'),
    entry('<i>Proc. Workshop on Small Plants</i>, 2021.'),
  ],
  'one talk at two seminars': [entry('Botany Seminar, Kyoto, 2021.'), entry('Botany Seminar, Bergen, 2021.')],
  'a meeting and its workshops': [entry('In <i>CVPR</i>, 2021.'), entry('In <i>CVPR Workshops</i>, 2021.')],
  'two series of a journal': [entry('<i>Phys. Rev. A</i>, 2021.'), entry('<i>Phys. Rev. B</i>, 2021.')],
  editions: [
    'O. Quill. <i>A Handbook of Mosses</i> (2nd ed.). Harbour Press, 2019.',
    'O. Quill. <i>A Handbook of Mosses</i>. Harbour Press, 2008.',
  ],
  parts: [
    entry('<i>Journal of Bryology</i>, 2021.', 'Moss on Old Walls, Part I'),
    entry('<i>Journal of Bryology</i>, 2021.', 'Moss on Old Walls, Part II'),
  ],
  'a sequel': [
    entry('<i>Journal of Bryology</i>, 2021.', 'Moss on Old Walls'),
    entry('<i>Journal of Bryology</i>, 2021.', 'Moss on Old Walls: Part 2'),
  ],
  'an erratum': [journal, entry('<i>Journal of Bryology</i>, 2021.', 'Erratum: Moss on Old Harbour Walls in Winter')],
  'other authors': [journal, entry('<i>Journal of Bryology</i>, 2021.', undefined, 'L. Varno and M. Teska')],
  'another word': [
    entry('<i>Birds</i>, 2021.', 'Supervised Counting of Herons'),
    entry('<i>Birds</i>, 2021.', 'Unsupervised Counting of Herons'),
  ],
  'two editorials': [
    entry('<i>Birds</i>, vol. 11, pp. 1–3, 2002.', 'Editorial'),
    entry('<i>Birds</i>, vol. 11, no. 2, pp. 83–84, 2002.', 'Editorial'),
  ],
  'a column on the same pages': [
    entry('<i>Birds</i>, vol. 19, no. 2, pp. 5–6, 2002.', 'From the Editors'),
    entry('<i>Birds</i>, vol. 19, no. 3, pp. 5–6, 2002.', 'From the Editors'),
  ],
  'a pasted DOI': [
    entry(`${JOURNAL} doi:10.5555/jb.12`),
    entry('<i>Birds</i>, 2021. doi:10.5555/jb.12', 'Counting Herons at Dusk'),
  ],
  'another kanji': [
    '山田太郎: “距離センサを用いた前腕形状の計測と関節角度の推定”, 蘚苔研究, 2012.',
    '山田太郎: “距離センサを用いた上腕形状の計測と関節角度の推定”, 蘚苔研究, 2012.',
  ],
  'a journal and its sister': [entry('<i>Nature</i>, 2021.'), entry('<i>Nature Plants</i>, 2021.')],
  'the report of a meeting': [journal, entry('IEICE Technical Report, PRMU2020-12, 2020.')],
  'two patents': [entry('US Patent 10,740,511, 2020.'), entry('US Patent 10,303,720, 2020.')],
  'two DOIs': [entry('<i>Birds</i>, 2021. doi:10.5555/b.1'), entry('<i>Birds</i>, 2021. doi:10.5555/b.12')],
  'a longer version of a conference paper': [workshop, entry('arXiv:2303.01234, 2023.')],
  'two reports in Japanese': [
    '天瀬蓮: “港の石垣に生える苔の調査（第1報）”, 蘚苔研究, 2021.',
    '天瀬蓮: “港の石垣に生える苔の調査（第2報）”, 蘚苔研究, 2021.',
  ],
}

test.each(Object.entries(SAME))('one work: %s', (_, entries) => {
  expect(worksIn(entries)).toHaveLength(1)
})

test.each(Object.entries(DIFFERENT))('two works: %s', (_, entries) => {
  expect(worksIn(entries)).toHaveLength(2)
})

const setsOf = (entries, options) =>
  worksIn(entries, options)
    .map(({ _copies }) => _copies.map(({ _text }) => _text).sort())
    .sort()

test('a copy that could be either of two works stays apart, and joins neither to the other', () => {
  expect(worksIn([journal, bare, workshop])).toHaveLength(3)
  expect(worksIn([journal, preprint, workshop])).toHaveLength(3)
  // A better match decides.
  expect(
    worksIn([entry(`${JOURNAL} arXiv:2003.01234`), preprint, workshop]).map(({ _copies }) => _copies.length),
  ).toEqual([2, 1])
})

test('the order of pages and entries changes neither the sets nor the copy that is shown', () => {
  const entries = [...new Set([...Object.values(SAME), ...Object.values(DIFFERENT)].flat())]
  const shownIn = (list) => worksIn(list).map((paper) => JSON.stringify([paper._html, paper]))
  const [sets, shown] = [setsOf(entries), shownIn(entries).sort()]
  expect(sets.length).toBeLessThan(entries.length)
  const orders = fc.shuffledSubarray(entries, { minLength: entries.length })
  const property = fc.property(orders, (order) => {
    expect(setsOf(order)).toEqual(sets)
    expect(shownIn(order).sort()).toEqual(shown)
  })
  fc.assert(property, { seed: 1, numRuns: 4 })
})

describe('merging', () => {
  test('the published copy stands for its preprint, even against `prefer`, and takes nothing from it', () => {
    const early = entry('<i>bioRxiv</i>, 2020. doi:10.1101/2020.01.01.000001')
    const [paper] = scattered([early, journal]).query({ ...WORKS, prefer: '/000/' })
    expect(paper).toMatchObject({ venue: 'Journal of Bryology', year: '2021' })
    expect(paper.doi).toBeUndefined()
    expect(paper._html).toContain('Journal of Bryology')
    expect(paper._copies.map(({ _page }) => _page.url)).toEqual(['/000/', '/001/'])
  })

  test('a paper that has appeared takes the link of an older copy, but not its `to appear`', () => {
    const [paper] = worksIn([entry('<i>Journal of Bryology</i>, to appear. doi:10.5555/jb.12'), journal])
    expect([paper.doi, paper.status, paper.pages]).toEqual(['10.5555/jb.12', undefined, '45-67'])
  })

  test('a copy that says less does not stand for one that is to appear, or for a preprint', () => {
    const named = entry('<i>Journal of Bryology</i>.')
    expect(worksIn([named, entry('<i>J. Bryol.</i>, to appear.')]).map(({ status }) => status)).toEqual(['to appear'])
    expect(worksIn([bare, preprint]).map(({ arxiv }) => arxiv)).toEqual(['2003.01234'])
    expect(worksIn([named, preprint]).map(({ venue, arxiv }) => [venue, arxiv])).toEqual([
      ['Journal of Bryology', undefined],
    ])
  })

  test('the fuller copy is shown, unless `prefer` names another', () => {
    const site = scattered([entry(JOURNAL, undefined, 'O. Quill et al'), journal, bare])
    expect(site.query(WORKS)[0]._page.url).toBe('/001/')
    expect(site.query({ ...WORKS, prefer: '/002/' })[0]).toMatchObject({ _page: { url: '/002/' }, volume: '12' })
  })

  test('a given key makes no record of two works, and draws a warning', () => {
    const entries = [
      'O. Quill. “Preface.” <i>Birds</i>, 2002.',
      'P. Sarro. “Preface.” <i>Coasts</i>, 12, 1–9, 2020. doi:10.5555/c.12',
    ]
    const site = scattered(entries, { queries: { works: { select: '//paper', distinct: 'title' } } })
    expect(site.named('works').map(({ year, doi }) => [year, doi])).toEqual([['2002', undefined]])
    const [warning, ...others] = queryWarnings(site)
    expect([warning.fatal, warning.related.length, others]).toEqual([false, 1, []])
    expect(warning.reason).toMatch(/^queries\.works: .*“Preface” \(other authors\).*`distinct: true`/)
    expect(queryWarnings(scattered([journal, preprint], site.options))).toEqual([])
  })

  test('`_copies` is in XQuery too, also for copies on one page', () => {
    const site = snapshotOf({ '/': citations(journal, preprint) }, { queries: { works: WORKS } })
    expect(site.xquery('$works ! string-join(_copies(.) ! year, " ")').values()).toEqual(['2021 2020'])
  })
})

describe('the `identity` option', () => {
  const translated = entry('<i>Bryologie</i>, 2021.', 'La mousse des vieux murs')

  test('`same` joins records, and `different` parts them', () => {
    expect(
      worksIn([journal, translated], { identity: { same: [['Moss on Old Harbour Walls in Winter', 'vieux murs']] } }),
    ).toHaveLength(1)
    expect(worksIn([journal, workshop], { identity: { same: [['Bryology 2021', 'Small Plants']] } })).toHaveLength(1)
    expect(
      worksIn([journal, preprint], { identity: { different: [['Moss walls', 'Moss walls arXiv']] } }),
    ).toHaveLength(2)
  })

  test('the other copies of a record follow it, and the news of it is left alone', () => {
    const news = '<ul parselet="#news"><li>2021-03-01: Moss in Bryology!<li>2021-04-01: La mousse dans Bryologie!</ul>'
    const copy = entry('<i>J. Bryol.</i>, 2021.')
    const site = snapshotOf(
      { '/': citations(journal, copy, translated), '/news/': news },
      { identity: { same: [['Moss Bryology', 'mousse Bryologie']] } },
    )
    expect([site.query(WORKS).length, site.query({ select: '//item', distinct: true }).length]).toEqual([1, 2])
    expect(queryWarnings(site)).toEqual([])
  })

  test('words that fit no record, or two works, have no effect and draw a warning', () => {
    const site = scattered([journal, workshop, translated], {
      identity: {
        same: [
          ['Moss Walls', 'vieux murs'],
          ['Lichen', 'mousse'],
        ],
      },
    })
    expect(site.query(WORKS)).toHaveLength(3)
    expect(queryWarnings(site).map(({ reason }) => reason)).toEqual([
      'identity.same: “Moss Walls” fits 2 different records. Add words that tell them apart, such as the year.',
      'identity.same: No record has the words “Lichen”',
    ])
  })
})

test.each([
  ['Proc. Natl. Acad. Sci.', 'Proceedings of the National Academy of Sciences', 'same'],
  ['Brain', 'Brain: A Journal of Neurology', 'same'],
  ['NeurIPS 2020', 'Advances in Neural Information Processing Systems', 'same'],
  ['Workshop on Small Plants (WSP)', 'WSP 2021', 'same'],
  ['Stroke', 'International Journal of Stroke', 'partial'],
  ['信学論', '電子情報通信学会論文誌', 'partial'],
  ['12th Moss Meeting', '13th Moss Meeting', 'different'],
  ['MossConf 17', 'London MossCorp User Group', 'different'],
  ['FAZ v', 'Nomos Verlag', 'different'],
  ['IEEE ICRA', 'IEEE IROS', 'different'],
  ['日本蘚苔学会誌', '日本蘚苔学会学術講演会', 'different'],
])('the venues %s and %s are %s', (a, b, likeness) => {
  expect([compareVenues(venueOf(a), venueOf(b)), compareVenues(venueOf(b), venueOf(a))]).toEqual([likeness, likeness])
})

test('any two titles or venues compare alike in either order', () => {
  const pieces = [
    'Moss',
    'moss',
    ' on ',
    'Walls',
    'Wall',
    ': ',
    ' II',
    '[',
    ']',
    '(',
    ')',
    '苔の',
    '第2報',
    'ICRA',
    'Workshop ',
    '&',
    '3',
    '𠮷',
  ]
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 9 }).map((parts) => parts.join(''))
  const property = fc.property(text, text, (a, b) => {
    expect(compareTitles(new Title(a), new Title(b))).toBe(compareTitles(new Title(b), new Title(a)))
    expect(compareVenues(venueOf(a), venueOf(b))).toBe(compareVenues(venueOf(b), venueOf(a)))
  })
  fc.assert(property, { seed: 1, numRuns: 1500 })
})
