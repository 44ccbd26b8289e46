import { once } from '../model/lazy.ts'
import type { RelatedPlace } from '../model/message.ts'
import { NOWHERE } from '../model/origin.ts'
import { quote } from '../model/wording.ts'
import type { View } from '../query/view.ts'
import { NearMisses } from './near-miss.ts'
import { listAround, type Records } from './records.ts'
import { type Breach, relatedTo } from './violation.ts'

/** Pairs each record with the first of `others` that has its key, and lets `judge` find fault with the result. */
function join(
  records: Records,
  others: ReadonlyMap<string, View>,
  judge: (record: View, key: string, partner: View | undefined) => Breach | undefined,
): Breach[] {
  const breaches: Breach[] = []
  for (const record of records.views) {
    const key = records.keyOf(record)
    const breach = key === undefined ? records.keyless(record) : judge(record, key, others.get(key))
    if (breach) breaches.push(breach)
  }
  return breaches
}

/** `in`, and one direction of `sameAs`. */
export function missingFrom(target: Records, records: Records): Breach[] {
  const listed = target.byKey()
  const nearMisses = once(() => new NearMisses(listed))
  const list = once(() => placeOfList(target))
  const { description } = target
  return join(records, listed, (record, key, partner) => {
    if (partner) return undefined
    const nearKey = nearMisses().of(key)
    const near = nearKey === undefined ? undefined : listed.get(nearKey)
    const nearMiss = near && target.spellingOf(near)
    const hint = nearMiss ? `. Did you mean ${quote(nearMiss)}?` : ''
    const related = near ? [relatedTo('nearly the same as', near), ...list()] : list()
    return records.breach(record, (name) => `Expected ${name} to be in ${description}${hint}`, { related, nearMiss })
  })
}

/** `notIn`. */
export function foundIn(target: Records, records: Records): Breach[] {
  return join(records, target.byKey(), (record, _, partner) => {
    const related = partner && [relatedTo('found here', partner)]
    return (
      related && records.breach(record, (name) => `Expected ${name} not to be in ${target.description}`, { related })
    )
  })
}

/** Where a missing record belongs, if that is one page. */
function placeOfList({ views, snapshot, selection }: Records): RelatedPlace[] {
  const [first] = views
  if (first) {
    // A layout may hold the annotation, but the entries are written in the page.
    const places = [listAround(first), first].map((view) => relatedTo('missing from this list', view))
    const own = places.find(({ place }) => place.file === first.page.rendering.file)
    return first.page === views.at(-1)?.page ? (own ? [own] : places.slice(0, 1)) : []
  }
  const [page, another] = snapshot.pagesOf(selection)
  if (!page || another) return []
  return [{ label: 'missing from this page', place: page.rendering.locate(page.data[0]?.origin ?? NOWHERE) }]
}
