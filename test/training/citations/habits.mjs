// The habits that a style of citation is made of. Each function settles one habit for a whole list, and gives the
// function that writes a part of an entry in it, as marked HTML.

import { field } from './examples.mjs'

const MONTHS = 'January February March April May June July August September October November December'.split(' ')
const WRAPS = {
  plain: '%',
  quotes: '“%”',
  straight: '"%"',
  single: '‘%’',
  bold: '<b>%</b>',
  italic: '<i>%</i>',
  link: '<a href="a">%</a>',
  boldLink: '<a href="a"><b>%</b></a>',
  quotedLink: '"<a href="a">%</a>"',
  span: '<span>%</span>',
  boldItalic: '<b><i>%</i></b>',
  tex: "``%''",
  guillemets: '« % »',
  german: '„%“',
  corner: '「%」',
  book: '『%』',
  parentheses: '(%)',
  brackets: '[%]',
}
export const wrap = (how, html) => (html ? WRAPS[how].replace('%', () => html) : '')
export const joined = (parts, separator) => parts.filter(Boolean).join(separator)
const ABSTRACT =
  'We study how tides shape the coast, and we propose a simple method that improves on earlier work. Our results, obtained on three data sets from 2015 to 2020, show that the approach is both fast and accurate. Code is available.'

export function nameStyle({ pick, chance, between }, isLeading) {
  const initials = (given, dot, space) =>
    given
      .split(' ')
      .map((part) =>
        part
          .split('-')
          .map((word) => (word === 'de' ? word : word[0] + dot))
          .join(dot && '-'),
      )
      .join(space)
  const forms = {
    full: ({ given, family }) => `${given} ${family}`,
    initials: ({ given, family }) => `${initials(given, '.', ' ')} ${family}`,
    tight: ({ given, family }) => `${initials(given, '.', '')}${family}`,
    dotless: ({ given, family }) => `${initials(given, '', '')} ${family}`,
    inverted: ({ given, family }) => `${family}, ${initials(given, '.', ' ')}`,
    compact: ({ given, family }) => `${family} ${initials(given, '', '')}`,
    compactDots: ({ given, family }) => `${family} ${initials(given, '.', '')}`,
    invertedFull: ({ given, family }) => `${family}, ${given}`,
    capitals: ({ given, family }) => `${given} ${family.toUpperCase()}`,
  }
  const form = pick(
    `full|full|full|full|full|full|initials|initials|initials|initials|dotless|tight|capitals|inverted|compact${isLeading ? '|inverted|inverted|compact|compactDots|invertedFull' : ''}`,
  )
  const separator = form === 'invertedFull' ? pick('; | and ') : chance(0.1) ? pick('; |; | and | · ') : ', '
  const and = separator === ', ' ? pick(', and |, and | and | and |, |, | &amp; ') : separator
  const [owner, areLinked, signs] = [
    pick('plain|plain|bold|bold|italic|span'),
    chance(0.12),
    chance(0.25) && pick('*|†|<sup>*</sup>|<sup>1</sup>|#'),
  ]
  return (people) => {
    const own = between(0, people.length - 1)
    const names = people.map(
      (person, at) =>
        wrap(at === own ? owner : areLinked && chance(0.7) ? 'link' : 'plain', forms[form](person)) +
        (signs && chance(0.3) ? signs : ''),
    )
    if (chance(0.03))
      return `${names.join(separator)}${pick(' et al.|, et al.| <i>et al.</i>| and others|, and the Harbour Composition Working Group| et al. (ORCA Collaboration)')}`
    return names.length > 1 ? names.slice(0, -1).join(separator) + and + names.at(-1) : names[0]
  }
}

function dateStyle({ pick, between, chance }) {
  const form = pick('Y|Y|Y|Y|Y|Y|Y|Y|M Y|M Y|m. Y|m Y|M D, Y|D M Y|M D-E, Y|m. D-E, Y|D-E m Y|Y.N|Y/N/D|N/Y|M, Y')
  return ({ year }) => {
    const [month, day] = [between(1, 12), between(1, 25)]
    const parts = { Y: year, M: MONTHS[month - 1], m: MONTHS[month - 1].slice(0, 3), D: day, E: day + 3, N: month }
    return field(
      'd',
      (chance(0.15) ? 'Y' : form).replace(/[YMmDEN]/g, (letter) => parts[letter]),
    )
  }
}

