import { groupBy } from '../../model/collections.ts'
import { combine, type Grammar, type Pattern, reachableRules, ref, refsIn, renameRefs, toXmlName } from '../grammar.ts'

/** The preferred name of a rule. */
export interface Naming {
  readonly name: string
  /** This is added if the name is taken: the `papers` of `li-in-papers`. */
  readonly within?: string
  /** For a rule that only serves others, and goes below them. */
  readonly chapter?: 'wildcards' | 'attributes'
}

const HEADINGS = {
  pages: 'The pages, from the top down. `a, b` is a sequence; `a?` is optional, `a*` any number, `a+` at least one.',
  components: 'What these classes must hold, wherever they stand.',
  wildcards: 'Free content. `inline` is `anything` less the blocks that a forgotten end tag would swallow.',
  attributes:
    'The ids and classes (in alphabetical order) that an element must have, or must not. All others are free.',
}

/** Collects rules, keeps one of each, and names them once all are known. */
export class RuleSet {
  private readonly rules = new Map<string, Pattern>()
  private readonly namings = new Map<string, Naming>()
  private readonly ids = new Map<string, string>()

  add(naming: Naming, pattern: Pattern): Pattern {
    const key = JSON.stringify(pattern)
    const id = this.ids.get(key) ?? `#${this.ids.size}`
    if (!this.ids.has(key)) this.define(id, naming, pattern)
    this.ids.set(key, id)
    return ref(id)
  }

  /** For a rule that others refer to before it is known. */
  define(id: string, naming: Naming, pattern: Pattern): void {
    this.rules.set(id, pattern)
    this.namings.set(id, naming)
  }

  toGrammar(roots: readonly Pattern[]): Grammar {
    const start = combine('choice', [...new Set(roots.flatMap(refsIn))].map(ref))
    const reached = [...reachableRules({ start, rules: this.rules })]
    const chapters = groupBy(reached, ([id]) => this.namings.get(id)?.chapter ?? 'elements')
    const elements = chapters.get('elements') ?? []
    const pages = reachableRules({ start, rules: new Map(elements) })
    const book = [
      { heading: HEADINGS.pages, rules: [...pages] },
      { heading: HEADINGS.components, rules: elements.filter(([id]) => !pages.has(id)) },
      { heading: HEADINGS.wildcards, rules: chapters.get('wildcards') ?? [] },
      { heading: HEADINGS.attributes, rules: chapters.get('attributes') ?? [] },
    ]
    const ordered = book.flatMap(({ rules }) => rules)
    const names = this.namesOf(ordered.map(([id]) => id))
    const rename = (id: string): string => names.get(id) ?? id
    return {
      start: renameRefs(start, rename),
      rules: new Map(ordered.map(([id, pattern]) => [rename(id), renameRefs(pattern, rename)])),
      headings: new Map(book.flatMap(({ heading, rules: [first] }) => (first ? [[rename(first[0]), heading]] : []))),
    }
  }

  private namesOf(ids: readonly string[]): Map<string, string> {
    const names = new Map<string, string>()
    const uses = new Map<string, number>()
    for (const id of ids) {
      const { name, within } = this.namings.get(id) as Naming
      // `div` is a keyword, and says the least.
      const isTaken = name === 'div' || uses.has(toXmlName(name))
      const wish = toXmlName(isTaken && within ? `${name}-in-${within}` : name)
      let chosen = wish
      while (uses.has(chosen)) {
        uses.set(wish, (uses.get(wish) ?? 1) + 1)
        chosen = `${wish}-${uses.get(wish)}`
      }
      uses.set(chosen, 1)
      names.set(id, chosen)
    }
    return names
  }
}
