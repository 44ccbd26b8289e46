import { existsSync } from 'node:fs'
import { UsageError } from '../model/message.ts'
import { isRecord } from '../model/options.ts'
import type { Baseline } from '../site/baseline.ts'
import { causeOf } from './failure.ts'
import { readText } from './text.ts'
import { writeWhole } from './write.ts'

/** Users commit these files. A new version must go on reading every earlier one. */
const VERSION = 1

/** Empty if there is no such file. Throws a `UsageError` if the file is something else. */
export function readBaseline(file: string): Baseline {
  if (!existsSync(file)) return new Map()
  const stored = parsed(file)
  const { version, violations } = isRecord(stored) ? stored : {}
  if (typeof version === 'number' && version > VERSION) {
    throw new UsageError(`The baseline ${file} is of version ${version}, which needs a newer Parselet`)
  }
  if (version !== VERSION || !isByName(violations)) {
    throw notBaseline(file, 'it needs "version", and "violations" with a list of strings for each constraint')
  }
  return new Map(Object.entries(violations).map(([name, identities]) => [name, new Set(identities)]))
}

/** One violation a line, so that diffs and merges stay small. */
export function writeBaseline(file: string, baseline: Baseline): void {
  const violations = Object.fromEntries(Array.from(baseline, ([name, identities]) => [name, [...identities]]))
  writeWhole(file, `${JSON.stringify({ version: VERSION, violations }, undefined, 2)}\n`)
}

function parsed(file: string): unknown {
  try {
    return JSON.parse(readText(file))
  } catch (error) {
    throw error instanceof UsageError ? error : notBaseline(file, causeOf(error))
  }
}

const isByName = (value: unknown): value is Record<string, string[]> =>
  isRecord(value) &&
  Object.values(value).every((list) => Array.isArray(list) && list.every((item) => typeof item === 'string'))

const notBaseline = (file: string, why: string): UsageError =>
  new UsageError(`Expected a baseline in ${file}: ${why}\nRepair the file, or remove it and run --update-baseline.`)
