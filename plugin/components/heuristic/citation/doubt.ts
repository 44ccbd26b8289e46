import type { Scope } from '../../../html/scope.ts'
import type { Range } from '../../../model/origin.ts'
import { quote } from '../../../model/wording.ts'
import { lazyClassifier } from '../learnt/classifier.ts'
import { likeliest, peopleAt } from '../names/list.ts'
import type { Name } from '../names/name.ts'
import { rangeOf, spansWith, type TextFields } from './fields.ts'
import type { CitationTagger, Tagging } from './tagging.ts'

/** Why a reading may be wrong. Entries with the same `cause` draw one warning between them. */
export interface Doubt {
  readonly cause: string
  readonly reason: string
}

/** What is known of an entry when it is judged. */
export interface Judged {
  readonly scope: Scope
  readonly tagging: Tagging
  readonly fields: TextFields
  readonly tagger: CitationTagger
  /** The readings of the entries around it. */
  around(): readonly Tagging[]
}

/** A reading draws a warning if its title or its authors are at least this likely to be wrong. */
export const DOUBTFUL = 0.15
const ADVICE = 'Put the title in `<cite>` to settle it.'
const AUTHORS_ADVICE = 'Add the authors to `names`, and put the title in `<cite>`, to settle it.'
const STEPS = [0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95]

const committedClassifier = lazyClassifier<'right' | 'wrong'>(import.meta.url, './citation-doubts.json')

/** What tells how often a reading is wrong: the tagger's own probabilities, which are too bold, and what it cannot see. */
export function doubtFeaturesOf({ tagging, fields }: Pick<Judged, 'tagging' | 'fields'>): string[] {
  const { titleProbability, authorsProbability, spans } = tagging
  const index = spans.findIndex(({ label }) => label === 'title')
  const [title, next] = [spans[index], spans[index + 1]]
  const signs: Record<string, boolean> = {
    'no authors': fields.authors.length === 0,
    'no venue': fields.venue === undefined,
    'odd name': fields.authors.some(({ form }) => form === 'other'),
    'weak name': fields.authors.some(({ belief }) => belief < 0),
    'short title': title !== undefined && title.after - title.first < 3,
    'long title': title !== undefined && title.after - title.first > 25,
    'words after the title': next?.label === 'other' && next.after - next.first > 3,
  }
  return [
    ...STEPS.filter((step) => titleProbability < step).map((step) => `title below ${step}`),
    ...STEPS.filter((step) => authorsProbability < step).map((step) => `authors below ${step}`),
    ...Object.keys(signs).filter((name) => signs[name]),
  ]
}

const chanceOfError = (judged: Judged): number => committedClassifier().probabilityOf('wrong', doubtFeaturesOf(judged))

/** The main reason to doubt a reading, if there is one. */
export function doubtOf(judged: Judged): Doubt | undefined {
  const { scope, tagging, fields, tagger } = judged
  const textOf = ({ start, end }: Range): string => scope.text.slice(start, end)
  if (!fields.title) {
    const reason = `Cannot find a title in ${quote(scope.text)}, so all of it is the title. ${ADVICE}`
    return { cause: 'no title', reason }
  }
  if (holdsSecondWork(judged)) {
    const reason = `Read ${quote(scope.text)} as one work, but it could be several. Give each an element of its own, such as \`<li>\`.`
    return { cause: scope.text, reason }
  }
  const title = textOf(fields.title)
  const { isTitleSettled } = tagging.entry
  if (isTitleSettled && fields.authors.every((name) => tagger.known.covers(textOf(name)))) return undefined

  const odd = fields.authors.find((name) => mayBeTwoPeople(name, judged))
  if (odd) {
    const reason = `Read ${quote(textOf(odd))} as an author of ${quote(title)}, but it does not look like a name. ${AUTHORS_ADVICE}`
    return { cause: textOf(odd), reason }
  }
  const isUnsigned = fields.authors.length === 0 && neighboursAreSigned(judged)
  if (!isUnsigned && chanceOfError(judged) < DOUBTFUL) return undefined
  if (isUnsigned || isTitleSettled || tagging.authorsProbability < tagging.titleProbability - 0.1) {
    const names = fields.authors.map(textOf).join(', ')
    const reason = `Read the authors of ${quote(title)} as ${names ? quote(names) : 'not given'}, on little evidence. ${AUTHORS_ADVICE}`
    return { cause: `authors ${names}`, reason }
  }
  const rivalSpan = tagger.rivalTitleOf(tagging)
  const rival = rivalSpan && textOf(rangeOf(rivalSpan, tagging.entry))
  const otherwise = rival ? `but it could be ${quote(rival)}` : 'on little evidence'
  // Where one title is the other and some more words, those words are the cause: they may be a venue that recurs.
  const cause = rival ? (rival.length > title.length ? rival.replace(title, '') : title.replace(rival, '')) : title
  return { cause, reason: `Read the title of ${quote(scope.text)} as ${quote(title)}, ${otherwise}. ${ADVICE}` }
}

