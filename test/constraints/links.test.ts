import fc from 'fast-check'
import { expect, test } from 'vitest'
import { scanPage } from '../../plugin/constraints/links/scan.ts'
import { parsePage } from '../../plugin/html/parse.ts'
import { openSite } from '../../plugin/index.ts'
import { eleventy, parselet } from '../support/command.ts'
import { folderOf } from '../support/folder.ts'

const configOf = (constraint, more) =>
  `export default ${JSON.stringify({ constraints: { links: { links: 'internal', ...constraint } }, ...more })}`
const linksTo = (...addresses) => addresses.map((address) => `<a href="${address}">x</a>\n`).join('')

async function messagesOf(files, constraint, more) {
  const folder = folderOf({ 'parselet.config.js': configOf(constraint, more), ...files })
  return (await openSite(folder)).check()
}

/** Each dead address, with the one that was probably meant. */
const dead = async (...given) =>
  (await messagesOf(...given)).map(({ key, nearMiss }) => [key, nearMiss].join(' ').trim())

const SITE = {
  'a/index.html': '<h1 id="Top-Part">A</h1><a name="old"></a><p id="研究"><input name="field">',
  'a/Moss Atlas.pdf': '',
  'b.html': '',
  'c/index.htm': '',
  'd/index.php': '',
  'img/heron.png': '',
  '研究/が.html': '',
}

test('a sound link passes however it is spelt, and no other site is asked', async () => {
  const sound = linksTo(
    ...[
      'a',
      'a/',
      '/a/index.html',
      './a/../a/?x=1&amp;y=2#old',
      'a/#%E7%A0%94%E7%A9%B6',
      'a\\index.html',
      'b',
      'c/',
      'd/',
    ],
    ...[
      'c/index.htm',
      'a/Moss%20Atlas.pdf#page=2',
      ' a/Moss Atlas.pdf ',
      '研究/が.html'.normalize('NFD'),
      '',
      '#',
      '#top',
    ],
    ...[
      '#/route',
      'a/#old:~:text=x',
      'https://other.invalid/none',
      '//other.invalid/',
      'mailto:a@b.invalid',
      'javascript:go()',
    ],
  )
  const unread = '<!-- <a href="x"> --><script>"<a href=y>"</script><template><img src="z"></template>'
  expect(await dead({ ...SITE, 'index.html': sound + unread })).toEqual([])
})

test('a dead link comes with what was probably meant', async () => {
  const cases = {
    'A/moss atlas.PDF': '/A/moss atlas.PDF a/Moss Atlas.pdf',
    '/Moss Atlas.pdf': '/Moss Atlas.pdf /a/Moss Atlas.pdf',
    'img/heron.jpg': '/img/heron.jpg img/heron.png',
    'img/herons.png': '/img/herons.png img/heron.png',
    'img/heron.html': '/img/heron.html',
    'img/': '/img/',
    'b.html/': '/b.html/ b.html',
    'b.md': '/b.md b.html',
    'c/index.html': '/c/index.html c/',
    'www.birds.example/owls': '/www.birds.example/owls https://www.birds.example/owls',
    'oda@lab.example': '/oda@lab.example mailto:oda@lab.example',
    'C:\\Users\\oda\\a.pdf': 'C:\\Users\\oda\\a.pdf',
    'a/#top_part': '/a/#top_part #Top-Part',
    'a/#field': '/a/#field',
    '#none': '/#none',
  }
  const found = await dead({ ...SITE, 'index.html': linksTo(...Object.keys(cases)) })
  expect(found.sort()).toEqual(Object.values(cases).sort())
})

test('images, styles, frames and redirects count, against the page’s `<base>`', async () => {
  const page = `<BASE HREF="/a/"><meta http-equiv=Refresh content="0; URL='1.html'"><link rel=stylesheet href=2.css>
    <IMG SRC=3.png srcset="../img/heron.png 1x, 4,5.png 2x,6.png"><video poster=7.png><source src=8.mp4></video>
    <iframe src="9.html"></iframe><a href="#old">`
  expect(await dead({ ...SITE, 'index.html': page })).toEqual(
    ['1.html', '2.css', '3.png', '4,5.png', '6.png', '7.png', '8.mp4', '9.html'].map((name) => `/a/${name}`),
  )
})

