import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { dateAt } from '../../exact/values/date.ts'
import { type Block, firstIn, isItem, isList, joined, textBlock, wholeOf } from './blocks.ts'
import { datingOf, hasDay } from './dating.ts'
import { lookOf } from './likeness.ts'
import { linesOf } from './paragraphs.ts'

/** An entry in which several lines open with a date holds several items. In a list item, every line must. */
export function datedLines(scope: Scope, entry: Block, lang: string): Block[] {
  const content = entry.content()
  const lines = linesOf(scope, entry, '\n')
  if (lines.length === 1) return isItem(entry.element) ? [entry] : atDateElements(scope, entry, lang)
  const datings = lines.map((line) => datingOf(line.content(), lang))
  const dates = datings.filter((date) => date?.leads)
  const daysAlone = [...lines.keys()].filter((at) => datings[at]?.rest.length === 0 && hasDay(datings[at]))
  // Where days have lines to themselves, a line that only begins with one is part of the text.
  if (daysAlone[0] === 0 && !isItem(entry.element))
    return daysAlone.length > 1
      ? daysAlone.map((at, index) => joined(scope, lines.slice(at, daysAlone[index + 1])))
      : [entry]
  const isPlainItem = isItem(entry.element) && !firstIn(content, wholeOf(content), isList)
  const isSplit = isPlainItem
    ? dates.length === lines.length && dates.every((date) => date?.rest.length)
    : dates.length > 1 && (dates.length * 3 >= lines.length || !datingOf(content, lang)?.leads)
  return isSplit && lines.length > 1 ? lines : [entry]
}

/** Where a style sheet makes the lines, only like elements around the dates tell the items apart. */
function atDateElements(scope: Scope, entry: Block, lang: string): Block[] {
  const content = entry.content()
  const dates = content.marks.filter((mark) => {
    const written = content.text.slice(content.startOf(mark), content.endOf(mark))
    return dateAt(written, 0, lang)?.end === written.length && written.length > 5
  })
  const alike = dates.filter(
    (mark, index) => lookOf(mark) === lookOf(dates[0] as Mark) && mark.start !== dates[index - 1]?.start,
  )
  if (alike.length < 2 || content.reading !== scope.reading || content.startOf(alike[0] as Mark) > 0) return [entry]
  return alike.map((mark, index) => {
    const next = alike[index + 1]
    const [end, after] = next ? [scope.startOf(next), next.index] : [entry.end, entry.after]
    return textBlock(scope, { start: scope.startOf(mark), end, order: mark.index, after })
  })
}
