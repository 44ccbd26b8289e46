// Invents members pages and schedules in many layouts. Each field stands in an `<x-field>` element, which the reader
// does not know, so that the labels can be read off the page.

import { randomNumbers, shuffled } from '../fit.mjs'
import { LANGUAGES } from './vocabulary.mjs'

const field = (name, html) => `<x-field title="${name}">${html}</x-field>`
const wrap = (tag, html) =>
  tag ? `<${tag === 'a' ? 'a href="//a.example/"' : tag}>${html}</${tag.split(' ')[0]}>` : html
const LABELS = ['name', 'role', 'affiliation', 'date', 'time', 'title', 'speaker', 'place', 'sentence']

/** Writes one page. All its choices come from its seed. */
class Author {
  constructor(seed) {
    this.random = randomNumbers(seed * 7919)
    this.random()
    ;[this.lang, this.words] = this.pick(LANGUAGES)
    this.isJapanese = this.lang === 'ja'
    this.dateForm = this.any('dates')
    this.timeForm = this.any('times')
    this.nameSpace = this.isJapanese ? this.pick([' ', ' ', '']) : ' '
    this.usesHonorifics = this.chance(0.25)
    this.countWord = this.pick(['', 'Week ', 'Lecture ', '#'])
    this.invertsNames = this.chance(0.04)
    this.capitalisesTitles = this.chance(0.5)
    this.hasTalks = this.chance(0.55)
  }

  pick = (items) => items[Math.floor(this.random() * items.length)]
  any = (list) => this.pick(this.words[list])
  chance = (share) => this.random() < share
  number = (from, to) => from + Math.floor(this.random() * (to - from + 1))
  times = (from, to, make) => Array.from({ length: this.number(from, to) }, make)
  label = (kind) => this.words.labels[LABELS.indexOf(kind)]

  name() {
    const [given, family] = [this.any('given'), this.any('family')]
    const honorific = this.usesHonorifics && this.chance(0.6) ? this.any('honorific') : ''
    if (this.isJapanese)
      return this.chance(0.1)
        ? this.pick(['ミレル タスコ', 'オダ・クイル', 'Pim Sarro'])
        : `${family}${this.nameSpace}${given} ${honorific}`.trim()
    if (this.invertsNames) return `${family}, ${given}`
    const first = this.chance(0.85)
      ? given
      : this.pick([`${given[0]}.`, `${given} K.`, `${given} ${this.any('given')}`])
    return this.chance(0.02) ? given : `${honorific} ${first} ${family}`.trim()
  }

  date() {
    const month = this.number(1, 12)
    const name = this.words.months[month - 1]
    const parts = { Y: this.number(2012, 2026), N: month, D: this.number(1, 27), M: name, m: name.slice(0, 3) }
    return this.dateForm.replace(/[YND]|\b[Mm]\b/g, (part) => parts[part])
  }

