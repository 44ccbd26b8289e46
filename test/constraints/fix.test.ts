import { describe, expect, test } from 'vitest'
import {
  byFruit,
  byName,
  byTitle,
  comment,
  expectFix,
  expectRefusal,
  fixed,
  inclusion,
  list,
  NAMES,
  PAPERS,
  paper,
  STOCK,
  TABLE,
} from './fixing.ts'

describe('in the form of the list', () => {
  const ul = `<ul parselet="${NAMES}">`
  test.each([
    ['indented', `${ul}\n\t<li>Pim</li>\n\t<li>Bram</li>⟦\n\t<li>Oda</li>⟧\n</ul>`],
    ['on one line', `${ul}<li>Pim</li><li>Bram</li>⟦<li>Oda</li>⟧</ul>`],
    ['with one entry', `${ul}\r\n  <li>Pim</li>⟦\r\n  <li>Oda</li>⟧\r\n</ul>`],
    ['upper-case and unclosed', `<UL PARSELET="${NAMES}">\n<LI>Pim\n<LI>Bram⟦\n<LI>Oda⟧\n</UL>`],
    ['with blank lines', `${ul}\n <li>Pim</li>\n\n <li>Bram</li>⟦\n\n <li>Oda</li>⟧\n</ul>`],
    ['over several lines', `${ul}\n <li>\n  Pim\n </li>⟦\n <li>\n  Oda\n </li>⟧\n</ul>`],
    ['with a remark', `${ul}\n<li>Pim</li> <!-- chair -->⟦\n<li>Oda</li>⟧\n</ul>`],
    ['with shared styling', `${ul}<li id=p class=a>Pim<li id=b class=a style="top:0">Bram⟦<li class=a>Oda⟧</ul>`],
    ['begun on the line of its tag', `${ul}<li>Pim</li>\n  <li>Bram</li>⟦\n  <li>Oda</li>⟧</ul>`],
    ['below front matter', `---\ntitle: x\n---\n${ul}\n<li>Pim</li>⟦\n<li>Oda</li>⟧\n</ul>`],
    ['empty', `  ${ul}⟦\n    <li>Oda</li>⟧\n  </ul>`],
    ['of paragraphs', '<div parselet="names:/{name:_val(#entry)}">\n<p>Pim</p>\n<p>Bram</p>⟦\n<p>Oda</p>⟧\n</div>'],
    ['of lines', '<p parselet="names:/{name:_val(#entry)}">Pim<br>\nBram⟦<br>\nOda⟧</p>'],
    ['between commas', '<p parselet="names:/{name:_val(#v)#sep}">Pim, Bram⟦, Oda⟧</p>'],
  ])('HTML, %s', (_, marked) => expectFix(list(NAMES, 'Oda'), 'to/index.html', marked, byName))

  test.each([
    ['bullets', '* Pim\n* Bram⟦\n* Oda⟧\n\nMore.\n'],
    ['no final line end', '-   Pim⟦\n-   Oda⟧'],
    ['CRLF', '+ Pim\r\n+ Bram⟦\r\n+ Oda⟧\r\n'],
    ['counted', '8) Pim\n9) Bram⟦\n10) Oda⟧\n'],
    ['all numbered 1', '1. Pim\n1. Bram⟦\n1. Oda⟧\n'],
    ['loose', '- Pim\n\n- Bram⟦\n\n- Oda⟧\n\nMore.\n'],
    ['an item of two lines', '- Pim\n- Bram\n  Hollen⟦\n- Oda⟧\n'],
    ['HTML inside', '<ul>\r\n  <li>Pim</li>⟦\r\n  <li>Oda</li>⟧\r\n</ul>\r\n'],
  ])('Markdown, %s', (_, marked) => expectFix(list(NAMES, 'Oda'), 'to/index.md', comment(NAMES) + marked, byName))

  test('Markdown in a quotation', () =>
    expectFix(list(NAMES, 'Oda'), 'to/index.md', `> ${comment(NAMES)}> - Pim\n> - Bram⟦\n> - Oda⟧\n`, byName))

  test('another pattern is filled with the values', () =>
    expectFix(
      list(STOCK, 'fig, 3'),
      'to/index.html',
      '<ul parselet="stock:/{fruit:#li/[count:_val(#number)×, name:_val(#css(b))]}"><li>2 × <b>pear</b>⟦<li>3 × <b>fig</b>⟧</ul>',
      byFruit,
    ))

  test('terms with their definitions', () => {
    const dl = '<dl parselet="stock:/{fruit:#entry/[name:_val(#css(dt)), count:_val(#css(dd))]}">'
    const marked = `${dl}\n  <dt>pear</dt><dd>2</dd>⟦\n  <dt>fig</dt><dd>3</dd>⟧\n</dl>`
    return expectFix(`${dl}<dt>fig</dt><dd>3</dd></dl>`, 'to/index.html', marked, byFruit)
  })

  test('a field of another kind of record comes alone', () =>
    expectFix(list(STOCK, 'fig, 3'), 'to/index.html', `<ul parselet="${NAMES}"><li>pear⟦<li>fig⟧</ul>`, byName))
})

