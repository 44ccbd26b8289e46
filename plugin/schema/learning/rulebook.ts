import { combine, type Grammar, type Pattern, reachableRules, ref, refsIn, renameRefs } from '../grammar.ts'
import { toXmlName } from '../names.ts'

/** What a rule would like to be called. */
export interface Naming {
  readonly name: string
  /** Tells it from a namesake: the `papers` of `li-in-papers`. */
  readonly within?: string
  /** It only serves other rules, and goes below them. */
  readonly isHelper?: boolean
}

/** Collects rules, keeps one of each, and names them once all are known. */
export class Rulebook {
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
    const isHelper = (id: string): number => Number(this.namings.get(id)?.isHelper ?? false)
    reached.sort(([one], [other]) => isHelper(one) - isHelper(other))
    const names = this.namesOf(reached.map(([id]) => id))
    const rename = (id: string): string => names.get(id) ?? id
    return {
      start: renameRefs(start, rename),
      rules: new Map(reached.map(([id, pattern]) => [rename(id), renameRefs(pattern, rename)])),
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
