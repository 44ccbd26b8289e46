// Most keys are plain paths from a loop's variable. Those are followed here for a whole loop at once, because a call
// from the engine for each tuple costs several times as much.

import { inOrder } from '../../../data/arrange.ts'
import { flatMapped } from '../../../model/list.ts'
import { UsageError } from '../../../model/message.ts'
import { ELEMENT } from '../../view.ts'
import { nodeOrder, XmlNode } from '../nodes.ts'
import type { Natives, Surroundings } from './definition.ts'
import { cells, speltCells, stored } from './tables.ts'

const stringOf = (item: unknown): string => (item instanceof XmlNode ? item.string : String(item))

function nodeOf(item: unknown): XmlNode {
  if (item instanceof XmlNode) return item
  throw new UsageError('Expected a node before `/`, not a value (XPTY0019)')
}

const STEPS = {
  cell: (items, at, around) => cells(around, items as string[], Number(at)),
  'spelt-cell': (items, at, around) => speltCells(around, items as string[], Number(at)),
  child: (items, name) =>
    flatMapped(items, (item) =>
      nodeOf(item).childNodes.filter((it) => it.localName === name && it.nodeType === ELEMENT),
    ),
  attribute: (items, name) => flatMapped(items, (item) => nodeOf(item).attributes.filter((it) => it.nodeName === name)),
  'in-order': (items) => inOrder(items as XmlNode[], nodeOrder) as XmlNode[],
  head: (items) => items.slice(0, 1),
  string: (items) => {
    if (items.length < 2) return [stringOf(items[0] ?? '')]
    throw new UsageError(`Expected one item for \`string()\`, not ${items.length} (XPTY0004)`)
  },
} satisfies Record<string, (items: unknown[], argument: string, around: Surroundings) => unknown[]>

/** The way from a loop's item to one cell of its row. */
export type Route = readonly (readonly [keyof typeof STEPS, string])[]

export const isStep = (name: string): name is keyof typeof STEPS => Object.hasOwn(STEPS, name)

export const ROUTES: Natives = {
  rows: [
    'item()*, xs:string: item()*',
    (around, items: unknown[], json) => {
      const routes: Route[] = JSON.parse(json)
      const follow = (route: Route, item: unknown): unknown[] =>
        route.reduce((found: unknown[], [step, argument]) => STEPS[step](found, argument, around), [item])
      // An array that has grown has room to spare, which `slice` leaves behind.
      return items.map((item) =>
        stored(
          routes.map((route) => follow(route, item).slice()),
          around,
        ),
      )
    },
  ],
}
