import { lazyPackage } from '../../model/lazy.ts'
import { Refusal } from '../../model/limits.ts'
import { didYouMean, quote } from '../../model/wording.ts'

const slugify = lazyPackage<typeof import('@sindresorhus/slugify')>('@sindresorhus/slugify')

export type Data = Readonly<Record<string, unknown>>

/** Makes a value fit for where it is printed. `isSafe` is true after `| safe`. */
export type Escape = (text: string, name: string, isSafe: boolean) => string

const TAG = /\{\{-?(.*?)-?\}\}|\{%.*?%\}/gs
const PATH = /^[\p{L}_][\p{L}\p{N}_-]*(?:\.[\p{L}\p{N}_-]+)*$/u
const FILTERS = ['slugify', 'escape', 'safe']

export const needsEleventy = (what: string): Refusal =>
  new Refusal(`\`parselet build\` does not run ${what}; an Eleventy site can`, 'template')

/** Prints data into the little of Liquid and Nunjucks that a permalink or a plain layout needs: `{{ a.b | slugify }}`. */
export const fill = (template: string, data: Data, escaped: Escape): string =>
  template.replace(TAG, (tag, inside: string | undefined) => {
    const [path = '', ...filters] = (inside ?? '').split('|').map((part) => part.trim())
    if (!PATH.test(path) || !filters.every((filter) => FILTERS.includes(filter))) throw needsEleventy(quote(tag))
    const value = valueAt(data, path) ?? ''
    if (typeof value === 'object')
      throw new Refusal(`Expected \`${path}\` to be text, not a list or record`, 'template')
    const text = filters.includes('slugify') ? slugOf(String(value)) : String(value)
    return escaped(text, path, filters.includes('safe'))
  })

/** As Eleventy's `slugify`. That leaves nothing of `山田 太郎`, which then keeps its own letters: `山田-太郎`. */
const slugOf = (text: string): string =>
  slugify().default(text, { decamelize: false }) || (text.match(/[\p{L}\p{N}\p{M}]+/gu) ?? []).join('-')

/** A field that is absent is undefined, but a name that the data lacks altogether is a typo. */
export function valueAt(data: Data, path: string): unknown {
  const [name = '', ...fields] = path.split('.')
  if (!Object.hasOwn(data, name)) {
    throw new Refusal(`Expected \`${name}\` in the front matter.${didYouMean(name, Object.keys(data))}`, 'template')
  }
  return fields.reduce(
    (value, field) => (Object.hasOwn(value ?? {}, field) ? (value as Data)[field] : undefined),
    data[name],
  )
}
