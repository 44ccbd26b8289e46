import type { Family } from '../component.ts'

export const people: Family = {}
