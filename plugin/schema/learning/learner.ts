import { isBlock } from '../../html/elements.ts'
import { groupBy } from '../../model/collections.ts'
import { EMPTY, element, type Grammar, only, type Pattern, value } from '../grammar.ts'
import { descendantsOf, HEADINGS, LANDMARKS, LISTS, leadingText, type Skeleton, VOID } from '../skeleton.ts'
import { type ChildKind, classKinds, type Instance, pageCount, placeOfClass, WELL_SAMPLED } from './child-kinds.ts'
import { contentOf, type ElementType } from './content.ts'
import { RuleSet } from './rule-set.ts'
import { isUniform, type Placement, siblingsOf } from './siblings.ts'
import { foreignKinds } from './templates.ts'
import {
  ANYTHING,
  anythingBut,
  attributesOfKind,
  attributesWith,
  defineWildcards,
  headContent,
  INLINE,
  isOfKind,
  SWALLOWED_BLOCKS,
  sharedAttributes,
} from './wildcards.ts'

/** Where in a template some instances stand. */
interface Position extends Omit<Placement, 'mayRequire'> {
  /** Whether they are inside something that authors put into running text, such as a note or a definition list. */
  readonly inComponent: boolean
  readonly foreign: readonly ChildKind[]
  /** Whether the words that the instances begin with are required. */
  readonly hasRequiredCaption?: boolean | undefined
  readonly depth: number
  /** The nearest ancestor worth naming a rule after. */
  readonly within: string
}

/** Below this depth, any content is accepted. */
const DEEPEST = 40
const ENOUGH = { share: 0.4, least: 2, most: 20 }

const enoughOf = (pages: number): number =>
  Math.min(pages, ENOUGH.most, Math.max(ENOUGH.least, Math.ceil(pages * ENOUGH.share)))

interface Learnt {
  readonly grammar: Grammar
  /** Some of the pages have nothing in common below `body`, so the grammar takes any. */
  readonly takesAnyBody: boolean
}

/** A grammar for the pages of each template, and for others like them. */
export const generalise = (templates: readonly (readonly Instance[])[]): Learnt =>
  new Learner(templates.flat()).learn(templates)

/** Learns the rules from the top down. All the elements that stand in one place of a template share a rule. */
class Learner {
  private readonly ruleSet = new RuleSet()
  private readonly typed = new Set<Skeleton>()
  private readonly classes: ClassIndex
  private readonly pages: number
  private takesAnyBody = false

  constructor(pages: readonly Instance[]) {
    this.classes = classIndexOf(pages)
    this.pages = pages.length
  }

  learn(templates: readonly (readonly Instance[])[]): Learnt {
    const roots = foreignKinds(templates).map((foreign, index) => {
      const pages = templates[index] ?? []
      const position = {
        enoughPages: enoughOf(pages.length),
        inRecord: false,
        inComponent: false,
        foreign,
        depth: 0,
        within: '',
      }
      return this.typeOf({ tag: 'html', selector: 'html' }, pages, position).pattern
    })
    defineWildcards(this.ruleSet, this.components(enoughOf(this.pages)))
    return { grammar: this.ruleSet.toGrammar(roots), takesAnyBody: this.takesAnyBody }
  }

  /** The rules for the classes that many pages use in places that no other rule reaches. */
  private components(enoughPages: number): Map<ChildKind, Pattern> {
    const position = { enoughPages, inRecord: true, inComponent: true, foreign: [], depth: 0, within: 'anything' }
    const covered = new Set(this.typed)
    const components = new Map<ChildKind, Pattern>()
    let tries = 0
    for (const instances of componentCandidates(this.classes)) {
      if (pageCount(instances.filter(({ element }) => !covered.has(element))) < enoughPages) continue
      if (++tries > MOST_COMPONENTS) break
      const { pattern, isStructured } = this.typeOf(instances[0].childKind, instances, position)
      // If `code.literal` can hold anything, the elements that are also `code.xref` may still have a rule.
      if (!isStructured) continue
      components.set(instances[0].childKind, pattern)
      for (const { element } of instances) covered.add(element)
    }
    return components
  }

