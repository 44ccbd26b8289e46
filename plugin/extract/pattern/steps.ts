// The instructions that can match in more than one way, or that ask a component.

import type { Piece } from '../../components/component.ts'
import { attributeOf } from '../../html/reading.ts'
import { skipSpace } from '../../html/scope.ts'
import { firstIndex } from '../../model/collections.ts'
import { FIRST_TRY, type Machine } from './machine.ts'
import { type CharacterSet, type InstructionOf, VALUE, widthOf } from './program.ts'

/** Takes as few characters as may let the rest match. Asked again, it takes more. */
export function runLazily(machine: Machine, { set, next }: InstructionOf<'run'>): boolean {
  const { text, at, retry } = machine
  const known = machine.deadEndsHere()
  if (known && known.from <= at && at <= known.to) return false
  const limit = set ? text.length : machine.endFrom(at)
  const dead = known && known.from > at ? known.from : Infinity
  if (retry >= limit) return machine.giveUp(at, retry)
  const resumed = retry === FIRST_TRY ? at : retry
  const least = retry === FIRST_TRY ? at : retry + widthOf(text.codePointAt(retry) as number)
  const end = next ? next.scan(text, least, Math.min(limit, dead), true) : least
  const reach = set ? set.scan(text, resumed, end, false) : end
  machine.passOver(end - resumed)
  if (reach < end || end >= dead) return machine.giveUp(at, reach)
  machine.offer(machine.step - 1, end)
  return machine.moveTo(end)
}

/** Takes all the characters that it can. Asked again, it gives one back. */
export function runGreedily(machine: Machine, { set }: InstructionOf<'run'>): boolean {
  const { text, at, retry } = machine
  let end = at
  if (retry === FIRST_TRY) {
    const known = machine.deadEndsHere()
    if (known && known.from <= at && at <= known.to) return false
    const limit = known && known.from > at ? known.from - 1 : text.length
    end = (set as CharacterSet).scan(text, at, limit, false)
    machine.passOver(end - at)
  } else {
    // Each end that failed is noted at once, since what follows may come back to this run.
    machine.giveUp(retry, retry)
    if (retry === at) return false
    end = retry - (retry - 2 >= at ? widthOf(text.codePointAt(retry - 2) as number) : 1)
  }
  machine.offer(machine.step - 1, end)
  return machine.moveTo(end)
}

/** Asks a text component such as `#date`. Asked again, it takes the component's next shorter match. */
export function matchText(machine: Machine, instruction: InstructionOf<'text'>): boolean {
  const { text, at, from, context } = machine
  const { component, repeated, undelimited } = instruction
  if (at >= text.length || text.charCodeAt(at) <= 32) return false
  const endFrom = (offset: number): number => machine.endFrom(offset)
  const found = component.match(from.scope, at, { page: context.page, repeated, undelimited, endFrom })
  if (!found) return false
  const tried = machine.retry - FIRST_TRY
  const end = tried === 0 ? found.end : (found.shorterEnds?.[tried - 1] as number)
  if (found.shorterEnds && tried < found.shorterEnds.length) machine.offer(machine.step - 1, tried)
  const capture = machine.record(found.contentStart ?? at, Math.min(found.contentEnd ?? end, end), instruction.role)
  capture.value = tried === 0 ? found.value : (found.shorterValue ?? found.value)
  capture.problem = found.problem
  machine.passOver(found.end - at)
  return machine.moveTo(end)
}

/** Takes the next of a scope's pieces. Asked again, it takes the one after. */
export function takePiece(machine: Machine, instruction: InstructionOf<'piece'>, siblings: readonly Piece[]): boolean {
  const index = machine.retry === FIRST_TRY ? firstAhead(siblings, machine.at, machine.nextMark) : machine.retry + 1
  if (index >= siblings.length) return false
  const piece = siblings[index] as Piece
  if (instruction.seeks) machine.start = piece.start
  else if (piece.start > skipSpace(machine.text, machine.at)) return false
  if (index + 1 < siblings.length && !machine.isAtLastStep) machine.offer(machine.step - 1, index)
  const capture = machine.record(piece.start, piece.end, instruction.role)
  capture.content = piece.content()
  // A table's rows and columns are read anew, and spans can make them far longer than the page.
  if (capture.content.reading !== machine.from.scope.reading) machine.passOver(capture.content.text.length)
  capture.entry = { piece, siblings, outer: machine.from.entry }
  machine.nextMark = piece.after
  return machine.moveTo(piece.end)
}

function firstAhead(pieces: readonly Piece[], at: number, nextMark: number): number {
  return firstIndex(0, pieces.length, (index) => {
    const { order, start } = pieces[index] as Piece
    return order >= nextMark && start >= at
  })
}

/** Asks a component such as `#field`, and leaves the cursor where it is. */
export function lookUp(machine: Machine, instruction: InstructionOf<'lookup'>): boolean {
  const { at, nextMark, from, context } = machine
  const position = { scope: from.scope, entry: from.entry, at, nextMark }
  const found = instruction.component.lookUp(position, context.page, instruction.use)
  if (found === undefined) return false
  const capture = machine.record(at, at, instruction.role)
  if (typeof found === 'string') capture.problem = found
  else capture.content = found
  return true
}

/** Reads the element matched last, else the scope's own. */
export function readAttribute(machine: Machine, { attribute }: InstructionOf<'attr'>): boolean {
  let source = machine.captures
  while (source && !source.content) source = source.previous
  const content = source?.content ?? machine.from.scope
  const element = source?.entry?.piece.element ?? content.element
  const value = element && attributeOf(element, attribute, machine.context.page)
  if (value === undefined) return false
  const capture = machine.record(machine.at, machine.at, VALUE)
  capture.value = value
  capture.content = content
  return true
}
