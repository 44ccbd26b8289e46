// A person's email address, home page and portrait.

import { isLink } from '../../../html/elements.ts'
import type { Mark } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import type { Finding, PageContext } from '../../component.ts'
import { pageLinkedBy } from '../records/entries.ts'
import { isIcon } from '../records/lines.ts'
import type { Tagged } from '../records/tagger.ts'

const OWN_PAGE = /home|web|site|page|profil|personal|globe|^hp$|^url$|ホームページ|個人|プロフィール/i
const LONGEST_CAPTION = 24

/** The `email`, `url` and `image` among a person's phrases, and the images and links of their lines. */
export function contactsOf(
  phrases: readonly Tagged[],
  marks: readonly Mark[],
  scope: Scope,
  page: PageContext,
): Finding[] {
  const written = (label: 'email' | 'url'): Finding | undefined => {
    const phrase = phrases.find((tagged) => tagged.phrase.kind === label)?.phrase
    return phrase && { label, from: scope.slice(phrase.start, phrase.end) }
  }
  const links = [...phrases.flatMap(({ link }) => link ?? []), ...marks.filter(({ element }) => isLink(element))]
  const home = homePageAmong(links, phrases, scope, page)
  return [
    // The address that the page shows comes first. It stays as it is written, also where it is disguised.
    written('email') ?? linkedEmail(links, scope),
    home ? { label: 'url', from: scope.inside(home), value: pageLinkedBy(home, page) } : written('url'),
    portraitAmong(marks, scope, page),
  ].filter((finding) => finding !== undefined)
}

function linkedEmail(links: readonly Mark[], scope: Scope): Finding | undefined {
  for (const link of links) {
    const value = /^\s*mailto:([^?]+)/i.exec(String(link.element.properties.href))?.[1]?.trim()
    if (value) return { label: 'email', from: scope.inside(link), value: value.replaceAll('%20', ' ') }
  }
  return undefined
}

/** The link on the name, else the one on the portrait, else one that is called a home page, else a written address. */
function homePageAmong(
  links: readonly Mark[],
  phrases: readonly Tagged[],
  scope: Scope,
  page: PageContext,
): Mark | undefined {
  const isPortrait = (link: Mark): boolean =>
    link.start === link.end && !isIcon(link) && !/\.(?:jpe?g|png)$/i.test(String(link.element.properties.href))
  const isCalledHome = (link: Mark): boolean => {
    const { text, marks } = scope.inside(link)
    const hints = [link, ...marks].map(({ element: { properties } }) => [
      properties.title,
      properties.ariaLabel,
      properties.className,
    ])
    return text.length <= LONGEST_CAPTION && OWN_PAGE.test(text || hints.join())
  }
  return [
    ...phrases.filter(({ field }) => field === 'name').map(({ link }) => link),
    ...links.filter(isPortrait),
    ...links.filter(isCalledHome),
    ...phrases.filter(({ phrase }) => phrase.kind === 'url').map(({ link }) => link),
  ].find((link) => pageLinkedBy(link, page))
}

function portraitAmong(marks: readonly Mark[], scope: Scope, page: PageContext): Finding | undefined {
  const [image, another] = marks.filter((mark) => mark.element.tagName === 'img' && !isIcon(mark))
  // A page that loads its images late keeps their addresses in `data-src`.
  const source = String(image?.element.properties.dataSrc ?? image?.element.properties.src ?? '')
  // A row of portraits over a row of names does not say whose each is.
  const isInRow = another?.start === image?.start && another?.parent !== image?.parent
  if (!image || isInRow || /^(?:data:|$)/.test(source)) return undefined
  return { label: 'image', from: scope.inside(image), value: page.resolveUrl(source) }
}
