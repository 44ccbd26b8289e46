// Images and links without text have no line of their own. This gives each the line that a reader would.

import { isLink } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { type Line, textHolderOf } from './lines.ts'

/** For each line's index, its images and links. */
export function imagesAndLinksOf(lines: readonly Line[], scope: Scope): Mark[][] {
  const marks = lines.map((): Mark[] => [])
  let at = 0
  for (const mark of scope.marks) {
    if (mark.element.tagName !== 'img' && !isLink(mark.element)) continue
    const start = scope.startOf(mark)
    while (at < lines.length - 1 && (lines[at] as Line).end < start) at++
    const [line, before] = [lines[at], lines[at - 1]]
    // The lines of a menu are missing, and so what stands beside them belongs to no line.
    if (before && start <= before.end + 2 && closesLine(mark)) marks[at - 1]?.push(mark)
    else if (line && line.start <= start && start <= line.end) marks[at]?.push(mark)
  }
  return marks
}

/** An icon closes the text before it. A portrait opens the text after it, unless its box ends first. */
function closesLine(mark: Mark): boolean {
  const holder = textHolderOf(mark)
  if (mark.end > mark.start || (holder && holder.start >= mark.start)) return false
  return (holder !== undefined && holder.end <= mark.start) || isIcon(mark)
}

/** Whether an image, or a link without text, is a small symbol and no photograph. */
export function isIcon({ element }: Mark): boolean {
  const image = [element, ...element.children].find((node) => node.type === 'element' && node.tagName === 'img')
  if (image?.type !== 'element') return true
  const { width, height, src } = image.properties
  return Number(width ?? height) <= 32 || /icon|logo|spacer|bullet|mail|\.svg$/i.test(String(src))
}
