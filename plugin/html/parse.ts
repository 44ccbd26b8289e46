import type { Root } from 'hast'
import { type Plugin, unified } from 'unified'
import { lazyPackage, once } from '../model/lazy.ts'

const rehypeParse = lazyPackage<typeof import('rehype-parse')>('rehype-parse')
const documentParser = once(() => unified().use(rehypeParse().default).freeze())
const fragmentParser = once(() => unified().use(rehypeParse().default, { fragment: true }).freeze())

/** The tree that a browser builds, with positions. */
export const parseDocument = (html: string): Root => documentParser().parse(html)

export const parseFragment = (html: string): Root => fragmentParser().parse(html)

/** The parser of a unified pipeline that reads whole pages. */
export const pageParser: Plugin<[], string, Root> = function () {
  this.parser = parseDocument
}
