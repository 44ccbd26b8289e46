import { existsSync, rmSync } from 'node:fs'
import { resolve } from 'node:path'
import { pageXml, xmlPathFor } from '../data/xml.ts'
import { Message, UsageError } from '../model/message.ts'
import type { Page } from '../model/page.ts'
import { attempt } from './failure.ts'
import { entryFor, pathIn, readLedger, writeLedger } from './ledger.ts'
import { isInside, pathFrom, shownPath } from './paths.ts'
import { readBytes } from './text.ts'
import { writeWhole } from './write.ts'

/** A path below the output folder, and what goes there. */
export type Output = readonly [path: string, text: string]

export interface OutputOptions {
  /** The file that remembers, from one run to the next, what we wrote. */
  readonly ledger: string
  /** Spares an earlier output that this run lacks only because it did not see the whole site. */
  readonly keep?: ((path: string) => boolean) | undefined
}

export const isXmlPath = (path: string): boolean => path.endsWith(xmlPathFor(''))

/** The XML of each page that has data. `htmlPathOf` gives nothing for a page that is not written. */
export function* xmlOutputs(pages: Iterable<Page>, htmlPathOf: (page: Page) => string | undefined): Generator<Output> {
  for (const page of pages) {
    const path = page.data.length > 0 ? htmlPathOf(page) : undefined
    if (path !== undefined) yield [xmlPathFor(path), pageXml(page)]
  }
}

interface Plan {
  /** The ledger's line for each path that is ours after this run. */
  readonly entries: Map<string, string>
  /** As bytes, which the heap's limit does not count. */
  readonly changed: Map<string, Buffer>
  readonly refusals: Message[]
}

/** Writes the outputs that have changed, and removes those of an earlier run that are not among them. */
export function writeOutputs(folder: string, outputs: Iterable<Output>, { ledger, keep }: OutputOptions): Message[] {
  try {
    const before = readLedger(ledger)
    const { entries, changed, refusals } = plan(folder, outputs, before)
    const absent = [...before].filter((entry) => !entries.has(pathIn(entry)))
    const after = new Set([...entries.values(), ...absent.filter((entry) => keep?.(pathIn(entry)))])
    // Noted before they are written, so that a run which is killed leaves no file of ours unaccounted for.
    const during = new Set([...before, ...after])
    if (during.size > before.size) writeLedger(ledger, during)
    for (const [path, bytes] of changed) writeWhole(resolve(folder, path), bytes, { isGenerated: true })
    for (const entry of absent) if (!after.has(entry)) removeIfOurs(folder, entry)
    if (after.size < during.size) writeLedger(ledger, after)
    return refusals
  } catch (error) {
    if (!(error instanceof UsageError)) throw error
    return [new Message({ rule: 'output', reason: error.message })]
  }
}

function plan(folder: string, outputs: Iterable<Output>, ours: ReadonlySet<string>): Plan {
  const { entries, changed, refusals }: Plan = { entries: new Map(), changed: new Map(), refusals: [] }
  for (const [given, text] of outputs) {
    const target = resolve(folder, given)
    const path = pathFrom(folder, target)
    const [bytes, present] = [Buffer.from(text), contentOf(target)]
    const isChanged = !present?.equals(bytes)
    const refuse = (reason: string) => refusals.push(new Message({ rule: 'output', reason, at: shownPath(target) }))
    if (entries.has(path)) refuse('Expected one page to be written here, not two')
    else if (present && isChanged && !isXmlPath(path) && !ours.has(entryFor(path, present))) {
      refuse('This file was written or edited by hand, so it is not replaced. Remove it, or change the `permalink`.')
    } else {
      entries.set(path, entryFor(path, bytes))
      if (isChanged) changed.set(path, bytes)
    }
  }
  return { entries, changed, refusals }
}

const contentOf = (path: string): Buffer | undefined =>
  existsSync(path) ? readBytes(path, shownPath(path)) : undefined

function removeIfOurs(folder: string, entry: string): void {
  const target = resolve(folder, pathIn(entry))
  const present = isInside(folder, target) && contentOf(target)
  if (present && entryFor(pathIn(entry), present) === entry)
    attempt(`remove ${shownPath(target)}`, () => rmSync(target))
}
