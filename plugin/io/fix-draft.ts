// A source file with additions, in memory until it is saved.
import { accessSync, constants, realpathSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { Obstacle } from '../constraints/fix/gaps.ts'
import { referenceTo } from '../constraints/fix/markup.ts'
import type { Insertion } from '../constraints/fix/plan.ts'
import { lazyPackage } from '../model/lazy.ts'
import { UsageError } from '../model/message.ts'
import { attempt, causeOf, writeWhole } from './files.ts'
import { decode, encodingOf, readBytes } from './text.ts'

const iconv = lazyPackage<typeof import('iconv-lite').default>('iconv-lite')
const diff = lazyPackage<typeof import('diff')>('diff')

/** Throws an `Obstacle` for a file that the user may not write. */
export function refuseUnwritable(file: string): void {
  try {
    accessSync(file, constants.W_OK)
  } catch (error) {
    throw new Obstacle(`${file} cannot be written: ${causeOf(error)}`)
  }
}

/** A source file with insertions that are not yet saved. Its old bytes are never encoded again, only moved. */
export class Draft {
  readonly file: string
  readonly text: string
  readonly #bytes: Buffer
  readonly #original: Draft

  /** Throws an `Obstacle` for a file that is not in its encoding. */
  static open(file: string): Draft {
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

  /** A new draft with these insertions too. A character that the encoding lacks becomes a character reference. */
  with(insertions: readonly Insertion[]): Draft {
    const encoding = encodingOf(this.#bytes, this.file)
    const encode = (text: string): Buffer => iconv().encode(text, encoding)
    const fitted = (character: string): string =>
      iconv().decode(encode(character), encoding) === character ? character : referenceTo(character)
    const pieces: Buffer[] = []
    let expected = ''
    // It works from the end of the file, so that a byte order mark needs no counting.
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

  /** Throws a `UsageError` if the file is no longer as it was read. */
  refuseIfEdited(): void {
    if (!readBytes(this.file).equals(this.#original.#bytes)) {
      throw new UsageError(`Cannot fix ${this.file}: it was edited in the meantime. Run the command again.`)
    }
  }

  /** Writes the file itself, so that its symbolic and hard links show the additions too. */
  save(): void {
    this.refuseIfEdited()
    const path = attempt(`write ${this.file}`, () => realpathSync(this.file))
    if (statSync(path).nlink === 1) writeWhole(path, this.#bytes)
    else attempt(`write ${this.file}`, () => growInPlace(path, this.#original.#bytes.length, this.#bytes))
  }
}

/**
 * Replacing a file would part it from its other hard links. So it is first grown to its new size, which is the step
 * that fails on a full disk and can be undone, and only then overwritten.
 */
function growInPlace(path: string, oldLength: number, bytes: Buffer): void {
  try {
    writeFileSync(path, bytes.subarray(oldLength), { flag: 'a', flush: true })
  } catch (error) {
    truncateSync(path, oldLength)
    throw error
  }
  writeFileSync(path, bytes, { flag: 'r+', flush: true })
}
