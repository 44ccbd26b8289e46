import { citation } from './citation/index.ts'
import type { Family } from './component.ts'
import { entries } from './entries/index.ts'
import { people } from './people/index.ts'
import { structure } from './structure/index.ts'
import { values } from './values/index.ts'

export const builtInComponents: Family = { ...structure, ...entries, ...values, ...people, ...citation }
