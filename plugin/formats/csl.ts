// A paper as an item of CSL-JSON, and as a RIS record. Reference managers import both.
import { degreeOf, institutionOf, type Paper, type PersonName } from './paper.ts'

type CslName = { family: string; given: string; suffix?: string } | { literal: string }

/** One item of CSL-JSON 1.0.2. It has only the variables that the paper has. */
export interface CslItem {
  readonly id: string
  readonly type: string
  readonly [variable: string]: string | readonly CslName[] | { 'date-parts': number[][] }
}

/** The CSL type and the RIS type of each of our types. */
const TYPES = new Map([
  ['journal', ['article-journal', 'JOUR']],
  ['conference', ['paper-conference', 'CONF']],
  ['book', ['book', 'BOOK']],
  ['chapter', ['chapter', 'CHAP']],
  ['thesis', ['thesis', 'THES']],
  ['preprint', ['article', 'UNPB']],
  ['report', ['report', 'RPRT']],
  ['talk', ['speech', 'SLIDE']],
  ['patent', ['patent', 'PAT']],
])

const GENRES = { doctor: 'Doctoral dissertation', master: 'Master’s thesis', bachelor: 'Bachelor’s thesis' }

/** A work of no known type counts as an article if it has a venue, since styles print that type's venue and pages. */
function typesOf({ type, venue }: Paper): { csl: string; ris: string } {
  const [csl = 'document', ris = 'GEN'] = TYPES.get(type) ?? (venue ? ['article-journal'] : [])
  return { csl, ris }
}

/** Which of the venue and the publisher is which. A thesis, a report or a book stands in no other work. */
function placeOf(paper: Paper): { container: string; series: string; publisher: string } {
  const { type, venue, publisher } = paper
  const other = publisher && publisher !== venue ? venue : ''
  if (type === 'thesis') return { container: '', series: '', publisher: institutionOf(paper) }
  if (type === 'book' || type === 'report') return { container: '', series: other, publisher: institutionOf(paper) }
  if (type === 'preprint') return { container: '', series: '', publisher: venue || (paper.arxiv && 'arXiv') }
  return { container: venue, series: '', publisher: other && publisher }
}

/** The paper as CSL-JSON. */
export function cslOf(paper: Paper, id = paper.key): CslItem {
  const { type, date, arxiv } = paper
  const { container, series, publisher } = placeOf(paper)
  const degree = type === 'thesis' ? degreeOf(paper) : undefined
  const variables = {
    title: paper.title,
    author: paper.authors.length > 0 && paper.authors.map(cslName),
    editor: paper.editors.length > 0 && paper.editors.map(cslName),
    [type === 'talk' ? 'event-title' : 'container-title']: container,
    'collection-title': series,
    genre: degree && GENRES[degree],
    issued: date && { 'date-parts': [date.split('-').map(Number)] },
    volume: paper.volume,
    issue: paper.issue,
    page: paper.pages,
    edition: paper.edition,
    publisher,
    status: paper.status,
    number: type === 'preprint' && arxiv && `arXiv:${arxiv}`,
    DOI: paper.doi,
    URL: paper.url || (arxiv && `https://arxiv.org/abs/${arxiv}`),
  }
  const item: Record<string, unknown> = { id, type: typesOf(paper).csl }
  for (const [name, value] of Object.entries(variables)) if (value) item[name] = value
  return item as CslItem
}

const cslName = ({ family, given, suffix }: PersonName): CslName =>
  given ? { family, given, ...(suffix && { suffix }) } : { literal: family }

/** The paper as a RIS record, with the CRLF that the format asks for after each line. */
export function risOf(paper: Paper, id = paper.key): string {
  const { container, series, publisher } = placeOf(paper)
  const [firstPage = '', lastPage = ''] = paper.pages.split(/-+/)
  const [year = '', month, day = ''] = paper.date.split('-')
  const lines = [
    ['TY', typesOf(paper).ris],
    ['ID', id],
    ...paper.authors.map((name) => ['AU', risName(name)]),
    ...paper.editors.map((name) => ['A2', risName(name)]),
    ['TI', paper.title],
    ['T2', container],
    ['T3', series],
    ['PY', year],
    ['DA', month && `${year}/${month}/${day}/`],
    ['VL', paper.volume],
    ['IS', paper.issue],
    ['SP', firstPage],
    ['EP', lastPage],
    ['ET', paper.edition],
    ['PB', publisher],
    ['DO', paper.doi],
    ['UR', paper.url || (paper.arxiv && `https://arxiv.org/abs/${paper.arxiv}`)],
    ['N1', paper.status],
  ]
  let record = ''
  for (const [tag, value] of lines) if (value) record += `${tag}  - ${value.replace(/\s+/g, ' ')}\r\n`
  return `${record}ER  - \r\n`
}

const risName = ({ family, given, suffix }: PersonName): string => [family, given, suffix].filter(Boolean).join(', ')
