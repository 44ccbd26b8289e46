import { type CharacterSet, widthOf } from './character-set.ts'
import { FIRST_TRY, type Machine } from './machine.ts'
import type { InstructionOf } from './program.ts'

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
