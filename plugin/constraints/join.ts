// The demands that compare two selections: `in`, `sameAs` and `notIn`.
import { kindOf } from '../identity/kinds.ts'
import { similarity, squashed } from '../identity/text.ts'
import { flatMapped, groupBy } from '../model/collections.ts'
import { once } from '../model/lazy.ts'
import type { Message, RelatedPlace } from '../model/message.ts'
import { NOWHERE } from '../model/origin.ts'
import { counted, quote } from '../model/wording.ts'
import { listOf } from '../query/options.ts'
import { hasIdentity } from '../query/selector.ts'
import type { View } from '../query/view.ts'
import { areDifferentWorks, joinedWorksWarning } from '../query/warnings.ts'
import { listAround, type Records } from './records.ts'
import { type Breach, relatedTo } from './violation.ts'

/** Of many records with one key, only this many are compared with each other, which keeps the work linear. */
const MOST_COMPARED = 20

/** Whether a record is compared with the target's by identity. Otherwise keys are compared as text. */
const meetsItsKind = (record: View, records: Records, target: Records): boolean =>
  records.goesByIdentity(record) && (target.views.length === 0 || target.kinds().has(kindOf(record.node)))

/** A record of the target that matches this one. It is undefined if there is none, and null if the key is missing. */
export function partnerIn(target: Records, records: Records, record: View): View | undefined | null {
  if (meetsItsKind(record, records, target)) return target.withKey().get(records.keyOf(record) ?? '')?.[0]
  const keys = records.textKeysOf(record)
  for (const key of keys) {
    const partner = target.withTextKey().get(key)?.[0]
    if (partner) return partner
  }
  return keys.length === 0 ? null : undefined
}

/** A record of the target that resembles a missing one. */
interface Resemblance {
  readonly view: View
  /** What tells the two apart, if the matcher knows. */
  readonly reason?: string
  /** Both are right as they stand, as a conference paper and its journal version are. */
  readonly isOtherWork?: boolean
  /** The missing record could be this one or another, so it is not surely missing. */
  readonly mayBeIt?: boolean
}

/** `in`, and one direction of `sameAs`. */
export function missingFrom(target: Records, records: Records): Breach[] {
  const resemblanceOf = resemblances(target, records)
  const list = once(() => placeOfList(target))
  return flatMapped(records.views, (record) => {
    const partner = partnerIn(target, records, record)
    if (partner !== undefined) return partner ? [] : [records.keyless(record)]
    const near = resemblanceOf(record)
    if (near?.mayBeIt) return []
    const nearMiss = near && !near.isOtherWork ? target.spellingOf(near.view) : undefined
    const isSpeltAlike = nearMiss === records.spellingOf(record)
    const hint = near?.isOtherWork
      ? `. A similar one there is not it: ${near.reason}`
      : nearMiss &&
        (isSpeltAlike ? `. It has one that may be the same (${near?.reason})` : `. Did you mean ${quote(nearMiss)}?`)
    const related = near
      ? [relatedTo(near.isOtherWork ? 'similar to' : 'nearly the same as', near.view), ...list()]
      : list()
    const breach = records.breach(record, (name) => `Expected ${name} to be in ${target.description}${hint ?? ''}`)
    return [{ ...breach, related, nearMiss, causeKey: `${target.description} lacks ${breach.key}` }]
  })
}

/** Finds the record that a missing one was probably meant to be: by the matcher, or else by the spelling of its key. */
function resemblances(target: Records, records: Records): (record: View) => Resemblance | undefined {
  const { snapshot } = target
  const byMatcher = (record: View): Resemblance | undefined => {
    const identity = snapshot.identityOf(record)
    const copy = identity && target.withIdentity().get(identity)?.[0]
    if (copy) return { view: copy, reason: identity.reason }
    for (const { node, reason, standing } of identity?.near ?? []) {
      const view = target.withIdentity().get(snapshot.identities.of(node))?.[0]
      const mayBeIt = standing === 'candidate' && records.goesByIdentity(record)
      if (view) return { view, reason, isOtherWork: standing === 'other', mayBeIt }
    }
    return undefined
  }
  const bySpelling = (record: View): Resemblance | undefined => {
    const near = records
      .textKeysOf(record)
      .map((key) => target.nearMisses().of(key))
      .find(Boolean)
    const view = near === undefined ? undefined : target.withTextKey().get(near)?.[0]
    return view && { view }
  }
  return (record) =>
    records.goesByIdentity(record)
      ? (byMatcher(record) ?? bySpelling(record))
      : (bySpelling(record) ?? byMatcher(record))
}

