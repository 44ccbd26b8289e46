// Times one method on one workload: node turns.mjs METHOD SHAPE SIZE SHARE. It prints its best turn and its records' hash.
import { createHash } from 'node:crypto'
import { createExtractor } from 'parselet'
import rehypeParselet from 'parselet/rehype'
import rehypeParse from 'rehype-parse'
import { unified } from 'unified'
import { VFile } from 'vfile'
import { labPage } from '../pages.mjs'
import { shapes } from '../shapes.mjs'

const [method, shapeName, size, share] = process.argv.slice(2)
const shape = shapes[shapeName]
const recordsIn = ({ url: _, ...data }) => Object.values(Object.values(data)[0])[0]
const extract = createExtractor()
const parser = unified().use(rehypeParse).freeze()
const pipeline = parser().use(rehypeParselet).freeze()

const recordsOf = {
  parselet: (html) => recordsIn(extract(html).data),
  rehype(html) {
    const file = new VFile(html)
    pipeline.runSync(pipeline.parse(file), file)
    return recordsIn(file.data.parselet.data)
  },
  'rehype-parse': (html) => parser.parse(html).children,
  ...shape.peers,
}[method]

// Through a buffer, so that each page is one flat string, as it is when read from a file.
const pages = Array.from({ length: Math.ceil(1_500_000 / size) }, (_, seed) =>
  Buffer.from(labPage(Number(size), Number(share), seed + 1, shape)).toString(),
)

const cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6
let seconds = Infinity
for (let turn = 0, end = cpuSeconds() + 1.5; turn < 10 || cpuSeconds() < end; turn++) {
  const before = cpuSeconds()
  for (const page of pages) recordsOf(page)
  seconds = Math.min(seconds, cpuSeconds() - before)
}

const megabytes = pages.reduce((total, { length }) => total + length, 0) / 1e6
const hash = createHash('sha256')
  .update(JSON.stringify(recordsOf(pages[0])))
  .digest('hex')
console.log(JSON.stringify({ speed: megabytes / seconds, hash }))
