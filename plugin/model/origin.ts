/** Offsets into a text, in UTF-16 code units; `end` is exclusive. */
export interface Range {
  readonly start: number
  readonly end: number
}

export const NOWHERE: Range = { start: 0, end: 0 }

export const overlaps = (a: Range, b: Range | undefined): boolean =>
  b !== undefined && a.start < b.end && a.end > b.start

export const contains = (outer: Range, inner: Range): boolean => outer.start <= inner.start && inner.end <= outer.end

export interface Point {
  readonly line: number
  readonly column: number
  readonly offset: number
}

/** A range in a file that an author edits. */
export interface Place {
  /** The path as the user would type it. */
  readonly file: string
  readonly start: Point
  readonly end: Point
  /** Whether these very characters produced the text. Only an exact place permits a fix. */
  readonly exact: boolean
  /** The whole source line that `start` is on. */
  readonly excerpt: string
}

/** A page as a browser gets it, with the way back to the files it was made from. */
export interface Rendering {
  /** Root-relative, without any path prefix. */
  readonly url: string
  /** The page's own source file. */
  readonly file: string
  readonly html: string
  /** Where a range of `html` was written. It is costly, so ask only when there is something to report or fix. */
  locate(range: Range): Place
}

/** The range of the rendered page that a node came from: whole elements with their tags, or a stretch of text. */
export interface Origin extends Range {
  readonly rendering: Rendering
}

export const placeOf = (origin: Origin): Place => origin.rendering.locate(origin)