/** Where a work appeared, and when. V is the volume, I the issue, P the pages, Y the year and D the date. */
const NUMBERINGS = [
  '‹, vol. V›‹, no. I›‹, pp. P›‹, D›',
  '‹, Vol. V›‹, No. I›‹, pp. P›‹, D›',
  '‹, Vol.V›‹, No.I›‹, pp.P›‹ (D)›',
  '‹, V›‹(I)›‹:P›‹, D›',
  '‹, V›‹(I)›‹, P›‹, D›',
  '‹ V›‹(I)›‹: P›‹ (Y)›',
  '‹ <b>V</b>›‹, P›‹ (Y)›',
  '‹, <b>V</b>›‹(I)›‹, P›‹ (Y)›',
  '‹ V›‹, P›‹ (Y)›',
  '‹ V›‹ (Y)›‹, no. I›‹, P›',
  '‹ V›‹ (Y)›‹ P›',
  '‹ <b>V</b>›‹ (Y)›‹, P›',
  '‹ <b>Y</b>›‹, <i>V</i>›‹, P›',
  '‹, Y›‹, V›‹(I)›‹: P›',
  '‹, Y›‹, V›‹, P›',
  '‹. Y›‹;V›‹(I)›‹:P›',
  '‹, Volume V›‹, Issue I›‹, D›‹, Pages P›',
  '‹, V›‹ (I)›‹, pp. P›‹, D›',
  '‹ V›‹.I›‹ (Y)›‹: P›',
  '‹ V›‹, no. I›‹ (Y)›‹: P›',
  '‹, D›‹, vol. V›‹, no. I›‹, pp. P›',
  '‹, vol. V›‹(I)›‹, pages P›‹, D›',
  '‹ (Y)›‹, V›‹(I)›‹, P›',
  '‹, V›‹:P›‹, Y›',
  '‹, volume V›‹, number I›‹, pages P›‹. D›',
  '‹, D›',
  '‹ (Y)›',
  '‹, vol. V›‹, issue. I›‹, Art. P›‹, D›',
  '‹, V›‹(I)›‹, Article P›‹, D›',
  '‹, Bd. V›‹, H. I›‹, Y›‹, S. P›',
  '‹, Y›',
  '‹, V›‹, I›‹, P›‹, Y›',
  '‹, Y›‹, V›‹ (I)›‹, pp.P›',
]
const NUMBER_LETTERS = { V: 'n', I: 'i', P: 'p', Y: 'd' }

