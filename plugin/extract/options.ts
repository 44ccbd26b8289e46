import type { GenericSchema } from 'valibot'
import { refuseSelector } from '../components/exact/structure/index.ts'
import { caret, ExpressionError } from '../language/scanner.ts'
import { UsageError } from '../model/message.ts'
import { expected, kinds, valibot } from '../model/options.ts'
import { Library } from './library.ts'

/** Gives an expression to elements of pages that nobody wants to edit. */
export interface Attachment {
  /** One or more globs on the URL. Every page by default. */
  readonly pages?: string | readonly string[] | undefined
  /** A CSS selector for the elements. The page's `body` by default. */
  readonly select?: string | undefined
  /** The expression to run on each. */
  readonly parselet: string
  /** Reads the hidden entries in those elements too, as `parselet-hidden` does. */
  readonly hidden?: boolean | undefined
}

export interface ExtractOptions {
  /** The site's own components, by name without the `#`: pattern text, or a list of words. */
  readonly patterns?: Readonly<Record<string, string | readonly string[]>> | undefined
  /** The site's own whole expressions and groups, by name without the `#`. */
  readonly expressions?: Readonly<Record<string, string>> | undefined
  /** More family names for the dictionary of `#name`. */
  readonly names?: readonly string[] | undefined
  /** Expressions for pages that nobody wants to edit. */
  readonly attach?: readonly Attachment[] | undefined
  /** The front matter keys that become attributes of `<page>`. */
  readonly pageAttributes?: readonly string[] | undefined
}

const ATTRIBUTE_NAME = /^(?!url$|xmlns$)[\p{L}_][\p{L}\p{N}_.-]*$/u

/** What each option must be, for the hosts that check their options. */
export function extractOptionKinds(): Record<keyof ExtractOptions, GenericSchema> {
  const { flag, text, texts, list, byName, options } = kinds
  const isName = valibot().regex<string, ReturnType<typeof expected>>(
    ATTRIBUTE_NAME,
    expected('an XML name other than `url`'),
  )
  return {
    patterns: byName(texts()),
    expressions: byName(text()),
    names: list(text()),
    attach: list(options({ pages: texts(), select: text(), hidden: flag() }, { parselet: text() })),
    pageAttributes: list(valibot().pipe(text(), isName)),
  }
}

/** Throws a `UsageError` that names the first option whose expression, pattern or selector is wrong. */
export function checkExtractOptions(options: ExtractOptions, library = new Library(options)): void {
  for (const name of Object.keys(options.patterns ?? {})) under(`patterns.${name}`, () => library.check(name))
  for (const name of Object.keys(options.expressions ?? {})) under(`expressions.${name}`, () => library.check(name))
  for (const [index, { select, parselet }] of (options.attach ?? []).entries()) {
    under(`attach[${index}].parselet`, () => library.compile(parselet))
    const refusal = select === undefined ? undefined : refuseSelector(select)
    if (refusal) throw new UsageError(`attach[${index}].select: ${refusal}`)
  }
}

function under(key: string, check: () => unknown): void {
  try {
    check()
  } catch (error) {
    throw error instanceof ExpressionError ? new UsageError(`${key}: ${error.message}\n${caret(error.span)}`) : error
  }
}
