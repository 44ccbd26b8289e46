import { spawnSync } from 'node:child_process'
import { basename } from 'node:path'
import { parseDocument } from '../../dist/html/parse.js'
import { FOREIGN_NAMESPACES, XHTML } from '../../dist/schema/grammar.js'
import { skeletonOf } from '../../dist/schema/skeleton.js'

const escaped = (text) =>
  text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`).replace(/[^\P{Cc}\t\r\n]/gu, ' ')

/** A page as the normalised XHTML that a schema describes. */
export const xhtmlOf = (html) => written(skeletonOf(parseDocument(html)), undefined)

function written(node, outer) {
  if (typeof node === 'string') return escaped(node)
  const [local, prefix] = node.tag.split(':').reverse()
  const namespace = FOREIGN_NAMESPACES[prefix] ?? XHTML
  const attributes = [...(namespace === outer ? [] : [['xmlns', namespace]]), ...node.attributes]
  const start = [local, ...attributes.map(([name, value]) => `${name}="${escaped(value)}"`)].join(' ')
  return `<${start}>${node.content.map((child) => written(child, namespace)).join('')}</${local}>`
}

/** The names of the files that Jing rejects. Throws if it refuses the schema, or a file is not well-formed. */
export function rejectedByJing(schema, files, cwd) {
  const options = { cwd, encoding: 'utf8', maxBuffer: 2 ** 30 }
  const { stdout } = spawnSync('jing', [...(schema.endsWith('.rnc') ? ['-c'] : []), schema, ...files], options)
  const lines = stdout.split('\n').filter(Boolean)
  const trouble = lines.find((line) => !/^[^:]+\.xml:\d+:\d+: error/.test(line))
  if (trouble) throw new Error(trouble)
  return new Set(lines.map((line) => basename(line.split(':')[0])))
}
