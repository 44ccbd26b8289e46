// Finds a page's links and anchors. It builds no tree, since the link check reads every page of the site.
import { decodeHTMLAttribute } from 'entities/decode'
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2'
import { NOWHERE, type Range } from '../../model/origin.ts'

/** An address in a page. Its range is that of the attribute's value. */
export interface Link extends Range {
  readonly address: string
}

export interface ScannedPage {
  readonly links: Link[]
  /** What can follow `#` in a link to the page: each `id`, and the `name` of each `a`. */
  readonly anchors: Set<string>
  /** The address in `<base>`. */
  base: string | undefined
}

/** The attributes that hold one address, each with the tags in which it does. */
const ADDRESS_ATTRIBUTES = new Map([
  ['href', /^(?:a|area|link)$/],
  ['src', /^(?:img|script|i?frame|source|video|audio|track|embed|input)$/],
  ['poster', /^video$/],
  ['data', /^object$/],
  ['background', /^(?:body|table|t[dh])$/],
])
const OTHER_ATTRIBUTES = new Set(['id', 'name', 'srcset', 'http-equiv', 'content'])
/** An address and its size: `a.png 2x, b.png 3x` gives `a.png` and `b.png`. */
const IMAGE_CANDIDATE = /([^\s,]\S*?)(?:,+(?=\s|$)|\s[^,]*|$)/g
/** `0; url=new.html` gives `new.html`. */
const REFRESH = /^[\s\d.]*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i

/** The links and anchors of a page. Comments, scripts and `<template>` elements have none. */
export function scanPage(html: string): ScannedPage {
  const scanner = new Scanner(html)
  const tokenizer = new Tokenizer({ decodeEntities: false }, scanner)
  tokenizer.write(html)
  tokenizer.end()
  return scanner.page
}

class Scanner implements TokenizerCallbacks {
  readonly page: ScannedPage = { links: [], anchors: new Set(), base: undefined }
  readonly #html: string
  /** The attributes of the present tag that matter here. */
  readonly #attributes = new Map<string, Range & { readonly value: string }>()
  #tag = ''
  #name = ''
  #range = NOWHERE
  #openTemplates = 0

  constructor(html: string) {
    this.#html = html
  }

  onopentagname(start: number, end: number): void {
    this.#tag = this.#html.slice(start, end).toLowerCase()
  }

  onattribname(start: number, end: number): void {
    this.#name = this.#html.slice(start, end).toLowerCase()
    this.#range = NOWHERE
  }

  onattribdata(start: number, end: number): void {
    this.#range = { start, end }
  }

  onattribend(): void {
    const name = this.#name
    if (!(ADDRESS_ATTRIBUTES.has(name) || OTHER_ATTRIBUTES.has(name)) || this.#attributes.has(name)) return
    const { start, end } = this.#range
    const written = this.#html.slice(start, end)
    this.#attributes.set(name, { start, end, value: written.includes('&') ? decodeHTMLAttribute(written) : written })
  }

  onopentagend(): void {
    if (this.#attributes.size > 0) {
      if (this.#openTemplates === 0) this.#readTag()
      this.#attributes.clear()
    }
    if (this.#tag === 'template') this.#openTemplates++
  }

  onselfclosingtag(): void {
    this.onopentagend()
  }

  onclosetag(start: number, end: number): void {
    if (this.#openTemplates > 0 && this.#html.slice(start, end).toLowerCase() === 'template') this.#openTemplates--
  }

  #readTag(): void {
    const [tag, page] = [this.#tag, this.page]
    for (const [name, { value, start, end }] of this.#attributes) {
      const addLink = (address = ''): void => {
        if (address.trim() !== '') page.links.push({ address: address.trim(), start, end })
      }
      if (name === 'id' || (name === 'name' && tag === 'a')) page.anchors.add(value)
      else if (name === 'href' && tag === 'base') page.base ??= value
      else if (name === 'srcset') for (const [, address] of value.matchAll(IMAGE_CANDIDATE)) addLink(address)
      else if (name === 'content' && this.#isRefresh()) addLink(REFRESH.exec(value)?.[1])
      else if (ADDRESS_ATTRIBUTES.get(name)?.test(tag)) addLink(value)
    }
  }

  #isRefresh(): boolean {
    return this.#tag === 'meta' && this.#attributes.get('http-equiv')?.value.toLowerCase() === 'refresh'
  }

  // Nothing else in a page holds a link.
  onattribentity(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onend(): void {}
  onprocessinginstruction(): void {}
  ontext(): void {}
  ontextentity(): void {}
}
