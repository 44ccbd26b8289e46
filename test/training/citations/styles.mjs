// A seeded generator of citation styles. Each function settles the style of one list, and gives the function that
// writes a work in it as marked HTML.

import { field } from './examples.mjs'
import { joined, labelStyle, nameStyle, sourceStyle, trimmingStyle, wrap } from './habits.mjs'

/** A, T and S are the authors, the title and the source; Y is a year of its own; W is co-authors after `with`. */
const ORDERS =
  'ATS|ATS|ATS|ATS|ATS|ATS|ATS|AYTS|AYTS|AYTS|TAS|TAS|TAS|TAS|TAS|TSA|TWS|TWS|TSW|TS|TS|AST|YATS|YTAS|AS|STA|TYS|YST|YAST'
const BLOCK_CLASSES = { A: 'authors', W: 'authors', T: 'title', S: 'venue', Y: 'year' }

export function westernStyle(choices) {
  const { pick, chance } = choices
  const order = pick(ORDERS)
  const layout = pick(
    order[0] === 'T'
      ? 'inline|inline|lines|lines|lines|blocks'
      : 'inline|inline|inline|inline|inline|inline|lines|blocks',
  )
  const isUsual = /^Y?AY?TS|^T/.test(order) || layout !== 'inline'
  const titleWrap = pick(
    `${isUsual ? 'plain|plain|plain|plain|' : ''}${pick('quotes|quotes|tex|guillemets|german')}|straight|bold|italic|link|link|boldLink|quotedLink${layout === 'inline' ? '|quotes|single' : '|bold|span'}`,
  )
  const [names, source, trim] = [
    nameStyle(choices, order[0] === 'A'),
    sourceStyle(choices),
    trimmingStyle(choices, false),
  ]
  const mark = pick(',|,|.|.')
  const after = {
    A: pick([mark, mark, mark, ':', order[1] === 'Y' || titleWrap !== 'plain' || chance(0.5) ? '' : '.']),
    T: titleWrap !== 'plain' && chance(0.25) ? '' : chance(0.8) ? mark : '.',
    S: mark,
    W: mark,
    Y: pick('.|.|,|:|'),
  }
  const [yearForm, withForm] = [
    pick('(%)|(%)|%'),
    pick('(with %)|(with %)|with %|(joint with %)|joint work with %|With %|by %'),
  ]
  const [isMarkInside, keepsMarks, hasClasses, label, ending] = [
    chance(0.4),
    chance(0.4),
    chance(0.6),
    layout !== 'inline' && chance(0.1) && labelStyle(choices, chance(0.2)),
    pick('.|.|'),
  ]
  const [authorsWrap, hasYear, isBroken] = [
    layout !== 'inline' && chance(0.15) ? 'italic' : 'plain',
    chance(0.92),
    layout === 'inline' && chance(0.12) && pick('A|T'),
  ]
  const hasTitleLink = chance(0.08)
  return (work) => {
    const texts = {
      A: wrap(authorsWrap, field('a', names(work.people))),
      W: chance(0.75) ? withForm.replace('%', () => field('a', names(work.people))) : '',
      // A species may be in italics, and a long title may be broken.
      T: field(
        't',
        chance(0.04)
          ? work.title.replace(/ (\w+ \w+)(?= \w|$)/, ' <i>$1</i>')
          : titleWrap !== 'plain' && chance(0.02)
            ? work.title.replace(/(?<=.{30}) /, '<br>')
            : work.title,
      ),
      S: chance(0.03) && order !== 'AS' ? '' : source(work, hasYear && !order.includes('Y')),
      Y: yearForm.replace(
        '%',
        chance(0.03)
          ? pick('forthcoming|in press|to appear|n.d.')
          : field('d', `${work.year}${order[0] === 'Y' ? pick('|/03') : ''}`),
      ),
    }
    // Only an article in a journal goes without its title.
    const present = [...(order === 'AS' && !work.volume ? 'ATS' : order)].filter((part) => texts[part])
    const parts = present.map((part, at) => {
      const next = present[at + 1]
      const isBare = texts[next]?.[0] === '(' || (layout !== 'inline' && !keepsMarks) || chance(0.02)
      const stop = !next ? ending : isBare || (part === 'T' && work.title.endsWith('?')) ? '' : after[part]
      let html =
        part !== 'T'
          ? texts[part] + stop
          : isMarkInside
            ? wrap(titleWrap, texts.T + stop)
            : wrap(titleWrap, texts.T) + stop
      if (part === 'T' && hasTitleLink)
        html += pick(
          ' <a href="a">pdf</a>| [<a href="a">PDF</a>]| (<a href="a">paper</a>)| <a href="a">paper (HAL)</a>| (<a href="a">draft</a>)|(<a href="a">HTML</a>)',
        )
      if (part === 'T' && chance(0.015))
        html = html.replace(
          '\ue002',
          `\ue002${pick(' (oral)| (poster)|[J]| (in Japanese)| (Invited Talk)| [Poster presentation]| (2nd ed.)')}`,
        )
      if (label) return label(part, html)
      if (layout !== 'blocks') return html + (!next ? '' : layout === 'lines' || isBroken === part ? '<br>' : ' ')
      return part === 'T' && !hasClasses
        ? `<h4>${html}</h4>`
        : `<div${hasClasses ? ` class="${BLOCK_CLASSES[part]}"` : ''}>${html}</div>`
    })
    return trim(parts.join('').replace(/\.(\ue002?)\./g, '.$1'))
  }
}

