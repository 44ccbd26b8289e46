// Invented publication lists in many layouts. Real pages are mostly plain lists, so these teach the rarer ones.
// A new layout is taught by adding it here.

import { randomNumbers } from '../fit.mjs'

const ENGLISH = {
  names: ['Oda Quill', 'P. Sarro', 'Mirel Tasko', 'Bram Hollen', 'Ida Norrel', 'L. Varno', 'Wei Chen', 'Sara Okafor'],
  titles: [
    'Moss on old walls and what it tells of the weather',
    'Counting Herons at Dusk with Cheap Microphones',
    'Slate and rain',
    'On the growth of lichen: a long view',
    'Gutters',
    'Lena Varno',
    'A review of the roof gardens of 1990',
    'In the Shade of the Chimney',
    'M3: A fast mapper of wet roofs',
  ],
  venues: [
    'Roof Ecology 3, 41-49',
    'Proc. ROOF',
    'ICRG',
    'Field Notes',
    'Journal of Lichens, vol. 4',
    'Bryologist 12',
    'Botany Letters',
  ],
  kinds: [
    'Journal articles',
    'Conference papers',
    'Talks',
    'Preprints',
    'Roofs and their plants',
    'Wet and dry',
    'Lichen',
    'Drafts / 草稿',
    '2020 Papers',
  ],
  otherKinds: ['Awards', 'Grants', 'Former students', 'Teaching', 'Organisation'],
  fields: ['Title', 'Authors', 'Journal'],
}
const JAPANESE = {
  names: ['霧原 遥', '沼戸 航', '松本 吉彦', '田中 一郎', '鈴木 花子'],
  titles: ['屋根の苔の自動計数', '苔の成長速度の推定に関する研究', '雨樋の設計', '深層学習による地衣類の分類'],
  venues: ['苔類学会誌, Vol.3, pp.1-9', '第9回苔類講演会', '建築研究, 12(3)', '屋根工学シンポジウム'],
  kinds: ['学術論文', '国際会議', '口頭発表', '解説', 'Others / その他'],
  otherKinds: ['受賞', '研究費', '委員'],
  fields: ['題目', '著者', '掲載誌'],
}
/** Fields of research whose names also head other sections of a page. */
const FIELDS = ['Programming languages', 'Software testing', 'Education', 'Social media', 'Tools for roofers']
const ABSTRACT =
  'We count the mosses on many roofs, and find that they are older than it was thought. Our survey, which began in 2011, is the largest of its kind. We also show that this has little to do with the rain, and we publish the data.'
const EXTRAS = [
  '<a href=p>PDF</a> <a href=c>Code</a>',
  '<a href=p>PDF</a> (20KB)',
  '<a href=a>Abstract</a> <a href=b>BibTeX</a>',
  '<a href=p>Download the paper</a>',
  '@article{quill, title={Moss}, year={2011}}',
  '<span class=abstract>It is wet.</span>',
  'We count moss.',
  'Abstract: It is wet, and it was always wet.',
  'Preliminary version appeared in Proc. ROOF, 2009.',
  'Gutters fill with moss in wet years, and the cost of cleaning them grows with their length. A simple model of growth predicts this cost from the age of the roof alone, with an error of a few percent across many towns.',
  ABSTRACT,
]
const REMARKS = [
  '<p>These are my papers. They are also on <a href=g>Google Scholar</a>.</p>',
  '<p>See the <a href=c>full list</a> for older work.</p>',
  '<p>Last modified: June 2021</p>',
  '<p>* marks equal contribution.</p>',
  '<p>Only the works since 2005 are shown.</p>',
  '<p>2005年以降のものを載せています。</p>',
]

const tag = (name) => (html) => `<${name}>${html}</${name.split(' ')[0]}>`
const each = (name) => (lines) => lines.map(tag(name)).join('')
const plain = (html) => html

