// A listing and every output for 10,000 papers that are already read and merged, without a style and with each.
// With `--site=FOLDER`, it times `init` and then `build` on a copy of that site instead, as whole cold processes.
import { execFileSync } from 'node:child_process'
import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { verbatimRendering } from '../../dist/html/rendering.js'
import { Publisher } from '../../dist/publish/index.js'
import { Snapshot } from '../../dist/query/snapshot.js'
import { createReader } from '../../dist/site/reader.js'

const SYLLABLES = 'ka mi ro ten sa vel du nor li pa'.split(' ')
const word = (number) => Array.from(String(number), (digit) => SYLLABLES[digit]).join('')
const name = (number) => word(number).replace(/^./, (first) => first.toUpperCase())
const person = (number) => `${name(100 + (number % 89))} ${name(1000 + (number % 2003))}`
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))

function entry(at) {
  const authors = `${person(at)}, ${person(at * 7 + 1)} and ${person(at * 13 + 2)}`
  const place = `<i>Journal of ${name(100 + (at % 200))}</i>, vol. ${1 + (at % 60)}, pp. ${at + 1}–${at + 9}, ${1990 + (at % 35)}`
  return `<li>${authors}. “On the ${word(at + 100)} of ${word(at * 3 + 500)} in old walls.” ${place}. <a href="${at}.pdf">PDF</a></li>`
}

function pagesOf(count) {
  const read = createReader({})
  return times(count / 100, (page) => {
    const html = `<ul parselet="papers:/{paper:#li/[#citation]}">${times(100, (at) => entry(page * 100 + at)).join('\n')}</ul>`
    return read({ rendering: verbatimRendering(`/${page}/`, `${page}.html`, html) }).page
  })
}

function measure(pages, style) {
  const count = pages.length * 100
  const papers = { select: '//paper', distinct: true, group: '-year', style }
  const snapshot = new Snapshot(pages, { people: times(50, person), queries: { papers } })
  snapshot.result('papers')
  const outputs = Object.fromEntries('bib ris csl.json json csv atom'.split(' ').map((end) => [`/a.${end}`, 'papers']))
  const publisher = new Publisher(snapshot, { origin: 'https://lab.example', outputs })
  const start = performance.now()
  const { text } = publisher.fill({ url: '/', file: 'index.html', text: '<div parselet-list="papers"></div>' })
  const filled = performance.now()
  const { files } = publisher.outputs()
  const end = performance.now()
  const counts = [text.split('<li class').length - 1, files[0][1].split('\n@').length]
  if (files.length !== 6 || counts.some((found) => found !== count))
    throw new Error(`Expected ${count} entries, not ${counts}`)
  const seconds = [filled - start, end - filled, end - start].map((time) => `${(time / 1000).toFixed(2)} s`)
  console.log(`| ${count} | ${style ?? 'none'} | ${seconds.join(' | ')} |`)
}

function measureSite(folder) {
  const cwd = mkdtempSync(join(tmpdir(), 'parselet-'))
  cpSync(folder, cwd, { recursive: true })
  const command = fileURLToPath(new URL('../../dist/bundle/cli.js', import.meta.url))
  const seconds = ['init', 'build'].map((name) => {
    const start = performance.now()
    execFileSync(process.execPath, [command, name, '.'], { cwd, stdio: 'ignore' })
    return `${((performance.now() - start) / 1000).toFixed(2)} s`
  })
  rmSync(cwd, { recursive: true })
  console.log(`| ${basename(folder)} | ${seconds.join(' | ')} |`)
}

const sites = process.argv.flatMap((word) => /^--site=(.+)/.exec(word)?.[1] ?? [])
if (sites.length > 0) {
  console.log('| Site | init | build |\n|---|---|---|')
  for (const folder of sites) measureSite(folder)
} else {
  const pages = pagesOf(10_000)
  console.log('| Papers | Style | Listing | Six outputs | Both |\n|---|---|---|---|---|')
  measure(pages)
  measure(pages.slice(0, 10))
  if (!process.argv.includes('--no-styles')) for (const style of ['ieee', 'vancouver', 'apa']) measure(pages, style)
}
