import { once } from '../model/lazy.ts'
import { NOWHERE, type Place, type Range, type Rendering } from '../model/origin.ts'
import { firstIndex } from '../model/search.ts'
import { placesIn } from './rendering.ts'
import { holdersOf } from './source-map/holders.ts'
import { type Run, runsOf } from './source-map/runs.ts'
import { Source, type SourceFile } from './source-map/source.ts'
import { keyOf, type Token, tokensOf, withTightLists } from './source-map/tokens.ts'

export type { SourceFile }

export interface BuiltPage extends Omit<Rendering, 'locate'> {
  /** The page's own file first, then the layouts and includes that it may use. Called only once a place is wanted. */
  readonly sources: () => readonly SourceFile[]
}

/** A page made by templates or Markdown. No engine keeps positions, so they come from aligning it with its sources. */
export function builtRendering({ url, file, html, sources }: BuiltPage): Rendering {
  const map = once(() => new SourceMap(html, sources()))
  return { url, file, html, locate: (range) => map().locate(range) ?? placesIn(file, '')(NOWHERE, false) }
}

/** One of the page's tokens as a source has it. */
interface Written {
  readonly run: Run
  readonly index: number
  readonly token: Token
}

class SourceMap {
  readonly #html: string
  readonly #tokens: readonly Token[]
  readonly #runs: readonly (Run | undefined)[]
  readonly #holders: readonly (number | undefined)[]

  constructor(html: string, files: readonly SourceFile[]) {
    const sources = files.map((file) => new Source(file))
    this.#html = html
    this.#tokens = withTightLists(tokensOf(html))
    this.#runs = runsOf(this.#tokens.map(keyOf), sources)
    this.#holders = holdersOf(this.#tokens, (index) => this.#runs[index] !== undefined)
  }

  locate(range: Range): Place | undefined {
    const tokens = this.#tokens
    const first = firstIndex(0, tokens.length, (index) => (tokens[index] as Token).end > range.start)
    const last = firstIndex(first, tokens.length, (index) => (tokens[index] as Token).start >= range.end) - 1
    // A range without tokens, such as an image, goes by the token before it.
    const lead = last < first ? Math.max(0, first - 1) : first
    const head = this.#written(lead)
    if (!head) {
      const holder = this.#written(this.#holders[lead] ?? -1)
      return holder?.run.source.place(holder.token, false)
    }
    const tail = this.#written(Math.max(lead, last))
    const { source } = head.run
    const isSure = tail?.run === head.run && isCertain(head) && isCertain(tail)
    const start = head.token.start + range.start - (tokens[lead] as Token).start
    if (start >= 0 && source.text.startsWith(this.#html.slice(range.start, range.end), start)) {
      return source.place({ start, end: start + range.end - range.start }, isSure)
    }
    const { end } = tail?.run.source === source && tail.index >= head.index ? tail.token : head.token
    const isBlock = head.token.kind === 'open' && tail?.token.kind === 'close' && tokens[lead]?.start === range.start
    return source.place({ start: head.token.start, end }, isSure && source.isMarkdown && isBlock)
  }

  #written(at: number): Written | undefined {
    const run = this.#runs[at]
    return run && { run, index: at + run.shift, token: run.source.tokens[at + run.shift] as Token }
  }
}

/** An entry may read like another; a whole piece or block that is found once does not. */
const isCertain = ({ run, index }: Written): boolean =>
  !run.isDoubtful && run.source.covers(run, run.source.blockAt(index))
