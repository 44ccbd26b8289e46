import { normalKey } from '../../data/key.ts'
import { groupBy } from '../../model/group.ts'
import type { Message } from '../../model/message.ts'
import type { DataNode } from '../../model/node.ts'
import type { Page } from '../../model/page.ts'
import { quote } from '../../model/wording.ts'
import type { Snapshot } from '../../query/snapshot.ts'
import { type Constraints, namesOf } from '../options.ts'
import { entryOf, Records } from '../records.ts'
import { Violation } from '../violation.ts'
import { type Inclusion, inclusionsOf } from './gaps.ts'
import { type Entry, entryAt, Layout, valuesOf, writtenFields } from './layout.ts'
import { Obstacle } from './obstacle.ts'
import type { Addition } from './plan.ts'

/** A site's data, and all that is wrong with it. */
export interface State {
  readonly snapshot: Snapshot
  readonly messages: readonly Message[]
}

/** The additions that are at fault; or a fault that cannot be put down to one of them. An empty map is a proof. */
export type Verdict = Map<Addition, Obstacle> | Obstacle

export interface Experiment {
  readonly inclusion: Inclusion
  readonly constraints: Constraints
  readonly page: Page
  readonly before: State
}

/** Checks, on data extracted afresh, that each record is there as it was meant, and that nothing else has changed. */
export function verdictOn(additions: readonly Addition[], after: State, experiment: Experiment): Verdict {
  const { inclusion, page, before } = experiment
  const { snapshot } = after
  const listed = new Records(snapshot, inclusion.target, inclusion.constraint).byKey()
  const layout = new Layout(snapshot.pages.find(({ url }) => url === page.url)?.rendering.html ?? '')
  const added = new Map<DataNode, Addition>()
  const faults = new Map<Addition, Obstacle>()
  for (const addition of additions) {
    const record = listed.get(addition.gap.key)
    const entry = record?.page.url === page.url ? entryAt(entryOf(record), layout) : undefined
    const fault = entry ? misreading(entry, addition, snapshot) : 'the list would not read it as that record'
    if (fault) faults.set(addition, new Obstacle(fault))
    else if (entry) added.set(entry.view.node, addition)
  }
  if (faults.size > 0) return faults
  const labels = new Set(Array.from(added.keys(), ({ label }) => label))
  const dataIn = ({ pages }: Snapshot): string =>
    JSON.stringify(
      pages.flatMap((it) => (it.rendering.file === page.rendering.file ? [outline(it.data, added, labels)] : [])),
    )
  if (dataIn(before.snapshot) !== dataIn(snapshot)) return new Obstacle("it would change the list's other records")
  return newFaults(newMessages(after, experiment), added)
}

function misreading(entry: Entry, { newcomer, wordings, numbering }: Addition, { keys }: Snapshot): string | undefined {
  const fields = writtenFields(entry)
  const differing = [...fields.keys()].filter((label) => {
    const [read, meant] = [fields, newcomer.fields].map((each) => keys.ofParts([valuesOf(each, label)]))
    return meant !== undefined && read !== meant
  })
  if (differing.length > 0) return `the list would misread its ${namesOf(differing)}`
  const value = entry.layout.textIn(entry.unit)
  // A Markdown plugin may change quotes and dashes.
  const [shown = '', meant = ''] = [value, wordings[0]?.text ?? ''].map((text) => normalKey(text.replace(/\s/g, '')))
  return (numbering ? shown.endsWith(meant) : shown === meant) ? undefined : `it would come out as ${quote(value)}`
}

/** The data without the added entries, and without the lists of their `labels` that hold no other. */
function outline(
  nodes: readonly DataNode[],
  added: ReadonlyMap<DataNode, unknown>,
  labels: ReadonlySet<string>,
): unknown[] {
  const isEntry = ({ label }: { label: string }): boolean => labels.has(label)
  const isVacant = ({ shape, children }: DataNode): boolean =>
    shape.fields.some(isEntry) && children.filter(isEntry).every((entry) => added.has(entry))
  return nodes
    .filter((node) => !added.has(node) && !isVacant(node))
    .map(({ label, value, attributes, children }) => [
      label,
      value,
      outline([...attributes, ...children], added, labels),
    ])
}

/** A warning that the original draws may come with its copy, and a list that must now have it too gets it next. */
function newMessages({ messages }: State, { before, constraints }: Experiment): Message[] {
  const kindOf = (message: Message): string =>
    `${message.ruleId}\n${message instanceof Violation ? message.identity : message.file}`
  const known = groupBy(before.messages, kindOf)
  const warned = new Set(before.messages.map(({ ruleId }) => ruleId))
  const inclusions = new Set(inclusionsOf(constraints).map(({ name }) => name))
  const matters = (message: Message): boolean =>
    message.fatal ? !(message instanceof Violation && inclusions.has(message.constraint)) : !warned.has(message.ruleId)
  return [...groupBy(messages.filter(matters), kindOf)].flatMap(([kind, now]) => {
    const reasons = new Set(known.get(kind)?.map(({ reason }) => reason))
    return now.length > (known.get(kind)?.length ?? 0) ? (now.find(({ reason }) => !reasons.has(reason)) ?? now[0]) : []
  })
}

function newFaults(messages: readonly Message[], added: ReadonlyMap<DataNode, Addition>): Verdict {
  const obstacleOf = ({ ruleId, reason }: Message): Obstacle => new Obstacle(`it would break \`${ruleId}\`: ${reason}`)
  const [first] = messages
  if (!first) return new Map()
  const placed = [...added].map(([{ origin }, addition]) => ({ place: origin.rendering.locate(origin), addition }))
  const byLine = groupBy(placed, ({ place }) => `${place.file}:${place.start.line}`)
  const faults = messages.flatMap((message) => {
    const [culprit, another] = byLine.get(`${message.file}:${message.line}`) ?? []
    return culprit && !another ? [[culprit.addition, obstacleOf(message)] as const] : []
  })
  return faults.length > 0 ? new Map(faults) : obstacleOf(first)
}