describe('tables', () => {
  const from = `<table parselet="${TABLE}"><tr><th>Name<th>Note<th>Count<tr><td><i>fig</i><td>a|b<td>3</table>`
  const head = `<table parselet="${TABLE}">\n<tr><th>Count</th><th>Name</th><th>Shelf</th><th>Note</th></tr>`

  test('cells go under their headers', () =>
    expectFix(
      from,
      'to/index.html',
      `${head}\n<tr>\n  <td align=right>2</td>\n  <td>pear</td>\n  <td>B</td>\n  <td>ripe</td>\n</tr>⟦\n<tr>\n  <td align=right>3</td>\n  <td><i>fig</i></td>\n  <td></td>\n  <td>a|b</td>\n</tr>⟧\n<tfoot><tr><th colspan=4>End</table>`,
      byFruit,
    ))

  test('a cell without a header keeps its place among the same headers', () => {
    const table = `<table parselet="${TABLE}"><tr><th><th>Name<th>Count`
    const row = '<tr><td>Week two<td>fig<td>3'
    return expectFix(
      `${table}${row}</table>`,
      'to/index.html',
      `${table}<tr><td>Week one<td>pear<td>2⟦${row}⟧</table>`,
      byFruit,
    )
  })

  test('below a header alone', () =>
    expectFix(
      from,
      'to/index.html',
      `${head}⟦\n  <tr><td>3</td><td><i>fig</i></td><td></td><td>a|b</td></tr>⟧\n</table>`,
      byFruit,
    ))

  test('in Markdown, aligned', () =>
    expectFix(
      from,
      'to/index.md',
      `${comment(TABLE)}| Name   | Count | Note |\n|---|---|---|\n| pear   | 2     | ripe |⟦\n| *fig*  | 3     | a\\|b |⟧\n`,
      byFruit,
    ))

  test('from a list, and to one', async () => {
    await expectFix(
      list(STOCK, 'fig, 3'),
      'to/index.md',
      `${comment(TABLE)}Count | Name\n--|--\n2 | pear⟦\n3 | fig⟧\n`,
      byFruit,
    )
    await expectFix(from, 'to/index.md', `${comment(STOCK)}- pear, 2⟦\n- fig, 3⟧\n`, byFruit)
  })

  test('no cell is made up, and no merged cell is cut', async () => {
    const table = (rows) => `<table parselet="${TABLE}"><tr><th>Name<th>Count${rows}</table>`
    const files = { 'from/index.html': list(NAMES, 'fig'), 'to/index.html': table('<tr><td>pear<td>2') }
    await expectRefusal(files, byName, "the list's entries have `count`, which this record does not give")
    const merged = table('<tr><td>pear<td rowspan=2>2<tr><td>plum')
    await expectRefusal({ 'from/index.html': from, 'to/index.html': merged }, byFruit, 'the table has merged')
  })
})

