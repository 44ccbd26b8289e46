import { describe, expect, test } from 'vitest'
import { dateAt, dateIn, lastDayOf } from '../../plugin/components/exact/values/date.ts'
import { periodOf } from '../../plugin/components/exact/values/period.ts'
import { pageJson } from '../../plugin/data/plain.ts'
import { extract } from '../support/extract.ts'

/** The same list goes through all three readers of dates. */
const READERS = {
  '#date': ['l:/{i:#li/[date:_anywhere(_val(#date))]}', (data) => data.l.i],
  '#news': ['#news', (data) => data.news.item],
  '#events': ['#events', (data) => data.events.event],
}

const list = (dates) =>
  `<ul>${dates
    .split(' | ')
    .map((date) => `<li>${date}: Moss walk`)
    .join('')}</ul>`

describe.each(Object.entries(READERS))('%s', (_, [expression, recordsOf]) => {
  test.each([
    [
      'a weekday that looks like a month',
      '<html lang=fr>',
      'mar. 05 août 2025 | sam. 12 avril 2025',
      '2025-08-05 2025-04-12',
    ],
    ['a year after the time', '', 'Tue Mar 14 09:30:12 CET 2023', '2023-03-14'],
    ['the order of another date', '', '4/3/2020 | 3/19/2020', '2020-04-03 2020-03-19'],
    ['the order of a weekday', '', 'Fri 4/3/2020', '2020-04-03'],
    [
      'an order that overrules the language',
      '<html lang=en-US>',
      '25/1/2020 | 26/2/2020 | 4/3/2020',
      '2020-01-25 2020-02-26 2020-03-04',
    ],
    ['a century by weekday', '<html lang=en-GB>', 'Tue 01.10.13 | Tue 29.10.13', '2013-10-01 2013-10-29'],
    ['an old century by weekday', '<html lang=en-GB>', 'Wed 01.10.13', '1913-10-01'],
    ['a century and an order by heading', '<h2>SP 2025</h2>', '1/27/25 | 5/1/25', '2025-01-27 2025-05-01'],
    ['a Japanese year of two digits', '<html lang=ja>', '24/04/01 | 24/05/13', '2024-04-01 2024-05-13'],
    ['an era by heading', '<h2>平成18年度</h2>', '18年5月1日 | 19年1月9日', '2006-05-01 2007-01-09'],
    [
      'a term that crosses the new year',
      '<h2>Fall 2023</h2>',
      'Nov 9 | Dec 7 | Jan 11',
      '2023-11-09 2023-12-07 2024-01-11',
    ],
    ['a winter of two years', '<h2>Winter 2024/25</h2>', 'Nov 7 | Jan 9', '2024-11-07 2025-01-09'],
    ['a German semester', '<html lang=de><h2>WS 23/24</h2>', 'Mo 6.11. | Mo 15.1.', '2023-11-06 2024-01-15'],
    ['an academic year', '<h1>2019–2020</h1><h2>Talks</h2>', 'Oct 7 | Mar 2', '2019-10-07 2020-03-02'],
    ['a year that runs into the next', '<h2>2023</h2>', 'Nov 9 | Dec 7 | Jan 11', '2023-11-09 2023-12-07 2024-01-11'],
    ['a year, newest first', '<h2>2023</h2>', 'Dec 7 | Nov 9 | Jan 11', '2023-12-07 2023-11-09 2023-01-11'],
    ['a year with long gaps', '<h2>2023</h2>', 'Jan 7 | Feb 9 | Dec 11', '2023-01-07 2023-02-09 2023-12-11'],
    ['a year in the title', '<title>Owl club, spring 2025</title>', 'April 1 | May 6', '2025-04-01 2025-05-06'],
    ['the year of the date before', '', 'Nov 9, 2023 | Dec 7 | Jan 11', '2023-11-09 2023-12-07 2024-01-11'],
    [
      'weekdays that correct a stale title',
      '<title>Club 2023</title>',
      'Mon 8 Jan | Mon 5 Feb',
      '2024-01-08 2024-02-05',
    ],
    ['one wrong weekday', '<h2>2023</h2>', 'Tue 9 Jan | Mon 6 Feb', '2023-01-09 2023-02-06'],
    ['a heading with no end', '<h2>Until 2012</h2>', 'Nov 9', '--11-09'],
  ])('%s', (_, above, dates, values) => {
    const { page, reasons } = extract(above + list(dates), expression)
    expect(reasons).toEqual([])
    expect(
      recordsOf(pageJson(page))
        .map(({ date }) => date)
        .join(' '),
    ).toBe(values)
  })

  test.each(['Febraury 2020', '5 Septmber 2020', '2020/1O/31', '2020/111/3'])('%s is reported', (date) => {
    expect(extract(list(`1 March 2020 | ${date}`), expression).reasons.join()).toContain(`“${date}” is mistyped`)
  })

  test('a list that mixes two orders leaves a date open', () => {
    const { reasons } = extract(list('25/1/2020 | 1/26/2020 | 4/3/2020'), expression)
    expect(reasons.join()).toContain('may be 2020-03-04 or 2020-04-03')
  })
})

test.each([
  ['2017/10/19\n～20', '2017-10-20'],
  ['2018/04/21, 22, 23', '2018-04-23'],
  ['August 8--9, 2024', '2024-08-09'],
  ['30 Dec 2006 – 2 Jan', '2007-01-02'],
  ['1.–3. März 2006', '2006-03-03'],
  ['12 et 13 mai 2006', '2006-05-13'],
  ['2006年3月1日(水)〜3日(金)', '2006-03-03'],
  ['7/14-16', '--07-16'],
])('the range %j ends on %s', (text, last) => {
  const match = dateAt(text, 0)
  expect([match.end, lastDayOf(match)]).toEqual([text.length, last])
})

test.each([
  ['第26回苔類講演会, 1H3-04, 2008.9.9', '2008-09-09'],
  ['Proc. Roof Robots, pp2127 - 2132, Sep. 2011', '2011-09'],
  ['Room R2-01, 平成18年3月', '2006-03'],
  ['Moss 12(3), 1998–2004, 2011', undefined],
])('the date of the citation %s', (text, value) => {
  expect(dateIn(text)?.value).toBe(value)
})

test.each([
  ['2023', '2023-01 2023-12'],
  ['令和4年度', '2022-04 2023-03'],
  ['2023年度 後期', '2023-09 2024-03'],
  ['Spring 2024/25', '2025-01 2025-06'],
  ['2009/10', '2009-08 2010-07'],
  ['2005-10', '2005-10 2005-10'],
  ['March 2023', '2023-03 2023-03'],
  ['４月', '--04 --04'],
  ['Since 2012', ''],
  ['Lessons of the 1918 flu', ''],
])('the period of the heading %s', (heading, months) => {
  expect(Object.values(periodOf(heading) ?? {}).join(' ')).toBe(months)
})
