import { writeFileSync } from 'node:fs'
import { lazyPackage } from '../model/lazy.ts'

const writeFileAtomic = lazyPackage<typeof import('write-file-atomic')>('write-file-atomic')

export interface WriteOptions {
  /** A file that can be built again need not wait for the disk. */
  readonly isGenerated?: boolean
}

/** Replaces a file in one step, or throws and leaves it as it was. It is here since the rehype plugin needs it too. */
export function replaceFile(path: string, content: string | Buffer, { isGenerated = false }: WriteOptions = {}): void {
  // The library's own write takes a short one, as on a full disk, for a success.
  writeFileAtomic().sync(path, '', { fsync: !isGenerated, tmpfileCreated: (draft) => writeFileSync(draft, content) })
}
