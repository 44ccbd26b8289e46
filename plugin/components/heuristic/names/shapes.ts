import { kept } from '../../../model/lazy.ts'
import type { NameForm } from './name.ts'

/** `I` initials with a dot, `C` capitals without one, `W` a word, `p` a particle, `S` a suffix. */
export type Kind = 'I' | 'C' | 'W' | 'p' | 'S'

type Shape = readonly [kinds: RegExp, form: NameForm, belief: number]

/** Names in one run of tokens, by their kinds. The first shape that fits counts. */
const SHAPES: readonly Shape[] = [
  [/^I[IC]*p*WS?$/, 'initials', 3],
  [/^I[IC]*p*W[IC]*p*WS?$/, 'initials', 2],
  [/^I[IC]*WWp+WS?$/, 'initials', 2],
  [/^I[IC]*(?:p*W){3}S?$/, 'initials', 0.5],
  [/^C[IC]*p*WS?$/, 'initials', 2],
  [/^C[IC]*p*Wp*WS?$/, 'initials', 0.5],
  [/^I+C$/, 'initials', 0.5],
  [/^W{1,2}I+p*WS?$/, 'full', 2.5],
  [/^W{1,2}[IC]+(?:p*W){1,2}S?$/, 'full', 1.5],
  [/^Wp*WS?$/, 'full', 1.5],
  [/^Wp*Wp*WS?$/, 'full', 1],
  [/^W(?:p*W){3}S?$/, 'full', 0.25],
  [/^W(?:[pIC]*W){2,5}S?$/, 'full', -1],
  [/^p*W[IC]+p*S?$/, 'compact', 2.5],
  [/^(?:p*W){2,3}[IC]+S?$/, 'compact', 1.5],
  [/^C[IC]+$/, 'compact', 0],
  [/^p+Wp*W$/, 'full', 0.5],
  [/^p*WS?$/, 'lone', -1],
]

const FAMILY = /^(?:(?:p*W){1,3}|C)S?$/
const ONE_WORD_FAMILY = /^p*[WC]S?$/
/** What may follow the comma, with the belief after a family name of one word and after a longer one. */
const GIVEN: readonly (readonly [kinds: RegExp, afterOne: number, afterSeveral: number])[] = [
  [/^C?I[IC]*p*S?$/, 3.5, 3],
  [/^C+p*S?$/, 2.5, 1],
  [/^W{1,2}[IC]+p*S?$/, 3, 1.5],
  [/^Wp*S?$/, 2, 0.25],
  [/^Wp*Wp*S?$/, 1.5, -1],
  [/^I+Wp*S?$/, 1.5, -1],
  [/^W(?:[pI]*W){1,3}p*S?$/, 0, -2],
]

/** What a run of tokens of these kinds can be. Few runs ever occur, so each is worked out once. */
export class Run {
  static readonly EMPTY = new Run('')
  readonly asName: Shape | undefined
  readonly asGiven: (typeof GIVEN)[number] | undefined
  readonly isFamily: boolean
  readonly isOneWordFamily: boolean
  private readonly kinds: string
  private readonly longer = new Map<Kind, Run>()

  private constructor(kinds: string) {
    this.kinds = kinds
    this.asName = SHAPES.find(([pattern]) => pattern.test(kinds))
    this.asGiven = GIVEN.find(([pattern]) => pattern.test(kinds))
    this.isFamily = FAMILY.test(kinds)
    this.isOneWordFamily = ONE_WORD_FAMILY.test(kinds)
  }

  plus(kind: Kind): Run {
    return kept(this.longer, kind, () => new Run(this.kinds + kind))
  }
}
