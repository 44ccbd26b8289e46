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

/** A linked list of differences, last first, so that alternatives can share their beginning. */
interface EditList {
  readonly cost: number
  readonly last?: Difference
  readonly earlier?: EditList
}

/** The cheapest edits that lead to each state. */
type Frontier = Map<Term, EditList>

const BEAM_WIDTH = 12
const LONGEST_OMISSION = 8
/** If both explain a page, a forgotten element is more likely than an extra one. */
const STRAY_COST = 1.01

/** Explains a page that does not match by the fewest changes that would make it match. */
export class Diagnosis {
  private readonly matcher: Matcher
  private readonly editLists = new Map<Skeleton, Map<Term, EditList>>()

  constructor(matcher: Matcher) {
    this.matcher = matcher
  }

  differences(root: Skeleton): Difference[] {
    return differencesOf(this.align(this.matcher.grammar.start, [root], { cost: 0 }))
  }

  private align(start: Term, content: Skeleton['content'], edits: EditList): EditList {
    let frontier: Frontier = new Map([[start, edits]])
    for (const node of content) frontier = this.afterNode(this.withOmissions(frontier, node), node)
    const endings = [...frontier].map(([state, soFar]) => {
      const isDone = content.length === 0 && this.matcher.isWhole(state, '')
      return isDone ? soFar : requiredLeaves(state).reduce((all, leaf) => add(all, { kind: 'missing', leaf }), soFar)
    })
    return endings.sort((one, other) => one.cost - other.cost)[0] ?? edits
  }

  private withOmissions(frontier: Frontier, before: Skeleton | string): Frontier {
    const { automaton } = this.matcher
    const reached = new Map(frontier)
    let newest = [...frontier]
    for (let omitted = 0; omitted < LONGEST_OMISSION && newest.length > 0; omitted++) {
      const next: Frontier = new Map()
      for (const [state, edits] of newest) {
        for (const leaf of automaton.candidates(state, ANY_ELEMENT).slice(0, BEAM_WIDTH)) {
          const target = automaton.step(state, ANY_ELEMENT, (other) => other === leaf)
          const longer = add(edits, { kind: 'missing', leaf, before })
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
    for (const [state, edits] of frontier) {
      const target = this.matcher.afterNode(state, node)
      offer(next, target, edits)
      offer(next, state, add(edits, { kind: 'unexpected', node }, STRAY_COST))
      if (typeof node === 'string') continue
      for (const leaf of automaton.candidates(state, `<${node.tag}`).slice(0, BEAM_WIDTH)) {
        if (this.matcher.takesElement(leaf, node)) continue
        const forced = automaton.step(state, `<${node.tag}`, (other) => other === leaf)
        if (edits.cost < (next.get(forced)?.cost ?? Infinity)) offer(next, forced, this.addInside(edits, leaf, node))
      }
    }
    return new Map(cheapest(next))
  }

  /**
   * A difference inside an element costs less than a missing element. A wrong attribute costs less than a replaced
   * element.
   */
  private addInside(edits: EditList, leaf: Term, element: Skeleton): EditList {
    const known = this.editLists.get(element) ?? new Map<Term, EditList>()
    const inner = known.get(leaf) ?? this.alignElement(leaf, element)
    this.editLists.set(element, known.set(leaf, inner))
    const differences = differencesOf(inner)
    // A rule for several tags says little about what the element was meant to be.
    const isVague = leaf.leaf?.kind === 'element' && !leaf.leaf.names.except && leaf.leaf.names.names.length > 1
    const cost = inner.cost / (inner.cost + 1) / 2 + (isVague || differences[0]?.kind === 'attribute' ? 1.2 : 0.5)
    return add(edits, { kind: 'inside', element, leaf, differences }, cost)
  }

  private alignElement(leaf: Term, element: Skeleton): EditList {
    const { automaton, grammar } = this.matcher
    let state = grammar.contentOf(leaf)
    let edits: EditList = { cost: 0 }
    for (const [name, text] of element.attributes) {
      const target = this.matcher.afterAttribute(state, name, text)
      const [wanted] = automaton.candidates(state, `@${name}`)
      if (target.kind === 'notAllowed') edits = add(edits, { kind: 'attribute', name, leaf: wanted })
      if (target.kind !== 'notAllowed') state = target
      else if (wanted) state = automaton.step(state, `@${name}`, () => true)
    }
    const rest = automaton.endAttributes(state)
    if (rest.kind !== 'notAllowed') return this.align(rest, element.content, edits)
    for (const wanted of requiredLeaves(state)) {
      if (wanted.leaf?.kind !== 'attribute') continue
      edits = add(edits, { kind: 'attribute', name: wanted.leaf.names.names.join(' or '), leaf: wanted })
    }
    return this.align(automaton.replaceAttributes(state, grammar.terms.empty), element.content, edits)
  }
}

const add = (earlier: EditList, last: Difference, cost = 1): EditList => ({ cost: earlier.cost + cost, last, earlier })

const cheapest = (frontier: Frontier): [Term, EditList][] =>
  [...frontier].sort(([, one], [, other]) => one.cost - other.cost).slice(0, BEAM_WIDTH)

function offer(frontier: Frontier, state: Term, edits: EditList): boolean {
  const isBetter = state.kind !== 'notAllowed' && edits.cost < (frontier.get(state)?.cost ?? Infinity)
  if (isBetter) frontier.set(state, edits)
  return isBetter
}

function differencesOf(edits: EditList): Difference[] {
  const differences: Difference[] = []
  for (let rest: EditList | undefined = edits; rest?.last; rest = rest.earlier) differences.push(rest.last)
  return differences.reverse()
}
