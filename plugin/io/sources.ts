// Finds the file that a generator made a page from. It goes by names and by words, and so knows no generator's rules.
import { join } from 'node:path'
import type { SourceFile } from '../html/source-map.ts'
import { groupBy } from '../model/collections.ts'
import { memoised, once } from '../model/lazy.ts'
import { Message } from '../model/message.ts'
import { isInside, pathFrom, shownPath } from './files.ts'
import { isDraft } from './folder.ts'
import { outputFoldersOf } from './generators.ts'
import { splitFrontMatter } from './page-file.ts'
import { readPageText } from './text.ts'
import { filesIn } from './walk.ts'

/** A file that a page can be made from. */
export interface PageSource extends SourceFile {
  readonly matter: Readonly<Record<string, unknown>>
  /** What is below the front matter. */
  readonly body: string
  /** The steps of its path that a URL may have too: `2024-05-01-Open-Day.ja.md` gives 2024, 05, 01, openday, ja. */
  readonly steps: readonly string[]
  /** What the last step of its URL may be. */
  readonly names: readonly string[]
  /** The steps of the URL that its front matter gives it, joined. */
  readonly address: string | undefined
}

const SOURCE_FILES = '**/*.{md,markdown,mdx,html,htm,astro,liquid,njk}'
const NOT_SOURCES = ['vendor/bundle/**', '_site/**', 'archetypes/**', 'themes/*/exampleSite/**']
const PART_FOLDER = /^(?:src\/|themes\/[^/]+\/)?(?:_layouts|_includes|layouts|components)\//
/** The folders whose files a generator puts at the root of the site. */
const ROOT_FOLDER = /^(?:src\/)?(?:(?:content|_?pages|docs|static|public)\/)?/
/** A date, a name and a language, as in `2024-05-01-open-day.ja.md`. */
const FILE_NAME = /^(?:(\d{4}-\d\d?-\d\d?)-)?(.*?)(?:\.([a-z]{2}(?:-\w+)?))?\.\w+$/i
const INDEX = /^(?:_?index|readme)$/i
const ANY_FRONT_MATTER = /^(---|\+\+\+)[\s\S]*?\n\1[^\n]*\n?/
/** Tags, template tags, comments, character references and the addresses of Markdown links. */
const NOT_PRINTED = /<!--[\s\S]*?(?:-->|$)|<[^<>]*>|\{[^{}]*\}|&#?\w+;|\]\([^()]*\)/g

/** A page with a source's name must have this share of its word pairs. Conditions and loops may drop the others. */
const SHARE_WITH_NAME = 0.5
/** A page with another name must have nearly all of them, and the source must not be too short to tell. */
const SHARE_WITHOUT_NAME = 0.8
const FEWEST_PAIRS_WITHOUT_NAME = 4

/** The sources of one project. */
export class Sources {
  /** The layouts, includes and components, any of which a page may use. */
  readonly parts: () => SourceFile[]
  readonly #byName: ReadonlyMap<string, readonly { readonly source: PageSource }[]>
  /** The sources that no URL leads to: one whose permalink is a number, or one that is a section of another page. */
  readonly #strays: readonly PageSource[]
  /** For each source that fits some URL, its distance from the one that it fits best. */
  readonly #nearest = new Map<PageSource, number>()
  readonly #annotatedStrays = once(() => this.#strays.filter(({ body }) => /parselet/i.test(body)))
  readonly #pairsOf = memoised(({ body }: PageSource) => wordPairsOf(body))

