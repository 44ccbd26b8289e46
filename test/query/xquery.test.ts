import { expect, test } from 'vitest'
import { checkQueryOptions } from '../../plugin/query/checks.ts'
import { queryWarnings } from '../../plugin/query/warnings.ts'
import { asJson, lab, leaves, snapshotOf } from './site.ts'
import standard from './standard.json'

const site = snapshotOf(lab, {
  aliases: { 'Oda Quill': ['O. Quill'] },
  queries: {
    merged: { select: '//paper', distinct: 'title', sort: '-title' },
    byYear: { select: '//paper[year]', distinct: 'title', group: '-year' },
    years: { xquery: 'sort(distinct-values($merged/year))' },
    totals: { xquery: 'for $g in $byYear return <total year="{ $g?key }">{ count($g?items) }</total>' },
    busy: '$totals[. > 1]/@year',
  },
})
const answer = (xquery, variables) => site.xquery(xquery, variables).text('|')

// The answers are those of Saxon-HE 9.9 on the same site.
const plain = snapshotOf(lab)
test.each(standard)('as the standard says: %s', (xquery, expected) => {
  expect(plain.xquery(xquery).text('|')).toBe(expected)
})

test.each([
  ['sort(//paper, (), function ($p) { -count($p//auth), $p/year })/string(year)', '2006|2006|2004|2006|'],
  ['(3, 1, 2) => sort(), array:sort([(2, 1), 1])?*, sort#1(("b", "", "10", "9"))', '1|2|3|1|2|1||9|10|b'],
  ['filter(("a", "B"), matches(?, "b", "i")), replace("a&#10;b", "^.", "x", "m")', 'B|x\nx'],
  ['for $y in ("10", "b", "9", "", "A") order by $y descending return $y', 'b|A|10|9|'],
  ['for $p in //paper group by $t := $p/title return count($p)', '2|1|1|1'],
  ['for $a in //auth group by $name := $a return $name || count($a)', 'Pim Sarro3|Oda Quill3'],
  ['for $a in //auth group by $name := ($a, 1)[1] return $name || count($a)', 'Pim Sarro3|Oda Quill3'],
  [
    'distinct-values(//auth), "-", distinct-values(//auth, "keys")',
    'Pim Sarro|O. Quill|Oda Quill|-|Pim Sarro|Oda Quill',
  ],
  ['count(//paper[same(authors/auth, "ODA  QUILL")]), same((), ()), compare("a", "B")', '3|false|-1'],
  ['sort(("z", "ä"), "http://www.w3.org/2013/collation/UCA?lang=sv"), sort(("z", "ä"))', 'z|ä|ä|z'],
  ['sort(("𠮷", "ｚ"), "http://www.w3.org/2005/xpath-functions/collation/codepoint")', 'ｚ|𠮷'],
  ['format-date("2006-03", "[MNn] [Y]"), format-date("2006-03-02", "[FNn]", "de", (), ())', 'March 2006|Donnerstag'],
  ['format-integer(7, "001"), format-integer(4, "I"), format-number((//year)[1], "#,###")', '007|IV|2,006'],
  ['(for $i in 1 to 5 return $i)[position() > 3 and position() = last()]', '5'],
  ['<feed xmlns="urn:x">{ count(//paper/title) }</feed>', '<feed xmlns="urn:x">5</feed>'],
  ['for $x in ("c", "a", "b") order by $x count $n where $n < 3 return $n || $x', '1a|2b'],
  [
    'for $x at $i in (5, 6, 7) let $s := ($x, 0) where $x > 5 count $n order by $n descending count $i return $i || $n || sum($s)',
    '127|216',
  ],
  [
    'for $p in //paper[year] group by $y := $p/year order by $y count $n return $n || ":" || $y || count($p)',
    '1:20041|2:20063',
  ],
  ['for $x in (1, 2, 3) count $x group by $odd := $x mod 2 return sum($x)', '4|2'],
  ['for $m in //member count $n for $a in //auth[. = $m] count $k return $n * 10 + $k', '11|12|23|24|25'],
  [
    '<p a="count $a">count $b</p>, "count  $c", let $count := 1 return $count',
    '<p a="count $a">count $b</p>|count  $c|1',
  ],
  [
    'declare boundary-space preserve; <p a="{1} {2}"> {1} {2} <b/> </p>, element {"a"} {"} {"}',
    '<p a="1 2"> 1 2 <b/> </p>|<a>} {</a>',
  ],
  ['xquery version "3.1"; declare boundary-space strip; <p> {1} {2} </p>', '<p>12</p>'],
  [
    'let $month := xs:yearMonthDuration("P1M") return (("2006-04-30", "2006-01-31", "2006-02-28") ! (xs:date(.) + $month), xs:date("2006-04-30") - $month, xs:dateTime("2006-04-30T10:00:00") + $month, 1 + 2, count(() + 1), sum(//year) - (//year)[1])',
    '2006-05-30|2006-02-28|2006-03-28|2006-03-30|2006-05-30T10:00:00|3|0|6016',
  ],
  [
    '("2006-02-30", "2004-02-29", "2006-02-29", "x") ! (. castable as xs:date), () castable as xs:date?, count(xs:date(()))',
    'false|true|false|false|true|0',
  ],
  ['map:size(map { 1: "a", "1": "b", 2: "c" })', '3'],
  ['declare function local:all() { count(//paper) }; local:all()', '5'],
])('%s', (xquery, expected) => {
  expect(answer(xquery)).toBe(expected)
})

