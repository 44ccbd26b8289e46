// `links: 'internal'`: every link, image and anchor within the site leads somewhere. Nothing is fetched.
import { posix } from 'node:path'
import { unescape as percentDecoded } from 'node:querystring'
import { resolveUrl, urlMatcher } from '../../html/url.ts'
import { groupBy } from '../../model/collections.ts'
import { kept, once } from '../../model/lazy.ts'
import { Message } from '../../model/message.ts'
import type { Rendering } from '../../model/origin.ts'
import { quote } from '../../model/wording.ts'
import { listOf } from '../../query/options.ts'
import type { Snapshot } from '../../query/snapshot.ts'
import { NearMisses } from '../near-miss.ts'
import type { Constraint } from '../options.ts'
import { Violation } from '../violation.ts'
import { type Published, SiteFiles } from './files.ts'
import { type Link, scanPage } from './scan.ts'

export type { Published }

/** Why a link leads nowhere. */
interface Fault {
  /** The decoded address that it asks for, from the site's root. */
  readonly target: string
  readonly reason: string
  /** The address that was probably meant. */
  readonly nearMiss: string | undefined
}

/** A link to an anchor in a page that exists. */
interface AnchorTarget {
  readonly page: Rendering
  readonly anchor: string
}

interface PageLink {
  readonly page: Rendering
  readonly link: Link
}