/** The lines of one work, from its title, authors and source. */
const ORDERS = [
  ({ title, authors, source }) => [title, authors, source],
  ({ title, authors, source }) => [title, authors, source],
  ({ title, authors, source }) => [authors, title, source],
  ({ title, authors, source }) => [title, source, authors],
  ({ title, authors, source }) => [source, title, authors],
  ({ title, authors, source }) => [title, `${authors}. ${source}`],
  ({ title, authors, source }) => [title, `(with ${authors})`, source],
  ({ title, authors }) => [title, `(with ${authors})`],
  ({ title, source }) => [title, source],
  ({ title }) => [`${title},`, 'in preparation'],
  ({ title, authors, source, number }) => [`${number}`, authors, title, source],
  ({ title, authors, source, year }) => [`${year}`, title, authors, source.replace(`, ${year}`, '')],
  ({ title, authors, fields }) => [fields[0], title, fields[1], authors],
  ({ title, authors, source }) => [title, ...authors.split(', '), source],
  ({ title, authors, source, year }) => [`${authors} (${year})`, title, source.replace(`, ${year}`, '')],
  ({ title, authors, source, fields }) => [title, `${fields[1]}: ${authors}`, `${fields[2]}: ${source}`],
  ({ title, authors, source, fields }) => [fields[0], title, fields[1], authors, fields[2], source],
  ({ title, authors, source, fields }) => [fields[1], authors, fields[0], title, fields[2], source],
  ({ title, authors, source }) => [`${authors}. ${title}. ${source}.`],
  ({ title, authors, source }) => [`${authors}: “${title}”, ${source}.`],
  ({ title, authors, source }) => [`${authors}. ${title}. ${source}.`],
  ({ title, authors }) => [`${authors}. “${title}”. In preparation.`],
  ({ title, authors }) => [`${title}. With ${authors}. Submitted.`],
  ({ title, authors }) => [`${authors}. ${title}.`],
  ({ title, source }) => [`“${title}”, ${source}.`],
  ({ title, source }) => [`${title}, ${source}.`],
  ({ title, source }) => [title, source],
  ({ title, authors, year }) => [title, 'In: The Book of Roofs', `Hg. von ${authors}`, `Kiel: Slate ${year}, S. 3-19.`],
  ({ title, source }) => [title, `In: ${source}`],
  ({ title, source }) => [title, `In: ${source}`],
  ({ title }) => [title],
  ({ source }) => [source],
  ({ title, authors, source }) => [`${title}<br>with ${authors}`, source],
  ({ title, authors, source, fields }) => [title, fields[1], authors, fields[2], source],
  ({ title, year }) => [`${title}, ROOF ${year}.`],
  ({ title, authors, source, number, year }) => [`${number}. May 4, ${year}`, `${authors}. ${title}. ${source}.`],
]
const TITLE_STYLES = [plain, plain, tag('b'), tag('b'), tag('a href=x'), (title) => `“${title}”`]

/** How the lines of one work are marked up, and what stands around all the works of a section. */
const LAYOUTS = [
  [each('p')],
  [each('p')],
  [each('div')],
  [([first, ...rest]) => tag('p')(first) + each('blockquote')(rest)],
  [([first, ...rest]) => tag('h4')(first) + tag('p')(rest.join('<br>'))],
  [each('p'), '<table><tr><td>', '</table>'],
  [(lines) => `${each('p')(lines)}<hr>`],
  [(lines) => lines.map((line, at) => tag(`p class=part${at}`)(line)).join('')],
  [(lines) => tag('div class=work')(each('p')(lines))],
  [(lines) => tag('p')(lines.join('<br>'))],
  [(lines) => `${lines.join('<br>')}<br>`],
  [(lines) => `${lines.join('<br>')}<br><br>`],
  [(lines) => `${lines.join('<br>')}<br><br>`, '<table><tr><td>', '</table>'],
  [(lines) => `${lines.join('<br>')}<br>`, '<dl><dd>', '</dl>'],
  [(lines) => tag('p')(lines.join('<br>')), '<table><tr><td>', '</table>'],
  [([first, ...rest]) => tag('h4')(first) + each('p')(rest)],
  [([first, ...rest]) => tag('h3')(first) + tag('p')(rest.join('<br>'))],
  [([first, ...rest]) => tag('h4')(first) + tag('ul')(each('li')(rest))],
  [([first, ...rest]) => tag('h3')(first) + tag('dl')(each('dd')(rest))],
  [([first, ...rest]) => tag('section')(tag('h2')(first) + each('p')(rest))],
  [([first, second = '', ...rest]) => tag('article')(tag('p')(first) + tag('h3')(second) + each('p')(rest))],
  [
    ([first, second = '', ...rest]) =>
      tag('div')(tag('article')(tag('p')('Journal 2011') + tag('h3')(first) + each('p')([second, ...rest]))),
  ],
  [([first, second = '', ...rest]) => tag('p')(first) + tag('h3')(second) + each('p')(rest)],
  [([first, second = '', ...rest]) => tag('h5')(first) + tag('h4')(second) + each('h5')(rest)],
  [(lines) => lines.map((line, at) => tag(at < 3 ? `h${at + 3}` : 'p')(line)).join('')],
  [(lines) => tag('ul')(each('li')(lines))],
  [(lines) => tag('li')(lines.join('<br>')), '<ul>', '</ul>'],
  [([first, ...rest]) => tag('li')(first + tag('ul')(each('li')(rest))), '<ul>', '</ul>'],
  [([first, ...rest]) => `${tag('li')(first)}${rest.join('<br>')}<br><br>`, '<ul>', '</ul>'],
  [([first, ...rest]) => tag('li')(first) + each('p')(rest), '<ol>', '</ol>'],
  [(lines) => lines.map((line) => `<tr><td>${line}`).join(''), '<table>', '</table>'],
  [(lines) => `<tr>${each('td')(lines)}`, '<table>', '</table>'],
  [(lines) => `<tr><td rowspan=${lines.length}>7<td>${lines.join('<tr><td>')}`, '<table>', '</table>'],
  [
    ([first, ...rest]) =>
      tag('h3')(first) + tag('dl')(rest.map((line, at) => tag(at % 2 ? 'dd' : 'dt')(line)).join('')),
  ],
  [([first, ...rest]) => `<tr><td><img src=a><td><h2>${first}</h2>${each('p')(rest)}`, '<table>', '</table>'],
  [(lines) => tag('dl')(lines.map((line, at) => tag(at % 2 ? 'dd' : 'dt')(line)).join(''))],
  [(lines) => tag('table')(lines.map((line, at) => (at % 2 ? `<td>${line}` : `<tr><th>${line}`)).join(''))],
]
/** Layouts that give each work an element. The works of such a list may each be written in another way. */
const MIXED_LAYOUTS = [
  [(lines) => tag('li')(lines.join('<br>')), '<ul>', '</ul>'],
  [(lines) => tag('li')(each('div')(lines)), '<ol>', '</ol>'],
  [(lines) => `<tr>${each('td')(lines)}`, '<table>', '</table>'],
  [(lines) => tag('p')(lines.join('<br>'))],
]
/** How a heading is written, and what closes its section. */
const NESTED_HEADINGS = [
  [(text) => `<ul><li>${text}`, '</ul>'],
  [() => '<ul><li>The 9th Conference on Roofs and Walls, Kiel, June 2018', '</ul>'],
  [(text) => `<ul><li>${text}, at the 12th Meeting of the Roof Society, May 2020`, '</ul>'],
  [(text) => `<ul><li><div><h4>${text}</h4>`, '</div></ul>'],
  [(text) => `<details><summary>${text}</summary>`, '</details>'],
  [(text) => `<details><summary>${text}</summary>`, '</details>'],
  [(text) => `<table><tr><td>${text}<td>`, '</table>'],
  [() => '<dl><dt>2017<dd>', '</dl>'],
  [() => '<table><tr><td>2018<td>', '</table>'],
  [(text) => `<ul><li>${text}</li>`, '</ul>'],
]
const HEADING_STYLES = [tag('h2'), tag('h2'), tag('h2'), tag('p'), (text) => `<p><b>${text}</b></p>`]

