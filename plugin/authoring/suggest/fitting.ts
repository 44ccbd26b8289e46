import type { PageInput } from '../../extract/extractor.ts'
import type { ExtractOptions } from '../../extract/options.ts'
import { suggest } from './index.ts'

/** A ready-made expression that suits a page. `select` and `parselet` are what `attach` takes. */
export interface Fit {
  /** `#publications`, `#people`, `#events`, `#news` or `#links`. */
  readonly parselet: string
  readonly select: string
  /** The number of records that it reads. */
  readonly count: number
}

/** The ready-made expressions that suit a page, the main one first. A page without such a list has none. */
export const fittingExpressions = (input: PageInput, options: ExtractOptions = {}): Fit[] =>
  suggest(input, undefined, options)
    .filter(({ expression }) => expression.startsWith('#'))
    .map(({ expression, select, records }) => ({ parselet: expression, select, count: records.length }))
