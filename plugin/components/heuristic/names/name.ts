import type { Range } from '../../../model/origin.ts'

/** `N. Sawa`, `Natsumi Sawa`, `Sawa, N.`, `Sawa N`, `Sawa`, `澤菜津美`, and whatever else stands among names. */
export type NameForm = 'initials' | 'full' | 'inverted' | 'compact' | 'lone' | 'eastern' | 'other'

/** One way to read a name at a place. */
export interface Name extends Range {
  readonly form: NameForm
  /** About 3 for what can hardly be anything else, 0 for a toss-up, and below that for what looks like words. */
  readonly belief: number
}

/** What stands between one name and the next. */
export interface Gap {
  /** Where the marks, affiliation, role and "et al." that belong to the name end. */
  readonly end: number
  /** Where another name could begin, if there is a separator. */
  readonly next: number | undefined
  /** The separator is or holds "and", so that the next name is likely the last. */
  readonly isLast: boolean
  /** Only white space separates the two. */
  readonly isBare: boolean
  /** A delimiter follows the name, and no word runs on from it. */
  readonly isClean: boolean
}

/** One way to read a list of people: its last name, and the list before that. */
export interface People {
  readonly name: Name
  readonly gap: Gap
  readonly before: People | undefined
  readonly count: number
  /** The belief in each name, and in how well it fits the one before, summed. */
  readonly belief: number
}

/** The text at an offset that a sticky pattern matches, or '' if none. */
export function textAt(pattern: RegExp, text: string, at: number): string {
  return text.slice(at, endAt(pattern, text, at))
}

/** Where a sticky pattern's match at an offset ends, or the offset itself if there is none. */
export function endAt(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at
  return pattern.test(text) ? pattern.lastIndex : at
}

export function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at
  return pattern.test(text)
}

/** In ASCII, which settles most cases before any pattern is tried. */
export function isCapitalAt(text: string, at: number): boolean {
  const code = at < text.length ? text.charCodeAt(at) : 0
  return code >= 65 && code <= 90
}

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/))

/** The source of a pattern that matches any of some others, each a pattern or its source. */
export const either = (...patterns: readonly (RegExp | string)[]): string =>
  `(?:${patterns.map((pattern) => (typeof pattern === 'string' ? pattern : pattern.source)).join('|')})`

/** The source of a pattern that matches any of some words. `_` stands for a space. */
export const anyOf = (words: string): string => either(...words.trim().split(/\s+/)).replaceAll('_', ' ')
