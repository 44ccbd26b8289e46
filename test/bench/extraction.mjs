// Extraction in process, beside the peers. Each runs in a process of its own, since what one leaves in the heap can
// double another's time.
import { strictEqual } from 'node:assert'
import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { shapes } from './shapes.mjs'

const PEERS = ['node-html-parser', 'cheerio', 'scrape-it']
const PAGES = {
  '30 KB, a quarter list': [30_000, 0.25],
  '30 KB, all list': [30_000, 0.98],
  '5 MB, a quarter list': [5_000_000, 0.25],
}

const turns = fileURLToPath(new URL('extraction/turns.mjs', import.meta.url))
const timed = (...args) => JSON.parse(execFileSync(process.execPath, [turns, ...args]))
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`)

row('Page', 'Records', 'MB/s', ...PEERS.map((name) => `× ${name}`))
console.log('|---|---|--:|--:|--:|--:|')
for (const [page, workload] of Object.entries(PAGES)) {
  for (const shape of Object.keys(shapes)) {
    const [own, ...others] = ['parselet', ...PEERS].map((method) => timed(method, shape, ...workload))
    for (const { hash } of others) strictEqual(hash, own.hash, 'Expected the same records from every method')
    row(page, shape, own.speed.toFixed(0), ...others.map(({ speed }) => (own.speed / speed).toFixed(1)))
  }
}

console.log('\n| Page | Time of rehype-parse and the plugin, × rehype-parse alone |\n|---|--:|')
for (const [page, workload] of Object.entries(PAGES)) {
  const [alone, both] = ['rehype-parse', 'rehype'].map((method) => timed(method, Object.keys(shapes)[0], ...workload))
  row(page, (alone.speed / both.speed).toFixed(2))
}
