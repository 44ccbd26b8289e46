// Builds a folder that was read: its XML, the pages of its `.xq` files, its `outputs` and its listings.
import { resolve } from 'node:path'
import { isMarkdown } from '../html/markdown.ts'
import { urlOfPath } from '../html/url.ts'
import { lazyPackage, once } from '../model/lazy.ts'
import { Message } from '../model/message.ts'
import { Publisher } from '../publish/index.ts'
import { mayHaveListings } from '../publish/options.ts'
import type { Snapshot } from '../query/snapshot.ts'
import type { Config } from '../site/config.ts'
import type { ListingFile } from './folder.ts'
import { isXmlPath, type Output, replacePage, replaceXml, writeOutputs, xmlOutputs } from './outputs.ts'
import type { FolderSite } from './site.ts'
import { renderQueries } from './standalone.ts'
import { decode, encodingOf, readBytes } from './text.ts'

const iconv = lazyPackage<typeof import('iconv-lite').default>('iconv-lite')

export interface BuildOptions {
  /** Where to write. By default, among the pages. */
  readonly out?: string | undefined
  /** The folder is a generator's output, so it has no `.xq` files, and nobody edits it by hand. */
  readonly isGenerated?: boolean | undefined
}

/** What makes the listings and outputs of a site. `basePath` is undefined if the host does not know it. */
export const publisherOf = (snapshot: Snapshot, { origin, outputs, timeZone }: Config, basePath?: string): Publisher =>
  new Publisher(snapshot, { origin, outputs, timeZone, basePath })

/** Writes all that a build makes, and gives what went wrong. It does not check the site. */
export function buildFolder(
  folder: string,
  opened: FolderSite,
  { out = folder, isGenerated }: BuildOptions,
): Message[] {
  const { site, paths, listings, basePath } = opened
  const publisher = once(() => publisherOf(site.snapshot(), site.config, basePath))
  const rendered = isGenerated ? { outputs: [], messages: [] } : renderQueries(folder, site)
  const published = site.config.outputs ? publisher().outputs() : { files: [], messages: [] }
  const messages = [...rendered.messages, ...published.messages]

  const merged = rendered.outputs.map(([path, content]): Output => {
    const text = String(content)
    if (!/\.html?$/i.test(path) || !mayHaveListings(text)) return [path, content]
    const filled = publisher().fill({ url: urlOfPath(path), file: path, text })
    messages.push(...filled.messages)
    return [path, filled.text]
  })
  const isInPlace = resolve(out) === resolve(folder)
  const pages = listings.flatMap((listing): Output[] => {
    const filled = fill(listing, publisher())
    messages.push(...filled.messages)
    const before = readBytes(listing.file)
    const after = withText(before, listing.file, filled.text)
    if (after instanceof Message) messages.push(after)
    return after instanceof Message || (isInPlace && after.equals(before)) ? [] : [[listing.path, after]]
  })

  const xml = site.config.xml === false ? [] : xmlOutputs(site.pages, ({ url }) => paths.get(url))
  const outputs = [...(isGenerated ? [] : xml), ...merged, ...published.files, ...(isInPlace ? [] : pages)]
  // A slip in a query must not take the pages that it made off the site.
  const hasFailed = messages.some(({ fatal }) => fatal)
  const keep = (path: string): boolean => hasFailed && !isXmlPath(path)
  return [
    ...messages,
    ...(isGenerated ? replaceXml(out, xml) : []),
    ...writeOutputs(out, outputs, { keep, isGenerated }),
    ...(isInPlace ? pages.flatMap((page) => replacePage(folder, page)) : []),
  ]
}

/** What a build would say of the listings, such as that one names no query. Nothing is written. */
export function listingMessages({ site, listings, basePath }: FolderSite): Message[] {
  const publisher = publisherOf(site.snapshot(), site.config, basePath)
  return listings.flatMap((listing) => fill(listing, publisher).messages)
}

const fill = (listing: ListingFile, publisher: Publisher): ReturnType<Publisher['fill']> =>
  publisher.fill({ ...listing, isMarkdown: isMarkdown(listing.file) })

/** A file's bytes with another text, in the file's own encoding. What is above and below the change stays byte for byte. */
function withText(bytes: Buffer, file: string, text: string): Buffer | Message {
  const old = decode(bytes, file).text
  const encoding = encodingOf(bytes, file)
  const encode = (part: string): Buffer => iconv().encode(part, encoding)
  const [start, fromEnd] = sharedEnds(old, text)
  // Shift_JIS has no `é`, for example, so the page gets `&#233;`.
  const fitted = (character: string): string =>
    iconv().decode(encode(character), encoding) === character ? character : `&#${character.codePointAt(0)};`
  const changed = text.slice(start, text.length - fromEnd)
  const middle = encoding.startsWith('UTF') ? changed : changed.replace(/\P{ASCII}/gu, fitted)
  // Counting from the end leaves a byte order mark alone.
  const head = bytes.subarray(0, bytes.length - encode(old.slice(start)).length)
  const tail = bytes.subarray(bytes.length - encode(old.slice(old.length - fromEnd)).length)
  const result = Buffer.concat([head, encode(middle), tail])
  if (decode(result, file).text === text.slice(0, start) + middle + text.slice(text.length - fromEnd)) return result
  return new Message({
    rule: 'listing',
    reason: `Cannot write the listing in ${encoding}. Save the page as UTF-8.`,
    at: file,
  })
}

/** How many characters two texts share at their start and at their end, up to the edge of a tag. */
function sharedEnds(a: string, b: string): [start: number, fromEnd: number] {
  const most = Math.min(a.length, b.length)
  let [start, fromEnd] = [0, 0]
  while (start < most && a[start] === b[start]) start++
  start = a.slice(0, start).lastIndexOf('>') + 1
  while (fromEnd < most - start && a.at(-1 - fromEnd) === b.at(-1 - fromEnd)) fromEnd++
  const tag = a.indexOf('<', a.length - fromEnd)
  return [start, tag < 0 ? 0 : a.length - tag]
}
