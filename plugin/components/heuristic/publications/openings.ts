import { once } from '../../../model/lazy.ts'
import { isLabel, isTitleLabel } from '../citation/cues.ts'
import { columnsOf } from '../entries/labels.ts'
import { type Line, labelOf } from './line.ts'

/** The line that a publication begins at, and a later one that is surely part of it. Both are indexes. */
export interface Opening {
  readonly first: number
  readonly partner: number
}

/** Whether `#entry` took two lines as one entry. */
export type AreTogether = (a: number, b: number) => boolean

/** One such place could be chance. */
const FEWEST = 2
const SHORTEST_UNSIGNED_TITLE = 24
const GOES_ON = /^[(（\p{Ll}]/u

/** Where the publications begin that `#entry` has taken apart, in order. */
export function openingsOf(lines: readonly Line[], areTogether: AreTogether): Opening[] {
  const isApart = ({ first, partner }: Opening): boolean => !areTogether(first, partner)
  const labelled = byLabels(lines).filter(isApart)
  if (labelled.length >= FEWEST) return labelled
  const signed = byBylines(lines, areTogether).filter(isApart)
  return [...signed, ...bySources(lines, signed, areTogether)].sort((a, b) => a.first - b.first)
}

/** `Title`, `Authors`, `Journal`, `Title`…: the first label begins each. */
function byLabels(lines: readonly Line[]): Opening[] {
  if (!lines.some(({ content }) => isTitleLabel(labelOf(content)))) return []
  const labels = lines
    .map(({ content }, index) => ({ index, name: labelOf(content) }))
    .filter(({ name }) => isLabel(name))
    // A page may label its works in two languages.
    .map(({ index, name }) => ({ index, name: isTitleLabel(name) ? 'title' : name }))
  return labels.flatMap(({ index, name }, at) => {
    const next = labels[at + 1]
    return name === labels[0]?.name && next && next.name !== name ? { first: index, partner: next.index } : []
  })
}

/** Where a title stands from its byline: before it, after it, or before the venue or label that is before it. */
const PLACES = [-1, 1, -2]

/** A line of authors belongs with the title near it, in the place where most have one. */
function byBylines(lines: readonly Line[], areTogether: AreTogether): Opening[] {
  const isTitle = (index: number): boolean => lines[index]?.role === 'title'
  const bylines = [...lines.keys()].filter((index) => {
    const [joinsBefore, joinsAfter] = [areTogether(index - 1, index), areTogether(index, index + 1)]
    if ((joinsBefore && joinsAfter) || !lines[index]?.isSigned) return false
    return (
      !(joinsBefore && isTitle(index - 1)) && !(joinsAfter && /^(?:title|other)$/.test(lines[index + 1]?.role ?? ''))
    )
  })
  const fitOf = (byline: number, place: number): number => {
    const line = lines[byline + place]
    if (!line || (place === -2 && !/^(?:source|label)$/.test(lines[byline - 1]?.role ?? ''))) return 0
    if (line.role === 'title') return line.rank > 0 ? 1.5 : 1
    return line.mayBeTitle || (place === 1 && line.role === 'other') ? 0.5 : 0
  }
  const fits = PLACES.map((place) => bylines.reduce((sum, byline) => sum + fitOf(byline, place), 0))
  const place = PLACES[fits.indexOf(Math.max(...fits))] as number
  const looksLikeTitle = titleLooks(
    lines,
    bylines.filter((byline) => isTitle(byline + place)),
    place,
  )
  const signed = bylines
    .filter((byline) => !looksLikeTitle(byline) && (fitOf(byline, place) > 0 || looksLikeTitle(byline + place)))
    .map((byline) =>
      place > 0
        ? { first: endOfRun(lines, byline, -1), partner: byline + 1 }
        : { first: startOfTitle(lines, byline + place), partner: endOfRun(lines, byline, 1) },
    )
  return place > 0 ? signed : [...signed, ...unsignedAmong(signed, lines, looksLikeTitle)]
}

/** The titles whose authors are missing, or were not recognised. */
function unsignedAmong(
  signed: readonly Opening[],
  lines: readonly Line[],
  looksLikeTitle: (index: number) => boolean,
): Opening[] {
  const taken = new Set(signed.flatMap(({ first }) => [first, first + 1]))
  const looksBelow = new Set(signed.map(({ first }) => lines[first + 1]?.look))
  return [...lines.keys()]
    .filter(
      (at) => !taken.has(at) && looksLikeTitle(at) && !looksLikeTitle(at + 1) && looksBelow.has(lines[at + 1]?.look),
    )
    .map((first) => ({ first, partner: first + 1 }))
}

/** Where the sure titles have a look of their own, any line with that look is one, though it reads like names. */
function titleLooks(lines: readonly Line[], bylines: readonly number[], place: number): (index: number) => boolean {
  const lookAt = (index: number): string => lines[index]?.look ?? ''
  const looks = new Set(bylines.length < FEWEST ? [] : bylines.map((byline) => lookAt(byline + place)))
  for (const byline of bylines) looks.delete(lookAt(byline))
  return (index) => looks.size === 1 && lines[index]?.role !== 'section' && looks.has(lookAt(index))
}

/** The authors may have a line each. */
function endOfRun(lines: readonly Line[], from: number, step: number): number {
  let at = from
  while (lines[at]?.isOnlyNames && lines[at + step]?.isOnlyNames && lines[at + step]?.rank === lines[at]?.rank)
    at += step
  return at
}

const startOfTitle = (lines: readonly Line[], last: number): number =>
  GOES_ON.test(lines[last]?.content.text ?? '') && lines[last - 1]?.role === 'title' ? last - 1 : last

/** A title without a byline, which has its venue on the next line. */
function bySources(lines: readonly Line[], signed: readonly Opening[], areTogether: AreTogether): Opening[] {
  const taken = new Set<number>()
  for (const { first, partner } of signed) for (const at of [first, partner - 1, partner, partner + 1]) taken.add(at)
  const looks = once(() => new Set(signed.map(({ first }) => (lines[first] as Line).look)))
  const found = lines.flatMap((line, first) => {
    const [next, afterNext] = [lines[first + 1], lines[first + 2]]
    if (!next || areTogether(first, first + 1) || line.role !== 'title' || next.role !== 'source') return []
    // Several venues in a row are a list of talks under its heading.
    if (afterNext?.role === 'source' || areTogether(first - 1, first) || taken.has(first)) return []
    const isLikeTitles =
      signed.length > 0
        ? looks().has(line.look)
        : columnsOf(line.content.text) >= SHORTEST_UNSIGNED_TITLE && line.look !== next.look
    return isLikeTitles ? { first, partner: first + 1 } : []
  })
  return signed.length > 0 || found.length > FEWEST ? found : []
}
