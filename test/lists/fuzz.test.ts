import fc from 'fast-check'
import { expect, test } from 'vitest'
import { pageJson } from '../../plugin/data/plain.ts'
import { extract } from '../support/extract.ts'

const BITS = [
  ...'<ul> <li> </ul> <table> <tr> <td> <th> </table> <p> <br> <hr> <h2> </h2> <div> </div> <b> </b> <dt> <dd> </a>'.split(
    ' ',
  ),
  ...['<td rowspan=2>', '<a href=a>', '<img src=a.jpg>', '<time datetime=2024-05-06>'],
  ...['Ines Varga', '森川 拓', 'Professor', 'Speaker: ', 'Title: ', 'Pond walk', 'May 5, 2025', '4/3', '2024', '14:00'],
  ...['Coffee break', 'a@b.example', ...' ,:()"「」-'],
]

test('on any markup, each record has its main field, and every text comes from the page', () => {
  let records = 0
  const property = fc.property(
    fc.array(fc.constantFrom(...BITS), { minLength: 10, maxLength: 40, size: 'max' }),
    (bits) => {
      const html = bits.join('')
      const letters = (text) => text.replace(/<[^>]*>|\s/g, '')
      for (const [kind, main] of [
        ['people', 'name'],
        ['events', 'date'],
      ]) {
        const [found = []] = Object.values(pageJson(extract(html, `#${kind}`).page)[kind] ?? {})
        records += found.length
        for (const record of found) {
          expect(record[main]).toMatch(main === 'date' ? /^(?:\d{4}|-)(?:-\d\d){1,2}$/ : /\S/)
          // A browser moves stray text out of a table, so only a page without one keeps its order.
          for (const text of html.includes('<table>')
            ? []
            : [record.name ?? [], record.title ?? [], record.speaker ?? []].flat())
            expect(letters(html)).toContain(letters(text))
        }
      }
    },
  )
  fc.assert(property, { seed: 18, numRuns: 300 })
  expect(records).toBeGreaterThan(100)
})
