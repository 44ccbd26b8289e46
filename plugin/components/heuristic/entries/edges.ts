import type { Scope } from '../../../html/scope.ts'
import { counted, quote } from '../../../model/wording.ts'
import type { Finding, GroupContext } from '../../component.ts'

const SEPARATORS = '\\s\\-‐‑‒–—―−－ー・･•·:：;；,，、|｜/／…‥→⇒>＞~〜～*＊=＝'
const LEADING = new RegExp(`^(?:[${SEPARATORS}。)）\\]］】」』”〕]|[.．](?![a-z\\d]))+`, 'iu')
const TRAILING = new RegExp(`[${SEPARATORS.replace('ー', '').replace('/', '')}(（\\[［【「『“〔]`, 'u')

/** Part of an entry, less the punctuation that joined it to what was cut away. */
export function remainder(scope: Scope, start: number, end: number): Scope {
  const from = start === 0 ? 0 : start + (LEADING.exec(scope.text.slice(start, end))?.[0].length ?? 0)
  let to = end
  while (end < scope.text.length && to > from && TRAILING.test(scope.text[to - 1] as string)) to--
  return scope.slice(from, to)
}

const MARKER = /^(?:[([（［]?[\d０-９]{1,3}(?:[)\]）］]|[.．](?![\d０-９]))|[・･•·●○■□◆◇▶►▼★☆※*＊→»>-])\s*/

/** The length of the bullet or number that an entry opens with, where its author typed one. */
export const markerLength = (text: string): number => MARKER.exec(text)?.[0].length ?? 0

/** One node for parts of an entry, if there are any. It points at the longest. */
export function textFinding(label: string, parts: readonly Scope[]): Finding[] {
  const [from] = parts.toSorted((a, b) => b.text.length - a.text.length)
  return from ? [{ label, from, value: parts.map(({ value }) => value).join(' ') }] : []
}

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
