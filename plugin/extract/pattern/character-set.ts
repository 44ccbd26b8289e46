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
