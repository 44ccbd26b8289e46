import type { Scope } from '../../../html/scope.ts'
import type { Entry, Piece } from '../../component.ts'
import type { KnownNames } from '../names/known.ts'
import { stepsOf } from '../names/list.ts'
import type { Reading } from './candidates.ts'
import type { Stop } from './punctuation.ts'
import { type Analysis, analyse, analyseEach } from './readings.ts'
import { isTitle } from './title.ts'
import { COLLEAGUE, STYLE } from './weights.ts'

/** How an entry is laid out, and how clearly it shows that on its own. */
interface Style {
  readonly authorsLead: boolean
  /** It names its authors, and not only the co-authors of the page's owner. */
  readonly hasByline: boolean
  readonly setting: string
  /** The marks before and after the title. */
  readonly opening: string
  readonly stop: Stop
}

interface Vote {
  readonly style: Style
  readonly weight: number
  readonly names: readonly string[]
}

/** How an entry's best reading compares with those of its neighbours. Each is a share of them, or 0 if it has none. */
export interface Company {
  readonly otherOrder: number
  readonly otherSetting: number
  readonly otherMarks: number
  readonly signed: number
  readonly unsure: number
  /** Whether the entry before or after it has no title, and so may be a piece of it. */
  readonly adjoinsPiece: boolean
}

export interface Ranking extends Analysis {
  readonly company: Company
}

/** Only so many entries on either side have a say, as a list may change its style halfway down. */
const NEIGHBOURS = 6
const CLEAR_LEAD = 2
const LONGEST_NAME = 32
/** How many entries are analysed together. */
const BATCH = 32

/** What is known of one list. An analysis is kept only from when a neighbour asks for it until its own turn. */
class List {
  private readonly indexes: ReadonlyMap<Piece, number>
  private readonly waiting = new Map<number, { readonly analysis: Analysis; readonly source: string }>()
  private readonly votes = new Map<number, readonly (Vote | undefined)[]>()
  private readonly pieces: readonly Piece[]
  private readonly known: KnownNames

  constructor(pieces: readonly Piece[], known: KnownNames) {
    this.pieces = pieces
    this.known = known
    this.indexes = new Map(pieces.map((piece, index) => [piece, index]))
  }

  read(scope: Scope, piece: Piece): Ranking {
    const index = this.indexes.get(piece) ?? 0
    const votes: Vote[] = []
    for (let at = Math.max(0, index - NEIGHBOURS); at <= Math.min(this.pieces.length - 1, index + NEIGHBOURS); at++) {
      const vote = this.voteOf(at)
      if (vote && at !== index) votes.push(vote)
    }
    const isPiece = (at: number): boolean => at >= 0 && at < this.pieces.length && !this.voteOf(at)
    const kept = this.waiting.get(index)
    this.waiting.delete(index)
    return inStyle(
      kept?.source === scope.text ? kept.analysis : analyse(scope, this.known),
      votes,
      isPiece(index - 1) || isPiece(index + 1),
    )
  }

  private voteOf(index: number): Vote | undefined {
    const batch = Math.floor(index / BATCH)
    let votes = this.votes.get(batch)
    if (!votes) {
      const scopes = this.pieces.slice(batch * BATCH, (batch + 1) * BATCH).map((piece) => piece.content())
      votes = analyseEach(scopes, this.known).map((analysis, at) => {
        this.waiting.set(batch * BATCH + at, { analysis, source: (scopes[at] as Scope).text })
        return voteIn(analysis)
      })
      this.votes.set(batch, votes)
    }
    return votes[index % BATCH]
  }
}

function voteIn(analysis: Analysis): Vote | undefined {
  const [best, rival] = analysis.readings
  if (!best || !isTitle(best.title, analysis.phrases) || isOnlyNames(best, analysis)) return undefined
  const lead = rival ? best.score - rival.score : CLEAR_LEAD
  const weight = 0.25 + 0.75 * Math.min(1, lead / CLEAR_LEAD)
  return { style: styleOf(best, analysis), weight, names: lead < CLEAR_LEAD ? [] : namesOf(best, analysis) }
}

