// Checks that would pass only because of a slip in the configuration, or because they have nothing to compare.
import { Message } from '../model/message.ts'
import type { Page } from '../model/page.ts'
import { type DataNode, isLeaf } from '../model/page.ts'
import { quote } from '../model/wording.ts'
import { copiesOf } from '../query/merge.ts'
import { labelMistakes, reasonsOf, selectionMistakes, xqueryMistakes } from '../query/mistakes.ts'
import { listOf, type OneOrMore, type RecordQuery, type Selection, spelledOut } from '../query/options.ts'
import { rootOf, type Spot } from '../query/reach.ts'
import type { Snapshot } from '../query/snapshot.ts'
import type { View } from '../query/view.ts'
import { agreedFields, type Constraint, linkedFields, namesOf, selectionsOf, sortFields, xpathsOf } from './options.ts'
import { entryOf, type Records } from './records.ts'

type Mistake = readonly [option: string, reason: string]

/** Globs that match no page, and labels that no expression can produce, at all or where a path looks for them. */
export function typos(snapshot: Snapshot, name: string, constraint: Constraint): Message[] {
  const unknown = [
    ...selectionsOf(constraint).flatMap(([option, chosen]) => under(option, selectionMistakes(snapshot, chosen))),
    ...xpathsOf(constraint).flatMap(([option, xpath]) => under(option, labelMistakes(snapshot, xpath))),
    ...linkedFields(constraint).flatMap(([, path]) => under('agree', labelMistakes(snapshot, path))),
    ...under('xquery', constraint.xquery === undefined ? [] : xqueryMistakes(snapshot, constraint.xquery)),
  ]
  return (unknown.length > 0 ? unknown : deadEnds(snapshot, constraint)).map(
    ([option, reason]) => new Message({ rule: name, reason: `constraints.${name}.${option}: ${reason}` }),
  )
}

const under = (option: string, reasons: readonly string[]): Mistake[] =>
  Array.from(new Set(reasons), (reason) => [option, reason])

function deadEnds(snapshot: Snapshot, constraint: Constraint): Mistake[] {
  const reach = snapshot.reach()
  const sides = selectionsOf(constraint).map(([option, selection]) => {
    const { select, key } = spelledOut(selection)
    return { option, selection, ownKey: listOf(key), ...reach.xpath(select) }
  })
  const fromRecords = (xpath: string, among: typeof sides): string[] => {
    if (among.length === 0 || among.some(({ spots }) => !spots)) return []
    const records = among.flatMap(({ spots }) => spots ?? [])
    const pages = among.flatMap(({ selection }) => snapshot.pagesOf(selection))
    return reasonsOf(reach.xpath(xpath, records, homeOf(records, pages)).deadEnds)
  }
  return [
    ...sides.flatMap((side) => under(side.option, reasonsOf(side.deadEnds))),
    ...sides.flatMap((side) => side.ownKey.flatMap((xpath) => under(`${side.option}.key`, fromRecords(xpath, [side])))),
    ...xpathsOf(constraint).flatMap(([option, xpath]) => under(option, fromRecords(xpath, sides))),
    ...linkedFields(constraint).flatMap(([, path]) => under('agree', reasonsOf(reach.xpath(path).deadEnds))),
  ]
}

/** The root of those of the pages that such records can be on, if there are any. */
function homeOf(records: readonly Spot[], pages: readonly Page[]): Spot | undefined {
  const outermost = (spot: Spot): Spot => (spot.parent && spot.parent.name !== 'page' ? outermost(spot.parent) : spot)
  const shapes = new Set(records.map((spot) => outermost(spot).shape))
  const homes = pages.filter((page) => page.shapes.some((shape) => shapes.has(shape)))
  return homes.length > 0 ? rootOf(homes) : undefined
}

/** The ways in which a constraint would hold only because it has nothing to compare. */
export function vacuousChecks(name: string, constraint: Constraint, each: Records, target?: Records): Message[] {
  const { allowEmpty, notIn, sorted } = constraint
  const empty = (option: string, { description }: Records, severity: 'error' | 'warning'): Message[] => {
    const reason = `constraints.${name}.${option}: Expected ${description} to select at least one record`
    const note = 'If it may select none, set `allowEmpty: true`.'
    return allowEmpty ? [] : [new Message({ rule: name, reason, severity, note })]
  }
  const absent = (option: string, records: Records, key: OneOrMore): Message[] => {
    if (allowEmpty || records.views.some((record) => records.snapshot.keyOf(record, key) !== undefined)) return []
    const reason = `Expected some record of ${records.description} to have ${namesOf(key)}`
    return [new Message({ rule: name, reason: `constraints.${name}.${option}: ${reason}` })]
  }
  if (each.views.length === 0) return empty('each', each, 'error')
  if (notIn && target?.views.length === 0) return empty('notIn', target, 'warning')
  if (notIn && target?.key && !target.views.some((record) => target.keyOf(record))) {
    return absent('notIn', target, target.key)
  }
  const cause = target
    ? (notIn ? listAgainstLeaves : selfComparison)(each, target, constraint)
    : alwaysTrue(each, constraint)
  return [
    ...(cause ? [new Message({ rule: name, reason: `constraints.${name}: ${cause}` })] : []),
    ...agreedFields(constraint).flatMap((field) => absent('agree', each, field)),
    ...sortFields(sorted).flatMap((field) => absent('sorted', each, field)),
  ]
}

