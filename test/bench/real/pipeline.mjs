// A rehype pipeline over each page, with our plugin if `WITH_PLUGIN` is set.
import { ok } from 'node:assert'
import { pathToFileURL } from 'node:url'
import rehypeParse from 'rehype-parse'
import rehypeStringify from 'rehype-stringify'
import { unified } from 'unified'
import { pages } from './files.mjs'

const processor = unified().use(rehypeParse).use(rehypeStringify)
if (process.env.WITH_PLUGIN) {
  const { default: config } = await import(pathToFileURL('parselet.config.mjs'))
  processor.use((await import('../../../dist/bundle/rehype.js')).default, config)
}
let pagesWithData = 0
for (const page of pages()) pagesWithData += Object.keys(processor.processSync(page).data.parselet?.data ?? {}).length
ok(pagesWithData > 0 || !process.env.WITH_PLUGIN)