  private typeOf(childKind: ChildKind, instances: readonly Instance[], position: Position): ElementType {
    const name = childKind.selector.replace(/[#:]/, '.')
    const wildcard = this.wildcardIn(childKind, instances, position)
    const content = this.contentOf(childKind, instances, position, wildcard)
    if (childKind.tag === 'body' && !content && !position.inRecord) this.takesAnyBody = true
    const marks = position.inRecord ? attributesOfKind(childKind) : sharedAttributes(instances)
    const parts = [attributesWith(marks, this.ruleSet), ...(content ?? [VOID.has(childKind.tag) ? EMPTY : wildcard])]
    const pattern = this.ruleSet.add({ name, within: position.within }, element(only(childKind.tag), parts))
    return { pattern, isStructured: content !== undefined }
  }

  private wildcardIn(childKind: ChildKind, instances: readonly Instance[], { inRecord }: Position): Pattern {
    if (holdsInlineOnly(childKind, instances)) return INLINE
    // With many pages, `anything` is stricter: it checks the components inside it.
    if (this.pages >= WELL_SAMPLED) return ANYTHING
    const isCard = inRecord && (childKind.key ? childKind.tag === 'div' : childKind.tag === 'article')
    const nests = ({ element }: Instance): boolean => element.children.some((child) => isOfKind(child, childKind))
    return isCard && !instances.some(nests) ? anythingBut(childKind, this.ruleSet) : ANYTHING
  }

  private contentOf(
    childKind: ChildKind,
    instances: readonly Instance[],
    position: Position,
    wildcard: Pattern,
  ): Pattern[] | undefined {
    const { enoughPages, inRecord, inComponent, depth, hasRequiredCaption = false } = position
    if (childKind.tag === 'head') return [headContent(instances, this.ruleSet)]
    // RELAX NG can require words only where they are all that an element holds.
    const words = instances.map(({ element }) => (element.children.length === 0 ? leadingText(element) : ''))
    if (hasRequiredCaption && words[0] && isUniform(words)) return [value(words[0])]
    const pages = pageCount(instances)
    if (depth > DEEPEST || childKind.tag === 'pre' || pages < enoughPages) return undefined
    const within = childKind.key?.value ?? (LANDMARKS.has(childKind.tag) || depth < 2 ? childKind.tag : position.within)
    // Parts of running text often look alike only by habit. So a child is required there only if it has a class, or if
    // many pages show it.
    const isProven = pages >= Math.min(this.pages, WELL_SAMPLED)
    const mayRequire = (child: ChildKind, count: number): boolean =>
      !inComponent || ((isProven || child.key !== undefined) && isField(this.classes, childKind, child, count))
    return contentOf(siblingsOf(instances, { enoughPages, inRecord, mayRequire }), {
      wildcard,
      hasRequiredCaption,
      within,
      foreign: childKind.tag === 'body' ? position.foreign : [],
      ruleSet: this.ruleSet,
      typeOf: (child, members, kind, isCaptioned) => {
        // Running text holds the same things wherever it is, so all instances of a component are evidence.
        const type = this.typeOf(child, (kind === 'component' && this.classes.get(child.selector)) || members, {
          ...position,
          inRecord: inRecord || kind !== 'part',
          inComponent: inComponent || kind === 'component',
          hasRequiredCaption: isCaptioned,
          depth: depth + 1,
          within,
        })
        if (type.isStructured) for (const member of members) this.typed.add(member.element)
        return type
      },
    })
  }
}

function holdsInlineOnly({ tag }: ChildKind, instances: readonly Instance[]): boolean {
  const isLine = (instance: Instance): boolean => HEADINGS.has(tag) || !isBlock(instance.element.source)
  const holdsBlock = (instance: Instance): boolean =>
    instance.element.children.some((child) => SWALLOWED_BLOCKS.includes(child.tag))
  return instances.every((instance) => isLine(instance) && !holdsBlock(instance))
}

interface Classed extends Instance {
  readonly childKind: ChildKind
  readonly parentTag: string
}

/** Every element of every page, under each `tag.class` that it has. */
type ClassIndex = ReadonlyMap<string, readonly [Classed, ...Classed[]]>

/** Markup inside a line is freer than blocks are, so it takes this many instances to trust its structure. */
const ENOUGH_INLINE = 50
const MOST_COMPONENTS = 200

function classIndexOf(pages: readonly Instance[]): ClassIndex {
  const classed = pages.flatMap(({ element: root, page }) =>
    [root, ...descendantsOf(root)].flatMap(({ tag: parentTag, children }) =>
      children.flatMap((element) => classKinds(element).map((childKind) => ({ element, page, childKind, parentTag }))),
    ),
  )
  return groupBy(classed, ({ childKind }) => childKind.selector)
}

/** A class that was seen in only one kind of parent may hold something else in another. */
const isWellKnown = (instances: readonly Classed[]): boolean =>
  instances.length >= ENOUGH_INLINE &&
  pageCount(instances) >= WELL_SAMPLED &&
  new Set(instances.map(({ parentTag }) => parentTag)).size > 1

/** Whether a child that these parents in a component all have should be required. It occurs `count` times in them. */
function isField(index: ClassIndex, parent: ChildKind, child: ChildKind, count: number): boolean {
  // A plain element holds free text. Only a class that is mostly used there is its field.
  if (!parent.key) return LISTS.has(parent.tag) || 2 * count > (index.get(child.selector)?.length ?? Infinity)
  // One exception anywhere shows that the class can do without it.
  const namesakes = index.get(parent.selector) ?? []
  return namesakes.every(({ element }) => element.children.some((inner) => isOfKind(inner, child)))
}

/** The instances of each class that could be a component, commonest first. */
function componentCandidates(index: ClassIndex): (readonly [Classed, ...Classed[]])[] {
  return [...index.values()]
    .filter((instances) => isBlock(instances[0].element.source) || isWellKnown(instances))
    .sort(
      (one, other) =>
        other.length - one.length ||
        placeOfClass(one[0].childKind, one[0].element) - placeOfClass(other[0].childKind, other[0].element),
    )
}
