import { UsageError } from '../model/message.ts'

/** Runs `work`, and says `where` before any refusal that comes out of it. */
export function within<Result>(where: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${where}: ${error.message}`) : error
  }
}
