import { extract } from '../support/extract.ts'

const contentOf = ({ value, children }) => (children?.length ? children.map(contentOf) : value)
const plain = (node) => [node.label, contentOf(node)]

/** What `#publications` reads from a page: a plain object for each paper, and the messages. */
export function publications(html, options = {}, expression = '#publications') {
  const { page, messages, reasons } = extract(html, expression, options)
  const papers = page.data[0].children.map((paper) => ({
    authors: [],
    ...Object.fromEntries(paper.children.map(plain)),
  }))
  return { papers, messages, reasons, page }
}

export const listOf = (...entries) => `<ul>${entries.map((entry) => `<li>${entry}</li>`).join('\n')}</ul>`

export const paperOf = (entry, options = {}) => publications(listOf(entry), options).papers[0]
