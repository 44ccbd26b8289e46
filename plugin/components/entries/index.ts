import type { Family, StructuralComponent } from '../component.ts'
import { entriesOf } from './finder.ts'

const entry: StructuralComponent = {
  kind: 'structural',
  description: 'an entry',
  pieces: (scope, page, { fields }) => entriesOf(scope, page, fields),
}

export const entries: Family = { entry }
