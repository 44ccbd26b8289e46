import { isLink } from '../../../html/elements.ts'
import type { Scope } from '../../../html/scope.ts'
import { overlaps, type Range } from '../../../model/origin.ts'
import type { Finding, PageContext } from '../../component.ts'
import { doiAt, urlAt } from '../../exact/values/addresses.ts'

/** Where an entry has the fields that a link may lie on. */
export interface LinkedFields {
  readonly title: Range | undefined
  readonly venue: Range | undefined
  readonly people: readonly Range[]
}

interface Link {
  readonly from: Scope
  readonly href: string
  readonly caption: string
  readonly isOn: 'title' | 'venue' | undefined
}

const STAYS_ON_PAGE = /^(?:$|#|mailto:)/i
const AROUND_CAPTION = /^[\s[(【|,.]+|[\s\])】|,.→↗»›]+$/g
const BIBTEX_CAPTION = /^(?:bib(?:tex)?|cite|citation|ris|endnote)\b/i
const BIBTEX_OR_IMAGE = /bibtex|[/_]bib[/.]|\.(?:bib|ris|png|jpe?g|gif|svg|webp)(?:$|[?#])/i
/** These come with a work, but are not the work. */
const COMPANION = /code|github|slide|video|poster|data|demo|supp|talk|blog|press|news|スライド|動画|資料|ポスター/i
const DOI = /\b10\.\d{4,9}(?:\.\d+)*(?:\/|%2f)/i
const DOI_IN_ADDRESS = /(?<=doi\.(?:\w+\.)?org\/|\/doi\/(?:(?:abs|full|e?pdf)\/)?)10\./
const ARXIV =
  /arxiv(?:\.org\/(?:abs|pdf)\/|[\w ]{0,10}?[\s:：./[]{0,3})(?:arxiv:)?(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?\/\d{7})|\b(?:abs\/(\d{4}\.\d{4,5})|([a-z]+-[a-z]{2,3}\/\d{7}))/i
const ADDRESS = /\b(?:https?:\/\/|www\.)/

/** An entry's `doi`, `arxiv`, `url` and `resources`, from its text and its links. */
export function addressesOf(scope: Scope, fields: LinkedFields, page: PageContext): (Finding | undefined)[] {
  const links = linksOf(scope, fields, page)
  const resources = links.filter(({ isOn, caption }) => !isOn && caption !== '').map(resourceOf)
  return [
    doiOf(scope, links),
    arxivOf(scope, links),
    urlOf(scope, links),
    resources.length > 0 ? { label: 'resources', from: scope, children: resources } : undefined,
  ]
}

/** The entry's links, but for those on people's names and those that stay on the page. */
function linksOf(scope: Scope, { title, venue, people }: LinkedFields, page: PageContext): Link[] {
  const links: Link[] = []
  for (const mark of scope.marks) {
    if (!isLink(mark.element)) continue
    const written = String(mark.element.properties.href).trim()
    const range = { start: scope.startOf(mark), end: scope.endOf(mark) }
    const hasText = range.end > range.start
    const isOn = hasText && overlaps(range, title) ? 'title' : hasText && overlaps(range, venue) ? 'venue' : undefined
    const isOnName = hasText && isOn !== 'title' && people.some((names) => overlaps(range, names))
    const href = isOnName || STAYS_ON_PAGE.test(written) ? '' : page.resolveUrl(written)
    const from = scope.inside(mark)
    if (href !== '') links.push({ from, href, caption: captionOf(from), isOn })
  }
  return links
}

/** `[pdf]` has the caption `pdf`. A link that is only an icon has the icon's `alt`, or its own `title`. */
function captionOf(link: Scope): string {
  const { title, ariaLabel } = link.element?.properties ?? {}
  const written = link.value || link.marks.find(({ element }) => element.properties.alt)?.element.properties.alt
  const caption = String(written ?? title ?? ariaLabel ?? '')
  const bare = caption.replace(AROUND_CAPTION, '')
  return /[([]/.test(bare) ? caption.trim() : bare
}

const resourceOf = ({ from, caption, href }: Link): Finding => ({
  label: 'resource',
  from,
  children: [
    { label: 'caption', from, value: caption },
    { label: 'href', from, value: href },
  ],
})

function doiOf(scope: Scope, links: readonly Link[]): Finding | undefined {
  const at = scope.text.search(DOI)
  // In an address, a DOI has escapes such as `%3C`, so it is read from where the address begins.
  const host = at < 0 ? '' : (/(?:https?:\/\/)?(?:dx\.)?doi\.org\/$/.exec(scope.text.slice(0, at))?.[0] ?? '')
  const written = at < 0 ? undefined : doiAt(scope.text, at - host.length)
  if (written?.value) return { label: 'doi', from: scope.slice(at, written.end), value: written.value }
  for (const { from, href } of links) {
    const start = href.search(DOI_IN_ADDRESS)
    const value = start < 0 ? undefined : doiAt(`doi.org/${href.slice(start)}`, 0)?.value
    if (value) return { label: 'doi', from, value }
  }
  return undefined
}

function arxivOf(scope: Scope, links: readonly Link[]): Finding | undefined {
  for (const { from, href } of [{ from: scope, href: scope.text }, ...links]) {
    const match = ARXIV.exec(href)
    if (!match) continue
    const place = from === scope ? scope.slice(match.index, match.index + match[0].length) : from
    return { label: 'arxiv', from: place, value: (match[1] ?? match[2] ?? match[3]) as string }
  }
  return undefined
}

/** The title's link, else the first link to the work itself, else an address in the text, else any other link. */
function urlOf(scope: Scope, links: readonly Link[]): Finding | undefined {
  const usable = links.filter(({ caption, href }) => !BIBTEX_CAPTION.test(caption) && !BIBTEX_OR_IMAGE.test(href))
  const link =
    usable.find(({ isOn }) => isOn === 'title') ?? usable.find(({ isOn, caption }) => !isOn && !COMPANION.test(caption))
  const at = link ? -1 : scope.text.search(ADDRESS)
  const written = at < 0 ? undefined : urlAt(scope.text, at)
  if (written) return { label: 'url', from: scope.slice(at, written.end) }
  const chosen = link ?? usable[0]
  return chosen && { label: 'url', from: chosen.from, value: chosen.href }
}
