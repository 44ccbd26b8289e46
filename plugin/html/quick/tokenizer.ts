import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2'

/** What htmlparser2 keeps to itself. The package ships with the version that the tests ran on. */
type OpenTokenizer = Pick<Tokenizer, 'write' | 'end' | 'pause'> & { index: number; readonly buffer: string }

const Library = Tokenizer as unknown as new (...given: ConstructorParameters<typeof Tokenizer>) => OpenTokenizer

/** Passes over text, values and scripts by the engine's own search, where the library loops. It takes one chunk only. */
class SkippingTokenizer extends Library {
  fastForwardTo(unit: number): boolean {
    const found = this.buffer.indexOf(String.fromCharCode(unit), this.index + 1)
    this.index = found < 0 ? this.buffer.length - 1 : found
    return found >= 0
  }
}

/** Entities are left as they are, since they are quicker to decode afterwards. */
export const tokenizerFor = (listener: TokenizerCallbacks): OpenTokenizer =>
  new SkippingTokenizer({ decodeEntities: false }, listener)
