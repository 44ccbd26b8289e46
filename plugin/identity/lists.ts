// The identity of links, news items, events and people.
import { normalKey } from '../data/key.ts'
import { groupByEach } from '../model/collections.ts'
import type { DataNode } from '../model/page.ts'
import { blocksOf, pairsIn } from './blocking.ts'
import {
  apart,
  apartUnlessSlip,
  CERTAIN,
  FAIR,
  fieldOf,
  type Matcher,
  namesOfPerson,
  STRONG,
  same,
  UNRELATED,
  unsure,
} from './kinds.ts'
import { blockOf, type NameReading, readingsOf, someReadingsFit } from './names.ts'
import { compareTitles, Title } from './papers/titles.ts'
import type { Member, Roster } from './roster.ts'

const TRACKING = /^(?:utm_\w+|fbclid|gclid|dclid|msclkid|yclid|igshid|mc_[ce]id|_ga|_gl|_hs\w+|ref_src)(?:=|$)/i
const ADDRESS = /^(?:(?:https?:)?\/\/(?:www\.)?([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is

/** One spelling for each address: `http://www.a.example/index.html?utm_source=x` gives `a.example`. */
export function addressOf(url: string): string {
  const [, host = '', path = '', query = '', fragment = ''] = ADDRESS.exec(url && normalKey(url)) ?? []
  const folder = path.replace(/\/(?:(?:index|default)\.(?:[sx]?html?|php|aspx?|jsp|cgi))?$/i, '')
  const parameters = query.split('&').filter((parameter) => parameter && !TRACKING.test(parameter))
  const address = `${host}${folder}${parameters.length > 0 ? `?${parameters.sort().join('&')}` : ''}`
  return url && (address || '/') + (fragment && `#${fragment}`)
}

/** Two links are one if they have one address. */
export const linkMatcher: Matcher<string> = {
  whenEqual: 'same address',
  profileOf: (node) => addressOf(fieldOf(node, 'url')),
  candidates(addresses, visit) {
    for (const block of blocksOf(addresses, (address) => address).values()) pairsIn(block, [() => ''], visit)
  },
  compare: (a, b) => (a && a === b ? same('same address', CERTAIN) : UNRELATED),
}

interface Dated {
  readonly date: string
  readonly start: string
  readonly words: Title
  readonly speakers: readonly (readonly NameReading[])[]
  /** An event with no title, or with `TBA`, is known only by its speaker. */
  readonly isUntitled: boolean
}

const NO_TITLE = /^(?:|tb[adc]|tobe(?:announced|determined|confirmed)|未定)$/

function datedProfile(node: DataNode): Dated {
  const words = new Title(fieldOf(node, 'title') || fieldOf(node, 'text'))
  const speakers = node.children.filter(({ label }) => label === 'speaker').map(({ value }) => readingsOf(value))
  return {
    date: fieldOf(node, 'date'),
    start: fieldOf(node, 'time').slice(0, 5),
    words,
    speakers: speakers.filter((readings) => readings.length > 0),
    isUntitled: NO_TITLE.test(words.letters),
  }
}

/** Two news items or events are one if they have the same date and nearly the same words. */
export const datedMatcher: Matcher<Dated> = {
  whenEqual: 'same date and words',
  profileOf: datedProfile,
  candidates(profiles, visit) {
    const orders = [(index: number) => profiles[index]?.words.letters ?? '']
    for (const block of blocksOf(profiles, ({ date }) => date).values()) pairsIn(block, orders, visit)
  },
  compare(a, b) {
    if (a.date !== b.date) return UNRELATED
    const shareSpeaker = a.speakers.some((x) => b.speakers.some((y) => someReadingsFit(x, y)))
    const isUntitled = a.isUntitled || b.isUntitled
    const likeness = isUntitled ? (shareSpeaker ? 'equal' : 'different') : compareTitles(a.words, b.words)
    if (likeness === 'different') return UNRELATED
    if (likeness === 'numbered') return apart('different numbers in the words')
    if (a.start && b.start && a.start !== b.start) return apart('different times')
    if (!shareSpeaker && a.speakers.length > 0 && b.speakers.length > 0) return apart('different speakers')
    if (isUntitled) return same('same date and speaker', FAIR)
    if (likeness === 'equal') return same('same date and words', STRONG)
    if (likeness === 'reworded' && !shareSpeaker) return unsure('same date, but other words')
    return same('same date, and nearly the same words', FAIR)
  },
}

interface Person {
  readonly member: Member | undefined
  readonly readings: readonly NameReading[]
  readonly isSpeltOut: boolean
  /** What stands before the `@` of the mail address. It tells two people with one name apart. */
  readonly mailbox: string
}

/** Two people are one if they are one member of the roster, or if their names fit and fit nobody else. */
export function personMatcher(roster: Roster): Matcher<Person> {
  return {
    whenEqual: 'same name',
    profileOf(node) {
      const names = namesOfPerson(node)
      const readings = names.flatMap(readingsOf)
      const member = names.map((name) => roster.memberOf(name)).find(Boolean)
      const isSpeltOut = readings.some(({ given }) => !given[0]?.isShort)
      return {
        member,
        readings,
        isSpeltOut,
        mailbox: /^[\w.+-]*/.exec(fieldOf(node, 'email').toLowerCase())?.[0] ?? '',
      }
    },
    candidates(people, visit) {
      const blocksFor = (index: number): unknown[] => {
        const { member, readings } = people[index] as Person
        return member ? [member, ...readings.map(blockOf)] : readings.map(blockOf)
      }
      const orders = [(index: number) => JSON.stringify(people[index]?.readings[0])]
      for (const block of groupByEach(people.keys(), blocksFor).values()) pairsIn(block, orders, visit)
    },
    compare(a, b) {
      const isOneMember = a.member !== undefined && a.member === b.member
      if (!isOneMember && !someReadingsFit(a.readings, b.readings)) return UNRELATED
      if (a.mailbox && b.mailbox && a.mailbox !== b.mailbox) return apartUnlessSlip('different mail addresses')
      if (isOneMember) return same('same member of `people`', CERTAIN)
      if (a.member && b.member) return apart('two members of `people`')
      return a.isSpeltOut && b.isSpeltOut ? same('same name', STRONG) : same('name and initials', FAIR)
    },
  }
}
