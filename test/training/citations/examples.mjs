// The labelled entries. An example is `{ scope, marks, rest, group, list, type? }`: each mark is a range of the entry's
// text with the labels that its tokens may have, and `rest` is those of all other tokens.

import { readFileSync } from 'node:fs'
import { decodeHTML } from 'entities'
import MarkdownIt from 'markdown-it'
import { parseBibtex } from '../../../dist/components/heuristic/citation/bibtex.js'
import { gapAfter } from '../../../dist/components/heuristic/names/gaps.js'
import { parseFragment, parseNodes } from '../../../dist/html/parse.js'
import { Scope } from '../../../dist/html/scope.js'
import { markedLines } from '../../citations/marked.mjs'
import { sourceFile } from '../sources.mjs'

/** In the manifest and in marks, a label is one letter. */
export const LETTERS = {
  t: 'title',
  a: 'authors',
  v: 'venue',
  o: 'other',
  d: 'date',
  n: 'volume',
  i: 'issue',
  p: 'pages',
  e: 'editors',
  b: 'publisher',
  l: 'place',
}
const manifest = () => JSON.parse(readFileSync(new URL('sources.json', import.meta.url), 'utf8'))
const siteOf = ({ repo }) => repo.split('/')[0]

export const scopeOf = (html) =>
  Scope.of(/^<t[rdh]/i.test(html) ? parseFragment(html).children : parseNodes(`<div>${html}</div>`))

/** Marks some HTML with the letters of its labels. */
export const field = (letters, html) => (html ? `\ue000${letters}\ue001${html}\ue002` : '')
const FIELD = /\ue000(\w+)\ue001(.*?)\ue002/gs

/** The example for HTML that `field` has marked. Its marks are placed by counting the characters that are no spaces. */
export function markedExample(marked, more) {
  const scope = scopeOf(marked.replace(FIELD, '$2'))
  const offsets = [...scope.text.matchAll(/\S/g)].map(({ index }) => index)
  const sizeOf = (html) =>
    decodeHTML(html.replace(/<[^>]*>/g, ''))
      .normalize()
      .replace(/[\s\xad\u200b\ufeff]/g, '').length
  const marks = []
  let [count, done] = [0, 0]
  for (const { 0: all, 1: letters, 2: html, index } of marked.matchAll(FIELD)) {
    const first = count + sizeOf(marked.slice(done, index))
    ;[count, done] = [first + sizeOf(html), index + all.length]
    if (count > first) marks.push({ letters, start: offsets[first], end: offsets[count - 1] + 1 })
  }
  return { scope, marks, rest: 'o', ...more }
}

/** A book has its publisher as its venue, and a thesis its school. */
const PUBLISHER = /press|verlag|univ|出版|書[店房]|[館社]$|大学$/i

/** The invented entries of `test/citations/`, where only some fields are marked. */
export function writtenExamples() {
  return markedLines.map((line, index) => {
    const marked = line
      .replace(/\{(?:(?!⟦).)*\}/g, (names) => field('a', names.replace(/[{}]/g, '')))
      .replace(/⟦(.*?)⟧/, (_, title) => field('t', title))
      .replace(/⟨(.*?)⟩/, (_, venue) => field(PUBLISHER.test(venue) ? 'vb' : 'v', venue.replace(/[⌊⌋]/g, '')))
      .replace(/⌊(.*?)⌋/, (_, year) => field('d', year))
      .replace(/⌈(.*?)⌉/, (_, pages) => field('p', pages))
    const rest = line.includes('⟨') ? 'odnipebl' : 'odnipeblv'
    const example = markedExample(marked, { rest, group: `written ${index % 50}`, isInvented: true })
    for (const mark of example.marks) if (mark.letters === 'a') mark.end = gapAfter(example.scope.text, mark.end).end
    // Where the year and the pages are marked, no other number of four digits is either of them.
    const letters = rest.replace(line.includes('⌊') ? 'd' : '', '').replace(line.includes('⌈') ? 'p' : '', '')
    for (const { index: start } of example.scope.text.matchAll(/\d{4}/g))
      example.marks.push({ letters, start, end: start + 4 })
    return example
  })
}

/**
 * Entries of public pages. In the manifest, one is `START-END LENGTH MARK… [TYPE]`: its place in the page's HTML, the
 * length of its text, and marks such as `t12-40`. The first mark that covers a token gives the labels that it may have.
 */
