// Checks additions on data that was extracted afresh: each record is there as it was meant, and nothing else changed.

import { normalKey } from '../../data/key.ts'
import { resolveUrl } from '../../html/url.ts'
import { groupBy } from '../../model/collections.ts'
import { kept, memoised } from '../../model/lazy.ts'
import type { Message } from '../../model/message.ts'
import { contains } from '../../model/origin.ts'
import type { DataNode, Page } from '../../model/page.ts'
import { quote } from '../../model/wording.ts'
import type { Snapshot } from '../../query/snapshot.ts'
import type { View } from '../../query/view.ts'
import { partnerIn } from '../join.ts'
import { scanPage } from '../links/scan.ts'
import { type Constraints, namesOf } from '../options.ts'
import { entryOf, Records } from '../records.ts'
import { Violation } from '../violation.ts'
import { type Inclusion, inclusionsOf, Obstacle } from './gaps.ts'
import { type Entry, Layout, valuesOf, writtenFields } from './layout.ts'
import type { Addition } from './plan.ts'
import { NUMBER } from './position.ts'
import { templateObstacle, type Wording } from './wording.ts'

/** A site's data, and all that is wrong with it. */
export interface State {
  readonly snapshot: Snapshot
  readonly messages: readonly Message[]
}

/** Something that went wrong, with the additions of which at least one is to blame. */
export interface Fault {
  readonly obstacle: Obstacle
  readonly suspects: readonly Addition[]
}

/** An addition with the entry that it became. */
interface Added {
  readonly addition: Addition
  readonly entry: Entry
}

/** What is wrong with the site `after` the additions were made. No fault is the proof. */
export function faultsOf(
  additions: readonly Addition[],
  before: State,
  after: State,
  constraints: Constraints,
): Fault[] {
  const findEntry = entryFinder(after.snapshot)
  const pagesByFile = ({ snapshot }: State) => groupBy(snapshot.pages, ({ rendering }) => rendering.file)
  const [oldPages, newPages] = [pagesByFile(before), pagesByFile(after)]
  const byFile = groupBy(additions, ({ page }) => page.rendering.file)
  const added = new Map<string, Added[]>()
  const faults = [...byFile].flatMap(([file, suspects]): Fault[] => {
    const found = suspects.map((addition) => ({ addition, entry: findEntry(addition) }))
    const misread = found.flatMap(({ addition, entry }) => {
      const reason = entry ? misreading(entry, addition, after.snapshot) : 'the list would not read it as that record'
      return reason
        ? { obstacle: templateObstacle(addition.missing) ?? new Obstacle(reason), suspects: [addition] }
        : []
    })
    if (misread.length > 0) return misread
    added.set(file, found as Added[])
    const isUnchanged = hasSameData(oldPages.get(file) ?? [], newPages.get(file) ?? [], found as Added[])
    return isUnchanged ? [] : [{ obstacle: new Obstacle("it would change the list's other records"), suspects }]
  })
  if (faults.length > 0) return faults
  return newMessages(before, after, constraints).map((message) => ({
    obstacle: new Obstacle(`it would break \`${message.ruleId}\`: ${message.reason}`),
    suspects: suspectsFor(message, added) ?? additions,
  }))
}

/** Finds the entry that an addition became. The matcher knows only this snapshot's records, so the original is found first. */
function entryFinder(snapshot: Snapshot): (addition: Addition) => Entry | undefined {
  const placeOf = ({ page, node }: View): string => `${page.url} ${node.text} ${node.value}`
  const layoutOf = memoised((page: Page) => new Layout(page.rendering.html))
  const targets = new Map<string, Records>()
  const sourceOf = memoised(({ source, constraint }: Inclusion) => {
    const records = new Records(snapshot, source, constraint)
    return { records, byPlace: groupBy(records.views, placeOf) }
  })
  return ({ gap: { copies }, page }) => {
    const [{ inclusion, record }] = copies
    const { records, byPlace } = sourceOf(inclusion)
    const target = kept(
      targets,
      inclusion.targetId,
      () => new Records(snapshot, inclusion.target, inclusion.constraint),
    )
    const found = partnerIn(target, records, byPlace.get(placeOf(record))?.[0] ?? record)
    return found?.page.url === page.url ? layoutOf(found.page).entryOf(entryOf(found)) : undefined
  }
}