export function japaneseStyle(choices) {
  const { pick, chance, between } = choices
  const comma = pick('，|，|, |, |、')
  const order = pick('ATS|ATS|ATS|ATS|ATS|ATS|AYTS|TAS|TAS|TS|TSA|STA')
  const titleWrap = pick(`plain|plain|plain|quotes|straight|corner|corner|link|bold`.slice(order[0] === 'S' ? 18 : 0))
  const [separator, isSpaced, speaker] = [
    pick([comma, comma, comma, '・', '、', ' ']),
    chance(0.45),
    chance(0.15) && pick('○|〇|*'),
  ]
  const stop = pick([comma, comma, comma, '．', '. ', '　', '<br>', '<br>'])
  const after = {
    A: pick([stop, stop, '：', ': ', titleWrap === 'corner' ? '' : '：']),
    T: titleWrap === 'corner' && chance(0.5) ? '' : stop,
    S: stop,
    Y: pick('|．| '),
  }
  const numbering = pick([
    'Vol.V|No.I|pp.P',
    'Vol. V|No. I|pp. P',
    'vol.V|no.I|pp.P',
    'V巻|I号|P頁',
    '第V巻|第I号|pp.P',
    'V|(I)|P',
    'V|(I)|P',
    'V号||P頁',
  ])
  const dateForm = pick('Y|Y|Y|Y年|Y年M月|Y年M月|Y年M月D日|Y.M|Y.M.D|Y/M/D|Y年M月D日-E日|平成H年M月')
  const [isDateBracketed, hasPlace, hasCode, owner] = [
    chance(0.35),
    chance(0.4),
    chance(0.3),
    pick('plain|plain|bold|span'),
  ]
  const [venueWrap, trim] = [
    titleWrap === 'corner' && chance(0.5)
      ? 'book'
      : pick(`plain|plain|plain|plain|plain|italic|book|${titleWrap === 'corner' ? 'plain' : 'corner'}`),
    trimmingStyle(choices, true),
  ]
  const label = chance(0.05) && labelStyle(choices, chance(0.8))
  const names = (people) =>
    people
      .map(
        (name, at) =>
          (at === 0 && speaker ? speaker : '') +
          wrap(at === 1 ? owner : 'plain', isSpaced ? name : name.replace(' ', '')) +
          (chance(0.02) ? '（港大）' : ''),
      )
      .join(separator)
  return (work) => {
    const { type, year } = work
    const day = between(1, 26)
    const parts = { Y: year, M: between(1, 12), D: day, E: day + 2, H: between(2, 30) }
    const date = order.includes('Y')
      ? ''
      : field(
          'd',
          dateForm.replace(/[YMDEH]/g, (letter) => parts[letter]),
        )
    const [volume, issue, pages] = numbering.split('|').map((form, at) => {
      const value = [work.volume, work.issue, work.pages][at]
      return value && form && field('nip'[at], form.replace(/V(?!o)|I|P/, value))
    })
    const venue = wrap(venueWrap, field('v', work.venue))
    const numbers = joined([volume, issue], numbering.includes('(') || numbering.includes('巻') ? '' : comma)
    const place = hasPlace && field('l', work.place)
    const [editors, book] = [
      field('e', `${names(work.editors)}${pick('編|編|（編）|編著|監修')}`),
      wrap('book', field('v', work.venue)),
    ]
    const sources = {
      journal: [joined([venue, numbers], chance(0.6) ? comma : ' '), pages],
      conference: [
        venue,
        hasCode && pick(`2A1-B0${day}|1G${day}|4A${day}|B-${day}|1J3-0${day}|P-${day}|${day}pSA-3|C3-${day}`),
        pages,
        place,
      ],
      chapter: [
        chance(0.7) ? editors + book : `${book}（${editors}）`,
        chance(0.2) && `第${day}章`,
        field('b', work.publisher),
        pages,
      ],
      book: [field('b', work.publisher)],
      thesis: [field('b', work.publisher), pick('修士論文|博士論文|卒業論文')],
    }
    const isPlaceLast = place && type === 'conference' && chance(0.4)
    const source = joined(isPlaceLast ? sources[type].slice(0, -1) : sources[type], comma)
    const texts = {
      A: field('a', names(work.people) + (chance(0.04) ? pick('ほか|，他') : '')),
      T: wrap(type === 'book' && titleWrap === 'corner' ? 'book' : titleWrap, field('t', work.title)),
      S:
        date && isDateBracketed
          ? `${source}（${joined([date, isPlaceLast && place], comma)}）`
          : joined([source, date, isPlaceLast && place], comma),
      Y: `（${field('d', `${year}`)}）`,
    }
    return trim(
      [...order]
        .map((part, at) =>
          label
            ? label(part, texts[part])
            : texts[part] + (at === order.length - 1 ? pick('．|.|') : order[at + 1] === 'Y' ? '' : after[part]),
        )
        .join(''),
    )
  }
}