/** `notIn`. */
export function foundIn(target: Records, records: Records): Breach[] {
  return flatMapped(records.views, (record) => {
    const partner = partnerIn(target, records, record)
    if (!partner) return partner === null ? [records.keyless(record)] : []
    const breach = records.breach(record, (name) => `Expected ${name} not to be in ${target.description}`)
    return [{ ...breach, related: [relatedTo('found here', partner)], causeKey: breach.key }]
  })
}

/** For `sameAs`: the records that share their key with others, where the target has fewer with that key. */
export function surplusOver(target: Records, records: Records): Breach[] {
  const perPage = once(() => groupBy(records.views, ({ page }) => page))
  const standsAlone = ({ page }: View): boolean => perPage().get(page)?.length === 1
  return flatMapped([...records.withKey()], ([key, group]) => {
    const partners = target.withKey().get(key) ?? []
    if (partners.length === 0 || group.length <= partners.length || records.kinds().size > 0) return []
    // Several pages may each list one thing. Two entries of one list are two things, and so are two pages with one
    // record each.
    const lists = group.every(standsAlone)
      ? [withoutRepeats(group, ({ node }) => node.text)]
      : [...groupBy(group, (record) => listAround(record).node).values()]
    const things = lists
      .map((list) => withoutRepeats(list, (record) => (hasIdentity(record) ? records.snapshot.keyOf(record) : record)))
      .reduce((most, list) => (list.length > most.length ? list : most))
    const related = [relatedTo('one with this key', partners[0] as View)]
    const reasonFor = (name: string): string =>
      `Expected ${name} to be in ${target.description} ${things.length} times, not ${partners.length === 1 ? 'once' : counted(partners.length, 'time')}`
    return leastLike(things, partners).map((record) => records.breach(record, reasonFor, { related }))
  })
}

const withoutRepeats = (records: readonly View[], keyOf: (record: View) => unknown): View[] =>
  Array.from(groupBy(records, keyOf).values(), ([first]) => first)

/** The records that are left when each partner has taken one. Those whose text is most like a partner's are taken. */
function leastLike(records: readonly View[], partners: readonly View[]): View[] {
  const texts = partners.slice(0, MOST_COMPARED).map(({ node }) => squashed(node.text))
  const likenessOf = ({ node }: View): number => Math.max(...texts.map((text) => similarity(text, squashed(node.text))))
  const ranked = records
    .map((record) => ({ record, likeness: likenessOf(record) }))
    .sort((a, b) => b.likeness - a.likeness)
  return ranked.slice(partners.length).map(({ record }) => record)
}

/** A warning if `key: 'title'` lets a paper pass, although the target has only another work with its title. */
export function titleKeyWarning(name: string, target: Records, records: Records): Message[] {
  if (![records, target].every(({ key }) => listOf(key).includes('title'))) return []
  const { snapshot } = records
  const pairs = flatMapped(records.views, (record) => {
    const partners = hasIdentity(record)
      ? target
          .withKey()
          .get(records.keyOf(record) ?? '')
          ?.slice(0, MOST_COMPARED)
      : undefined
    const isLacking = partners?.every((partner) => areDifferentWorks(snapshot, record, partner))
    return isLacking ? [[record, partners?.[0] as View] as const] : []
  })
  const fault = `constraints.${name}: Its key takes different works for one, so that a missing one passes`
  return joinedWorksWarning(snapshot, pairs, name, fault, 'Leave out `key`, to compare them as `distinct: true` does')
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
