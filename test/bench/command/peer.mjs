// What a user of a peer would write in place of `parselet check`: node peer.mjs NAME [unique]
import { readdirSync, readFileSync } from 'node:fs'

const [name, wantsUnique] = process.argv.slice(2)
const { papersIn } = await import(`../peers/${name}.mjs`)
const seen = new Set()
const problems = []
for (const file of readdirSync('.', { recursive: true }).sort()) {
  if (!file.endsWith('.html')) continue
  for (const { url, year } of papersIn(readFileSync(file, 'utf8'))) {
    if (!year || seen.has(url)) problems.push({ file })
    if (wantsUnique) seen.add(url)
  }
}
console.log(JSON.stringify(problems))
