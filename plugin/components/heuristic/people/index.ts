// `#people`: each name that the classifiers take for a listed person is a record, with the fields around it.

import { isLink } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { groupBy } from '../../../model/collections.ts'
import { shapeOf } from '../../../model/page.ts'
import type { Finding, GroupComponent, PageContext } from '../../component.ts'
import { warnOfLeftOut } from '../entries/edges.ts'
import { lazyClassifier } from '../learnt/classifier.ts'
import {
  beginsItem,
  groupLines,
  itemsLeftOut,
  type LineGroup,
  markupOf,
  pageLinkedBy,
  sectionLines,
  sectionOf,
} from '../records/entries.ts'
import { bestValue, leaf, nextBestValue } from '../records/fields.ts'
import { imagesAndLinksOf, isIcon } from '../records/lines.ts'
import { completeItems, completeSlots, type Tagged, type TaggedLine, taggedLines } from '../records/tagger.ts'
import { namesOf, type Person, personsIn } from './persons.ts'

const guess = lazyClassifier(import.meta.url, './people-guess.json')
const decide = lazyClassifier(import.meta.url, './people-decide.json')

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

/** The records of a scope, and the entries among them that name nobody. */
function readPeople(scope: Scope, page: PageContext): { records: Finding[]; leftOut: Scope[] } {
  const lines = taggedLines(scope, page, { guess: guess(), decide: decide() })
  completeSlots(lines, 'name', ({ type, phrase }) => type === 'name' && phrase.opener !== '(')
  completeItems(lines, 'name', mayBeName, scope)
  const personsAt = groupBy(personsIn(lines), ([[{ phrase }]]) => phrase.line.index)
  const groups = groupLines(lines, [...personsAt.keys()])
  const linesOf = ({ from, to }: LineGroup): TaggedLine[] => lines.slice(from, to)
  // A heading before the name may be that of a section with one person in it.
  const fromNameOn = new Set(groups.flatMap(({ anchor, to }) => lines.slice(anchor, to)))
  const sections = sectionLines(lines, (line) => fromNameOn.has(line))
  const imagesAndLinks = imagesAndLinksOf(lines, scope)
  const sharedRoles = sharedRolesOf(lines, groups)
  const records = groups.flatMap((group) => {
    const own = linesOf(group)
    const persons = personsAt.get(group.anchor) as Person[]
    const section = sections[group.anchor]
    return divided(
      own.flatMap((line) => line.phrases),
      persons,
    ).map(({ person, phrases, before }): Finding => {
      const isAlone = persons.length === 1
      const whole = isAlone
        ? markupOf(own, scope)
        : scope.slice(person[0][0].phrase.start, (phrases.at(-1) as Tagged).phrase.end)
      const marks = isAlone ? own.flatMap(({ index }) => imagesAndLinks[index] ?? []) : []
      const withRole = [phrases, before, sharedRoles.get(group), section?.phrases].find((some) => some?.some(isRole))
      const children = [
        ...namesOf(person, scope),
        ...leaf(
          'role',
          withRole ? bestValue(withRole, 'role', scope) : nextBestValue(phrases, 'role', mayBeRole, scope),
        ),
        ...leaf('affiliation', bestValue(phrases, 'affiliation', scope)),
        ...contactsOf(phrases, marks, scope, page),
        ...leaf('section', sectionOf(section, scope, page)),
      ]
      return { label: 'person', from: whole, children }
    })
  })
  const read = new Set(groups.flatMap(linesOf))
  return { records, leftOut: itemsLeftOut(lines, (line) => read.has(line), scope) }
}

const isRole = ({ field }: Tagged): boolean => field === 'role'

const mayBeRole = ({ type, chanceOf }: Tagged): boolean => chanceOf('role') > (type === 'post' ? 0.15 : 0.3)

const mayBeName = ({ type, chanceOf, isLabel }: Tagged): boolean =>
  !isLabel && type !== 'post' && (type === 'name' || chanceOf('name') > 0.1)

/** One person's phrases, and those before the name that may hold a role for several. */
interface Share {
  readonly person: Person
  readonly phrases: readonly Tagged[]
  readonly before: readonly Tagged[]
}

/**
 * Divides a record's phrases among the people of one line. Each has those up to the next name. Where a role comes
 * first, as in "Chair: Oda Quill, Auditors: Pim Sarro, Ren Amagase", it holds for the names up to the next role.
 */
function divided(phrases: readonly Tagged[], persons: readonly Person[]): Share[] {
  if (persons.length === 1) return persons.map((person) => ({ person, phrases, before: [] }))
  const places = new Map(phrases.map((phrase, at) => [phrase, at]))
  const starts = persons.map(([[first]]) => places.get(first) as number)
  let before = phrases.slice(0, starts[0])
  const isRoleFirst = before.some(isRole)
  return persons.map((person, at) => {
    const own = phrases.slice(starts[at], starts[at + 1])
    const isNextRole = (tagged: Tagged): boolean => isRoleFirst && isRole(tagged) && tagged.phrase.opener !== '('
    const share = { person, phrases: own.filter((tagged) => !isNextRole(tagged)), before }
    if (own.some(isNextRole)) before = own.filter(isNextRole)
    return share
  })
}

