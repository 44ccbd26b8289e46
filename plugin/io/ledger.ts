import { createHash } from 'node:crypto'
import { existsSync, rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathFrom } from './paths.ts'
import { readBytes } from './text.ts'
import { writeWhole } from './write.ts'

/** The ledger of a folder that `parselet build` writes into. */
export const LEDGER_NAME = '.parselet-written'

const HEADING = '# The files that Parselet wrote here. It replaces and removes no others.\n'
const HASH_LENGTH = 32
const ENTRY = new RegExp(`^[\\da-f]{${HASH_LENGTH}} .+`, 'gm')

const hashOf = (content: string | Buffer): string =>
  createHash('sha256').update(content).digest('hex').slice(0, HASH_LENGTH)

/** A line of a ledger. It holds the content's hash, so a file that someone has replaced or edited is no longer ours. */
export const entryFor = (path: string, content: string | Buffer): string => `${hashOf(content)} ${path}`

export const pathIn = (entry: string): string => entry.slice(HASH_LENGTH + 1)

/** A place for the ledger of an output folder that must hold nothing but the site. */
export const cachedLedger = (project: string, output: string): string =>
  join(project, 'node_modules/.cache/parselet', hashOf(pathFrom(project, resolve(project, output))))

export const readLedger = (ledger: string): Set<string> =>
  new Set(existsSync(ledger) ? readBytes(ledger).toString().match(ENTRY) : [])

export function writeLedger(ledger: string, entries: Iterable<string>): void {
  const lines = [...new Set(entries)].sort((a, b) => (pathIn(a) + a < pathIn(b) + b ? -1 : 1))
  if (lines.length === 0) rmSync(ledger, { force: true })
  else writeWhole(ledger, `${HEADING}${lines.join('\n')}\n`)
}
