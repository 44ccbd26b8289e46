import { citation } from './citation/index.ts'
import type { Family } from './component.ts'
import { entries } from './entries/index.ts'
import { people } from './people/index.ts'

/** The components that weigh evidence. They are most of the code, and many sites use none of them. */
export const judging: Family = { ...entries, ...people, ...citation }
