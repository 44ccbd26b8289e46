import { expect, test } from 'vitest'
import { extract } from '../support/extract.ts'
import cases from './cases.json' with { type: 'json' }

test.each(cases)('$group: $name', ({ html, expression, xml, error, warning, line }) => {
  const result = extract(html, expression)
  if (xml !== undefined) expect(result.xml).toBe(xml)
  const wanted = error ?? warning
  if (wanted === undefined) return expect(result.reasons).toEqual([])
  expect(result.messages.map(({ fatal }) => fatal)).toEqual([error !== undefined])
  expect(result.reasons[0]).toContain(wanted)
  if (line) expect(result.messages[0].line).toBe(line)
})
