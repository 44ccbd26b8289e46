import fc from 'fast-check'
import { expect, test } from 'vitest'
import { listOrder, sortedBy, valueOrder } from '../../plugin/data/order.ts'
import { parselet } from '../support/command.ts'
import { folderOf } from '../support/folder.ts'

const seeded = { seed: 1, numRuns: 1000 }
const value = fc.oneof(
  fc.constantFrom(
    '2006',
    '2006-03',
    '2006-03-01',
    '2006.5',
    '-1',
    '１０',
    '1,000',
    '9',
    '9a',
    'a',
    'A',
    'ä',
    'あ',
    'No. 2',
  ),
  fc.integer({ min: -2, max: 2007 }),
  fc.string({ maxLength: 3 }),
)

test('the order is total, whatever is mixed', () => {
  const order = valueOrder()
  const isTotal = (a, b, c) => {
    expect(Math.sign(order(a, b)) + Math.sign(order(b, a))).toBe(0)
    if (order(a, b) <= 0 && order(b, c) <= 0) expect(order(a, c)).toBeLessThanOrEqual(0)
  }
  fc.assert(fc.property(value, value, value, isTotal), seeded)
})

test('sorting by ranks is a stable sort by the values', () => {
  const agrees = (lists, descending) => {
    const column = { descending, order: valueOrder(), valuesOf: (at) => lists[at] }
    const compare = listOrder(column.order, column)
    const places = [...lists.keys()]
    expect(sortedBy(places, [column])).toEqual(places.toSorted((a, b) => compare(lists[a], lists[b])))
  }
  fc.assert(fc.property(fc.array(fc.array(value, { maxLength: 2 })), fc.boolean(), agrees), { seed: 1, numRuns: 200 })
})

test('the machine’s locale and time zone change nothing', async () => {
  const cwd = folderOf({
    'a.html': '<ul parselet="l:/{w:_val(#li)}"><li>zed<li>äpple<li>Ilk<li>ılk<li>1,000<li>20</ul>',
  })
  const xquery =
    'sort(//w) ! upper-case(.), format-number(1234.5, "#,##0.0"), format-date("2006-03-01", "[FNn] [MNn] [D]")'
  const machines = [
    { LC_ALL: 'sv_SE.UTF-8', TZ: 'Pacific/Honolulu' },
    { LC_ALL: 'tr_TR.UTF-8', TZ: 'Asia/Tokyo' },
  ]
  for (const { stdout } of await Promise.all(
    machines.map((env) => parselet(['query', '.', '-q', xquery], { cwd, env })),
  )) {
    expect(stdout).toBe('20\n1,000\nÄPPLE\nILK\nILK\nZED\n1,234.5\nWednesday March 1\n')
  }
})