/** A demand on one selection that no edit to a page could break. */
function alwaysTrue({ snapshot, views, key }: Records, constraint: Constraint): string | undefined {
  const { assert, sorted } = constraint
  const keyed = agreedFields(constraint).find((field) => listOf(key).includes(field))
  if (keyed) return `It cannot fail, since \`${keyed}\` is both in \`key\` and in \`agree\`.`
  if (sorted && !views.some((record) => entryOf(record).node.shape.repeats || record.depth < 1)) {
    return 'It cannot fail, since `sorted` compares the entries of one list, and each page has only one such record.'
  }
  if (typeof assert !== 'string') return undefined
  const xpath = snapshot.xpath(assert)
  const isFixed = !xpath.needsNode && xpath.variables.size === 0 && snapshot.test(assert, views[0] as View)
  return isFixed ? `It cannot fail, since \`${assert}\` looks at no data. Are there quotes around a field?` : undefined
}

/** `in` or `sameAs`, where each key is read from the very nodes that it is sought among. */
function selfComparison(each: Records, target: Records, { sameAs }: Constraint): string | undefined {
  if (!holdsAll(target, each) || (sameAs && !holdsAll(each, target))) return undefined
  return `It cannot fail, since ${target.description} holds the very records of \`each\`. Give each side its own \`pages\`.`
}

function holdsAll(outer: Records, inner: Records): boolean {
  const { snapshot } = outer
  const pages = new Set(snapshot.pagesOf(outer.selection))
  if (!inner.views.every((record) => record.pages.every((page) => pages.has(page)))) return false
  // `//paper[doi]` may hold every paper today, and still lack one tomorrow.
  const isSameSelection = spelledOut(outer.selection).select === spelledOut(inner.selection).select
  if (!isSameSelection && !isUnfiltered(snapshot, outer.selection)) return false
  const numbers = new Map<DataNode, number>()
  const numberOf = ({ node }: View): number => numbers.get(node) ?? numbers.set(node, numbers.size).size - 1
  const sourcesOf = (records: Records, record: View): string => {
    const parts = listOf(records.keyFor(record) ?? '.').map((part) =>
      snapshot.xpath(part).type === 'nodes' ? snapshot.nodes(part, record).map(numberOf) : [part, numberOf(record)],
    )
    return JSON.stringify(parts)
  }
  const listed = new Set(outer.views.flatMap(copiesOf).map((record) => sourcesOf(outer, record)))
  const isListed = (record: View): boolean =>
    listed.has(sourcesOf(inner, record)) ||
    inner.keyOf(record) === undefined ||
    (inner.goesByIdentity(record) &&
      snapshot.nodes('title|name|url|text', record).some((field) => listed.has(`[[${numberOf(field)}]]`)))
  return inner.views.flatMap(copiesOf).every(isListed) && inner.views.some((record) => inner.keyOf(record))
}

function isUnfiltered(snapshot: Snapshot, selection: Selection): boolean {
  const { select, limit }: RecordQuery = spelledOut(selection)
  const isWhole = (name: string): boolean => {
    const query = spelledOut(snapshot.queries[name] ?? '.')
    return !('xquery' in query) && isUnfiltered(snapshot, query)
  }
  return limit === undefined && !select.includes('[') && [...snapshot.xpath(select).variables].every(isWhole)
}

/** Several values make one key, which no single value equals. */
function listAgainstLeaves(each: Records, target: Records): string | undefined {
  const isSingle = (view: View): boolean =>
    target.goesByIdentity(view) || (isLeaf(view.node.shape) && target.keyFor(view) === undefined)
  if (!target.views.every(isSingle)) return undefined
  const several = each.views.find((view) => (each.snapshot.keyParts(view, each.keyFor(view))[0]?.length ?? 0) > 1)
  const advice = `To check each of them, put ${namesOf(each.key ?? [])} at the end of the path in \`each\`, and leave out \`key\`.`
  return several && `Expected one value as the key, not ${quote(each.spellingOf(several))}. ${advice}`
}
