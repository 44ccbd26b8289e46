// The public files that the models are trained on. Their text is never committed.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** The bytes of a file on GitHub. It is downloaded once, to `FOLDER/OWNER/NAME/COMMIT/PATH`. */
export async function sourceFile(folder, { repo, commit, path }) {
  const file = join(folder, repo, commit, path)
  if (!existsSync(file)) {
    const address = `https://raw.githubusercontent.com/${repo}/${commit}/${path.split('/').map(encodeURIComponent).join('/')}`
    const response = await fetch(address)
    if (!response.ok) throw new Error(`Cannot download ${address}: ${response.status} ${response.statusText}`)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, Buffer.from(await response.arrayBuffer()))
  }
  return readFileSync(file)
}