test('one dead address is one message, with its other places', async () => {
  const [message, ...others] = await messagesOf({
    'a.html': linksTo('x.pdf', '/x.pdf'),
    'b/c.html': linksTo('../x.pdf'),
  })
  expect([others, message.line, message.related.map(({ place }) => place.start.line)]).toEqual([[], 1, [2, 1]])
})

test('`origin` makes full addresses internal, and gives the base path', async () => {
  const page = linksTo(
    'http://www.uni.example/lab/x.html',
    '/lab/b.html',
    '/lab/y.html',
    '/b.html',
    '/library/',
    'https://uni.example/b.html',
  )
  expect(await dead({ ...SITE, 'index.html': page }, {}, { origin: 'https://uni.example/lab/' })).toEqual([
    '/x.html',
    '/y.html',
    '/b.html /lab/b.html',
  ])
})

test('`pages` and `except` limit the check, and a glob that matches no page is an error', async () => {
  const files = { 'index.html': linksTo('cgi-bin/a.cgi', 'old/#x', 'y.html'), 'old/index.html': linksTo('z.html') }
  expect(await dead(files, { pages: '!/old/**', except: ['/cgi-bin/**', '/old/#*'] })).toEqual(['/y.html'])
  expect(await messagesOf(files, { pages: '/olde/**' })).toMatchObject([
    { reason: expect.stringContaining('to match a page') },
  ])
})

test('Markdown that no generator has built may link as for any of them', async () => {
  const page = '# Our Team!\n\n[1](b.md#our-team) [2](../pic.png) [3](pic.png) [4](#our_team-1) [5](c.md) [6](#staff)'
  expect(await dead({ 'a/b.md': page, 'a/pic.png': '' })).toEqual(['/a/b/c.md', '/a/b/#staff'])
})

test('in Eleventy it sees copied files, and a link in a layout is one message and one entry of the baseline', async () => {
  const cwd = folderOf({
    'parselet.config.js': configOf(),
    'eleventy.config.js': `import parselet from 'parselet/eleventy'
      export default (it) => { it.addPlugin(parselet); it.addPassthroughCopy('files') }`,
    '_includes/page.njk': '<nav><a href="/gone/">Old pages</a></nav><main>{{ content | safe }}</main>',
    'a.md': '---\nlayout: page.njk\n---\n[1](/files/a.pdf) [2](/b/)',
    'b.md': '---\nlayout: page.njk\n---\n[3](/uncopied.pdf)',
    'files/a.pdf': '',
    'uncopied.pdf': '',
  })
  const { status, stderr } = await eleventy([], { cwd })
  expect([status, stderr.match(/^\S+(?=:\d+: error)/gm)]).toEqual([1, ['_includes/page.njk:1', 'b.md:4']])
  expect(await parselet(['check', '--update-baseline'], { cwd })).toMatchObject({
    status: 0,
    stderr: 'Recorded 2 violations in parselet-baseline.json.\n',
  })
})

test('the scanner finds the links that a browser’s parser does, in any tag soup', () => {
  const pieces = [
    '<a href=',
    '<A HREF="',
    '"',
    "'",
    '>',
    ' ',
    'x',
    '&amp;',
    '<!--',
    '-->',
    '<script>',
    '</script>',
    '<p',
    '</a>',
    '=',
    '/',
  ]
  const inTree = (node) => [
    ...(node.tagName === 'a' && node.properties.href?.trim() ? [node.properties.href.trim()] : []),
    ...(node.children ?? []).flatMap(inTree),
  ]
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: 'max' }), (parts) => {
      const html = `<body>${parts.join('')}`
      expect(new Set(scanPage(html).links.map(({ address }) => address))).toEqual(new Set(inTree(parsePage(html))))
    }),
    { seed: 3, numRuns: 500 },
  )
})
