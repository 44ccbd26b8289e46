import fc from 'fast-check'
import { expect, test } from 'vitest'
import { couldBeOnePerson, probablyOnePerson, splitName } from '../../plugin/identity/names.ts'
import { Roster } from '../../plugin/identity/roster.ts'
import { checkQueryOptions } from '../../plugin/query/checks.ts'
import { queryWarnings } from '../../plugin/query/warnings.ts'
import { leaves, snapshotOf } from '../query/site.ts'
import { citations, WORKS } from './site.ts'

const rosterOf = (...people) => new Roster(people.map((names) => ({ names: [names].flat() })))

test.each([
  [
    ['Taro Yamada', '山田 太郎'],
    'T. Yamada|T.Yamada|Yamada, T.|Yamada T|YAMADA Taro|Yamada Taro|TARO YAMADA|Prof. Taro Yamada*|山田太郎|山田　太郎 教授',
    'Tomoko Yamada|K. Yamada|Y. Taro|T. K. Yamada|Yamada|山田|山田次郎',
  ],
  ['Yamada Taro', 'T. Yamada|Taro Yamada|Yamada, T.', 'Tomoko Yamada'],
  [
    'Sung-Gwi Cho',
    'S.-G. Cho|S. -G. Cho|S. G. Cho|Cho SG|Sunggwi Cho|Sung Gwi Cho|Sung-Gwi.Cho|S. Cho|CHO Sung-Gwi',
    'Sung Cho|S.-H. Cho|Sung-Min Cho|G. Cho',
  ],
  ['Wei Li', 'W. Li|Li, Wei|LI Wei|Li W', 'L. Wei|Wen Li|W.-C. Li|W. C. Li|Wei Lin'],
  [
    'Jan van der Berg',
    'J. van der Berg|van der Berg, J.|Berg, J. van der|J. Van Der Berg|Jan Vanderberg|J. Berg',
    'Jos van der Berg|J. de Berg',
  ],
  ['Jürgen Müller', 'J. Muller|J. Mueller|Juergen Mueller|MÜLLER, J.|Jürgen K. Müller Jr.', 'Jörg Müller|J. Miller'],
  ['María García López', 'M. García López|Garcia-Lopez, M.|M. G. López', 'Mario García López'],
  ['John A. Smith', 'J. Smith|John Smith|Smith JA|John Adam Smith', 'J. B. Smith|Jane A. Smith'],
  ['髙橋 美香', '高橋美香', '高橋美佳'],
])('the forms of %s', (names, forms, lookalikes) => {
  const roster = rosterOf(names)
  expect(forms.split('|').filter((form) => !roster.memberOf(form))).toEqual([])
  expect(lookalikes.split('|').filter((form) => roster.memberOf(form))).toEqual([])
})

test('a form that fits two members fits neither and draws one warning, until an alias settles it', () => {
  const pages = { '/a/': leaves('auth', 'T. Yamada', 'Taro Yamada'), '/b/': leaves('auth', 'T. YAMADA') }
  const people = ['Taro Yamada', 'Tomoko Yamada']
  const site = snapshotOf(pages, { people })
  expect(site.query('//auth[same(., "Taro Yamada")]')).toEqual(['Taro Yamada'])
  expect(queryWarnings(site).map(({ reason, line }) => [reason.split(',')[0], line])).toEqual([
    ['“T. Yamada” fits “Taro Yamada” and “Tomoko Yamada”', 1],
  ])
  const settled = snapshotOf(pages, { people, aliases: { 'Tomoko Yamada': ['T. Yamada'] } })
  expect(settled.query('//auth[same(., "Yamada, Tomoko")]')).toEqual(['T. Yamada', 'T. YAMADA'])
  expect(queryWarnings(settled)).toEqual([])
})

const lab = {
  '/members/': `<ul parselet="people:/{person:#li/[name:_val(#css(b)), otherName?:_val(#css(i)), url?:_val(#a _attr(href))]}">
    <li><b>Oda Quill</b> <a href="/oq/">Home</a><li><b>Taro Yamada</b> <i>山田 太郎</i><li><b>Pim Sarro</b></ul>`,
  '/oq/papers/': citations('“Counting Herons at Dusk” (with L. Varno). <i>Birds</i>, 2002.'),
  '/people/yamada/': citations('Sarro, P. and Quill, O. “Tide Logs of the North Bay.” <i>Coasts</i>, 2006.'),
  '/x/': `<title>Pim Sarro – Publications</title>${citations('L. Varno. “A Moss Atlas.” <i>Bryology</i>, 2004.')}`,
  '/y/': `<title>Oda Quill Lab</title>${citations('山田太郎, 天瀬蓮: “港の苔の調査”, 蘚苔研究, 2001.')}`,
}

