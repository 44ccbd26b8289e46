import { shownPath } from '../io/paths.ts'
import type { Data } from './api.ts'
import { isHtmlPath } from './copies.ts'
import { layoutsOf, type Template, type TemplatePage } from './internals.ts'
import { readTemplate, type TemplateFile, type TemplateFiles } from './template-files.ts'

/** One output of a template, as Parselet sees it. */
export interface Entry extends TemplatePage {
  readonly file: string
  /** A page with `permalink: false` goes by the path of its template. */
  readonly url: string
  readonly outputPath: string | undefined
  /** It is HTML, and is not left out of the site's data. */
  readonly isRead: boolean
  /** Its template, without front matter. */
  readonly body: TemplateFile
  /** The layouts and includes that it may use. */
  readonly parts: readonly TemplateFile[]
}

export const isHtmlOutput = ({ page }: Data): boolean =>
  page.outputPath ? isHtmlPath(page.outputPath) : page.outputFileExtension === 'html'

/** Describes the pages of one build, each once. */
export class Entries {
  private readonly known = new Map<Template, Entry>()
  private readonly files: TemplateFiles

  constructor(files: TemplateFiles) {
    this.files = files
  }

  async of(pages: readonly TemplatePage[]): Promise<Entry[]> {
    const textsByFile = new Map<string, Pick<Entry, 'body' | 'parts'>>()
    for (const page of pages) {
      if (this.known.has(page.template)) continue
      const key = `${page.data.page.inputPath}\n${page.data.layout}`
      const texts = textsByFile.get(key) ?? (await textsOf(page, this.files))
      textsByFile.set(key, texts)
      this.known.set(page.template, entryOf(page, texts))
    }
    return [...this.known.values()]
  }
}

async function textsOf(page: TemplatePage, files: TemplateFiles): Promise<Pick<Entry, 'body' | 'parts'>> {
  const { inputPath, rawInput } = page.data.page
  const body = typeof rawInput === 'string' ? { file: shownPath(inputPath), text: rawInput } : readTemplate(inputPath)
  return { body, parts: files.partsOf(body, await layoutsOf(page)) }
}

function entryOf({ template, data }: TemplatePage, { body, parts }: Pick<Entry, 'body' | 'parts'>): Entry {
  const { url, outputPath, filePathStem } = data.page
  const isDraft = !outputPath && Boolean(data.draft)
  const number = data.pagination?.pageNumber
  return {
    template,
    data,
    body,
    parts,
    file: body.file,
    url: url || `${filePathStem}${number ? `#${number}` : ''}`,
    outputPath: outputPath || undefined,
    isRead: isHtmlOutput(data) && !isDraft && data.parselet !== false,
  }
}
