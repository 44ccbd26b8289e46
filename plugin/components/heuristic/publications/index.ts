import { Scope } from '../../../html/scope.ts'
import { counted, quote } from '../../../model/wording.ts'
import type { PageContext, Piece, StructuralComponent } from '../../component.ts'
import { type Block, isList, textBlock } from '../entries/blocks.ts'
import { groupLines } from './grouping.ts'
import { judge, TAKEN } from './judging.ts'
import { type Line, linesIn } from './lines.ts'
import { type Candidate, type CandidateList, LABEL, listsOf } from './lists.ts'

/** The probability from which an entry that is left out draws a warning. */
const DOUBTFUL = 0.2
/** In one run of paragraphs that the author pointed at, an entry needs only this, and this share of the best one's. */
const [TAKEN_IN_ONE_LIST, SHARE_OF_BEST] = [0.02, 0.15]

/** The works of a scope. Its lines are grouped into entries, and then each list of entries is judged. */
function worksOf(scope: Scope, page: PageContext, fields: readonly string[] = []): Piece[] {
  const lists = listsOf(scope, groupLines(scope, linesIn(scope, page, fields)), page)
  const isOneList = isListItself(scope, lists)
  const noHeading = Scope.of([])
  const doubtful: Candidate[] = []
  const works = lists.flatMap((list) => {
    const { areItems, candidates } = list
    const probabilities =
      isOneList && areItems ? candidates.map((one) => Number(!isHeaderRow(one))) : judge(list, page.title)
    const best = probabilities.reduce((most, probability) => Math.max(most, probability))
    const least = isOneList ? Math.max(TAKEN_IN_ONE_LIST, best * SHARE_OF_BEST) : TAKEN
    return candidates.flatMap((candidate, at) => {
      const { headings } = candidate
      const section = headings.at(-1) ?? noHeading
      const probability = probabilities[at] as number
      const awarded = awardedPaper(scope, list, candidate)
      if (awarded) return { ...awarded, section, headings }
      if (probability >= least) return { ...candidate.block, section, headings }
      if (probability >= DOUBTFUL && candidate.lines.some(mayCite)) doubtful.push(candidate)
      if (page.isExplaining) page.leaveOut(candidate.block.content(), reasonFor(section, probabilities))
      return []
    })
  })
  warnOfDoubtful(doubtful, page)
  return works
}

/**
 * An award is no work, but it may cite one in full: "Best Paper Award", and below it "T. Berg. Why ropes rot. Wear 33,
 * 2020". That citation is taken without the award's name, since the page may list the paper nowhere else.
 */
function awardedPaper(scope: Scope, { headings }: CandidateList, { lines, block }: Candidate): Block | undefined {
  const [name, citation] = lines
  if (!citation || !headings.at(-1)?.topics.includes('awards') || name.role === 'citation') return undefined
  if (citation.role !== 'citation' || !citation.isDated) return undefined
  return textBlock(scope, {
    start: citation.block.start,
    end: block.end,
    order: citation.block.order,
    after: block.after,
  })
}

/** The author pointed at a list, or at an element that holds one list and nothing else. */
function isListItself({ element }: Scope, lists: readonly CandidateList[]): boolean {
  if (element && isList(element)) return true
  return (
    lists.length === 1 &&
    (element?.tagName !== 'body' ||
      lists[0]?.headings.every(({ rank, topics }) => rank === LABEL && topics.length === 0) === true)
  )
}

/** Without a year or a name, an entry is not worth a warning. */
const mayCite = (line: Line): boolean => line.isDated || /^(?:citation|byline|names)$/.test(line.role)

/** Even in the list itself, a row of headers such as "Title" and "Authors" is no work. */
const isHeaderRow = ({ lines }: Candidate): boolean =>
  lines.length > 1 && lines.every(({ role, content }) => role.endsWith('field') && !/[:：]/.test(content.text))

function reasonFor({ value }: Scope, probabilities: readonly number[]): string {
  const isWholeList = probabilities.length > 1 && probabilities.every((probability) => probability < TAKEN)
  if (!isWholeList) return 'it does not read as a publication'
  return `the list${value && ` under ${quote(value)}`} does not read as publications`
}

function warnOfDoubtful([first, ...others]: readonly Candidate[], page: PageContext): void {
  if (!first) return
  const content = first.block.content()
  for (const { block } of others) page.failOn(block.content(), 'it may be a publication, but it is not likely enough')
  const more = others.length > 0 ? `, like ${counted(others.length, 'other entry', 'other entries')}` : ''
  const advice = 'If it is one, put `#publications` on its list. If not, mark it `parselet-ignore`'
  page.warn(content, 'possible-work', `${quote(content.text)} may be a publication, but is left out${more}. ${advice}`)
}

/** `#publication`: each work of a list, or of a whole page. */
export const publication: StructuralComponent = {
  kind: 'structural',
  description: 'a publication',
  pieces: (scope, page, { fields }) => worksOf(scope, page, fields),
}
