import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { extract } from '../support/extract.ts'

const read = (text, expression, options = {}) => extract(`<p>${text}</p>`, expression, { select: 'p', ...options })
const valuesOf = (text, expression, options = {}) =>
  read(text, expression, options).page.data[0]?.children.map(({ value }) => value)
const namesIn = (text) => valuesOf(text, 'people:/{name:_val(#name)}')

const WESTERN = [
  'N. Sawa',
  'J.-P. Ferrez',
  'Jan van der Berg',
  "Seán O'Neil",
  'Łucja Żak',
  'Ana M. Ruiz-Soto',
  'Wei Li',
]
const INVERTED = ['Sawa, N.', 'Hollen, Bram T., Jr.', 'van der Berg, J. K.', 'Kim, M.-S.']
const COMPACT = ['Sawa N', 'Ruiz AM', 'van der Berg JK', 'Żak Ł']
const EASTERN = ['澤菜津美', '山田 太郎', 'ジョン・スミス', '五十嵐さくら', '髙橋一', '王小明', '欧阳海', '김민수']

describe('#name', () => {
  test.each([...WESTERN, ...INVERTED, ...COMPACT, ...EASTERN])('%s', (name) => expect(namesIn(name)).toEqual([name]))

  test.each([
    ['N. Sawa*, K. Imai† and A. Ruiz (Harbour Univ.) et al.', ['N. Sawa', 'K. Imai', 'A. Ruiz']],
    ['Sawa, N., Imai, K., &amp; Ruiz, A.', ['Sawa, N.', 'Imai, K.', 'Ruiz, A.']],
    ['○山田太郎（港大）・鈴木花子ほか', ['山田太郎', '鈴木花子']],
    ['山田太郎、和田一、和泉花子', ['山田太郎', '和田一', '和泉花子']],
    ['Ken Imai, PhD, Ana Ruiz, MD', ['Ken Imai', 'Ana Ruiz']],
    ['Alice, Bob and Carol', ['Alice', 'Bob', 'Carol']],
  ])('in a repetition takes what goes with the names in %s', (text, names) => expect(namesIn(text)).toEqual(names))

  test('takes the dot of an initial although a dot is the stop', () => {
    const { xml } = read('N. Sawa, K. Imai. Tide logs', 'paper:/[{auth:_val(#name)}(\\.), title:_val(#v)]')
    expect(xml).toBe('<paper><auth>N. Sawa</auth><auth>K. Imai</auth><title>Tide logs</title></paper>')
  })

  test('any list in one form is read back, whatever separates its names', () => {
    const list = fc
      .constantFrom(WESTERN, INVERTED, COMPACT, EASTERN)
      .chain((names) => fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 12 }))
    const property = fc.property(list, fc.constantFrom(', ', '; ', '，', '、', ' and '), (names, separator) => {
      expect(namesIn(names.join(separator))).toEqual(names)
    })
    fc.assert(property, { seed: 2006, numRuns: 500 })
  })
})

describe('#names', () => {
  const split = (text, options = {}) => valuesOf(text, 'paper:/[by:_val(#names), title:[\\,.]_val(#v)]', options)

  test.each([
    ['N. Sawa, K. Imai and A. Ruiz', 'Tide Logs'],
    ['Ken Imai, Ana Ruiz', 'Floating Wind Farms'],
    ['山田太郎, 鈴木花子', '分散処理'],
    ['김민수, 이서연', '조위 예측'],
  ])('ends where %s ends', (names, title) => expect(split(`${names}, ${title}`)).toEqual([names, title]))

  test('does not take words for names', () => {
    const { messages } = read('Floating Wind Farms', 'by:_val(#names)')
    expect(messages).toMatchObject([{ fatal: true, reason: expect.stringContaining('a list of names') }])
  })

  test("believes a site's own names", () => {
    const text = 'Ken Imai, Ocean Storm, Tide Logs of Japan'
    expect(split(text)[0]).toBe('Ken Imai')
    expect(split(text, { names: ['Ocean Storm'] })[0]).toBe('Ken Imai, Ocean Storm')
  })
})

test.each([
  ['Mirel Tasko（２０１９）', 'l:/[{a:_val(#name)}(\\(), y:_val(#year)]', ['Mirel Tasko', '2019']],
  ['教授 天瀬蓮', 'l:/[a:_val(#name)]', ['天瀬蓮']],
])('a year or a rank is no part of the name in %s', (text, expression, values) => {
  expect(valuesOf(text, expression)).toEqual(values)
})
