// The whole check of a site. Its baseline is a file of the violations and warnings that it had when it adopted its
// checks, which are let pass.

import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { Violation } from '../constraints/violation.ts'
import { byCodeUnit } from '../data/order.ts'
import { groupBy } from '../model/collections.ts'
import { Message, UsageError } from '../model/message.ts'
import { isRecord } from '../model/options.ts'
import { counted, quote } from '../model/wording.ts'
import { excerptOf } from '../report/excerpt.ts'
import { oneForEachCause } from '../report/summary.ts'
import type { Config } from '../site/config.ts'
import type { Site } from '../site/site.ts'
import type { LoadedConfig } from './config.ts'
import { causeOf, pathFrom, shownPath, writeWhole } from './files.ts'
import { readText } from './text.ts'

interface CheckOptions {
  /** The folder of the configuration file, where the baseline is. The working folder by default. */
  readonly folder?: string | undefined
  /** The problems that the host found itself, such as those of templates. They are reported with the site's. */
  readonly hostMessages?: readonly Message[] | undefined
  /** What `site.check()` gave, if the caller has run it already. */
  readonly siteMessages?: readonly Message[] | undefined
  /** Mail the violations that are not in the baseline. */
  readonly notify?: boolean | undefined
  /** First make today's violations and warnings the baseline. */
  readonly updateBaseline?: boolean | undefined
  /** Is told, a sentence at a time, what was recorded and sent. */
  readonly tell?: ((sentence: string) => void) | undefined
}

/** The whole check, the same for every host: the site's problems beyond its baseline, and any failure to mail them. */
export async function checkSite(site: Site, options: CheckOptions = {}): Promise<Message[]> {
  const { folder = '.', hostMessages = [], notify, updateBaseline, tell = () => {} } = options
  const file = shownPath(baselinePath(site.config, folder))
  const found = [...hostMessages, ...(options.siteMessages ?? site.check())]
  if (updateBaseline) tell(recordBaseline(found, file))
  const messages = oneForEachCause(beyondBaseline(found, file))
  if (!notify) return messages
  const { mailViolations } = await import('./mail.ts')
  return [...messages, ...(await mailViolations(messages, site.config.mail, tell))]
}

/** The files besides pages that a check depends on, whether or not they exist yet. */
export function checkedFiles({ config, folder, file }: LoadedConfig): string[] {
  const schemas = Object.values(config.schemas ?? {}).map((path) => resolve(folder, path))
  return [...(file ? [file] : []), ...schemas, baselinePath(config, folder)]
}

const baselinePath = ({ baseline = 'parselet-baseline.json' }: Config, folder: string): string =>
  resolve(folder, baseline)

/** The entries of each rule. An entry is a line of text that stays the same when its problem moves within a page. */
type Entries = ReadonlyMap<string, ReadonlySet<string>>

interface Baseline {
  readonly violations: Entries
  readonly warnings: Entries
}

type Part = keyof Baseline

/** Users commit these files, so every earlier version must stay readable. Version 2 added `warnings`. */
const VERSION = 2
const PARTS: readonly Part[] = ['violations', 'warnings']

/** The messages that the baseline in `file` does not excuse, and a warning for each of its entries that has gone. */
function beyondBaseline(messages: readonly Message[], file: string): Message[] {
  if (!existsSync(file)) return [...messages]
  const stored = readBaseline(file)
  const entries = entriesOf(messages, file)
  const isStored = (message: Message, entry: string): boolean =>
    stored[partOf(message)].get(message.ruleId ?? '')?.has(entry) === true
  // The file may be from an earlier form of a constraint, which spelt its entries in another way.
  for (const [message, entry] of entries) {
    const formerly = message instanceof Violation && !isStored(message, entry) ? message.formerIdentities : []
    entries.set(message, formerly.find((former) => isStored(message, former)) ?? entry)
  }
  const today = baselineOf(entries, messages, stored)
  const isExcused = (message: Message): boolean => isStored(message, entries.get(message) ?? '')
  const gone = PARTS.flatMap((part) =>
    [...stored[part]].flatMap(([rule, recorded]) =>
      [...recorded].flatMap((entry) => (today[part].get(rule)?.has(entry) ? [] : goneWarning(part, rule, entry, file))),
    ),
  )
  return [...messages.filter((message) => !isExcused(message)), ...gone]
}

/** Makes today's violations and warnings the baseline in `file`, and says how many they are. */
function recordBaseline(messages: readonly Message[], file: string): string {
  const stored = existsSync(file) ? readBaseline(file) : undefined
  const today = baselineOf(entriesOf(messages, file), messages, stored)
  const [violations = 0, warnings = 0] = PARTS.map((part) =>
    [...today[part].values()].reduce((sum, { size }) => sum + size, 0),
  )
  const listed = (part: Part) => Object.fromEntries(Array.from(today[part], ([rule, all]) => [rule, [...all]]))
  // A file that needs nothing of version 2 stays readable for a colleague with an earlier release.
  const more = warnings > 0 ? { version: VERSION, warnings: listed('warnings') } : {}
  // It has one entry a line, so that diffs and merges stay small.
  writeWhole(file, `${JSON.stringify({ version: 1, violations: listed('violations'), ...more }, undefined, 2)}\n`)
  return `Recorded ${counted(violations, 'violation')}${warnings > 0 ? ` and ${counted(warnings, 'warning')}` : ''} in ${file}.`
}

