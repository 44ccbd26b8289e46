import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

/** Tune the learner only on the even-numbered pages of these. */
export const SECTIONS = [
  { name: 'python3.11-doc', folder: 'python3.11/html/library', prefix: '' },
  { name: 'postgresql-doc-15', folder: 'postgresql-doc-15/html', prefix: 'sql-' },
  { name: 'apache2-doc', folder: 'apache2-doc/manual/en/mod', prefix: 'mod_' },
  { name: 'sqlite3-doc', folder: 'sqlite3/c3ref', prefix: '' },
  { name: 'git-doc', folder: 'git-doc', prefix: 'git-' },
]

/** Tune it on no page of these. */
export const OTHER_SECTIONS = [
  { name: 'libglib2.0-doc', folder: 'libglib2.0-doc/gio', prefix: 'G' },
  { name: 'cmake-doc', folder: 'cmake-data/html/command', prefix: '' },
  { name: 'debian-handbook', folder: 'debian-handbook/html/ja-JP', prefix: 'sect.' },
]

const pathOf = ({ folder }) => join('/usr/share/doc', folder)

export const isInstalled = (section) => existsSync(pathOf(section))

export function pagesOf(section) {
  const files = readdirSync(pathOf(section)).filter((file) => file.startsWith(section.prefix) && file.endsWith('.html'))
  return files.sort().map((file) => readFileSync(join(pathOf(section), file), 'utf8'))
}

/** Park and Miller's generator. */
export function seeded(seed) {
  let state = (seed * 7_654_321) % 2_147_483_647
  return () => {
    state = (state * 48_271) % 2_147_483_647
    return state / 2_147_483_647
  }
}

export const shuffled = (items, random) =>
  items
    .map((item) => [random(), item])
    .sort(([one], [other]) => one - other)
    .map(([, item]) => item)
