import { load } from 'cheerio/slim'
import { authorsIn, yearIn } from './fields.mjs'

export function papersIn(html) {
  const $ = load(html)
  return $('ul.papers li')
    .toArray()
    .map((element) => {
      const item = $(element)
      const [link, text] = [item.find('a'), item.text()]
      const venue = item.find('i').text()
      return { authors: authorsIn(text), url: link.attr('href'), title: link.text(), venue, year: yearIn(text) }
    })
}
