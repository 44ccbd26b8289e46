import { describe, expect, test } from 'vitest'
import { extract } from '../support/extract.ts'

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')

/** The value that a pattern takes from a text, or else all that was said about it. */
function read(pattern, text, lang = '') {
  const { page, reasons } = extract(`<html lang="${lang}"><p>${escaped(text)}`, `v:${pattern}`)
  return reasons.length > 0 ? reasons.join('\n') : page.data[0].value
}

/** One case a line: `text => value`, with `@lang` before the text where it matters. A `!` marks part of an error. */
function cases(pattern, table) {
  describe(pattern, () => {
    test.each(table.trim().split(/\n\s*/))('%s', (line) => {
      const [, lang, text, isError, wanted] = /^(?:@(\S+) )?(.*) => (!?)(.*)$/.exec(line)
      if (isError) expect(read(pattern, text, lang)).toContain(wanted)
      else expect(read(pattern, text, lang)).toBe(wanted)
    })
  })
}

cases(
  '_val(#number)',
  `-3.5 => -3.5
  −１，２００．５ => -1200.5
  +7 => 7
  .5 => 0.5
  1,234,567 => 1234567
  12,34,567 => 1234567
  3,75 => !without a \`lang\`
  0,125 => !lang="de"
  @en 1.200,5 => !under \`lang="en"\`
  1.200.300 => !Cannot tell
  @de 1.200 => 1200
  @de 1,200 => 1.200
  @de 3.5 => 3.5
  @de 1,200.5 => !lang="en"
  @fr 1\u202f200,5 => 1200.5
  @de-CH 1’200.50 => 1200.50
  @es-MX 1,200 => 1200
  15万 => 150000
  1.1万 => 11000
  -３億2千万 => -320000000
  1万5,000 => 15000
  1.2.3 => !Expected a number`,
)

cases(
  '_val(#date)',
  `2006-03-01 => 2006-03-01
  2006. 3. 1 => 2006-03-01
  2006/3 => 2006-03
  3/2006 => 2006-03
  2006 => 2006
  ２００６／０３／０１（水） => 2006-03-01
  Wednesday, March 1st, 2006 => 2006-03-01
  Wed 1 Mar 2006 => 2006-03-01
  1st of March, 2006 => 2006-03-01
  01-MAR-2006 => 2006-03-01
  2006 Mar 1 => 2006-03-01
  Sept. 2006 => 2006-09
  Mittwoch, den 1. März 2006 => 2006-03-01
  1er août 2006 => 2006-08-01
  1 de marzo de 2006 => 2006-03-01
  5 ott. 2006 => 2006-10-05
  1 марта 2006 => 2006-03-01
  July 14 => --07-14
  7月14日(金・祝) => --07-14
  @ja 7/4 => --07-04
  2月29日 => --02-29
  令和元年 => 2019
  昭和60年4月 1日 => 1985-04-01
  平成十八年三月二十一日 => 2006-03-21
  H18.3.1 => 2006-03-01
  2006（平成18）年3月 => 2006-03
  平成18年（2006年）3月1日水曜日 => 2006-03-01
  2006년 3월 1일 => 2006-03-01
  1–3 March 2006 => 2006-03-01
  March 1-3, 2006 => 2006-03-01
  1.–3. März 2006 => 2006-03-01
  @de 1.-3.4.2006 => 2006-04-01
  Dec 30 – Jan 2, 2007 => 2006-12-30
  28 February to 3 March 2006 => 2006-02-28
  March/April 2006 => 2006-03
  2006年3月1日(水)〜3日(金) => 2006-03-01
  2006年3月1・2日 => 2006-03-01
  2006年3-4月 => 2006-03
  平成12年2月-平成12年12月 => 2000-02
  2006.3.1-3 => 2006-03-01
  2006/3/1-4/5 => 2006-03-01
  2006-03-01 – 2006-03-05 => 2006-03-01
  2001–2005 => 2001
  @en-US 03/04/2006 => 2006-03-04
  @de 03.04.2006 => 2006-04-03
  25/12/2006 => 2006-12-25
  04/04/2006 => 2006-04-04
  @en 03/04/2006 => !may be 2006-04-03 or 2006-03-04
  @en-US 25/12/2006 => !read with the month first
  @de 03.04.06 => !four digits
  18年3月1日 => !four digits
  2023-02-29 => !a date that exists
  2006-13-01 => !a date that exists
  31 April 2006 => !a date that exists
  2006年13月 => !a date that exists
  March => !Expected a date`,
)

cases(
  '_anywhere(_val(#date))',
  `Room 2001, 3 March 2006 => 2006-03-03
  1H3-04, 2008.9.9 => 2008-09-09
  pp2127 - 2132, Sep. 2011 => 2011-09
  Printed in 2006. => 2006
  3 may come on 4 May => --05-04
  https://a.example/2001/02/03/ of 2006.3.1 => 2006-03-01
  version 1.2.10 of May 2006 => 2006-05`,
)

cases(
  '#date - _val(#v)',
  `2006-03-01 - 3 new members => 3 new members\n1 March 2006 - May Lind joins => May Lind joins`,
)

