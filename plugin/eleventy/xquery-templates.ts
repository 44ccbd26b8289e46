import { shownPath } from '../io/paths.ts'
import { once } from '../model/lazy.ts'
import { xqueryWarnings } from '../query/mistakes.ts'
import type { Question } from './answers.ts'
import type { Data, EleventyConfig } from './api.ts'
import { isHtmlOutput } from './entries.ts'
import { type ExtensionMap, renderLiquid } from './internals.ts'
import { readTemplate } from './template-files.ts'

/** Adds `.xq` templates. Their bodies are XQuery; a permalink or computed value in their front matter is Liquid. */
export function addXQueryTemplates(config: EleventyConfig, ask: (question: Question) => unknown[]): void {
  let extensions: ExtensionMap
  config.on('eleventy.extensionmap', (map: ExtensionMap) => {
    extensions = map
  })
  config.addTemplateFormats('xq')
  config.addExtension('xq', {
    // A cached body would keep its first line when only the front matter grows.
    compileOptions: { permalink: true, cache: false },
    compile: (text: string, path: string) => {
      const source = once(() => ({ text, file: shownPath(path), firstLine: firstLineOf(text, path) }))
      return (data: Data) => {
        if (!isBody(text, path, data)) return renderLiquid(extensions, text, path, data)
        const answer: Question['answer'] = (snapshot) => {
          const result = snapshot.xquery(source(), data)
          return [isHtmlOutput(data) ? result.html() : result.text()]
        }
        const warnings: Question['warnings'] = (snapshot) => xqueryWarnings(snapshot, source())
        return ask({ name: shownPath(path), answer, warnings, place: () => shownPath(path) }).join('')
      }
    },
  })
}

/** Eleventy hands a page's body, a layout's body and front matter values to the same function. */
function isBody(text: string, path: string, { page }: Partial<Data>): boolean {
  return text === page?.rawInput || (Boolean(page?.inputPath) && page?.inputPath !== path)
}

function firstLineOf(body: string, path: string): number {
  const { text } = readTemplate(path)
  return text.endsWith(body) ? text.slice(0, text.length - body.length).split('\n').length : 1
}
