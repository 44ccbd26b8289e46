import type { Family } from '../../component.ts'
import { a, cell, css, li } from './elements.ts'
import { field } from './field.ts'
import { above, heading, section } from './sections.ts'
import { column, combination, record, row } from './tables.ts'

/** The components that find elements, by name without the `#`. */
export const structure: Family = { li, a, cell, css, row, record, field, column, combination, section, heading, above }