/** Pages as lists of `{ label, html }`. The label is that of the part's first line, and its other lines continue it. */
export function inventedPages(count) {
  const random = randomNumbers(7)
  const pick = (items) => items[Math.floor(random() * items.length)]
  return Array.from({ length: count }, () => {
    const words = random() < 0.25 ? JAPANESE : ENGLISH
    const [order, styled] = [pick(ORDERS), pick(TITLE_STYLES)]
    const isMixed = random() < 0.2
    const [write, open = '', close = ''] = pick(isMixed ? MIXED_LAYOUTS : LAYOUTS)
    const [heading, closeSection = ''] = random() < 0.15 ? pick(NESTED_HEADINGS) : [pick(HEADING_STYLES)]
    const isNumbered = random() < 0.15
    const extra = random() < 0.35 ? pick(EXTRAS) : undefined
    const work = (_, at) => {
      const year = 2000 + Math.floor(random() * 25)
      const authors = Array.from({ length: pick([1, 2, 2, 3]) }, () => pick(words.names)).join(', ')
      const [title, source] = [styled(pick(words.titles)), `${pick(words.venues)}, ${year}`]
      const parts = { title, authors, source, year, number: at + 1, fields: words.fields }
      const lines = (isMixed ? pick(ORDERS) : order)(parts)
      if (isNumbered) lines[0] = `[${at + 1}] ${lines[0]}`
      // A year alone in a heading element is a heading, and no part of a work.
      if (/^(?:<\w+>)?<h\d>\d+</.test(write(lines))) lines.shift()
      return write(extra && random() < 0.7 ? [...lines, extra] : lines)
    }
    const section = (title, label) => [
      ...(title ? [{ label: 'H', html: heading(title) }] : []),
      { html: open },
      ...Array.from({ length: pick([1, 2, 3, 4, 5]) }, work).map((html) => ({ label, html })),
      { html: close + closeSection },
    ]
    const hasTitle = random() < 0.3
    const titles = [...words.kinds, '2019', '2020', ...(hasTitle ? FIELDS : [])]
    return [
      ...(hasTitle ? [{ label: 'H', html: '<h1>Publications</h1>' }] : []),
      ...(random() < 0.15 ? [{ label: 'O', html: pick(REMARKS) }] : []),
      ...section(closeSection || random() < 0.6 ? pick(titles) : undefined, 'W'),
      ...(random() < 0.5 ? section(pick(titles), 'W') : []),
      // An award is often written as a citation, and only its heading tells that it is no work.
      ...(random() < 0.15 ? section(pick(words.otherKinds), 'O') : []),
      ...(random() < 0.15 ? [{ label: 'O', html: pick(REMARKS) }] : []),
    ]
  })
}