export async function pageExamples(folder) {
  const markdown = new MarkdownIt({ html: true })
  const examples = []
  for (const page of manifest().pages) {
    const text = String(await sourceFile(folder, page))
    const html = page.path.endsWith('.md') ? markdown.render(text) : text
    for (const line of page.entries) {
      const [place, length, ...words] = line.split(' ')
      const scope = scopeOf(html.slice(...place.split('-').map(Number)))
      const name = `${page.repo}/${page.path} ${place}`
      if (scope.text.length !== Number(length))
        throw new Error(`The text of ${name} has changed, so its labels do not fit`)
      const marks = words.flatMap((word) => {
        const [, letters, start, end] = /^([a-z]+)(\d+)-(\d+)$/.exec(word) ?? []
        return letters ? { letters, start: Number(start), end: Number(end) } : []
      })
      examples.push({
        scope,
        marks,
        rest: 'o',
        name,
        group: siteOf(page),
        list: page,
        type: words.find((word) => !/\d/.test(word)),
      })
    }
  }
  return examples
}

const ANYSTYLE_LETTERS = {
  author: 'a',
  title: 't',
  journal: 'v',
  'container-title': 'v',
  date: 'd',
  pages: 'p',
  editor: 'e',
  publisher: 'b',
  location: 'l',
  director: 'ao',
  producer: 'ao',
}
/** The last of AnyStyle's files is the largest and the least exact, so only its start is used. */
const MOST_REFERENCES = 6000
const INTRODUCTION =
  /^[("“]*(?:in|dans|en|em|(?:(?:paper|poster|talk)(?: session)? )?presented (?:at|to)(?: the)?|to appear in|submitted to)\b[:,]? ?/i
const VOLUME_AND_ISSUE =
  /^((?:vol\w*|v|bd)?\.? ?\d{1,4}[,.]? ?)((?:\( ?|(?:no|nr|n|issue|number)[.°º]? ?)\d{1,3}(?:[-–/]\d+)?\W*)?((?<=\):)[\d–-]+\W*)?$/i

/** AnyStyle has one label for the volume, the issue and at times the pages, and counts `In` as part of the field after it. */
function anyStyleField(tag, text, isFirst) {
  if (tag === 'volume') {
    const [, volume, issue, pages] = VOLUME_AND_ISSUE.exec(text) ?? []
    return volume
      ? field('n', volume) + field('i', issue) + field('p', pages)
      : field(/\d{4}/.test(text) ? 'nipd' : 'nip', text)
  }
  const letter =
    tag === 'editor' && isFirst ? 'a' : (ANYSTYLE_LETTERS[tag] ?? (tag === 'collection-title' ? 'onv' : 'o'))
  const introduction = letter === 'v' || letter === 'e' ? (INTRODUCTION.exec(text)?.[0] ?? '') : ''
  return introduction + field(letter, text.slice(introduction.length))
}

function anyStyleType({ journal, 'container-title': container, publisher, editor, genre, note }) {
  if (genre || /rxiv/i.test(`${journal} ${note}`)) return undefined
  if (/proc\b|proceedings|conf|sympos|workshop|meeting|congress/i.test(container ?? '')) return 'conference'
  if (container) return editor ? 'chapter' : undefined
  return journal ? 'journal' : publisher ? 'book' : undefined
}

/** The references that AnyStyle's contributors labelled, each once. */
export async function anyStyleExamples(folder) {
  const examples = new Map()
  for (const source of manifest().anyStyle) {
    for (const [, sequence] of String(await sourceFile(folder, source)).matchAll(/<sequence>(.*?)<\/sequence>/gs)) {
      if (examples.size === MOST_REFERENCES) break
      const parts = [...sequence.matchAll(/<([\w-]+)>(.*?)<\/\1>/gs)].map(([, tag, text]) => ({ tag, text }))
      const fields = Object.fromEntries(parts.map(({ tag, text }) => [tag, text]))
      const key = (fields.title ?? sequence).toLowerCase().replace(/\W/g, '')
      if (examples.has(key) || parts.filter(({ tag }) => tag === 'title').length > 1) continue
      const first = parts.find(({ tag }) => tag !== 'citation-number')
      const marked = parts.map((part) => anyStyleField(part.tag, part.text, part === first && !fields.author)).join(' ')
      const group = `AnyStyle ${Math.floor(examples.size / 10)}`
      examples.set(key, markedExample(marked, { group, name: source.path, fields, type: anyStyleType(fields) }))
    }
  }
  return [...examples.values()]
}

/** The records of public BibTeX files, by site. */
export async function bibtexRecords(folder) {
  const files = []
  for (const source of manifest().bibtex) {
    const records = String(await sourceFile(folder, source))
      .split(/^\s*(?=@)/m)
      .flatMap((text) => parseBibtex(text) ?? [])
    files.push({ group: siteOf(source), records })
  }
  return files
}
