// Turns what the engine throws into messages for an author.
import { placesIn } from '../../html/rendering.ts'
import { Message, UsageError } from '../../model/message.ts'
import { didYouMean } from '../../model/wording.ts'
import { Mistake } from './tree.ts'

export interface XQuerySource {
  readonly text: string
  /** With it, a mistake is thrown as a `Message` in that file; without, as a `UsageError`. */
  readonly file?: string
  /** The line of the file that `text` starts on. */
  readonly firstLine?: number
}

/** Runs `work`, and gives any mistake that it finds its line and column. */
export function located<Result>({ text, file, firstLine = 1 }: XQuerySource, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    if (!(error instanceof Mistake)) throw error
    const start = error.at + firstLine - 1
    const at = placesIn(file ?? '', '\n'.repeat(firstLine - 1) + text)({ start, end: start + 1 }, true)
    if (file !== undefined) throw new Message({ rule: 'xquery', reason: error.message, at })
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
