// Reads files, and decodes a page's bytes as a browser does.
import { isAscii, isUtf8 } from 'node:buffer'
import { readFileSync, statSync } from 'node:fs'
import type { SnifferOptions } from 'encoding-sniffer'
import { placesIn } from '../html/rendering.ts'
import { lazyPackage } from '../model/lazy.ts'
import { limits } from '../model/limits.ts'
import { Message } from '../model/message.ts'
import { NOWHERE } from '../model/origin.ts'
import { attempt } from './files.ts'

const sniffer = lazyPackage<typeof import('encoding-sniffer')>('encoding-sniffer')

export interface Decoded {
  /** Without the byte order mark. */
  readonly text: string
  /** Set when the bytes are not in the encoding that the file declares, so that `text` is partly garbage. */
  readonly problem: Message | undefined
  /** Set when the file is UTF-8 but declares another encoding. `text` is right all the same. */
  readonly warning?: Message
}

// In these files a `<meta>` is an example or output, and only a byte order mark declares anything.
const NOT_HTML = /\.(?:md|markdown|xq|rnc|json)$/i
const LONGEST_BOM = 3
const WIDEST_CHARACTER = 3
// The standard looks at 1024 bytes first, but browsers still obey a `<meta>` that comes after a long comment.
const LONGEST_HEAD = 8192
// UTF-16 and ISO-2022-JP pass for UTF-8, with these in them.
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what gives the encoding away
const MISREAD = /^.?\0|\x1b\$[@B]/s
const OTHER_ENCODING = /(?:charset|encoding)\s*=\s*["']?\s*(?!utf-?8)([\w-]+)/i

const sniffing = (bytes: Buffer, file: string): SnifferOptions => ({
  defaultEncoding: 'UTF-8',
  maxBytes: NOT_HTML.test(file) ? LONGEST_BOM : declarationsEnd(bytes),
})

/** The library reads on to its limit whatever it has found, which would take a sixth of a check's time. */
function declarationsEnd(bytes: Buffer): number {
  const head = bytes.toString('latin1', 0, LONGEST_HEAD).toLowerCase()
  return head.indexOf('>', head.lastIndexOf('charset')) + 1 || LONGEST_HEAD
}

const declaredEncoding = (bytes: Buffer, file: string): string => sniffer().getEncoding(bytes, sniffing(bytes, file))

/** Text in another encoding is almost never valid UTF-8 by chance, unless it is all ASCII. */
const isPlainlyUtf8 = (bytes: Buffer): boolean => !isAscii(bytes) && isUtf8(bytes)

/** The WHATWG name of a file's encoding: `UTF-8` if its bytes show that, else what it declares, else `UTF-8`. */
export const encodingOf = (bytes: Buffer, file: string): string =>
  isPlainlyUtf8(bytes) ? 'UTF-8' : declaredEncoding(bytes, file)

/** An editor saved the file as UTF-8, and left the old `<meta>` in it. */
function withStaleDeclaration(text: string, { index, 0: written, 1: name }: RegExpExecArray, file: string): Decoded {
  const warning = new Message({
    rule: 'encoding',
    severity: 'warning',
    reason: `The file is UTF-8, and is read so, but it declares ${name}`,
    at: placesIn(file, text)({ start: index, end: index + written.length }, false),
    note: 'The declaration is wrong, and a browser that obeys it garbles the page. Write <meta charset="utf-8">.',
  })
  return { text, problem: undefined, warning }
}

/** Turns a file's bytes into text. `file` is the path as the user would type it. */
export function decode(bytes: Buffer, file: string): Decoded {
  const asUtf8 = isUtf8(bytes) ? bytes.toString().replace(/^\ufeff/, '') : undefined
  const declaration = asUtf8 === undefined ? null : OTHER_ENCODING.exec(asUtf8.slice(0, LONGEST_HEAD))
  const isDeclaredOther = declaration !== null && declaredEncoding(bytes, file) !== 'UTF-8'
  if (isDeclaredOther && !isAscii(bytes)) return withStaleDeclaration(asUtf8 as string, declaration, file)
  const isRead = asUtf8 !== undefined && !isDeclaredOther
  const text = isRead ? asUtf8 : sniffer().decodeBuffer(bytes, sniffing(bytes, file))
  // In valid UTF-8, a replacement character is one that the author wrote.
  const replaced = isRead ? -1 : text.indexOf('\ufffd')
  const start = replaced >= 0 ? replaced : firstControl(text)
  if (start < 0) return { text, problem: undefined }
  const problem = new Message({
    rule: 'encoding',
    reason: `Expected text in ${encodingOf(bytes, file)}, not bytes of another encoding`,
    at: placesIn(file, text)({ start, end: start + 1 }, false),
    note: NOT_HTML.test(file)
      ? 'Save the file as UTF-8.'
      : 'Declare the encoding at the top of the page, as in <meta charset="Shift_JIS">, or save it as UTF-8.',
  })
  return { text, problem }
}

function firstControl(text: string): number {
  return text.includes('\x1b') || text.lastIndexOf('\0', 1) >= 0 ? text.search(MISREAD) : -1
}

/** `file` is the path as the user would type it. */
export const readBytes = (path: string, file = path): Buffer => attempt(`read ${file}`, () => readFileSync(path))

/** Throws a `Message`, without reading it, for a file that would be too large a page in any encoding. */
export function readPageBytes(file: string): Buffer {
  const { size } = attempt(`read ${file}`, () => statSync(file))
  if (size <= limits.pageCharacters * WIDEST_CHARACTER) return readBytes(file)
  throw new Message({
    rule: 'limit',
    reason: `Expected a page of at most ${limits.pageCharacters} characters, not one of ${size} bytes`,
    at: placesIn(file, '')(NOWHERE, false),
  })
}

/** A page's file, decoded, unless `texts` has a text to take in its place. */
export function readPageText(file: string, texts?: ReadonlyMap<string, string>): Decoded {
  const text = texts?.get(file)
  return text === undefined ? decode(readPageBytes(file), file) : { text, problem: undefined }
}

/** A file's text, decoded as it declares. Throws a `Message` if it does not decode, a `UsageError` if it cannot be read. */
export function readText(path: string, file = path): string {
  const { text, problem } = decode(readBytes(path, file), file)
  if (problem) throw problem
  return text
}
