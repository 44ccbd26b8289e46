// A query's values as JSON, and as a CSV table for a spreadsheet.
import { lazyPackage } from '../model/lazy.ts'
import { isRecord } from '../model/options.ts'
import { TemplateRecord } from '../query/template-value.ts'

const csvStringify = lazyPackage<typeof import('csv-stringify/sync')>('csv-stringify/sync')

const ADDRESS_FIELD = /^(?:url|href|image)$/

/** The values, with the addresses in them passed through `absolute`. */
export const jsonOf = (values: readonly unknown[], absolute: (url: string) => string): string =>
  `${JSON.stringify(values, (key, value) => (typeof value === 'string' && ADDRESS_FIELD.test(key) ? absolute(value) : value), 2)}\n`

const isGroup = (value: unknown): value is { items: unknown[] } =>
  isRecord(value) && 'slug' in value && Array.isArray(value.items)

/** One row for each value. A record that stands in several groups has one row. */
export function csvOf(values: readonly unknown[], absolute: (url: string) => string): string {
  const items = values.flatMap((value) => (isGroup(value) ? value.items : [value]))
  const nodes = items.map((item) => TemplateRecord.provenanceOf(item)?.node)
  const distinct = new Map(items.map((item, at) => [nodes[at] ?? at, item]))
  const rows = Array.from(distinct.values(), (value) => (isRecord(value) ? value : { value }))
  // The expression gives the columns and their order, so they do not depend on what the first row happens to have.
  const shapes = new Set(nodes.flatMap((node) => node?.shape ?? []))
  const labels = Array.from(shapes).flatMap(({ fields }) => fields.map(({ label }) => label))
  const columns = [...new Set([...labels, ...rows.flatMap(Object.keys)])]
  if (columns.length === 0) return ''
  // A list is joined with `; `, and the fields of one of its items with a space: `PDF /a.pdf; Code /a.zip`.
  const cellOf = (value: unknown, key: string): string => {
    if (Array.isArray(value)) return value.map((item) => cellOf(item, key)).join('; ')
    if (isRecord(value))
      return Object.entries(value)
        .flatMap(([label, field]) => cellOf(field, label) || [])
        .join(' ')
    return ADDRESS_FIELD.test(key) ? absolute(String(value ?? '')) : String(value ?? '')
  }
  const cells = rows.map((row) => columns.map((column) => cellOf(row[column], column)))
  const csv = csvStringify().stringify([columns, ...cells], {
    record_delimiter: 'windows',
    // A spreadsheet would run `=SUM(A1)`, so such a cell gets a `'` before it. A negative number is no formula.
    escape_formulas: true,
    cast: { string: (value) => (/^[-+][\d.]+$/.test(value) ? { value, escape_formulas: false } : value) },
  })
  // Without a byte order mark, Excel reads UTF-8 as the system's older encoding.
  return /\P{ASCII}/u.test(csv) ? `\ufeff${csv}` : csv
}
