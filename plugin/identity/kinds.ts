// What the matcher needs to know of each kind of record.
import type { DataNode, RecordKind } from '../model/page.ts'

/** What the matcher says of two records. */
export interface Verdict {
  /** `unsure` means that nothing tells them apart, but that too little agrees. */
  readonly outcome: 'same' | 'unsure' | 'different'
  /** The rule that decided, in words for `parselet duplicates`. */
  readonly reason: string
  /** For `same`: how good the evidence is. A copy that fits two records goes with the better match. */
  readonly strength: number
  /** `similar` records are surely two things that look alike. `close` ones could be one thing, with a slip in one. */
  readonly nearness: 'none' | 'similar' | 'close'
}

/** The strengths of a match, from the best down. */
export const [CERTAIN, STRONG, FAIR, WEAK] = [4, 3, 2, 1] as const

export const same = (reason: string, strength: number): Verdict => ({
  outcome: 'same',
  reason,
  strength,
  nearness: 'close',
})

export const unsure = (reason: string): Verdict => ({ outcome: 'unsure', reason, strength: 0, nearness: 'close' })

/** For two things that look alike. */
export const apart = (reason: string): Verdict => ({ outcome: 'different', reason, strength: 0, nearness: 'similar' })

/** For records that contradict each other in a way that one slip could explain. */
export const apartUnlessSlip = (reason: string): Verdict => ({ ...apart(reason), nearness: 'close' })

export const UNRELATED: Verdict = { outcome: 'different', reason: 'nothing alike', strength: 0, nearness: 'none' }

/** Finds the copies among the records of one kind. A profile is what it keeps of a record for comparing. */
export interface Matcher<Profile> {
  profileOf(node: DataNode): Profile
  /** The reason for records that are written exactly alike. */
  readonly whenEqual: string
  /**
   * Blocking: calls `visit` with the indexes of each pair that is worth comparing. They are a fixed few for each
   * profile.
   */
  candidates(profiles: readonly Profile[], visit: (a: number, b: number) => void): void
  /** Matching. The order of the two makes no difference. */
  compare(a: Profile, b: Profile): Verdict
}

export const kindOf = (node: DataNode): RecordKind | undefined => node.shape.kind

/** The value of a record's first field with this label, or the empty string. */
export function fieldOf({ children }: DataNode, label: string): string {
  for (const child of children) if (child.label === label) return child.value
  return ''
}

/** A paper's authors as written, or else its editors. */
export function authorsOf({ children }: DataNode): string[] {
  const list = children.find(
    ({ label, children }) => (label === 'authors' || label === 'editors') && children.length > 0,
  )
  return list?.children.map(({ value }) => value) ?? []
}

/** A person's names, the main one first. */
export const namesOfPerson = ({ children }: DataNode): string[] =>
  children.flatMap(({ label, value }) => ((label === 'name' || label === 'otherName') && value ? value : []))

const NAMING_FIELDS: Readonly<Record<RecordKind, string>> = {
  paper: 'title',
  link: 'url',
  item: 'text',
  event: 'title',
  person: 'name',
}

/** What a message calls a record: its title, address or name, or else all its text. */
export function nameOf(node: DataNode): string {
  const kind = kindOf(node)
  return (kind && fieldOf(node, NAMING_FIELDS[kind])) || node.text
}
