import type { StructuralComponent } from '../../component.ts'
import { entriesOf } from '../entries/finder.ts'
import { knownNames } from '../names/known.ts'
import { isHeaderRow } from './asides.ts'
import { gathered } from './gathering.ts'
import { withLeadIns, withSources } from './joining.ts'
import { parted } from './parting.ts'
import { withOverlooked } from './rescue.ts'
import { withoutAsides } from './sifting.ts'

/** `#entry` goes by markup alone. This corrects it where the text shows an entry to be more or less than one work. */
export const publication: StructuralComponent = {
  kind: 'structural',
  description: 'a publication',
  pieces(scope, page, { fields }) {
    const known = knownNames(page.names)
    const entries = entriesOf(scope, page, fields)
      .filter(({ kind, start, end }) => kind !== 'row' || !isHeaderRow(scope.text.slice(start, end)))
      .flatMap((entry) => parted(scope, entry, known))
    const works = withOverlooked(scope, gathered(scope, entries, page), known)
    return withoutAsides(scope, withSources(scope, withLeadIns(scope, works), known))
  },
}
