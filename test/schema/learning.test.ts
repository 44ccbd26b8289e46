import { describe, expect, test } from 'vitest'
import { inferSchema } from '../../plugin/schema/infer.ts'
import { sections } from './sections.ts'
import { checker, learn, renderingOf } from './support.ts'

const warningsOf = (pages) => inferSchema(pages.map(renderingOf)).messages.map(({ ruleId }) => ruleId)

describe.each(Object.entries(sections))('a small section of %s', (_, { pages, harmless, faulty }) => {
  const check = checker(learn(pages))
  const edited = (edit) => {
    const html = pages[0].replace(...edit)
    expect(html).not.toBe(pages[0])
    return html
  }

  test.each(Object.entries(harmless))('passes with %s', (_, edit) => expect(check(edited(edit))).toEqual([]))

  test.each(Object.entries(faulty))('fails with %s', (_, edit) => expect(check(edited(edit))).not.toEqual([]))

  test('each page passes the schema of the others', () => {
    expect(pages.flatMap((page) => checker(learn(pages.filter((other) => other !== page)))(page))).toEqual([])
  })

  test('gives the same schema however its pages are saved', () => {
    const retyped = pages.map((html) =>
      html
        .replaceAll('\n', '\r\n')
        .replace(/<\/?\w+/g, (tag) => tag.toUpperCase())
        .replaceAll('</LI>', ''),
    )
    expect(learn(retyped)).toBe(learn(pages))
  })
})

test.each([
  ['members', 'no profile', '7: body > main: missing dl.profile'],
  ['members', 'a second profile', '9: body > main: unexpected dl.profile'],
  ['members', 'a mistyped class', '12: body > main > ol.paper: expected class “papers”, not “paper”'],
  ['members', 'a heading of another rank', '11: body > main: expected h2, not h3'],
  ['members', 'the footer above the content', '7: body: footer is out of order'],
  [
    'members',
    'a header left open',
    '5: body > header: main belongs after this element, not inside it. Is an end tag missing?',
  ],
  [
    'posts',
    'an article left open',
    '5: body.post > article: footer.site belongs after this element, not inside it. Is an end tag missing?',
  ],
  ['events', 'an event without a date', '11: body > div#content > div.events > div.event: missing span.date'],
  ['events', 'date and place swapped', '8: body > div#content > div.events > div.event: span.date is out of order'],
  ['events', 'a heading of another rank', '5: body > div#content: expected h1, not h2'],
  ['teachers', 'a heading of another rank', '7: body > main > section.works: expected h2, not h3'],
  ['teachers', 'a mistyped class', '6: body > main: expected table.contact, not table.contcat'],
  ['teachers', 'a work left open', '10: body > main > section.works > div.work: unexpected div.work'],
  ['teachers', 'a talk without a title', '12: body > main > ul.talks > li: missing span.title'],
  ['courses', 'a row without a cell', '11: body > table > tbody > tr: missing td'],
])('one mistake draws one message: %s, %s', (name, fault, message) => {
  const { pages, faulty } = sections[name]
  expect(checker(learn(pages))(pages[0].replace(...faulty[fault]))).toEqual([message])
})

describe('pages of different templates', () => {
  const { members, events } = sections

  test('are told apart, and each is held to its own', () => {
    const text = learn([...members.pages, ...events.pages])
    const check = checker(text)
    expect(text).toMatch(/^start = \S+ \| \S+$/m)
    expect(check(members.pages[0].replace(...members.faulty['no profile']))).toEqual([
      '7: body > main: missing dl.profile',
    ])
    expect(check(events.pages[0].replace(...events.faulty['no menu']))).toEqual(['3: body > div#top: missing div.menu'])
  })

  test('a page like no other draws a warning, and lets no broken page through', () => {
    const pages = [...members.pages, '<title>Moved</title><p>See <a href="/">the front page</a>.']
    expect(warningsOf(pages)).toEqual(['lone-page'])
    const check = checker(learn(pages))
    const passing = Object.values(members.faulty).filter((edit) => check(pages[0].replace(...edit)).length === 0)
    expect(passing).toEqual([])
  })

  test('a schema that requires nothing says so', () => {
    expect(warningsOf(['<p>One', '<p>Two<p>Three'])).toEqual(['loose-schema'])
  })
})

