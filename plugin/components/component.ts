import type { Element } from 'hast'
import type { HeadingSet } from '../html/outline.ts'
import type { Mark } from '../html/reading.ts'
import type { Cursor, Scope } from '../html/scope.ts'
import type { Row } from '../html/table.ts'
import type { RecordKind, Shape } from '../model/page.ts'

/** What a component may know of the page and the site. */
export interface PageContext {
  /**
   * The language of the annotated element, in lower case, such as `en-gb`; empty if nothing tells it. It comes from the
   * nearest `lang` attribute, else from a `<meta>`, else from the front matter.
   */
  readonly lang: string
  /** The text of the page's `<title>`, else of its first heading, else the front matter's `title`, else empty. */
  readonly title: string
  /** The site's own additions to the name dictionary. The same array for the whole run, so it can key a cache. */
  readonly names: readonly string[]
  /** Whether `leaveOut` is listened to. Ask this before you do extra work only to give a reason. */
  readonly isExplaining: boolean
  /** Tells `explain` why some text is in no record. The reason completes "Left out: …", as in "it is a menu". */
  leaveOut(about: Scope, reason: string): void
  /** The same for an entry that should have given a record and could not. `explain` counts it as failed. */
  failOn(entry: Scope, reason: string): void
  /** Warns the author about some text. The reason is one line, and should quote the text. */
  warn(about: Scope, rule: string, reason: string): void
  /** A link as the data has it: absolute, or root-relative within the site. It is empty for a script address. */
  resolveUrl(link: string): string
  /** Tells whether a CSS selector matches an element within the annotated one. */
  matching(selector: string): (element: Element) => boolean
  /** The row that a `tr` is in its table. */
  rowOf(element: Element): Row | undefined
  /** The nearest heading (of that rank) above a cursor, even outside the annotated element. `skipped` ones do not count. */
  headingAbove(scope: Scope, cursor: Cursor, rank?: number, skipped?: HeadingSet): Scope | undefined
  /** The last element before a cursor, within the annotated one, that a CSS selector matches and that is not blank. */
  matchAbove(scope: Scope, cursor: Cursor, selector: string): Scope | undefined
}

/** Where in an expression a text component stands. */
export interface TextContext {
  readonly page: PageContext
  /** It is matched in this scope as part of a repetition, or just before one (the first of a list of names). */
  readonly repeated: boolean
  /** It is inside `_before` or `_anywhere`, or straight after `#v`: no delimiter vouches for where it starts. */
  readonly undelimited: boolean
  /** Where the enclosing repetition's stop next begins, at or after an offset; else the end of the scope. */
  endFrom(at: number): number
}

export interface TextMatch {
  /** Where what it consumes ends. */
  readonly end: number
  /** Earlier ends with the same value, to try in turn if the rest of the pattern wants what lies between: `年`, say. */
  readonly shorterEnds?: readonly number[]
  /** The value at those ends, where it differs: `15万` is 150000, but 15 before a `万` that the pattern spells out. */
  readonly shorterValue?: string
  /** Its content, if that is less than what it consumes. */
  readonly contentStart?: number
  readonly contentEnd?: number
  /** Its value, if that is not the content as written. */
  readonly value?: string
  /** The text is of this kind but cannot be read safely: a sentence that says why. It becomes an error. */
  readonly problem?: string
}

/** Matches text. It has one match at a given place, and never starts in the middle of a longer one. */
export interface TextComponent {
  readonly kind: 'text'
  /** Completes "Expected …", such as "a date". */
  readonly description: string
  /** `at` is never on white space. This is tried at every offset of a search, so it must refuse quickly. */
  match(scope: Scope, at: number, context: TextContext): TextMatch | undefined
}

/** Something that a structural component finds: an element, or a run of markup such as a column. */
export interface Piece {
  /** The text that it consumes, in the scope that it was found in. */
  readonly start: number
  readonly end: number
  /** The cursor may take it while `nextMark` is at most `order`, and then has `after` as its `nextMark`. */
  readonly order: number
  readonly after: number
  /** What `_attr` reads, and what messages point at. */
  readonly element: Element | undefined
  /** The item that labels the inner list that this came from. `#heading` prefers it; an empty one means no heading. */
  readonly section?: Scope | undefined
  /** Every heading and label that it stands under, outermost first, where the component knows them. */
  readonly headings?: readonly Scope[]
  content(): Scope
}

/** How an expression uses a component. */
export interface Use {
  /** What stands in parentheses after it; empty if nothing does. */
  readonly argument: string
  /** The headers that `#field` asks for among the node's children. */
  readonly fields: readonly string[]
}

interface MayTakeArgument {
  readonly argument?: 'required' | 'optional'
  /** A sentence that says what is wrong with an argument, if anything is. */
  refuse?(argument: string): string | undefined
}

/** Picks pieces of markup, and owes no account of the rest. */
export interface StructuralComponent extends MayTakeArgument {
  readonly kind: 'structural'
  readonly description: string
  /** Every piece in a scope, by `order`. Pieces may nest: the cursor passes over those inside one that it took. */
  pieces(scope: Scope, page: PageContext, use: Use): readonly Piece[]
}

/** The piece whose content a scope is, among the others that its component found. */
export interface Entry {
  readonly piece: Piece
  /** The same array for every entry of one list, so it can key a cache. */
  readonly siblings: readonly Piece[]
  /** The entry that the list lies in. */
  readonly outer?: Entry | undefined
}

/** Where evaluation stands. */
export interface Position extends Cursor {
  readonly scope: Scope
  readonly entry: Entry | undefined
}

/** Looks something up and leaves the cursor alone. A string says why the lookup is an error. */
export interface LookupComponent extends MayTakeArgument {
  readonly kind: 'lookup'
  readonly description: string
  lookUp(position: Position, page: PageContext, use: Use): Scope | string | undefined
  /** What there is instead, when it finds nothing. With this, an optional use that never finds anything is warned of. */
  advise?(position: Position, page: PageContext, use: Use): string
}

/** A node that a group component yields. */
export interface Finding {
  readonly label: string
  /** What it was read from. */
  readonly from: Scope
  /** For a leaf, if that is not `from.value`. An empty one makes no node. */
  readonly value?: string
  readonly children?: readonly Finding[]
  /** Marks the record as doubtful. */
  readonly isDoubtful?: boolean
}

export interface GroupContext {
  readonly page: PageContext
  readonly entry: Entry | undefined
  /** Reports a doubt about some text. The reason is one line, and should quote the entry. */
  warn(about: Scope, rule: string, reason: string): void
  /** Marks the node that the component fills as doubtful, without a message. */
  doubt(): void
  /** Reports, as an error, that the text cannot be read safely. */
  fail(about: Scope, rule: string, reason: string): void
}

/** Stands where `[…]` or `{…}` may, and reads all that is left of the scope into nodes. */
export interface GroupComponent {
  readonly kind: 'group'
  readonly fields: readonly Shape[]
  /** What the node that it fills is, if its fields are those of one record. */
  readonly recordKind?: RecordKind
  read(scope: Scope, context: GroupContext): readonly Finding[]
}

export type Component = TextComponent | StructuralComponent | LookupComponent | GroupComponent

/** One family of components, by name without the `#`. A string is a ready-made expression. */
export type Family = Readonly<Record<string, Component | string>>

/** The piece that is one element of a scope. */
export const pieceAt = (scope: Scope, mark: Mark, content = (): Scope => scope.inside(mark)): Piece => ({
  start: scope.startOf(mark),
  end: scope.endOf(mark),
  order: mark.index,
  after: mark.after,
  element: mark.element,
  content,
})
