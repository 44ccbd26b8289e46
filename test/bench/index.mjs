// Runs the benchmarks that are named, or all of them, one after the other.
import { spawnSync } from 'node:child_process'
import { cpus } from 'node:os'
import { fileURLToPath } from 'node:url'

const ALL = ['extraction', 'command', 'eleventy', 'citations', 'components', 'queries', 'constraints', 'schema']
const flagsAt = process.argv.findIndex((word) => word.startsWith('--'))
const named = process.argv.slice(2, flagsAt < 0 ? undefined : flagsAt)
const flags = flagsAt < 0 ? [] : process.argv.slice(flagsAt)

console.log(`Node.js ${process.versions.node}, ${cpus().length} ${process.arch} cores`)
for (const name of named.length > 0 ? named : ALL) {
  if (!ALL.includes(name)) throw new Error(`Expected one of ${ALL.join(', ')}, not ${name}`)
  console.log(`\n## ${name}\n`)
  const script = fileURLToPath(new URL(`${name}.mjs`, import.meta.url))
  if (spawnSync(process.execPath, [script, ...flags], { stdio: 'inherit' }).status !== 0) process.exitCode = 1
}
