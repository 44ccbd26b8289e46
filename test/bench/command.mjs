// `parselet check` as a whole process: beside scripts on the peers, and as the site grows. `--large` adds 100,000 pages.
import { deepStrictEqual } from 'node:assert'
import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { labPage } from './pages.mjs'

const here = (path) => fileURLToPath(new URL(path, import.meta.url))
const CHECK = [here('../../dist/bundle/cli.js'), 'check', '.', '--format', 'json']
const PEERS = ['node-html-parser', 'cheerio', 'scrape-it']
const UNIQUE = "export default { constraints: { once: { each: '//paper', key: 'url', unique: true } } }"
/** Each method must find the paper without a year, and with the constraint, the paper that is listed again. */
const [NO_YEAR, REPEAT] = ['no-year.html', 'repeat.html']

/** Makes a site of `count` pages, and gives what `measure` makes of it. */
function onSite(count, pageOf, measure) {
  const folder = mkdtempSync(join(tmpdir(), 'parselet-bench-'))
  try {
    for (let number = 1; number <= count; number++) {
      const path = join(folder, String(number % 100), `${number}.html`)
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, pageOf(number))
    }
    writeFileSync(join(folder, REPEAT), withPapers(pageOf(1), 1))
    writeFileSync(join(folder, NO_YEAR), withPapers(pageOf(0), 2).replace(/\d{4}<\/li>/, '</li>'))
    return measure(folder)
  } finally {
    rmSync(folder, { recursive: true })
  }
}

function withPapers(html, count) {
  let seen = 0
  return html.replace(/^ {2}<li>.*\n/gm, (paper) => (seen++ < count ? paper : ''))
}

function run(args, cwd, hasConstraint) {
  const config = join(cwd, 'parselet.config.mjs')
  if (hasConstraint) writeFileSync(config, UNIQUE)
  else rmSync(config, { force: true })
  const stdio = ['ignore', 'pipe', 'inherit', 'pipe']
  const { output } = spawnSync(process.execPath, ['-r', here('command/usage.cjs'), ...args], { cwd, stdio })
  deepStrictEqual(
    JSON.parse(output[1]).map(({ file }) => file),
    hasConstraint ? [NO_YEAR, REPEAT] : [NO_YEAR],
  )
  return JSON.parse(output[3])
}

const row = (...cells) => console.log(`| ${cells.join(' | ')} |`)
const head = (...cells) => console.log(`\n| ${cells.join(' | ')} |\n${'|---'.repeat(cells.length)}|`)

/** The methods take turns, and each one's best turn counts. */
function besidePeers(folder) {
  for (const [work, hasConstraint] of Object.entries({ Extraction: false, 'With a constraint': true })) {
    const peerOf = (name) => [here('command/peer.mjs'), name, ...(hasConstraint ? ['unique'] : [])]
    const methods = [CHECK, ...PEERS.map(peerOf)]
    const turns = [1, 2, 3].map(() => methods.map((args) => run(args, folder, hasConstraint)))
    for (const [clock, name] of Object.entries({ wall: 'elapsed', cpu: 'CPU' })) {
      const [own, ...others] = methods.map((_, index) => Math.min(...turns.map((turn) => turn[index][clock])))
      row(`${work}, ${name}`, own.toFixed(2), ...others.map((seconds) => (seconds / own).toFixed(1)))
    }
  }
}

/** The median of some runs, in milliseconds. */
function elapsed(args, cwd) {
  const spent = Array.from({ length: 21 }, () => {
    const start = performance.now()
    deepStrictEqual(spawnSync(process.execPath, args, { cwd }).status, 0)
    return performance.now() - start
  })
  return spent.sort((a, b) => a - b)[10]
}

head('`node -e 0`, ms', '`parselet extract` on 2 KB, ms', 'Difference')
onSite(
  0,
  () => labPage(2000, 0.5),
  (folder) => {
    const [bare, own] = [
      ['-e', '0'],
      [CHECK[0], 'extract', REPEAT],
    ].map((args) => elapsed(args, folder))
    row(...[bare, own, own - bare].map(Math.round))
  },
)

head('2,000 pages of 30 KB', 'Parselet, s', ...PEERS.map((name) => `× ${name}`))
onSite(2000, (seed) => labPage(30_000, 0.25, seed), besidePeers)

head('Pages of 5 KB', 'Records', 'CPU, s', '× the row above', 'Peak memory, MB')
let before
for (const count of [1000, 10_000, ...(process.argv.includes('--large') ? [100_000] : [])]) {
  const pageOf = (seed) => withPapers(labPage(5500, 0.4, seed), 10)
  const { cpu, megabytes } = onSite(count, pageOf, (folder) => run(CHECK, folder, true))
  row(count, count * 10, cpu.toFixed(1), before ? (cpu / before).toFixed(1) : '', megabytes.toFixed(0))
  before = cpu
}
