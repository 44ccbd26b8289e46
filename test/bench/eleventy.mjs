// Eleventy's own command with and without the plugin, in turns. Each one's best turn counts.
// Numbers as arguments replace the sizes. `--heavy` adds pages of 30 KB and a written pattern. `--watch=FOLDER` times
// a watch on the Markdown publication pages of that folder, in place of invented ones.
import { ok, strictEqual } from 'node:assert'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { randomFrom } from './pages.mjs'

const root = fileURLToPath(new URL('../..', import.meta.url))
const command = [join(root, 'node_modules/@11ty/eleventy/cmd.cjs'), '--quiet']
const given = process.argv.slice(2).map(Number).filter(Boolean)
const SIZES = given.length > 0 ? given : [1000, 5000]
const TURNS = 3
const isHeavy = process.argv.includes('--heavy')
const watched = process.argv.find((word) => word.startsWith('--watch='))?.slice('--watch='.length)
const EDITS = 7
const WEIGHTS = { '3 KB': { sections: 5, papers: 10 }, '30 KB': { sections: 50, papers: 50 } }
const WORDS = 'moss tide heron lichen survey estuary sediment atlas drift seasonal growth salt marsh model'.split(' ')
const PEOPLE = ['Oda Quill', 'Pim Sarro', 'Mirel Tasko', 'Ilse Varnok', 'Teo Brandel', 'Bram Hollen']

const EXPRESSIONS = {
  'a written pattern': String.raw`papers:/{paper:#li/[authors:/{auth:_val(#v)(\band\b|$)}(\.), title:_val(#quoted), venue:_val(#v)\,, year:_val(#year)]}`,
  '`#publications`': '#publications',
}

const ELEVENTY_CONFIG = `export default async function (config) {
  if (process.env.PLUGIN) config.addPlugin((await import(process.env.PLUGIN)).default)
  config.on('eleventy.after', () => setImmediate(() => console.log('built')))
  process.on('exit', () => console.log('cpu', process.cpuUsage().user + process.cpuUsage().system))
}`

const PARSELET_CONFIG = `export default {
  queries: { papers: { select: '//paper', distinct: true, sort: ['-year', 'title'] } },
  constraints: { 'by-members': { each: '//paper/authors/auth', in: '//member' } },
}`

/** Markdown pages in one layout. Every tenth has a list of papers, and one page merges them all. */
function siteOf(count, { sections, papers }, expression) {
  const random = randomFrom(count)
  const pick = (items) => items[Math.floor(random() * items.length)]
  const times = (length, make) => Array.from({ length }, make)
  const words = (length) => times(length, () => pick(WORDS)).join(' ')
  const prose = () => `## ${words(3)}\n\n${words(40)} [${words(2)}](/notes/) *${words(3)}* ${words(30)}.\n\n`
  const paper = (id) =>
    `- ${pick(PEOPLE)} and ${pick(PEOPLE)}. “On ${words(5)} ${id}.” *Journal of ${words(2)}*, ${pick([2019, 2021, 2024])}.\n`
  const list = (page) =>
    `<!-- parselet: ${expression} -->\n${times(papers, (_, at) => paper(`n${page}x${at}`)).join('')}`
  const page = (at) => `---\ntitle: Page ${at}\n---\n${times(sections, prose).join('')}${at % 10 === 0 ? list(at) : ''}`
  return {
    'package.json': '{ "type": "module" }',
    'eleventy.config.js': ELEVENTY_CONFIG,
    'parselet.config.js': PARSELET_CONFIG,
    '_data/layout.json': '"page.njk"',
    '_includes/page.njk':
      '<!doctype html><html lang="en"><title>{{ title }}</title><nav><a href="/">Home</a></nav><main>{{ content | safe }}</main>',
    'members.md': `<!-- parselet: members:/{member:_val(#li)} -->\n${PEOPLE.map((name) => `- ${name}\n`).join('')}`,
    'papers.njk': '<ol>{% for paper in collections.papers %}<li>{{ paper._html | safe }}</li>{% endfor %}</ol>',
    ...Object.fromEntries(times(count, (_, at) => [`pages/${at}.md`, page(at)])),
  }
}

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), 'parselet-bench-'))
  for (const [path, text] of Object.entries({ ...files, 'node_modules/.keep': '' })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), text)
  }
  symlinkSync(root, join(folder, 'node_modules/parselet'), 'junction')
  return folder
}

