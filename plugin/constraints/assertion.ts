import { UsageError } from '../model/message.ts'
import { quote } from '../model/wording.ts'
import type { Snapshot } from '../query/snapshot.ts'
import type { View } from '../query/view.ts'
import type { Assertion } from './options.ts'
import type { Records } from './records.ts'
import { type Breach, relatedTo } from './violation.ts'

const MOST_RELATED = 5

/** A user's function threw, so nothing is known of this record or those after it. */
export class AssertionFailure extends Error {
  readonly record: View

  constructor(record: View, cause: unknown) {
    super(String(cause).split('\n', 1)[0])
    this.record = record
  }
}

/** `assert`. */
export function untrue(records: Records, assertion: string | Assertion): Breach[] {
  const { snapshot } = records
  const isXPath = typeof assertion === 'string'
  const holds = isXPath ? (record: View) => snapshot.test(assertion, record) : calling(assertion, snapshot)
  const demand = isXPath ? `\`${assertion.trim().replace(/\s+/g, ' ')}\`` : 'the `assert` function'
  return records.views
    .filter((record) => !holds(record))
    .map((record) => records.breach(record, (name) => `Expected ${demand} to be true of ${name}`))
}

function calling(assertion: Assertion, snapshot: Snapshot): (record: View) => boolean {
  const site: Parameters<Assertion>[1] = {
    query: (query, variables) => snapshot.unlisted(query, snapshot.query(query, variables)),
  }
  const answerFor = (record: View): unknown => {
    try {
      return assertion(snapshot.value(record), site)
    } catch (error) {
      throw new AssertionFailure(record, error)
    }
  }
  return (record) => {
    const answer = answerFor(record)
    if (!(answer instanceof Promise)) return Array.isArray(answer) ? answer.length > 0 : Boolean(answer)
    // Nobody waits for it, and its rejection would end the process.
    answer.catch(() => {})
    throw new UsageError('Expected `assert` to answer at once, not with a promise')
  }
}

/** `xquery`. An item is reported at the first of the site's nodes that it was made from. */
export function returnedBy(xquery: string, snapshot: Snapshot): Breach[] {
  return snapshot.xquery(xquery).items.map(({ words, views: [record, ...others] }) => {
    const spelling = words.trim() || (record?.node.text ?? '')
    const related = others.slice(0, MOST_RELATED).map((other) => relatedTo('and here', other))
    const reason = `Expected the query to return nothing, not ${quote(spelling)}`
    return { record, key: snapshot.keys.of(spelling), spelling, reason, related }
  })
}
