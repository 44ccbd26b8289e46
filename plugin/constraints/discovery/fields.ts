import { magnitude } from '../../data/order.ts'
import type { Page } from '../../model/page.ts'
import { append, type Kind, type Value } from './kinds.ts'

/** One field of a kind of record, and what its values are like. */
export interface Field {
  readonly kind: Kind
  /** The XPath from the record; `.` for a leaf. */
  readonly path: string
  readonly label: string
  readonly values: ReadonlyMap<Page, readonly Value[]>
  /** Numbers and dates. */
  readonly isNumeric: boolean
  /** Words or long codes, which two lists do not share by chance. */
  readonly isTelling: boolean
  /** Nearly every record has it, and nearly none shares it with another on its page. */
  readonly isKeyLike: boolean
  readonly distinct: number
}

const NAMING = ['id', 'title', 'name', 'email', 'doi', 'url']
const TELLING = /\p{L}|^\d{5,}$/u
const MOSTLY = 0.75

export function fieldsOf(kind: Kind): Field[] {
  const byPath = new Map<string, Map<Page, Value[]>>()
  for (const [page, lists] of kind.lists) {
    for (const [path, value] of lists.flat().flatMap((row) => [...row])) {
      const values = byPath.get(path) ?? new Map()
      byPath.set(path, values)
      append(values, page, value)
    }
  }
  return Array.from(byPath, ([path, values]) => described(kind, path, values))
}

function described(kind: Kind, path: string, values: ReadonlyMap<Page, readonly Value[]>): Field {
  const all = [...values.values()].flat()
  const spellings = [...new Set(all)]
  const distinct = keysIn(spellings).size
  const records = [...values.keys()].flatMap((page) => kind.lists.get(page) ?? []).flat().length
  // Where each page has one record, they can only be told apart across pages.
  const apart =
    all.length === values.size ? distinct : [...values.values()].reduce((sum, own) => sum + keysIn(own).size, 0)
  return {
    kind,
    path,
    label: path === '.' ? kind.label : path.replace(/^.*[/@]/, ''),
    values,
    isNumeric: spellings.every(({ text }) => !Number.isNaN(magnitude(text))),
    isTelling: spellings.filter(({ text }) => TELLING.test(text)).length >= MOSTLY * spellings.length,
    isKeyLike: apart >= MOSTLY * records,
    distinct,
  }
}

export const keysIn = (values: readonly Value[]): Set<string> => new Set(values.map(({ key }) => key))

/** The field that best says which record is which: by its name if that is a usual one, else by its variety. */
export function identityOf(fields: readonly Field[]): Field | undefined {
  const rank = ({ label, kind }: Field): number => {
    if (kind.label === 'link' && label === 'url') return -1
    return NAMING.includes(label) ? NAMING.indexOf(label) : NAMING.length
  }
  const able = fields.filter(({ isKeyLike, isTelling }) => isKeyLike && isTelling)
  return able.sort((a, b) => b.values.size - a.values.size || rank(a) - rank(b) || b.distinct - a.distinct)[0]
}

export const hasUsualName = ({ label }: Field): boolean => NAMING.includes(label)

/** The `key` option that names a field. */
export const keyOption = (field: Field | undefined): { key?: string } =>
  field && field.path !== '.' ? { key: field.path } : {}
