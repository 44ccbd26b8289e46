// Proposes the rules about links: that a row agrees with the page that it links to, and that no link is dead.
import { unescape as percentDecoded } from 'node:querystring'
import { isMarkdown } from '../../html/markdown.ts'
import { groupBy } from '../../model/collections.ts'
import { labelsOf } from '../../query/labels.ts'
import type { Snapshot } from '../../query/snapshot.ts'
import { againstLinkedPages } from '../linked.ts'
import { SiteFiles } from '../links/files.ts'
import { checkLinks, type Published } from '../links/index.ts'
import { scanPage } from '../links/scan.ts'
import type { Constraint } from '../options.ts'
import { Records } from '../records.ts'
import { Violation } from '../violation.ts'
import { type Area, type Candidate, pluralOf, selectionOf, tolerance, whereIs } from './areas.ts'
import { type Column, keyOption, type Row } from './tables.ts'

const FEWEST_LINKED_PAGES = 4
/** More dead links than this are no list of exceptions. The rule is then proposed as a warning. */
const MOST_DEAD_LINKS = 30

/** That the rows with an address in this column agree with their pages. `areas` are that column's. */
export function linkedPagesOf(areas: readonly Area[], snapshot: Snapshot, published: Published): Candidate[] {
  const [widest] = areas
  if (!widest?.column.isAddress && widest?.column.path !== 'url') return []
  const { table, path: follow } = widest.column
  const files = new SiteFiles(
    snapshot.pages.map(({ rendering }) => rendering),
    published,
  )
  const pageOf = (row: Row): string | undefined => {
    const path = percentDecoded(row.get(follow)?.text.replace(/[?#].*/s, '') ?? '')
    const own = path.startsWith(`${published.basePath}/`) ? path.slice(published.basePath.length) : path
    const url = own.startsWith('/') ? files.find(own) : undefined
    return url && files.pages.has(url) ? url : undefined
  }
  const linkedRows = ({ pages }: Area): Row[] =>
    [...pages]
      .flatMap((page) => table.lists.get(page) ?? [])
      .flat()
      .filter(pageOf)
  const fullest = areas
    .filter(({ pages }) => pages.size === 1)
    .sort((a, b) => linkedRows(b).length - linkedRows(a).length)[0]
  for (const area of new Set([widest, fullest ?? widest])) {
    const rows = linkedRows(area)
    if (new Set(rows.map(pageOf)).size < FEWEST_LINKED_PAGES) return []
    const base = { each: selectionOf(area), ...keyOption(table), follow }
    const fields = table.columns
      .filter((column) => column.path !== follow && canBeShown(column))
      .map(({ path }) => path)
    const holding = (demand: 'agree' | 'shows', paths: readonly string[]): string[] =>
      fieldsThatHold({ ...base, [demand]: paths }, paths, rows, snapshot, published)
    // Where the linked pages are annotated too, their data is compared, which is stricter than finding the text.
    const linked = new Set(rows.map(pageOf))
    const labels = snapshot.pages.filter(({ url }) => linked.has(url)).map((page) => labelsOf([page]))
    const isRead = (field: string): boolean => labels.filter((known) => known.has(field)).length > linked.size / 2
    const agree = holding('agree', fields.filter(isRead))
    const shows = agree.length > 0 ? [] : holding('shows', table.kind === 'event' ? [...fields, 'speaker'] : fields)
    if (agree.length + shows.length === 0) continue
    return [
      {
        words: [area.name, table.label, 'agrees-with-its-page'],
        constraint: { ...base, ...(agree.length > 0 ? { agree } : { shows }) },
        evidence: (share) =>
          `${share} ${pluralOf(table)} ${whereIs(area)} have the same ${[...agree, ...shows].join(', ')} as the page that they link to.`,
        cases: rows.length,
        weight: 4,
        mostExceptions: Math.ceil(rows.length / 6),
      },
    ]
  }
  return []
}

/** A value that many rows share, such as a room or a year, is on most pages by chance. */
const canBeShown = ({ table, path, isKeyLike, isAddress }: Column): boolean =>
  table.kind
    ? ['title', 'name', 'date'].includes(path) && table.kind !== 'link'
    : isKeyLike && !isAddress && path !== '.'

/** The fields in which nearly all the rows agree with their pages. */
function fieldsThatHold(
  constraint: Constraint,
  fields: readonly string[],
  rows: readonly Row[],
  snapshot: Snapshot,
  published: Published,
): string[] {
  if (fields.length === 0 || constraint.each === undefined) return []
  const { breaches, messages } = againstLinkedPages(
    '',
    constraint,
    new Records(snapshot, constraint.each, constraint),
    published,
  )
  const against = groupBy(breaches, ({ aspect }) => aspect)
  return fields.filter((field) => {
    const cases = rows.filter((row) => row.has(field)).length || rows.length
    const wasCompared = !messages.some(({ reason }) => reason.includes(`\`${field}\``))
    return wasCompared && cases >= FEWEST_LINKED_PAGES && (against.get(field)?.length ?? 0) <= tolerance(cases)
  })
}

/** That no link is dead, for a site that has links of its own. Those that are dead today are its exceptions. */
export function soundLinks(name: string, snapshot: Snapshot, published: Published) {
  const hasOwnLink = ({ html }: { html: string }): boolean =>
    scanPage(html).links.some(({ address }) => !/^(?:[a-z]+:|\/\/)/i.test(address))
  if (!snapshot.pages.some(({ rendering }) => hasOwnLink(rendering))) return undefined
  const dead = checkLinks(name, { links: 'internal' }, snapshot, published).filter(
    (message) => message instanceof Violation,
  )
  const exceptions = Array.from(groupBy(dead, ({ key }) => key).values(), ([first]) => first)
  const count = exceptions.length
  // In the sources of a generator, most of these links will be sound once the site is built.
  const hasMarkdown = dead.some(({ file = '' }) => isMarkdown(file))
  if (count > MOST_DEAD_LINKS && published.isUnbuilt && hasMarkdown) return undefined
  const more =
    count > MOST_DEAD_LINKS
      ? { severity: 'warning' as const }
      : count > 0 && { except: exceptions.map(({ key }) => key) }
  const constraint: Constraint = { links: 'internal', ...more }
  const evidence = `Every link, image and anchor within the site leads somewhere${count > 0 ? `, but for ${count}` : ''}.`
  return { name, constraint, evidence, exceptions }
}
