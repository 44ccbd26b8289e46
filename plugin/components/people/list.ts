import { easternNames } from './eastern.ts'
import { type Gap, gapAfter, skipLeaders } from './gaps.ts'
import type { KnownNames } from './known.ts'
import { endAt, type Name, textAt } from './name.ts'
import { westernNames } from './western.ts'

/** One way to read a list of people: its last name, and the list before that. */
export interface People {
  readonly name: Name
  readonly gap: Gap
  readonly before: People | undefined
  readonly count: number
  /** The belief in each name, and in how well it fits the one before, summed. */
  readonly belief: number
}

export interface ListOptions {
  readonly known: KnownNames
  /** No name that begins at an offset goes past this. */
  limitFrom(at: number): number
  /** Stop after so many names. */
  readonly most?: number
  /** Let a body, or something misspelt, stand among the names. */
  readonly lenient?: boolean
}

const FIT = {
  speaker: 1.5,
  runsOn: -3.5,
  afterAnd: 1,
  pastTheLast: -3,
  otherForm: -1.25,
  noSeparator: -3,
  otherSeparator: -1,
}
/** A list that has fallen this far behind the best one is not read any further. */
const HOPELESS = 4.5

const EASTERN =
  /[\u3005-\u30ff\u3400-\u9fff\uac00-\ud7a3\ud840-\ud87f\uf900-\ufaff\uff66-\uff9f]|[A-ZＡ-Ｚ][.．・] ?[ァ-ヺA-Z][・ァ-ヺー]/y
const SPEAKER = /[○◯〇◎]/
/** The next name in `Quill O Sarro PK Tasko M`. */
const COMPACT = / \p{Lu}\p{Ll}+ \p{Lu}{1,3}(?:[.,]| \p{Lu}\p{Ll}+ \p{Lu}{1,3}\b)/uy
const CHUNK = /\p{L}(?:(?! and | & )[^,，、;；:：.．。()（）"“「『\n\d]){1,60}/uy
const BODY =
  /(?:Collaboration|Consortium|Group|Team|Committee|Investigators|Network|Project|Initiative|委員会|研究所|センター|グループ|チーム|課題組|课题组)$/

/** Every way to read a list of people from an offset: for each place where one can end, the likeliest. */
export function peopleAt(text: string, start: number, options: ListOptions): People[] {
  const lists = extended(undefined, text, start, options).sort(byEnd)
  let best = Number.NEGATIVE_INFINITY
  for (let index = 0; index < lists.length; index++) {
    const list = lists[index] as People
    best = Math.max(best, list.belief)
    if (list.gap.next === undefined || list.count === options.most || list.belief < Math.max(best, 0) - HOPELESS)
      continue
    // In a citation, a line that ends without a separator ends the names.
    if (options.lenient && list.gap.isBare && text[list.gap.end] === '\n') continue
    for (const longer of extended(list, text, list.gap.next, options)) insert(lists, longer, index + 1)
  }
  return lists
}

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
    const isClean = gap.isClean || name.end + 1 >= limit || (gap.isBare && spaceMaySeparate(name, text))
    const belief =
      (before?.belief ?? 0) +
      name.belief +
      vouched +
      (isClean ? 0 : FIT.runsOn) +
      (before ? fit(before, name, text) : 0)
    lists.push({ name, gap, before, count: (before?.count ?? 0) + 1, belief })
  }
  const read = endAt(EASTERN, text, start) > start ? easternNames : westernNames
  for (const name of read(text, start, limit, options.known)) add(name)

  const knownEnd = start + options.known.lengthAt(text, start)
  if (knownEnd > start && lists.every(({ name }) => name.end < knownEnd))
    add({ start, end: knownEnd, form: 'full', belief: 3 })
  if (options.lenient && before && !before.gap.isBare && !lists.some(({ belief }) => belief > before.belief)) {
    const chunk = textAt(CHUNK, text, start).trimEnd()
    const end = start + chunk.length
    if (end > start && end <= limit) add({ start, end, form: 'other', belief: BODY.test(chunk) ? -0.5 : -3 })
  }
  return lists
}

/** Between Japanese names a space is a separator like any other. */
const spaceMaySeparate = ({ form, end }: Name, text: string): boolean =>
  form === 'eastern' ? !/[가-힣]/.test(text.charAt(end - 1)) : form === 'compact' && endAt(COMPACT, text, end) > end

function fit(before: People, name: Name, text: string): number {
  const { gap, before: earlier } = before
  let belief = gap.isLast ? FIT.afterAnd : earlier?.gap.isLast ? FIT.pastTheLast : 0
  if (gap.isBare)
    belief +=
      isSpacedList(before, name) || (name.form === 'compact' && spaceMaySeparate(before.name, text))
        ? 0
        : FIT.noSeparator
  else if (earlier && !gap.isLast && separatorOf(earlier, text) !== separatorOf(before, text))
    belief += FIT.otherSeparator
  // A list that began with given names first does not turn them round later.
  if (name.form === 'inverted' && before.count > 1 && before.name.form === 'full') belief += 2 * FIT.otherForm
  return belief + (mayFollow(before, name) ? 0 : FIT.otherForm)
}

const isSpacedList = ({ name, gap, before }: People, next: Name): boolean =>
  name.form === 'eastern' &&
  next.form === 'eastern' &&
  next.belief > 1 &&
  name.end - name.start + next.end - next.start > 5 &&
  (gap.end > name.end || (before?.gap.isBare ?? true))

const separatorOf = ({ gap }: People, text: string): boolean => /[;；・]/.test(text.charAt(gap.end))

/** A list keeps to one form, except that only its first name may be inverted, and that scripts may mix. */
function mayFollow({ name: previous, count, gap }: People, { form }: Name): boolean {
  if (form === previous.form || form === 'other' || previous.form === 'other') return true
  if (form === 'lone') return false
  if (previous.form === 'lone') return count > 1
  return (
    previous.form === 'eastern' || (previous.form === 'inverted' && count === 1 && (gap.isLast || form === 'initials'))
  )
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
