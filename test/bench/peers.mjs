import { load } from 'cheerio/slim'
import { parse } from 'node-html-parser'
import scrapeIt from 'scrape-it'

const authorsIn = (text) => text.slice(0, text.indexOf(':')).trim()
const yearIn = (text) => /\d{4}(?=\s*$)/.exec(text)[0]

/** What a user of each peer would write to get the same records as `EXPRESSION`. */
export const peers = {
  'node-html-parser': (html) =>
    parse(html)
      .querySelectorAll('ul.papers li')
      .map((item) => {
        const [link, { text }] = [item.querySelector('a'), item]
        const venue = item.querySelector('i').text
        return { authors: authorsIn(text), url: link.getAttribute('href'), title: link.text, venue, year: yearIn(text) }
      }),
  cheerio: (html) => {
    const $ = load(html)
    return $('ul.papers li')
      .toArray()
      .map((element) => {
        const item = $(element)
        const [link, text] = [item.find('a'), item.text()]
        const venue = item.find('i').text()
        return { authors: authorsIn(text), url: link.attr('href'), title: link.text(), venue, year: yearIn(text) }
      })
  },
  'scrape-it': (html) =>
    scrapeIt.scrapeHTML(html, {
      papers: {
        listItem: 'ul.papers li',
        data: {
          authors: { convert: authorsIn },
          url: { selector: 'a', attr: 'href' },
          title: 'a',
          venue: 'i',
          year: { convert: yearIn },
        },
      },
    }).papers,
}
