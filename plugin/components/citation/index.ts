import type { Scope } from '../../html/scope.ts'
import { shapeOf } from '../../model/node.ts'
import type { Family, Finding, GroupComponent, GroupContext } from '../component.ts'
import { knownNames } from '../people/known.ts'
import { endOfName, stepsOf } from '../people/list.ts'
import type { Authors } from './authors.ts'
import { detailsOf } from './details.ts'
import { doubtOf } from './doubt.ts'
import { analyseInList } from './style.ts'
import { rangeOf } from './title.ts'
import { venueOf } from './venue.ts'

function read(scope: Scope, { entry, page, warn }: GroupContext): Finding[] {
  const analysis = analyseInList(scope, entry, knownNames(page.names))
  const { text, phrases, readings } = analysis
  const doubt = doubtOf(analysis, scope)
  if (doubt) warn(scope, 'doubtful-citation', doubt)
  const [best] = readings
  if (!best) return [{ label: 'title', from: scope }]

  const title = rangeOf(best.title, phrases, text)
  const venue = venueOf(best, analysis)
  return [
    ...(best.authors ? [authorsOf(best.authors, scope, text)] : []),
    { label: 'title', from: scope.slice(title.start, title.end) },
    ...(venue ? [{ label: 'venue', from: scope.slice(venue.start, venue.end) }] : []),
    ...detailsOf({ scope, text, title, authors: best.authors }, page),
  ]
}

function authorsOf({ people, start, end }: Authors, scope: Scope, text: string): Finding {
  const names = stepsOf(people).map((step) => scope.slice(step.name.start, endOfName(step, text)))
  return { label: 'authors', from: scope.slice(start, end), children: names.map((from) => ({ label: 'auth', from })) }
}

const fields = [
  shapeOf('authors', { fields: [shapeOf('auth', { repeats: true })] }),
  ...['title', 'venue', 'year', 'pages', 'doi', 'url'].map((label) => shapeOf(label)),
]

export const citation: Family = {
  citation: { kind: 'group', fields, read } satisfies GroupComponent,
  publications: 'papers:/{paper:#entry/[#citation, section?:_val(#heading)]}',
}
