// Citation styles, through the CSL processor citeproc-js. Its licence is not ours, so a site installs it itself.

import type { GenericSchema } from 'valibot'
import { kept, lazyPackage, once } from '../model/lazy.ts'
import { UsageError } from '../model/message.ts'
import { kinds } from '../model/options.ts'
import type { CslItem } from './csl.ts'

/** The part of citeproc-js that we use. */
interface Citeproc {
  Engine: new (system: CiteprocSystem, style: string, locale: string) => Engine
  debug(message: string): void
}

interface CiteprocSystem {
  retrieveLocale(tag: string): string | undefined
  retrieveItem(id: string): CslItem | undefined
}

interface Engine {
  updateItems(ids: readonly string[]): void
  makeBibliography(): [unknown, string[]] | false
}

/** Gives the HTML of one reference, or nothing if the style cannot print it. */
type CitationStyle = (item: CslItem) => string | undefined

/** The styles that need no file. */
const STYLE_NAMES: readonly string[] = ['apa', 'ieee', 'vancouver']

/** What a query's `style` may be. */
export const styleKind = (): GenericSchema =>
  kinds.such(
    `${STYLE_NAMES.map((name) => `\`${name}\``).join(', ')} or a \`.csl\` file`,
    (value) => typeof value === 'string' && (STYLE_NAMES.includes(value) || value.endsWith('.csl')),
  )

const citeprocPackage = lazyPackage<Citeproc>('citeproc')
const cslStyles = lazyPackage<Record<string, string>>('@citation-js/plugin-csl/lib/styles.json')
const cslLocales = lazyPackage<Record<string, string>>('@citation-js/plugin-csl/lib/locales.json')

/** Each entry is formatted alone, so what numbers, sorts or tells apart the entries of a whole list is taken out. */
const ABOUT_THE_WHOLE_LIST =
  /<citation[\s>].*?<\/citation>|<sort>.*?<\/sort>|<(?:text|number)\s[^>]*variable="citation-number"[^>]*\/>|\ssecond-field-align="\w+"/gs
const PLAIN_CITATION = '<citation><layout><text variable="title"/></layout></citation>'

/** citeproc reads tags such as `<i>` in a field. A page's `<` and `>` pass through it as these two noncharacters. */
const [LESS, GREATER] = ['\ufdd0', '\ufdd1']

/** The styles of one site. Each is compiled on first use. */
export class CitationStyles {
  readonly #locale: string
  readonly #files: Readonly<Record<string, string>>
  readonly #styles = new Map<string, CitationStyle>()

  /** `files` has the text of each `.csl` file, by its path as the configuration writes it. */
  constructor(locale: string, files: Readonly<Record<string, string>> = {}) {
    this.#locale = locale
    this.#files = files
  }

  /** Throws a `UsageError` if citeproc is not installed, or if the file is no style. */
  named(name: string): CitationStyle {
    return kept(this.#styles, name, () => {
      const xml = name === 'ieee' ? IEEE_STYLE : STYLE_NAMES.includes(name) ? cslStyles()[name] : this.#files[name]
      if (xml === undefined) throw new UsageError(`Expected the style ${name} in a query of the configuration`)
      return compiled(name, xml, this.#locale)
    })
  }
}

function compiled(name: string, xml: string, locale: string): CitationStyle {
  if (!/<bibliography[\s>]/.test(xml)) {
    const parent = /<link\s(?=[^>]*independent-parent)[^>]*href="([^"]+)"/.exec(xml)?.[1]
    const advice = parent ? `. It only points to ${parent}, so download that style` : ''
    throw new UsageError(`Expected a CSL style with a <bibliography> in ${name}${advice}`)
  }
  const style = xml.replace(ABOUT_THE_WHOLE_LIST, (found) => (found.startsWith('<citation') ? PLAIN_CITATION : ''))
  const citeproc = loadCiteproc()
  const items = new Map<string, CslItem>()
  const system: CiteprocSystem = { retrieveLocale: localeXml, retrieveItem: (id) => items.get(id) }
  const engine = inStyle(name, () => new citeproc.Engine(system, style, localeTag(locale)))
  let count = 0
  return (item) => {
    // The engine remembers an item by its id, so each call uses a new one.
    const id = String(++count)
    const json = JSON.stringify({ ...item, id })
      .replaceAll('<', LESS)
      .replaceAll('>', GREATER)
    items.clear()
    items.set(id, JSON.parse(json))
    const bibliography = inStyle(name, () => {
      engine.updateItems([id])
      return engine.makeBibliography()
    })
    const html = bibliography ? bibliography[1][0] : undefined
    // citeproc puts a comma even after the question mark of a quoted title: “Why Moss?,”
    return html
      ?.replace(/(?<=[?!]),(?=”)/g, '')
      .replaceAll(LESS, '&lt;')
      .replaceAll(GREATER, '&gt;')
  }
}

