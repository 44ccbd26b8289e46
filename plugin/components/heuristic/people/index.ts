// `#people`: each name that the classifier takes for a listed person is a record, with the fields around it.

import { isLink } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { groupBy } from '../../../model/group.ts'
import { shapeOf } from '../../../model/node.ts'
import type { Finding, GroupComponent, PageContext } from '../../component.ts'
import { warnOfLeftOut } from '../entries/left-out.ts'
import { lazyClassifier } from '../learnt/classifier.ts'
import { groupLines, itemsLeftOut, markupOf, pageLinkedBy, sectionLines, sectionOf } from '../records/entries.ts'
import { bestValue, nameOf, namesAmong, type Run } from '../records/fields.ts'
import { textHolderOf } from '../records/lines.ts'
import { completeLists, type Tagged, type TaggedLine, type Tagger, taggedLines } from '../records/tagger.ts'

const guess = lazyClassifier(import.meta.url, './people-guess.json')
const decide = lazyClassifier(import.meta.url, './people-decide.json')
const trained = (): Tagger => ({ guess: guess(), decide: decide() })

/** `#person-items`: each person of a members page. */
export const personItems: GroupComponent = {
  kind: 'group',
  fields: [
    shapeOf('person', {
      kind: 'person',
      repeats: true,
      fields: ['name', 'otherName', 'role', 'affiliation', 'email', 'url', 'image', 'section'].map((label) =>
        shapeOf(label, { repeats: label === 'otherName' }),
      ),
    }),
  ],
  read(scope, context) {
    const { records, leftOut } = readPeople(scope, context.page)
    warnOfLeftOut(leftOut, 'name' as never, context)
    return records
  },
}

/** The people of a scope. It gives no messages, so it can be used to try a page. */
export const peopleOf = (scope: Scope, page: PageContext): Finding[] => readPeople(scope, page).records

/** One person's names: the first, and those in other scripts. */
type Names = [Run, ...Run[]]

/** The records of a scope, and the entries among them that name nobody. */
export function readPeople(
  scope: Scope,
  page: PageContext,
  tagger = trained(),
): { records: Finding[]; leftOut: Scope[] } {
  const lines = taggedLines(scope, page, tagger)
  completeLists(lines, 'name', mayBeName, scope)
  const byLine = groupBy(personsIn(lines), ([[{ phrase }]]) => phrase.line.index)
  const groups = groupLines(lines, [...byLine.keys()])
  const sections = sectionLines(lines, (field) => field === 'name')
  const pictures = new Pictures(scope, lines)
  const read = new Set<TaggedLine>()
  let lead: { phrases: Tagged[]; until: number } | undefined
  const records = groups.flatMap(({ from, anchor, to }) => {
    const own = lines.slice(from, to)
    for (const line of own) read.add(line)
    const persons = byLine.get(anchor) as Names[]
    const phrases = own.flatMap((line) => line.phrases)
    const starts = persons.map(([[first]]) => phrases.indexOf(first))
    // A role before the names is that of them all: "Auditors: Oda Quill, Pim Sarro".
    const before = phrases.slice(0, starts[0])
    if (before.some(({ field }) => field === 'role')) lead = { phrases: before, until: reachOf(lines, from, anchor) }
    const inherited = [lead && anchor < lead.until ? lead.phrases : [], sections[anchor]?.phrases ?? []]
    return persons.map((names, at): Finding => {
      const isAlone = persons.length === 1
      const mine = isAlone ? phrases : phrases.slice(starts[at], starts[at + 1])
      const whole = isAlone
        ? markupOf(own, scope)
        : scope.slice(names[0][0].phrase.start, (mine.at(-1) as Tagged).phrase.end)
      const role = [mine, ...inherited].reduce<Scope | undefined>(
        (found, some) => found ?? bestValue(some, 'role', scope),
        undefined,
      )
      const marks = isAlone ? own.flatMap((line) => pictures.in(line)) : []
      const children = [
        ...names.map((run, place) => ({ label: place === 0 ? 'name' : 'otherName', from: nameOf(run, scope) })),
        ...leaf('role', role),
        ...leaf('affiliation', bestValue(mine, 'affiliation', scope)),
        ...emailOf(mine, marks, scope),
        ...urlOf(names, mine, marks, scope, page),
        ...imageOf(marks, scope, page),
        ...leaf('section', sectionOf(sections[anchor], scope, page)),
      ]
      return { label: 'person', from: whole, children }
    })
  })
  return { records, leftOut: itemsLeftOut(lines, (line) => read.has(line), scope) }
}

const mayBeName = ({ type, chanceOf, isLabel }: Tagged): boolean =>
  !isLabel && (type === 'name' || chanceOf('name') > 0.1)

const leaf = (label: string, from: Scope | undefined): Finding[] => (from?.text ? [{ label, from }] : [])

const scriptOf = ([{ phrase }]: Run): string =>
  /[一-鿿가-힣]/.test(phrase.text) ? 'han' : /[ぁ-ヿｦ-ﾟ]/.test(phrase.text) ? 'kana' : 'latin'

/** "天瀬 蓮 (Ren Amagase)" is one person. In a list, a name in another script is another person. */
function personsIn(lines: readonly TaggedLine[]): Names[] {
  const persons: Names[] = []
  for (const run of namesAmong(
    lines.flatMap(({ phrases }) => phrases),
    'name',
  )) {
    const last = persons.at(-1)
    if (last?.every((other) => scriptOf(other) !== scriptOf(run)) && isSameEntry(last.at(-1) as Run, run, lines))
      last.push(run)
    else persons.push([run])
  }
  return persons
}

