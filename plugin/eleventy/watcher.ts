// Makes `--watch` rebuild when a file is deleted, or when one changes that only Parselet reads.
import { existsSync, type FSWatcher, rmSync, statSync, watch, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'

// Longer than Eleventy waits for a write to finish, so that its own rebuild comes first.
const QUIET_MS = 300

const stampOf = (path: string): string => {
  const found = statSync(path, { throwIfNoEntry: false })
  return `${found?.mtimeMs} ${found?.size}`
}

/** Starts a rebuild on the changes that Eleventy's own watcher misses, by writing to a file that it does watch. */
export class Watcher {
  /** It outlives a reset of Eleventy's configuration, after which no new target would be watched. */
  readonly trigger = join(tmpdir(), `parselet-rebuild-${process.pid}`)
  readonly #present = new Set<string>()
  readonly #stamps = new Map<string, string>()
  readonly #folders = new Map<string, FSWatcher>()
  #timer: NodeJS.Timeout | undefined
  readonly #removeTrigger = (): void => rmSync(this.trigger, { force: true })

  constructor() {
    writeFileSync(this.trigger, '', { flag: 'a' })
    process.once('exit', this.#removeTrigger)
  }

  /** Whether a changed file is the one that `rebuild` writes. */
  isTrigger(path: string): boolean {
    return basename(path) === basename(this.trigger)
  }

  /** Eleventy 3 rebuilds nothing when a file is deleted. */
  watchForDeletion(paths: Iterable<string>): void {
    for (const path of paths) {
      if (this.#present.has(path) || !existsSync(path)) continue
      this.#present.add(path)
      this.#watchFolderOf(path)
    }
  }

  /** Rebuilds when the file changes. Call it just before reading the file. */
  watchForChange(path: string): void {
    this.#stamps.set(path, stampOf(path))
    this.#watchFolderOf(path)
  }

  /** Has Eleventy build again. */
  rebuild(): void {
    writeFileSync(this.trigger, String(process.hrtime.bigint()))
  }

  close(): void {
    clearTimeout(this.#timer)
    for (const folder of this.#folders.values()) folder.close()
    process.off('exit', this.#removeTrigger)
  }

  /** The folders above it too, since moving one of those away takes the file along. */
  #watchFolderOf(path: string): void {
    const folder = dirname(path)
    if (this.#folders.has(folder) || folder === path) return
    if (existsSync(folder)) {
      const watcher = watch(folder, { persistent: false }, () => this.#lookSoon())
      this.#folders.set(
        folder,
        watcher.on('error', () => this.#lookSoon()),
      )
    }
    this.#watchFolderOf(folder)
  }

  #lookSoon(): void {
    this.#timer ??= setTimeout(() => this.#look(), QUIET_MS).unref()
  }

  #look(): void {
    this.#timer = undefined
    const deleted = [...this.#present].filter((path) => !existsSync(path))
    const changed = [...this.#stamps].filter(([path, stamp]) => stampOf(path) !== stamp)
    for (const path of deleted) this.#present.delete(path)
    for (const [path] of changed) this.#stamps.delete(path)
    for (const [folder, watcher] of this.#folders) {
      if (existsSync(folder)) continue
      watcher.close()
      this.#folders.delete(folder)
    }
    if (deleted.length + changed.length > 0) this.rebuild()
  }
}
