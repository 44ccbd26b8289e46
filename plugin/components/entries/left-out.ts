import type { Element } from 'hast'
import type { Scope } from '../../html/scope.ts'
import { counted, quote } from '../../model/wording.ts'
import type { GroupContext } from '../component.ts'

/** Markup says that this is an entry, where a paragraph may be mere prose. */
export const isItem = (element: Element | undefined): boolean => /^(?:li|dt|dd|tr)$/.test(element?.tagName ?? '')

/** One warning for all the entries that lack what a ready-made expression needs. */
export function warnOfLeftOut(entries: readonly Scope[], lacking: 'link' | 'date', { warn }: GroupContext): void {
  const [first] = entries
  if (!first) return
  const others = entries.length > 1 ? `, like ${counted(entries.length - 1, 'other entry', 'other entries')}` : ''
  const reason = `${quote(first.text)} has no ${lacking} and is left out${others}. Add one, or mark it \`parselet-ignore\``
  warn(first, `no-${lacking}`, reason)
}
