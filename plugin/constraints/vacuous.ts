import { Message } from '../model/message.ts'
import { isLeaf } from '../model/node.ts'
import type { Page } from '../model/page.ts'
import { quote } from '../model/wording.ts'
import { labelMistakes, selectionMistakes, xqueryMistakes } from '../query/mistakes.ts'
import { listOf, type OneOrMore, spelledOut } from '../query/options.ts'
import { Reach, rootOf, type Spot } from '../query/reach.ts'
import type { Snapshot } from '../query/snapshot.ts'
import { type Constraint, namesOf, selectionsOf, sortFields, xpathsOf } from './options.ts'
import type { Records } from './records.ts'

type Mistake = readonly [option: string, reason: string]

/** Globs that match no page, and labels that no expression can produce, at all or where a path looks for them. */
export function typos(snapshot: Snapshot, name: string, constraint: Constraint): Message[] {
  const unknown = [
    ...selectionsOf(constraint).flatMap(([option, chosen]) => under(option, selectionMistakes(snapshot, chosen))),
    ...xpathsOf(constraint).flatMap(([option, xpath]) => under(option, labelMistakes(snapshot, xpath))),
    ...under('xquery', constraint.xquery === undefined ? [] : xqueryMistakes(snapshot, constraint.xquery)),
  ]
  return (unknown.length > 0 ? unknown : deadEnds(snapshot, constraint)).map(
    ([option, reason]) => new Message({ rule: name, reason: `constraints.${name}.${option}: ${reason}` }),
  )
}

const under = (option: string, reasons: readonly string[]): Mistake[] =>
  Array.from(new Set(reasons), (reason) => [option, reason])

function deadEnds(snapshot: Snapshot, constraint: Constraint): Mistake[] {
  const site = rootOf(snapshot.pages)
  const sides = selectionsOf(constraint).map(([option, selection]) => {
    const { select, key } = spelledOut(selection)
    return { option, selection, ownKey: listOf(key), reach: new Reach(select, [site], site) }
  })
  const fromRecords = (xpath: string, among: typeof sides): string[] => {
    if (among.length === 0 || among.some(({ reach }) => !reach.spots)) return []
    const records = among.flatMap(({ reach }) => reach.spots ?? [])
    const pages = among.flatMap(({ selection }) => snapshot.pagesOf(selection))
    return new Reach(xpath, records, homeOf(records, pages) ?? site).mistakes
  }
  return [
    ...sides.flatMap(({ option, reach }) => under(option, reach.mistakes)),
    ...sides.flatMap((side) => side.ownKey.flatMap((xpath) => under(`${side.option}.key`, fromRecords(xpath, [side])))),
    ...xpathsOf(constraint).flatMap(([option, xpath]) => under(option, fromRecords(xpath, sides))),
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
export function vacancies(name: string, constraint: Constraint, each: Records, target?: Records): Message[] {
  const { allowEmpty, notIn, agree, sorted } = constraint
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
  const idle = target && (notIn ? listAgainstLeaves(each, target) : selfComparison(constraint, each, target))
  return [
    ...(idle ? [new Message({ rule: name, reason: `constraints.${name}: ${idle}` })] : []),
    ...listOf(agree).flatMap((field) => absent('agree', each, field)),
    ...sortFields(sorted).flatMap((field) => absent('sorted', each, field)),
  ]
}

function selfComparison({ sameAs }: Constraint, each: Records, target: Records): string | undefined {
  const [own, other] = [each, target].map(({ selection, key }) =>
    JSON.stringify([spelledOut(selection).select, listOf(key)]),
  )
  const covers = (outer: Records, inner: Records): boolean => {
    const pages = new Set(outer.snapshot.pagesOf(outer.selection))
    return inner.views.every(({ page }) => pages.has(page))
  }
  if (own !== other || !covers(target, each) || (sameAs && !covers(each, target))) return undefined
  return `It cannot fail, since ${target.description} holds the very records of \`each\`. Give each side its own \`pages\`.`
}

/** Several values make one key, which no single value equals. */
function listAgainstLeaves(each: Records, target: Records): string | undefined {
  if (!target.views.every((view) => isLeaf(view.node.shape) && target.keyFor(view) === undefined)) return undefined
  const several = each.views.find((view) => (each.snapshot.keyParts(view, each.keyFor(view))[0]?.length ?? 0) > 1)
  const advice = `To check each of them, put ${namesOf(each.key ?? [])} at the end of the path in \`each\`, and leave out \`key\`.`
  return several && `Expected one value as the key, not ${quote(each.spellingOf(several))}. ${advice}`
}
