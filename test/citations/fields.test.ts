import { describe, expect, test } from 'vitest'
import { listOf, paperOf, publications } from './papers.ts'

const WORK = 'K. Imai and A. Ruiz, “Waves in a bay,”'
const under = (headings, entry) =>
  publications(`${headings}${listOf(entry)}`, {}, 'papers:/{paper:#li/#citation}').papers[0]

test.each([
  ['Coastal Studies, vol. 12, no. 3, pp. 45-67, Sep. 2011.', { volume: '12', issue: '3', date: '2011-09' }],
  ['Coastal Studies 12(3-4): 45-67 (2011)', { volume: '12', issue: '3-4', pages: '45-67', type: 'journal' }],
  ['Coastal Studies, vol. 23, issue. 3, Art. 1136, 2023.', { volume: '23', issue: '3', pages: '1136' }],
  ['Des. Codes Cryptogr. 88(2), 1-9, 2020.', { venue: 'Des. Codes Cryptogr.', volume: '88', issue: '2' }],
  ['Nucl. Phys. B812, 101 (2009).', { venue: 'Nucl. Phys. B', volume: '812', pages: '101' }],
  ['海の研究，第26巻第3号，1-9頁，2017年5月．', { venue: '海の研究', volume: '26', issue: '3', date: '2017-05' }],
  ['in Proc. OCEANS, Kobe, Japan, May 3-6, 2016.', { venue: 'Proc. OCEANS', date: '2016-05-03', type: 'conference' }],
  [
    'in O. Pell and M. Tasko (Eds.), Roof Systems, Slate Press, pp. 1-9, 1999.',
    { editors: ['O. Pell', 'M. Tasko'], venue: 'Roof Systems', publisher: 'Slate Press', type: 'chapter' },
  ],
  ['2nd ed., Harbour Press, 1859.', { edition: '2', venue: 'Harbour Press', year: '1859', type: 'book' }],
  ['PhD thesis, Harbour University, 2015.', { publisher: 'Harbour University', type: 'thesis' }],
  ['Tech. Rep. TR-9, Harbour University, 2015.', { type: 'report' }],
  ['US Patent 9,094,823, 2015.', { type: 'patent', year: '2015' }],
  ['arXiv preprint arXiv:2103.01234v2, 2021.', { arxiv: '2103.01234', type: 'preprint', year: '2021' }],
  ['Wear, 2003. <a href="https://arxiv.org/abs/math/0301001">arXiv</a>', { arxiv: 'math/0301001', type: 'journal' }],
  ['to appear in Coastal Studies.', { venue: 'Coastal Studies', status: 'to appear' }],
  ['Research Square, 2023.', { type: 'preprint' }],
  ['2023. doi:10.31234/osf.io/abcde', { type: 'preprint' }],
  ['submitted.', { status: 'submitted' }],
  ['Wear, 1998. https://doi.org/10.5555/1(1998)7%3C1::AID%3E3.0.CO;2-K', { doi: '10.5555/1(1998)7<1::AID>3.0.CO;2-K' }],
])('%s', (rest, fields) => expect(paperOf(`${WORK} ${rest}`)).toMatchObject(fields))

test('a status may stand in place of the year', () => {
  const paper = paperOf('Quill, O., &amp; Imai, K. (to appear). Merging lists. <i>Journal of Modest Systems</i>.')
  expect(paper).toMatchObject({ authors: ['Quill, O.', 'Imai, K.'], title: 'Merging lists', status: 'to appear' })
})

test('words of a title give no type, status or edition', () => {
  const { type, status, edition } = paperOf('K. Imai, “A thesis submitted to the second edition,” Wear 3, 1-9, 2017.')
  expect([type, status, edition]).toEqual(['journal', undefined, undefined])
})

test('attributes in Markdown are no part of a title', () => {
  expect(paperOf('K. Imai: <a href="p">Waves in a bay</a>{:target="_blank"}. Wear, 2017.').title).toBe('Waves in a bay')
})

test('angle brackets in a title stay whole', () => {
  expect(paperOf('今井健「&lt;b&gt;タグ&lt;/b&gt;の研究」海の研究，2017．').title).toBe('<b>タグ</b>の研究')
})

test('a dash stands for the authors of the entry before', () => {
  const html = listOf(
    'Quill, Oda. 2011. “Moss on Walls.” <i>Notes</i> 4: 1–9.',
    '———. 2013. “Herons.” <i>Notes</i> 7: 2–9.',
  )
  expect(publications(html).papers.map(({ authors }) => authors)).toEqual([['Quill, Oda'], ['Quill, Oda']])
})

describe('links', () => {
  const links = '[<a href="/bib/1.html">bib</a> | <a href="/s.pdf">slides</a> | <a href="/p.pdf">[pdf]</a>]'

  test('each has its caption, and the url is that of the work itself', () => {
    expect(paperOf(`<a href="/imai">K. Imai</a>, “Waves in a bay,” Wear, 2017. ${links}`)).toMatchObject({
      url: '/p.pdf',
      resources: [
        ['bib', '/bib/1.html'],
        ['slides', '/s.pdf'],
        ['pdf', '/p.pdf'],
      ],
    })
  })

  test('a BibTeX link is never the url', () => {
    expect(paperOf(`${WORK} Wear, 2017. <a href="/w.bib">Download</a>`).url).toBeUndefined()
  })
})

describe('headings', () => {
  const thesis = '沼戸 航: “屋根の苔の自動計数”'

  test('give the year and the type', () => {
    expect(under('<h2>2007年</h2><h3>修士論文</h3>', thesis)).toMatchObject({ year: '2007', type: 'thesis' })
  })

  test.each(['2005–2009', 'Before 2010'])('%s gives no year', (heading) => {
    expect(under(`<h2>${heading}</h2>`, thesis).year).toBeUndefined()
  })

  test("yield to the entry's own year, and to its venue where they name several types", () => {
    const paper = under('<h2>2007</h2><h3>Papers and patents</h3>', `${WORK} Proc. Wave Conference, 2008.`)
    expect(paper).toMatchObject({ year: '2008', type: 'conference' })
  })
})

describe('BibTeX', () => {
  const record = `@inproceedings{k, author = {Stone, Clara and M{\\"u}ller, Jo}, title = {Stone {S}oup, Again},
    booktitle = "Food Days", pages = {3--9}, year = 2011}`
  const entry = 'Stone Soup, Again, Clara Stone, Jo Müller, Food Days'
  const fields = { title: 'Stone Soup, Again', authors: ['Clara Stone', 'Jo Müller'], venue: 'Food Days' }
  const read = (html) => publications(listOf(html), {}, 'papers:/{paper:#li/#citation}')

  test('settles the fields, and fills in those that the entry lacks', () => {
    const { papers, reasons } = read(`${entry}<pre>${record}</pre>`)
    expect(papers).toEqual([{ ...fields, year: '2011', pages: '3-9', type: 'conference' }])
    expect(reasons).toEqual([])
  })

  test('adds no text if it is hidden', () => {
    expect(read(`${entry}<pre hidden>${record}</pre>`).papers).toEqual([{ ...fields, type: 'conference' }])
  })

  test('may be the whole entry', () => {
    const { papers, reasons } = read(record)
    expect(papers).toMatchObject([{ ...fields, authors: ['Stone, Clara', 'Müller, Jo'], year: '2011' }])
    expect(reasons).toEqual([])
  })
})
