// The demands on a row and the page that it links to: `follow`, with `agree` or `shows`.
import { datesIn } from '../components/exact/values/date.ts'
import { timeAt } from '../components/exact/values/time.ts'
import { parsePage } from '../html/parse.ts'
import { read } from '../html/reading.ts'
import { resolveUrl } from '../html/url.ts'
import { addressOf } from '../identity/lists.ts'
import { couldBeOnePerson, readingsOf } from '../identity/names.ts'
import { hasEasternLetter, squashed, wordsOf } from '../identity/text.ts'
import { memoised, once } from '../model/lazy.ts'
import { Message } from '../model/message.ts'
import { NOWHERE, type Rendering } from '../model/origin.ts'
import type { Page } from '../model/page.ts'
import { quote } from '../model/wording.ts'
import { listOf } from '../query/options.ts'
import { pageRoot } from '../query/roots.ts'
import type { View } from '../query/view.ts'
import type { Published } from './links/index.ts'
import { type Constraint, linkedFields } from './options.ts'
import type { Records } from './records.ts'
import { type Breach, relatedTo } from './violation.ts'

/** A record, and the page of the site that it links to. */
interface Row {
  readonly record: View
  readonly rendering: Rendering
  /** Undefined for a page that is not read for data. */
  readonly page: Page | undefined
}

const PAGE_LIKE = /^\/(?!\/)(?:.*\/)?(?:[^/.]*|.*\.html?)$/i

/** Checks a constraint with `follow`. The messages say where it had nothing to compare. */
export function againstLinkedPages(
  name: string,
  constraint: Constraint,
  records: Records,
  published: Published | undefined,
): { breaches: Breach[]; messages: Message[] } {
  const { rows, breaches } = followLinks(records, constraint.follow ?? '', published)
  const idle = (option: string, reason: string): Message[] =>
    constraint.allowEmpty ? [] : [new Message({ rule: name, reason: `constraints.${name}.${option}: ${reason}` })]
  if (rows.length === 0) {
    return {
      breaches,
      messages: idle('follow', `Expected some record of ${records.description} to link to a page of the site`),
    }
  }
  const textOf = memoised((rendering: Rendering) => new PageText(rendering))
  const checks = [
    ...linkedFields(constraint).map(([field, path]) => ({
      option: 'agree',
      field,
      found: disagreeing(records, rows, field, path),
    })),
    ...listOf(constraint.shows).map((field) => ({
      option: 'shows',
      field,
      found: notShown(records, rows, field, textOf),
    })),
  ]
  const messages = checks.flatMap(({ option, field, found }) => {
    const where = option === 'agree' ? 'some record and the page that it links to' : 'some record with a link'
    return found.length > 0 ? [] : idle(option, `Expected ${where} to have \`${field}\``)
  })
  return { breaches: [...breaches, ...checks.flatMap(({ found }) => found.flat())], messages }
}