test('a named query is a variable, with its order, merged records and groups', () => {
  expect(answer('$merged ! string(title)')).toBe('TIDE LOGS.|Notes|Moss atlas|Herons')
  expect(answer('_pages($merged[1])?url, $merged[1]/../../@url, $years')).toBe(
    '/professor/|/students/pim/|/professor/|2004|2006',
  )
  expect(answer('for $g in $byYear return $g?key || ":" || count($g?items)')).toBe('2006:2|2004:1')
  expect(answer('count(($merged, //paper)/title), count(//paper except $merged)')).toBe('5|1')
  expect(site.named('busy')).toEqual(['2006'])
})

test('results are values for templates', () => {
  const [paper, built, map] = site.query({
    xquery: `$merged[1], <row n="1"><name>a</name><tag>b</tag><tag>c</tag>{ (//auth)[1] }</row>,
      map { 'n': 1, 'day': xs:date('2006-01-02'), 'one': array { (//member)[1] }, 'none': () }`,
  })
  expect(paper._pages.map(({ url }) => url)).toEqual(['/professor/', '/students/pim/'])
  expect(asJson(built)).toEqual({ n: '1', name: 'a', tag: ['b', 'c'], auth: ['Pim Sarro'] })
  expect(map).toEqual({ n: 1, day: '2006-01-02', one: ['Oda Quill'], none: null })
})

test('template data arrives as values, and only what is named is read', () => {
  const post = { url: '/a/', data: { title: 'A' } }
  post.data.collections = { post: [post] }
  Object.defineProperty(post, 'content', { enumerable: true, get: () => expect.unreachable() })
  const data = {
    who: '") or ("',
    n: 2,
    day: new Date('2006-01-02'),
    grid: [[1, 2], [3]],
    site: { title: 'Lab' },
    group: site.named('byYear')[0],
    collections: post.data.collections,
  }
  expect(answer('count(//auth[. = $who]), 1 to $n, $day, count($grid), $grid[1]?2', data)).toBe('0|1|2|2006-01-02|2|2')
  expect(answer('$site?title, count($site/page), _page($group?items[1])?title', data)).toBe('Lab|3|Oda')
  expect(answer('for $p in $collections?post return $p?data?title || $p?url', data)).toBe('A/a/')
  expect(answer('declare variable $n external := 5; declare variable $m external := 6; $n, $m', data)).toBe('2|6')
})

