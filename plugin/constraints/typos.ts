import { Message } from '../model/message.ts'
import type { Page } from '../model/page.ts'
import { labelMistakes, selectionMistakes, xqueryMistakes } from '../query/mistakes.ts'
import { listOf, spelledOut } from '../query/options.ts'
import { Reach, rootOf, type Spot } from '../query/reach.ts'
import type { Snapshot } from '../query/snapshot.ts'
import { type Constraint, selectionsOf, xpathsOf } from './options.ts'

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
