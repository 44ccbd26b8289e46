import type { Scope } from '../../../html/scope.ts'
import { shapeOf } from '../../../model/node.ts'
import { NOWHERE } from '../../../model/origin.ts'
import type { Family, Finding, GroupComponent, GroupContext } from '../../component.ts'
import { knownNames } from '../names/known.ts'
import { endOfName, stepsOf } from '../names/list.ts'
import { publication } from '../publications/index.ts'
import { type Authors, listOptions } from './authors.ts'
import { detailsOf } from './details.ts'
import { cannotSplit, doubtOf } from './doubt/index.ts'
import { coauthorsIn } from './later-authors.ts'
import { analyseInList } from './style.ts'
import { isTitle } from './title.ts'
import { rangeOf } from './title-range.ts'
import { venueOf } from './venue.ts'

function read(scope: Scope, { entry, page, warn }: GroupContext): Finding[] {
  const known = knownNames(page.names)
  const analysis = analyseInList(scope, entry, known)
  const { text, phrases, readings } = analysis
  const [best] = readings
  const titled = best && isTitle(best.title, phrases) ? best : undefined
  const doubt = titled ? doubtOf(titled, analysis, scope, known) : cannotSplit(scope)
  if (doubt) warn(scope, 'doubtful-citation', doubt)

  const authors = best?.authors
  const title = titled && rangeOf(titled.title, phrases, text)
  const isLed = authors?.people.count === 1 && title && authors.end <= title.start
  const coauthors = isLed
    ? coauthorsIn(phrases.slice(titled.title.last + 1), analysis, listOptions(analysis, known))
    : undefined
  const venue = best && venueOf(titled?.title, coauthors ?? authors, analysis)
  return [
    ...(authors ? [authorsOf(authors, coauthors, scope, text)] : []),
    { label: 'title', from: title ? scope.slice(title.start, title.end) : scope },
    ...(venue ? [{ label: 'venue', from: scope.slice(venue.start, venue.end) }] : []),
    ...detailsOf({ scope, text, title: title ?? NOWHERE, authors }, page),
  ]
}

function authorsOf(
  { people, start, end }: Authors,
  coauthors: Authors | undefined,
  scope: Scope,
  text: string,
): Finding {
  const steps = coauthors ? [...stepsOf(people), ...stepsOf(coauthors.people)] : stepsOf(people)
  const names = steps.map((step) => scope.slice(step.name.start, endOfName(step, text)))
  return { label: 'authors', from: scope.slice(start, end), children: names.map((from) => ({ label: 'auth', from })) }
}

const fields = [
  shapeOf('authors', { fields: [shapeOf('auth', { repeats: true })] }),
  ...['title', 'venue', 'year', 'pages', 'doi', 'url'].map((label) => shapeOf(label)),
]

export const citation: Family = {
  citation: { kind: 'group', fields, read } satisfies GroupComponent,
  publication,
  publications: 'papers:/{paper:#publication/[#citation, section?:_val(#heading)]}',
}
