import { readFileSync } from 'node:fs'

const textOf = (html) => html.replace(/<[^>]+>/g, '').replace(/\s+/g, ' ')
const marked = (line, pattern) => [...line.matchAll(pattern)].map(([, html]) => textOf(html))

/** An entry of styles.txt: its markup, the same with the title in `<cite>`, and the fields that it marks. */
export function entryOf(line) {
  const fields = {
    authors: marked(line, /\{(.*?)\}/g),
    title: marked(line, /⟦(.*?)⟧/g)[0],
    venue: marked(line, /⟨(.*?)⟩/g)[0],
    year: marked(line, /⌊(.*?)⌋/g)[0]?.normalize('NFKC'),
    pages: marked(line, /⌈(.*?)⌉/g)[0]?.replace(/ ?[-–~]+ ?/, '-'),
  }
  return {
    html: line.replace(/[{}⟦⟧⟨⟩⌊⌋⌈⌉]/g, ''),
    cited: line.replace(/⟦.*?⟧/, (title) => `<cite>${textOf(title)}</cite>`).replace(/[{}⟦⟧⟨⟩⌊⌋⌈⌉]/g, ''),
    fields: Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)),
  }
}

const linesIn = (file) =>
  readFileSync(new URL(file, import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('# ') && !line.startsWith('## '))

export const styles = linesIn('styles.txt').map(entryOf)
export const unseen = linesIn('unseen.txt').map(entryOf)

/** The tagger is trained on these too, but not on those of unseen.txt. */
export const markedLines = linesIn('styles.txt')