test('class names that differ on every element are data', () => {
  let serial = 0
  const hashed = (html) =>
    html.replace(/<(\w+)(?: (?:class|id)="\w+")?/g, (_, tag) => `<${tag} class="css-${(++serial * 7919).toString(36)}"`)
  const { pages, faulty } = sections.members
  const text = learn(pages.slice(1).map(hashed))
  expect(text).not.toContain('css-')
  expect(checker(text)(hashed(pages[0]))).toEqual([])
  expect(checker(text)(hashed(pages[0].replace(...faulty['no profile'])))).toEqual([
    expect.stringMatching(/^7: .*: missing dl$/),
  ])
})

test('on many pages, a class keeps its parts wherever it stands in the text', () => {
  const note = '<div class="note"><h4 class="title">Note</h4><p>Mind the tide.</p></div>'
  const page = (n, inner = note) => {
    const tag = ['blockquote', 'figure', 'details'][n % 3]
    return `<main><article><h1>Page ${n}</h1>${'<p>Text</p>'.repeat(n)}<${tag}>${inner}</${tag}></article></main>`
  }
  const check = checker(learn(Array.from({ length: 12 }, (_, n) => page(n))))
  expect(check(page(12, `<ul><li>${note}</ul>`))).toEqual([])
  expect(check(page(12, '<ul><li><div class="note"><p>Untitled</div></ul>'))).toEqual([
    '1: body > main > article > blockquote > ul > li > div.note: missing h4.title',
  ])
})

describe('in running text', () => {
  const note = (title) => `<div class="note">${title ? '<h4>Note</h4>' : ''}<p>Mind the tide.</p></div>`
  const page = (n, inner) => {
    const tag = ['blockquote', 'figure', 'details', 'ul', 'table', 'pre', 'h2', 'h3', 'h5', 'ol'][n % 10]
    const text = `${n < 10 ? '<p>Text</p>' : ''}${inner}<${tag}></${tag}>`
    return `<header></header><nav></nav><main><h1>Page ${n}</h1>${text}</main><footer></footer>`
  }
  const untitledAfter = (notes) =>
    checker(learn(Array.from({ length: 20 }, (_, n) => page(n, n < notes ? note(true) : ''))))(page(0, note(false)))

  test('what nine pages have alike may be habit', () => expect(untitledAfter(9)).toEqual([]))

  test('a field with a class is required on fewer', () => {
    const card = '<div class="paper"><span class="title">Ebb</span></div>'
    const check = checker(learn([card, card, card, ''].map((inner, n) => page(n, inner))))
    expect(check(page(0, '<div class="paper"></div>'))).toEqual(['1: body > main > div.paper: missing span.title'])
  })

  test('what ten have alike is a rule', () =>
    expect(untitledAfter(10)).toEqual(['1: body > main > div.note: missing h4']))
})

test('where the parent has no tag, as in Markdown, a missing part is shown at its place', () => {
  const page = (n, table = `<table><tr><td>${n}</table>`) => `<h1>${n}</h1>\n<h2>Hours</h2>\n${table}\n<hr>`
  expect(checker(learn([page(1), page(2)]))(page(3, '<p>| 3 |</p>'))).toEqual(['3: body: missing table'])
})

test('terms and values that differ from page to page still come in pairs', () => {
  const page = (...terms) => `<h1>Profile</h1><dl>${terms.map((term) => `<dt>${term}<dd>1`).join('')}</dl>`
  const check = checker(learn([page('Name', 'Room'), page('氏名', '居室'), page('Name', 'Room', 'Topic')]))
  expect(check(page('Nom'))).toEqual([])
  expect(check(page('Name', 'Room').replace('<dd>1', ''))).toEqual(['1: body > dl: missing dd'])
})

