// What the panel at the foot of each page shows. A site of your own needs none of this.
import { inspect } from 'node:util'
import config from '../parselet.config.js'

/** An attribute, with or without `data-` and in any quotes, or a comment. */
const ANNOTATION =
  /<[a-z][^<>]*?\s(?:data-)?parselet\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))|<!--+\s*parselet\s*[:：](.*?)--+>/gis
const NAMED_QUERY = /(?:parselet-list\s*[=:]\s*["']?|collections\.)(\w+)/gi
const ENTITIES = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#39;': "'" }

const spelledOut = (expression) => config.expressions[expression.slice(1)] ?? expression

export default {
  /** The expressions that read a page's data. */
  expressionsIn(html) {
    const written = Array.from(html.matchAll(ANNOTATION), ([, ...spellings]) => spellings.join('').trim())
    return [
      ...new Set(written.map((text) => spelledOut(text.replace(/&#?\w+;/g, (entity) => ENTITIES[entity] ?? entity)))),
    ]
  },

  /** The queries that a page shows. A template that has queries of its own is given whole. */
  queriesOf({ inputPath, rawInput }) {
    if (inputPath.endsWith('.xq') || /\|\s*parselet\b/.test(rawInput)) return [rawInput.trim()]
    const names = new Set(Array.from(rawInput.matchAll(NAMED_QUERY), ([, name]) => name))
    return [...names]
      .filter((name) => name in config.queries)
      .map((name) => `${name}: ${inspect(config.queries[name], { breakLength: 70 })}`)
  },
}
