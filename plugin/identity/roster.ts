// The site's people, and the forms that their names take.
import { type Aliases, Keys } from '../data/key.ts'
import { byCodeUnit } from '../data/order.ts'
import { groupByEach } from '../model/collections.ts'
import { kept } from '../model/lazy.ts'
import type { Page } from '../model/page.ts'
import {
  blockOf,
  LONGEST_NAME,
  type NameReading,
  readingsOf,
  type SplitName,
  someReadingsFit,
  splitName,
} from './names.ts'
import { squashed } from './text.ts'

/** One person as the `people` option lists them. */
export interface RosterEntry {
  readonly names: readonly string[]
  /** The address of the person's own page. */
  readonly url?: string | undefined
}

/** One person of the roster. */
export interface Member {
  /** The first of `names`, which stands for all the others. */
  readonly name: string
  readonly names: readonly string[]
  readonly urls: readonly string[]
}

const TITLE_SEPARATOR = /\s[-–—|·/]\s|[|:：｜()（）]/
const PAGE_WORDS =
  /^(?:(?:list of )?publications|papers|home ?page|cv) (?:of|by) |(?:['’]s)? (?:publications?|papers|home ?page|web ?site|page|cv)$|の?(?:ホームページ|ページ|(?:研究)?業績(?:一覧|リスト)?)$/gi
const FOLDER_OF_PEOPLE = /\/(?:(?:people|members?|staff|students|faculty|team|authors?)\/|~)([^/.]+)/i

/** Finds the member whom a name means. */
export class Roster {
  readonly members: readonly Member[]
  readonly #aliases: Keys
  readonly #byName: ReadonlyMap<string, readonly Member[]>
  readonly #byBlock: ReadonlyMap<string, readonly Member[]>
  readonly #byUrl: ReadonlyMap<string, readonly Member[]>
  readonly #bySlug: ReadonlyMap<string, readonly Member[]>
  readonly #readings: ReadonlyMap<Member, readonly NameReading[]>
  readonly #fitting = new Map<string, readonly Member[]>()
  readonly #owners = new Map<Page, readonly Member[]>()

  constructor(entries: readonly RosterEntry[] = [], aliases: Keys = new Keys()) {
    this.#aliases = aliases
    this.members = membersOf(entries, aliases)
    this.#readings = new Map(this.members.map((member) => [member, fullestReadings(member)]))
    const readings = (member: Member): readonly NameReading[] => this.#readings.get(member) ?? []
    this.#byName = groupByEach(this.members, ({ names }) => names.map((name) => aliases.of(name)))
    this.#byBlock = groupByEach(this.members, (member) => readings(member).map(blockOf))
    this.#byUrl = groupByEach(this.members, ({ urls }) => urls.map(withoutIndexFile))
    this.#bySlug = groupByEach(this.members, (member) => readings(member).flatMap(slugsOf))
  }

  /** The member whose name this is a form of. A form that fits two members fits neither. */
  memberOf(text: string): Member | undefined {
    return onlyOf(this.fitting(text))
  }

  /** Every member whose name this could be a form of. A name that is written as in the roster fits only its owner. */
  fitting(text: string): readonly Member[] {
    if (this.members.length === 0 || text.length > LONGEST_NAME) return []
    return kept(this.#fitting, text, () => {
      const named = this.#byName.get(this.#aliases.of(text))
      if (named) return named
      const readings = spellingsOf(this.#aliases.spelling(text)).flatMap(readingsOf)
      const nearby = new Set(readings.flatMap((reading) => this.#byBlock.get(blockOf(reading)) ?? []))
      return [...nearby].filter((member) => someReadingsFit(readings, this.#readings.get(member) ?? []))
    })
  }

  /** Like `splitName`, but the roster's `Taro Yamada` or `山田 太郎` tells how to split `Yamada Taro` or `山田太郎`. */
  split(text: string): SplitName {
    const own = splitName(text)
    for (const known of (this.memberOf(text)?.names ?? []).map(splitName)) {
      if (!known.given) continue
      if (squashed(known.family) === squashed(own.family)) return own
      if (squashed(known.family) === squashed(own.given)) return { ...own, family: own.given, given: own.family }
      if (squashed(known.family + known.given) === squashed(text)) return known
    }
    return own
  }

  /** The member whose own page this is: the roster links to it or to its folder, or its title or address names them. */
  ownerOf(page: Page): Member | undefined {
    if (this.members.length === 0) return undefined
    return onlyOf(kept(this.#owners, page, () => this.#linkedFrom(page.url) ?? this.#namedBy(page)))
  }

  #linkedFrom(url: string): readonly Member[] | undefined {
    for (let path = withoutIndexFile(url); path.includes('/'); path = path.slice(0, path.lastIndexOf('/'))) {
      const members = this.#byUrl.get(path)
      if (members) return members
    }
    return undefined
  }

  #namedBy({ title, url }: Page): readonly Member[] {
    const named = title
      .split(TITLE_SEPARATOR)
      .flatMap((part) => this.memberOf(part.trim().replace(PAGE_WORDS, '')) ?? [])
    if (named.length > 0) return [...new Set(named)]
    const slug = FOLDER_OF_PEOPLE.exec(url)?.[1] ?? withoutIndexFile(url).split('/').at(-1) ?? ''
    return this.#bySlug.get(squashed(slug)) ?? []
  }
}

const onlyOf = (members: readonly Member[]): Member | undefined => (members.length === 1 ? members[0] : undefined)

const withoutIndexFile = (url: string): string => url.replace(/[#?].*/, '').replace(/(?:\/index)?\.\w+$|\/$/, '')

/** Entries that share a name are one member, as when the Japanese and the English page both list them. */
function membersOf(entries: readonly RosterEntry[], aliases: Keys): Member[] {
  const keysOf = ({ names }: RosterEntry): string[] => names.map((name) => aliases.of(name)).filter(Boolean)
  const byKey = groupByEach(entries, keysOf)
  const waiting = new Set(entries.filter((entry) => keysOf(entry).length > 0))
  const members: Member[] = []
  for (const first of waiting) {
    const same = new Set([first])
    for (const entry of same) {
      waiting.delete(entry)
      for (const key of keysOf(entry)) for (const other of byKey.get(key) ?? []) same.add(other)
    }
    // The entry with the most names gives the main one, whatever the order of the pages.
    const sorted = [...same].sort(
      (a, b) => b.names.length - a.names.length || byCodeUnit(a.names.join(), b.names.join()),
    )
    const names = [...new Set(sorted.flatMap((entry) => entry.names.flatMap((name) => [aliases.spelling(name), name])))]
    members.push({ name: names[0] as string, names, urls: [...new Set(sorted.flatMap(({ url }) => url ?? []))] })
  }
  return members
}

/** `Müller` is also written `Mueller`, and `Satō` `Satou` or `Satoh`. */
function spellingsOf(name: string): string[] {
  const parts = name.normalize('NFD')
  if (parts === name) return [name]
  const long = (ending: string): string =>
    parts.replace(/(?<=o)[\u0302\u0304]/gi, ending).replace(/(?<=u)\u0304/gi, 'u')
  return [...new Set([parts, parts.replace(/(?<=[aou])\u0308/gi, 'e'), long('u'), long('h')])]
}

/** With `Taro Yamada` among a member's names, their `T. Yamada` must not let `Tomoko Yamada` fit. */
function fullestReadings({ names }: Member): NameReading[] {
  const readings = names.flatMap(spellingsOf).flatMap(readingsOf)
  const speltOut = new Set(readings.filter(({ given }) => given[0]?.isShort === false).map(blockOf))
  return readings.filter((reading) => !reading.given[0]?.isShort || !speltOut.has(blockOf(reading)))
}

/** How an address names a person: `yamada`, `taro-yamada`, `yamada_taro` or `tyamada`. */
function slugsOf({ family, given, isLikely }: NameReading): string[] {
  const first = given.map(({ letters }) => letters).join('')
  return isLikely ? [family, first + family, family + first, first.slice(0, 1) + family] : []
}

/** Key equality under which each form of a member's name equals that name. */
export class RosterKeys extends Keys {
  readonly #roster: () => Roster

  constructor(aliases: Aliases | undefined, roster: () => Roster) {
    super(aliases)
    this.#roster = roster
  }

  override of(text: string): string {
    return super.of(this.#roster().memberOf(text)?.name ?? text)
  }

  override spelling(text: string): string {
    return this.#roster().memberOf(text)?.name ?? super.spelling(text)
  }
}
