import { isLink } from '../../../html/elements.ts'
import type { Scope } from '../../../html/scope.ts'
import { shapeOf } from '../../../model/page.ts'
import { quote } from '../../../model/wording.ts'
import type { Finding, GroupComponent, GroupContext } from '../../component.ts'
import type { DateMatch } from '../../exact/values/date.ts'
import { textFinding, warnOfLeftOut } from '../entries/edges.ts'
import { type NewsItem, newsOf } from './items.ts'

/** `#news-items`: each dated item of a news list. */
export const newsItems: GroupComponent = {
  kind: 'group',
  fields: [
    shapeOf('item', { kind: 'item', repeats: true, fields: ['date', 'text', 'url'].map((label) => shapeOf(label)) }),
  ],
  read(scope, context) {
    const { items, undated } = newsOf(scope, context.page)
    warnOfLeftOut(undated, 'date', context)
    return items.flatMap((item) => findingOf(item, context))
  },
}

function findingOf({ whole, date, written, text }: NewsItem, context: GroupContext): Finding[] {
  const { page } = context
  if (!acceptDate(date, whole, context)) return []
  const children: Finding[] = [{ label: 'date', from: written, value: date.value }, ...textFinding('text', text)]
  const link = linkIn(whole)
  if (link?.element)
    children.push({ label: 'url', from: link, value: page.resolveUrl(`${link.element.properties.href}`) })
  return [{ label: 'item', from: whole, children }]
}

function linkIn(entry: Scope): Scope | undefined {
  if (entry.element && isLink(entry.element)) return entry
  const link = entry.marks.find(({ element }) => isLink(element))
  return link && entry.inside(link)
}

/** Whether a record's date can be used. One that cannot is an error, and a mistyped one draws a warning. */
export function acceptDate(
  date: DateMatch,
  entry: Scope,
  { warn, fail }: Pick<GroupContext, 'warn' | 'fail'>,
): date is DateMatch & { readonly value: string } {
  if (date.problem) fail(entry, 'ambiguous', `${date.problem} (\`date\` in ${quote(entry.text)})`)
  else if (date.slip) warn(entry, 'mistyped-date', date.slip)
  return date.value !== undefined
}
