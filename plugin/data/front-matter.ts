import type { PageInput } from '../extract/extractor.ts'

/** What a page's front matter, or its data in Eleventy, says about it. */
export function describePage(
  data: Readonly<Record<string, unknown>>,
  pageAttributes: readonly string[] = [],
): Omit<PageInput, 'rendering'> {
  const present = pageAttributes.filter((key) => data[key] !== undefined && data[key] !== null)
  return {
    attributes: Object.fromEntries(present.map((key) => [key, textOf(data[key])])),
    tags: [data.tags ?? []].flat().map(String),
    title: typeof data.title === 'string' ? data.title : undefined,
    lang: [data.lang, data.language, data.locale].find(isLanguageTag),
  }
}

/** `fr`, `en-GB` or `pt_BR`, but not `Python`. */
const isLanguageTag = (value: unknown): value is string =>
  typeof value === 'string' && /^[a-z]{2,3}(?:[-_][a-z\d]{2,8})*$/i.test(value)

/** A date as `#date` writes it, in no machine's time zone. YAML makes midnight, UTC, of `2006-03-01`. */
export const dateText = (date: Date): string => date.toJSON()?.replace('T00:00:00.000Z', '') ?? ''

function textOf(value: unknown): string {
  if (value instanceof Date) return dateText(value)
  if (Array.isArray(value)) return value.map(textOf).join(', ')
  return typeof value === 'object' ? JSON.stringify(value) : String(value)
}