test('`_members` has the members among the authors, and the one on whose page the paper stands', () => {
  const site = snapshotOf(lab, { people: '//person', queries: { works: WORKS } })
  const members = [['Oda Quill'], ['Pim Sarro', 'Oda Quill', 'Taro Yamada'], ['Pim Sarro'], ['Taro Yamada']]
  expect(site.named('works').map(({ _members }) => _members)).toEqual(members)
  expect(site.xquery('$works ! array { _members(.) }').values()).toEqual(members)
  expect(site.query('//paper[same(_members(), $who)]/year', { who: 'Quill, O.' })).toEqual(['2002', '2006'])
  expect(site.query({ ...WORKS, group: '_members()' }).map(({ slug, items }) => [slug, items.length])).toEqual([
    ['oda-quill', 2],
    ['pim-sarro', 2],
    ['taro-yamada', 2],
  ])
})

test('a group of authors is named as in the roster', () => {
  const groups = snapshotOf(lab, { people: '//person/name' }).query({
    ...WORKS,
    pages: '/people/**',
    group: 'authors/auth',
  })
  expect(groups.map(({ key }) => key)).toEqual(['Oda Quill', 'Pim Sarro'])
})

test('a roster that selects nobody draws a warning, and a wrong one is refused', () => {
  expect(queryWarnings(snapshotOf(lab, { people: '//persn' }))[0].reason).toContain('Did you mean `person`?')
  expect(queryWarnings(snapshotOf(lab, { people: '//person[name = "x"]' }))[0].reason).toContain('at least one person')
  expect(() => checkQueryOptions({ people: [['Oda Quill', 3]] })).toThrow('people[0]: Expected a name')
  expect(() => checkQueryOptions({ identity: { same: ['a', 'b'] } })).toThrow('identity.same[0]: Expected two or more')
})

test.each([
  ['Jan van der Berg', 'van der Berg', 'Jan'],
  ['van der Berg, J.', 'van der Berg', 'J.'],
  ['YAMADA Taro', 'YAMADA', 'Taro'],
  ['Cho SG', 'Cho', 'SG'],
  ['Yamada T.', 'Yamada', 'T.'],
  ['SG Cho', 'Cho', 'SG'],
  ['S.-G.Cho', 'Cho', 'S.-G.'],
  ['Taro YAMADA', 'YAMADA', 'Taro'],
  ['Wei LI', 'LI', 'Wei'],
  ['Ben Hollen', 'Hollen', 'Ben'],
  ['山田太郎', '山田', '太郎'],
  ['オダ・クイル', 'クイル', 'オダ'],
  ['Plato', 'Plato', ''],
])('%s is split', (name, family, given) => {
  expect(splitName(name)).toEqual({ family, given })
})

test('the roster helps to split a name', () => {
  const roster = rosterOf(['Ren Amagase', '天瀬 蓮'])
  expect(['Amagase Ren', '天瀬蓮'].map((name) => roster.split(name).family)).toEqual(['Amagase', '天瀬'])
})

test('names that are probably one person are found, but not through a form that fits two', () => {
  const names = ['O. Quill', 'Oda Quill', 'Quill, O.', 'T. Yamada', 'Taro Yamada', 'Tomoko Yamada']
  expect(probablyOnePerson(names)).toEqual([['Oda Quill', 'O. Quill', 'Quill, O.']])
})

test('any text can be read as a name, and the order of two makes no difference', () => {
  const pieces = [
    'Li',
    'LI',
    'W',
    '.',
    '-',
    ' ',
    ' ',
    ', ',
    'van',
    'Wei',
    'Jr.',
    '山田',
    '・',
    "'",
    'é',
    '\u0301',
    'Dr. ',
  ]
  const name = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(''))
  const property = fc.property(name, name, (a, b) => {
    expect(couldBeOnePerson(a, b)).toBe(couldBeOnePerson(b, a))
    expect(splitName(a).family === '').toBe(a === '')
  })
  fc.assert(property, { seed: 1, numRuns: 3000 })
})