function isSameEntry([first]: Run, [second]: Run, lines: readonly TaggedLine[]): boolean {
  const [from, to] = [first.phrase.line.index, second.phrase.line.index]
  if (from === to) return !/[,、;]|and/.test(second.phrase.opener)
  const gap = Math.max(...lines.slice(from + 1, Math.min(to, from + 3) + 1).map((line) => line.gap))
  const around = lines.slice(Math.max(0, from - 2), from + 1).concat(lines.slice(to + 1, to + 4))
  // The two stand closer to each other than to what is around them, and not in the same place of two entries.
  return to - from <= 2 && first.slot !== second.slot && around.some((line) => line.gap > gap)
}

/** The end of the lines that a role before a name holds for: the rest of its cell, its list or the rows that it spans. */
function reachOf(lines: readonly TaggedLine[], from: number, anchor: number): number {
  const first = lines[from] as TaggedLine
  const role = lines.slice(from, anchor + 1).find(({ phrases }) => phrases.some(({ field }) => field === 'role'))
  let rows = Number(role?.cell?.element.properties.rowSpan ?? 1)
  let at = anchor + 1
  while (from < anchor && at < lines.length && ((lines[at] as TaggedLine).gap < first.gap || --rows > 0)) at++
  return at
}

/** The images and the links of each line. One without text goes with the line that it stands nearest to. */
class Pictures {
  private readonly byLine = new Map<number, Mark[]>()

  constructor(scope: Scope, lines: readonly TaggedLine[]) {
    let at = 0
    for (const mark of scope.marks) {
      if (mark.element.tagName !== 'img' && !isLink(mark.element)) continue
      const start = scope.startOf(mark)
      while (at < lines.length - 1 && (lines[at] as TaggedLine).end < start) at++
      const holder = textHolderOf(mark)
      // An icon closes the line before it, but a portrait opens the next, unless its box ends first.
      const trails =
        mark.start === mark.end &&
        lines[at]?.start === start &&
        (holder ? holder.start < mark.start : at > 0) &&
        ((holder && holder.end <= mark.start) || isIcon(mark))
      const line = lines[trails ? at - 1 : at]
      if (line && (trails ? start - line.end <= 2 : line.start <= start && start <= line.end))
        this.byLine.get(line.index)?.push(mark) ?? this.byLine.set(line.index, [mark])
    }
  }

  in({ index }: TaggedLine): Mark[] {
    return this.byLine.get(index) ?? []
  }
}

function isIcon({ element }: Mark): boolean {
  const image =
    element.tagName === 'img'
      ? element
      : element.children.find((child) => child.type === 'element' && child.tagName === 'img')
  if (image?.type !== 'element') return true
  const { width, height, src } = image.properties
  return Number(width ?? height) <= 32 || /icon|logo|spacer|bullet|mail|\.(?:svg|gif)$|^data:/i.test(String(src))
}

/** An address that the page shows comes first, and stays as it is written, also where it is disguised. */
function emailOf(phrases: readonly Tagged[], marks: readonly Mark[], scope: Scope): Finding[] {
  const shown = phrases.find(({ phrase }) => phrase.kind === 'email')?.phrase
  if (shown) return leaf('email', scope.slice(shown.start, shown.end))
  for (const mark of [...phrases.flatMap(({ link }) => link ?? []), ...marks]) {
    const value = /^\s*mailto:([^?]+)/i.exec(String(mark.element.properties.href))?.[1]?.trim()
    if (value) return [{ label: 'email', from: scope.inside(mark), value: value.replaceAll('%20', ' ') }]
  }
  return []
}

const OWN_PAGE = /home|web|site|page|profil|personal|globe|^hp$|^url$|ホームページ|個人|プロフィール/i

/** The link on the name, else the one on the portrait, else one that is called a home page, else a written address. */
function urlOf(
  names: Names,
  phrases: readonly Tagged[],
  marks: readonly Mark[],
  scope: Scope,
  page: PageContext,
): Finding[] {
  const captionOf = (mark: Mark): string =>
    mark.end > mark.start
      ? scope.inside(mark).text
      : [mark, ...scope.inside(mark).marks]
          .map(({ element: { properties } }) => [properties.title, properties.ariaLabel, properties.className])
          .join()
  const links = marks.filter(({ element }) => isLink(element))
  const link = [
    ...names.flat().map((tagged) => tagged.link),
    ...links.filter(
      (mark) =>
        mark.start === mark.end && !isIcon(mark) && !/\.(?:jpe?g|png)$/i.test(String(mark.element.properties.href)),
    ),
    ...links.filter((mark) => mark.end - mark.start <= 24 && OWN_PAGE.test(captionOf(mark))),
    ...phrases.filter(({ phrase }) => phrase.kind === 'url').map((tagged) => tagged.link),
  ].find((mark) => pageLinkedBy(mark, page))
  if (link) return [{ label: 'url', from: scope.inside(link), value: pageLinkedBy(link, page) }]
  const written = phrases.find(({ phrase }) => phrase.kind === 'url')?.phrase
  return leaf('url', written && scope.slice(written.start, written.end))
}

function imageOf(marks: readonly Mark[], scope: Scope, page: PageContext): Finding[] {
  const [image, another] = marks.filter((mark) => mark.element.tagName === 'img' && !isIcon(mark))
  const source = image?.element.properties.dataSrc ?? image?.element.properties.src
  // A row of portraits over a row of names does not say whose each is.
  if (!image || !source || (another?.start === image.start && another.parent !== image.parent)) return []
  return [{ label: 'image', from: scope.inside(image), value: page.resolveUrl(String(source)) }]
}
