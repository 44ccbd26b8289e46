import { placesIn } from '../html/rendering.ts'
import { lazyPackage } from '../model/lazy.ts'
import { Message } from '../model/message.ts'

const grayMatter = lazyPackage<typeof import('gray-matter')>('gray-matter')

export interface Split {
  readonly data: Readonly<Record<string, unknown>>
  /** The end of the text, from just below the front matter. */
  readonly body: string
}

/** What js-yaml adds to its errors. */
interface YamlError extends Error {
  readonly reason?: string
  readonly mark?: { readonly position: number }
}

const FENCE = '---'

function refuseCode(): never {
  throw new Error('only Eleventy runs JavaScript there')
}

/** Throws a `Message` if the front matter cannot be read. */
export function splitFrontMatter(text: string, file: string): Split {
  if (!text.startsWith(FENCE)) return { data: {}, body: text }
  try {
    const { data, content } = grayMatter()(text, { engines: { javascript: refuseCode } })
    return { data: data ?? {}, body: content }
  } catch (error) {
    const { reason, message, mark } = error as YamlError
    const start = mark ? FENCE.length + mark.position : 0
    throw new Message({
      rule: 'front-matter',
      reason: `Expected YAML or JSON front matter: ${reason ?? message}`,
      at: placesIn(file, text)({ start, end: start }, false),
    })
  }
}
