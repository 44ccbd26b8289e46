import { firstIndex } from '../../../model/search.ts'
import { gapAfter } from '../names/gaps.ts'
import type { KnownNames } from '../names/known.ts'
import { type ListOptions, likeliest, peopleAt, stepsOf } from '../names/list.ts'
import { anyOf, matchesAt, type Name, type People, textAt } from '../names/name.ts'
import { cueOf } from './cues.ts'
import { type Marked, marksOwner, type Span } from './markup.ts'
import { AUTHORS } from './weights.ts'

/** A list of people taken as the authors. */
export interface Authors {
  readonly people: People
  readonly start: number
  readonly end: number
  readonly score: number
  readonly isAnnounced: boolean
}

/** An element this long is a field of its own, as is a link's caption, which a name cannot run into or out of. */
const SHORTEST_FIELD = 12
const LONGEST_MARKED_NAME = 10
const DATE_OR_QUOTE = /[.,:;]? ?(?:\(?\d{4}|["“「『]|\n)/y
/** After what looks like a name and is a journal: `Z. Phys. 53a, 963`. */
const VOLUME_AND_PAGE = /\.? \d{1,3}[A-Za-z]?(?:, | \(\d{4}\),? )\d/y
const MEETING = /\b(?:Seminar|Colloquium|Workshop|Conference|Symposium|Meeting|Congress)\b/
const MOST_RIVALS = 3
const RIVAL_WITHIN = 3.5

export function listOptions({ text, spans }: Marked, known: KnownNames): ListOptions {
  const walls: number[] = []
  for (const { start, end, tag } of spans) {
    if (end - start >= SHORTEST_FIELD || (tag === 'a' && cueOf(text.slice(start, end)) === 'detail'))
      walls.push(start, end)
  }
  if (walls.length > 2) walls.sort((a, b) => a - b)
  const limitFrom = (at: number): number => {
    const wall = walls[firstIndex(0, walls.length, (index) => (walls[index] as number) > at + 1)]
    return wall ?? text.length
  }
  return { known, limitFrom, lenient: true, markedAt: (at) => markedName(at, text, spans) }
}

const OWN_INITIALS = /^(?:(?:\p{Lu}\.[ -]?){1,2}\p{Lu}\.?|\p{Lu}{2})$/u
const KANJI_NAME = /^\p{sc=Han}{1,3} ?\p{sc=Han}{2}$/u

/** A page's owner is underlined or in bold, and may go by initials. */
function markedName(at: number, text: string, spans: readonly Span[]): Name | undefined {
  const span = spans[firstIndex(0, spans.length, (index) => (spans[index] as Span).start >= at)]
  if (span?.start !== at || span.end - at > LONGEST_MARKED_NAME || !marksOwner(span.tag)) return undefined
  const written = text.slice(at, span.end).replace(/[*†, ]+$/, '')
  const end = at + written.length
  if (OWN_INITIALS.test(written)) return { start: at, end, form: 'other', belief: 2.5 }
  return KANJI_NAME.test(written) ? { start: at, end, form: 'eastern', belief: span.tag === 'u' ? 2.5 : 1 } : undefined
}

/** A list of talks may begin each with where it was given. */
const isMeeting = ({ count, belief, name }: People, text: string): boolean =>
  count === 1 && belief < 1 && MEETING.test(text.slice(name.start, name.end))

/** The likeliest few ways to read the people that an entry begins with. */
export function leadingAuthors(text: string, start: number, options: ListOptions): Authors[] {
  const lists = peopleAt(text, start, options).filter(
    ({ name, before }) => !before || !matchesAt(VOLUME_AND_PAGE, text, name.end),
  )
  const longest = likeliest(lists)
  if (!longest || isMeeting(longest, text)) return []
  const best = longest.belief
  // Many good names do not vouch for an odd first one: it may be a short title that they follow.
  const oddStart =
    longest.count > 1 ? Math.min(0, (stepsOf(longest)[0] as People).belief - 1) * AUTHORS.oddFirstName : 0
  const base = AUTHORS.first + Math.min(best, AUTHORS.mostBelief) + oddStart
  // What does not look like a name ends a list only where a date or a quotation shows that the list ends there.
  const mayEnd = ({ name, gap }: People): boolean => name.belief > -2.5 || matchesAt(DATE_OR_QUOTE, text, gap.end)
  return lists
    .filter(
      (people) => people.belief > best - RIVAL_WITHIN && (people.gap.isClean || people.belief > -1) && mayEnd(people),
    )
    .sort((a, b) => b.belief - a.belief)
    .slice(0, MOST_RIVALS)
    .map((people) => {
      const score = base + (best - people.belief) * AUTHORS.shortfall
      return { people, start, end: people.gap.end, score, isAnnounced: false }
    })
}

const BODY_WORD = anyOf(`
  Organi[sz]ation Association Institut\\w* Committee Commission Council Agency Ministry Minist[eè]r\\w+ Department
  Bureau Office Cent(?:er|re)s? Society Foundation Group Team Consortium Collaboration Bank Library Alliance Service
  Taskforce Nations Inc Corporation
`)
const BODY = new RegExp(
  `\\b${BODY_WORD}\\b|^[\\p{Lu} ]{2,}$|(?:委員会|研究所|研究室|センター|[省庁局]|機構|協会|会社)$`,
  'u',
)

const BEFORE_YEAR = /\p{L}(?:[^()\d"“「『\n:]|(?<=\p{Lu})\d){1,100}?(?=[.,]? ?\((?:\d{4}|n\.d))/uy
const FIRST_SENTENCE = /\p{L}(?:[^()\d"“「『\n:,.。]|(?<=\b\p{Lu})\.){1,100}/uy

/** What an entry begins with, as the name of a body: `World Health Organization (2020)`. */
export function leadingBody(text: string, start: number): Authors | undefined {
  const dated = textAt(BEFORE_YEAR, text, start)
  const name = (dated !== '' && !/\p{Ll}{2}\. /u.test(dated) ? dated : textAt(FIRST_SENTENCE, text, start)).trimEnd()
  if (name === '') return undefined
  const isCapitalised =
    /^\p{Lu}/u.test(name) && !/ (?!(?:of|for|on|in|and|the|de|la|du|des|für|und) )\p{Ll}/u.test(name)
  const isBody = BODY.test(name) && (isCapitalised || !name.includes(' '))
  if (name !== dated && (!isBody || text[start + name.length] === '\n')) return undefined
  const [end, belief] = [start + name.length, isBody ? 0.5 + Number(name.includes(' of ')) : isCapitalised ? -2 : -4.5]
  const people: People = {
    name: { start, end, form: 'other', belief },
    gap: gapAfter(text, end),
    before: undefined,
    count: 1,
    belief,
  }
  return { people, start, end, score: AUTHORS.first + belief, isAnnounced: false }
}
