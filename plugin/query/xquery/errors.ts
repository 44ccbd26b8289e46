// Turns what the engine throws into messages for an author.
import { placesIn } from '../../html/rendering.ts'
import { Message, UsageError } from '../../model/message.ts'
import type { Place } from '../../model/origin.ts'
import { didYouMean } from '../../model/wording.ts'
import { Mistake } from './tree.ts'

export interface XQuerySource {
  readonly text: string
  /** With it, a mistake is thrown as a `Message` in that file; without, as a `UsageError`. */
  readonly file?: string
  /** The line of the file that `text` starts on. */
  readonly firstLine?: number
}

export function placeIn({ text, file = '', firstLine = 1 }: XQuerySource, offset: number, length = 1): Place {
  const start = offset + firstLine - 1
  return placesIn(file, '\n'.repeat(firstLine - 1) + text)({ start, end: start + length }, true)
}

/** Runs `work`, and gives any mistake that it finds its line and column. */
export function located<Result>(source: XQuerySource, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    if (!(error instanceof Mistake)) throw error
    const at = placeIn(source, error.at)
    if (source.file !== undefined) throw new Message({ rule: 'xquery', reason: error.message, at })
    throw new UsageError(`${error.message} (line ${at.start.line}, column ${at.start.column} of the XQuery)`)
  }
}

export const offsetOf = (error: unknown): number | undefined =>
  (error as { position?: { start: { offset: number } } }).position?.start.offset

/** The engine puts a listing before its reason, and a stack after. */
export function reasonOf(error: unknown): string {
  const { message } = error as Error
  return offsetOf(error) === undefined ? message : (/^\w*Error: (.*)/m.exec(message)?.[1] ?? message)
}

/** `cause` is what a function of ours threw, which the engine hands on only as text. */
export function runMistake(error: unknown, cause: Error | undefined, ownFunctions: readonly string[]): Mistake {
  const reason = reasonOf(error)
  const [, name, arity] = /^XPST0017: Function (?:Q\{.*?\}|parselet:)?(\S+) with arity of (\d+)/.exec(reason) ?? []
  if (name === undefined) return new Mistake(cause?.message ?? worded(reason), offsetOf(error))
  const known = [...[...reason.matchAll(/"Q\{.*?\}(\S+)/g)].map(([, near = '']) => near), ...ownFunctions]
  const unknown = known.includes(name)
    ? `\`${name}()\` does not take ${arity} argument${arity === '1' ? '' : 's'}`
    : `Unknown function \`${name}()\`.${didYouMean(name, known)}`
  return new Mistake(unknown, offsetOf(error))
}

/** The standard's code goes last. */
function worded(reason: string): string {
  if (reason.includes('Maximum call stack')) return 'The query calls or nests too deeply'
  return reason.replace(/^([A-Z]{4}\d{4})[:,]? *(.*?)\.?$/s, (_, code, rest) => (rest ? `${rest} (${code})` : code))
}
