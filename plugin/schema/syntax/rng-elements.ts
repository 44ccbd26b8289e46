import { Parser } from 'htmlparser2'
import type { Element } from 'slimdom'
import { lazyPackage } from '../../model/lazy.ts'
import { NESTING_LIMIT, nestedTooDeep, SchemaError, unsupported } from './definitions.ts'

export const RELAX_NG = 'http://relaxng.org/ns/structure/1.0'

const slimdom = lazyPackage<typeof import('slimdom')>('slimdom')

/** An element of a `.rng` file, with what it inherits. Annotations in other namespaces are left out. */
export interface RngElement {
  readonly name: string
  readonly offset: number
  /** The nearest `ns` attribute. */
  readonly namespace: string
  readonly datatypeLibrary: string
  readonly children: readonly RngElement[]
  readonly xml: Element
}

export function parseRng(text: string): RngElement {
  const offsets = startTagOffsets(text).values()
  const visit = (xml: Element, outer: Pick<RngElement, 'namespace' | 'datatypeLibrary'>): RngElement => {
    const offset = offsets.next().value ?? 0
    const own = {
      namespace: xml.getAttribute('ns') ?? outer.namespace,
      datatypeLibrary: xml.getAttribute('datatypeLibrary') ?? outer.datatypeLibrary,
    }
    const children = xml.children.map((child) => visit(child, own)).filter(isRelaxNg)
    return { name: xml.localName, offset, ...own, children, xml }
  }
  const root = visit(parseXml(text), { namespace: '', datatypeLibrary: '' })
  if (!isRelaxNg(root)) throw new SchemaError(`Expected a root element in the namespace ${RELAX_NG}.`, root.offset)
  return root
}

const isRelaxNg = ({ xml }: RngElement): boolean => xml.namespaceURI === RELAX_NG

/** slimdom checks that XML is well-formed but keeps no positions, so those come from a pass of their own. */
function startTagOffsets(text: string): number[] {
  const offsets: number[] = []
  let depth = 0
  const parser = new Parser(
    {
      onopentag() {
        offsets.push(parser.startIndex)
        if (++depth > NESTING_LIMIT) throw nestedTooDeep(parser.startIndex)
      },
      onclosetag: () => depth--,
      onprocessinginstruction(name) {
        if (name.startsWith('!')) throw unsupported('a document type declaration', parser.startIndex)
      },
    },
    { xmlMode: true },
  )
  parser.end(text)
  return offsets
}

function parseXml(text: string): Element {
  try {
    return slimdom().parseXmlDocument(text).documentElement as Element
  } catch (error) {
    const { message } = error as Error
    const [, line = 1, character = 1] = /^At line (\d+), character (\d+)/m.exec(message) ?? []
    const lineStart = text.split('\n', Number(line) - 1).reduce((sum, { length }) => sum + length + 1, 0)
    throw new SchemaError(`Expected well-formed XML. ${message.split('\n', 1)[0]}`, lineStart + Number(character) - 1)
  }
}
