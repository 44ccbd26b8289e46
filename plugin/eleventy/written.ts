// What follows once Eleventy has written its pages: the data is held against them, and the XML and outputs join them.
import { existsSync, rmSync } from 'node:fs'
import type { Published } from '../constraints/links/index.ts'
import { urlOfPath } from '../html/url.ts'
import { pathFrom, shownPath } from '../io/files.ts'
import { type Output, replaceXml, writeOutputs, xmlOutputs } from '../io/outputs.ts'
import { readBytes } from '../io/text.ts'
import { servedFilesIn } from '../io/walk.ts'
import { once } from '../model/lazy.ts'
import { Message, UsageError } from '../model/message.ts'
import { placeOf } from '../model/origin.ts'
import type { DataNode } from '../model/page.ts'
import { counted } from '../model/wording.ts'
import type { Snapshot } from '../query/snapshot.ts'
import type { Site } from '../site/site.ts'
import { type HeldPage, heldAgainst, secretFinder } from '../site/withheld.ts'
import type { Build } from './build.ts'
import { isHtmlOutput, isHtmlPath, type OutputPage } from './pages.ts'
import { readTemplate } from './template-scanner.ts'

/** A site as Eleventy wrote it. */
export class WrittenSite {
  readonly #build: Build
  readonly #site: Site
  readonly #folder: string
  readonly #held = once(() => this.#hold())
  readonly #findSecret = once(() => (this.#held().some(withholds) ? secretFinder(this.#held()) : () => undefined))
  /** The data that may be published. */
  readonly #snapshot = once(
    (): Snapshot =>
      this.#held().some(withholds)
        ? this.#site.snapshotOf(this.#held().map(({ page }) => page))
        : this.#site.snapshot(),
  )

  constructor(build: Build) {
    this.#build = build
    this.#site = build.site
    this.#folder = build.inputs.eleventy.directories.output
  }

  /** A page after its transforms. One that an incremental build passed over is as the last build left it. */
  contentOf({ outputPath, data }: OutputPage): string | undefined {
    if (outputPath === undefined) return undefined
    const content = this.#build.written.get(data.page) ?? (existsSync(outputPath) ? readBytes(outputPath) : undefined)
    return content === undefined ? undefined : String(content)
  }

  /** What the link check needs to know. */
  published(): Published {
    const { pages, inputs } = this.#build
    const written = pages.filter(({ outputPath }) => outputPath !== undefined)
    // Other plugins write files too, such as images. Eleventy never deletes a page, so HTML there proves nothing.
    const others = () => servedFilesIn(this.#folder).filter((path) => !isHtmlPath(path))
    const urlsOf = (files: readonly { readonly url: string }[]): string[] => files.map(({ url }) => url)
    const ownUrls = () => written.map(({ outputPath = '' }) => urlOfPath(pathFrom(this.#folder, outputPath)))
    return {
      basePath: inputs.basePath,
      urls: once(
        () =>
          new Set([
            ...urlsOf(written),
            ...ownUrls(),
            ...urlsOf(inputs.allCopies()),
            ...others().map(urlOfPath),
            ...this.#site.outputUrls,
          ]),
      ),
      otherPages: once(() =>
        written
          .filter(({ data }) => isHtmlOutput(data))
          .flatMap((page) => {
            const html = this.contentOf(page)
            return html === undefined ? [] : inputs.sitePages.renderingOf(page, html)
          }),
      ),
    }
  }

  /** A warning for each page whose data is withheld, and an error for each merged page that shows such data. */
  withholdingMessages(removesPages: boolean): Message[] {
    const held = this.#held().filter(withholds)
    if (held.length === 0) return []
    const { pages, scanner, answers } = this.#build
    const merged = answers.holdOn(this.#snapshot()) ? [] : pages.filter((page) => scanner.mayQuery(page))
    const leaks = merged.flatMap((page) => {
      const own = [page.body, ...page.parts].map(({ text }) => text)
      const secret = this.#findSecret()(this.contentOf(page) ?? '', own)
      if (secret && removesPages && page.outputPath) rmSync(page.outputPath, { force: true })
      return secret ? leakMessage(page.url, page.file, secret) : []
    })
    return [...(this.#site.config.xml === false ? [] : held.map(withheldWarning)), ...leaks]
  }

  /** Throws a `UsageError` if the new text of a source file shows what a transform withholds. */
  refuseWithheld(file: string, text: string): void {
    const secret = this.#findSecret()(text, [readTemplate(file).text])
    if (secret) throw new UsageError(`${file} would show what a transform takes out of ${secret.origin.rendering.url}`)
  }

  /** Writes the XML and the outputs, and gives what went wrong. */
  async write(): Promise<Message[]> {
    const { pages, inputs } = this.#build
    const { config } = this.#site
    const paths = new Map([...inputs.copies, ...pages].map(({ url, outputPath }) => [url, outputPath]))
    const xml = xmlOutputs(config.xml === false ? [] : this.#snapshot().pages, ({ url }) => {
      const path = paths.get(url)
      return path && pathFrom(this.#folder, path)
    })
    const { files, messages } = await this.#outputs()
    const copied = once(() => new Set(inputs.allCopies().map(({ url }) => url)))
    const keep = (): boolean => messages.some(({ ruleId }) => ruleId !== 'withheld')
    return [
      ...replaceXml(this.#folder, xml, (path) => copied().has(urlOfPath(path))),
      ...messages,
      ...writeOutputs(this.#folder, files, { isGenerated: true, keep }),
    ]
  }

  async #outputs(): Promise<{ files: Output[]; messages: Message[] }> {
    const { config } = this.#site
    if (!config.outputs) return { files: [], messages: [] }
    const { publisherOf } = await import('../io/build.ts')
    const made = publisherOf(this.#snapshot(), config, this.#build.inputs.basePath).outputs()
    const messages = [...made.messages]
    const files = made.files.filter(([path, text]) => {
      const secret = this.#findSecret()(text)
      if (secret) messages.push(leakMessage(urlOfPath(path), shownPath(`${this.#folder}/${path}`), secret))
      return !secret
    })
    return { files, messages }
  }

  #hold(): HeldPage[] {
    const byUrl = new Map(this.#build.pages.filter(({ isRead }) => isRead).map((page) => [page.url, page]))
    return this.#site.pages.map((page) => {
      const source = page.data.length > 0 ? byUrl.get(page.url) : undefined
      const written = source && this.contentOf(source)
      return written === undefined ? { page, withheld: [] } : heldAgainst(page, written)
    })
  }
}

const withholds = ({ withheld }: HeldPage): boolean => withheld.length > 0

// These messages quote no value, since the log of a build is often public too.
const withheldWarning = ({ page, withheld }: HeldPage): Message =>
  new Message({
    rule: 'withheld',
    severity: 'warning',
    reason: `A transform takes ${counted(withheld.length, 'value')} out of ${page.url}, so its XML and the outputs leave that out too`,
    at: page.rendering.file,
    note: 'If that is meant, set `xml: false`, or give the page `parselet: false`.',
  })

const leakMessage = (url: string, file: string, { label, origin }: DataNode): Message =>
  new Message({
    rule: 'withheld',
    reason: `Expected ${url} not to show the \`${label}\` that a transform takes out of ${origin.rendering.url}, so it is not published`,
    at: file,
    note: 'Leave that page or that field out of the query, or apply the transform to this page too.',
    related: [{ label: 'it is from here', place: { ...placeOf(origin), excerpt: '' } }],
  })