cases(
  '_anywhere(_val(#year))',
  `平成１８年度 => 2006
  令和元年 => 2019
  Kim P. 2006a => 2006
  2001–2005 => 2001
  2006-03-01 => 2006
  12(3):1998–2004, 2011 => 2011
  987-1002 (2011) => 2011
  1998-2004頁, 2011年 => 2011
  Vol. 1999, 2011 => 2011
  arXiv:2006.12345, 2020 => 2020
  doi:10.1016/j.moss.2005.01, 2006 => 2006
  120156 => !Expected a year`,
)

cases(
  '_val(#time)',
  `14:00 => 14:00
  2 pm => 14:00
  12:30 a.m. => 00:30
  １４時３０分 => 14:30
  午後2時半 => 14:30
  14h30 => 14:30
  9.15 Uhr => 09:15
  noon => 12:00
  2–3:30 pm => 14:00-15:30
  11–1 pm => 11:00-13:00
  14:00～15:30 => 14:00-15:30
  25:00 => !Expected a time
  2時間 => !Expected a time`,
)
cases('_anywhere(_val(#time))', `Room 2.14, 3 pm => 15:00\n2006-03-01T09:30 => 09:30`)

cases(
  '_val(#pages)',
  `pp. 611–621 => 611-621
  ６１１～６２１頁 => 611-621
  611--21 => 611-621
  S. 12 - 15 => 12-15
  S12-S19 => S12-S19
  p.5 => 5
  e1234 => e1234
  pp. iii–x => iii-x
  7:1-7:20 => 7:1-7:20`,
)
cases('_anywhere(_val(#pages))', `Moss 12(3), 2006-03-01, 45-67 => 45-67\n2001-2005, 12:45-67 => 45-67`)

cases(
  '_anywhere(_val(#doi))',
  `doi: 10.1000/a.b-1. => 10.1000/a.b-1
  (https://doi.org/10.1000%2Fx(06)1) => 10.1000/x(06)1
  10.1002/(SICI)1-2<3::AID>3.0.CO;2-X, => 10.1002/(SICI)1-2<3::AID>3.0.CO;2-X
  10.1000/. => !Expected a DOI`,
)

cases(
  '_anywhere(_val(#url))',
  `See https://a.example/b?c=1&d=2. => https://a.example/b?c=1&d=2
  (www.a.example/Moss_(plant)), => www.a.example/Moss_(plant)
  詳細はhttps://a.example/を参照。 => https://a.example/
  https://a.example/wiki/東京、他 => https://a.example/wiki/東京
  <http://a.example>[pdf] => http://a.example`,
)

cases(
  '_anywhere(_val(#email))',
  `Write to o'neil+web@mail.a.example. => o'neil+web@mail.a.example
  連絡先sato＠a.exampleまで => sato＠a.example
  @moss => !Expected an email address`,
)

cases(
  '_anywhere(_val(#quoted))',
  `“On “moss” and fern.” => On “moss” and fern
  "On "moss" and fern," => On "moss" and fern
  “Moss atlas", 2006 => Moss atlas
  ”苔の地図”，2006 => 苔の地図
  "Moss atlas, "Fern Press => Moss atlas
  „Moos“ und „Farn“ => Moos
  « La mousse » => La mousse
  »Moos« => Moos
  O'Neil, 'The herons' day isn't over', 2006 => The herons' day isn't over
  ‘Herons’ in ‘Birds’ => Herons
  ｢「霧」考。｣ => 「霧」考
  “And then...” => And then...
  a 5" disk => !Expected text in quotes
  「霧 => !Expected text in quotes`,
)

test('digits with commas that no language reads as one number are a list', () => {
  const numbers = (text) => extract(`<p>${text}`, 'l:/{n:_val(#number)}').page.data[0].children.map((n) => n.value)
  expect(numbers('10,20,30')).toEqual(['10', '20', '30'])
  expect(numbers('1.5,2.5')).toEqual(['1.5', '2.5'])
  expect(numbers('10，20')).toEqual(['10', '20'])
  expect(numbers('10-20, -5')).toEqual(['10', '20', '-5'])
})

test('no number starts inside another', () => {
  expect(read('\\,_val(#number)', '1,200')).toContain('Expected')
})

test('an address ends with its link', () => {
  const html = '<p><a href="/">https://a.example/b</a><a href="/">pdf</a>'
  expect(extract(html, 'u:_anywhere(_val(#url))').xml).toBe('<u>https://a.example/b</u>')
})

test.each([
  ['_val(#number)万円', '15万円', '15'],
  ['_val(#year)年', '2006年', '2006'],
  ['_val(#year)年度', '平成18年度', '2006'],
  ['_val(#year)\\(#v\\)年', '2006(平成18)年', '2006'],
  ['_val(#date)\\(_val(.)\\)', '2006年3月1日（水）', '2006-03-01 水'],
  ['_val(#date)-_val(#date)', '2006/3/1 – 2006/3/5', '2006-03-01 2006-03-05'],
])('a pattern may spell out what a component would take along: %s', (pattern, text, value) => {
  expect(read(pattern, text)).toBe(value)
})
