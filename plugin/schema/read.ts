import { placesIn } from '../html/rendering.ts'
import { Refusal } from '../model/limits.ts'
import { UsageError } from '../model/message.ts'
import { type Definitions, SchemaError, START } from './syntax/definitions.ts'
import { readRnc } from './syntax/rnc-reader.ts'
import { readRng } from './syntax/rng-reader.ts'
import { Automaton } from './validation/automaton.ts'
import { CompiledGrammar, LoopError } from './validation/compile.ts'

/** A schema, ready to check pages against. */
export interface Schema {
  /** The path as the user would type it. */
  readonly path: string
  readonly grammar: CompiledGrammar
  readonly automaton: Automaton
}

/** Reads RELAX NG in either syntax. Throws a `UsageError` with the line and column of what it cannot read. */
export function readSchema(path: string, text: string): Schema {
  try {
    const grammar = compile(/^\s*</.test(text) ? readRng(text) : readRnc(text))
    return { path, grammar, automaton: new Automaton(grammar.terms) }
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error
    const { line, column } = placesIn(path, text)({ start: error.offset, end: error.offset }, true).start
    throw new UsageError(`${path}:${line}:${column}: ${error.message}`)
  }
}

function compile(definitions: Definitions): CompiledGrammar {
  try {
    return new CompiledGrammar(definitions.toGrammar())
  } catch (error) {
    if (!(error instanceof LoopError || error instanceof Refusal)) throw error
    throw new SchemaError(error.message, definitions.offsetOf(error instanceof LoopError ? error.rule : START))
  }
}
