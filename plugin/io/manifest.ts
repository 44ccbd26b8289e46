// The list of the files that Parselet wrote into a folder, by which a later run tells them from other people's.
import { createHash } from 'node:crypto'
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { writeWhole } from './files.ts'
import { readBytes } from './text.ts'

export const MANIFEST_NAME = '.parselet-written'

/** One line of a manifest: the hash of a file's content, a space, and its path below the manifest's folder. */
export type ManifestLine = string

const HEADING = '# The files that Parselet wrote here. It replaces and removes no others.\n'
const HASH_LENGTH = 32
const LINE = new RegExp(`^[\\da-f]{${HASH_LENGTH}} .+`, 'gm')

/** A text with the line ends of Unix. Git changes line ends on its own under `core.autocrlf`, which is no edit. */
export const withLineFeeds = (content: string | Buffer): string => content.toString().replaceAll('\r\n', '\n')

const lineOf = (path: string, content: string | Buffer): ManifestLine =>
  `${createHash('sha256').update(content).digest('hex').slice(0, HASH_LENGTH)} ${path}`

/** The line that records this content for a path. */
export const manifestLine = (path: string, content: string | Buffer): ManifestLine =>
  lineOf(path, withLineFeeds(content))

export const pathIn = (line: ManifestLine): string => line.slice(HASH_LENGTH + 1)

/** Whether a file still has the content that the manifest records, with either kind of line end. */
export function isAsWritten(manifest: ReadonlySet<ManifestLine>, path: string, content: Buffer): boolean {
  const text = withLineFeeds(content)
  return [text, content, text.replaceAll('\n', '\r\n')].some((form) => manifest.has(lineOf(path, form)))
}

/** The lines of a folder's manifest. There are none if it has no manifest. */
export function readManifest(folder: string): Set<ManifestLine> {
  const file = join(folder, MANIFEST_NAME)
  return new Set(existsSync(file) ? readBytes(file).toString().match(LINE) : [])
}

/** Saves a folder's manifest in the order of the paths, or removes it if it would be empty. */
export function writeManifest(folder: string, manifest: ReadonlySet<ManifestLine>): void {
  const file = join(folder, MANIFEST_NAME)
  const lines = [...manifest].sort((a, b) => (pathIn(a) + a < pathIn(b) + b ? -1 : 1))
  if (lines.length === 0) rmSync(file, { force: true })
  else writeWhole(file, `${HEADING}${lines.join('\n')}\n`)
}