function loadCiteproc(): Citeproc {
  try {
    // It would print its remarks on a style to standard output, in the middle of a command's result.
    return Object.assign(citeprocPackage(), { debug() {} })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error
    throw new UsageError('Expected citeproc, which a `style` needs: run `npm i citeproc`')
  }
}

/** citeproc throws strings as well as errors, and each means that it cannot follow the style. */
function inStyle<Result>(name: string, run: () => Result): Result {
  try {
    return run()
  } catch (error) {
    throw new UsageError(`Cannot use the style ${name}: ${error instanceof Error ? error.message : String(error)}`)
  }
}

const localeTags = once(() => Object.keys(cslLocales()))

/** The nearest locale that we have the terms of: `de-AT` gives `de-DE`, and `ja` gives `en-US`. */
const localeTag = (tag: string): string => localeTags().find((known) => known.startsWith(tag.slice(0, 2))) ?? 'en-US'

const localeXml = (tag: string): string | undefined => cslLocales()[localeTag(tag)]

/** The reference style of the IEEE, in CSL. It has no number before each entry, since a listing is no numbered list. */
const IEEE_STYLE = `<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
<info><title>IEEE</title><id>parselet-ieee</id></info>
<macro name="date">
  <choose>
    <if variable="issued">
      <date variable="issued" delimiter=" "><date-part name="month" form="short"/><date-part name="year"/></date>
    </if>
  </choose>
</macro>
<macro name="volume">
  <group delimiter=", ">
    <text variable="volume" prefix="vol. "/>
    <text variable="issue" prefix="no. "/>
  </group>
</macro>
<macro name="pages">
  <group delimiter=" "><label variable="page" form="short"/><text variable="page"/></group>
</macro>
<macro name="editors">
  <names variable="editor">
    <name initialize-with=". " and="text"/><label form="short" prefix=", " text-case="capitalize-first"/>
  </names>
</macro>
<macro name="edition">
  <group delimiter=" "><number variable="edition" form="ordinal"/><text term="edition" form="short"/></group>
</macro>
<citation><layout><text variable="title"/></layout></citation>
<bibliography>
  <layout>
    <group delimiter=", " suffix=".">
      <names variable="author"><name initialize-with=". " and="text" delimiter=", "/></names>
      <choose>
        <if type="book"><text variable="title" font-style="italic"/></if>
        <else><text variable="title" quotes="true"/></else>
      </choose>
      <choose>
        <if type="paper-conference chapter" match="any">
          <group delimiter=", ">
            <text variable="container-title" font-style="italic" prefix="in "/>
            <text macro="editors"/>
            <text macro="edition"/>
            <text macro="volume"/>
            <text variable="publisher"/>
            <text macro="date"/>
            <text macro="pages"/>
          </group>
        </if>
        <else>
          <group delimiter=", ">
            <text variable="container-title" font-style="italic"/>
            <text variable="event-title" prefix="presented at "/>
            <text macro="editors"/>
            <text macro="edition"/>
            <text variable="collection-title"/>
            <text variable="genre"/>
            <choose>
              <if variable="number"><text variable="number"/></if>
              <else-if type="article-journal" match="none"><text variable="publisher"/></else-if>
            </choose>
            <text macro="volume"/>
            <text macro="pages"/>
            <text macro="date"/>
          </group>
        </else>
      </choose>
      <text variable="status"/>
      <text variable="DOI" prefix="doi: "/>
    </group>
  </layout>
</bibliography>
</style>`