describe('where it goes', () => {
  const item = (title, year) => `<li>${paper(title, year)}</li>`
  const ul = `<ul parselet="${PAPERS}">`

  test('in a list that is sorted', async () => {
    const from = list(PAPERS, paper('Owls', 2003), paper('Terns', 2010), paper('Gulls', 2004), paper('Auks', 1999))
    const marked = `${ul}⟦${item('Terns', 2010)}⟧${item('Moss', 2006)}⟦${item('Gulls', 2004)}${item('Owls', 2003)}⟧${item('Tides', 2001)}⟦${item('Auks', 1999)}⟧</ul>`
    await expectFix(from, 'to/index.html', marked, byTitle)
    await expectFix(
      list(NAMES, 'Ash', 'Oda'),
      'to/index.md',
      `${comment(NAMES)}⟦1. Ash\n⟧1. Bram⟦\n2. Oda⟧\n2. Pim\n`,
      byName,
    )
    const bySurname = `${comment(NAMES)}- Zoe Abel⟦\n- Oda Quill⟧\n- Pim Sarro\n- Ann Verlund\n`
    await expectFix(list(NAMES, 'Oda Quill'), 'to/index.md', bySurname, byName)
  })

  test('as a `sorted` constraint demands, where the list does not show it', () =>
    expectFix(
      list(PAPERS, paper('Terns', 2010)),
      'to/index.html',
      `${ul}⟦${item('Terns', 2010)}⟧${item('Moss', 2006)}</ul>`,
      {
        ...byTitle,
        order: { each: '//paper', sorted: '-year' },
      },
    ))

  test.each([
    ['headings', (a, b) => `<h2>2006</h2>${ul}${a}</ul><h2>2001–2005</h2>${ul}${b}</ul>`],
    [
      'headings in one list',
      (a, b) => `<div parselet="${PAPERS}"><h3>2006年</h3><ol>${a}</ol><h3>2005 and earlier</h3><ol>${b}</ol></div>`,
    ],
    ['bold lines', (a, b) => `<div parselet="${PAPERS}"><b>2006</b><ol>${a}</ol><b>Before 2006</b><ol>${b}</ol></div>`],
  ])('under its year, in %s', (_, page) => {
    const marked = page(item('Moss', 2006), `${item('Tides', 2001)}⟦${item('Owls', 2003)}⟧`)
    return expectFix(list(PAPERS, paper('Owls', 2003)), 'to/index.html', marked, byTitle)
  })

  test('under the heading that it has at home, even if that list is empty', () =>
    expectFix(
      `<h1>Pim</h1><h2>TALKS</h2>${list(PAPERS, paper('Owls', 2003))}`,
      'to/index.html',
      `<h1>Oda</h1><h2>Talks</h2>${ul}⟦${item('Owls', 2003)}⟧</ul><h2>Books</h2>${ul}${item('Moss', 2006)}</ul>`,
      byTitle,
    ))

  test('nowhere, if that is unclear', async () => {
    const from = { 'from/index.html': list(PAPERS, paper('Owls', 2007)) }
    const [moss, tides] = [list(PAPERS, paper('Moss', 2006)), list(PAPERS, paper('Tides', 2005))]
    await expectRefusal(
      { ...from, 'to/index.html': `<h1>Papers of 2006</h1>${moss}` },
      byTitle,
      'the list has no heading for 2007',
    )
    const kinds = `<h2>Books</h2>${moss}<h2>Talks</h2>${tides}`
    await expectRefusal(
      { ...from, 'to/index.html': kinds },
      byTitle,
      'it is unclear under which heading it goes (“Books”, “Talks”)',
    )
    await expectRefusal({ ...from, 'to/a.html': moss, 'to/b.html': list(PAPERS) }, byTitle, '2 pages have such a list')
  })
})

describe('what is copied', () => {
  const entry =
    '<a href="../files/論文.pdf#p2" id=x onclick="go()"><em>Owls</em></a> <a href="/a b">x</a><a href="#n">y</a><script>go()</script>'
  test('links are rebased, and nothing that runs comes along', async () => {
    const [from, to] = [list(NAMES, entry), `<ul parselet="${NAMES}"><li>Moss</ul>`]
    const { text } = await fixed({ 'from/pim/index.html': from, 'to/index.html': to }, byName)
    expect(text('to/index.html')).toContain(
      '<li><a href="../from/files/論文.pdf#p2"><em>Owls</em></a> <a href="/a b">x</a><a href="../from/pim/#n">y</a></ul>',
    )
  })

  test('no link climbs above the top folder', async () => {
    const files = { 'from/index.html': list(NAMES, '<a href="../a.pdf">Owls</a>'), 'to.html': list(NAMES, 'Moss') }
    const { text } = await fixed(files, { rule: { ...byName.rule, in: { pages: '/to.html', select: '//name' } } })
    expect(text('to.html')).toContain('<a href="a.pdf">Owls</a>')
  })

  test('Markdown gets its own marks where they say the same', async () => {
    const from = list(NAMES, '<a href="x.pdf"><b>Owls</b></a>, <i>Birds</i>', '鳥<i>「梟」</i>の話')
    const marked = `${comment(NAMES)}- Moss⟦\n- [**Owls**](../from/x.pdf), *Birds*\n- 鳥<i>「梟」</i>の話⟧\n`
    await expectFix(from, 'to/index.md', marked, byName)
  })

  test('emphasis takes the tag that the list uses', () =>
    expectFix(
      list(NAMES, '<em>Owls</em>'),
      'to/index.html',
      `<ul parselet="${NAMES}"><li><i>Moss</i>⟦<li><i>Owls</i>⟧</ul>`,
      byName,
    ))

  test('text stays text', () =>
    expectFix(
      list(NAMES, '# *a* [b](c) &lt;i> &amp;lt; &#123;{d e}} e_f'),
      'to/index.md',
      `${comment(NAMES)}- Moss⟦\n- \\# \\*a\\* \\[b\\](c) \\<i> \\&lt; &#123;{d e}} e_f⟧\n`,
      byName,
    ))
})

