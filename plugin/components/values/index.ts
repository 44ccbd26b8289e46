import type { Family } from '../component.ts'

export const values: Family = {}
