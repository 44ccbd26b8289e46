import type { Scope } from '../../../html/scope.ts'
import { counted, quote } from '../../../model/wording.ts'
import type { GroupContext } from '../../component.ts'

/** One warning for all the entries that lack what a ready-made expression needs. */
export function warnOfLeftOut(
  entries: readonly Scope[],
  lacking: 'link' | 'date' | 'name',
  { warn, page }: GroupContext,
): void {
  for (const entry of entries) page.failOn(entry, `it has no ${lacking}`)
  const [first] = entries
  if (!first) return
  const others = entries.length > 1 ? `, like ${counted(entries.length - 1, 'other entry', 'other entries')}` : ''
  const reason = `${quote(first.text)} has no ${lacking} and is left out${others}. Add one, or mark it \`parselet-ignore\``
  warn(first, `no-${lacking}`, reason)
}