/** A role above a name also holds for the bare names that follow in its cell, its list or the rows that it spans. */
function sharedRolesOf(lines: readonly TaggedLine[], groups: readonly LineGroup[]): Map<LineGroup, readonly Tagged[]> {
  const roles = new Map<LineGroup, readonly Tagged[]>()
  let last: { role: TaggedLine; gap: number; rows: number; to: number } | undefined
  for (const group of groups) {
    const { from, anchor, to } = group
    const role = lines.slice(from, anchor).find(({ phrases }) => phrases.some(isRole))
    const line = lines[from] as TaggedLine
    if (role) {
      last = {
        role,
        gap: (lines[role.index + 1] as TaggedLine).gap,
        rows: Number(role.cell?.element.properties.rowSpan ?? 1),
        to,
      }
    } else if (last?.to === from && (isAsNear(line.gap, last.gap) || (beginsItem(lines, from) && --last.rows > 0))) {
      roles.set(group, last.role.phrases)
      last.to = to
    }
  }
  return roles
}

/** The gap after a label such as a `dt` is a little weaker than that between its `dd`s. */
const isAsNear = (gap: number, afterRole: number): boolean => gap <= afterRole + 1

// A person's email address, home page and portrait.

const OWN_PAGE = /home|web|site|page|profil|personal|globe|^hp$|^url$|ホームページ|個人|プロフィール/i
const LONGEST_CAPTION = 24

/** The `email`, `url` and `image` among a person's phrases, and the images and links of their lines. */
function contactsOf(phrases: readonly Tagged[], marks: readonly Mark[], scope: Scope, page: PageContext): Finding[] {
  const written = (label: 'email' | 'url'): Finding | undefined => {
    const phrase = phrases.find((tagged) => tagged.phrase.kind === label)?.phrase
    return phrase && { label, from: scope.slice(phrase.start, phrase.end) }
  }
  const links = [...phrases.flatMap(({ link }) => link ?? []), ...marks.filter(({ element }) => isLink(element))]
  const home = homePageAmong(links, phrases, scope, page)
  return [
    // The address that the page shows comes first. It stays as it is written, also where it is disguised.
    written('email') ?? linkedEmail(links, scope),
    home ? { label: 'url', from: scope.inside(home), value: pageLinkedBy(home, page) } : written('url'),
    portraitAmong(marks, scope, page),
  ].filter((finding) => finding !== undefined)
}

function linkedEmail(links: readonly Mark[], scope: Scope): Finding | undefined {
  for (const link of links) {
    const value = /^\s*mailto:([^?]+)/i.exec(String(link.element.properties.href))?.[1]?.trim()
    if (value) return { label: 'email', from: scope.inside(link), value: value.replaceAll('%20', ' ') }
  }
  return undefined
}

/** The link on the name, else the one on the portrait, else one that is called a home page, else a written address. */
function homePageAmong(
  links: readonly Mark[],
  phrases: readonly Tagged[],
  scope: Scope,
  page: PageContext,
): Mark | undefined {
  const isPortrait = (link: Mark): boolean =>
    link.start === link.end && !isIcon(link) && !/\.(?:jpe?g|png)$/i.test(String(link.element.properties.href))
  const isCalledHome = (link: Mark): boolean => {
    const { text, marks } = scope.inside(link)
    const hints = [link, ...marks].map(({ element: { properties } }) => [
      properties.title,
      properties.ariaLabel,
      properties.className,
    ])
    return text.length <= LONGEST_CAPTION && OWN_PAGE.test(text || hints.join())
  }
  return [
    ...phrases.filter(({ field }) => field === 'name').map(({ link }) => link),
    ...links.filter(isPortrait),
    ...links.filter(isCalledHome),
    ...phrases.filter(({ phrase }) => phrase.kind === 'url').map(({ link }) => link),
  ].find((link) => pageLinkedBy(link, page))
}

function portraitAmong(marks: readonly Mark[], scope: Scope, page: PageContext): Finding | undefined {
  const [image, another] = marks.filter((mark) => mark.element.tagName === 'img' && !isIcon(mark))
  // A page that loads its images late keeps their addresses in `data-src`.
  const source = String(image?.element.properties.dataSrc ?? image?.element.properties.src ?? '')
  // A row of portraits over a row of names does not say whose each is.
  const isInRow = another?.start === image?.start && another?.parent !== image?.parent
  if (!image || isInRow || /^(?:data:|$)/.test(source)) return undefined
  return { label: 'image', from: scope.inside(image), value: page.resolveUrl(source) }
}
