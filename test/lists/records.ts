import { pageJson } from '../../plugin/data/plain.ts'
import { extract } from '../support/extract.ts'

/** The records of `#people` or `#events`, each as its fields' values between bars, and the messages. */
export function recordsOf(kind, html, fields, options) {
  const { page, messages } = extract(html, `#${kind}`, options)
  const [records = []] = Object.values(pageJson(page)[kind] ?? {})
  const written = (record) => fields.flatMap((field) => record[field] ?? []).join(' | ')
  return { records: records.map(written), messages: messages.map(({ ruleId, reason }) => `${ruleId}: ${reason}`) }
}
