import type { Scope } from '../../../html/scope.ts'
import type { Range } from '../../../model/origin.ts'
import type { Finding, TextMatch } from '../../component.ts'
import { ERA_NAME, monthNamed } from '../../exact/values/calendar.ts'
import { withCentury } from '../../exact/values/date-forms.ts'
import { type PagesMatch, pagesAt } from '../../exact/values/pages.ts'
import { ahead } from '../../exact/values/window.ts'
import { yearAt } from '../../exact/values/year.ts'

/** An entry whose title and authors are known. */
export interface Split {
  readonly scope: Scope
  /** As `Marked` has it. */
  readonly text: string
  readonly title: Range
  readonly authors: Range | undefined
}

/** A kind of value: where one may begin, how to read it, and how likely one is the entry's own (0: not at all). */
interface Detail {
  readonly starts: RegExp
  readonly read: (text: string, at: number) => TextMatch | undefined
  readonly rank: (match: TextMatch, at: number, split: Split) => number
}

const CERTAIN = 3
const ANOTHER_DATE = /(?:accessed|retrieved|consult\S+|epub|online|received|updated|閲覧|参照)[^.;()]{0,20}$/i

const YEAR: Detail = {
  starts: new RegExp(`(?<!\\d)(?:1[5-9]|20)\\d\\d(?!\\d)|${ERA_NAME}`, 'g'),
  read: yearAt,
  rank({ end }, at, { text, title }) {
    const [before, after] = [text.slice(Math.max(0, at - 32), at), text.slice(end, end + 7)]
    if (ANOTHER_DATE.test(before)) return 0.5
    if (/\d{4} ?[-–] ?$/.test(before) || /^ ?[-–] ?\d{4}/.test(after)) return 0.75
    if (at < title.start || (before.endsWith('(') && /^\)(?! [a-z]{4})/.test(after))) return CERTAIN
    // `Kôkyûroku, 1956: 128-136` has a volume that could be a year.
    if (/^: ?\d/.test(after)) return 1.5
    // A year within a meeting's name counts only if the entry gives no date.
    const isInName =
      /(?:[A-Z][A-Za-z+]*[A-Z][ -]?|[^\s,.;:(/])$/.test(before) ||
      text[end - 1] === '度' ||
      /^(?:\) [a-z]{4}| ?[A-Za-z]{4}|-?[A-Z])/.test(after)
    return isInName ? 1 : 2
  },
}

/** A work's year is in the past, so two digits reach further back than in a date. */
const EARLIEST_SHORT_YEAR = '60'

/** The year in `OCEANS'23`. */
const SHORT_YEAR: Detail = {
  starts: /\d(?<=[A-Z][A-Za-z]{0,8} ?['’‘]\d)\d(?![\w'’])/g,
  read: (text, at) => ({ end: at + 2, value: withCentury(ahead(text, at, 2), EARLIEST_SHORT_YEAR) }),
  rank: () => 1,
}

const PAGES: Detail = {
  starts:
    /\b(?:[Pp]p?|[Pp]ages?|S)\.? ?(?=[A-Z]?\d)|(?=[A-Ze]?\d)(?:(?<![\w./–-])[A-Ze]?\d+(?= ?(?:[-–—−~‐]+ ?[A-Ze]?\d|頁|ページ))|(?<=\d\)?[,:)] ?)[A-Ze]?\d+)/g,
  read: pagesAt,
  rank(match, at, { text }) {
    const { end } = match
    if ((match as PagesMatch).isFaint) return followsVolume(text, at, end) ? 0.5 : 0
    // `2D2-8` is a session, and `31(11-12)` an issue.
    if (/[A-Z]/.test(text.charAt(end)) || /\d ?\($/.test(text.slice(at - 3, at))) return 0
    if (/[PpS]/.test(text.charAt(at))) return CERTAIN
    const before = /([\p{L}]*)\.? ?$/u.exec(text.slice(Math.max(0, at - 12), at))?.[1] ?? ''
    const after = /^ ?(\p{L}*|[(/])/u.exec(text.slice(end, end + 12))?.[1] ?? ''
    const isOther = /月$|^(?:nos?|vols?|h|heft|issues?|isbn|issn)$/i.test(before) || /^[日号/]/.test(after)
    return isOther || monthNamed(before) || monthNamed(after) ? 0 : 1
  },
}

const VOLUME =
  /(?:[\p{L}.,;] |\d{4}(?: \w{3}(?: \d\d?)?)?;|\d{4}, )\d{1,3}(?: ?\([\d–-]{1,7}\)[,:]? ?|[,:] ?| \(\d{4}\),? )$/u
const NOT_A_VOLUME = /(?:[nN]o|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? \d+, $/

/** A lone number is a first page or an article's number where it ends `Phys. Rev. B 101, 014401`. */
function followsVolume(text: string, at: number, end: number): boolean {
  const before = text.slice(Math.max(0, at - 24), at)
  if (!VOLUME.test(before) || NOT_A_VOLUME.test(before) || /^(?:19|20)\d\d$/.test(text.slice(at, end))) return false
  return /^(?:$|\n|\.(?!\d)|, (?!\d{1,3}\b)| [([](?!\d{1,3}\)))/.test(text.slice(end, end + 8))
}

const isIn = (range: Range | undefined, at: number): boolean =>
  range !== undefined && at >= range.start && at < range.end

function find(label: string, { starts, read, rank }: Detail, split: Split): Finding | undefined {
  const { scope, text, title, authors } = split
  let best: { at: number; match: TextMatch; rank: number } | undefined
  // Only a year comes before authors that stand first.
  starts.lastIndex = label !== 'year' && authors?.start === 0 ? authors.end : 0
  while (best?.rank !== CERTAIN) {
    const found = starts.exec(text)
    if (!found) break
    const match = isIn(title, found.index) ? undefined : read(scope.text, found.index)
    const likelihood = match ? rank(match, found.index, split) : 0
    if (match && likelihood > (best?.rank ?? 0)) best = { at: found.index, match, rank: likelihood }
  }
  if (!best) return undefined
  const from = scope.slice(best.at, best.match.end)
  return { label, from, value: best.match.value ?? from.value }
}

/** An entry's year and pages, as far as it has them. */
export const detailsOf = (split: Split): Finding[] =>
  [find('year', YEAR, split) ?? find('year', SHORT_YEAR, split), find('pages', PAGES, split)].filter(
    (finding) => finding !== undefined,
  )
