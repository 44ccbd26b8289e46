// The ways to write a missing record at its place, best first. The proof decides between them.
import { extname } from 'node:path'
import { parseNodes } from '../../html/parse.ts'
import { Scope } from '../../html/scope.ts'
import { resolveUrl } from '../../html/url.ts'
import { groupBy } from '../../model/collections.ts'
import { quote } from '../../model/wording.ts'
import { scanPage } from '../links/scan.ts'
import { namesOf } from '../options.ts'
import { copiedEntry, itemContents, type MissingRecord, rowContents } from './content.ts'
import { Obstacle } from './gaps.ts'
import { type Entry, writtenFields } from './layout.ts'
import { movedNodes, type Nodes, written, writtenItem } from './markup.ts'
import { NUMBER, type Numbering } from './position.ts'
import type { Section } from './sections.ts'
import type { Contents, Slot, Target } from './slot.ts'

/** One way to write an entry. */
export interface Wording {
  readonly contents: Contents
  /** What a reader should then see. */
  readonly text: string
  /** For contents that are copied as they were typed: where their links should lead. */
  readonly links?: readonly string[]
  /** For contents with template tags, which only the generator can fill in: what the proof reads in their place. */
  readonly standIn?: Contents
}

/** Where an entry goes. */
export interface Placement {
  /** The section that it joins, or that its new section is copied from. */
  readonly section: Section
  readonly slot: Slot
  /** The index of the entry that it goes before. */
  readonly index: number
  readonly numbering: Numbering | undefined
}

const MOST_MODELS = 20
/** Tags that give the same on every page: `{{ site.baseurl }}`, `{{ '/a' | url }}`, `{% link a %}`, `{{< ref "/a" >}}`. */
const SITE_WIDE_TAG =
  /^(?!.*\bpage\.)\{(?:\{-?\s*(?:site\.|["'])|%-?\s*(?:link|post_url)\s|\{[<%]\s*(?:rel)?ref\s+"\/)/s
/** `[slides][1]` and `[^1]` need a definition elsewhere in their own file. */
const REFERENCE = /\]\[|\[\^/

/** The ways to write a record at a place, best first. Throws an `Obstacle` if there is none. */
export function wordingsOf(missing: MissingRecord, placement: Placement, target: Target): Wording[] {
  const { slot } = placement
  const typed = asTyped(missing, slot, target)
  const obstacle = templateObstacle(missing)
  if (obstacle) {
    // What a tag gave today may be wrong tomorrow, as when the site moves. So the tags are copied, or nothing is.
    if (!typed || !isTemplateLike(target, missing.typed.file)) throw obstacle
    return [withStandIn(typed, missing, target)]
  }
  const write = slot.model?.element.tagName === 'tr' ? written : writtenItem
  const rewritten = contentsOf(missing, placement, target).flatMap((cells) => {
    const text = cells.map((cell) => Scope.of(cell).value).join(' ')
    return slot.syntaxes.map((syntax) => ({ text, contents: cells.map((cell) => write(cell, syntax)) }))
  })
  // Markdown is best copied as it was typed, with its author's own marks and line breaks.
  const isPlainMarkdown = typed && missing.typed.isMarkdown && !/\{[{%#]/.test(typed.contents.join())
  const all = isPlainMarkdown ? [typed, ...rewritten] : rewritten
  return Array.from(groupBy(all, ({ contents }) => contents.join('\n')).values(), (alike) => alike.at(-1) as Wording)
}

/** If an entry was typed with template tags, the obstacle to give when it cannot be copied. */
export function templateObstacle({ typed, isAlike }: MissingRecord): Obstacle | undefined {
  const [tag] = isAlike ? typed.templateTags : []
  return tag
    ? new Obstacle(`its template syntax ${quote(tag)} may give something else there. Copy it by hand`)
    : undefined
}

/** Whether the engine that fills in `file` fills in the target too. Jekyll only copies HTML that has no front matter. */
const isTemplateLike = ({ page, text }: Target, file: string): boolean =>
  extname(file) === extname(page.rendering.file) && (!file.endsWith('.html') || /^\ufeff?---/.test(text))

/** If the tags give the same on every page, the proof can read what they gave on the entry's own page. */
function withStandIn(wording: Wording, missing: MissingRecord, { page }: Target): Wording {
  const { templateTags, isMarkdown } = missing.typed
  if (!templateTags.every((tag) => SITE_WIDE_TAG.test(tag)) || REFERENCE.test(wording.contents.join())) return wording
  return { ...wording, standIn: [writtenItem(copiedEntry(missing, page), isMarkdown ? 'mixed' : 'html')] }
}

/** An item as its author typed it, if it goes into a list of the same syntax and nothing in it must change. */
function asTyped(missing: MissingRecord, slot: Slot, { page }: Target): Wording | undefined {
  const { entry, record, isAlike, typed } = missing
  const isSameSyntax = typed.isMarkdown === slot.syntaxes.includes('markdown')
  if (!isAlike || typed.content === undefined || !isSameSyntax || slot.model?.element.tagName !== 'li') return undefined
  const html = entry.layout.html.slice(entry.range.start, entry.range.end)
  const own = parseNodes(html).filter((node) => node.type !== 'doctype')
  if (
    /<!--|\{%-?\s*comment/.test(typed.content) ||
    written(own, 'html') !== written(movedNodes(html, record.page.base, page.base), 'html')
  ) {
    return undefined
  }
  return {
    contents: [typed.content.replace(/^(\d+)\\(?=[.)])/, '$1').replace(NUMBER, '')],
    text: Scope.of(copiedEntry(missing, page)).value,
    links: scanPage(html).links.map(({ address }) => resolveUrl(address, record.page.base)),
  }
}

/** What the entry may hold, best first. An item has one content, and a row has one for each cell. */
function contentsOf(missing: MissingRecord, placement: Placement, { layout, page }: Target): Nodes[][] {
  const {
    section: { entries },
    slot,
    index,
    numbering,
  } = placement
  const neighbour = entries[Math.max(0, index - 1)]
  const lacking = (entry: Entry | undefined): string[] =>
    entry ? [...writtenFields(entry).keys()].filter((label) => !missing.fields.has(label)) : []
  let contents: Nodes[][]
  if (slot.model?.element.tagName === 'tr') {
    const rows = rowContents(missing, slot.model, neighbour ? writtenFields(neighbour) : new Map(), layout, page)
    contents = numbering ? rows.map((cells) => cells.with(0, [])) : rows
  } else {
    // The neighbour may have an optional field that the missing lacks.
    const model = [neighbour, ...entries.slice(0, MOST_MODELS)].find((entry) => lacking(entry).length === 0)
    contents = itemContents(missing, model ?? neighbour, page).map((content) => [content])
  }
  if (contents.length > 0) return contents
  throw new Obstacle(
    lacking(neighbour).length > 0
      ? `the list's entries have ${namesOf(lacking(neighbour))}, which this record does not give`
      : "it cannot be written in the form of the list's entries",
  )
}
