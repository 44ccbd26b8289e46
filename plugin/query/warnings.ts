// The warnings about a site's named queries, its roster and its overrides.
import { normalKey } from '../data/key.ts'
import { kindOf, nameOf } from '../identity/kinds.ts'
import { Message, type MessageFields, type RelatedPlace } from '../model/message.ts'
import { placeOf } from '../model/origin.ts'
import type { DataNode } from '../model/page.ts'
import { counted, quote } from '../model/wording.ts'
import { Arrangement, givenKeyOf } from './arrangement.ts'
import { keptCopyOf } from './merge.ts'
import { queryMistakes } from './mistakes.ts'
import { isListOfPeople, type Query, type RecordQuery, spelledOut, type XQueryQuery, xpathsOf } from './options.ts'
import type { Snapshot } from './snapshot.ts'
import type { View } from './view.ts'

const warning = (fields: MessageFields): Message => new Message({ ...fields, severity: 'warning' })

/** Each of these would otherwise give a wrong or empty page in silence. */
export const queryWarnings = (snapshot: Snapshot): Message[] => [
  ...Object.entries(snapshot.queries).flatMap(([name, query]) => warningsOfQuery(snapshot, query, `queries.${name}`)),
  ...identityWarnings(snapshot),
]

/** The warnings about the options `people` and `identity`. */
export function identityWarnings(snapshot: Snapshot): Message[] {
  const overrides = snapshot.options.identity ? snapshot.identities.overrideMistakes() : []
  return [...rosterWarnings(snapshot), ...overrides.map((reason) => warning({ rule: 'identity', reason }))]
}

function warningsOfQuery(snapshot: Snapshot, given: Query, where: string): Message[] {
  const mistakes = queryMistakes(snapshot, given)
  const query = spelledOut(given)
  if (mistakes.length > 0 || 'xquery' in query) {
    return mistakes.map((mistake) => warning({ rule: 'query', reason: `${where}: ${mistake}` }))
  }
  return [...keyWarnings(snapshot, query, where), ...yearlessWarnings(snapshot, query.select)]
}

/** Whether two records are papers, and the matcher tells them apart. */
export function areDifferentWorks({ identities }: Snapshot, a: View, b: View): boolean {
  const [x, y] = [keptCopyOf(a).node, keptCopyOf(b).node]
  if (kindOf(x) !== 'paper' || kindOf(y) !== 'paper' || x.text === y.text) return false
  return identities.compare(x, y).outcome === 'different' && identities.of(x) !== identities.of(y)
}

/** A warning if the key of a query's `distinct` merges different works. `where` names the query. */
export function keyWarnings(snapshot: Snapshot, given: Query, where: string): Message[] {
  const query = spelledOut<RecordQuery | XQueryQuery>(given)
  if (!('distinct' in query) || !query.distinct || givenKeyOf(query) === undefined) return []
  // The values of a template's own variables are not known here.
  const variables = xpathsOf(query).flatMap(([, xpath]) => [...snapshot.xpath(xpath).variables])
  if (variables.some((name) => name !== 'site' && name !== 'today' && !Object.hasOwn(snapshot.queries, name))) return []
  const joined = new Arrangement(snapshot, query, snapshot)
    .copiesAmong(snapshot.select(query))
    .flatMap(([first, ...others]) => {
      const other = others.find((each) => areDifferentWorks(snapshot, first, each))
      return other ? [[first, other] as const] : []
    })
  const fault = `${where}: Its key merges different works, so that one of them is lost`
  return joinedWorksWarning(snapshot, joined, 'query', fault, 'Write `distinct: true`, with no key')
}

/** One warning for all the pairs of different works that a key takes for one. */
export function joinedWorksWarning(
  { identities }: Snapshot,
  pairs: readonly (readonly [View, View])[],
  rule: string,
  fault: string,
  advice: string,
): Message[] {
  const [one, other] = pairs[0]?.map((record) => keptCopyOf(record).node) ?? []
  if (!one || !other) return []
  const more = pairs.length > 1 ? `, and ${counted(pairs.length - 1, 'more pair')}` : ''
  const reason = `${fault}: ${quote(nameOf(one))} (${identities.compare(one, other).reason})${more}. ${advice}.`
  const related: RelatedPlace[] = [{ label: 'the other work', place: placeOf(other.origin) }]
  return [warning({ rule, reason, at: placeOf(one.origin), related })]
}

function* nodesOf({ pages }: Snapshot): Iterable<DataNode> {
  for (const { data } of pages) {
    const waiting = data.toReversed()
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      yield node
      for (let at = node.children.length - 1; at >= 0; at--) waiting.push(node.children[at] as DataNode)
    }
  }
}

/** One warning for each page that has a date with no year, in a field that a query compares with `$today`. */
function yearlessWarnings(snapshot: Snapshot, select: string): Message[] {
  const { variables, labels } = snapshot.xpath(select)
  if (!variables.has('today')) return []
  const byPage = new Map<unknown, Message>()
  for (const node of nodesOf(snapshot)) {
    if (!labels.has(node.label)) continue
    const { value, text, origin } = node
    if (!/^--\d\d/.test(value) || byPage.has(origin.rendering)) continue
    const reason = `${quote(text)} has no year, and is taken to be in the year of the build. Put the year in the date, or in a heading above it.`
    byPage.set(
      origin.rendering,
      warning({ rule: 'query', reason, at: placeOf(origin), causeKey: `yearless ${origin.rendering.url}` }),
    )
  }
  return [...byPage.values()]
}

function rosterWarnings(snapshot: Snapshot): Message[] {
  const { people } = snapshot.options
  if (people === undefined) return []
  const mistakes = isListOfPeople(people) ? [] : queryMistakes(snapshot, people)
  if (mistakes.length === 0 && !isListOfPeople(people) && snapshot.roster.members.length === 0) {
    mistakes.push(`Expected \`${spelledOut(people).select}\` to select at least one person`)
  }
  if (mistakes.length > 0) return mistakes.map((mistake) => warning({ rule: 'people', reason: `people: ${mistake}` }))
  const byForm = new Map<string, Message>()
  for (const { label, value, origin } of nodesOf(snapshot)) {
    if (!value || label === 'title' || /\d/.test(value)) continue
    const names = snapshot.roster.fitting(value).map(({ name }) => quote(name))
    if (names.length < 2 || byForm.has(normalKey(value))) continue
    const rivals = names.length > 3 ? `${names.length} members` : names.sort().join(' and ')
    const reason = `${quote(value)} fits ${rivals}, so it counts as none of them. Write the name in full, or say in \`aliases\` whom it means.`
    byForm.set(normalKey(value), warning({ rule: 'people', reason, at: placeOf(origin) }))
  }
  return [...byForm.values()]
}
