import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { lazyPackage } from '../model/lazy.ts'
import { attempt } from './failure.ts'
import { shownPath } from './paths.ts'

const writeFileAtomic = lazyPackage<typeof import('write-file-atomic')>('write-file-atomic')

export interface WriteOptions {
  /** A file that can be built again need not wait for the disk. */
  readonly isGenerated?: boolean
}

/** Replaces a file in one step, or throws a `UsageError` and leaves it as it was. */
export function writeWhole(path: string, content: string | Buffer, { isGenerated = false }: WriteOptions = {}): void {
  attempt(`write ${shownPath(path)}`, () => {
    mkdirSync(dirname(path), { recursive: true })
    // The library's own write takes a short one, as on a full disk, for a success.
    writeFileAtomic().sync(path, '', { fsync: !isGenerated, tmpfileCreated: (draft) => writeFileSync(draft, content) })
  })
}