export function sourceStyle(choices) {
  const { pick, chance, between } = choices
  const [numbering, dash, date, editorNames] = [
    pick(NUMBERINGS),
    pick('-|-|–|–|--| - '),
    dateStyle(choices),
    nameStyle(choices, false),
  ]
  const [emphasis, introduction] = [
    pick('plain|plain|plain|italic|italic|italic|bold|boldItalic|link|span'),
    pick('In |In |In |in |in |In: |@ |- |at |||||||'),
  ]
  const [hasPlace, hasPublisher, hasSeries, isGlued] = [chance(0.3), chance(0.25), chance(0.12), chance(0.4)]
  const editorForm = pick([
    'In % (Eds.), ',
    'In: % (eds.) ',
    'In %, editors, ',
    'in % Ed., ',
    'In: % (Hrsg.): ',
    ', edited by %',
    ' (eds. %)',
    ', ed. %',
  ])
  return (work, hasYear) => {
    const { type } = work
    const values = {
      V: work.volume,
      I: work.issue,
      P: work.pages?.replace('-', dash),
      Y: hasYear && `${work.year}`,
      D: hasYear && date(work),
    }
    const numbers = (only) =>
      numbering.replace(
        /‹(.*?)([A-Za-z]{2,}\.? ?|[HS]\. )?([VIPYD])([)</bi>]*)›/g,
        (_, before, marker = '', name, after) => {
          if (!values[name] || !only.includes(name)) return ''
          const lead = name === 'P' && !work.volume && !marker ? `, ${field('p', pick('pp. |pages |'))}` : before
          return lead + (name === 'D' ? values.D : field(NUMBER_LETTERS[name], marker + values[name])) + after
        },
      )
    const [place, publisher] = [field('l', work.place), field('b', work.publisher)]
    const venue = wrap(emphasis, field('v', work.venue))
    const status = !work.pages && chance(0.15)
    if (type === 'journal') {
      if (status)
        return pick([
          `${pick('To appear in|to appear in|Accepted to|Submitted to|accepted for publication in|Forthcoming in|R&amp;R at|Revise and resubmit,|Under review at')} ${venue}${numbers('YD')}`,
          `${venue}${pick(', to appear|, in press| (in press)|, accepted| (submitted)|, forthcoming')}${numbers('YD')}`,
        ])
      return (
        (venue + numbers('VIPYD')).replace(isGlued ? /(?<= [A-E]\ue002) (?=\ue000n\ue001\d)/ : /^$/, '') +
        (hasPublisher && chance(0.4) ? `, ${publisher}` : '')
      )
    }
    if (type === 'book')
      return (
        pick([
          `${place}: ${publisher}`,
          publisher,
          `${publisher}, ${place}`,
          `${pick('2nd ed.|Second edition,')} ${publisher}`,
          `Lecture Notes in ${pick('Computer Science|Mathematics')}, ${field('n', `${between(900, 2100)}`)}, ${publisher}`,
        ]) + numbers('YD')
      )
    if (type === 'thesis')
      return `${pick("PhD thesis|Ph.D. Thesis|Master's thesis|Doctoral dissertation|M.Sc. Thesis|Thèse de doctorat")}, ${publisher}${numbers('YD')}`
    if (type === 'report')
      return `${pick('Technical Report|Tech. Rep.|Research Report')} ${pick('TR-|RR-|CS-19-|')}${between(1, 999)}, ${publisher}${numbers('YD')}`
    if (type === 'preprint')
      return (
        pick([
          `${venue} arXiv:2103.0${between(1000, 9999)}`,
          `${field('v', 'arXiv')}:1907.1${between(1000, 9999)} [cs.LG]`,
          venue,
          pick('Preprint|Submitted|Under review|In preparation|Working paper'),
        ]) + numbers('YD')
      )
    if (type === 'talk')
      return `${pick('Invited talk at |Talk at the |Invited talk, |Keynote, ||')}${venue}, ${place}${numbers('YD')}`
    const editors =
      type === 'chapter' || (hasSeries && chance(0.4))
        ? editorForm.replace(
            /^(in:? |, | \()(.*?)([,:]? ?)$/i,
            (_, lead, names, end) => lead + field('e', names.replace('%', editorNames(work.editors))) + end,
          )
        : ''
    const opening = /^in/i.test(editors)
      ? editors + venue
      : (status ? pick('To appear in |Accepted at |Presented at the |Poster at ') : introduction) + venue + editors
    const series = hasSeries
      ? pick([
          `, LNCS ${field('n', `${between(900, 14000)}`)}`,
          `, ${field('n', `volume ${between(100, 9999)}`)} of <i>Lecture Notes in Computer Science</i>`,
          `, Lecture Notes in Computer Science, ${field('n', `${pick('vol. |')}${between(1500, 9999)}`)}`,
        ])
      : ''
    const further = joined(
      [hasPlace && type === 'conference' && place, (hasPublisher || type === 'chapter') && publisher],
      ', ',
    )
    if (!further) return opening + series + numbers('PYD')
    return (
      opening +
      series +
      pick([
        `${numbers('P')}${pick(', |. ')}${further}${numbers('YD')}`,
        `, ${further}${numbers('PYD')}`,
        `${numbers('PYD')}${pick(', |. ')}${further}`,
      ])
    )
  }
}