/** A template or a script fills these in: `{{ url }}`, `{% link a.md %}`, `<?= $url ?>`, `${url}`. */
const TEMPLATE_SYNTAX = /\{[{%]|%7B%(?:7B|25)|<[?%]|\$\{/i
/** `file:///home/oda/a.pdf` or `C:\Users\oda\a.pdf`. */
const LOCAL_FILE = /^(?:file:|[a-z]:[\\/])/i
/** A browser needs no anchor for `#`, `#top` and `#:~:text=moss`, and `#/talks` and `#!talks` are for a script. */
const NO_ANCHOR = /^(?:$|top$|:~:|[/!])/i
const BARE_HOST = /^(?:www\.[\w.-]+|[\w.-]+\.(?:com|org|net|edu|gov|io|(?:ac|co)\.[a-z]{2}))(?:\/|$)/i
const BARE_MAIL_ADDRESS = /^[\w.+-]+@[a-z][\w-]*(?:\.[\w-]+)+$/i

/** A violation for each dead link. Those with one target have one cause. */
export function checkLinks(name: string, constraint: Constraint, snapshot: Snapshot, published: Published): Message[] {
  const files = new SiteFiles(
    snapshot.pages.map(({ rendering }) => rendering),
    published,
  )
  const pages = [...files.pages.values()]
  const idle = listOf(constraint.pages).find((glob) => !glob.startsWith('!') && chosen(pages, glob).length === 0)
  if (idle) {
    return [new Message({ rule: name, reason: `constraints.${name}.pages: Expected \`${idle}\` to match a page` })]
  }
  const except = (constraint.except ?? []).flat(2).map(String)
  const matchesExcept = except.length > 0 ? urlMatcher(except) : () => false
  const violations: Violation[] = []
  const checker = new LinkChecker(files, published, ({ page, link }, { target, reason, nearMiss }) => {
    if (except.includes(target) || matchesExcept(target)) return
    const at = page.locate(link)
    const hint = nearMiss ? `. Did you mean ${quote(nearMiss)}?` : ''
    const breach = { record: undefined, key: target, spelling: target, reason: reason + hint, nearMiss }
    // A link in a layout is one violation, however many pages get that layout later.
    const identity = `${at.file === page.file ? page.url : '*'} ${target}`
    violations.push(new Violation(name, constraint, { ...breach, at, causeKey: target }, identity))
  })
  checker.check(constraint.pages ? chosen(pages, constraint.pages) : pages)
  return violations
}

function chosen(pages: readonly Rendering[], globs: string | readonly string[]): Rendering[] {
  const matches = urlMatcher(globs)
  return pages.filter(({ url }) => matches(url))
}

class LinkChecker {
  readonly #files: SiteFiles
  readonly #basePath: string
  readonly #origin: URL | null
  readonly #report: (source: PageLink, fault: Fault) => void
  /** Most links are in menus, so each is followed once for all the pages of a folder. */
  readonly #followed = new Map<string, Fault | AnchorTarget | null>()

  constructor(files: SiteFiles, { basePath, origin }: Published, report: (source: PageLink, fault: Fault) => void) {
    this.#files = files
    this.#origin = URL.parse(origin ?? '')
    this.#basePath = percentDecoded(basePath || (this.#origin?.pathname ?? '')).replace(/\/$/, '')
    this.#report = report
  }

  /** Anchors are checked last, a page at a time, so that only one page's anchors are in memory. */
  check(pages: readonly Rendering[]): void {
    const toOtherPages: (PageLink & { target: AnchorTarget })[] = []
    for (const page of pages) {
      const { links, anchors, base } = scanPage(page.html)
      const checkAnchor = this.#anchorCheck(page, anchors)
      const from = resolveUrl(base ?? '', this.#basePath + page.url)
      for (const link of links) {
        const target = this.#targetOf(link.address, from, page)
        if (!target) continue
        if ('reason' in target) this.#report({ page, link }, target)
        else if (target.page === page) checkAnchor({ page, link }, target.anchor)
        else toOtherPages.push({ page, link, target })
      }
    }
    for (const [page, sources] of groupBy(toOtherPages, ({ target }) => target.page)) {
      // A page that could not be read has its own message.
      if (page.html === '') continue
      const checkAnchor = this.#anchorCheck(page, scanPage(page.html).anchors)
      for (const source of sources) checkAnchor(source, source.target.anchor)
    }
  }

  /** Null for a link that is sound, or that leaves the site. */
  #targetOf(address: string, base: string, page: Rendering): Fault | AnchorTarget | null {
    const scope = address.startsWith('/') && base.startsWith('/') ? '' : /^[#?]/.test(address) ? base : folderOf(base)
    const target = kept(this.#followed, `${scope}\n${address}`, () => this.#follow(address, base))
    if (!target || !('reason' in target) || !this.#files.isUnbuiltMarkdown(page)) return target
    // Eleventy puts `a/b.md` at `/a/b/`, but Jekyll at `/a/b.html`, where its relative links mean other files.
    const other = /(?:^|\/)index\.\w+$/.test(page.file) ? target : this.#follow(address, base.replace(/\/$/, '.html'))
    return other && 'reason' in other ? target : other
  }

  #follow(address: string, base: string): Fault | AnchorTarget | null {
    if (TEMPLATE_SYNTAX.test(address)) return null
    if (LOCAL_FILE.test(address)) {
      const reason = `Expected an address that visitors can open, not the local file ${quote(address)}`
      return { target: address, reason, nearMiss: undefined }
    }
    const url = resolveUrl(address, base)
    const [, encodedPath, anchor = ''] = /^(\/[^?#]*)[^#]*#?(.*)$/s.exec(this.#withoutOrigin(url)) ?? []
    if (encodedPath === undefined) return null
    const fullPath = percentDecoded(encodedPath)
    if (!`${fullPath}/`.startsWith(`${this.#basePath}/`)) return url.startsWith('/') ? this.#outside(fullPath) : null
    const path = fullPath.slice(this.#basePath.length) || '/'
    const found = this.#files.find(path)
    if (found === undefined) {
      const reason = `Expected the link to lead somewhere, but the site has no ${quote(path)}`
      return { target: path, reason, nearMiss: this.#intended(address, path, base) }
    }
    const page = this.#files.pages.get(found)
    return page && !NO_ANCHOR.test(anchor) ? { page, anchor: anchor.replace(/:~:.*/, '') } : null
  }

  /** A full address of the site itself is internal too, with or without `https` and `www.`. */
  #withoutOrigin(url: string): string {
    const parsed = this.#origin && URL.parse(url)
    const [host, own] = [parsed, this.#origin].map((each) => each?.host.replace(/^www\./, ''))
    return parsed && host === own ? parsed.pathname + parsed.hash : url
  }

  /** On a site at `/lab`, `/people/` is another site's page, unless this site has it and `/lab` was forgotten. */
  #outside(path: string): Fault | null {
    if (this.#files.find(path) === undefined) return null
    const reason = `Expected the link to stay within the site at ${this.#basePath}/, not to lead to ${quote(path)}`
    return { target: path, reason, nearMiss: this.#basePath + path }
  }

  /** The address that was probably meant. It is relative if the dead one is. */
  #intended(address: string, path: string, base: string): string | undefined {
    const near = this.#files.nearest(path)
    if (near === undefined) {
      if (BARE_MAIL_ADDRESS.test(address)) return `mailto:${address}`
      return BARE_HOST.test(address) ? `https://${address}` : undefined
    }
    if (/^(?:\/|https?:)/i.test(address) || !base.startsWith('/')) return this.#basePath + near
    const way = posix.relative(percentDecoded(folderOf(base)), this.#basePath + near)
    return near.endsWith('/') ? `${way || '.'}/` : way
  }

  #anchorCheck(page: Rendering, anchors: ReadonlySet<string>): (source: PageLink, written: string) => void {
    const byLetters = once(() => groupBy(anchors, lettersOf))
    const nearMisses = once(() => new NearMisses(byLetters()))
    const headings = once(() => (this.#files.isUnbuiltMarkdown(page) ? headingAnchors(page.html) : new Set()))
    return (source, written) => {
      const anchor = percentDecoded(written)
      if (anchors.has(anchor) || anchors.has(written) || headings().has(headingKey(anchor))) return
      const letters = lettersOf(anchor)
      const [near] = byLetters().get(letters) ?? byLetters().get(nearMisses().of(letters) ?? '#') ?? []
      const reason = `Expected the link to lead somewhere, but ${page.url} has no anchor ${quote(`#${anchor}`)}`
      this.#report(source, { target: `${page.url}#${anchor}`, reason, nearMiss: near && `#${near}` })
    }
  }
}

const folderOf = (url: string): string => url.slice(0, url.lastIndexOf('/') + 1)

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')

/** Generators spell a heading's anchor in different ways, and number a repeated one: `our-team`, `our_team-1`. */
const headingKey = (text: string): string => lettersOf(text).replace(/\d/g, '')

/** The anchors that a generator may give a Markdown page: one for each heading, and each `{#name}` or `{: #name}`. */
function headingAnchors(html: string): Set<string> {
  const texts = Array.from(html.matchAll(/<h[1-6]>(.*)/g), ([, text = '']) => text.replace(/<[^<>]*>|&\w+;/g, ''))
  const own = Array.from(html.matchAll(/\{:?\s*#([^\s{}]+)/g), ([, name = '']) => name)
  return new Set([...texts, ...own].map(headingKey))
}
