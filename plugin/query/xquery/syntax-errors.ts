// The engine's parser often names the bracket before a mistake, or no place at all. This finds the place.
import { quote } from '../../model/wording.ts'
import { offsetOf, reasonOf } from './errors.ts'
import { unsupported } from './refusals.ts'
import type { Respelling } from './respelling.ts'
import { parse } from './syntax.ts'
import { Mistake } from './tree.ts'

const UNPARSED: readonly (readonly [RegExp, string, string?])[] = [
  [/\bfor\s+(?:tumbling|sliding)\s+window/g, 'A `window` clause'],
  [/\btry\s*\{/g, '`try`', 'Test first, as with `castable as`'],
  [/\b(?:(?:un)?ordered|validate)\s*\{/g, '`ordered`, `unordered` or `validate`'],
]

/** What other languages allow and XQuery does not. */
const HABITS: readonly (readonly [RegExp, string])[] = [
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

export function syntaxMistake(error: unknown, query: Respelling): Mistake {
  if (offsetOf(error) === undefined) {
    const { message, at } = placeless(reasonOf(error), query.text)
    return new Mistake(message, query.placeOf(at))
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
  const hint = HABITS.find(([pattern]) => around(pattern))?.[1] ?? unclosedIn(text)
  // Of several alternatives, the parser lists only those that it tried last.
  const expected = /Expected (\w+)$/.exec(reason)?.[1]
  const said = expected ? `Expected \`${expected}\`, not ${found}` : `Expected XQuery, not ${found}`
  return new Mistake(hint ? `${said}. ${hint}` : said, at)
}

function unclosedIn(text: string): string | undefined {
  const count = (sign: string): number => text.split(sign).length
  const pair = ['()', '[]', '{}'].find(([opening = '', closing = '']) => count(opening) > count(closing))
  return pair && `The query has more \`${pair[0]}\` than \`${pair[1]}\``
}

/** Where the parser gave up at an opening, what follows that is parsed on its own. */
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

function placeless(reason: string, text: string): Mistake {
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
  if (!opened) return new Mistake(reason, short)
  return new Mistake(
    `Expected \`</${opened}>\`, not \`</${closed}>\`. An empty element is written \`<${opened}/>\``,
    text.lastIndexOf('</', short),
  )
}
