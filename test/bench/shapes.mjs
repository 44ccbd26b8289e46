// Three ways in which sites write records, each with its expression and with what a user of each peer would write.
import { load } from 'cheerio/slim'
import { parse } from 'node-html-parser'
import scrapeIt from 'scrape-it'
import { papers } from './pages.mjs'
import * as withCheerio from './peers/cheerio.mjs'
import * as withParser from './peers/node-html-parser.mjs'
import * as withScrapeIt from './peers/scrape-it.mjs'

const cheerioRecords = (selector, recordOf) => (html) => {
  const $ = load(html)
  return $(selector)
    .toArray()
    .map((element) => recordOf($(element)))
}
const parserRecords = (selector, recordOf) => (html) => parse(html).querySelectorAll(selector).map(recordOf)
const scrapedRecords = (listItem, data) => (html) => scrapeIt.scrapeHTML(html, { all: { listItem, data } }).all

const cards = {
  open: '<div class="people" parselet="people:/{person:#css(.person)/[name:_val(#css(.name)), role:_val(#css(.role)), url:#a _attr(href)]}">',
  record: ({ person, words, index }) =>
    `  <div class="person"><span class="name">${person()}</span> <span class="role">${words(3)}</span> <a href="/people/${index}/">home</a></div>\n`,
  close: '</div>',
  peers: {
    'node-html-parser': parserRecords('.people .person', (card) => ({
      name: card.querySelector('.name').text.trim(),
      role: card.querySelector('.role').text.trim(),
      url: card.querySelector('a').getAttribute('href'),
    })),
    cheerio: cheerioRecords('.people .person', (card) => ({
      name: card.find('.name').text().trim(),
      role: card.find('.role').text().trim(),
      url: card.find('a').attr('href'),
    })),
    'scrape-it': scrapedRecords('.people .person', {
      name: '.name',
      role: '.role',
      url: { selector: 'a', attr: 'href' },
    }),
  },
}

const rowOf = ([date, speaker, title, room]) => ({ date, speaker, title, room })

const table = {
  open:
    '<table parselet="talks:/{talk:#record/[date:_val(#field(Date)), speaker:_val(#field(Speaker)), title:_val(#field(Title)), room:_val(#field(Room))]}">\n' +
    '<thead><tr><th>Date</th><th>Speaker</th><th>Title</th><th>Room</th></tr></thead><tbody>',
  record: ({ person, words, index }) =>
    `  <tr><td>2024-03-${10 + (index % 20)}</td><td>${person()}</td><td>On ${words(6)}</td><td>B${100 + (index % 9)}</td></tr>\n`,
  close: '</tbody></table>',
  peers: {
    'node-html-parser': parserRecords('tbody tr', (row) =>
      rowOf(row.querySelectorAll('td').map(({ text }) => text.trim())),
    ),
    cheerio: cheerioRecords('tbody tr', (row) => {
      const cells = row.children()
      return rowOf([0, 1, 2, 3].map((index) => cells.eq(index).text().trim()))
    }),
    'scrape-it': scrapedRecords('tbody tr', rowOf([0, 1, 2, 3].map((eq) => ({ selector: 'td', eq })))),
  },
}

const peers = {
  'node-html-parser': withParser.papersIn,
  cheerio: withCheerio.papersIn,
  'scrape-it': withScrapeIt.papersIn,
}

export const shapes = { 'Running text': { ...papers, peers }, 'Classed spans': cards, Table: table }
