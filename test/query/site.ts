import { Snapshot } from '../../plugin/query/snapshot.ts'
import { extract } from '../support/extract.ts'

const PAPERS =
  'papers:/{paper:#li/[title:_val(#css(cite)), authors:/{auth:_val(#css(b))}, year?:_val(#css(time)), venue?:_val(#css(i))]}'

/** A list of papers, each written as `Title; Author, Author; year; venue`. */
export const papers = (...entries) =>
  `<ul parselet="${PAPERS}">${entries.map((entry) => `<li>${paperMarkup(entry)}</li>`).join('\n')}</ul>`

function paperMarkup(entry) {
  const [title, authors, year, venue] = entry.split(/(?<!&amp);/).map((part) => part.trim())
  const names = authors ? authors.split(', ').map((name) => `<b>${name}</b>`) : []
  return [`<cite>${title}</cite>`, ...names, year && `<time>${year}</time>`, venue && `<i>${venue}</i>`]
    .join(' ')
    .trim()
}

/** A list of leaves with this label. */
export const leaves = (label, ...values) =>
  `<ul parselet="list:/{${label}:_val(#li)}">${values.map((value) => `<li>${value}</li>`).join('')}</ul>`

export const pagesOf = (site) => Object.entries(site).map(([url, html]) => extract(html, undefined, { url }).page)

/** A snapshot of `{ url: html }`. */
export const snapshotOf = (site, options = {}) => new Snapshot(pagesOf(site), options)

export const lab = {
  '/students/pim/': `<title>Pim</title>${papers('Tide logs; Pim Sarro, Oda Quill; 2006', 'Moss atlas; Pim Sarro; 2004; Bryology')}`,
  '/professor/': `<title>Oda</title>${papers('TIDE LOGS.; Pim Sarro, O. Quill; 2006; Coasts', 'Herons; Oda Quill; 2006', 'Notes')}`,
  '/members/': leaves('member', 'Oda Quill', 'Pim Sarro', 'Bram Hollen'),
  '/about/': '<p>No data</p>',
}

export const asJson = (value) => JSON.parse(JSON.stringify(value))
