import type { LookupComponent, StructuralComponent, TextComponent, Use } from '../../components/component.ts'
import type { Attribute } from '../../html/reading.ts'
import type { Anchor, Term } from '../../language/syntax.ts'
import { asciiTwin } from '../../model/characters.ts'

/** A set of code points that remembers its answers. */
export class CharacterSet {
  private readonly test: (code: number) => boolean
  /** For each page of 256 code points: 0 not asked yet, 1 in, 2 out. */
  private readonly latin = new Uint8Array(256)
  private readonly pages: (Uint8Array | undefined)[] = [this.latin]

  constructor(test: (code: number) => boolean) {
    this.test = test
  }

  /** A class of a pattern, in which an ASCII character stands for its twins too. */
  static ofClass(members: string, negated: boolean): CharacterSet {
    const native = new RegExp(`[${members}]`, 'v')
    const has = (code: number): boolean => native.test(String.fromCodePoint(code))
    return new CharacterSet((code) => (has(code) || has(asciiTwin(code))) !== negated)
  }

  static ofCharacter(wanted: number): CharacterSet {
    return new CharacterSet((code) => code === wanted || asciiTwin(code) === wanted)
  }

  has(code: number): boolean {
    const known = code < 256 ? this.latin[code] : this.pages[code >> 8]?.[code & 255]
    return known ? known === 1 : this.learn(code)
  }

  /** The first offset in `[from, limit)` whose character is (or is not) in the set, else `limit` or just past it. */
  scan(text: string, from: number, limit: number, isIn: boolean): number {
    const { latin } = this
    const passes = isIn ? 2 : 1
    let at = from
    while (at < limit) {
      const unit = text.charCodeAt(at)
      if (unit < 256 && latin[unit] === passes) at++
      else {
        const code = text.codePointAt(at) as number
        if (this.has(code) === isIn) break
        at += widthOf(code)
      }
    }
    return at
  }

  private learn(code: number): boolean {
    const page = this.pages[code >> 8] ?? new Uint8Array(256)
    const isIn = this.test(code)
    page[code & 255] = isIn ? 1 : 2
    this.pages[code >> 8] = page
    return isIn
  }
}

export const widthOf = (code: number): number => (code > 0xffff ? 2 : 1)

/** What becomes of a component's content: the node's value, the scope of its children, both or neither. */
export interface Role {
  readonly isValue: boolean
  readonly isSubject: boolean
}

export const VALUE: Role = { isValue: true, isSubject: false }

/** One step of the matcher. `term` is what a failure there is reported as. */
export type Instruction = { readonly term: Term } & (
  | { readonly op: 'literal'; readonly text: string }
  | { readonly op: 'character'; readonly set: CharacterSet }
  /** Any number of characters; without a set, any up to the stop. `next` is what the next step can begin with. */
  | { readonly op: 'run'; readonly set?: CharacterSet; readonly lazy: boolean; next?: CharacterSet | undefined }
  /** `pad` is white space that may be there, `space` white space that must; `rest` takes all up to the stop. */
  | { readonly op: 'pad' | 'space' | 'rest' | 'wordEdge' | 'open' | 'close' }
  | { readonly op: 'anchor'; readonly anchor: Anchor }
  | { readonly op: 'fork'; first: number; second: number }
  | { readonly op: 'jump'; first: number }
  | { readonly op: 'look'; readonly program: Program; readonly negated: boolean }
  | { readonly op: 'anywhere'; readonly program: Program; readonly role: Role }
  | { readonly op: 'attr'; readonly text: string; readonly attribute: Attribute }
  | { readonly op: 'const'; readonly text: string }
  | { op: 'text'; role: Role; component: TextComponent; repeated: boolean; undelimited: boolean }
  /** With `seeks`, it takes the next piece however far on that is. */
  | { op: 'piece'; role: Role; component: StructuralComponent; use: Use; seeks: boolean }
  | { op: 'lookup'; role: Role; component: LookupComponent; use: Use }
)

export type InstructionOf<Op extends Instruction['op']> = Instruction & { readonly op: Op }

/** Every field of every instruction. The engine runs much faster on objects that are all laid out alike. */
const LAYOUT = Object.fromEntries(
  'op term text set lazy next anchor first second program negated attribute component repeated undelimited use seeks role'
    .split(' ')
    .map((field) => [field, undefined]),
)

export const laidOut = (instruction: Instruction): Instruction => Object.assign({ ...LAYOUT }, instruction)

export interface Program {
  /** Numbers the programs of one expression. */
  readonly id: number
  readonly instructions: readonly Instruction[]
  /** Trying it at the cursor alone finds the leftmost match. */
  readonly anchored: boolean
  /** What a match must begin with, unless it begins at an end. */
  readonly first: CharacterSet | undefined
  readonly parsesText: boolean
  readonly standsStill: boolean
  /** Its match depends on more than the text ahead. */
  readonly looksAround: boolean
}

const WHITE_SPACE = new CharacterSet((code) => code <= 32)

/** The characters at which matching can go on from an instruction, the end of the scope aside; undefined for any. */
export function firstCharacters(instructions: readonly Instruction[], from: number): CharacterSet | undefined {
  const sets: CharacterSet[] = []
  const reached = new Set([from])
  for (const index of reached) {
    const instruction = instructions[index]
    if (!instruction) return undefined
    const { op } = instruction
    if (op === 'literal') sets.push(CharacterSet.ofCharacter(instruction.text.codePointAt(0) ?? 0))
    else if (op === 'character') sets.push(instruction.set)
    else if (op === 'fork') reached.add(instruction.first).add(instruction.second)
    else if (op === 'jump') reached.add(instruction.first)
    else if (op === 'open' || op === 'close' || op === 'wordEdge') reached.add(index + 1)
    else if (op === 'anchor' && instruction.anchor === 'end') sets.push(WHITE_SPACE)
    else if (op === 'look' && !instruction.negated && instruction.program.first) sets.push(instruction.program.first)
    else if (op === 'pad' || op === 'space' || (op === 'run' && instruction.set)) {
      sets.push((op === 'run' && instruction.set) || WHITE_SPACE)
      reached.add(index + 1)
    } else return undefined
  }
  return new CharacterSet((code) => sets.some((set) => set.has(code)))
}

const NEVER_FAILING = new Set(['run', 'pad', 'rest', 'wordEdge', 'open', 'close', 'fork', 'jump', 'const'])

/** The first instruction from one on that can fail by itself: what the text was expected to have there. */
export function expectedAt({ instructions }: Program, from: number): Instruction {
  const canFail = ({ op }: Instruction): boolean => !NEVER_FAILING.has(op)
  const found = instructions.slice(from).find(canFail) ?? instructions.findLast(canFail) ?? instructions[0]
  const isNested = found?.op === 'anywhere' || (found?.op === 'look' && !found.negated)
  return isNested ? expectedAt(found.program, 0) : (found as Instruction)
}
