// Writes the files that a build makes, and removes those that an earlier build made and this one does not. A manifest
// in the folder lists them, so that a later run can tell them from other people's.
import { createHash } from 'node:crypto'
import { existsSync, rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { globSync } from 'tinyglobby'
import { PAGE_XML_START, pageXml, xmlPathFor } from '../data/xml.ts'
import { Message, UsageError } from '../model/message.ts'
import type { Page } from '../model/page.ts'
import { attempt, pathFrom, shownPath, staysInside, writeWhole } from './files.ts'
import { readBytes } from './text.ts'

export const MANIFEST_NAME = '.parselet-written'

/** One line of a manifest: the hash of a file's content, a space, and its path below the manifest's folder. */
type ManifestLine = string

const HEADING = '# The files that Parselet wrote here. It replaces and removes no others.\n'
const HASH_LENGTH = 32
const LINE = new RegExp(`^[\\da-f]{${HASH_LENGTH}} .+`, 'gm')

/** A text with the line ends of Unix. Git changes line ends on its own under `core.autocrlf`, which is no edit. */
const withLineFeeds = (content: string | Buffer): string => content.toString().replaceAll('\r\n', '\n')

const lineOf = (path: string, content: string | Buffer): ManifestLine =>
  `${createHash('sha256').update(content).digest('hex').slice(0, HASH_LENGTH)} ${path}`

/** The line that records this content for a path. */
const manifestLine = (path: string, content: string | Buffer): ManifestLine => lineOf(path, withLineFeeds(content))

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
function writeManifest(folder: string, manifest: ReadonlySet<ManifestLine>): void {
  const file = join(folder, MANIFEST_NAME)
  const lines = [...manifest].sort((a, b) => (pathIn(a) + a < pathIn(b) + b ? -1 : 1))
  if (lines.length === 0) rmSync(file, { force: true })
  else writeWhole(file, `${HEADING}${lines.join('\n')}\n`)
}

/** A path below the output folder, and what goes there. */
export type Output = readonly [path: string, content: string | Buffer]

interface OutputOptions {
  /** Spares an earlier output that this run lacks only because something failed. */
  readonly keep?: ((path: string) => boolean) | undefined
  /** The folder is a generator's, where nobody edits by hand. A file of ours stays ours there, even if minified. */
  readonly isGenerated?: boolean | undefined
}

/** What a run is about to do. */
interface Plan {
  /** The manifest's line for each path that is ours after this run. */
  readonly lines: Map<string, ManifestLine>
  /** The new contents are kept as bytes, which do not count towards the limit of the heap. */
  readonly changed: Map<string, Buffer>
  readonly refusals: Message[]
}

const XML_ENDING = xmlPathFor('')
const LEADS_OUTSIDE = 'A symbolic link leads from here to a place outside the site, so nothing is written. Remove it.'
const NOT_OURS = 'This file was written or edited by hand, so it is not replaced. Remove it, or change the `permalink`.'
const GENERATED = 'The site already has a file here, so it is not replaced. Remove it, or give the output another path.'

export const isXmlPath = (path: string): boolean => path.endsWith(XML_ENDING)

/** The XML of each page that has data. `htmlPathOf` gives nothing for a page that is not published. */
export function* xmlOutputs(pages: Iterable<Page>, htmlPathOf: (page: Page) => string | undefined): Generator<Output> {
  for (const page of pages) {
    const path = page.data.length > 0 ? htmlPathOf(page) : undefined
    if (path !== undefined) yield [xmlPathFor(path), pageXml(page)]
  }
}

/** Writes the outputs that have changed, and removes those that only the folder's manifest still lists. */
export function writeOutputs(folder: string, outputs: Iterable<Output>, options: OutputOptions = {}): Message[] {
  return reportingFailure(() => {
    const isInFolder = staysInside(folder)
    if (!isInFolder(resolve(folder, MANIFEST_NAME))) return [refusal(resolve(folder, MANIFEST_NAME), LEADS_OUTSIDE)]
    const before = readManifest(folder)
    const listed = new Set(Array.from(before, pathIn))
    const isOurs = (path: string, content: Buffer): boolean =>
      options.isGenerated ? listed.has(path) : isAsWritten(before, path, content)
    const { lines, changed, refusals } = plan(folder, outputs, (path, content) => {
      if (isXmlPath(path) || isOurs(path, content)) return undefined
      return options.isGenerated ? GENERATED : NOT_OURS
    })
    const absent = [...before].filter((line) => !lines.has(pathIn(line)))
    const after = new Set([...lines.values(), ...absent.filter((line) => options.keep?.(pathIn(line)))])
    // Files are listed before they are written, so that a run which is killed leaves no file of ours unlisted.
    const during = new Set([...before, ...after])
    if (during.size > before.size) writeManifest(folder, during)
    for (const [path, bytes] of changed) writeWhole(resolve(folder, path), bytes, { isGenerated: true })
    for (const path of absent.filter((line) => !after.has(line)).map(pathIn)) {
      const target = resolve(folder, path)
      const content = isInFolder(target) && contentOf(target)
      if (content && isAsWritten(before, path, content)) remove(target)
    }
    if (after.size < during.size) writeManifest(folder, after)
    return refusals
  })
}

/**
 * Writes the XML into a generator's output folder, and removes the XML of pages that have no data any more. That is
 * known by its name and its first line, so no manifest is published with the site, and none can get lost. `isCopied` spares
 * a file that the generator put there.
 */
export function replaceXml(folder: string, outputs: Iterable<Output>, isCopied?: (path: string) => boolean): Message[] {
  return reportingFailure(() => {
    const present = globSync(`**/*${XML_ENDING}`, {
      cwd: folder,
      followSymbolicLinks: false,
      ignore: '**/node_modules',
    })
    const { lines, changed, refusals } = plan(folder, outputs, () => undefined)
    for (const [path, bytes] of changed) writeWhole(resolve(folder, path), bytes, { isGenerated: true })
    for (const target of present
      .filter((path) => !lines.has(path) && !isCopied?.(path))
      .map((path) => resolve(folder, path))) {
      if (withLineFeeds(contentOf(target) ?? '').startsWith(`${PAGE_XML_START} url=`)) remove(target)
    }
    return refusals
  })
}

/** Saves a page of the site in which a listing was filled. */
export function replacePage(folder: string, [path, content]: Output): Message[] {
  const target = resolve(folder, path)
  if (!staysInside(folder)(target)) return [refusal(target, LEADS_OUTSIDE)]
  return reportingFailure(() => {
    writeWhole(target, content)
    return []
  })
}

/** `objection` says why a file that is already there, with other content, must not be replaced. */
function plan(
  folder: string,
  outputs: Iterable<Output>,
  objection: (path: string, content: Buffer) => string | undefined,
): Plan {
  const { lines, changed, refusals }: Plan = { lines: new Map(), changed: new Map(), refusals: [] }
  const isInFolder = staysInside(folder)
  for (const [given, content] of outputs) {
    const target = resolve(folder, given)
    const path = pathFrom(folder, target)
    if (lines.has(path) || !isInFolder(target)) {
      refusals.push(refusal(target, lines.has(path) ? 'Expected one page to be written here, not two' : LEADS_OUTSIDE))
      continue
    }
    const present = contentOf(target)
    const isChanged = !present || withLineFeeds(present) !== withLineFeeds(content)
    const reason = present && isChanged && objection(path, present)
    if (reason) refusals.push(refusal(target, reason))
    else {
      lines.set(path, manifestLine(path, content))
      if (isChanged) changed.set(path, Buffer.from(content))
    }
  }
  return { lines, changed, refusals }
}

const refusal = (target: string, reason: string): Message =>
  new Message({ rule: 'output', reason, at: shownPath(target) })

const contentOf = (path: string): Buffer | undefined =>
  existsSync(path) ? readBytes(path, shownPath(path)) : undefined

const remove = (path: string): void => attempt(`remove ${shownPath(path)}`, () => rmSync(path))

/** A file that cannot be read or written becomes a message, so that the rest of the report is still printed. */
function reportingFailure(work: () => Message[]): Message[] {
  try {
    return work()
  } catch (error) {
    if (!(error instanceof UsageError)) throw error
    return [new Message({ rule: 'output', reason: error.message })]
  }
}
