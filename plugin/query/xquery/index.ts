import { memoised } from '../../model/lazy.ts'
import { didYouMean } from '../../model/wording.ts'
import { repeatingLabelsOf } from '../labels.ts'
import type { Variables } from '../options.ts'
import { regexCache } from '../regex.ts'
import type { LooseViews } from '../roots.ts'
import type { Selector } from '../selector.ts'
import { located, type XQuerySource } from './errors.ts'
import { Forest } from './forest.ts'
import { engineValue, lookedUp } from './inputs.ts'
import type { Names } from './names.ts'
import { XQueryResult } from './output/result.ts'
import { Program } from './program.ts'
import type { Input } from './scopes.ts'
import { Mistake } from './tree.ts'

export type { Names, XQueryResult, XQuerySource }

/** As the engine reads it, so that its offsets are ours; and NFC, as the data is. */
function normalised(given: string | XQuerySource): XQuerySource {
  const source = typeof given === 'string' ? { text: given } : given
  return {
    ...source,
    text: source.text
      .replace(/^\ufeff/, '')
      .replace(/\r\n?/g, '\n')
      .normalize(),
  }
}

function requireInputs({ inputs }: Program, known: readonly string[]): void {
  const unknown = inputs.find(({ name, isOptional }) => !isOptional && name !== 'site' && !known.includes(name))
  if (!unknown) return
  throw new Mistake(`Unknown variable \`$${unknown.name}\`.${didYouMean(unknown.name, ['site', ...known])}`, unknown.at)
}

/** Checks a query without running it, and gives the variables that it names. */
export function variablesOfXQuery(text: string, known: readonly string[]): string[] {
  const source = normalised(text)
  return located(source, () => {
    const program = new Program(source.text)
    requireInputs(program, known)
    program.check()
    return program.inputs.map(({ name }) => name)
  })
}

/** The named queries of a snapshot. */
interface Named {
  readonly names: readonly string[]
  items(name: string): readonly unknown[]
}

/** Runs XQuery over one snapshot. */
export class XQueries {
  readonly #selector: Selector
  readonly #loose: LooseViews
  readonly #named: Named
  readonly #forest: Forest
  readonly #repeating: ReadonlySet<string>
  readonly #siteIndexes = new Map()
  readonly #regex = regexCache()
  readonly #program = memoised((text: string) => new Program(text))

  constructor(selector: Selector, loose: LooseViews, named: Named) {
    this.#selector = selector
    this.#loose = loose
    this.#named = named
    this.#forest = new Forest(selector.site())
    this.#repeating = repeatingLabelsOf(selector.pages)
  }

  run(given: string | XQuerySource, variables: Variables): XQueryResult {
    const source = normalised(given)
    const entries = located(source, () => {
      const program = this.#program(source.text)
      requireInputs(program, [...Object.keys(variables), ...this.#named.names])
      const { keys, order, locale } = this.#selector
      const input = (number: number): unknown => {
        const value = this.#valueOf(program.inputs[number] as Input, variables)
        return engineValue(value, program.words, this.#forest, this.#loose)
      }
      return program.run({
        keys,
        order,
        locale,
        forest: this.#forest,
        regex: this.#regex,
        siteIndexes: this.#siteIndexes,
        input,
      })
    })
    return new XQueryResult(entries, { loose: this.#loose, repeats: (label) => this.#repeating.has(label) })
  }

  namesIn(given: string | XQuerySource): Names {
    const source = normalised(given)
    return located(source, () => this.#program(source.text).names)
  }

  #valueOf({ name, path }: Input, variables: Variables): unknown {
    // Many sites have data called `site`, which `$site?title` still reaches.
    if (name === 'site' && path.length === 0) return this.#selector.site()
    if (Object.hasOwn(variables, name)) return lookedUp(variables[name], path)
    return this.#named.names.includes(name) ? lookedUp(this.#named.items(name), path) : undefined
  }
}
