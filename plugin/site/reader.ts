// Runs one page through the rehype plugin.
import { unified } from 'unified'
import { VFile } from 'vfile'
import { Annotator } from '../extract/annotator.ts'
import {
  type Extraction,
  type ExtractorOptions,
  messageFor,
  type PageInput,
  pageWithoutData,
} from '../extract/extractor.ts'
import { pageParser } from '../html/parse.ts'
import type { Message } from '../model/message.ts'
import { NOWHERE } from '../model/origin.ts'
import rehypeParselet, { type Result } from '../rehype.ts'

export type { Extraction, PageInput }
export type Reader = (input: PageInput) => Extraction

/** A unified pipeline around the rehype plugin: the way in for every page of a site. */
export function createReader(options: ExtractorOptions): Reader {
  const { patterns, expressions, names, attach, only, observe } = options
  const annotator = new Annotator(options)
  const processor = unified()
    .use(pageParser, ({ data }) =>
      annotator.attachesTo(data.parseletInput?.rendering.url ?? '') ? 'whole' : 'annotated',
    )
    .use(rehypeParselet, { patterns, expressions, names, attach, only, observe })
  processor.freeze()
  return (input) => {
    const { rendering } = input
    if (!annotator.concerns(rendering)) return { page: pageWithoutData(input), messages: [] }
    const file = new VFile({ value: rendering.html, data: { parseletInput: input } })
    try {
      processor.runSync(processor.parse(file), file)
      return { page: (file.data.parselet as Result).page, messages: file.messages as Message[] }
    } catch (error) {
      return { page: pageWithoutData(input), messages: [messageFor(error, rendering, NOWHERE)] }
    }
  }
}
