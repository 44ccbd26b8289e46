// The ways in which a template asks for data: the `parselet` filter, the collections, and `.xq` templates.
import { placesIn } from '../html/rendering.ts'
import { shownPath } from '../io/files.ts'
import { once } from '../model/lazy.ts'
import { Message, UsageError } from '../model/message.ts'
import type { Place } from '../model/origin.ts'
import { quote } from '../model/wording.ts'
import { queryMistakes, xqueryWarnings } from '../query/mistakes.ts'
import { type Query, spelledOut, type Variables } from '../query/options.ts'
import type { Snapshot } from '../query/snapshot.ts'
import { keyWarnings } from '../query/warnings.ts'
import type { Answers, Question } from './answers.ts'
import type { Data, EleventyConfig } from './api.ts'
import { type ExtensionMap, renderLiquid } from './internals.ts'
import { isHtmlOutput, type OutputPage } from './pages.ts'
import { readTemplate, type TemplateFile } from './template-scanner.ts'

/** `{% for paper in "//paper" | parselet %}` */
const LOOP_OVER_FILTER = /\{%-?\s*(?:for|tablerow)\s+(\S+)\s+in\s+((?:(?!%\}).)*?\|\s*parselet\b.*?)\s*-?%\}/gs
const NOT_RUN = /\{%-?\s*(raw|comment)\s*-?%\}.*?\{%-?\s*end\1\s*-?%\}/gs

/** A call of the `parselet` filter. `sources` gives the files that it may be written in. */
export function filterQuestion(query: unknown, args: readonly unknown[], sources: () => TemplateFile[]): Question {
  const text = typeof query === 'string' ? query : Object.values(query ?? {}).find((value) => typeof value === 'string')
  const place = (): Place | string | undefined => placeOfText(text, sources())
  return {
    name: `The query ${quote(text ?? '')}`,
    answer: (snapshot) => snapshot.query(query, variablesOf(args)),
    warnings(snapshot) {
      const mistakes = mistakesIn(query as Query, snapshot)
      if (mistakes.length === 0) return keyWarnings(snapshot, query as Query, 'The query')
      return mistakes.map((reason) => new Message({ rule: 'query', severity: 'warning', reason, at: place() }))
    },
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

const namedQuestion = (name: string): Question => ({
  name: `\`collections.${name}\``,
  answer: (snapshot) => snapshot.named(name),
})

/**
 * Makes each named query a collection. A getter is always up to date, and tells who asks. It is not enumerable, or a
 * site that makes a page for each key of `collections` would take it for a tag.
 */
export function exposeQueries(collections: object, answers: Answers): void {
  for (const [name, query] of Object.entries(answers.snapshot.queries)) {
    const get = (): unknown => answers.snapshot.unlisted(query, answers.ask(namedQuestion(name)))
    Object.defineProperty(collections, name, { get, set: () => {}, enumerable: false, configurable: true })
  }
}

/** A query would hide the tag or the collection of its name. */
export function nameClashes(names: readonly string[], pages: readonly OutputPage[], collections: object): Message[] {
  return names.flatMap((name) => {
    const tagged = pages.find(({ data }) => data.tags?.includes(name))
    if (!tagged && !Object.hasOwn(collections, name)) return []
    const rival = tagged ? 'a tag' : 'a collection'
    const reason = `queries.${name}: Expected a name of its own, but \`${name}\` is also ${rival}`
    return new Message({ rule: 'query-name', reason, at: tagged?.file })
  })
}

/** Adds `.xq` templates. Their bodies are XQuery; a permalink or computed value in their front matter is Liquid. */
export function addXQueryTemplates(config: EleventyConfig, ask: (question: Question) => unknown[]): void {
  let extensions: ExtensionMap
  config.on('eleventy.extensionmap', (map: ExtensionMap) => {
    extensions = map
  })
  config.addTemplateFormats('xq')
  config.addExtension('xq', {
    // A cached body would keep its first line when only the front matter grows.
    compileOptions: { permalink: true, cache: false },
    compile: (text: string, path: string) => {
      const source = once(() => ({ text, file: shownPath(path), firstLine: firstLineOf(text, path) }))
      return (data: Data) => {
        if (!isBody(text, path, data)) return renderLiquid(extensions, text, path, data)
        const answer: Question['answer'] = (snapshot) => {
          const result = snapshot.xquery(source(), data)
          return [isHtmlOutput(data) ? result.html() : result.text()]
        }
        const warnings: Question['warnings'] = (snapshot) => xqueryWarnings(snapshot, source())
        return ask({ name: shownPath(path), answer, warnings, place: () => shownPath(path) }).join('')
      }
    },
  })
}

/** Eleventy hands a page's body, a layout's body and front matter values to the same function. */
function isBody(text: string, path: string, { page }: Partial<Data>): boolean {
  return text === page?.rawInput || (Boolean(page?.inputPath) && page?.inputPath !== path)
}

function firstLineOf(body: string, path: string): number {
  const { text } = readTemplate(path)
  return text.endsWith(body) ? text.slice(0, text.length - body.length).split('\n').length : 1
}
