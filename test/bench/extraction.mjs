// Extraction in process, beside the peers. They take turns, and each one's best turn counts.
import { deepStrictEqual } from 'node:assert'
import { pageJson } from '../../dist/data/plain.js'
import { verbatimRendering } from '../../dist/html/rendering.js'
import { createReader } from '../../dist/site/reader.js'
import { labPage } from './pages.mjs'
import { peers } from './peers.mjs'

const read = createReader({})
const parselet = (html) => pageJson(read({ rendering: verbatimRendering('/', 'page.html', html) }).page).papers.paper
const methods = { parselet, ...peers }

const pagesOf = (count, size, share) => Array.from({ length: count }, (_, seed) => labPage(size, share, seed + 1))
const workloads = {
  '30 KB page, a quarter list': pagesOf(100, 30_000, 0.25),
  '30 KB page, all list': pagesOf(50, 30_000, 0.98),
  '5 MB page, a quarter list': pagesOf(1, 5_000_000, 0.25),
}

function cpuSeconds(work) {
  const before = process.cpuUsage()
  work()
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1e6
}

console.log(
  `| Extraction | Parselet, MB/s | ${Object.keys(peers)
    .map((name) => `× ${name}`)
    .join(' | ')} |`,
)
console.log('|---|---|---|---|---|')
for (const [name, pages] of Object.entries(workloads)) {
  for (const peer of Object.values(peers))
    deepStrictEqual(JSON.parse(JSON.stringify(parselet(pages[0]))), peer(pages[0]))
  const best = Object.keys(methods).map(() => Infinity)
  for (let turn = 0; turn < 5; turn++) {
    for (const [index, method] of Object.values(methods).entries()) {
      best[index] = Math.min(
        best[index],
        cpuSeconds(() => pages.map((page) => method(page).length)),
      )
    }
  }
  const megabytes = pages.reduce((total, page) => total + page.length, 0) / 1e6
  const ratios = best.slice(1).map((seconds) => (seconds / best[0]).toFixed(1))
  console.log(`| ${name} | ${(megabytes / best[0]).toFixed(0)} | ${ratios.join(' | ')} |`)
}