/** A link that leaves the site, or that leads to a file such as a PDF, is not followed. */
function followLinks(records: Records, follow: string, published: Published | undefined) {
  const { snapshot } = records
  const placeOf = (url: string): string => addressOf(url.replace(/[#?].*/s, '')).replace(/\.(?:html?|md)$/i, '')
  const pages = new Map(snapshot.pages.map((page) => [placeOf(page.url), page]))
  const others = once(() => new Map(published?.otherPages().map((page) => [placeOf(page.url), page])))
  const files = once(() => new Set(Array.from(published?.urls() ?? [], placeOf)))
  const prefixes = [published?.origin?.replace(/\/$/, ''), published?.basePath]
  const rows: Row[] = []
  const breaches: Breach[] = []
  for (const record of records.views) {
    for (const link of snapshot.strings(follow, record)) {
      const url = prefixes.reduce<string>(
        (rest, prefix) => (prefix && rest.startsWith(`${prefix}/`) ? rest.slice(prefix.length) : rest),
        resolveUrl(link, record.page.base),
      )
      const page = pages.get(placeOf(url))
      const rendering = page?.rendering ?? others().get(placeOf(url))
      if (rendering && page !== record.page) rows.push({ record, rendering, page })
      if (rendering || published?.isUnbuilt || !PAGE_LIKE.test(url.replace(/[#?].*/s, '')) || files().has(placeOf(url)))
        continue
      breaches.push(
        records.breach(record, (name) => `Expected ${name} to link to a page of the site, not to ${quote(url)}`, {
          aspect: follow,
        }),
      )
    }
  }
  return { rows, breaches }
}

/** The breaches of each row that could be compared. A side without the field contradicts nothing. */
function disagreeing(records: Records, rows: readonly Row[], field: string, path: string): Breach[][] {
  const { snapshot } = records
  const rootOf = memoised((page: Page) => pageRoot({ page, rank: 0, site: snapshot }))
  return rows.flatMap(({ record, page }) => {
    const own = snapshot.strings(field, record)
    const linked = page ? snapshot.strings(path, rootOf(page)) : []
    if (!page || own.length === 0 || linked.length === 0) return []
    const isAlike = (a: string, b: string): boolean =>
      snapshot.keys.of(a) === snapshot.keys.of(b) ||
      sameDateOrTime(a, b) ||
      (field === 'speaker' && couldBeOnePerson(a, b))
    const odd = own.filter((value) => !linked.some((other) => isAlike(value, other)))
    if (odd.length === 0) return [[]]
    const expected = quote(linked.join(', '))
    const related = snapshot
      .nodes(path, rootOf(page))
      .slice(0, 1)
      .map((view) => relatedTo(`${expected} here`, view))
    const reasonFor = (name: string): string =>
      `Expected the \`${field}\` of ${name} to be ${expected}, as on ${page.url}, not ${quote(odd.join(', '))}`
    return [[records.breach(record, reasonFor, { related, aspect: field })]]
  })
}

const DATE = /^(?:\d{4}|-)-\d\d(?:-\d\d)?$/
const TIME = /^\d\d:\d\d(?:-\d\d:\d\d)?$/

/** `--03-05` is `2024-03-05`, and `14:00` is `14:00-15:30`: one of them only says less. */
function sameDateOrTime(a: string, b: string): boolean {
  if (DATE.test(a) && DATE.test(b) && (a[0] === '-' || b[0] === '-'))
    return a.replace(/^\d{4}/, '-') === b.replace(/^\d{4}/, '-')
  return [DATE, TIME].some((form) => form.test(a) && form.test(b)) && (a.startsWith(b) || b.startsWith(a))
}

/** The breaches of each row that has the field. */
function notShown(
  records: Records,
  rows: readonly Row[],
  field: string,
  textOf: (page: Rendering) => PageText,
): Breach[][] {
  const { snapshot } = records
  return rows.flatMap(({ record, rendering }) => {
    const values = snapshot.strings(field, record)
    if (values.length === 0) return []
    const text = textOf(rendering)
    const formsOf = (value: string): readonly string[] => [value, ...(snapshot.roster.memberOf(value)?.names ?? [])]
    // A date counts as shown if it is written as in the row, even where we would read it otherwise there.
    const written = snapshot.nodes(field, record).map(({ node }) => node.text)
    const absent = values.filter(
      (value, at) => ![...formsOf(value), written[at] ?? value].some((form) => text.has(form)),
    )
    if (absent.length === 0) return [[]]
    const instead = text.valuesLike(absent[0] as string).slice(0, 3)
    const hint = instead.length > 0 ? `. It has ${instead.map(quote).join(', ')}` : ''
    const related = [{ label: 'the linked page', place: rendering.locate(NOWHERE) }]
    const reasonFor = (name: string): string =>
      `Expected ${rendering.url} to show the \`${field}\` of ${name}${name === quote(absent.join(', ')) ? '' : `, ${quote(absent.join(', '))}`}${hint}`
    return [[records.breach(record, reasonFor, { related, aspect: field })]]
  })
}

/** What a reader sees on a page. */
class PageText {
  readonly #text: string
  readonly #lang: string

  constructor({ html }: Rendering) {
    const root = parsePage(html).children.find((node) => node.type === 'element')
    this.#text = read(root?.children.filter((node) => node.type === 'element' && node.tagName === 'body') ?? []).text
    this.#lang = String(root?.properties.lang ?? '').toLowerCase()
  }

  readonly #words = once(() => ` ${wordsOf(this.#text).join(' ')} `)
  readonly #letters = once(() => squashed(this.#text))
  readonly #dates = once(() => Array.from(datesIn(this.#text, 0, this.#text.length, this.#lang), ({ value }) => value))
  readonly #times = once(() =>
    Array.from(this.#text.matchAll(/午[前後]|(?<![\d:])\d/g), ({ index }) => timeAt(this.#text, index)?.value),
  )

  /** The page's dates if the value is a date, and its times if it is a time. */
  valuesLike(value: string): string[] {
    const found = DATE.test(value) ? this.#dates() : TIME.test(value) ? this.#times() : []
    return [...new Set(found.flatMap((each) => each ?? []))]
  }

  /** Case, spaces and punctuation make no difference. A date, a time or a name may be written in another form. */
  has(value: string): boolean {
    if (this.valuesLike(value).some((each) => sameDateOrTime(value, each))) return true
    if (hasEasternLetter(value) || value.length > 20) return this.#letters().includes(squashed(value))
    const words = wordsOf(value)
    const orders = words.length === 2 && readingsOf(value).length > 0 ? [words, words.toReversed()] : [words]
    return orders.some((order) => this.#words().includes(` ${order.join(' ')} `))
  }
}
