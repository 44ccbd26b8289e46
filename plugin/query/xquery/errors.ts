// Turns what the engine throws into messages for an author.
import { placesIn } from '../../html/rendering.ts'
import { Message, UsageError } from '../../model/message.ts'
import { didYouMean, quote } from '../../model/wording.ts'
import { unsupported } from './refusals.ts'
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

const offsetOf = (error: unknown): number | undefined =>
  (error as { position?: { start: { offset: number } } }).position?.start.offset

/** The engine puts a listing before its reason, and a stack after. */
function reasonOf(error: unknown): string {
  const { message } = error as Error
  return offsetOf(error) === undefined ? message : (/^\w*Error: (.*)/m.exec(message)?.[1] ?? message)
}

const UNPARSED: readonly (readonly [RegExp, string, string?])[] = [
  [/(?<![\w$-])count\s+\$/g, 'The `count` clause', 'Number a sorted list with `for $x at $n in (…)`'],
  [/\bfor\s+(?:tumbling|sliding)\s+window/g, 'A `window` clause'],
  [/\btry\s*\{/g, '`try`', 'Test first, as with `castable as`'],
]
const SETTING =
  /\b(?:import\s+schema|declare\s+(?!(?:default\s+)?(?:function|element)|variable|namespace|%)(?:default\s+)?[\w-]+)/

export function syntaxMistake(error: unknown, text: string): Mistake {
  const [at, reason] = [offsetOf(error), reasonOf(error)]
  const setting = at === undefined && reason.startsWith('Not implemented') ? SETTING.exec(text) : null
  if (setting) return unsupported(`\`${setting[0]}\``, setting.index)
  if (at === undefined) return new Mistake(worded(reason), unmatchedTag(reason, text))
  for (const [pattern, what, hint] of UNPARSED) {
    const found = [...text.matchAll(pattern)].find(({ index, 0: { length } }) => index <= at && at <= index + length)
    if (found) return unsupported(what, found.index, hint)
  }
  const expected = reason.replace(/.*?Expected /, '').replace('end of input', '`,` or the end of the query')
  const wanted = expected.length > 60 ? 'an expression' : expected.startsWith('`') ? expected : `\`${expected}\``
  const rest = /.*/.exec(text.slice(at).trimStart())?.[0]
  return new Mistake(`Expected ${wanted}, not ${rest ? quote(rest) : 'the end of the query'}`, at)
}

function unmatchedTag(reason: string, text: string): number {
  const closing = /end tag "([^"]+)"/.exec(reason)?.[1]
  return Math.max(0, closing ? text.indexOf(`</${closing}`) : 0)
}

/** `cause` is what a function of ours threw, which the engine hands on only as text. */
export function runMistake(error: unknown, cause: Error | undefined, ownFunctions: readonly string[]): Mistake {
  const reason = reasonOf(error)
  const [, name, arity] = /^XPST0017: Function (?:Q\{.*?\})?(\S+) with arity of (\d+)/.exec(reason) ?? []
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
