import fc from 'fast-check'
import { expect, test } from 'vitest'
import { checkConstraints } from '../../plugin/constraints/check.ts'
import { leaves, papers, snapshotOf } from '../query/site.ts'

function suggestionFor(written, ...listed) {
  const snapshot = snapshotOf({ '/a/': leaves('a', written), '/b/': leaves('b', ...listed) })
  const [violation] = checkConstraints(snapshot, { rule: { each: '//a', in: '//b' } })
  return violation.nearMiss
}

test.each([
  ['Oda Quil', 'Oda Quill'],
  ['Qiull', 'Quill'],
  ['Quill, Oda', 'Oda Quill'],
  ['O. Quill', 'Oda Quill'],
  ['Oda Quill', 'O. Quill'],
  ['Zoe Maravić', 'Zoë Maravic'],
  ['Tables in Disguise', 'Tables in Disguise: Layout or Data?'],
  ['業績一覧における人名の切出し', '業績一覧における人名の切り出し'],
  ['霧澤 葵', '霧沢 葵'],
])('%s may be %s', (written, meant) => {
  expect(suggestionFor(written, 'Pim Sarro', meant, 'Moss atlas')).toBe(meant)
})

test.each([
  ['Tide logs, part 1', 'Tide logs, part 2'],
  ['Tide logs II', 'Tide logs III'],
  ['Appendix A', 'Appendix B'],
  ['fig', 'fog'],
  ['Oda Quill', 'Pim Quill'],
])('%s is not %s', (written, other) => {
  expect(suggestionFor(written, other)).toBeUndefined()
})

test('a key that differs only in its year is one', () => {
  const snapshot = snapshotOf({ '/a/': papers('Owls;;2003'), '/b/': papers('Owls;;2004') })
  const [each, other] = ['/a/', '/b/'].map((pages) => ({ pages, select: '//paper' }))
  const messages = checkConstraints(snapshot, { rule: { each, in: other, key: ['title', 'year'] } })
  expect(messages).toMatchObject([{ nearMiss: 'Owls / 2004' }])
})

test('the index finds any two slips in eight letters or more', () => {
  const letters = (minLength, maxLength) => fc.string({ unit: fc.constantFrom(...'abcdeé梟'), minLength, maxLength })
  const slip = fc.tuple(fc.nat(), fc.nat(1), letters(0, 1))
  const holds = (meant, slips) => {
    const written = slips.reduce((text, [at, cut, put]) => {
      const start = at % text.length
      return text.slice(0, start) + put + text.slice(start + cut)
    }, meant)
    fc.pre(written !== meant && written.length >= 8)
    expect(suggestionFor(written, 'x'.repeat(9), meant)).toBe(meant)
  }
  fc.assert(fc.property(letters(8, 60), fc.tuple(slip, slip), holds), { seed: 3, numRuns: 300 })
})
