import { shapeOf } from '../../../model/node.ts'
import type { Finding, GroupComponent } from '../../component.ts'
import { remainder } from '../entries/edges.ts'
import { newsOf } from '../news/items.ts'

/** `#event-items`: each event of a schedule. */
export const eventItems: GroupComponent = {
  kind: 'group',
  fields: [
    shapeOf('event', {
      kind: 'event',
      repeats: true,
      fields: ['date', 'end', 'time', 'title', 'speaker', 'affiliation', 'place', 'url', 'section'].map((label) =>
        shapeOf(label, { repeats: label === 'speaker' }),
      ),
    }),
  ],
  read: (scope, { page }) =>
    newsOf(scope, page)
      .items.filter(({ date }) => !date.problem)
      .map(({ whole, date, written, text }) => {
        const children: Finding[] = [{ label: 'date', from: written, value: date.value as string }]
        const parts = text.flatMap((rest) =>
          Array.from(rest.text.matchAll(/.+/g), (line) => remainder(rest, line.index, line.index + line[0].length)),
        )
        for (const [index, label] of ['title', 'speaker', 'place'].entries())
          if (parts[index]) children.push({ label, from: parts[index] })
        return { label: 'event', from: whole, children }
      }),
}
