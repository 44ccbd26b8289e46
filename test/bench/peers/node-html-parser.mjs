import { parse } from 'node-html-parser'
import { authorsIn, yearIn } from './fields.mjs'

export const papersIn = (html) =>
  parse(html)
    .querySelectorAll('ul.papers li')
    .map((item) => {
      const [link, { text }] = [item.querySelector('a'), item]
      const venue = item.querySelector('i').text
      return { authors: authorsIn(text), url: link.getAttribute('href'), title: link.text, venue, year: yearIn(text) }
    })
