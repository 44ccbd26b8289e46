import type { Component } from '../../components/component.ts'
import { attributeNamed } from '../../html/attribute.ts'
import { ExpressionError } from '../../language/scanner.ts'
import { parsesText, standsStill, type Term, type TermOf, termsIn } from '../../language/syntax.ts'
import { limits } from '../../model/limits.ts'
import {
  CharacterSet,
  firstCharacters,
  type Instruction,
  type InstructionOf,
  laidOut,
  type Program,
} from './program.ts'

/** Where a pattern stands in its expression. */
export interface Setting {
  readonly componentNamed: (name: string) => Component
  readonly nextId: () => number
  readonly repeated: boolean
  readonly fields: readonly string[]
}

/** Where a term stands in its pattern. */
interface Context {
  /** Nothing that takes text follows it. */
  readonly isLast: boolean
  readonly repeated: boolean
  readonly undelimited: boolean
  /** The name that it is part of, which is what an author knows it as. */
  readonly named?: Term
}

export function assemble(pattern: Term, setting: Setting): Program {
  const context = { isLast: true, repeated: setting.repeated, undelimited: false }
  return new Assembler(setting, subjectOf(pattern), true).finish(pattern, context)
}

/** The one component, or `_anywhere`, whose content the node's children work on. */
function subjectOf(term: Term): Term | undefined {
  if (term.type === 'component') return term
  if (term.type === 'anywhere') return subjectOf(term.term) ?? term
  if (term.type !== 'sequence' && term.type !== 'val' && term.type !== 'skip' && term.type !== 'named') return undefined
  const [only, another] = termsIn(term).filter(({ type }) => type !== 'attr' && type !== 'const')
  return only && !another ? subjectOf(only) : undefined
}

class Assembler {
  private readonly code: Instruction[] = []
  private readonly setting: Setting
  private readonly subject: Term | undefined
  /** The program is searched for, and has asked nothing of the text so far. */
  private atStart: boolean
  /** Optional white space here would add nothing. */
  private padded: boolean
  private afterV = false
  private anchored = false

  constructor(setting: Setting, subject: Term | undefined, searched: boolean, padded = searched) {
    this.setting = setting
    this.subject = subject
    this.atStart = searched
    this.padded = padded
  }

  finish(term: Term, context: Context): Program {
    this.add(term, context)
    // Even an empty pattern needs a step for a message to point at.
    if (this.code.length === 0) this.emit({ op: 'pad', term })
    const instructions = this.code.map(laidOut)
    for (const [index, instruction] of instructions.entries()) {
      if (instruction.op === 'run' && !instruction.set) instruction.next = firstCharacters(instructions, index + 1)
    }
    const still = standsStill(term)
    const looksAround = still || instructions.some(({ op }) => op === 'anywhere' || op === 'lookup')
    const traits = { looksAround, anchored: this.anchored || still, parsesText: parsesText(term), standsStill: still }
    return { id: this.setting.nextId(), instructions, first: firstCharacters(instructions, 0), ...traits }
  }

  private add(term: Term, context: Context): void {
    const shown = context.named ?? term
    if (term.type === 'literal') this.demand({ op: 'literal', text: term.text.normalize(), term: shown })
    else if (term.type === 'set') this.demand({ op: 'character', set: setOf(term) as CharacterSet, term: shown })
    else if (term.type === 'space') this.demand({ op: 'space', term: shown })
    else if (term.type === 'anchor') this.demand({ op: 'anchor', anchor: term.anchor, term: shown })
    else if (term.type === 'attr')
      this.emit({ op: 'attr', text: term.text, attribute: attributeNamed(term.text), term })
    else if (term.type === 'const') this.emit({ op: 'const', text: term.text, term })
    else if (term.type === 'sequence') this.addSequence(term.terms, context)
    else if (term.type === 'choice') this.addChoice(term, context)
    else if (term.type === 'repeat') this.addRepeat(term, context)
    else if (term.type === 'lookahead') this.addLook(term, term.negated, context)
    else {
      const pads = !standsStill(term)
      if (pads) this.pad(term)
      this.addPadded(term, context)
      if (pads && !context.isLast) this.pad(term)
    }
  }

  /** Components and directives, on either side of which white space is always allowed. */
  private addPadded(term: Term, context: Context): void {
    if (term.type === 'v') this.addV(term, context)
    else if (term.type === 'component') this.addComponent(term, false, context)
    else if (term.type === 'skip') this.add(term.term, context)
    else if (term.type === 'before') this.addLook(term, false, { ...context, undelimited: true })
    else if (term.type === 'anywhere') {
      const inner = new Assembler(this.setting, this.subject, true)
      const program = inner.finish(term.term, { isLast: true, repeated: false, undelimited: true })
      this.emit({ op: 'anywhere', program, role: { isValue: false, isSubject: term === this.subject }, term })
    } else if (term.type === 'named') {
      // The names that the language defines may begin anywhere; a site's own stand for whole words.
      const edge: Instruction[] = term.name === 'sep' || term.name === 'line' ? [] : [{ op: 'wordEdge', term }]
      this.code.push(...edge)
      this.add(term.term, { ...context, named: context.named ?? term })
      this.code.push(...edge)
    } else if (term.type === 'val' && term.term.type === 'component') this.addComponent(term.term, true, context)
    else if (term.type === 'val') {
      this.emit({ op: 'open', term })
      this.add(term.term, context)
      this.emit({ op: 'close', term })
    }
  }

