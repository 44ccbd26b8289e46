import scrapeIt from 'scrape-it'
import { authorsIn, yearIn } from './fields.mjs'

const data = {
  authors: { convert: authorsIn },
  url: { selector: 'a', attr: 'href' },
  title: 'a',
  venue: 'i',
  year: { convert: yearIn },
}

export const papersIn = (html) => scrapeIt.scrapeHTML(html, { papers: { listItem: 'ul.papers li', data } }).papers