  /** `urls` are those of all the pages in `output`. */
  constructor(project: string, output: string, urls: readonly string[]) {
    const outputs = [...outputFoldersOf(project), ...(isInside(project, output) ? [pathFrom(project, output)] : [])]
    const ignore = [...NOT_SOURCES, ...outputs.map((folder) => `${folder}/**`)]
    const paths = filesIn(project, [SOURCE_FILES], ignore)
    const read = (path: string): SourceFile => {
      const file = shownPath(join(project, path))
      return { file, text: readPageText(file).text }
    }
    this.parts = once(() => paths.filter((path) => PART_FOLDER.test(path)).map(read))
    const sources = paths.filter((path) => !PART_FOLDER.test(path)).map((path) => pageSource(path, read(path)))
    const named = sources.flatMap((source) => source.names.map((name) => ({ name, source })))
    this.#byName = groupBy(named, ({ name }) => name)
    const placed = new Set<PageSource>()
    for (const steps of urls.map(stepsOf)) {
      const fitting = this.#namedBy(steps).filter((source) => fitsAddress(source, steps))
      const least = Math.min(...fitting.map((source) => distanceOf(source, steps)))
      for (const source of fitting) {
        const distance = distanceOf(source, steps)
        this.#nearest.set(source, Math.min(distance, this.#nearest.get(source) ?? Infinity))
        if (distance === least) placed.add(source)
      }
      if (fitting.length === 0 && steps.length > 0) for (const source of this.#namedBy(steps)) placed.add(source)
    }
    this.#strays = sources.filter((source) => !placed.has(source) && !isDraft(source.matter))
  }

  /** The page's own source, if it has one, and then the annotated sources that are sections of it. */
  sourcesOf(url: string, html: string): PageSource[] {
    const printed = once(() => wordPairsOf(html))
    const own = this.#ownSource(url, printed)
    const sections = this.#annotatedStrays().filter((source) => source !== own && this.#isPrinted(source, printed()))
    return own ? [own, ...sections] : sections
  }

  /** There is none for a page that the generator made up, such as the list of a tag. */
  #ownSource(url: string, printed: () => ReadonlySet<string>): PageSource | undefined {
    const steps = stepsOf(url)
    // A source that has a page of its own is not the source of another, such as a home page which repeats it.
    const candidates = this.#namedBy(steps).filter((source) => {
      const nearest = this.#nearest.get(source)
      return nearest === undefined || (fitsAddress(source, steps) && distanceOf(source, steps) === nearest)
    })
    const fitting = candidates.filter((source) => fitsAddress(source, steps))
    if (fitting.length === 1) return fitting[0]
    const shareOf = (source: PageSource): number => this.#shareOf(source, printed()) ?? Number(fitting.includes(source))
    const best = (sources: readonly PageSource[], least: number): PageSource | undefined =>
      sources
        .map((source) => ({ source, share: shareOf(source), distance: distanceOf(source, steps) }))
        .filter(({ share }) => share >= least)
        .sort((a, b) => a.distance - b.distance || b.share - a.share)[0]?.source
    const named = best(fitting, SHARE_WITH_NAME) ?? best(candidates, SHARE_WITH_NAME) ?? best(fitting, 0)
    return (
      named ??
      best(
        this.#strays.filter((source) => this.#isPrinted(source, printed())),
        0,
      )
    )
  }

  #isPrinted(source: PageSource, printed: ReadonlySet<string>): boolean {
    const isTelling = this.#pairsOf(source).size >= FEWEST_PAIRS_WITHOUT_NAME
    return isTelling && (this.#shareOf(source, printed) ?? 0) >= SHARE_WITHOUT_NAME
  }

  /** The share of a source's word pairs that a page has. It is undefined for a source without words. */
  #shareOf(source: PageSource, printed: ReadonlySet<string>): number | undefined {
    const pairs = [...this.#pairsOf(source)]
    return pairs.length === 0 ? undefined : pairs.filter((pair) => printed.has(pair)).length / pairs.length
  }

  #namedBy(steps: readonly string[]): PageSource[] {
    return (this.#byName.get(steps.at(-1) ?? '') ?? []).map(({ source }) => source)
  }
}

/** The front matter and the body of a source. The generator has accepted it, so front matter that is code is no error. */
export function splitSource({ file, text }: SourceFile): Pick<PageSource, 'matter' | 'body'> {
  try {
    const { data, body } = splitFrontMatter(text, file)
    return { matter: data, body }
  } catch (error) {
    if (!(error instanceof Message)) throw error
    return { matter: {}, body: text.replace(ANY_FRONT_MATTER, '') }
  }
}

function pageSource(path: string, source: SourceFile): PageSource {
  const { matter, body } = splitSource(source)
  const folders = path.replace(ROOT_FOLDER, '').split('/').map(stepOf)
  const [, date, stem = '', language = ''] = FILE_NAME.exec(path.slice(path.lastIndexOf('/') + 1)) ?? []
  const isIndex = INDEX.test(stem)
  const own = [...folders.slice(0, -1), ...(date?.split('-') ?? []), ...(isIndex ? [] : [stepOf(stem)])]
  const given = [matter.permalink, matter.url].find((value) => typeof value === 'string' && value.startsWith('/'))
  const address = given === undefined ? undefined : stepsOf(String(given))
  const slugs = [matter.slug, matter.title].flatMap((value) =>
    typeof value === 'string' ? stepsOf(value).slice(-1) : [],
  )
  const names = [
    own.at(-1) ?? '',
    ...slugs,
    ...(isIndex ? ['', stepOf(language)] : []),
    address ? (address.at(-1) ?? '') : (own.at(-1) ?? ''),
  ]
  const steps = language ? [...own, stepOf(language)] : own
  return { ...source, matter, body, steps, names: [...new Set(names)], address: address?.join('/') }
}

/** Generators change the case and the punctuation of a name: `Open Day` and `open-day` both give `openday`. */
const stepOf = (name: string): string =>
  name
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')

const stepsOf = (url: string): string[] =>
  url
    .replace(/(?:\/index)?\.[sx]?html?$/i, '')
    .split('/')
    .map(stepOf)
    .filter(Boolean)

/** Whether a source's front matter gives a URL, or else its path has every step of it. */
function fitsAddress(source: PageSource, steps: readonly string[]): boolean {
  if (source.address !== undefined) return source.address === steps.join('/')
  // The home page has no step to compare. Its source has none either, or only a language.
  if (steps.length === 0) return source.steps.every((step) => step.length === 2) && !/readme\.\w+$/i.test(source.file)
  return steps.every((step) => source.steps.includes(step))
}

/** How far a source's path is from a URL: the steps that only the path has, and 1 if their lengths differ. */
const distanceOf = ({ address, steps: own }: PageSource, steps: readonly string[]): number =>
  address === steps.join('/')
    ? -1
    : own.filter((step) => !steps.includes(step)).length + Number(own.length !== steps.length)

function wordPairsOf(text: string): Set<string> {
  const words = text.replace(NOT_PRINTED, ' ').match(/[\p{L}\p{N}]+/gu) ?? []
  return new Set(words.slice(1).map((word, index) => `${words[index]} ${word}`))
}