const isOnlyNames = ({ authors }: Reading, { lists, text }: Analysis): boolean =>
  !authors && lists.some(({ start, end, people }) => end - start > text.length - 3 && people.belief > 0)

const lists = new WeakMap<readonly Piece[], List>()

/** An entry's readings, ranked with the help of the entries around it. */
export function analyseInList(scope: Scope, entry: Entry | undefined, known: KnownNames): Ranking {
  if (!entry) return inStyle(analyse(scope, known), [], false)
  const list = lists.get(entry.siblings) ?? new List(entry.siblings, known)
  // Left in the map, a list would keep its whole page alive until the next full collection.
  if (entry.piece === entry.siblings.at(-1)) lists.delete(entry.siblings)
  else lists.set(entry.siblings, list)
  return list.read(scope, entry.piece)
}

function styleOf({ authors, title }: Reading, { phrases }: Analysis): Style {
  const head = phrases[title.first]
  const authorsLead = authors !== undefined && head !== undefined && authors.start < head.start
  const hasByline = authors !== undefined && !authors.isAnnounced
  const opening = !authorsLead && title.first === 0 ? '' : (head?.before.trim().slice(-1) ?? '')
  return { authorsLead, hasByline, setting: title.setting, opening, stop: title.stop }
}

const namesOf = ({ authors }: Reading, { text }: Analysis): string[] =>
  authors ? stepsOf(authors.people).map(({ name }) => text.slice(name.start, name.end)) : []

/** A lab's people come again and again, and its titles do not. */
function scoreOfColleagues(reading: Reading, analysis: Analysis, votes: readonly Vote[]): number {
  const isColleague = (name = ''): boolean =>
    name.length <= LONGEST_NAME && votes.some(({ names }) => names.includes(name))
  const last = reading.authors?.people.name
  return (
    (last && isColleague(analysis.text.slice(last.start, last.end)) ? COLLEAGUE.asAuthor : 0) +
    (isColleague(analysis.phrases[reading.title.first]?.text) ? COLLEAGUE.inTitle : 0)
  )
}

function likeness(a: Style, b: Style): number {
  if (a.authorsLead !== b.authorsLead) return 0
  if (a.hasByline !== b.hasByline || a.setting !== b.setting) return STYLE.sameOrder
  return STYLE.sameOrder + STYLE.sameSetting + (a.opening === b.opening && a.stop === b.stop ? STYLE.sameMarks : 0)
}

function inStyle(analysis: Analysis, votes: readonly Vote[], adjoinsPiece: boolean): Ranking {
  const { text, spans, phrases, start, lists, readings } = analysis
  const rescored = readings.map((reading) => {
    const style = styleOf(reading, analysis)
    const agreement = votes.reduce((sum, vote) => sum + vote.weight * likeness(vote.style, style), 0)
    const colleagues = readings.length > 1 ? scoreOfColleagues(reading, analysis, votes) : 0
    const { authors, title, passed, score } = reading
    return { authors, title, passed, score: score + agreement / (votes.length + 1) + colleagues }
  })
  const [best] = rescored.sort((a, b) => b.score - a.score)
  const company = companyOf(best && styleOf(best, analysis), votes, adjoinsPiece)
  return { text, spans, phrases, start, lists, readings: rescored, company }
}

function companyOf(own: Style | undefined, votes: readonly Vote[], adjoinsPiece: boolean): Company {
  const company = { otherOrder: 0, otherSetting: 0, otherMarks: 0, signed: 0, unsure: 0, adjoinsPiece }
  const share = 1 / votes.length
  for (const { style, weight } of votes) {
    if (style.authorsLead !== own?.authorsLead) company.otherOrder += share
    else if (style.setting !== own.setting) company.otherSetting += share
    else if (style.stop !== own.stop) company.otherMarks += share
    if (style.hasByline) company.signed += share
    company.unsure += (1 - weight) * share
  }
  return company
}