describe('labels that every page has', () => {
  const facts = (n) => [
    ['Who?', `Speaker ${n}`],
    ...(n % 2 ? [['Host:', `Host ${n}`]] : []),
    ['When?', `${n + 1} May`],
    ...(n % 3 ? [['Slides:', `Talk ${n}`]] : []),
    ['Where?', `Hall ${n}`],
  ]
  const layouts = {
    'header cells': ['table', (name, text) => `<tr><th>${name}<td>${text}`, 'body > table > tbody: missing tr “When?”'],
    'plain cells': [
      'table',
      (name, text) => `<tr><td><b>${name}</b><td>${text}`,
      'body > table > tbody: missing tr “When?”',
    ],
    terms: ['dl', (name, text) => `<dt>${name}<dd>${text}`, 'body > dl: missing dt “When?”'],
    items: ['ul', (name, text) => `<li><b>${name}</b> ${text}`, 'body > ul: missing li “When?”'],
    paragraphs: ['div', (name, text) => `<p><b>${name}</b> ${text}`, 'body > div: missing p “When?”'],
  }
  const cases = Object.keys(layouts).flatMap((name) => [4, 12].map((count) => [name, count]))

  test.each(cases)('are required among %s, from %i pages', (name, count) => {
    const [tag, row, message] = layouts[name]
    const page = (rows) => `<h1>Talk</h1><${tag}>${rows.map((fact) => row(...fact)).join('')}</${tag}>`
    const check = checker(learn(Array.from({ length: count }, (_, n) => page(facts(n)))))
    expect([30, 31, 32, 33].flatMap((n) => check(page(facts(n))))).toEqual([])
    expect(check(page(facts(1).filter(([label]) => label !== 'When?')))).toEqual([`1: ${message}`])
    expect(check(page(facts(0)).replace('When?', 'Wehn?'))).toEqual([expect.stringContaining('“When?”')])
  })

  test('are required among headings', () => {
    const page = (...names) => `<h1>Command</h1>${names.map((name) => `<h2>${name}</h2><p>On ${name}.</p>`).join('')}`
    const pages = Array.from({ length: 12 }, (_, n) => page('Usage', ...['Notes', 'Bugs'].slice(n % 3), 'Authors'))
    const check = checker(learn(pages.map((html, n) => html.replaceAll('On ', `On ${n} `))))
    expect(check(page('Usage', 'History', 'Authors'))).toEqual([])
    expect(check(page('Usage', 'Notes', 'Bugs'))).toEqual([expect.stringContaining('“Authors”')])
  })
})

test('a repeated section keeps its heading, whatever ids the headings have', () => {
  const section = (id) => `<div class="part"><h2 id="${id}">${id}</h2><div class="text">On ${id}.</div></div>`
  const page = (n) =>
    ['usage', 'options', `topic-${'abcdefghijklm'[n]}`, 'files']
      .slice(n % 3)
      .map(section)
      .join('')
  const check = checker(learn(Array.from({ length: 12 }, (_, n) => page(n))))
  expect(check(page(12))).toEqual([])
  expect(check(page(0).replace('<h2 id="options">options</h2>', ''))).toEqual(['1: body > div.part: missing h2'])
})

describe('a class that no rule requires', () => {
  const page = (name) => `<h1>Notes</h1><p>Mind <span class="${name}">the tide</span>.</p><hr>`
  const check = checker(
    learn([
      page('warning px-4'),
      page('warning px-4 level1'),
      page('level1 warming'),
      '<h1>Notes</h1><p>None.</p><hr>',
    ]),
  )

  test.each(['wraning', 'warnin', 'warningg', 'Warning'])('is mistyped as %s', (name) =>
    expect(check(page(name))).toEqual([`1: body > p > span.${name}: expected class “warning”, not “${name}”`]),
  )

  test.each(['warming', 'danger', 'py-4', 'level2'])('may be %s', (name) => expect(check(page(name))).toEqual([]))
})

test('rules are named after tags and classes', () => {
  expect(learn(sections.events.pages).split('\n')).toEqual(
    expect.arrayContaining([
      'body = element body { attributes, div.top, div.content, div.bottom }',
      'div.events = element div { class.events, div.event+ }',
    ]),
  )
})