/** Says how a new entry differs from the record that it stands for, if it does. */
function misreading(entry: Entry, { missing, wordings, numbering }: Addition, { keys }: Snapshot): string | undefined {
  const fields = writtenFields(entry)
  // A ready-made record's fields are guessed with the help of its neighbours. With the same text, it is the same record.
  const [now, original] = [entry, missing.entry].map(
    ({ view: { node } }) => node.shape.kind && normalKey(node.text.replace(NUMBER, '')),
  )
  const differing = (now && now === original ? [] : [...fields.keys()]).filter((label) => {
    const [read, meant] = [fields, missing.fields].map((each) => keys.ofParts([valuesOf(each, label)]))
    return meant !== undefined && read !== meant
  })
  // On its own page, the title may stand outside the entry, as a heading does.
  const canHaveTitle = entry.view.node.shape.fields.some(({ label }) => label === 'title')
  if (canHaveTitle && missing.fields.has('title') && !fields.has('title')) differing.push('title')
  if (differing.length > 0) return `the list would misread its ${namesOf(differing)}`
  const { text, links } = wordings[0] as Wording
  const { layout, range, view } = entry
  const own = links && scanPage(layout.html.slice(range.start, range.end)).links
  const targets = own?.map(({ address }) => resolveUrl(address, view.page.base))
  if (targets?.join() !== links?.join()) return 'its links would lead elsewhere'
  const value = layout.textIn(range)
  // A Markdown plugin may change quotes and dashes.
  const [shown = '', meant = ''] = [value, text].map((each) => normalKey(each.replace(/\s/g, '')))
  return (numbering ? shown.endsWith(meant) : shown === meant) ? undefined : `it would come out as ${quote(value)}`
}

/**
 * Whether a file's pages give the same data as before, but for what any annotation reads from the new entries.
 * Ready-made records need only keep their text.
 */
function hasSameData(before: readonly Page[], after: readonly Page[], added: readonly Added[]): boolean {
  const entries = added.map(({ entry }) => entry)
  const { layout, view } = entries[0] as Entry
  const [blocks, nodes] = [
    new Set(entries.map(({ range }) => range.block)),
    new Set(entries.map(({ view }) => view.node)),
  ]
  const bareRanges = entries.flatMap(({ range }) => (range.block ? [] : range))
  const isNew = (node: DataNode): boolean => {
    if (nodes.has(node)) return true
    if (!node.shape.repeats || node.origin.rendering !== view.page.rendering) return false
    const range = layout.trimmed(node.origin)
    return (
      layout.blocksAround(range).some((block) => blocks.has(block)) || bareRanges.some((own) => contains(own, range))
    )
  }
  // A new section brings a list of its own, so lists that had no entries are left out on both sides.
  const labels = new Set(Array.from(nodes, ({ label }) => label))
  const wasEmptyList = ({ shape, children }: DataNode): boolean =>
    shape.fields.some(({ label, repeats }) => labels.has(label) || (repeats && !shape.repeats)) &&
    children.every((child) => !child.shape.repeats || isNew(child))
  const outline = (siblings: readonly DataNode[]): unknown[] =>
    siblings
      .filter((node) => !isNew(node) && !wasEmptyList(node))
      .map(({ label, value, text, shape, attributes, children }) =>
        shape.kind ? [label, text] : [label, value, outline([...attributes, ...children])],
      )
  const dataOf = (pages: readonly Page[]): string => JSON.stringify(pages.map(({ data }) => outline(data)))
  return dataOf(before) === dataOf(after)
}

/**
 * The problems that the additions caused. Three kinds do not count: a warning of a rule that warned before, which the
 * original may draw too; a dead link that was dead before; and a list that must now have the record, which gets it next.
 */
function newMessages(before: State, after: State, constraints: Constraints): Message[] {
  const kindOf = (message: Message): string =>
    `${message.ruleId}\n${message instanceof Violation ? message.identity : message.file}`
  const known = groupBy(before.messages, kindOf)
  const warned = new Set(before.messages.map(({ ruleId }) => ruleId))
  const causes = new Set(before.messages.map(({ causeKey }) => causeKey))
  const counts = (message: Message): boolean => {
    const constraint = message instanceof Violation ? constraints[message.constraint] : undefined
    if (constraint?.links) return !causes.has(message.causeKey)
    if (constraint && inclusionsOf('', constraint).length > 0) return false
    return message.fatal === true || !warned.has(message.ruleId)
  }
  return [...groupBy(after.messages.filter(counts), kindOf)].flatMap(([kind, now]) => {
    const reasons = new Set(known.get(kind)?.map(({ reason }) => reason))
    return now.length > (known.get(kind)?.length ?? 0) ? (now.find(({ reason }) => !reasons.has(reason)) ?? now[0]) : []
  })
}

/** The additions on the lines that a message names, or else those in its files. */
function suspectsFor(message: Message, added: ReadonlyMap<string, readonly Added[]>): Addition[] | undefined {
  const places = [...(message.at ? [message.at] : []), ...message.related.map(({ place }) => place)]
  const onLines = places.map(({ file, start: { line } }) =>
    (added.get(file) ?? []).filter(({ entry: { view, range } }) => {
      const { start, end } = view.page.rendering.locate(range)
      return start.line <= line && line <= end.line
    }),
  )
  const inFiles = [message.file ?? '', ...places.map(({ file }) => file)].map((file) => added.get(file) ?? [])
  return [...onLines, ...inFiles].find((suspects) => suspects.length > 0)?.map(({ addition }) => addition)
}
