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
  const actual = site.xquery(shown(expression)).raw
  try {
    expect(actual).toEqual(evaluateXPathToStrings(shown(forEngine), document, null, null, options))
  } catch (error) {
    // The engine alone refuses some names that are bound twice. fast-check then makes another query.
    fc.pre(!error.message.startsWith('Another variable'))
    throw error
  }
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

test('a later binding of one `let` sees an earlier one', () => {
  const query = 'let $all := //venue, $list := <ul>{ for $v in $all return <li>{ string($v) }</li> }</ul> return $list'
  expect(site.xquery(query).text()).toBe('<ul><li>Coasts</li><li>Bryology</li></ul>')
})

test('variables, however they are bound, nested and shadowed', () => {
  const name = fc.constantFrom('$a', '$b', '$c')
  const { flwor } = fc.letrec((tie) => {
    const value = tie('value')
    const spelt = (spell, ...parts) => fc.tuple(...parts).map((given) => spell(...given))
    const bindings = (sign, more = fc.constant('')) =>
      fc.array(fc.tuple(name, more, value), { minLength: 1, maxLength: 2 }).map((all) => {
        const at = (bound, position) => (position && position !== bound ? ` at ${position}` : '')
        return all.map(([bound, position, items]) => `${bound}${at(bound, position)} ${sign} ${items}`).join(', ')
      })
    const clause = fc.oneof(
      { weight: 3, arbitrary: spelt((all) => `let ${all}`, bindings(':=')) },
      spelt((all) => `for ${all}`, bindings('in', fc.option(name, { nil: '', freq: 2 }))),
    )
    const where = fc.option(
      spelt((a, b) => `where (${a} ! string()) = (${b} ! string())`, name, value),
      { nil: '', freq: 2 },
    )
    return {
      flwor: spelt(
        (clauses, condition, result) => `(${clauses.join(' ')} ${condition} return ${result})`,
        fc.array(clause, { minLength: 1, maxLength: 2 }),
        where,
        value,
      ),
      value: fc.oneof(
        { maxDepth: 2, depthIdentifier: 'value' },
        fc.oneof(name, name, fc.constantFrom('//venue', '(1, 2)', '()', '"Coasts"')),
        spelt((a, b) => `subsequence((${a}, ${b}), 1, 3)`, value, value),
        spelt((a) => `count(${a})`, value),
        spelt((a) => `<made>{ ${a} ! string() }</made>`, value),
        spelt((a) => `//paper[venue = ${a} ! string()]/year`, name),
        spelt((a, b) => `(function (${a}) { (${a}, ${b}) })(0)`, name, name),
        spelt((a, items, b) => `(some ${a} in ${items} satisfies exists(${b}))`, name, value, name),
        tie('flwor'),
      ),
    }
  })
  const agrees = (body) => agreesWithEngine(`let $a := //member[1], $b := "b", $c := ($a, $b) return ${body}`)
  fc.assert(fc.property(flwor, agrees), { seed: 1, numRuns: 80 })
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
    const withoutSlugs = expected.map(({ key, items }) => ({ key, items }))
    expect(JSON.stringify(snapshot.query({ xquery }))).toBe(JSON.stringify(withoutSlugs))
  }
  fc.assert(fc.property(fc.array(paper, { minLength: 1, maxLength: 12 }), key, carried, agrees), {
    seed: 1,
    numRuns: 80,
  })
})
