import type { Family } from '../../component.ts'
import { column, combination } from './crosswise.ts'
import { a, cell, css, li } from './elements.ts'
import { field } from './field.ts'
import { record, row } from './rows.ts'
import { heading, section } from './sections.ts'

export const structure: Family = { li, a, cell, css, row, record, field, column, combination, section, heading }
