import type { Family } from '../component.ts'

export const citation: Family = {}
