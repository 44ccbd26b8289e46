// Turns what the engine throws into messages for an author.
import { placesIn } from '../../html/rendering.ts'
import { Message, UsageError } from '../../model/message.ts'
import type { Place } from '../../model/origin.ts'
import { didYouMean, quote } from '../../model/wording.ts'
import type { PreprocessedQuery } from './preprocess.ts'
import { find, parse, type Tree, XQueryError } from './syntax.ts'

export interface XQuerySource {
  readonly text: string
  /** If the query is in a file, an error is thrown as a `Message` in that file. Otherwise it is a `UsageError`. */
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
    if (!(error instanceof XQueryError)) throw error
    const at = placeIn(source, error.at)
    if (source.file !== undefined) throw new Message({ rule: 'xquery', reason: error.message, at })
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

/** `cause` is what a function of ours threw, which the engine hands on only as text. */
export function runtimeError(error: unknown, cause: Error | undefined, ownFunctions: readonly string[]): XQueryError {
  const reason = reasonOf(error)
  const [, name, arity] = /^XPST0017: Function (?:Q\{.*?\}|parselet:)?(\S+) with arity of (\d+)/.exec(reason) ?? []
  if (name === undefined) return new XQueryError(cause?.message ?? worded(reason), offsetOf(error))
  const known = [...[...reason.matchAll(/"Q\{.*?\}(\S+)/g)].map(([, near = '']) => near), ...ownFunctions]
  const unknown = known.includes(name)
    ? `\`${name}()\` does not take ${arity} argument${arity === '1' ? '' : 's'}`
    : `Unknown function \`${name}()\`.${didYouMean(name, known)}`
  return new XQueryError(unknown, offsetOf(error))
}

/** Moves the standard's error code, such as `XPTY0004`, to the end of the reason. */
function worded(reason: string): string {
  if (reason.includes('Maximum call stack')) return 'The query calls or nests too deeply'
  return reason.replace(/^([A-Z]{4}\d{4})[:,]? *(.*?)\.?$/s, (_, code, rest) => (rest ? `${rest} (${code})` : code))
}

// What the engine lacks, or would pass over in silence, is refused by name.

const BY_KIND: Readonly<Record<string, string>> = {
  allowingEmpty: '`allowing empty`',
  annotation: 'An annotation such as `%private`',
  computedDocumentConstructor: '`document { }`',
  computedNamespaceConstructor: '`namespace { }`',
  extensionExpr: 'A pragma, `(# #)`,',
  libraryModule: '`module namespace`',
  moduleImport: '`import module`',
  namespaceTest: '`namespace-node()`',
  schemaAttributeTest: '`schema-attribute()`',
  schemaElementTest: '`schema-element()`',
  typedArrayTest: 'The type of an array’s members',
  typedFunctionTest: 'The signature in `function(…) as …`',
  typedMapTest: 'The type of a map’s entries',
  validateExpr: '`validate`',
  externalDefinition: 'An `external` function',
}

const NO_FILES = 'A query reads the site, `/site`, and no files'
const BY_FUNCTION: Readonly<Record<string, string>> = {
  collection: NO_FILES,
  doc: NO_FILES,
  'json-doc': NO_FILES,
  'unparsed-text': NO_FILES,
  'function-lookup': 'Name the function, as in `upper-case#1`',
  'random-number-generator': 'A site is built the same each time',
  trace: 'Try the query with `parselet query`',
}

const unsupported = (what: string, at: number | undefined, hint = ''): XQueryError =>
  new XQueryError(`${what} is not supported${hint && `. ${hint}`}`, at)

export function refuseUnsupported(from: Tree, outerPlace = 0): void {
  const at = from.at ?? outerPlace
  const what = BY_KIND[from.kind] ?? partlyIgnored(from)
  if (what) throw unsupported(what, at)
  if (from.kind === 'functionName' || from.kind === 'EQName') {
    const { prefix, text } = from
    if (prefix === 'fontoxpath') throw unsupported(`\`${prefix}:${text}()\``, at)
    const isRefused = (!prefix || prefix === 'fn') && Object.hasOwn(BY_FUNCTION, text)
    if (isRefused) throw unsupported(`\`${text}()\``, at, BY_FUNCTION[text])
  }
  for (const child of from.children) refuseUnsupported(child, at)
}

function partlyIgnored(from: Tree): string | undefined {
  if (from.kind === 'documentTest' && from.children.length > 0) return 'A test inside `document-node()`'
  if (/^(?:element|attribute)Test$/.test(from.kind) && find(from, 'typeName'))
    return 'The type in `element(name, type)`'
  return undefined
}

// The engine's parser often names the bracket before a syntax error, or no place at all. The rest of this file finds
// the real place.

const UNPARSED: readonly (readonly [RegExp, string, string?])[] = [
  [/\bfor\s+(?:tumbling|sliding)\s+window/g, 'A `window` clause'],
  [/\btry\s*\{/g, '`try`', 'Test first, as with `castable as`'],
  [/\b(?:(?:un)?ordered|validate)\s*\{/g, '`ordered`, `unordered` or `validate`'],
]

/** Hints for what other languages allow and XQuery does not. */
const SYNTAX_HINTS: readonly (readonly [RegExp, string])[] = [
  [/&/g, 'Write `&` as `&amp;`, and other signs as themselves or by number, as in `&#160;`'],
  [/<!doctype/gi, 'Leave the doctype out: a result that is one `<html>` gets it'],
  [/>\s*<\w[^>]*>/g, 'Put a comma between two elements that have no parent'],
  [/\bif\s*\(/g, 'An `if` needs both `then` and `else`, which can be `()`'],
  [/\w+=\w/g, 'Put an attribute’s value in quotes'],
  [/<(?:style|script)[^{]*\{[^}]*/g, 'Write `{` and `}` twice to have them as text'],
]

const SETTING =
  /\b(?:import\s+schema|declare\s+(?!(?:default\s+)?(?:function|element)|variable|namespace|%)(?:default\s+)?[\w-]+)/

const UP_TO_BARE_AMPERSAND =
  /^\s*(?:[\w:-]+=)?(["'])(?:(?!\1)[^&]|&(?:#x?[\da-f]+|amp|lt|gt|quot|apos);)*&(?!#|(?:amp|lt|gt|quot|apos);)/i

function failureOf(text: string): unknown {
  try {
    return void parse(text, false)
  } catch (error) {
    return error
  }
}

export function syntaxError(error: unknown, query: PreprocessedQuery): XQueryError {
  if (offsetOf(error) === undefined) {
    const { message, at } = placeless(reasonOf(error), query.text)
    return new XQueryError(message, query.placeOf(at))
  }
  const { at: offset, reason } = innermost(error, query.text, 0)
  const [text, at] = [query.written, query.placeOf(offset)]
  const around = (pattern: RegExp): RegExpExecArray | undefined =>
    [...text.matchAll(pattern)].find(({ index, 0: { length } }) => index <= at && at <= index + length)
  for (const [pattern, what, hint] of UNPARSED) {
    if (around(pattern)) return unsupported(what, around(pattern)?.index, hint)
  }
  const rest = /.*/.exec(text.slice(at).trimStart())?.[0]
  const found = rest ? quote(rest) : 'the end of the query'
  const hint = SYNTAX_HINTS.find(([pattern]) => around(pattern))?.[1] ?? unclosedIn(text)
  // Of several alternatives, the parser lists only those that it tried last.
  const expected = /Expected (\w+)$/.exec(reason)?.[1]
  const said = expected ? `Expected \`${expected}\`, not ${found}` : `Expected XQuery, not ${found}`
  return new XQueryError(hint ? `${said}. ${hint}` : said, at)
}

function unclosedIn(text: string): string | undefined {
  const count = (sign: string): number => text.split(sign).length
  const pair = ['()', '[]', '{}'].find(([opening = '', closing = '']) => count(opening) > count(closing))
  return pair && `The query has more \`${pair[0]}\` than \`${pair[1]}\``
}

/** If the parser gave up at an opening bracket, this parses what follows the bracket to find the error inside it. */
function innermost(error: unknown, text: string, start: number): { at: number; reason: string } {
  const at = start + (offsetOf(error) as number)
  // In a string, it gives up at the quote.
  const sign = UP_TO_BARE_AMPERSAND.exec(text.slice(at))?.[0].length
  if (sign) return { at: at + sign - 1, reason: '' }
  const outer = { at, reason: reasonOf(error) }
  const opening = /^\s*[{[(,]/.exec(text.slice(at))?.[0].length
  const inner = opening && failureOf(text.slice(at + opening))
  if (!opening || !inner || offsetOf(inner) === undefined) return outer
  const deeper = innermost(inner, text, at + opening)
  return deeper.reason.endsWith('end of input') && /^\s*[)\]}]/.test(text.slice(deeper.at)) ? outer : deeper
}

function placeless(reason: string, text: string): XQueryError {
  const setting = reason.startsWith('Not implemented') && SETTING.exec(text)
  if (setting) return unsupported(`\`${setting[0]}\``, setting.index)
  const [, opened, closed] = /^XQST0118.*"(.*)" does not match "(.*)"/.exec(reason) ?? []
  // The shortest start of the text that fails in the same way ends with the mistake.
  let [short, long] = [0, text.length]
  while (long - short > 1) {
    const middle = (short + long) >> 1
    if ((failureOf(text.slice(0, middle)) as Error | undefined)?.message === reason) long = middle
    else short = middle
  }
  if (!opened) return new XQueryError(reason, short)
  return new XQueryError(
    `Expected \`</${opened}>\`, not \`</${closed}>\`. An empty element is written \`<${opened}/>\``,
    text.lastIndexOf('</', short),
  )
}
