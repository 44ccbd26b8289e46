// Queries over a site that is already extracted. Each run has a fresh snapshot, and its answer is checked.
import { deepStrictEqual } from 'node:assert'
import { verbatimRendering } from '../../dist/html/rendering.js'
import { Snapshot } from '../../dist/query/snapshot.js'
import { createReader } from '../../dist/site/reader.js'

const EXPRESSION = 'papers:/{paper:#li/[title:_val(#css(cite)), author:_val(#css(b)), year:_val(#css(time))]}'
const SIZES = [10_000, 100_000]

/** Every fifth paper is a copy of another. */
function papersOf(count) {
  return Array.from({ length: count }, (_, at) => {
    const seed = Math.imul(at % (count * 0.8), 2654435761) >>> 0
    const title = `Notes on ${seed.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])}`
    return { title, author: `Author ${seed % (count / 20)}`, year: String(1990 + (seed % 31)) }
  })
}

function pagesOf(papers, perPage) {
  const read = createReader({})
  const item = ({ title, author, year }) => `<li><cite>${title}</cite> <b>${author}</b> <time>${year}</time></li>`
  return Array.from({ length: Math.ceil(papers.length / perPage) }, (_, at) => {
    const items = papers.slice(at * perPage, (at + 1) * perPage).map(item)
    const html = `<ul parselet="${EXPRESSION}">${items.join('\n')}</ul>`
    return read({ rendering: verbatimRendering(`/${at}/`, `${at}.html`, html) }).page
  })
}

const titlesOf = (papers) => [...new Set(papers.map(({ title }) => title))].sort()
const listing = (papers) =>
  [...new Set(papers.map(({ year }) => year))]
    .sort()
    .reverse()
    .map((year) => [year, titlesOf(papers.filter((paper) => paper.year === year))])
const asListing = (groups) => groups.map(({ key, items }) => [key, items.map(({ title }) => title)])
const count = (xquery, expected) => ({
  query: { xquery: `count(${xquery})` },
  expected: (papers) => [expected(papers)],
})

const WORK = {
  'Select, distinct, sort and group: named query': {
    query: { select: '//paper', distinct: 'title', sort: 'title', group: '-year' },
    read: asListing,
    expected: listing,
    target: 2,
  },
  'The same in XQuery': {
    query: {
      xquery: `
        for $paper in //paper group by $title := $paper/title
        let $first := head($paper) order by $title
        group by $year := $first/year order by $year descending
        return map { 'key': $year, 'items': array { $first } }`,
    },
    read: asListing,
    expected: listing,
    target: 5,
  },
  'XPath: a filter': {
    query: 'count(//paper[year > 2004 and contains(title, "a")])',
    expected: (papers) => [papers.filter(({ year, title }) => year > 2004 && title.includes('a')).length],
  },
  'XPath: a join for each record, as in an `assert`': {
    run: (snapshot) =>
      snapshot
        .select('//paper')
        .filter((paper) => snapshot.test('count($site//paper[title = current()/title]) > 1', paper)),
    read: ({ length }) => length,
    expected: (papers) => 2 * (papers.length - titlesOf(papers).length),
  },
  'XQuery: `//paper/title`': count('//paper/title', ({ length }) => length),
  'XQuery: `order by` two keys': count(
    'for $p in //paper order by $p/year descending, $p/title return $p',
    ({ length }) => length,
  ),
  'XQuery: `sort(distinct-values(…))`': count('sort(distinct-values(//title))', (papers) => titlesOf(papers).length),
  'XQuery: a join': count(
    'for $name in distinct-values(//author) return //paper[author = $name]',
    ({ length }) => length,
  ),
  'XQuery: a list in HTML': {
    run: (snapshot) => snapshot.xquery('<ul>{ for $p in //paper return <li>{ string($p/title) }</li> }</ul>').html(),
    read: (html) => html.split('<li>').length - 1,
    expected: ({ length }) => length,
  },
}

function cpuSeconds({ query, run = (snapshot) => snapshot.named('it'), read = (it) => it, expected }, papers, pages) {
  const before = process.cpuUsage()
  const answer = run(new Snapshot(pages, { queries: { it: query } }))
  const { user, system } = process.cpuUsage(before)
  deepStrictEqual(read(answer), expected(papers))
  return (user + system) / 1e6
}

const only = new RegExp(process.argv[2] ?? '')
for (const [layout, perPage] of [
  ['100 records a page', 100],
  ['50,000 records a page', 50_000],
]) {
  const sites = SIZES.map(papersOf).map((papers) => [papers, pagesOf(papers, perPage)])
  console.log(`| CPU seconds, ${layout} | 10,000 | 100,000 | Ratio | Target |\n|---|---|---|---|---|`)
  for (const [name, work] of Object.entries(WORK)) {
    if (!only.test(name) || (perPage > 100 && !work.target)) continue
    // The first run loads and warms the engine.
    const [, small, large] = [sites[0], ...sites].map((site) => cpuSeconds(work, ...site))
    const target = work.target ? `${work.target} s, 12` : ''
    console.log(`| ${name} | ${small.toFixed(2)} | ${large.toFixed(2)} | ${(large / small).toFixed(1)} | ${target} |`)
  }
  console.log()
}