test('each run of a paginated template gets its own answer', () => {
  const titles = (who) =>
    answer('//paper[same(authors/auth, $who)]/string(title), count(//paper[year = $who])', { who })
  expect(['oda quill', 'Pim Sarro', '2004', 2006].map(titles)).toEqual([
    'TIDE LOGS.|Herons|Tide logs|0',
    'TIDE LOGS.|Tide logs|Moss atlas|0',
    '1',
    '3',
  ])
})

test('in HTML, data stays text and only _html is markup', () => {
  const marked = snapshotOf({
    '/a/': `<ul parselet="l:/{i:#li/[t:_val(#v)]}"><li><a href="b.pdf" class="x y">&lt;/script&gt;&lt;b&gt;</a></li></ul>`,
  })
  const html = (xquery) => marked.xquery(xquery).html()
  expect(html('<p title="{ //t }">{ string(//t) }</p>, string(//t)')).toBe(
    '<p title="</script><b>">&lt;/script>&lt;b></p>&lt;/script>&lt;b>',
  )
  expect(html('<li>{ _html(//i) }</li>')).toBe('<li><a href="/a/b.pdf" class="x y">&lt;/script>&lt;b></a></li>')
  expect(html('<script>{ string(//t) }</script>, <script src="a.js"/>, <br/>')).toBe(
    '<script>\\u003C/script><b></script><script src="a.js"></script><br>',
  )
  expect(html('<html>{ parse-html("<p hidden>a<br>b") }</html>, ()')).toBe(
    '<!DOCTYPE html>\n<html><p hidden>a<br>b</p></html>',
  )
  expect(() => html('element { "b>" } { }')).toThrow('Expected the name of an element or attribute, not “b>”')
})

test('in HTML, nothing that a query writes is hidden or dropped', () => {
  const html = (xquery) => site.xquery(xquery).html()
  expect(html('<li>{ (//paper)[2]/title }</li>')).toBe('<li>Herons</li>')
  expect(html('<head><title>a</title></head>, <svg><g><title>b</title></g></svg>')).toBe(
    '<head><title>a</title></head><svg><g><title>b</title></g></svg>',
  )
  expect(html('<input checked="" value=""/>, parse-html("<details open></details>")')).toBe(
    '<input checked value=""><details open></details>',
  )
})

test.each(['Some words, it’s said. ', '言葉です。', 'M 1.5 2.5 L 3,4 ', 'QUJD+/09'])(
  'long text is kept as written: %s',
  (unit) => {
    const text = unit.repeat(5000)
    expect(answer(`<p a="${text}">${text}</p>, "${text}", <!--${text}-->`)).toBe(
      `<p a="${text}">${text}</p>|${text}|<!--${text}-->`,
    )
    expect(() => answer(`<p>${text}</p>,\n  $nope`)).toThrow('line 2, column 3')
  },
)

test('long code means what it did, wherever the parser is given a break in it', () => {
  const code =
    'for $x in (3, 1, 2) where $x instance of xs:integer stable order by $x descending empty least count $n return if ($x castable as xs:string) then $n * 10 + $x else 0'
  for (let pad = 240; pad < 400; pad += 3)
    expect(answer(`${' '.repeat(pad)}${code}${' '.repeat(400)}`)).toBe('13|22|31')
})

test.each([
  ['//paper[not(year)]', [['paper']]],
  ['//paper[not(year)]/string(title)', [['paper']]],
  ['for $m in //member, $p in //paper[1][authors/auth = $m][year = 2006] order by $m return <bad/>', null],
  ['for $p in //paper group by $t := $p/title where count($p) > 1 return string($t)', [['paper']]],
  ['"nothing"', [[]]],
])('an item knows the nodes that it came from: %s', (xquery, labels) => {
  const found = site.xquery(xquery).items.map(({ views }) => views.map(({ nodeName }) => nodeName))
  expect(found).toEqual(labels ?? Array(3).fill(['member', 'paper']))
})