  private addSequence(terms: readonly Term[], context: Context): void {
    const last = terms.findLastIndex((term) => !standsStill(term))
    for (const [index, term] of terms.entries()) this.add(term, { ...context, isLast: context.isLast && index >= last })
  }

  private addChoice(choice: TermOf<'sequence' | 'choice'>, context: Context): void {
    const { padded, afterV } = this
    const exits: InstructionOf<'jump'>[] = []
    for (const option of choice.terms) {
      const fork = option === choice.terms.at(-1) ? undefined : this.fork(choice)
      Object.assign(this, { padded, afterV })
      this.add(option, context)
      if (!fork) break
      exits.push(this.demand({ op: 'jump', first: 0, term: choice }))
      fork.second = this.code.length
    }
    for (const exit of exits) exit.first = this.code.length
    this.padded = false
  }

  private addRepeat(repeat: TermOf<'repeat'>, outer: Context): void {
    const { term, min, max, lazy } = repeat
    const context = max > 1 ? { ...outer, repeated: true } : outer
    const start = this.code.length
    for (let copy = 0; copy < min && (copy === 0 || this.code.length > start); copy++) this.add(term, context)
    const set = setOf(term)
    if (set && max === Infinity) {
      this.demand({ op: 'run', set, lazy, term: repeat })
      return
    }
    const forks: InstructionOf<'fork'>[] = []
    for (let copy = min; copy < (max === Infinity ? min + 1 : max); copy++) {
      const loop = this.code.length
      forks.push(this.fork(repeat))
      this.add(term, context)
      if (max === Infinity) this.emit({ op: 'jump', first: loop, term: repeat })
    }
    const exit = this.code.length
    for (const fork of forks) Object.assign(fork, lazy ? { first: exit, second: fork.first } : { second: exit })
    this.padded = false
  }

  private addLook(look: Term & { readonly term: Term }, negated: boolean, context: Context): void {
    const inner = new Assembler(this.setting, undefined, false, this.padded)
    this.demand({ op: 'look', program: inner.finish(look.term, { ...context, isLast: true }), negated, term: look })
  }

  private addV(term: Term, { isLast }: Context): void {
    if (this.atStart) {
      this.anchored = true
      if (!isLast) this.emit({ op: 'pad', term })
    }
    this.demand(isLast ? { op: 'rest', term } : { op: 'run', lazy: true, term })
    this.padded = true
    this.afterV = true
  }

  private addComponent(term: TermOf<'component'>, isValue: boolean, context: Context): void {
    const component = this.setting.componentNamed(term.name)
    const shared = { role: { isValue, isSubject: term === this.subject }, term }
    if (component.kind === 'text') {
      const undelimited = context.undelimited || this.afterV
      this.demand({ op: 'text', component, repeated: context.repeated, undelimited, ...shared })
    } else if (component.kind !== 'group') {
      const use = { argument: term.argument ?? '', fields: this.setting.fields }
      const refusal = term.argument === undefined ? undefined : component.refuse?.(term.argument)
      if (refusal) throw new ExpressionError(refusal, term.span)
      if (component.kind === 'lookup') this.emit({ op: 'lookup', component, use, ...shared })
      else {
        this.anchored ||= this.atStart
        this.demand({ op: 'piece', component, use, seeks: this.atStart, ...shared })
      }
    }
  }

  private pad(term: Term): void {
    if (!this.padded) this.emit({ op: 'pad', term })
    this.padded = true
  }

  private fork(term: Term): InstructionOf<'fork'> {
    return this.demand({ op: 'fork', first: this.code.length + 1, second: 0, term })
  }

  /** Emits an instruction that depends on the text at the cursor. */
  private demand<Emitted extends Instruction>(instruction: Emitted): Emitted {
    this.atStart = false
    this.padded = false
    this.afterV = false
    return this.emit(instruction)
  }

  private emit<Emitted extends Instruction>(instruction: Emitted): Emitted {
    if (this.code.push(instruction) > limits.patternInstructions) {
      const reason = `Expected a pattern of at most ${limits.patternInstructions} steps, its counts written out`
      throw new ExpressionError(reason, instruction.term.span)
    }
    return instruction
  }
}

/** The set of a term that matches exactly one character. */
function setOf(term: Term): CharacterSet | undefined {
  if (term.type === 'set') return CharacterSet.ofClass(term.members, term.negated)
  const isSingle = term.type === 'literal' && [...term.text].length === 1
  return isSingle ? CharacterSet.ofCharacter(term.text.codePointAt(0) ?? 0) : undefined
}
