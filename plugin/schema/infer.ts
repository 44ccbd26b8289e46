import { byCodeUnit } from '../data/order.ts'
import { Message } from '../model/message.ts'
import type { Rendering } from '../model/origin.ts'
import { withClassNames } from './class-names.ts'
import type { Grammar } from './grammar.ts'
import { generalise } from './learning/learner.ts'
import { templatesOf } from './learning/templates.ts'
import { inferExactly, parseEquivalence } from './paper/index.ts'
import { type Method, stamped } from './provenance.ts'
import { descendantsOf, type Skeleton, withSkeleton } from './skeleton.ts'
import { writeGrammar } from './syntax/grammar-writer.ts'
import { writeRnc } from './syntax/rnc-writer.ts'
import { writeRng } from './syntax/rng-writer.ts'

type SchemaFormat = 'rnc' | 'rng' | 'grammar'

export interface InferOptions extends Partial<Method> {
  /** `rnc` unless given. */
  readonly format?: SchemaFormat | undefined
}

export interface Inference {
  /** Undefined if a page could not be read. */
  readonly text: string | undefined
  readonly messages: readonly Message[]
}

interface Sample {
  readonly rendering: Rendering
  readonly root: Skeleton
  readonly size: number
}

/** Learns a schema that each of these pages passes. Their order makes no difference. */
export function inferSchema(pages: readonly Rendering[], options: InferOptions = {}): Inference {
  const { exact = false, format = 'rnc' } = options
  const equivalences = (options.equate ?? []).map(parseEquivalence)
  const read = pages.map((rendering) => withSkeleton(rendering, (root) => ({ rendering, root, size: sizeOf(root) })))
  const refusals = read.filter((result) => result instanceof Message)
  if (refusals.length > 0) return { text: undefined, messages: refusals }
  const samples = (read as Sample[]).sort(
    (one, other) => other.size - one.size || byCodeUnit(one.rendering.html, other.rendering.html),
  )
  const roots = samples.map(({ root }) => root)
  const { grammar, messages } = exact ? { grammar: inferExactly(roots, equivalences), messages: [] } : learn(samples)
  if (format === 'grammar') return { text: writeGrammar(grammar), messages }
  const equate = equivalences.map(({ parent, children }) => `${parent}:${children.join('|')}`)
  const body = format === 'rnc' ? writeRnc(grammar) : writeRng(grammar)
  return { text: stamped(body, format, pages.length, { exact, equate }), messages }
}

const sizeOf = (root: Skeleton): number =>
  [...descendantsOf(root)].reduce((sum, { content }) => sum + content.length, 0)

function learn(samples: readonly Sample[]): { grammar: Grammar; messages: Message[] } {
  const templates = templatesOf(samples.map(({ root }, page) => ({ element: root, page })))
  const loners = templates.length > 1 ? templates.filter(({ length }) => length === 1).flat() : []
  const files = loners.map(({ page }) => (samples[page] as Sample).rendering.file).sort(byCodeUnit)
  const reason = 'This page shares its template with no other, so the schema has rules for it alone'
  const messages = files.map((at) => new Message({ rule: 'lone-page', severity: 'warning', reason, at }))
  const { grammar, takesAnyBody } = generalise(templates)
  const roots = samples.map(({ root }) => root)
  return { grammar: withClassNames(grammar, roots), messages: takesAnyBody ? [...messages, takesAnything()] : messages }
}

const takesAnything = (): Message =>
  new Message({
    rule: 'loose-schema',
    severity: 'warning',
    reason: 'The schema accepts any `body`, because no element there is common to the pages of a template',
  })