test.each([
  ['for $p in //paper\nretrun $p', 2, 'Expected `return`, not “retrun $p”'],
  ['<div><p>a</p>\r\n<p>a\r\n<br></p></div>', 3, 'An empty element is written `<br/>`'],
  ['<ul>{\n for $p in //paper\n return <li>{\n concat($p/title,\n $p/year "x") }</li>\n}</ul>', 5, 'not “"x")'],
  ['string-join(//auth,\n " & ")', 2, 'Write `&` as `&amp;`'],
  ['<p>a</p>\n<p>b</p>', 2, 'Put a comma between'],
  ['1,\n$merge', 2, 'Unknown variable `$merge`. Did you mean `merged`?'],
  ['1,\ncoutn(1)', 2, 'Unknown function `coutn()`. Did you mean `count`?'],
  ['1,\nformat-number(1)', 2, '`format-number()` does not take 1 argument'],
  ['for $p in //paper order by $p/year\nreturn xs:integer($p/title)', 2, 'Cannot cast Moss atlas to xs:integer'],
  ['for $p in //paper\ngroup by $a := $p//auth return 1', 2, 'Expected one value to group by, not 2'],
  ['for $p in //paper\norder by $p collation "x" return 1', 2, 'The collation “x” is not supported'],
  ['1,\nlet $x as xs:string := 1 return $x', 2, 'of the type that is declared'],
  ['1,\nmatches("a", "(")', 2, 'Expected a regular expression'],
  ['1,\nformat-date("2006", "[D]")', 2, 'has nothing for [D]'],
  ['for $p allowing empty in //paper return 1', 1, '`allowing empty` is not supported'],
  ['for $p in //paper count $a count $b\nreturn $c', 2, 'Unknown variable `$c`'],
  ['for $p in //paper count $a count $b\nretrun 1', 2, 'Expected `return`, not “retrun 1”'],
  ['1,\nmap { "a": 1, "a": 2 }', 2, 'Expected each key of a map once'],
  ['1,\nmap { 1: 1, 2 - 1: 2 }', 2, 'Expected each key of a map once'],
  ['1,\ntry { 1 } catch * { 2 }', 2, '`try` is not supported'],
  ['\ndeclare ordering ordered; 1', 2, '`declare ordering` is not supported'],
  ['1,\nxs:date("2006-02-30")', 2, 'Expected a day that its month has'],
  ['1,\n"2006-04-31T10:00:00" cast as xs:dateTime', 2, 'Expected a day that its month has'],
  ['1,\n"2006-04-31" => xs:date()', 2, 'Expected a day that its month has'],
  ['1,\n<b>{ count(//paper }</b>', 2, 'The query has more `(` than `)`'],
  ['1,\n<b>{ count(//paper)</b>', 2, 'The query has more `{` than `}`'],
  ['1,\ndoc("a.xml")', 2, '`doc()` is not supported'],
  ['1,\n. instance of element(a, xs:int)', 2, 'The type in `element(name, type)` is not supported'],
  ['declare function local:f($x) { local:f($x) + 1 }; local:f(1)', 1, 'too deeply'],
])('a mistake has its line: %j', (text, line, reason) => {
  const thrown = { file: 'a.xq', line: line + 3, reason: expect.stringContaining(reason) }
  expect(() => site.xquery({ text, file: 'a.xq', firstLine: 4 })).toThrow(expect.objectContaining(thrown))
})

test.each([
  [{ a: { xquery: 'nope()' } }, 'queries.a.xquery: Unknown function `nope()`'],
  [{ a: { xquery: '$b' }, b: '$a' }, 'The query needs its own result: $a → $b → $a'],
])('a wrong named query is refused at start-up: %j', (queries, reason) => {
  expect(() => checkQueryOptions({ queries })).toThrow(reason)
})

test('a label that nothing can produce draws a warning', () => {
  const queries = { a: { xquery: 'let $t := <own/> return (//membr, $t/self::own, //page/@url)' } }
  expect(queryWarnings(snapshotOf({ '/': leaves('member', 'A') }, { queries })).map(({ reason }) => reason)).toEqual([
    'queries.a: No expression can produce `membr`. Did you mean `member`?',
  ])
})
