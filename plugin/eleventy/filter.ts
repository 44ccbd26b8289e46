import { placesIn } from '../html/rendering.ts'
import { Message, UsageError } from '../model/message.ts'
import type { Place } from '../model/origin.ts'
import { quote } from '../model/wording.ts'
import { queryMistakes } from '../query/mistakes.ts'
import { type Query, spelledOut, type Variables } from '../query/options.ts'
import type { Snapshot } from '../query/snapshot.ts'
import type { Question } from './answers.ts'
import type { TemplateFile } from './template-files.ts'

const LOOP_OVER_FILTER = /\{%-?\s*(?:for|tablerow)\s+(\S+)\s+in\s+((?:(?!%\}).)*?\|\s*parselet\b.*?)\s*-?%\}/gs
const NOT_RUN = /\{%-?\s*(raw|comment)\s*-?%\}.*?\{%-?\s*end\1\s*-?%\}/gs

/** A call of the `parselet` filter. `sources` gives the files that it may be written in. */
export function filterQuestion(query: unknown, args: readonly unknown[], sources: () => TemplateFile[]): Question {
  const text = typeof query === 'string' ? query : Object.values(query ?? {}).find((value) => typeof value === 'string')
  const place = (): Place | string | undefined => placeOfText(text, sources())
  return {
    name: `The query ${quote(text ?? '')}`,
    answer: (snapshot) => snapshot.query(query, variablesOf(args)),
    warnings: (snapshot) =>
      mistakesIn(query as Query, snapshot).map(
        (reason) => new Message({ rule: 'query', severity: 'warning', reason, at: place() }),
      ),
    place,
  }
}

function mistakesIn(query: Query, snapshot: Snapshot): string[] {
  // Where a variable brings nodes of its own into an XPath, any label may be right.
  const isOpen = !('xquery' in spelledOut(query)) && /\$[^\s/]+\s*\//.test(JSON.stringify(query))
  return isOpen ? [] : queryMistakes(snapshot, query)
}

/** Nunjucks and JavaScript pass an object, and Liquid passes `who: owner` as a pair. */
function variablesOf(args: readonly unknown[]): Variables {
  const pairs = args.flatMap((arg): [string, unknown][] => {
    if (Array.isArray(arg) && arg.length === 2 && typeof arg[0] === 'string') return [[arg[0], arg[1]]]
    if (arg === undefined) return []
    if (typeof arg === 'object' && arg !== null && !Array.isArray(arg)) return Object.entries(arg)
    throw new UsageError(
      'Expected named variables, as in `parselet({ who: owner })` or, in Liquid, `parselet: who: owner`',
    )
  })
  return Object.fromEntries(pairs.filter(([name]) => name !== '__keywords'))
}

function placeOfText(wanted: string | undefined, sources: readonly TemplateFile[]): Place | string | undefined {
  const source = sources.find(({ text }) => wanted && text.includes(wanted))
  if (!source || !wanted) return sources[0]?.file
  const start = source.text.indexOf(wanted)
  return placesIn(source.file, source.text)({ start, end: start + wanted.length }, false)
}

/** Liquid drops a filter in a loop's head without a word, and loops once over the query's text. */
export function droppedFilters({ file, text }: TemplateFile): Message[] {
  const run = text.replace(NOT_RUN, (skipped) => ' '.repeat(skipped.length))
  return [...run.matchAll(LOOP_OVER_FILTER)].map(
    ({ 0: tag, 1: item, 2: query, index }) =>
      new Message({
        rule: 'liquid-loop',
        reason: 'Expected `assign` before the loop, since Liquid ignores a filter in `for`',
        at: placesIn(file, text)({ start: index, end: index + tag.length }, true),
        note: `Write {% assign found = ${query} %}{% for ${item} in found %}`,
      }),
  )
}
