import fc from 'fast-check'
import { expect, test } from 'vitest'
import { styles } from './marked.mjs'
import { listOf, paperOf, publications } from './papers.ts'

const seeded = { seed: 2006, numRuns: 300 }
const oneOf = (words) => fc.constantFrom(...words.split('|'))
const person = fc.record({
  given: oneOf('Ken|Ana|Ji-hoon|Łucja|Wei|Seán|Amara|Pierre'),
  family: oneOf("Imai|Ruiz|van der Berg|O'Neil|Zhang|Müller|Okafor|Ruiz-Soto|McKay|Young"),
})
const work = fc.record({
  people: fc.array(person, { minLength: 1, maxLength: 8 }),
  title: oneOf(
    'Waves in a bay|Tidy: A Type System for Tides|Growth, survival, and diet of young eels|Learning to Sail|' +
      'A 3D model of the U.S. coast|On the origin of dunes (and beaches)|CO2 uptake by kelp: a review',
  ),
  venue: oneOf('Journal of Coastal Research|Marine Biology|Proc. of the Wave Conference|Ocean Modelling|IEEE Access'),
  year: fc.integer({ min: 1950, max: 2030 }).map(String),
})

const withAnd = (names, and) => (names.length > 1 ? `${names.slice(0, -1).join(', ')}${and}${names.at(-1)}` : names[0])
const layouts = [
  [
    (g, f) => `${f}, ${g[0]}.`,
    (n, w) => `${withAnd(n, ', & ')} (${w.year}). ${w.title}. <i>${w.venue}</i>, 3(1), 10–19.`,
  ],
  [(g, f) => `${f} ${g[0]}`, (n, w) => `${n.join(', ')}. ${w.title}. ${w.venue}. ${w.year};3(1):10-9.`],
  [(g, f) => `${g[0]}. ${f}`, (n, w) => `${withAnd(n, ' and ')}, “${w.title},” ${w.venue}, pp. 10–19, ${w.year}.`],
  [(g, f) => `${g[0]}. ${f}`, (n, w) => `${n.join(', ')}, ${w.title}, ${w.venue}, 3, 10-19 (${w.year}).`],
  [(g, f) => `${g} ${f}`, (n, w) => `${withAnd(n, ', and ')}. ${w.year}. ${w.title}. In ${w.venue}, pages 10–19.`],
  [(g, f) => `${g} ${f}`, (n, w) => `${n.join(', ')}: ${w.title}. ${w.venue} 3: 10-19 (${w.year})`],
  [(g, f) => `${g} ${f}`, (n, w) => `${w.title}<br>${n.join(', ')}<br>${w.venue}, pp. 10-19, ${w.year}`],
  [(g, f) => `${g} ${f}`, (n, w) => `${w.title} (with ${withAnd(n, ' and ')}), ${w.venue} 3 (${w.year}), 10–19.`],
]

test('what a common style writes is read back', () => {
  const property = fc.property(fc.constantFrom(...layouts), work, ([nameOf, write], { people, ...fields }) => {
    const authors = people.map(({ given, family }) => nameOf(given, family))
    expect(paperOf(write(authors, fields))).toMatchObject({ authors, ...fields, pages: '10-19' })
  })
  fc.assert(property, { ...seeded, numRuns: 1000 })
})

test('full-width punctuation, wrapped lines and upper-case tags change nothing', () => {
  const widen = (text) => text.replace(/[,:()]/g, (mark) => String.fromCharCode(mark.charCodeAt(0) + 0xfee0))
  const normal = (value) => JSON.stringify(value).normalize('NFKC')
  for (const { html, fields } of styles.filter((entry) => !/href|http|&/.test(entry.html))) {
    const typed = widen(html)
      .replace(/<\/?\w+/g, (tag) => tag.toUpperCase())
      .replace(/ (?![^<]*>)/g, '\r\n  ')
    const { authors, title } = paperOf(typed)
    expect(normal({ authors, title })).toBe(normal({ authors: fields.authors, title: fields.title }))
  }
})

test('any jumble is kept, with a title, and every value is text of the entry', () => {
  const piece = oneOf(
    'K. Imai|Ruiz, A.|今井健|김민수|Waves|in a bay|J. Org. Chem.|2017|pp. 1-9|with |and |In |et al.|, |. |: |; |、|．| |"|“|”|' +
      '「|」|(|)|[|]|?|-|<br>|<i>|</i>|<cite>|</cite>|<sup>1</sup>|𠮷|\u0301',
  )
  const property = fc.property(fc.array(piece, { minLength: 1, maxLength: 25 }), (pieces) => {
    const { page } = publications(listOf(`${pieces.join('')} x`), {}, 'papers:/{paper:#li/#citation}')
    const [paper] = page.data[0].children
    const fields = paper.children.filter(({ label }) => /^(authors|title|venue)$/.test(label))
    expect(fields.map(({ label }) => label)).toContain('title')
    for (const { value } of fields.flatMap((field) => (field.label === 'authors' ? field.children : [field]))) {
      expect(value !== '' && value.isWellFormed()).toBe(true)
      expect(paper.text.replace(/\s+/g, ' ')).toContain(value)
    }
  })
  fc.assert(property, { ...seeded, numRuns: 3000 })
})

test('a broken BibTeX record never stops the reading of its entry', () => {
  const piece = oneOf('@article{k,|title|author|year| = |{|}|"|,| and |\\|\\"u|Waves|2017|<br>')
  const property = fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
    const html = listOf(`K. Imai, “Waves in a bay,” Wear, 2017.<pre>@article{k, title=${pieces.join('')}</pre>`)
    expect(publications(html, {}, 'papers:/{paper:#li/#citation}').papers).toMatchObject([{ year: '2017' }])
  })
  fc.assert(property, seeded)
})
