import type { Violation } from '../constraints/violation.ts'
import { byCodeUnit } from '../data/order.ts'
import { groupBy } from '../model/group.ts'
import { tallyText } from './summary.ts'
import { textReport } from './text.ts'

/** One mail. Pages' text goes only into its plain-text body, never into a header. */
export interface Digest {
  readonly to: string
  readonly subject: string
  readonly text: string
}

/** For each address that the violations' constraints name, all of its violations in one mail. */
export function digestsOf(violations: readonly Violation[]): Digest[] {
  const notices = violations.flatMap((violation) => violation.notify.map((to) => ({ to: to.trim(), violation })))
  return Array.from(groupBy(notices, ({ to }) => to.toLowerCase()).values(), (own) => {
    const messages = [...new Set(own.map(({ violation }) => violation))]
    return {
      to: own[0].to,
      subject: `Parselet: ${tallyText(messages)} on the site`,
      text: `These entries break constraints that name you in \`notify\`.\n\n${textReport(messages)}`,
    }
  }).sort((a, b) => byCodeUnit(a.to, b.to))
}
