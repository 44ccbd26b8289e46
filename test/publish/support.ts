import { selectAll } from 'hast-util-select'
import { parseDocument } from '../../plugin/html/parse.ts'
import { verbatimRendering } from '../../plugin/html/rendering.ts'
import { Publisher } from '../../plugin/publish/index.ts'
import { Site } from '../../plugin/site/site.ts'

export const papers = (...entries) =>
  `<ul parselet="papers:/{paper:#li/[#citation]}">\n${entries.map((entry) => `<li>${entry}</li>\n`).join('')}</ul>\n`

/** Records whose fields are given one by one, so that a test does not depend on what a component guesses. */
export function records(label, rows) {
  const labels = [...new Set(rows.flatMap(Object.keys))]
  const fields = labels.map((name) => `${name}?:_val(#field(${name}))`).join(', ')
  const text = (value) => value.replaceAll('&', '&amp;').replaceAll('<', '&lt;')
  const items = rows.map((row) => Object.entries(row).map(([name, value]) => `<dt>${name}</dt><dd>${text(value)}</dd>`))
  return items.map((item) => `<dl parselet="${label}:/[${fields}]">${item.join('')}</dl>`).join('\n')
}

/** Publishes `{ url: html }` as a host does. The query `all` is every paper, unless `config` says otherwise. */
export function publish(pages, { basePath, styleFiles, ...config } = {}) {
  const site = new Site({ queries: { all: { select: '//paper', distinct: true } }, ...config }, { styleFiles })
  for (const [url, html] of Object.entries(pages))
    site.setPage({ rendering: verbatimRendering(url, url.slice(1), html) })
  const publisher = new Publisher(site.snapshot(), { ...config, basePath })
  const { files, messages } = publisher.outputs()
  const fill = (text = '<div parselet-list="all"></div>', page = {}) =>
    publisher.fill({ url: '/list/', file: 'list/index.html', text, ...page })
  return { site, files: Object.fromEntries(files), messages, fill }
}

const textOf = (node) => node.value ?? node.children.map(textOf).join('')

export const select = (selector, html) => selectAll(selector, parseDocument(html))

export const textsOf = (selector, html) => select(selector, html).map(textOf)