const partOf = (message: Message): Part => (message instanceof Violation ? 'violations' : 'warnings')

/** The entry of each message that can be recorded. An error can be only if it is a constraint's violation. */
function entriesOf(messages: readonly Message[], file: string): Map<Message, string> {
  const entries = new Map<Message, string>()
  for (const message of messages) if (message instanceof Violation) entries.set(message, message.identity)
  const warnings = messages.filter((message) => !message.fatal && !entries.has(message))
  const wordsOf = (message: Message): string =>
    `${message.file && pathFrom(dirname(file), message.file)} ${subjectOf(message)}`.trim()
  for (const alike of groupBy(warnings, (message) => `${message.ruleId} ${wordsOf(message)}`).values()) {
    const words = wordsOf(alike[0])
    // Many pages may report one place in their layout. It counts once.
    for (const [index, atOnePlace] of [...groupBy(alike, ({ at }) => at?.start.offset).values()].entries()) {
      for (const message of atOnePlace) entries.set(message, index > 0 ? `${words} (#${index + 1})` : words)
    }
  }
  return entries
}

/** What a warning is about. The page's own words are preferred, since a later release may reword the message. */
function subjectOf({ at, reason }: Message): string {
  const marked = at ? excerptOf(at).marked.replace(/<[^<>]*(?:>|$)/g, ' ') : ''
  const subject = /[\p{L}\p{N}]/u.test(marked) ? marked : (/“(.+?)”/.exec(reason)?.[1] ?? reason)
  return subject.replace(/\s+/g, ' ').trim()
}

/** Today's entries, in order. A constraint that could not be checked keeps those that it had in `stored`. */
function baselineOf(entries: ReadonlyMap<Message, string>, messages: readonly Message[], stored?: Baseline): Baseline {
  const unchecked = new Set(messages.filter((message) => !entries.has(message)).map(({ ruleId }) => ruleId))
  const entriesIn = (part: Part): Entries => {
    const found = [...entries].flatMap(([message, entry]) =>
      partOf(message) === part ? [{ rule: message.ruleId ?? '', entry }] : [],
    )
    const kept = [...(stored?.[part] ?? [])].flatMap(([rule, recorded]) =>
      unchecked.has(rule) ? Array.from(recorded, (entry) => ({ rule, entry })) : [],
    )
    const all = [...found, ...kept].sort((a, b) => byCodeUnit(a.rule, b.rule) || byCodeUnit(a.entry, b.entry))
    const byRule = groupBy(all, ({ rule }) => rule)
    return new Map(Array.from(byRule, ([rule, own]) => [rule, new Set(own.map(({ entry }) => entry))]))
  }
  return { violations: entriesIn('violations'), warnings: entriesIn('warnings') }
}

function goneWarning(part: Part, rule: string, entry: string, file: string): Message {
  const change = `${quote(entry)} no longer ${part === 'violations' ? 'breaks' : 'draws the warning'} \`${rule}\``
  const reason = `${change}. Drop it with \`parselet check --update-baseline\`.`
  return new Message({ rule: 'baseline', severity: 'warning', reason, at: file })
}

/** Throws a `UsageError` if the file is no baseline. */
function readBaseline(file: string): Baseline {
  const stored = parsed(file)
  const { version, violations, warnings = {} } = isRecord(stored) ? stored : {}
  if (typeof version === 'number' && version > VERSION) {
    throw new UsageError(`The baseline ${file} is of version ${version}, which needs a newer Parselet`)
  }
  if ((version !== 1 && version !== VERSION) || !isByRule(violations) || !isByRule(warnings)) {
    throw notBaseline(file, 'it needs "version", and "violations" with a list of strings for each constraint')
  }
  const entriesIn = (part: Record<string, string[]>): Entries =>
    new Map(Object.entries(part).map(([rule, entries]) => [rule, new Set(entries)]))
  return { violations: entriesIn(violations), warnings: entriesIn(warnings) }
}

function parsed(file: string): unknown {
  try {
    return JSON.parse(readText(file))
  } catch (error) {
    throw error instanceof SyntaxError ? notBaseline(file, causeOf(error)) : error
  }
}

const isByRule = (value: unknown): value is Record<string, string[]> =>
  isRecord(value) &&
  Object.values(value).every((list) => Array.isArray(list) && list.every((item) => typeof item === 'string'))

const notBaseline = (file: string, why: string): UsageError =>
  new UsageError(`Expected a baseline in ${file}: ${why}\nRepair the file, or remove it and run --update-baseline.`)
