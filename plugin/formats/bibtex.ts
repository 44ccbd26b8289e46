// A paper as a BibTeX entry, in UTF-8, for both `bibtex` and `biber`.
import { degreeOf, institutionOf, type Paper, type PersonName } from './paper.ts'

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ')

/** BibTeX counts a brace even after a backslash, so braces are written as commands too. */
const TEX_COMMANDS: Readonly<Record<string, string>> = {
  '\\': '\\textbackslash{}',
  '{': '\\textbraceleft{}',
  '}': '\\textbraceright{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
}

/** The entry, without a line break at its end. */
export function bibtexOf(paper: Paper, key = paper.key): string {
  const { authors, editors, date, pages, arxiv } = paper
  const [type, place] = typeAndPlaceOf(paper)
  const fields: Record<string, string> = {
    author: [...authors.map(nameOf), ...(paper.hasMoreAuthors ? ['others'] : [])].join(' and '),
    title: titleOf(paper.title),
    ...place,
    editor: editors.map(nameOf).join(' and '),
    edition: tex(paper.edition),
    volume: tex(paper.volume),
    number: tex(paper.issue),
    pages: tex(pages).replace(/-+/, '--'),
    year: date.slice(0, 4),
    month: MONTHS[Number(date.slice(5, 7)) - 1] ?? '',
    note: tex(paper.status).replace(/^./, (first) => first.toUpperCase()),
    doi: verbatim(paper.doi),
    eprint: verbatim(arxiv),
    archiveprefix: arxiv && 'arXiv',
    url: verbatim(paper.url),
  }
  let entry = `@${type}{${key}`
  for (const [name, value] of Object.entries(fields)) {
    // A month is the name of a macro, which the bibliography's style translates.
    if (value) entry += `,\n  ${name} = ${name === 'month' ? value : `{${value}}`}`
  }
  return `${entry}\n}`
}

/** The entry type, and the fields in which that type says where the work appeared. */
function typeAndPlaceOf(paper: Paper): [string, Record<string, string>] {
  const { type, venue, volume } = paper
  const [container, publisher] = [tex(venue), paper.publisher === venue ? '' : tex(paper.publisher)]
  if (type === 'thesis') {
    const degree = degreeOf(paper)
    const name = degree === 'bachelor' ? "Bachelor's thesis" : degree ? '' : 'Thesis'
    return [
      degree && degree !== 'doctor' ? 'mastersthesis' : 'phdthesis',
      { school: tex(institutionOf(paper)), type: name },
    ]
  }
  if (type === 'report') return ['techreport', { institution: tex(institutionOf(paper)) }]
  if (type === 'book') return ['book', { series: publisher && container, publisher: publisher || container }]
  if (venue && (type === 'journal' || (!type && volume))) return ['article', { journal: container, publisher }]
  if (venue && type === 'conference') return ['inproceedings', { booktitle: container, publisher }]
  if (venue && type === 'chapter') return ['incollection', { booktitle: container, publisher }]
  return ['misc', { howpublished: container, publisher }]
}

/** Text that TeX prints as it is: `R&D 100%` gives `R\&D 100\%`. */
const tex = (text: string): string =>
  text.replace(/[\\{}~^<>|#$%&_]/g, (special) => TEX_COMMANDS[special] ?? `\\${special}`)

/** An address or identifier is not read as TeX, so only what would end the field is escaped. */
const verbatim = (text: string): string => text.replace(/[\\{}\s]/g, encodeURIComponent)

/** `Quill, Oda`. A name that cannot be split is put in braces, so that BibTeX does not split it either. */
function nameOf({ family, given, suffix }: PersonName): string {
  if (!given) return `{${tex(family)}}`
  // BibTeX reads `O.M.` as one given name, and would shorten it to `O.`
  const spaced = given.replace(/\.(?=\p{Lu})/gu, '. ')
  const parts = [family, suffix ?? '', spaced].filter(Boolean)
  return parts.map((part) => (/,|\band\b/i.test(part) ? `{${tex(part)}}` : tex(part))).join(', ')
}

/**
 * Braces keep a style from putting a word in lower case. They go around words such as `RGB-D` and `iPhone`, and, in a
 * title that is mostly in lower case, around each later word with a capital: `Moss on old {Japanese} walls`.
 */
function titleOf(title: string): string {
  const isSentenceCase = (title.match(/ \p{Ll}{4}/gu)?.length ?? 0) > (title.match(/ \p{Lu}\p{Ll}{3}/gu)?.length ?? 0)
  const words = title.split(/([\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\d]+)/u)
  const keepsCase = (word: string, at: number): boolean =>
    /.\p{Lu}/u.test(word) || (at > 1 && (isSentenceCase ? /^\p{Lu}/u : /^[B-Z](?!\p{L})/u).test(word))
  return words.map((word, at) => (at % 2 === 0 ? tex(word) : keepsCase(word, at) ? `{${word}}` : word)).join('')
}
