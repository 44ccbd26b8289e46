import { messageFor } from '../extract/extractor.ts'
import { parsePage } from '../html/parse.ts'
import { tooDeep } from '../model/limits.ts'
import type { Message } from '../model/message.ts'
import { NOWHERE, type Rendering } from '../model/origin.ts'
import { type Skeleton, skeletonOf } from './skeleton.ts'

/** Does some work on a page's skeleton. Past a limit, the result is the message that says so. */
export function withSkeleton<Result>(rendering: Rendering, work: (root: Skeleton) => Result): Result | Message {
  try {
    return work(skeletonOf(parsePage(rendering.html)))
  } catch (error) {
    return messageFor(error instanceof RangeError ? tooDeep() : error, rendering, NOWHERE)
  }
}