/** What stands before and after the fields of an entry. */
export function trimmingStyle({ pick, chance, between }, isEastern) {
  const captions = isEastern
    ? 'PDF|論文|スライド|link|DOI|発表資料'
    : 'pdf|PDF|Paper|code|Code|arXiv|BibTeX|bib|slides|Project Page|DOI|video|Abstract|link|Publisher version|Link (Official)|PDF Link (Official)|ACM DL|Supplementary Material|Data|preprint'
  const remarks = isEastern
    ? '査読あり|査読無|ポスター発表|口頭発表|招待講演|優秀発表賞受賞|学生奨励賞|印刷中'
    : 'Oral|Spotlight|Best Paper Award|acceptance rate: 23.5%|IF: 5.3, Q1|in Japanese|* equal contribution|Invited|Short paper|CCF-A|Selected as Editors’ Suggestion|Cover article|Featured in Harbour News|Oral Presentation, top 3%|Open Access|oral|poster|Invited Talk|J|Nominated for the Best Student Paper Award|Featured in: Science Daily, Phys.org'
  const [linkForm, linkGap] = [
    chance(0.5) &&
      pick(
        '[<a href="a">%</a>]|<a href="a">[%]</a>|<a href="a">%</a>|(<a href="a">%</a>)|<a class="btn" href="a">%</a>',
      ),
    pick(' | |<br>'),
  ]
  const [linkSeparator, remarkForm] = [
    pick([' ', ' ', ' | ', ' / ', ', ']),
    pick(' (%)| <b>(%)</b>|<br><font>%</font>| [%]| <b>%</b>| %.'),
  ]
  const lead =
    chance(0.25) &&
    pick(
      '[#] |#. |[J#] |(#) |C#. |<span class="badge">@</span> |[@] |<b>@</b><br>|#) |<div>#</div>|<b>@ Best Paper Award</b><br>|[@ 2021] |(@) ',
    )
  const [doi, hasAbstract] = [
    chance(0.15) &&
      pick(' doi:%| DOI: <a href="a">%</a>| https://doi.org/%|<br>DOI: %| PMID: 2203941.| ISBN 978-3-16-148410-0'),
    !isEastern && chance(0.06),
  ]
  return (html) => {
    const links = Array.from({ length: linkForm ? between(0, 3) : 0 }, () => linkForm.replace('%', pick(captions)))
    return joined(
      [
        (lead || '')
          .replace('#', between(1, 120))
          .replace(
            '@',
            pick(
              isEastern
                ? 'ポスター|口頭|招待講演|FAN2021 優秀論文賞|解説'
                : "CVPR|ICML 2021|ACL'23|TPAMI|Journal|New!|NeurIPS",
            ),
          ),
        html,
        (doi || '').replace('%', `10.${between(1000, 9999)}/x.${between(1, 9999)}`),
        chance(0.12) && remarkForm.replace('%', () => pick(remarks)),
        links.length > 0 && linkGap + links.join(linkSeparator),
        hasAbstract && `<p>${pick('Abstract: |')}${ABSTRACT.slice(0, pick([97, 206, 999]))}</p>`,
      ],
      '',
    )
  }
}

const LABELS = {
  A: ['Authors|Author(s)|Auteurs|Autoren', '著者|著者名|発表者'],
  T: ['Title|Title|Titre|Titel|Topic', 'タイトル|題目|論文名|演題'],
  S: ['Journal|Venue|Published in|Conference|Source', '雑誌名|掲載誌|学会名|出典'],
  Y: ['Year|Date', '発表年|年月'],
}

/** Writes a part of an entry after a label that names it. */
export function labelStyle({ pick }, isEastern) {
  const form = pick(['@: %<br>', '<b>@:</b> %<br>', '<dl><dt>@</dt><dd>%</dd></dl>', '<div>@</div><div>%</div>'])
  const words = Object.fromEntries(Object.entries(LABELS).map(([part, both]) => [part, pick(both[Number(isEastern)])]))
  return (part, html) => (words[part] ? form.replace('@', words[part]).replace('%', () => html) : `${html}<br>`)
}
