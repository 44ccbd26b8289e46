import type { Scope } from '../html/scope.ts'
import type { Range } from '../model/origin.ts'

/** The scope is an entry of a list, and has a list inside. */
export function hasInnerList({ element, reading, firstMark, lastMark }: Scope): boolean {
  if (element?.tagName !== 'li' && element?.tagName !== 'dd') return false
  for (let index = firstMark; index < lastMark; index++) {
    if (reading.marks[index]?.element.tagName === 'li') return true
  }
  return false
}

/** The first inner item that no pattern has touched. */
export function unreadInnerItem(scope: Scope, matched: readonly Range[]): Scope | undefined {
  const ranges = matched.filter(({ start, end }) => end > start).sort((a, b) => a.start - b.start)
  let next = 0
  const item = scope.marks.find((mark) => {
    if (mark.element.tagName !== 'li' || mark.start === mark.end) return false
    while ((ranges[next]?.end ?? Infinity) <= scope.startOf(mark)) next++
    return (ranges[next]?.start ?? Infinity) >= scope.endOf(mark)
  })
  return item && scope.inside(item)
}
