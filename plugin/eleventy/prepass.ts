import { byCodeUnit } from '../data/order.ts'
import { Message } from '../model/message.ts'
import { placeOf } from '../model/origin.ts'
import type { Page } from '../model/page.ts'
import type { Snapshot } from '../query/snapshot.ts'
import { type Answers, type Asked, holdsSame, namesOf, outdatedIn } from './answers.ts'
import type { Entry } from './entries.ts'

// The data of a cycle may double in each.
const MOST_ROUNDS = 20

export interface Press {
  render(entry: Entry): Promise<string>
  /** `isDraft` is true for HTML that was made with empty answers. */
  read(entry: Entry, html: string, isDraft: boolean): Page
  snapshotOf(pages: Iterable<Page>): Snapshot
}

/**
 * Finds the site's data before any page is really rendered. A page may both ask and hold data, so each is first
 * rendered with empty answers, and then again for as long as its answers change.
 */
export class Prepass {
  private readonly pages = new Map<string, Page>()
  private readonly asked = new Map<Entry, Asked[]>()
  private readonly answers: Answers
  private readonly press: Press

  constructor(answers: Answers, press: Press) {
    this.answers = answers
    this.press = press
  }

  /** Leaves the snapshot with `answers`. Gives a message if some pages' data depends on itself. */
  async run(sources: readonly Entry[], copies: readonly Page[]): Promise<Message | undefined> {
    for (const page of copies) this.pages.set(page.url, page)
    this.answers.snapshot = this.press.snapshotOf([])
    for (const entry of sources) this.pages.set(entry.url, await this.render(entry, true))
    this.answers.snapshot = this.snapshot()

    return this.settle(sources.filter((entry) => this.asked.get(entry)?.length))
  }

  private async settle(askers: readonly Entry[]): Promise<Message | undefined> {
    const everChanged = new Set<Entry>()
    const changedAgain = new Map<Entry, Page>()
    for (let waiting = askers, round = 1; waiting.length > 0; round++) {
      const changed = await this.renderAgain(waiting)
      const unsettled = this.unsettledAmong(changed)
      if (unsettled.size > 0 && unsettled.size === changed.size) return cycleMessage(unsettled)
      for (const [entry, page] of changed) {
        if (everChanged.has(entry)) changedAgain.set(entry, page)
        everChanged.add(entry)
        if (!unsettled.has(entry)) this.pages.set(entry.url, page)
      }
      this.answers.snapshot = this.snapshot()
      if (changed.size === 0) break
      // Each round is one more link in a chain of pages. After two for each page, a cycle has come round twice.
      const goesRound = round >= Math.min(everChanged.size * 2, MOST_ROUNDS) && changedAgain.size > 0
      if (goesRound) return cycleMessage(changedAgain)
      const isOutdated = this.outdatedIn(this.answers.snapshot)
      waiting = askers.filter((entry) => unsettled.has(entry) || isOutdated(entry))
    }
    return undefined
  }

  private async render(entry: Entry, isFirst = false): Promise<Page> {
    const { result: html, asked } = await this.answers.aside(() => this.press.render(entry))
    this.asked.set(entry, asked)
    return this.press.read(entry, html, isFirst && asked.length > 0)
  }

  /** Gives the pages whose data came out differently, and holds those back. */
  private async renderAgain(entries: readonly Entry[]): Promise<Map<Entry, Page>> {
    const changed = new Map<Entry, Page>()
    for (const entry of entries) {
      const page = await this.render(entry)
      if (holdsSame(page, this.pages.get(entry.url))) this.pages.set(entry.url, page)
      else changed.set(entry, page)
    }
    return changed
  }

  /** The changed pages that these very changes outdate. If that is all of them, they feed each other. */
  private unsettledAmong(changed: ReadonlyMap<Entry, Page>): Map<Entry, Page> {
    if (changed.size === 0) return new Map()
    const isOutdated = this.outdatedIn(this.snapshot(changed.values()))
    return new Map([...changed].filter(([entry]) => isOutdated(entry)))
  }

  private outdatedIn(snapshot: Snapshot): (entry: Entry) => boolean {
    const isOutdated = outdatedIn(snapshot)
    return (entry) => this.asked.get(entry)?.some(isOutdated) ?? false
  }

  private snapshot(changed: Iterable<Page> = []): Snapshot {
    const pages = new Map(this.pages)
    for (const page of changed) pages.set(page.url, page)
    return this.press.snapshotOf(pages.values())
  }
}

function cycleMessage(members: ReadonlyMap<Entry, Page>): Message {
  const pages = [...members.values()].sort((a, b) => byCodeUnit(a.url, b.url))
  const origin = pages[0]?.data[0]?.origin
  return new Message({
    rule: 'cycle',
    reason: `The data of ${namesOf(pages)} is made from a query over that same data`,
    at: origin ? placeOf(origin) : pages[0]?.rendering.file,
    note: 'Remove the annotation from the merged list, give the page `parselet: false`, or narrow the query with `pages`.',
  })
}
