import { isLink } from '../../../html/elements.ts'
import type { Scope } from '../../../html/scope.ts'
import { shapeOf } from '../../../model/node.ts'
import type { Finding, GroupComponent, PageContext } from '../../component.ts'
import { remainder } from '../entries/edges.ts'
import { entriesOf } from '../entries/finder.ts'

/** `#person-items`: each person of a members page. */
export const personItems: GroupComponent = {
  kind: 'group',
  fields: [
    shapeOf('person', {
      kind: 'person',
      repeats: true,
      fields: ['name', 'otherName', 'role', 'affiliation', 'email', 'url', 'image', 'section'].map((label) =>
        shapeOf(label, { repeats: label === 'otherName' }),
      ),
    }),
  ],
  read: (scope, { page }) =>
    entriesOf(scope, page).map((entry) => {
      const section = entry.section ?? page.headingAbove(scope, { at: 0, nextMark: entry.order + 1 })
      const children = fieldsOf(entry.content(), page)
      if (section?.text) children.push({ label: 'section', from: section })
      return { label: 'person', from: entry.content(), children }
    }),
}

function fieldsOf(entry: Scope, page: PageContext): Finding[] {
  const fields: Finding[] = []
  for (const part of entry.text.matchAll(/[^\n,、(（)）]+/g)) {
    const from = remainder(entry, part.index, part.index + part[0].length)
    const isOtherName = fields.length === 1 && /^[ぁ-鿿]/.test(entry.text) !== /^[ぁ-鿿]/.test(from.text)
    const label = from.text.includes('@') ? 'email' : fields.length === 0 ? 'name' : isOtherName ? 'otherName' : 'role'
    if (from.text && fields.every((field) => field.label !== label)) fields.push({ label, from })
  }
  const link = entry.marks.find(({ element }) => isLink(element))
  if (link) fields.push({ label: 'url', from: entry, value: page.resolveUrl(`${link.element.properties.href}`) })
  return fields
}
