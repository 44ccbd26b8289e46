import type { Family } from '../component.ts'
import { citation } from './citation/index.ts'
import { entries } from './entries/index.ts'
import { eventItems } from './events/index.ts'
import { people } from './names/index.ts'
import { personItems } from './people/index.ts'

/** The components that weigh evidence. They are most of the code, and many sites use none of them. */
export const heuristicComponents: Family = {
  ...entries,
  ...people,
  ...citation,
  'person-items': personItems,
  'event-items': eventItems,
  people: 'people:/#person-items',
  events: 'events:/#event-items',
}
