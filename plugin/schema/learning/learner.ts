import { isBlock } from '../../html/elements.ts'
import { EMPTY, element, type Grammar, only, type Pattern } from '../grammar.ts'
import type { Skeleton } from '../skeleton.ts'
import { type ClassIndex, classIndexOf, componentsOf } from './components.ts'
import { contentOf, type Type } from './content.ts'
import { headContent } from './head.ts'
import { type Instance, type Label, pageCount } from './labels.ts'
import { attributesWith, marksOfLabel, sharedMarks } from './marks.ts'
import { Rulebook } from './rulebook.ts'
import { siblingsOf } from './siblings.ts'
import { HEADINGS, LANDMARKS, VOID } from './tags.ts'
import { ANYTHING, defineWildcards, INLINE, SWALLOWED_BLOCKS } from './wildcards.ts'

/** Where in a template some instances stand. */
interface Position {
  /** On how many pages something must occur before it is trusted. */
  readonly enoughPages: number
  readonly inRecord: boolean
  readonly depth: number
  /** The nearest ancestor worth naming a rule after. */
  readonly within: string
}

/** Below this, anything goes. */
const DEEPEST = 40
const ENOUGH = { share: 0.4, least: 2, most: 20 }

const enoughOf = (pages: number): number =>
  Math.min(pages, ENOUGH.most, Math.max(ENOUGH.least, Math.ceil(pages * ENOUGH.share)))

/** A grammar for the pages of each template, and for others like them. */
export const generalise = (templates: readonly (readonly Instance[])[]): Grammar =>
  new Learner(templates.flat()).learn(templates)

/** Types elements from the top down: all that stand in one place share a rule. */
class Learner {
  private readonly rulebook = new Rulebook()
  private readonly typed = new Set<Skeleton>()
  private readonly classes: ClassIndex

  constructor(pages: readonly Instance[]) {
    this.classes = classIndexOf(pages)
  }

  learn(templates: readonly (readonly Instance[])[]): Grammar {
    const roots = templates.map((pages) => {
      const position = { enoughPages: enoughOf(pages.length), inRecord: false, depth: 0, within: '' }
      return this.typeOf({ tag: 'html', selector: 'html' }, pages, position).pattern
    })
    defineWildcards(this.rulebook, this.components(enoughOf(templates.flat().length)))
    return this.rulebook.toGrammar(roots)
  }

  private components(enoughPages: number): Map<Label, Pattern> {
    const position = { enoughPages, inRecord: true, depth: 0, within: 'anything' }
    const types = componentsOf(this.classes, this.typed, enoughPages).map((label) => ({
      label,
      ...this.typeOf(label, this.classes.get(label.selector) ?? [], position),
    }))
    return new Map(types.filter(({ isStructured }) => isStructured).map(({ label, pattern }) => [label, pattern]))
  }

  private typeOf(label: Label, instances: readonly Instance[], position: Position): Type {
    const name = label.selector.replace(/[#:]/, '.')
    const wildcard = holdsInlineOnly(label, instances) ? INLINE : ANYTHING
    const content = this.contentOf(label, instances, position, wildcard)
    if (content) for (const instance of instances) this.typed.add(instance.element)
    const marks = position.inRecord ? marksOfLabel(label) : sharedMarks(instances)
    const parts = [attributesWith(marks, this.rulebook), ...(content ?? [VOID.has(label.tag) ? EMPTY : wildcard])]
    const pattern = this.rulebook.add({ name, within: position.within }, element(only(label.tag), parts))
    return { pattern, isStructured: content !== undefined }
  }

  private contentOf(
    label: Label,
    instances: readonly Instance[],
    position: Position,
    wildcard: Pattern,
  ): Pattern[] | undefined {
    const { enoughPages, inRecord, depth } = position
    if (label.tag === 'head') return [headContent(instances, this.rulebook)]
    if (depth > DEEPEST || pageCount(instances) < enoughPages) return undefined
    const within = label.key?.value ?? (LANDMARKS.has(label.tag) || depth < 2 ? label.tag : position.within)
    return contentOf(siblingsOf(instances, enoughPages, inRecord), {
      wildcard,
      typeOf: (child, members, repeats) =>
        this.typeOf(child, members, { enoughPages, inRecord: inRecord || repeats, depth: depth + 1, within }),
      everywhere: ({ selector }) => (inRecord ? undefined : this.classes.get(selector)),
      nameExtras: (pattern) => this.rulebook.add({ name: `${within}.extra` }, pattern),
    })
  }
}

function holdsInlineOnly({ tag }: Label, instances: readonly Instance[]): boolean {
  const isLine = (instance: Instance): boolean => HEADINGS.has(tag) || !isBlock(instance.element.source)
  const holdsBlock = (instance: Instance): boolean =>
    instance.element.children.some((child) => SWALLOWED_BLOCKS.includes(child.tag))
  return instances.every((instance) => isLine(instance) && !holdsBlock(instance))
}
