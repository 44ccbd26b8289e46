import { getSystemErrorMap } from 'node:util'
import { UsageError } from '../model/message.ts'

/** Why a call failed, in words and without machine paths: "no space left on device". */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  const { errno } = error as NodeJS.ErrnoException
  return (errno && getSystemErrorMap().get(errno)?.[1]) || error.message
}

/** Runs a call to the file system. If it fails, a `UsageError` says "Cannot <action>" and why. */
export function attempt<Result>(action: string, call: () => Result): Result {
  try {
    return call()
  } catch (error) {
    throw new UsageError(`Cannot ${action}: ${causeOf(error)}`, { cause: error })
  }
}
