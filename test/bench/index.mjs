// npm run bench -- [NAME…] [FOLDER…] [--FLAG…]
// Runs the benchmarks that are named, or all of them, one after the other. The first reads the pages in each FOLDER.
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { cpus } from 'node:os'
import { fileURLToPath } from 'node:url'

const ALL = [
  'real',
  'extraction',
  'command',
  'eleventy',
  'citations',
  'components',
  'queries',
  'identity',
  'publish',
  'constraints',
  'checks',
  'schema',
]
const flagsAt = process.argv.findIndex((word) => word.startsWith('--'))
const words = process.argv.slice(2, flagsAt < 0 ? undefined : flagsAt)
const flags = flagsAt < 0 ? [] : process.argv.slice(flagsAt)
const named = words.filter((word) => ALL.includes(word))
const folders = words.filter((word) => !ALL.includes(word))
const unknown = folders.find((folder) => !existsSync(folder))
if (unknown) throw new Error(`Expected a folder or one of ${ALL.join(', ')}, not ${unknown}`)

console.log(`Node.js ${process.versions.node}, ${cpus().length} ${process.arch} cores`)
for (const name of named.length > 0 ? named : ALL) {
  console.log(`\n## ${name}\n`)
  const args = [fileURLToPath(new URL(`${name}.mjs`, import.meta.url)), ...(name === 'real' ? folders : flags)]
  if (spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== 0) process.exitCode = 1
}
