import { accessSync, constants } from 'node:fs'
import { referenceTo } from '../constraints/fix/markup.ts'
import { Obstacle } from '../constraints/fix/obstacle.ts'
import type { Insertion } from '../constraints/fix/plan.ts'
import { lazyPackage } from '../model/lazy.ts'
import { UsageError } from '../model/message.ts'
import { causeOf } from './failure.ts'
import { decode, encodingOf, readBytes } from './text.ts'
import { writeWhole } from './write.ts'

const iconv = lazyPackage<typeof import('iconv-lite').default>('iconv-lite')
const diff = lazyPackage<typeof import('diff')>('diff')

/** A source file with insertions that are not yet saved. Its old bytes are never encoded again, only moved. */
export class Draft {
  readonly file: string
  readonly text: string
  readonly #bytes: Buffer
  readonly #original: Draft

  /** Throws an `Obstacle` for a file that should not be written. */
  static open(file: string): Draft {
    try {
      accessSync(file, constants.W_OK)
    } catch (error) {
      throw new Obstacle(`${file} cannot be written: ${causeOf(error)}`)
    }
    return new Draft(file, readBytes(file))
  }

  private constructor(file: string, bytes: Buffer, original?: Draft) {
    const { text, problem } = decode(bytes, file)
    if (problem) throw new Obstacle(`${file} is not in the encoding that it declares`)
    this.file = file
    this.text = text
    this.#bytes = bytes
    this.#original = original ?? this
  }

  with(insertions: readonly Insertion[]): Draft {
    const encoding = encodingOf(this.#bytes, this.file)
    const encode = (text: string): Buffer => iconv().encode(text, encoding)
    const fitted = (character: string): string =>
      iconv().decode(encode(character), encoding) === character ? character : referenceTo(character)
    const pieces: Buffer[] = []
    let expected = ''
    // From the back, so that a byte order mark needs no counting.
    let [end, byteEnd] = [this.text.length, this.#bytes.length]
    for (const insertion of insertions.toSorted((a, b) => a.offset - b.offset).reverse()) {
      const [kept, added] = [this.text.slice(insertion.offset, end), insertion.text.replace(/\P{ASCII}/gu, fitted)]
      const byteStart = byteEnd - encode(kept).length
      pieces.push(this.#bytes.subarray(byteStart, byteEnd), encode(added))
      expected = added + kept + expected
      ;[end, byteEnd] = [insertion.offset, byteStart]
    }
    const bytes = Buffer.concat([this.#bytes.subarray(0, byteEnd), ...pieces.reverse()])
    const draft = new Draft(this.file, bytes, this.#original)
    if (draft.text === this.text.slice(0, end) + expected) return draft
    throw new Obstacle(`${this.file} cannot be edited in ${encoding} without changing other bytes`)
  }

  /** In the unified format, with the `a/` and `b/` that git writes. */
  get diff(): string {
    const { createTwoFilesPatch, FILE_HEADERS_ONLY } = diff()
    const options = { context: 3, headerOptions: FILE_HEADERS_ONLY }
    const names = [`a/${this.file}`, `b/${this.file}`] as const
    return createTwoFilesPatch(...names, this.#original.text, this.text, undefined, undefined, options)
  }

  save(): void {
    if (!readBytes(this.file).equals(this.#original.#bytes)) {
      throw new UsageError(`Cannot fix ${this.file}: it was edited in the meantime. Run the command again.`)
    }
    writeWhole(this.file, this.#bytes)
  }
}
