import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import MarkdownIt from 'markdown-it'

/** The pages of the benchmark's site, which is the working folder, as HTML. */
export function* pages() {
  const markdown = new MarkdownIt({ html: true })
  const folders = readdirSync('.').filter((name) => /^[a-z]+$/.test(name))
  for (const path of folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))) {
    const text = readFileSync(path, 'utf8')
    yield { path, value: path.endsWith('.md') ? markdown.render(text) : text }
  }
}
