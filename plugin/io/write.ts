import { mkdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { replaceFile, type WriteOptions } from '../data/file.ts'
import { attempt } from './failure.ts'
import { shownPath } from './paths.ts'

/** Replaces a file in one step, or throws a `UsageError` and leaves it as it was. */
export function writeWhole(path: string, content: string | Buffer, options?: WriteOptions): void {
  attempt(`write ${shownPath(path)}`, () => {
    mkdirSync(dirname(path), { recursive: true })
    replaceFile(path, content, options)
  })
}
