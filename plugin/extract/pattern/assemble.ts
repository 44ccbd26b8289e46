import type { Component } from '../../components/component.ts'
import { attributeNamed } from '../../html/reading.ts'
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
export interface PatternOptions {
  readonly componentNamed: (name: string) => Component
  readonly nextId: () => number
  readonly repeated: boolean
  readonly fields: readonly string[]
}

/** Where a term stands in its pattern. */
interface TermPosition {
  /** Nothing that takes text follows it. */
  readonly isLast: boolean
  readonly repeated: boolean
  readonly undelimited: boolean
  /** The name that it is part of, which is what an author knows it as. */
  readonly named?: Term
}

/** Compiles a pattern into the instructions that a `Matcher` runs. */
export function assemble(pattern: Term, options: PatternOptions): Program {
  const position = { isLast: true, repeated: options.repeated, undelimited: false }
  return new Assembler(options, subjectOf(pattern), true).finish(pattern, position)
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
  private readonly options: PatternOptions
  private readonly subject: Term | undefined
  /** The program is searched for, and has asked nothing of the text so far. */
  private atStart: boolean
  /** Optional white space here would add nothing. */
  private padded: boolean
  private afterV = false
  private anchored = false

  constructor(options: PatternOptions, subject: Term | undefined, searched: boolean, padded = searched) {
    this.options = options
    this.subject = subject
    this.atStart = searched
    this.padded = padded
  }

  finish(term: Term, position: TermPosition): Program {
    this.add(term, position)
    // Even an empty pattern needs a step for a message to point at.
    if (this.code.length === 0) this.emit({ op: 'pad', term })
    const instructions = this.code.map(laidOut)
    for (const [index, instruction] of instructions.entries()) {
      if (instruction.op === 'run' && !instruction.set) instruction.next = firstCharacters(instructions, index + 1)
    }
    const still = standsStill(term)
    const looksAround = still || instructions.some(({ op }) => op === 'anywhere' || op === 'lookup')
    const traits = { looksAround, anchored: this.anchored || still, parsesText: parsesText(term), standsStill: still }
    return { id: this.options.nextId(), instructions, first: firstCharacters(instructions, 0), ...traits }
  }

  private add(term: Term, position: TermPosition): void {
    const shown = position.named ?? term
    if (term.type === 'literal') this.emitTest({ op: 'literal', text: term.text.normalize(), term: shown })
    else if (term.type === 'set') this.emitTest({ op: 'character', set: setOf(term) as CharacterSet, term: shown })
    else if (term.type === 'space') this.emitTest({ op: 'space', term: shown })
    else if (term.type === 'anchor') this.emitTest({ op: 'anchor', anchor: term.anchor, term: shown })
    else if (term.type === 'attr')
      this.emit({ op: 'attr', text: term.text, attribute: attributeNamed(term.text), term })
    else if (term.type === 'const') this.emit({ op: 'const', text: term.text, term })
    else if (term.type === 'sequence') this.addSequence(term.terms, position)
    else if (term.type === 'choice') this.addChoice(term, position)
    else if (term.type === 'repeat') this.addRepeat(term, position)
    else if (term.type === 'lookahead') this.addLook(term, term.negated, position)
    else {
      const pads = !standsStill(term)
      if (pads) this.pad(term)
      this.addPadded(term, position)
      if (pads && !position.isLast) this.pad(term)
    }
  }

  /** Components and directives, on either side of which white space is always allowed. */
  private addPadded(term: Term, position: TermPosition): void {
    if (term.type === 'v') this.addV(term, position)
    else if (term.type === 'component') this.addComponent(term, false, position)
    else if (term.type === 'skip') this.add(term.term, position)
    else if (term.type === 'before') this.addLook(term, false, { ...position, undelimited: true })
    else if (term.type === 'anywhere') {
      const inner = new Assembler(this.options, this.subject, true)
      const program = inner.finish(term.term, { isLast: true, repeated: false, undelimited: true })
      this.emit({ op: 'anywhere', program, role: { isValue: false, isSubject: term === this.subject }, term })
    } else if (term.type === 'named') {
      // The names that the language defines may begin anywhere; a site's own stand for whole words.
      const edge: Instruction[] = term.name === 'sep' || term.name === 'line' ? [] : [{ op: 'wordEdge', term }]
      this.code.push(...edge)
      this.add(term.term, { ...position, named: position.named ?? term })
      this.code.push(...edge)
    } else if (term.type === 'val' && term.term.type === 'component') this.addComponent(term.term, true, position)
    else if (term.type === 'val') {
      this.emit({ op: 'open', term })
      this.add(term.term, position)
      this.emit({ op: 'close', term })
    }
  }

  private addSequence(terms: readonly Term[], position: TermPosition): void {
    const last = terms.findLastIndex((term) => !standsStill(term))
    for (const [index, term] of terms.entries())
      this.add(term, { ...position, isLast: position.isLast && index >= last })
  }

  private addChoice(choice: TermOf<'sequence' | 'choice'>, position: TermPosition): void {
    const { padded, afterV } = this
    const exits: InstructionOf<'jump'>[] = []
    for (const option of choice.terms) {
      const fork = option === choice.terms.at(-1) ? undefined : this.fork(choice)
      Object.assign(this, { padded, afterV })
      this.add(option, position)
      if (!fork) break
      exits.push(this.emitTest({ op: 'jump', first: 0, term: choice }))
      fork.second = this.code.length
    }
    for (const exit of exits) exit.first = this.code.length
    this.padded = false
  }

  private addRepeat(repeat: TermOf<'repeat'>, outer: TermPosition): void {
    const { term, min, max, lazy } = repeat
    const position = max > 1 ? { ...outer, repeated: true } : outer
    const start = this.code.length
    for (let copy = 0; copy < min && (copy === 0 || this.code.length > start); copy++) this.add(term, position)
    const set = setOf(term)
    if (set && max === Infinity) {
      this.emitTest({ op: 'run', set, lazy, term: repeat })
      return
    }
    const forks: InstructionOf<'fork'>[] = []
    for (let copy = min; copy < (max === Infinity ? min + 1 : max); copy++) {
      const loop = this.code.length
      forks.push(this.fork(repeat))
      this.add(term, position)
      if (max === Infinity) this.emit({ op: 'jump', first: loop, term: repeat })
    }
    const exit = this.code.length
    for (const fork of forks) Object.assign(fork, lazy ? { first: exit, second: fork.first } : { second: exit })
    this.padded = false
  }

  private addLook(look: Term & { readonly term: Term }, negated: boolean, position: TermPosition): void {
    const inner = new Assembler(this.options, undefined, false, this.padded)
    this.emitTest({ op: 'look', program: inner.finish(look.term, { ...position, isLast: true }), negated, term: look })
  }

  private addV(term: Term, { isLast }: TermPosition): void {
    if (this.atStart) {
      this.anchored = true
      if (!isLast) this.emit({ op: 'pad', term })
    }
    this.emitTest(isLast ? { op: 'rest', term } : { op: 'run', lazy: true, term })
    this.padded = true
    this.afterV = true
  }

  private addComponent(term: TermOf<'component'>, isValue: boolean, position: TermPosition): void {
    const component = this.options.componentNamed(term.name)
    const shared = { role: { isValue, isSubject: term === this.subject }, term }
    if (component.kind === 'text') {
      const undelimited = position.undelimited || this.afterV
      this.emitTest({ op: 'text', component, repeated: position.repeated, undelimited, ...shared })
    } else if (component.kind !== 'group') {
      const use = { argument: term.argument ?? '', fields: this.options.fields }
      const refusal = term.argument === undefined ? undefined : component.refuse?.(term.argument)
      if (refusal) throw new ExpressionError(refusal, term.span)
      if (component.kind === 'lookup') this.emit({ op: 'lookup', component, use, ...shared })
      else {
        this.anchored ||= this.atStart
        this.emitTest({ op: 'piece', component, use, seeks: this.atStart, ...shared })
      }
    }
  }

  private pad(term: Term): void {
    if (!this.padded) this.emit({ op: 'pad', term })
    this.padded = true
  }

  private fork(term: Term): InstructionOf<'fork'> {
    return this.emitTest({ op: 'fork', first: this.code.length + 1, second: 0, term })
  }

  /** Emits an instruction that depends on the text at the cursor. */
  private emitTest<Emitted extends Instruction>(instruction: Emitted): Emitted {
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
