// The labelled pages, as the lines that `#publication` sees.
//
// `pages.json` points at public pages, and holds model-made labels but none of their text. A page's `labels` have four
// characters for each line: what the line does, and three characters of a hash of its letters. The hash finds the
// line again if a later version reads the page a little differently.

import { createHash } from 'node:crypto'
import { linesIn } from '../../../dist/components/heuristic/publications/lines.js'
import { contextsIn } from '../../../dist/extract/context.js'
import { revealBoxes } from '../../../dist/html/hidden.js'
import { parsePage } from '../../../dist/html/parse.js'
import { Scope } from '../../../dist/html/scope.js'
import { selectAll } from '../../../dist/html/select.js'
import { pageOfFile } from '../../../dist/io/page-file.js'
import { decode } from '../../../dist/io/text.js'

/** `W` begins a work, `O` another entry, and `U` an entry that may be either. `c` continues one, and `H` is a heading. */
export const STEPS = { W: 'begin', O: 'begin', U: 'begin', c: 'continue', H: 'heading' }

const LOOK_AHEAD = 30

export const lettersOf = (text) => text.replace(/[^\p{L}\p{N}]/gu, '')

export const hashOf = (line) => createHash('sha1').update(lettersOf(line.content.text)).digest('base64url').slice(0, 3)

/** The body of an HTML or Markdown file, with its lines. */
export function readBody(bytes, file) {
  const { rendering, title } = pageOfFile({ file, url: '/', text: decode(bytes, file).text })
  const { tree } = revealBoxes(parsePage(rendering.html))
  const [body] = selectAll('body', tree)
  const scope = Scope.of(body)
  const [heading] = selectAll('title, h1', tree)
  const page = contextsIn(tree, '/', [], { title: heading ? Scope.of(heading).value : title })(body, scope)
  return { scope, page, lines: linesIn(scope, page, []) }
}

/** The label of each line that has one. */
export function labelsOf(lines, labels) {
  const written = labels.match(/.{4}/g) ?? []
  const found = new Map()
  let next = 0
  for (const line of lines) {
    const hash = hashOf(line)
    const at = written.slice(next, next + LOOK_AHEAD).findIndex((label) => label.endsWith(hash))
    if (at < 0) continue
    if (written[next + at][0] in STEPS) found.set(line, written[next + at][0])
    next += at + 1
  }
  return found
}
