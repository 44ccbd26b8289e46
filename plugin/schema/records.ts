import type { Element, Root } from 'hast'
import { isBlock, isCell, isUnread } from '../html/elements.ts'
import { groupBy } from '../model/group.ts'
import { type Child, type Instance, type Label, labelChildren } from './learning/labels.ts'
import { descendantsOf, hasText, type Skeleton, skeletonOf } from './skeleton.ts'
import { HEADINGS, PROSE } from './tags.ts'

export interface RecordField {
  /** Its class, else its tag. */
  readonly name: string
  /** Finds the field inside one record. */
  readonly selector: string
  readonly required: boolean
  readonly repeats: boolean
}

/** Like siblings, such as cards, with the parts that most of them have. */
export interface RecordList {
  readonly container: Element
  readonly records: readonly Element[]
  /** The records' class, else their tag. */
  readonly name: string
  readonly selector: string
  readonly fields: readonly RecordField[]
}

const DEEPEST_FIELD = 4

/** A page's repeated blocks, in document order, grouped as the schema learner would group them. */
export function findRecords(tree: Root | Element): RecordList[] {
  const root = skeletonOf(tree)
  return [root, ...descendantsOf(root)].filter(({ children }) => children.length > 1).flatMap(recordListsIn)
}

function recordListsIn(container: Skeleton): RecordList[] {
  const children = labelChildren([{ element: container, page: 0 }], 1).flat()
  // A class that no sibling shares is data, so such children are grouped by tag.
  const shared = groupBy(children, ({ label }) => label)
  const groups = groupBy(children, ({ label }) => (shared.get(label)?.length === 1 ? label.tag : label.selector))
  return [...groups].flatMap(([selector, members]) => {
    const { element, label: own } = members[0] as Child
    const label = own.selector === selector ? own : { tag: own.tag, selector }
    const isRecord = label.key ? isBlock(element.source) || element.tag === 'a' : isPlainRecord(element)
    if (members.length < 2 || !isRecord || isCell(element.source)) return []
    const records = members.map((member, page) => ({ element: member.element, page }))
    const fields = fieldsOf(records, records.length, '', 1)
    if (!label.key && fields.length === 0) return []
    return {
      container: container.source,
      records: records.map((record) => record.element.source),
      ...named(label),
      fields,
    }
  })
}

const isPlainRecord = ({ tag, source }: Skeleton): boolean =>
  isBlock(source) && (!PROSE.has(tag) || tag === 'section' || tag === 'figure')

/** Each record counts as a page, so that a field is a label which half of them have. */
function fieldsOf(parents: readonly Instance[], recordCount: number, path: string, depth: number): RecordField[] {
  const enough = Math.max(2, recordCount / 2)
  const children = labelChildren(parents, enough).flat()
  return [...groupBy(children, ({ label }) => label)].flatMap(([label, members]) => {
    const records = groupBy(members, ({ page }) => page).size
    if (records < enough || label.tag === 'br' || members.some(({ element }) => isUnread(element.source))) return []
    const { name, selector: own } = named(label)
    const selector = label.key || !path ? own : `${path} > ${own}`
    const isWrapper =
      depth < DEEPEST_FIELD && !HEADINGS.has(label.tag) && !members.some(({ element }) => hasText(element))
    const inner = isWrapper ? fieldsOf(members, recordCount, selector, depth + 1) : []
    if (inner.length > (label.key ? 1 : 0)) return inner
    return { name, selector, required: records === recordCount, repeats: members.length > records }
  })
}

function named({ tag, key }: Label): { name: string; selector: string } {
  if (!key) return { name: tag, selector: tag }
  const escaped = key.value.replace(/^-?\d|[^\w\u0080-\uffff-]/g, (text) =>
    /\d/.test(text) ? `${text.slice(0, -1)}\\3${text.at(-1)} ` : `\\${text}`,
  )
  return { name: key.value, selector: `${tag}${key.attribute === 'id' ? '#' : '.'}${escaped}` }
}
