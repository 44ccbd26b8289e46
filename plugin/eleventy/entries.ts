import { shownPath } from '../io/paths.ts'
import type { Data } from './api.ts'
import { isHtmlPath } from './copies.ts'
import { layoutsOf, type TemplatePage } from './internals.ts'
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

type Texts = Pick<Entry, 'body' | 'parts'>

export const isHtmlOutput = ({ page }: Data): boolean =>
  page.outputPath ? isHtmlPath(page.outputPath) : page.outputFileExtension === 'html'

/** Describes the pages of one build. */
export class Entries {
  private readonly texts = new Map<string, Texts>()
  private readonly files: TemplateFiles

  constructor(files: TemplateFiles) {
    this.files = files
  }

  async of(pages: readonly TemplatePage[]): Promise<Entry[]> {
    const entries: Entry[] = []
    for (const page of pages) {
      const key = `${page.data.page.inputPath}\n${page.data.layout}`
      const texts = this.texts.get(key) ?? (await textsOf(page, this.files))
      this.texts.set(key, texts)
      entries.push(entryOf(page, texts))
    }
    return entries
  }
}

async function textsOf(page: TemplatePage, files: TemplateFiles): Promise<Texts> {
  const { inputPath, rawInput } = page.data.page
  const body = typeof rawInput === 'string' ? { file: shownPath(inputPath), text: rawInput } : readTemplate(inputPath)
  return { body, parts: files.partsOf(body, await layoutsOf(page)) }
}

function entryOf({ template, data }: TemplatePage, { body, parts }: Texts): Entry {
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
