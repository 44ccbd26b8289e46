import { readFileSync } from 'node:fs'

const textOf = (html) => html.replace(/<[^>]+>/g, '').replace(/\s+/g, ' ')
const marked = (line, pattern) => [...line.matchAll(pattern)].map(([, html]) => textOf(html))

/** An entry of styles.txt: its markup, and what should be read from it. */
export const entryOf = (line) => ({
  html: line.replace(/[{}⟦⟧⟨⟩]/g, ''),
  authors: marked(line, /\{(.*?)\}/g),
  title: marked(line, /⟦(.*?)⟧/g)[0],
  venue: marked(line, /⟨(.*?)⟩/g)[0],
})

export const styles = readFileSync(new URL('styles.txt', import.meta.url), 'utf8')
  .split('\n')
  .filter((line) => line !== '' && !line.startsWith('#'))
  .map(entryOf)