function build(cwd, PLUGIN) {
  rmSync(join(cwd, '_site'), { recursive: true, force: true })
  const start = performance.now()
  const output = execFileSync(process.execPath, command, { cwd, env: { ...process.env, PLUGIN }, encoding: 'utf8' })
  return { clock: (performance.now() - start) / 1e3, cpu: Number(/^cpu (\d+)/m.exec(output)[1]) / 1e6 }
}

const mergedCount = (cwd) => readFileSync(join(cwd, '_site/papers/index.html'), 'utf8').split('<li>').length - 1

/** How many pages a watching Eleventy extracts after one edit, counted by a spy on the site. */
async function extractedAfterEdit(cwd, flags) {
  const spy = `import { Site } from '${new URL('../../dist/site/site.js', import.meta.url)}'
    const { setPage } = Site.prototype
    Site.prototype.setPage = function (input, options) {
      const before = this.page(input.rendering.url)
      const result = setPage.call(this, input, options)
      if (result.page !== before && result.page.shapes.length > 0) console.log('extracted')
      return result
    }`
  writeFileSync(join(cwd, 'spy.js'), spy)
  // The bundle has a `Site` of its own, out of the spy's reach.
  const PLUGIN = new URL('../../dist/eleventy/index.js', import.meta.url).href
  const options = { cwd, env: { ...process.env, PLUGIN }, stdio: ['ignore', 'pipe', 'inherit'] }
  const child = spawn(process.execPath, ['--import', './spy.js', ...command, '--watch', ...flags], options)
  const before = mergedCount(cwd)
  let extracted
  for await (const line of createInterface({ input: child.stdout })) {
    if (line === 'extracted' && extracted !== undefined) extracted++
    if (line === 'built' && extracted !== undefined) break
    if (!line.includes('Watching')) continue
    extracted = 0
    // Eleventy says that it is watching before it is.
    setTimeout(() => appendFileSync(join(cwd, 'pages/0.md'), `- Oda Quill. “Paper ${before}.” *Notes*, 2025.\n`), 5000)
  }
  child.kill('SIGINT')
  await once(child, 'exit')
  strictEqual(mergedCount(cwd), before + 1)
  return extracted
}

/** The median time from saving a page to the end of the rebuild, in milliseconds. The first edits only warm up. */
async function timeOfEdit(cwd, PLUGIN, page) {
  const options = { cwd, env: { ...process.env, PLUGIN }, stdio: ['ignore', 'pipe', 'ignore'] }
  const child = spawn(process.execPath, [...command, '--watch'], options)
  const times = []
  let [saved, timer] = []
  const save = () => {
    saved = performance.now()
    appendFileSync(
      join(cwd, page),
      `\n\n## Publications\n\n- O. Quill and P. Sarro. “Counting Herons in Bay ${Math.round(saved)}.” *Birds*, 2025.\n`,
    )
  }
  for await (const line of createInterface({ input: child.stdout })) {
    const isRebuilt = line === 'built' && saved !== undefined
    if (isRebuilt && times.push(performance.now() - saved) === EDITS) break
    if (isRebuilt) setTimeout(save, 1000)
    // Eleventy says that it is watching before it is, so the first edit is made again until it is seen.
    if (line.includes('File changed')) clearInterval(timer)
    if (line.includes('Watching')) timer ??= setInterval(save, 3000)
  }
  child.kill('SIGINT')
  await once(child, 'exit')
  if (PLUGIN) ok(readFileSync(join(cwd, '_site/papers/index.html'), 'utf8').includes(`Bay ${Math.round(saved)}`))
  return times.slice(2).sort((a, b) => a - b)[(EDITS - 3) / 2]
}

