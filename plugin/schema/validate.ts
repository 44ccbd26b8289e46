import { startOf } from '../html/elements.ts'
import { placesIn } from '../html/rendering.ts'
import { Refusal } from '../model/limits.ts'
import { Message, type RelatedPlace, UsageError } from '../model/message.ts'
import type { Place, Rendering } from '../model/origin.ts'
import { ClassNames } from './class-names.ts'
import { type Skeleton, withSkeleton } from './skeleton.ts'
import { type Definitions, SchemaError, START } from './syntax/definitions.ts'
import { readRnc } from './syntax/rnc-reader.ts'
import { readRng } from './syntax/rng-reader.ts'
import { Automaton, Matcher } from './validation/automaton.ts'
import { Diagnosis } from './validation/diagnosis.ts'
import type { Finding } from './validation/findings.ts'
import { findingsOf, selectorOf } from './validation/findings.ts'
import { CompiledGrammar, LoopError } from './validation/terms.ts'

/** A schema, ready to check pages against. */
interface Schema {
  /** The path as the user would type it. */
  readonly path: string
  readonly grammar: CompiledGrammar
  readonly automaton: Automaton
  readonly classNames: ClassNames
}

/** Reads RELAX NG in either syntax. Throws a `UsageError` with the line and column of what it cannot read. */
export function readSchema(path: string, text: string): Schema {
  try {
    return { path, ...compile(/^\s*</.test(text) ? readRng(text) : readRnc(text)) }
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error
    const { line, column } = placesIn(path, text)({ start: error.offset, end: error.offset }, true).start
    throw new UsageError(`${path}:${line}:${column}: ${error.message}`)
  }
}

function compile(definitions: Definitions): Omit<Schema, 'path'> {
  try {
    const rules = definitions.toGrammar()
    const grammar = new CompiledGrammar(rules)
    return { grammar, automaton: new Automaton(grammar.terms), classNames: ClassNames.listedIn(rules) }
  } catch (error) {
    if (!(error instanceof LoopError || error instanceof Refusal)) throw error
    throw new SchemaError(error.message, definitions.offsetOf(error instanceof LoopError ? error.rule : START))
  }
}

const MOST_MESSAGES = 10
const STEPS = { perPage: 10_000_000, perCharacter: 20 }

/** Checks a page of a site. `siteArguments` name the site on the command line; an Eleventy project needs none. */
export function validatePage(schema: Schema, rendering: Rendering, siteArguments: readonly string[] = []): Message[] {
  return driftOf(schema, rendering, `run: ${commandLine(['schema', 'infer', '--update', ...siteArguments])}`)
}

/** Where a page departs from a schema. `remedy` says how to accept the change. */
export function driftOf(schema: Schema, rendering: Rendering, remedy: string): Message[] {
  const findings = withSkeleton(rendering, (root) => findingsIn(schema, root, rendering.html.length))
  if (findings instanceof Message) return [findings]
  const mismatch = `${rendering.url} does not match ${schema.path}.`
  return findings.map((finding, index) => {
    const { path, words } = finding
    const shown = path.length > 1 ? path.slice(1) : path
    const places = placesOf(finding, rendering)
    // If the place is in a layout, it does not tell which page is meant.
    const reminder = places.at.file === rendering.file ? undefined : mismatch
    return new Message({
      rule: 'schema',
      reason: `${shown.map(selectorOf).join(' > ') || 'page'}: ${words}`,
      ...places,
      note: index === findings.length - 1 ? `${mismatch} If the change is deliberate, ${remedy}` : reminder,
    })
  })
}

/** Whether a page passes. This is quicker than finding the reasons. A page past a limit does not pass. */
export const passes = (schema: Schema, rendering: Rendering): boolean =>
  withSkeleton(
    rendering,
    (root) => matchOf(schema, root, rendering.html.length).isValid && schema.classNames.typosIn(root).length === 0,
  ) === true

function matchOf(
  { grammar, automaton }: Schema,
  root: Skeleton,
  characters: number,
): { matcher: Matcher; isValid: boolean } {
  automaton.allow(STEPS.perPage + STEPS.perCharacter * characters)
  const matcher = new Matcher(grammar, automaton)
  return { matcher, isValid: matcher.afterNode(grammar.start, root).nullable }
}

function findingsIn(schema: Schema, root: Skeleton, characters: number): Finding[] {
  const { grammar } = schema
  const { matcher, isValid } = matchOf(schema, root, characters)
  if (isValid) return schema.classNames.typosIn(root).slice(0, MOST_MESSAGES)
  const findings: Finding[] = []
  for (const finding of findingsOf({ grammar, path: [], differences: new Diagnosis(matcher).differences(root) })) {
    if (findings.push(finding) === MOST_MESSAGES) break
  }
  return findings.length > 0 ? findings : [{ path: [root], words: 'the schema allows no such page' }]
}

/**
 * Where to show a finding. If the parent comes from a layout or has no start tag, a missing child is shown beside the
 * parent's other children, in the page's own file.
 */
function placesOf({ path, child, related }: Finding, rendering: Rendering): { at: Place; related: RelatedPlace[] } {
  const placeOf = (inner: Skeleton | undefined): Place => startTagOf(inner ? [...path, inner] : path, rendering)
  const at = placeOf(child)
  const nearby = placeOf(child ?? related?.child ?? path.at(-1)?.children.at(-1))
  // What no source shows has a place without an excerpt.
  const isOwn = ({ file, excerpt }: Place): boolean => file === rendering.file && excerpt !== ''
  const isImplied = path.slice(-1).some(({ source }) => startOf(source) === undefined)
  if ((isImplied || !isOwn(at)) && isOwn(nearby)) return { at: nearby, related: [] }
  return { at, related: related ? [{ label: related.label, place: placeOf(related.child) }] : [] }
}

/** The start tag of the innermost element on a path that has one; the parser implies some. */
function startTagOf(path: readonly Skeleton[], rendering: Rendering): Place {
  const start = path.map(({ source }) => startOf(source)).findLast((offset) => offset !== undefined) ?? 0
  return rendering.locate({ start, end: Math.max(start, rendering.html.indexOf('>', start) + 1) })
}

const PLAIN_WORD = /^[\p{L}\p{N}_./:=@%+,-]+$/u

/** A call of Parselet that a user can paste into a shell. */
export const commandLine = (words: readonly string[]): string =>
  ['npx', 'parselet', ...words]
    .map((word) => (PLAIN_WORD.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(' ')
