// Calls to the file system that say in plain words why they failed.
import { mkdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { getSystemErrorMap } from 'node:util'
import { replaceFile, type WriteOptions } from '../data/file.ts'
import { UsageError } from '../model/message.ts'
import { shownPath } from './paths.ts'

/** Where the system's own words would puzzle. */
const PLAIN_CAUSES: Readonly<Record<string, string>> = {
  EISDIR: 'it is a folder, not a file',
  ENOTDIR: 'a file stands where a folder should be',
  EEXIST: 'a file stands where a folder should be',
}

/** Why a call failed, in words and without machine paths: "no space left on device". */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  const { errno, code = '' } = error as NodeJS.ErrnoException
  return PLAIN_CAUSES[code] || (errno && getSystemErrorMap().get(errno)?.[1]) || error.message
}

/** The same for an error and all that it wraps, one a line. Eleventy wraps the error that matters in others. */
export function causesOf(error: unknown): string {
  const { originalError, cause = originalError } = error as { originalError?: unknown; cause?: unknown }
  return causeOf(error) + (cause ? `\n  ${causesOf(cause)}` : '')
}

/** Runs a call to the file system. If it fails, a `UsageError` says "Cannot <action>" and why. */
export function attempt<Result>(action: string, call: () => Result): Result {
  try {
    return call()
  } catch (error) {
    throw new UsageError(`Cannot ${action}: ${causeOf(error)}`, { cause: error })
  }
}

/** Replaces a file in one step, or throws a `UsageError` and leaves it as it was. */
export function writeWhole(path: string, content: string | Buffer, options?: WriteOptions): void {
  attempt(`write ${shownPath(path)}`, () => {
    mkdirSync(dirname(path), { recursive: true })
    replaceFile(path, content, options)
  })
}
