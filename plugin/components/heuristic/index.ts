import type { Family, StructuralComponent } from '../component.ts'
import { citation } from './citation/index.ts'
import { entriesOf } from './entries/finder.ts'
import { linkItems } from './entries/links.ts'
import { eventItems } from './events/index.ts'
import { people } from './names/index.ts'
import { newsItems } from './news/index.ts'
import { personItems } from './people/index.ts'

const entry: StructuralComponent = {
  kind: 'structural',
  description: 'an entry',
  pieces: (scope, page, { fields }) => entriesOf(scope, page, fields),
}

/** The components that weigh evidence. They are most of the code, and many sites use none of them. */
export const heuristicComponents: Family = {
  entry,
  'link-items': linkItems,
  'news-items': newsItems,
  links: 'links:/#link-items',
  news: 'news:/#news-items',
  ...people,
  ...citation,
  'person-items': personItems,
  'event-items': eventItems,
  people: 'people:/#person-items',
  events: 'events:/#event-items',
}
