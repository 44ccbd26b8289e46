import type { Family, StructuralComponent } from '../../component.ts'
import { newsItems } from '../news/index.ts'
import { entriesOf } from './finder.ts'
import { linkItems } from './links.ts'

const entry: StructuralComponent = {
  kind: 'structural',
  description: 'an entry',
  pieces: (scope, page, { fields }) => entriesOf(scope, page, fields),
}

export const entries: Family = {
  entry,
  'link-items': linkItems,
  'news-items': newsItems,
  links: 'links:/#link-items',
  news: 'news:/#news-items',
}
