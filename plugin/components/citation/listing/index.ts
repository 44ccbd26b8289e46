import type { Scope } from '../../../html/scope.ts'
import type { StructuralComponent } from '../../component.ts'
import { type Block, joined } from '../../entries/blocks.ts'
import { entriesOf } from '../../entries/finder.ts'
import { withoutColon } from '../../entries/labels.ts'
import { isDated } from '../../entries/likeness.ts'
import { knownNames } from '../../people/known.ts'
import { isCaptions, isProse, isSectionLabel } from './asides.ts'
import { gathered } from './gathering.ts'
import { parted } from './parting.ts'

/** `#entry` goes by markup alone. This corrects it where the text shows an entry to be more or less than one work. */
export const publication: StructuralComponent = {
  kind: 'structural',
  description: 'a publication',
  pieces(scope, page, { fields }) {
    const known = knownNames(page.names)
    const entries = entriesOf(scope, page, fields).flatMap((entry) => parted(scope, entry, known))
    return withoutAsides(scope, gathered(scope, entries, page))
  },
}

/** Items, rows and terms are entries by their author's word. */
const isLoose = ({ element }: Block): boolean => !/^(?:li|tr|dt)$/.test(element?.tagName ?? '')

/** Between paragraphs that are publications, links belong to the one before, and abstracts and labels are none. */
function withoutAsides(scope: Scope, entries: readonly Block[]): readonly Block[] {
  if (!entries.some(isLoose)) return entries
  const prose = new Set(entries.filter((entry) => isLoose(entry) && isProse(entry.content())))
  const works = entries.filter((entry) => !prose.has(entry) && isDated(entry.content().text))
  if (works.length === 0 || works.length * 2 < prose.size) return entries

  const kept: Block[] = []
  let section: Scope | undefined
  for (const [index, entry] of entries.entries()) {
    const [last, content] = [kept.at(-1), entry.content()]
    if (!adjoins(entries[index - 1], entry)) section = undefined
    if (prose.has(entry)) continue
    if (isSectionLabel(content.text)) section = withoutColon(content)
    else if (!isLoose(entry) || !isCaptions(content)) kept.push(section ? { ...entry, section } : entry)
    else if (last && adjoins(last, entry)) kept[kept.length - 1] = joined(scope, [last, entry])
  }
  return kept
}

/** No heading or other text stands between them. */
const adjoins = (before: Block | undefined, entry: Block): boolean =>
  before !== undefined && entry.start - before.end <= '\n\n'.length
