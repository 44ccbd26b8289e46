import type { Place, Range } from '../../model/origin.ts'
import type { Page } from '../../model/page.ts'
import type { Layout } from './layout.ts'
import { Obstacle } from './obstacle.ts'

/** A page that is to get entries. */
export interface Target {
  readonly page: Page
  readonly layout: Layout
  /** The text of its source file. */
  readonly text: string
}

/** A range of the page as its own source file has it. */
export interface Source extends Range {
  readonly text: string
  /** What stands before it on its line. */
  readonly lead: string
  readonly lineEnd: string
}

/** Throws an `Obstacle` unless the author typed that very range into the page's own file. */
export function sourceOf(range: Range, target: Target): Source {
  const { rendering } = target.page
  const place = rendering.locate(range)
  const { file, start, exact, excerpt } = place
  if (!exact) throw new Obstacle(`the list is generated (${file}:${start.line}), so add it where its data comes from`)
  if (file !== rendering.file) throw new Obstacle(`the list is written in ${file}, which other pages may share`)
  if (!target.text.startsWith(excerpt, start.offset - start.column + 1)) {
    throw new Obstacle(`${file} does not read as the page was built from it`)
  }
  return sourceAt(place, target)
}

function sourceAt({ start, end, excerpt }: Place, { text }: Target): Source {
  const lineEnd = /\r\n?|\n/g
  lineEnd.lastIndex = start.offset
  return {
    start: start.offset,
    end: end.offset,
    text: text.slice(start.offset, end.offset),
    lead: excerpt.slice(0, start.column - 1),
    // A search that fails starts again from the top.
    lineEnd: (lineEnd.exec(text) ?? lineEnd.exec(text))?.[0] ?? '\n',
  }
}
