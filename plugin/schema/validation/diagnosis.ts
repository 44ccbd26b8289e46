import type { Skeleton } from '../skeleton.ts'
import type { Matcher } from './automaton.ts'
import { ANY_ELEMENT } from './automaton.ts'
import type { Term } from './terms.ts'
import { requiredLeaves } from './terms.ts'

/** One way in which an element's attributes or content differ from its rule. */
export type Difference =
  | { readonly kind: 'missing'; readonly leaf: Term; readonly before?: Skeleton | string }
  | { readonly kind: 'unexpected'; readonly node: Skeleton | string }
  | { readonly kind: 'attribute'; readonly name: string; readonly leaf: Term | undefined }
  | { readonly kind: 'inside'; readonly element: Skeleton; readonly leaf: Term; readonly differences: Difference[] }

/** Differences, last first, so that alternatives share what they have in common. */
interface Trail {
  readonly cost: number
  readonly last?: Difference
  readonly earlier?: Trail
}

/** The cheapest trail to each state. */
type Frontier = Map<Term, Trail>

const BEAM_WIDTH = 12
const LONGEST_OMISSION = 8
/** Where either would do, a forgotten element is likelier than a stray one. */
const STRAY_COST = 1.01

/** Explains a page that does not match by the fewest changes that would make it match. */
export class Diagnosis {
  private readonly matcher: Matcher
  private readonly trails = new Map<Skeleton, Map<Term, Trail>>()

  constructor(matcher: Matcher) {
    this.matcher = matcher
  }

  differences(root: Skeleton): Difference[] {
    return differencesOf(this.align(this.matcher.grammar.start, [root], { cost: 0 }))
  }

  private align(start: Term, content: Skeleton['content'], trail: Trail): Trail {
    let frontier: Frontier = new Map([[start, trail]])
    for (const node of content) frontier = this.afterNode(this.withOmissions(frontier, node), node)
    const endings = [...frontier].map(([state, soFar]) => {
      const isDone = content.length === 0 && this.matcher.isWhole(state, '')
      return isDone ? soFar : requiredLeaves(state).reduce((all, leaf) => add(all, { kind: 'missing', leaf }), soFar)
    })
    return endings.sort((one, other) => one.cost - other.cost)[0] ?? trail
  }

  private withOmissions(frontier: Frontier, before: Skeleton | string): Frontier {
    const { automaton } = this.matcher
    const reached = new Map(frontier)
    let newest = [...frontier]
    for (let omitted = 0; omitted < LONGEST_OMISSION && newest.length > 0; omitted++) {
      const next: Frontier = new Map()
      for (const [state, trail] of newest) {
        for (const leaf of automaton.candidates(state, ANY_ELEMENT).slice(0, BEAM_WIDTH)) {
          const target = automaton.step(state, ANY_ELEMENT, (other) => other === leaf)
          const longer = add(trail, { kind: 'missing', leaf, before })
          if (offer(reached, target, longer)) next.set(target, longer)
        }
      }
      newest = cheapest(next)
    }
    return reached
  }

  private afterNode(frontier: Frontier, node: Skeleton | string): Frontier {
    const { automaton } = this.matcher
    const next: Frontier = new Map()
    for (const [state, trail] of frontier) {
      const target = this.matcher.afterNode(state, node)
      offer(next, target, trail)
      offer(next, state, add(trail, { kind: 'unexpected', node }, STRAY_COST))
      if (typeof node === 'string') continue
      for (const leaf of automaton.candidates(state, `<${node.tag}`).slice(0, BEAM_WIDTH)) {
        if (this.matcher.takesElement(leaf, node)) continue
        const forced = automaton.step(state, `<${node.tag}`, (other) => other === leaf)
        if (trail.cost < (next.get(forced)?.cost ?? Infinity)) offer(next, forced, this.addInside(trail, leaf, node))
      }
    }
    return new Map(cheapest(next))
  }

  /** A flaw deep inside costs less than a missing element, and other attributes less than a replaced one. */
  private addInside(trail: Trail, leaf: Term, element: Skeleton): Trail {
    const known = this.trails.get(element) ?? new Map<Term, Trail>()
    const inner = known.get(leaf) ?? this.alignElement(leaf, element)
    this.trails.set(element, known.set(leaf, inner))
    const differences = differencesOf(inner)
    // A rule for several tags says little about what the element was meant to be.
    const isVague = leaf.leaf?.kind === 'element' && !leaf.leaf.names.except && leaf.leaf.names.names.length > 1
    const cost = inner.cost / (inner.cost + 1) / 2 + (isVague || differences[0]?.kind === 'attribute' ? 1.2 : 0.5)
    return add(trail, { kind: 'inside', element, leaf, differences }, cost)
  }

  private alignElement(leaf: Term, element: Skeleton): Trail {
    const { automaton, grammar } = this.matcher
    let state = grammar.contentOf(leaf)
    let trail: Trail = { cost: 0 }
    for (const [name, text] of element.attributes) {
      const target = this.matcher.afterAttribute(state, name, text)
      const [wanted] = automaton.candidates(state, `@${name}`)
      if (target.kind === 'notAllowed') trail = add(trail, { kind: 'attribute', name, leaf: wanted })
      if (target.kind !== 'notAllowed') state = target
      else if (wanted) state = automaton.step(state, `@${name}`, () => true)
    }
    const rest = automaton.endAttributes(state)
    if (rest.kind !== 'notAllowed') return this.align(rest, element.content, trail)
    for (const wanted of requiredLeaves(state)) {
      if (wanted.leaf?.kind !== 'attribute') continue
      trail = add(trail, { kind: 'attribute', name: wanted.leaf.names.names.join(' or '), leaf: wanted })
    }
    return this.align(automaton.replaceAttributes(state, grammar.terms.empty), element.content, trail)
  }
}

const add = (earlier: Trail, last: Difference, cost = 1): Trail => ({ cost: earlier.cost + cost, last, earlier })

const cheapest = (frontier: Frontier): [Term, Trail][] =>
  [...frontier].sort(([, one], [, other]) => one.cost - other.cost).slice(0, BEAM_WIDTH)

function offer(frontier: Frontier, state: Term, trail: Trail): boolean {
  const isBetter = state.kind !== 'notAllowed' && trail.cost < (frontier.get(state)?.cost ?? Infinity)
  if (isBetter) frontier.set(state, trail)
  return isBetter
}

function differencesOf(trail: Trail): Difference[] {
  const differences: Difference[] = []
  for (let rest: Trail | undefined = trail; rest?.last; rest = rest.earlier) differences.push(rest.last)
  return differences.reverse()
}
