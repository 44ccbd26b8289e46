import { kept } from '../../../model/lazy.ts'

const INITIALS = /^(?:\p{Lu}[.-]*){1,3}$/u

/** A site's own `names`: whole names, or single surnames and given names. */
export class KnownNames {
  private readonly words = new Set<string>()
  private readonly byFirstCharacter = new Map<string, string[]>()

  constructor(names: readonly string[]) {
    const cleaned = names.map((name) => name.normalize().trim().replace(/\s+/g, ' '))
    for (const name of cleaned.sort((a, b) => b.length - a.length)) {
      for (const word of name.split(/[ ,]+/)) this.words.add(word.toLowerCase())
      const alike = this.byFirstCharacter.get(name.charAt(0)) ?? []
      alike.push(name)
      this.byFirstCharacter.set(name.charAt(0), alike)
    }
  }

  has(word: string): boolean {
    return this.words.size > 0 && this.words.has(word.toLowerCase())
  }

  /** Whether all of a name is known, but for its initials. */
  covers(name: string): boolean {
    return (
      this.lengthAt(name, 0) === name.length ||
      name.split(/[ ,]+/).every((word) => this.has(word) || INITIALS.test(word))
    )
  }

  /** The length of the longest of the names that is written at an offset, or 0. */
  lengthAt(text: string, at: number): number {
    if (this.words.size === 0) return 0
    return this.byFirstCharacter.get(text.charAt(at))?.find((name) => text.startsWith(name, at))?.length ?? 0
  }
}

const indexes = new WeakMap<readonly string[], KnownNames>()

export const knownNames = (names: readonly string[]): KnownNames => kept(indexes, names, () => new KnownNames(names))