/** A few long publication pages and their listing. Front matter is dropped, since it names layouts that are not here. */
function labOf(folder) {
  const invented = Object.entries(siteOf(50, { sections: 1, papers: 100 }, '#publications')).filter(([, text]) =>
    text.includes('#publications'),
  )
  const read = (name) => [`pages/${name}`, readFileSync(join(folder, name), 'utf8').replace(/^---.*?\n---/s, '')]
  const pages = folder
    ? readdirSync(folder)
        .filter((name) => name.endsWith('.md'))
        .map(read)
    : invented
  const config = {
    attach: folder ? [{ pages: '/pages/**', parselet: '#publications' }] : [],
    queries: { papers: { select: '//paper', distinct: true, group: '-year' } },
  }
  return {
    'package.json': '{ "type": "module" }',
    'eleventy.config.js': `${ELEVENTY_CONFIG}\nexport const config = { markdownTemplateEngine: false }`,
    'parselet.config.js': `export default ${JSON.stringify(config)}`,
    'papers.md': '<!-- parselet-list: papers -->\n',
    ...Object.fromEntries(pages),
  }
}

async function onSite(files, work) {
  const folder = folderOf(files)
  try {
    await work(folder)
  } finally {
    rmSync(folder, { recursive: true })
  }
}

function compare(folder, name, papers) {
  const turns = Array.from({ length: TURNS }, () => ['', 'parselet/eleventy'].map((plugin) => build(folder, plugin)))
  strictEqual(mergedCount(folder), papers)
  const best = (side, measure) => Math.min(...turns.map((turn) => turn[side][measure]))
  const ratio = (measure) => best(1, measure) / best(0, measure)
  const figures = [best(0, 'clock'), best(1, 'clock'), ratio('clock'), ratio('cpu')].map((each) => each.toFixed(2))
  console.log(`| ${name} | ${figures.join(' | ')} |`)
}

console.log('| Eleventy, a tenth annotated | Without, s | With, s | Ratio | Ratio of CPU time |\n|---|---|---|---|---|')
for (const [pageSize, weight] of Object.entries(WEIGHTS).slice(0, isHeavy ? 2 : 1)) {
  for (const size of SIZES) {
    for (const [name, expression] of Object.entries(EXPRESSIONS).slice(isHeavy ? 0 : 1)) {
      await onSite(siteOf(size, weight, expression), (folder) =>
        compare(folder, `${size} pages of ${pageSize}, ${name}`, (size / 10) * weight.papers),
      )
    }
  }
}

console.log(`\n| One edit among ${SIZES[0]} pages | Pages extracted again |\n|---|---|`)
await onSite(siteOf(SIZES[0], WEIGHTS['3 KB'], '#publications'), async (folder) => {
  build(folder, 'parselet/eleventy')
  for (const flags of [[], ['--incremental']]) {
    const extracted = await extractedAfterEdit(folder, flags)
    ok(extracted > 0)
    console.log(`| \`${['--watch', ...flags].join(' ')}\` | ${extracted} |`)
  }
})

console.log(
  '\n| From a save under `--watch` to the merged page | Without, ms | With, ms | Difference |\n|---|---|---|---|',
)
const lab = labOf(watched)
await onSite(lab, async (folder) => {
  // The longest page takes longest to read again.
  const [page] = Object.keys(lab).sort((a, b) => lab[b].length - lab[a].length)
  const [without, plugged] = [await timeOfEdit(folder, '', page), await timeOfEdit(folder, 'parselet/eleventy', page)]
  console.log(`| ${page} | ${[without, plugged, plugged - without].map(Math.round).join(' | ')} |`)
})
