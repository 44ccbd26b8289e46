import { Scope } from '../../../html/scope.ts'
import type { Finding } from '../../component.ts'
import type { Tokenised } from './tokens.ts'

/** A BibTeX record within an entry. */
export interface BibtexRecord {
  /** In lower case, such as `article`. */
  readonly type: string
  /** By name in lower case, as plain text. */
  readonly fields: ReadonlyMap<string, string>
  /** Where it starts in the entry's text; undefined if it is hidden. */
  readonly start: number | undefined
}

const OPENING = /@([a-z]{4,14}) ?\{[^,{}=]{0,200},(?=\s*[\w-]+\s*=)/i
const FIELD = /[\s,]*([\w-]+)\s*=\s*/y
const BARE_VALUE = /[^,}\s]*/y
const ACCENTS = new Map(
  Object.entries({ '`': 0, "'": 1, '^': 2, '~': 3, '=': 4, u: 6, '.': 7, '"': 8, r: 10, H: 11, v: 12, c: 39, k: 40 }),
)
const TOKENS_IN_NAME = 4
const FIRST_ACCENT = 0x300
const LETTERS = new Map(Object.entries({ ss: 'ß', o: 'ø', O: 'Ø', l: 'ł', L: 'Ł', ae: 'æ', aa: 'å', AA: 'Å', i: 'i' }))

/** The first BibTeX record in an entry, whether it is shown or folded away. */
export function bibtexIn(scope: Scope): BibtexRecord | undefined {
  const shown = parseBibtex(scope.text)
  if (shown) return shown
  for (const element of scope.hidden) {
    const hidden = parseBibtex(Scope.of(element).text)
    if (hidden) return { ...hidden, start: undefined }
  }
  return undefined
}

/** The first BibTeX record in a text. A record that is cut short gives the fields that it has. */
export function parseBibtex(text: string): BibtexRecord | undefined {
  const opening = text.includes('@') ? OPENING.exec(text) : null
  if (!opening) return undefined
  const fields = new Map<string, string>()
  FIELD.lastIndex = opening.index + opening[0].length
  for (let field = FIELD.exec(text); field; field = FIELD.exec(text)) {
    const start = FIELD.lastIndex
    const end = endOfValue(text, start)
    const value = plainText(text.slice(start, end).replace(/^"|"$/g, ''))
    if (value !== '') fields.set((field[1] as string).toLowerCase(), value)
    FIELD.lastIndex = end
  }
  return { type: (opening[1] as string).toLowerCase(), fields, start: opening.index }
}

function endOfValue(text: string, start: number): number {
  const isQuoted = text[start] === '"'
  BARE_VALUE.lastIndex = start
  if (!isQuoted && text[start] !== '{' && BARE_VALUE.test(text)) return BARE_VALUE.lastIndex
  let depth = isQuoted ? 0 : 1
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === '\\') at++
    else if (text[at] === '{') depth++
    else if (text[at] === '}' ? --depth === 0 && !isQuoted : isQuoted && depth === 0 && text[at] === '"') return at + 1
  }
  return text.length
}

/** `M{\"u}ller \& {S}on` is `Müller & Son`. */
const plainText = (tex: string): string =>
  tex
    .replace(/\\(ss|ae|aa|AA|[oOlLi])\b ?/g, (_, name: string) => LETTERS.get(name) as string)
    .replace(/\\([`'^~=."]|[urHvck](?=[ {])) ?\{?([a-z])/gi, (all, accent: string, letter: string) =>
      ACCENTS.has(accent) ? letter + String.fromCharCode(FIRST_ACCENT + (ACCENTS.get(accent) as number)) : all,
    )
    .replace(/\\(?:text\w\w|emph|math\w+|url|it|bf|em|rm)\b ?|[{}]|\\(?=[&%_#$])/g, '')
    .replace(/[\s~]+/g, ' ')
    .replace(/-{2,3}/g, '–')
    .trim()
    .normalize()

const lettersOf = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')

/** Tokens from `first` up to but not `after`. */
interface Place {
  readonly first: number
  readonly after: number
}

/** Where an entry shows the title, the authors and the venue that its record has. */
export function placesOf({ fields }: BibtexRecord, { text, tokens }: Tokenised): (Place | undefined)[] {
  const words = tokens.map(({ start, end }) => lettersOf(text.slice(start, end)))
  const find = (value: string | undefined, fits: (place: Place) => boolean): Place | undefined => {
    const letters = lettersOf(value ?? '')
    for (let first = 0; letters !== '' && first < words.length; first++) {
      let [after, length] = [first, 0]
      while (length < letters.length && words[after] && letters.startsWith(words[after] as string, length))
        length += (words[after++] as string).length
      if (length === letters.length && fits({ first, after })) return { first, after }
    }
    return undefined
  }
  // The page may give the title with a subtitle that the record lacks, so it must stand between punctuation marks.
  const title = find(
    fields.get('title'),
    ({ first, after }) =>
      !/^[ :–-]$/.test(tokens[after]?.gap ?? '') &&
      tokens[first]?.gap !== ' ' &&
      !(after === first + 1 && tokens[first]?.word.isNumber),
  )
  const isOutside = ({ first, after }: Place): boolean => !title || after <= title.first || first >= title.after
  const families = (fields.get('author') ?? '').split(' and ').map((name) => /^.*?(?=,)|\S+$/.exec(name)?.[0])
  const firstAuthor = find(families[0], isOutside)
  const lastAuthor = firstAuthor && find(families.at(-1), ({ first }) => first >= firstAuthor.first)
  const authors = firstAuthor && lastAuthor && { first: firstAuthor.first, after: lastAuthor.after }
  const isList = authors && isOutside(authors) && authors.after - authors.first <= TOKENS_IN_NAME * families.length
  const venue = find(
    fields.get('journal') ?? fields.get('booktitle'),
    (place) => isOutside(place) && place.after - place.first > 1,
  )
  return [title, isList ? authors : undefined, venue]
}

/** For each of our labels, the BibTeX fields that can fill it. */
const SOURCES: Readonly<Record<string, readonly string[]>> = {
  title: ['title'],
  venue: ['journal', 'journaltitle', 'booktitle', 'school', 'institution', 'publisher'],
  year: ['year'],
  volume: ['volume'],
  issue: ['number'],
  pages: ['pages'],
  publisher: ['publisher', 'school', 'institution'],
}

/** The fields of a record, which all point at `from`. */
export function findingsInBibtex({ fields }: BibtexRecord, from: Scope): Finding[] {
  const findings: Finding[] = []
  for (const [label, names] of Object.entries(SOURCES)) {
    const value = names.map((name) => fields.get(name)).find(Boolean)
    if (value) findings.push({ label, from, value: label === 'pages' ? value.replace(/ ?[-–] ?/, '-') : value })
  }
  for (const [field, label, each] of [
    ['author', 'authors', 'auth'],
    ['editor', 'editors', 'editor'],
  ] as const) {
    const names = fields
      .get(field)
      ?.split(' and ')
      .filter((name) => name !== 'others')
    if (names) findings.push({ label, from, children: names.map((value) => ({ label: each, from, value })) })
  }
  return findings
}
