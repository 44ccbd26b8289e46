// Queries are rewritten before they run. Their answers must be those of the engine alone, or of plain JavaScript.
import fc from 'fast-check'
import { evaluateXPath, evaluateXPathToStrings } from 'fontoxpath'
import { parseXmlDocument } from 'slimdom'
import { expect, test } from 'vitest'
import { lab, papers, snapshotOf } from './site.ts'

const site = snapshotOf(lab)
const document = parseXmlDocument(site.xquery('/site').text())

function agreesWithEngine(expression, forEngine = expression) {
  const shown = (items) => `(${items}) ! (if (. instance of node()) then concat(name(), ':', .) else string(.))`
  const options = { language: evaluateXPath.XQUERY_3_1_LANGUAGE, disableCache: true }
  expect(site.xquery(shown(expression)).raw).toEqual(
    evaluateXPathToStrings(shown(forEngine), document, null, null, options),
  )
}

test('paths', () => {
  const axis = fc.constantFrom(
    ...'child child descendant descendant-or-self self parent ancestor ancestor-or-self'.split(' '),
    ...'following following-sibling preceding preceding-sibling'.split(' '),
  )
  const nodeTest = fc.constantFrom('*', '*', 'node()', 'text()', 'paper', 'auth', 'title')
  const predicate = fc.constantFrom(
    '',
    '',
    '[1]',
    '[2]',
    '[last()]',
    '[year][2]',
    '[2][*]',
    '[. = //auth]',
    '[count(*)]',
  )
  const step = fc
    .tuple(fc.constantFrom('/', '//'), axis, nodeTest, predicate)
    .map(([s, a, t, p]) => `${s}${a}::${t}${p}`)
  const start = fc.constantFrom(
    ['', '/site'],
    ['', '//paper'],
    ['', 'reverse(//*)'],
    ['for $p in //papers return', '$p'],
    ['let $a := (//auth, //page) return', '$a'],
  )
  const agrees = ([clauses, first], steps, last) => {
    const path = first + steps.join('') + last
    // The engine leaves some paths out of document order, but not a union.
    agreesWithEngine(`${clauses} ${path}`, `${clauses} ${path} | ()`)
  }
  const [steps, end] = [fc.array(step, { minLength: 1, maxLength: 3 }), fc.constantFrom('', '', '/@url', '/(.., .)')]
  fc.assert(fc.property(start, steps, end, agrees), { seed: 1, numRuns: 150 })
})

test('joins', () => {
  const outer = fc.constantFrom('//member', '//year', '(2006, 2004)', '("Herons", "2006", "")', '//paper')
  const own = fc.constantFrom('$/year', '$/title', '$/authors/auth', 'string($/year)', '$')
  const shape = fc.constantFrom(
    (own) => `//paper[${own('.')} = $x]`,
    (own) => `//paper[$x = ${own('.')} and venue][1]/title`,
    (own) => `(//paper)[year][${own('.')} = $x][last()]`,
    (own) => `(for $p at $i in //paper where ${own('$p')} = $x return $i)`,
    (own) => `(for $p in //paper let $y := $p/year where $y and ${own('$p')} = ($x, $y[. = 2004]) return $p)`,
    (own) => `(for $p in //paper where $x = ${own('$p')} return $p)`,
    (own) => `$x = (//paper ! ${own('.')})`,
  )
  const agrees = (items, field, inner) => {
    // Text that is no number cannot be compared with one.
    fc.pre(!items.includes('(2006') || field === '$/year')
    agreesWithEngine(`for $x in ${items} return (${inner((name) => field.replace('$', () => name))}, '|')`)
  }
  fc.assert(fc.property(outer, own, shape, agrees), { seed: 1, numRuns: 120 })
})

test('`group by` and `order by`, however their keys are written, give what a named query does', () => {
  const paper = fc.tuple(
    fc.constantFrom('Ants', 'ANTS.', 'Bees', 'Élan', 'Part 10', 'Part 9'),
    fc.constantFrom('Oda', 'O. Q.', 'Pim'),
    fc.constantFrom('', '998', '2004', '2006'),
  )
  const key = fc.constantFrom('$/#', '$/#/text()', 'data($/#)', '$/#/string()', '($/#, [])[1]', '$//#')
  const carried = fc.constantFrom(['$p', '$c'], ['[$p]', '$c?1'], ["map { 'p': $p }", '$c?p'])
  const agrees = (entries, spelling, [packed, unpacked]) => {
    const snapshot = snapshotOf(
      { '/': papers(...entries.map((entry) => entry.join(';'))) },
      { aliases: { Oda: ['O. Q.'] } },
    )
    const field = (name) => spelling.replace('$', () => '$p').replace('#', name)
    const xquery = `
      for $p in //paper let $c := ${packed} order by ${field('year')} descending, ${field('title')}
      group by $who := ${field('authors/auth')} order by $who
      return map { 'key': $who, 'items': array { ${unpacked} } }`
    const expected = snapshot.query({ select: '//paper', sort: ['-year', 'title'], group: 'authors/auth' })
    expect(JSON.stringify(snapshot.query({ xquery }))).toBe(JSON.stringify(expected))
  }
  fc.assert(fc.property(fc.array(paper, { minLength: 1, maxLength: 12 }), key, carried, agrees), {
    seed: 1,
    numRuns: 80,
  })
})