  /** Fills a text's blanks: `%` with a topic, `@` with a name and `#` with a date. */
  filled = (list) =>
    this.any(list).replace(/[%@#]/g, (blank) =>
      blank === '%' ? this.any('topic') : blank === '@' ? this.name() : this.date(),
    )

  title() {
    if (!this.hasTalks || this.chance(0.08)) return this.any('event')
    return this.filled('frame').replace(this.capitalisesTitles ? /^.|(?<= )[a-z](?=\w{3})/g : /^./, (letter) =>
      letter.toUpperCase(),
    )
  }

  /** The HTML of one part of an entry. */
  part(kind) {
    const makers = {
      name: () => this.times(1, this.hasSharedRoles ? 2 : 1, () => field('name', this.name())).join(', '),
      otherName: () =>
        field('name', this.isJapanese ? this.pick(['Ren Amagase', 'Taro YAMADA', 'あませ れん']) : '王 小明'),
      speaker: () =>
        this.times(1, this.chance(0.1) ? 2 : 1, () => field('speaker', this.name())).join(this.pick([', ', ' &amp; '])),
      role: () => field('role', this.any('role')),
      affiliation: () =>
        field(
          'affiliation',
          this.any('body') + (this.words.region && this.chance(0.2) ? `, ${this.any('region')}` : ''),
        ),
      date: () => field('date', this.date()),
      time: () =>
        (this.lang === 'de' ? this.pick(['', '', 'ab ', 'Beginn ', 'um ']) : '') +
        field('date', this.timeForm.replace('H', this.number(9, 16))),
      title: () => field('title', this.title()),
      place: () => field('place', this.any('place')),
      email: () => this.pick(['oda@a.example', 'pim [at] a.example']),
      sentence: () => this.times(1, 3, () => this.filled('sentence')).join(' '),
      count: () => (this.isJapanese ? `第${this.number(1, 30)}回` : `${this.countWord}${this.number(1, 30)}`),
      caption: () => wrap('a', this.any('caption')),
    }
    return makers[kind]?.() ?? this.filled(kind)
  }

  /** Chooses how a list is laid out. The result writes such a list, with the parts `kinds` in each entry. */
  layout(kinds, main) {
    const emphasis = Object.fromEntries(
      kinds.map((kind) => [
        kind,
        this.pick(kind === main ? ['', 'b', 'a', 'a', 'strong'] : ['', '', '', '', 'i', 'b', 'span']),
      ]),
    )
    const isLabelled = this.chance(main === 'name' ? 0.06 : 0.2)
    const colon = this.isJapanese ? '：' : ': '
    const labelTag = this.pick(['', 'b'])
    const quotes = kinds.includes('speaker') && this.chance(0.15) ? (this.isJapanese ? '「」' : '“”') : ['', '']
    const write = (kind) => {
      const html = wrap(emphasis[kind], this.part(kind))
      return kind === 'title' ? quotes[0] + html + quotes[1] : html
    }
    const labelled = (kind) =>
      (isLabelled && this.label(kind) ? wrap(labelTag, this.label(kind) + colon) : '') + write(kind)
    const present = () => kinds.filter((kind, at) => at === 0 || kind === main || kind === 'date' || this.chance(0.88))
    const joints = Object.fromEntries(kinds.map((kind) => [kind, this.joint(kind, isLabelled)]))
    const inline = () =>
      present()
        .map((kind, at) => (at === 0 ? labelled(kind) : joints[kind].replace('_', labelled(kind))))
        .join('')
    const image = main === 'name' && this.chance(0.7) ? '<img src="a.jpg">' : ''
    const headingTag = this.pick(['h2', 'h3', 'h3', 'h4', 'h5', 'p', 'div'])
    const [lineTag, hasClasses, hasHeader] = [this.pick(['p', 'p', 'div']), this.chance(0.4), this.chance(0.6)]
    const box = (kind) =>
      wrap(
        (kind === main ? headingTag : lineTag) +
          (hasClasses ? ` class="card-${kind === 'role' ? this.pick(['role', 'title']) : kind}"` : ''),
        labelled(kind),
      )
    const header = hasHeader ? wrap('tr', kinds.map((kind) => wrap('th', this.label(kind) ?? '')).join('')) : ''
    const [first, ...rest] = kinds
    const [list, entry] = this.pick([
      ['ul', () => wrap('li', inline())],
      ['ul', () => wrap('li', inline())],
      ['div', () => wrap('p', inline())],
      ['p', () => `${inline()}<br>`],
      ['div', () => wrap('p', image + present().map(labelled).join('<br>'))],
      ['table', () => wrap('tr', kinds.map((kind) => wrap('td', write(kind))).join(''))],
      ['table', () => wrap('tr', kinds.map((kind) => wrap('td', write(kind))).join(''))],
      ['div', () => wrap('div', image + present().map(box).join(''))],
      ['div', () => wrap('div', image + wrap('div', present().map(box).join('')))],
      ['', () => wrap('h3', write(first)) + rest.map((kind) => wrap('p', labelled(kind))).join('')],
      ['', () => wrap('h4', write(first)) + wrap('ul', rest.map((kind) => wrap('li', labelled(kind))).join(''))],
      ['dl', () => wrap('dt', write(first)) + wrap('dd', rest.map(labelled).join('<br>'))],
    ])
    return (most) => wrap(list, (list === 'table' ? header : '') + this.times(1, most, entry).join(''))
  }

  /** What joins a part to the one before it on a line. `_` stands for the part. */
  joint(kind, isLabelled) {
    if (isLabelled || kind === 'sentence') return '<br>_'
    if (kind === 'caption') return ' [_]'
    if (kind === 'name' && !this.isJapanese) return this.pick([': _', ': _', ' – _', '<br>_'])
    if (kind === 'time') return this.pick([' _', ', _'])
    if (kind === 'otherName' || (kind === 'affiliation' && this.chance(0.65))) return ' (_)'
    if (this.isJapanese)
      return this.pick(/role|place/.test(kind) ? ['（_）', '：_', '<br>_'] : ['：_', '，_', '<br>_', ' / _', ' _'])
    return this.pick([
      ', _',
      ', _',
      ' – _',
      ': _',
      '<br>_',
      ' | _',
      /role|place|aside|note/.test(kind) ? ' (_)' : '. _',
    ])
  }

  some = (shares) => Object.keys(shares).filter((kind) => this.chance(shares[kind]))

  peopleList() {
    const names = this.chance(this.isJapanese ? 0.4 : 0.03) ? ['name', 'otherName'] : ['name']
    const details = this.some({ role: 0.6, affiliation: 0.35, aside: 0.3, email: 0.25, sentence: 0.25, caption: 0.2 })
    if (this.chance(0.08))
      return () => wrap('p', this.times(3, 9, () => this.part('name')).join(this.isJapanese ? '、' : ', '))
    if (this.chance(0.08)) {
      // A club's board is often just "Treasurer: Oda Quill" on each line.
      const [list, open] = this.pick([
        ['ul', '<li>'],
        ['p', '<br>'],
        ['div', '<p>'],
      ])
      return (most) =>
        wrap(list, this.times(2, most, () => `${open}${this.part('role')}: ${this.part('name')}`).join(''))
    }
    const isRoleFirst = details[0] === 'role' && this.chance(0.45)
    this.hasSharedRoles = isRoleFirst && names.length === 1 && this.chance(0.3)
    return this.layout(isRoleFirst ? ['role', ...names, ...details.slice(1)] : [...names, ...details], 'name')
  }

  eventList() {
    const speaker = this.hasTalks ? ['speaker', ...this.some({ affiliation: 0.7 })] : []
    const what = shuffled([speaker, this.hasTalks && this.chance(0.12) ? [] : ['title']], this.random).flat()
    const [place, details] = [
      this.some({ place: this.hasTalks ? 0.25 : 0.6 }),
      this.some({ note: 0.2, sentence: 0.35, caption: 0.25 }),
    ]
    if (this.chance(0.12)) {
      const day = this.layout(['time', ...what, ...details], 'title')
      return (most) => wrap(this.pick(['h3', 'p']), this.part('date')) + day(most)
    }
    const when = [...this.some({ count: 0.12 }), 'date', ...this.some({ time: 0.45 })]
    const order = this.pick([
      [when, what, place],
      [when, what, place],
      [when, place, what],
      [what, when, place],
      [what, place, when],
    ])
    return this.layout(
      [...order.flat(), ...details],
      this.chance(0.8) && what.includes('title') ? 'title' : order.flat()[0],
    )
  }

  page(kind) {
    const list = kind === 'people' ? this.peopleList() : this.eventList()
    if (this.chance(0.3)) return (this.chance(0.5) ? wrap('h2', this.any(kind)) : '') + list(4)
    const menu = () =>
      this.chance(0.5) ? wrap('ul', this.times(2, 5, () => wrap('li', wrap('a', this.any('menu')))).join('')) : ''
    const prose = () => this.times(0, 2, () => wrap('p', this.filled('sentence'))).join('')
    const sections = this.times(1, 3, () => wrap('h2', this.any(kind)) + list(6))
    const end = this.chance(0.4)
      ? wrap('h3', this.any('menu')) + wrap('p', `${this.any('body')}<br>${this.any('place')}`)
      : ''
    return `<html lang="${this.lang}"><body>${menu()}${wrap('h1', this.any('menu'))}${prose()}${sections.join('')}${prose()}${end}${menu()}`
  }
}

/** The HTML of an invented page. `kind` is `people` or `events`. */
export const inventedPage = (kind, seed) => new Author(seed).page(kind)