/** `K. Imai A. Ruiz` and `Ken Imai Ana Ruiz` have lost a comma. */
const TWO_NAMES =
  /^(?:(?:(?:\p{Lu}\. ?)+\p{Lu}\p{Ll}+ ?){2}|(?:\p{Lu}\p{Ll}+ ){3,}\p{Lu}\p{Ll}+(?<!Group|Team|Consortium|Collaboration))$/u
/** `Tom Berg, Lund E.` and `Suharto, Eva Lund` can be read as one name with the family name first. */
const TWO_AROUND_COMMA = /^(?:\p{Lu}\S+ \S+, \p{Lu}\p{Ll}+ \S+|\S+, \p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+)$/u

/** A name that the site knows, or that a neighbour has too, is no slip. */
function mayBeTwoPeople({ start, end, belief, form }: Name, { tagging, fields, tagger, around }: Judged): boolean {
  if (belief >= 2.5 || end - start < 12) return false
  const name = tagging.entry.text.slice(start, end)
  const isAmongInverted = fields.authors.some((other) => other.start !== start && other.form === 'inverted')
  const isFirstOfOthers = fields.authors[0]?.start === start && !/ .*,/.test(name)
  const looksLikeTwo =
    form === 'inverted' ? !isAmongInverted && !isFirstOfOthers && TWO_AROUND_COMMA.test(name) : TWO_NAMES.test(name)
  return looksLikeTwo && !tagger.known.covers(name) && !around().some(({ entry }) => entry.text.includes(name))
}

function neighboursAreSigned({ around }: Judged): boolean {
  const neighbours = around()
  // On a person's own page, only some entries name co-authors, and they do so after the title.
  const isSigned = (tagging: Tagging): boolean =>
    tagging.spans.find(({ label }) => label === 'authors' || label === 'title')?.label === 'authors'
  return neighbours.length > 1 && neighbours.every(isSigned)
}

/** Whether a line after the entry's date begins with several names, and has another year. */
function holdsSecondWork({ tagging, tagger: { known } }: Judged): boolean {
  const { text, tokens } = tagging.entry
  const [title] = spansWith(tagging, 'title')
  const [authors] = spansWith(tagging, 'authors')
  if (!title || !authors || !text.includes('\n', title.end)) return false
  const years = tokens.flatMap(({ word }, at) => (word.shape === 'year' ? at : []))
  const options = { known, limitFrom: () => text.length }
  return tokens
    .slice(Math.max(title.after, authors.after, (years[0] ?? 0) + 1), years.at(-1) ?? 0)
    .some(({ gap, start }) => {
      const people = gap.includes('\n') ? likeliest(peopleAt(text, start, options)) : undefined
      return people !== undefined && people.count > 1 && people.belief > 2 * people.count && authors.start < title.start
    })
}
