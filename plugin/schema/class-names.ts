// RELAX NG cannot say "any class but a misspelling of these". So a learnt schema lists the section's classes in a rule
// that no other rule uses, and we compare each new class of a page with that list.
import { groupByEach } from '../model/collections.ts'
import { quote } from '../model/wording.ts'
import { combine, type Grammar, partsOf, value } from './grammar.ts'
import { descendantsOf, type Skeleton } from './skeleton.ts'
import type { Finding } from './validation/findings.ts'

const RULE = '_classes'
const HEADING = 'The classes of the section. Parselet takes a new class that is one letter away from these for a typo.'

/** Shorter words often differ by one letter on purpose, as `px-4` and `py-4` do. */
const LONG_WORD = /\p{L}{4,}/gu
const LONGEST_NAME = 100

/** The classes that a schema lists. */
export class ClassNames {
  private readonly names: ReadonlySet<string>
  private readonly byVariant: ReadonlyMap<string, readonly string[]>

  constructor(names: Iterable<string>) {
    this.names = new Set(names)
    this.byVariant = groupByEach(this.names, variantsOf)
  }

  static listedIn({ rules }: Grammar): ClassNames {
    const rule = rules.get(RULE)
    const options = rule ? [rule, ...partsOf(rule)] : []
    return new ClassNames(options.flatMap((option) => (option.kind === 'value' ? option.value : [])))
  }

  /** The listed class that a new one misspells: `profile` for `profiel`, `profle` or `Profile`. */
  intendedBy(name: string): string | undefined {
    if (this.names.size === 0 || this.names.has(name)) return undefined
    return [...variantsOf(name)].flatMap((variant) => this.byVariant.get(variant) ?? [])[0]
  }

  /** One finding for each misspelt class of a page, at its first use. */
  typosIn(root: Skeleton): Finding[] {
    const findings: Finding[] = []
    const seen = new Set<string>()
    const visit = (path: Skeleton[]): void => {
      const { classes, children } = path.at(-1) as Skeleton
      for (const name of classes.filter((each) => !seen.has(each))) {
        seen.add(name)
        const intended = this.intendedBy(name)
        if (intended && !classes.includes(intended))
          findings.push({ path: [...path], words: `expected class ${quote(intended)}, not ${quote(name)}` })
      }
      for (const child of children) {
        path.push(child)
        visit(path)
        path.pop()
      }
    }
    if (this.names.size > 0) visit([root])
    return findings
  }
}

/**
 * A name in lower case, and that name with one letter of a long word left out. Two names that differ by one typo share
 * a variant. A word's first letter stays, because people seldom mistype it: `best` is no typo for `test`.
 */
function variantsOf(name: string): Set<string> {
  const lower = name.toLowerCase()
  const words = lower.length > LONGEST_NAME ? [] : [...lower.matchAll(LONG_WORD)]
  const places = words.flatMap(({ index, 0: word }) => Array.from(word.slice(1), (_, at) => index + at + 1))
  return new Set([lower, ...places.map((at) => lower.slice(0, at) + lower.slice(at + 1))])
}

/** Adds the list of classes to a grammar. A class that only one page has is data, unless it would count as a typo. */
export function withClassNames(grammar: Grammar, pages: readonly Skeleton[]): Grammar {
  const pagesByClass = groupByEach(pages, (root) => new Set([root, ...descendantsOf(root)].flatMap((it) => it.classes)))
  const all = [...pagesByClass.keys()].sort()
  let listed = all.filter((name) => pagesByClass.get(name)?.length !== 1 && variantsOf(name).size > 1)
  // Every page must pass. A class that is added can make another one count as a typo, so this repeats.
  for (let added = listed; added.length > 0; listed = listed.concat(added)) {
    const names = new ClassNames(listed)
    added = all.filter((name) => names.intendedBy(name))
  }
  if (listed.length === 0) return grammar
  return {
    start: grammar.start,
    rules: new Map(grammar.rules).set(RULE, combine('choice', listed.sort().map(value))),
    headings: new Map(grammar.headings).set(RULE, HEADING),
  }
}
