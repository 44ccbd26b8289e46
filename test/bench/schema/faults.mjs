// Faults are edits to a page's source. Where one may go is decided by counting start tags, byte for byte, over the
// whole section: no code or notion of the learner's takes part, and it sees only 20 of those pages.
import { toHtml } from 'hast-util-to-html'
import { parseDocument } from '../../../dist/html/parse.js'

const childrenOf = (node) => node.children.filter(({ type, position }) => type === 'element' && position)

const textOf = ({ children }) => children.map(({ value }) => value.trim()).join('')

/** The written elements inside `body`. */
function elementsOf(html) {
  const describe = (node) => {
    const [start, end] = [node.position.start.offset, node.position.end.offset]
    const tag = html.slice(start, html.indexOf('>', start) + 1)
    const words = node.children.every(({ type }) => type === 'text') ? textOf(node) : ''
    return { name: node.tagName, tag, start, end, words, children: below(node) }
  }
  const below = (node) => childrenOf(node).map(describe)
  const all = []
  const visit = (node) => {
    for (const [index, child] of node.children.entries()) {
      all.push({ ...child, next: node.children[index + 1], parent: node })
      visit(child)
    }
  }
  const root = parseDocument(html).children.find(({ type }) => type === 'element')
  visit({ children: below(root.children.find(({ tagName }) => tagName === 'body')) })
  return all
}

const isHeading = ({ name }) => /^h[1-6]$/.test(name)
const labelOf = ({ name, words }) => (words && /^(?:h[1-6]|th|dt)$/.test(name) ? `${name} ${words}` : undefined)

/**
 * `template`: start tags that every page has equally often. `fields`: those that every one of a repeated kind holds.
 * `headed`: repeated kinds that always hold a heading. `labels`: headings and terms that every page has once.
 */
export function invariantsOf(pages) {
  const counts = new Map()
  const held = new Map()
  const headless = new Set()
  let labels
  for (const [page, html] of pages.entries()) {
    const elements = elementsOf(html)
    for (const { tag, children } of elements) {
      if (!counts.has(tag)) counts.set(tag, new Map())
      counts.get(tag).set(page, (counts.get(tag).get(page) ?? 0) + 1)
      const inside = children.map((child) => child.tag)
      held.set(
        tag,
        (held.get(tag) ?? inside).filter((other) => inside.includes(other)),
      )
      if (!children.some(isHeading)) headless.add(kindOf(tag))
    }
    const own = elements.flatMap((element) => labelOf(element) ?? [])
    labels = (labels ?? own).filter((label) => own.filter((other) => other === label).length === 1)
  }
  const isConstant = (byPage) => byPage.size === pages.length && new Set(byPage.values()).size === 1
  const template = new Set([...counts].filter(([, byPage]) => isConstant(byPage)).map(([tag]) => tag))
  const isRecord = (tag) => / class=/.test(tag) && !template.has(tag) && counts.get(tag).size * 2 >= pages.length
  const fields = new Map([...held].filter(([tag]) => isRecord(tag)))
  const headed = new Set([...fields.keys()].filter((tag) => !headless.has(kindOf(tag))))
  return { template, fields, headed, labels: new Set(labels) }
}

const splice = (html, { start, end }, text) => html.slice(0, start) + text + html.slice(end)
const source = (html, { start, end }) => html.slice(start, end)
const inTemplate = (elements, { template }) => elements.filter(({ tag }) => template.has(tag))
const remove = (html, element) => splice(html, element, '')

/** Each kind of fault: where it may go, and the edit. */
const FAULTS = {
  removed: { targets: inTemplate, edit: remove },
  renamed: {
    targets: (elements, rules) => inTemplate(elements, rules).filter(({ tag }) => / (?:class|id)="[^"]/.test(tag)),
    edit: (html, element) => splice(html, element, source(html, element).replace(/ (class|id)="/, ' $1="x')),
  },
  swapped: {
    targets: (elements, rules) =>
      inTemplate(elements, rules).filter(
        ({ tag, next }) => rules.template.has(next?.tag) && kindOf(next.tag) !== kindOf(tag),
      ),
    edit: (html, element) =>
      splice(html, { start: element.start, end: element.next.end }, source(html, element.next) + source(html, element)),
  },
  unclosed: {
    targets: (elements, rules) => inTemplate(elements, rules).filter(({ name }) => name === 'div'),
    edit: (html, element) => splice(html, element, source(html, element).replace(/<\/div>$/, '')),
  },
  wrapped: {
    targets: inTemplate,
    edit: (html, element) => splice(html, element, `<div>${source(html, element)}</div>`),
  },
  doubled: { targets: inTemplate, edit: (html, element) => splice(html, element, source(html, element).repeat(2)) },
  'field removed': {
    targets: (elements, { fields }) =>
      elements.flatMap(({ tag, children }) =>
        children.filter(
          (child) =>
            fields.get(tag)?.includes(child.tag) && children.filter((other) => other.name === child.name).length === 1,
        ),
      ),
    edit: remove,
  },
  'heading removed': {
    targets: (elements, { headed }) =>
      elements.flatMap(({ tag, children }) => (headed.has(tag) ? (children.find(isHeading) ?? []) : [])),
    edit: remove,
  },
  'label removed': {
    targets: (elements, { labels }) => elements.filter((element) => labels.has(labelOf(element))),
    // A header cell goes with its row.
    edit: (html, element) => remove(html, element.name === 'th' ? element.parent : element),
  },
  'class mistyped': {
    targets: (elements, { fields }) => elements.filter(({ tag }) => fields.has(tag) && / class="[a-z]{4}/i.test(tag)),
    edit: (html, element) => splice(html, element, source(html, element).replace(/( class="\w\w)(\w)(\w)/, '$1$3$2')),
  },
}

// Two links that change places are a change of content, not of structure.
const kindOf = (tag) => tag.replace(/ (?!class=|id=)[\w-]+="[^"]*"/g, '')

const structureOf = (html) => toHtml(parseDocument(html)).replace(/<!--[\s\S]*?-->|\s+/g, '')

/** One fault of each kind in a page, at a random target. An edit that a browser would undo is no fault. */
export function seedFaults(html, invariants, random) {
  const elements = elementsOf(html)
  const structure = structureOf(html)
  return Object.entries(FAULTS).flatMap(([kind, { targets, edit }]) => {
    const candidates = targets(elements, invariants)
    const target = candidates[Math.floor(random() * candidates.length)]
    const faulty = target && edit(html, target)
    return faulty && structureOf(faulty) !== structure ? { kind, tag: target.tag, html: faulty } : []
  })
}
