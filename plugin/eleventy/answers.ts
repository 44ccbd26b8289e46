// Answers the questions of templates, and remembers them, so that each answer can be checked once the site is built.
import { pageXml } from '../data/xml.ts'
import { causesOf } from '../io/files.ts'
import { memoised } from '../model/lazy.ts'
import { Message, UsageError } from '../model/message.ts'
import type { Place } from '../model/origin.ts'
import type { Page } from '../model/page.ts'
import type { Snapshot } from '../query/snapshot.ts'
import { sameAnswer, sameData } from '../query/template-value.ts'

/** Something that a template wants to know about the site. */
export interface Question {
  /** How a message names it. */
  readonly name: string
  answer(snapshot: Snapshot): unknown[]
  /** What is doubtful about it, such as a part that can select nothing. */
  warnings?(snapshot: Snapshot): Message[]
  /** Where it was asked, if that is known. */
  place?(): Place | string | undefined
}

/** A question with the answer that it got. */
export interface Asked {
  readonly question: Question
  readonly snapshot: Snapshot
  readonly answer: readonly unknown[]
  readonly problem?: Message
}

const PAGES_NAMED = 5

/** The questions of one build. Each is answered at once, from the data that is known so far. */
export class Answers {
  snapshot: Snapshot
  /** How many questions were asked, in drafts too. */
  total = 0
  #asked: Asked[] = []

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot
  }

  /** A wrong query answers nothing and is reported with the rest; thrown, it would end a watching Eleventy. */
  ask(question: Question): unknown[] {
    const asked = put(question, this.snapshot)
    this.#asked.push(asked)
    this.total++
    // Templates sort and reverse in place.
    return [...asked.answer]
  }

  /** Runs a draft, and gives what it asked. Only the real render's questions stay on record. */
  async aside<Result>(draft: () => Promise<Result>): Promise<{ result: Result; asked: Asked[] }> {
    const [kept, asked] = [this.#asked, [] as Asked[]]
    this.#asked = asked
    try {
      return { result: await draft(), asked }
    } finally {
      this.#asked = kept
    }
  }

  /** The queries that failed or can select nothing, each once. */
  problems(final: Snapshot): Message[] {
    const failed = this.#asked.flatMap(({ problem }) => problem ?? [])
    const answered = new Map(
      this.#asked.flatMap(({ question, problem }) => (problem ? [] : [[question.name, question]])),
    )
    return [
      ...new Map(failed.map((problem) => [`${problem.file}:${problem.line} ${problem.reason}`, problem])).values(),
      ...[...answered.values()].flatMap((question) => question.warnings?.(final) ?? []),
    ]
  }

  /** Whether every answer would be the same on other data. */
  holdOn(other: Snapshot): boolean {
    return !this.#asked.some(outdatedIn(other))
  }

  /** An error unless every answer holds on the pages as they were really built. `failures` are of drafts, by URL. */
  outdatedBy(final: Snapshot, failures: ReadonlyMap<string, Error>): Message[] {
    const outdated = this.#asked.find(outdatedIn(final))
    return outdated ? [outdatedMessage(outdated, final, failures)] : []
  }
}

function put(question: Question, snapshot: Snapshot): Asked {
  try {
    return { question, snapshot, answer: question.answer(snapshot) }
  } catch (error) {
    if (error instanceof Message && error.file) return { question, snapshot, answer: [], problem: error }
    if (!(error instanceof Message || error instanceof UsageError)) throw error
    const note = error instanceof Message ? error.note : undefined
    const [reason = '', ...more] = error.message.split('\n')
    const problem = new Message({ rule: 'query', reason, at: question.place?.(), note: note ?? more.join('\n') })
    return { question, snapshot, answer: [], problem }
  }
}

/** A test for answers that no longer hold. A layout may ask on every page, so each snapshot is compared once. */
export function outdatedIn(now: Snapshot): (asked: Asked) => boolean {
  const compared = memoised((then: Snapshot) => ({ isSame: sameData(then, now) }))
  return ({ question, snapshot, answer }) =>
    !compared(snapshot).isSame && !sameAnswer(answer, put(question, now).answer)
}

/** Whether two readings of a page gave the same data. */
export const holdsSame = (a: Page | undefined, b: Page | undefined): boolean => a === b || dataOf(a) === dataOf(b)

const dataOf = (page: Page | undefined): string => (page?.data.length ? page.title + pageXml(page) : '')

/** Names the first few pages: `/a/ (a.md), /b/ (b.md) and 3 more`. */
export function namesOf(pages: readonly Page[]): string {
  const names = pages.slice(0, PAGES_NAMED).map(({ url, rendering }) => `${url} (${rendering.file})`)
  return names.join(', ') + (pages.length > PAGES_NAMED ? ` and ${pages.length - PAGES_NAMED} more` : '')
}

function outdatedMessage(
  { question, snapshot }: Asked,
  final: Snapshot,
  failures: ReadonlyMap<string, Error>,
): Message {
  const earlier = new Map(snapshot.pages.map((page) => [page.url, page]))
  const changed = final.pages.filter((page) => !holdsSame(earlier.get(page.url), page))
  const pages =
    changed.length > 0 ? changed : final.pages.filter((page) => page.data[0] && page !== earlier.get(page.url))
  const failure = pages.map(({ url }) => failures.get(url)).find(Boolean)
  return new Message({
    rule: 'late-data',
    reason: `${question.name} was answered before the data of ${namesOf(pages) || 'a page'} was known`,
    at: question.place?.() ?? pages[0]?.rendering.file,
    note: failure
      ? `That page failed when it was rendered ahead of the others: ${causesOf(failure)}`
      : [
          'If such a page is made from that query, this is a cycle: remove its annotation, or give it `parselet: false`.',
          'If a shortcode or plugin annotates it or runs the query, give it `parselet: true`.',
          'A transform, such as that of `getBundle`, runs too late to annotate a page that a query reads.',
          'In `eleventyComputed`, use a named query (`collections.NAME`), not the filter.',
        ].join('\n'),
  })
}
