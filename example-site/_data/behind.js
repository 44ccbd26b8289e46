import { inspect } from 'node:util'
import config from '../parselet.config.js'

const ANNOTATION = /\bparselet="([^"]*)"|<!-- parselet: (.*?) -->/g

const spelledOut = (expression) => config.expressions[expression.slice(1)] ?? expression

/** What the panel at the foot of each page shows. A site of your own needs none of this. */
export default {
  expressionsIn: (html) => [
    ...new Set([...html.matchAll(ANNOTATION)].map(([, attribute, comment]) => spelledOut(attribute ?? comment))),
  ],
  definitionOf: (name) => `${name}: ${inspect(config.queries[name], { breakLength: 70 })}`,
}
