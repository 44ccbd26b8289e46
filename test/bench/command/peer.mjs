// What a user of a peer would write in place of `parselet check`: node peer.mjs NAME FOLDER
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { peers } from '../peers.mjs'

// peers.mjs loads every peer, so the time until here is not charged to this one.
const { user, system } = process.cpuUsage()
globalThis.uncharged = { cpu: (user + system) / 1e6, wall: performance.now() / 1000 }

const [name, folder] = process.argv.slice(2)
const seen = new Set()
const problems = []
for (const file of readdirSync(folder, { recursive: true }).sort()) {
  if (!file.endsWith('.html')) continue
  for (const { url } of peers[name](readFileSync(join(folder, file), 'utf8'))) {
    if (seen.has(url)) problems.push({ file })
    seen.add(url)
  }
}
console.log(JSON.stringify(problems))
