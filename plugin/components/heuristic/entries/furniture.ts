import { isBlock, isLink } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { groupBy } from '../../../model/collections.ts'
import { familyOf, isItem } from './blocks.ts'

const NAVIGATION =
  /(?:^|[\s_-])(?:(?:[gs]|top|side|main|sub)?(?:nav(?:i|bar|igation)?|menu(?:bar)?)|breadcrumbs?|pankuzu|pagination|pager|toc|(?:page|to)-?top)(?:$|[\s_\d-])/i
const FRAME_ID = /(?:^|[_-])(?:header|footer|copyright)(?:$|[_\d-])/i
const FRAME_CLASS = /^(?:(?:site|page|global|l)[_-])?(header|footer|copyright)$/i
const COLOPHON = /^\P{L}{0,2}(?:©|copyright (?:©|\(c\)|\d)|last[- ](?:updated?|modified)\b|最終更新)/iu
const LONGEST_COLOPHON = 120

/** The outermost parts of a scope that belong to the site and to no list: its menus, header and footer. */
export function furnitureIn(scope: Scope): Mark[] {
  const blocks = scope.marks.filter(({ element }) => isBlock(element))
  const frames = groupBy(
    blocks.filter((mark) => isFrame(scope, mark)),
    familyOf,
  )
  const onlyFrames = new Set([...frames.values()].filter((alike) => alike.length === 1).flat())
  // What holds most of the text is the content, whatever it is called.
  const isMinor = ({ element, start, end }: Mark): boolean =>
    end - start < scope.text.length / (element.tagName === 'nav' ? 1 : 2)
  const isFurniture = (mark: Mark): boolean =>
    isMinor(mark) && (onlyFrames.has(mark) || isMenu(scope, mark) || isColophon(scope, mark))
  const found: Mark[] = []
  for (const mark of blocks) if (mark.index >= (found.at(-1)?.after ?? 0) && isFurniture(mark)) found.push(mark)
  return found
}

const hyphenated = (name: unknown): string => String(name ?? '').replace(/([a-z])([A-Z])/g, '$1-$2')

/** A restaurant has a `menu` too, so a name counts only where the text is links within the site. */
function isMenu(scope: Scope, mark: Mark): boolean {
  const { tagName, properties } = mark.element
  const { role, id, className } = properties
  if (tagName === 'nav' || (role && /navigation|menu/.test(String(role)))) return true
  if ((!id && !className) || isItem(mark.element)) return false
  const names = `${id ?? ''} ${Array.isArray(className) ? className.join(' ') : (className ?? '')}`
  if (!NAVIGATION.test(hyphenated(names))) return false
  const inside = scope.inside(mark)
  const links = inside.marks.filter(({ element }) => isLink(element))
  const own = links.filter(({ element }) => !String(element.properties.href).includes('//'))
  return (
    own.length * 2 > links.length &&
    links.reduce((sum, { start, end }) => sum + end - start, 0) >= inside.text.length / 2
  )
}

/** An entry may have a header and a footer of its own, and a label may be called `header`. */
function isFrame(scope: Scope, mark: Mark): boolean {
  const { tagName, properties } = mark.element
  const { id, className } = properties
  if (id && FRAME_ID.test(hyphenated(id))) return true
  const classes = Array.isArray(className) ? className : []
  const isNamed = /^(?:header|footer|address)$/.test(tagName) || classes.some((name) => FRAME_CLASS.test(`${name}`))
  return isNamed && !isInEntry(mark) && (!classes.includes('header') || scope.element?.tagName === 'body')
}

const isInEntry = ({ parent }: Mark): boolean =>
  parent !== undefined && (/^(?:article|li|dd)$/.test(parent.element.tagName) || isInEntry(parent))

const isColophon = (scope: Scope, mark: Mark): boolean =>
  mark.end - mark.start <= LONGEST_COLOPHON &&
  /^(?:p|div|address|center)$/.test(mark.element.tagName) &&
  COLOPHON.test(scope.text.slice(scope.startOf(mark), scope.endOf(mark)))