describe('what is left alone', () => {
  const files = (from, to) => ({ 'from/index.html': list(NAMES, ...from), 'to/index.html': list(NAMES, ...to) })

  test('a near miss, in the list or among the missing', async () => {
    await expectRefusal(files(['Oda Quil'], ['Oda Quill']), byName, 'the list has “Oda Quill”')
    await expectRefusal(files(['Oda Quil', 'Oda Quill'], ['Pim']), byName, '“Oda Quill” is missing too')
  })

  test('what may be a translation', () => {
    const { each, in: sameAs } = byName.rule
    return expectRefusal(
      files(['天瀬 蓮'], ['Ren Amagase']),
      { rule: { each, sameAs } },
      'the list may have it in another script',
    )
  })

  test('what would break another constraint, though the others are added', async () => {
    const banned = { each: byName.rule.in, notIn: '//banned' }
    const site = { ...files(['Ash', 'Eve', 'Oda'], ['Pim']), 'index.html': list('all:/{banned:_val(#li)}', 'Eve') }
    const { left, text } = await fixed(site, { ...byName, banned })
    expect(text('to/index.html')).toBe(list(NAMES, 'Pim', 'Ash', 'Oda'))
    expect(left).toEqual([expect.stringContaining('Not fixed: it would break `banned`')])
  })

  test('what the selection would not take', () => {
    const rule = { ...byName.rule, in: { pages: '/to/', select: '//name[. != "Eve"]' } }
    return expectRefusal(files(['Eve'], ['Pim']), { rule }, 'the list would not read it as that record')
  })

  test('a term, which a new one would part from its definition', () => {
    const to = '<dl parselet="names:/{name:_val(#css(dt))}"><dt>Pim</dt><dd>Moss</dd></dl>'
    return expectRefusal({ ...files(['Oda'], []), 'to/index.html': to }, byName, 'the entries are headings or terms')
  })

  test('a record that the list may have, misread', async () => {
    const broken = { 'from/index.html': list(STOCK, 'fig, 3'), 'to/index.html': list(STOCK, 'pear, 2', 'fig 3') }
    await expectRefusal(broken, byFruit, 'a part of')
    const title = 'Tide logs of the north bay'
    await expectRefusal(files([title], [`P. Sarro. ${title}. Coasts`]), byName, 'the list has those words')
    await expectFix(list(NAMES, title), 'to/index.md', `${comment(NAMES)}- ${title} revisited⟦\n- ${title}⟧\n`, byName)
  })

  test('an exception', async () => {
    expect(await fixed(files(['Eve'], ['Pim']), { rule: inclusion('name', { except: ['eve'] }) })).toMatchObject({
      changed: 0,
      left: [],
    })
  })
})

test('`sameAs` adds both ways, a record comes once, and one run follows a chain', async () => {
  const on = (page) => ({ pages: `/${page}.html`, select: '//name' })
  const { left, text } = await fixed(
    { 'a.html': list(NAMES, 'Oda', 'ODA'), 'b.html': list(NAMES, 'Pim'), 'c.html': list(NAMES, 'Ash') },
    { last: { each: on('b'), in: on('c') }, first: { each: on('a'), sameAs: on('b') } },
  )
  expect(left).toEqual(['Expected “ODA” to be in `//name` on /b.html 2 times, not once'])
  expect(['a', 'b', 'c'].map((page) => text(`${page}.html`))).toEqual([
    list(NAMES, 'Oda', 'ODA', 'Pim'),
    list(NAMES, 'Pim', 'Oda'),
    list(NAMES, 'Ash', 'Oda', 'Pim'),
  ])
})
