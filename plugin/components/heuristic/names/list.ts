import { easternNames } from './eastern.ts'
import { FIT, fitAfter, fitOfEnd, isOneALine } from './fit.ts'
import { gapAfter, skipLeaders } from './gaps.ts'
import type { KnownNames } from './known.ts'
import { endAt, matchesAt, type Name, type People } from './name.ts'
import { oddNameAt, surnamesAt } from './odd.ts'
import { westernNames } from './western.ts'

export interface ListOptions {
  readonly known: KnownNames
  /** No name that begins at an offset goes past this. */
  limitFrom(at: number): number
  /** Stop after so many names. */
  readonly most?: number
  /** Let a body, or something misspelt, stand among the names. */
  readonly lenient?: boolean
}

/** A list that has fallen this far behind the best one is not read any further. */
const HOPELESS = 4.5

const EASTERN =
  /[\u2e80-\u2fdf\u3005-\u30ff\u3400-\u9fff\uac00-\ud7a3\ud840-\ud87f\uf900-\ufaff\uff66-\uff9f]|(?:[A-ZＡ-Ｚ][.．・] ?){1,3}[ァ-ヺ]/y
const SPEAKER = /[○◯〇◎]/
const MISTYPED_COMMA =
  /\. ?(?=(?:\p{Lu}\. ?){1,3}\p{Lu}\p{Ll}+[, ]|\p{sc=Han}{1,3} ?\p{sc=Han}{1,3}[,、]|\p{Lu}\p{Ll}+ \p{Lu}\p{L}{0,20}(?:,| and) \p{Lu})/uy

/** Every way to read a list of people from an offset: for each place where one can end, the likeliest. */
export function peopleAt(text: string, start: number, options: ListOptions): People[] {
  const surnames = options.lenient ? surnamesAt(text, start) : undefined
  if (surnames) return stepsOf(surnames)
  const lists = extended(undefined, text, start, options).sort(byEnd)
  let best = Number.NEGATIVE_INFINITY
  for (let index = 0; index < lists.length; index++) {
    const list = lists[index] as People
    best = Math.max(best, list.belief)
    const next =
      list.count === options.most || list.belief < Math.max(best, 0) - HOPELESS
        ? undefined
        : nextAfter(list, text, options)
    if (next === undefined) continue
    for (const longer of extended(list, text, next, options)) insert(lists, longer, index + 1)
  }
  return lists
}

/** Where the name after a list could begin. */
function nextAfter(list: People, text: string, { lenient }: ListOptions): number | undefined {
  const { gap, count } = list
  if (!lenient) return gap.next
  // In a citation, a line that ends without a separator ends the names.
  if (gap.isBare && text[gap.end] === '\n') return isOneALine(list, text) ? gap.next : undefined
  if (gap.next !== undefined) return gap.next
  const afterPeriod = count > 1 || list.belief >= 1.5 ? endAt(MISTYPED_COMMA, text, gap.end) : gap.end
  return afterPeriod > gap.end ? afterPeriod : undefined
}

/** The list with the highest belief; of equals, the longest. */
export function likeliest(lists: readonly People[]): People | undefined {
  let best: People | undefined
  for (const list of lists) if (!best || list.belief >= best.belief) best = list
  return best
}

/** A list as it stood after each of its names, first to last. */
export function stepsOf(people: People): People[] {
  const steps: People[] = []
  for (let step: People | undefined = people; step; step = step.before) steps.push(step)
  return steps.reverse()
}

const byEnd = (a: People, b: People): number => a.name.end - b.name.end

function insert(lists: People[], list: People, from: number): void {
  let index = from
  while (index < lists.length && byEnd(lists[index] as People, list) < 0) index++
  const rival = lists[index]
  if (!rival || byEnd(rival, list) > 0) lists.splice(index, 0, list)
  else if (list.belief > rival.belief) lists[index] = list
}

function extended(before: People | undefined, text: string, at: number, options: ListOptions): People[] {
  const start = skipLeaders(text, at)
  const limit = options.limitFrom(start)
  const vouched = start > at && SPEAKER.test(text.charAt(at)) ? FIT.speaker : 0
  const lists: People[] = []
  const add = (name: Name): void => {
    const gap = gapAfter(text, name.end)
    const fit =
      (name.end + 1 >= limit ? 0 : fitOfEnd(name, gap, text, before?.gap.isLast === true)) +
      (before ? fitAfter(before, name, text) : 0)
    const belief = (before?.belief ?? 0) + name.belief + vouched + fit
    lists.push({ name, gap, before, count: (before?.count ?? 0) + 1, belief })
  }
  const read = matchesAt(EASTERN, text, start) ? easternNames : westernNames
  for (const name of read(text, start, limit, options.known)) add(name)

  const knownEnd = start + options.known.lengthAt(text, start)
  if (knownEnd > start && lists.every(({ name }) => name.end < knownEnd))
    add({ start, end: knownEnd, form: 'full', belief: 3 })
  const floor = before?.belief ?? 0
  const isAfterSeparator = !before || (before.gap.next !== undefined && !before.gap.isBare)
  if (options.lenient && isAfterSeparator && !lists.some(({ belief }) => belief > floor)) {
    const odd = oddNameAt(text, start, before === undefined)
    if (odd && odd.end <= limit) add(odd)
  }
  return lists
}

const GOES_ON = /[.．] ?[\p{L}\d"“「『]|[.．]\n|[.．]$/uy

/** Where a name ends if the dot of its last initial is taken as a full stop: `Sarro P, Tasko M. Title`. */
export function endOfName({ name, before }: People, text: string): number {
  const dot = name.end - 1
  const isStop =
    name.form === 'compact' &&
    endAt(GOES_ON, text, dot) > dot &&
    !text.slice(name.start, dot).includes('.') &&
    !/^ (?:and|&) /.test(text.slice(name.end, name.end + 5)) &&
    text[(before?.name.end ?? 0) - 1] !== '.'
  return isStop ? dot : name.end
}
