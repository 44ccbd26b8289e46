import { isLink } from '../../../html/elements.ts'
import type { Scope } from '../../../html/scope.ts'
import { shapeOf } from '../../../model/node.ts'
import { quote } from '../../../model/wording.ts'
import type { Finding, GroupComponent, GroupContext } from '../../component.ts'
import { textFinding } from './edges.ts'
import { warnOfLeftOut } from './left-out.ts'
import { type NewsItem, newsOf } from './news-items.ts'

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

function findingOf({ whole, date, text }: NewsItem, { page, fail }: GroupContext): Finding[] {
  if (date.problem) {
    fail(whole, 'ambiguous', `${date.problem} (\`date\` in ${quote(whole.text)})`)
    return []
  }
  const children: Finding[] = [{ label: 'date', from: date.written, value: date.value }, ...textFinding('text', text)]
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
