import type { ElementContent } from 'hast'
import { NO_PROPERTIES } from '../elements.ts'
import { type LocatedElement, OpenElements } from './stack.ts'
import {
  CLOSES_P,
  FORMATTING,
  HEADING,
  HOLDS_ROWS,
  SCOPE_EDGE,
  SPECIAL,
  TABLE_PART,
  type Tag,
  tagNamed,
} from './tags.ts'

type Test = (name: string, traits: number) => boolean

const named =
  (wanted: string): Test =>
  (name) =>
    name === wanted
const never: Test = () => false
const endsScope: Test = (_, traits) => (traits & SCOPE_EDGE) !== 0
const endsButtonScope: Test = (name, traits) => name === 'button' || endsScope(name, traits)
const endsListScope: Test = (name, traits) => name === 'ul' || name === 'ol' || endsScope(name, traits)
const isSpecial: Test = (_, traits) => (traits & SPECIAL) !== 0
const isHeading: Test = (_, traits) => (traits & HEADING) !== 0
const isTerm: Test = (name) => name === 'dd' || name === 'dt'
const isRowGroup: Test = (name) => name === 'tbody' || name === 'thead' || name === 'tfoot'
const shieldsItem: Test = (name, traits) =>
  isSpecial(name, traits) && name !== 'div' && name !== 'p' && name !== 'address'
const [isItem, isLink, isParagraph, isRow, isTable] = ['li', 'a', 'p', 'tr', 'table'].map(named) as [
  Test,
  Test,
  Test,
  Test,
  Test,
]

/** Shared, since `appended` leaves an empty list as it is. It is cut from a full one, so that V8 lays it out as those. */
const NO_CHILDREN = [{} as ElementContent].slice(1)

export const impliedElement = (tagName: string): LocatedElement => ({
  type: 'element',
  tagName,
  properties: NO_PROPERTIES,
  children: NO_CHILDREN,
  from: undefined,
  to: undefined,
})

/** The end tags and the table parts that HTML lets an author leave out, inside `body`. */
export class BodyElements extends OpenElements {
  /** Undefined for a doctype that only the standard parser can judge. */
  quirks: boolean | undefined = true
  /** A `form` has begun and its own end tag has not come, so another would be dropped. */
  inForm = false

  /** Closes and opens what a start tag implies. */
  makeRoomFor({ name, traits }: Tag, at: number): void {
    const parent = this.current.tagName
    if (parent === 'select' || parent === 'option' || parent === 'optgroup') this.makeRoomInSelect(name, at)
    else if (traits & TABLE_PART) this.makeRoomInTable(name, at)
    else if (this.traits & HOLDS_ROWS) this.isRegular = false
    else if (traits & CLOSES_P) this.makeRoomForBlock(name, traits, at)
    else if (name === 'a') this.isRegular &&= !this.find(isLink, endsScope)
    else if (name === 'nobr' || name === 'button') this.isRegular &&= !this.find(named(name), never)
    else if (name === 'option' || name === 'optgroup') this.isRegular = false
    else if (name === 'rt' || name === 'rp' || name === 'rb') this.makeRoomInRuby(at)
    else if (name === 'table' && !this.quirks && this.paragraphs > 0) {
      this.isRegular &&= this.quirks === false
      this.close(this.find(isParagraph, endsButtonScope), at)
    }
  }

  /** An end tag that is not the current element's. One that matches nothing is ignored, as in a browser. */
  closeOuter({ name, traits }: Tag, at: number, end: number): void {
    const inner = this.current.tagName
    if (inner === 'option' || inner === 'optgroup' || inner === 'select') {
      this.isRegular &&= name === 'select' || name === 'optgroup'
    }
    if (name === 'br' || name === 'form' || inner === 'colgroup') this.isRegular = false
    if (isRowGroup(name, traits)) this.isRegular &&= this.find(named(name), isTable) > 0
    if (name === 'p') this.closeParagraph(at, end)
    else if (name === 'table' || traits & TABLE_PART) this.close(this.find(named(name), isTable), at, end)
    else if (traits & HEADING) this.closeHeading(name, at, end)
    else if (name === 'li') this.close(this.find(isItem, endsListScope), at, end)
    else if (name === 'button' || traits & CLOSES_P) this.close(this.find(named(name), endsScope), at, end)
    else {
      const index = this.find(named(name), isSpecial)
      if (traits & FORMATTING && index === 0) this.isRegular &&= !this.find(named(name), never)
      this.close(index, at, end)
    }
  }

  /** A misplaced end tag could still move elements that are already closed. */
  mayRearrange(): boolean {
    return this.find((_, traits) => (traits & FORMATTING) !== 0, never) > 0
  }

  /** Something is open in which `</body>` means nothing. */
  holdsBack(): boolean {
    return this.find((name) => name === 'table' || name === 'select', never) > 0
  }

  private makeRoomForBlock(name: string, traits: number, at: number): void {
    if (name === 'li') this.close(this.find(isItem, shieldsItem), at)
    else if (name === 'dd' || name === 'dt') this.close(this.find(isTerm, shieldsItem), at)
    else if (name === 'form') this.isRegular &&= !this.inForm
    if (this.paragraphs > 0) this.close(this.find(isParagraph, endsButtonScope), at)
    if (traits & this.traits & HEADING) this.pop(at)
    if (name === 'form') this.inForm = true
  }

  private makeRoomInTable(name: string, at: number): void {
    const isCell = name === 'td' || name === 'th'
    if (isCell && this.current.tagName === 'tr') return
    const table = this.find(isTable, never)
    const row = isCell ? this.find(isRow, isTable) : 0
    const group = isCell || name === 'tr' ? this.find(isRowGroup, isTable) : 0
    if (table === 0) this.isRegular = false
    else if (name !== 'col' || this.current.tagName !== 'colgroup') {
      this.closeInside(row || group || table, at)
      if (name === 'col') this.imply('colgroup')
      if ((isCell || name === 'tr') && !group) this.imply('tbody')
      if (isCell && !row) this.imply('tr')
    }
  }

  private makeRoomInSelect(name: string, at: number): void {
    this.isRegular &&= name === 'option' || name === 'optgroup'
    if (this.current.tagName === 'option') this.pop(at)
    if (name === 'optgroup' && this.current.tagName === 'optgroup') this.pop(at)
  }

  private makeRoomInRuby(at: number): void {
    if (/^r[btp]$/.test(this.current.tagName)) this.pop(at)
    this.isRegular &&= this.current.tagName === 'ruby'
  }

  private closeParagraph(at: number, end: number): void {
    const index = this.find(isParagraph, endsButtonScope)
    if (index > 0) this.close(index, at, end)
    else if (this.traits & HOLDS_ROWS) this.isRegular = false
    else this.append(impliedElement('p'))
  }

  private closeHeading(name: string, at: number, end: number): void {
    const index = this.find(isHeading, endsScope)
    if (index === 0) return
    this.closeInside(index, at)
    this.pop(at, this.current.tagName === name ? end : undefined)
  }

  private imply(name: string): void {
    this.push(impliedElement(name), tagNamed(name))
  }
}
