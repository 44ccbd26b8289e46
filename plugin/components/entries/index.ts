import type { Family } from '../component.ts'

export const entries: Family = {}
