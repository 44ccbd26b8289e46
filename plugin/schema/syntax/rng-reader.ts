import { Parser } from 'htmlparser2'
import type { Element } from 'slimdom'
import { lazyPackage } from '../../model/lazy.ts'
import { type Combinator, combine, type Datatype, type Names, only, type Pattern, TEXT, wrap, XML } from '../grammar.ts'
import {
  Definitions,
  listedNames,
  NESTING_LIMIT,
  nestedTooDeep,
  SchemaError,
  START,
  skeletonName,
  unsupported,
} from './definitions.ts'

export const RELAX_NG = 'http://relaxng.org/ns/structure/1.0'

const slimdom = lazyPackage<typeof import('slimdom')>('slimdom')

/** An element of a `.rng` file, with what it inherits. Annotations in other namespaces are left out. */
interface RngElement {
  readonly name: string
  readonly offset: number
  /** The nearest `ns` attribute. */
  readonly namespace: string
  readonly datatypeLibrary: string
  readonly children: readonly RngElement[]
  readonly xml: Element
}

function parseRng(text: string): RngElement {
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

type Named = 'element' | 'attribute'

/** Reads RELAX NG's XML syntax. Throws a `SchemaError`. */
export function readRng(text: string): Definitions {
  const root = parseRng(text)
  const definitions = new Definitions()
  if (root.name !== 'grammar') definitions.define(START, patternOf(root, definitions), undefined, root.offset)
  else for (const child of root.children) define(child, definitions)
  return definitions
}

function define(node: RngElement, definitions: Definitions): void {
  if (node.name !== 'start' && node.name !== 'define') throw unsupported(`\`<${node.name}>\` here`, node.offset)
  const combinator = node.xml.getAttribute('combine')?.trim()
  if (combinator !== undefined && combinator !== 'choice' && combinator !== 'interleave') {
    throw new SchemaError('Expected `combine` to be `choice` or `interleave`.', node.offset)
  }
  const name = node.name === 'start' ? START : required(node, 'name')
  definitions.define(name, contentOf(node, 'group', definitions), combinator, node.offset)
}

function patternOf(node: RngElement, definitions: Definitions): Pattern {
  const kind = node.name
  switch (kind) {
    case 'empty':
    case 'text':
    case 'notAllowed':
      return { kind }
    case 'group':
    case 'choice':
    case 'interleave':
      return contentOf(node, kind, definitions)
    case 'optional':
    case 'zeroOrMore':
    case 'oneOrMore':
    case 'mixed':
    case 'list':
      return wrap(kind, contentOf(node, 'group', definitions))
    case 'element':
    case 'attribute':
      return namedPattern(kind, node, definitions)
    case 'ref':
      return definitions.use(required(node, 'name'), node.offset)
    case 'value':
      return {
        kind,
        type: node.xml.hasAttribute('type') ? datatypeOf(node) : 'token',
        value: node.xml.textContent ?? '',
      }
    case 'data':
      return dataPattern(node, definitions)
    default:
      throw unsupported(`\`<${kind}>\` here`, node.offset)
  }
}

function contentOf({ name, children, offset }: RngElement, kind: Combinator, definitions: Definitions): Pattern {
  if (children.length === 0) throw new SchemaError(`Expected a pattern inside \`<${name}>\`.`, offset)
  const parts = children.map((child) => patternOf(child, definitions))
  return combine(kind, parts)
}

function namedPattern(kind: Named, node: RngElement, definitions: Definitions): Pattern {
  const [first, ...rest] = node.children
  const namesInside = first !== undefined && !node.xml.hasAttribute('name')
  const namespace = kind === 'element' ? node.namespace : (node.xml.getAttribute('ns') ?? '')
  const names = namesInside ? namesOf(kind, first) : only(nameOf(kind, required(node, 'name'), { ...node, namespace }))
  const children = namesInside ? rest : node.children
  const isAnyValue = kind === 'attribute' && children.length === 0
  return { kind, names, content: isAnyValue ? TEXT : contentOf({ ...node, children }, 'group', definitions) }
}

function dataPattern(node: RngElement, definitions: Definitions): Pattern {
  const type = datatypeOf(node)
  const stray = node.children.find(({ name }, index) => name !== 'except' || index > 0)
  if (stray) throw unsupported(`\`<${stray.name}>\` here`, stray.offset)
  const [except] = node.children
  return except ? { kind: 'data', type, except: contentOf(except, 'choice', definitions) } : { kind: 'data', type }
}

function datatypeOf(node: RngElement): Datatype {
  const type = required(node, 'type')
  if (node.datatypeLibrary === '' && (type === 'token' || type === 'string')) return type
  throw unsupported(`the datatype \`${type}\`${node.datatypeLibrary && ` of ${node.datatypeLibrary}`}`, node.offset)
}

function namesOf(kind: Named, node: RngElement): Names {
  if (node.name === 'name') return only(nameOf(kind, node.xml.textContent?.trim() ?? '', node))
  const except = node.name === 'anyName'
  if (!except && node.name !== 'choice' && node.name !== 'except') {
    throw unsupported(`\`<${node.name}>\` as a name`, node.offset)
  }
  const parts = node.children.map((child) => namesOf(kind, child))
  return { names: listedNames(parts, node.offset), except }
}

function nameOf(kind: Named, name: string, { namespace, xml, offset }: RngElement): string {
  const colon = name.indexOf(':')
  const prefix = name.slice(0, colon)
  const declared = colon < 0 ? namespace : prefix === 'xml' ? XML : xml.lookupNamespaceURI(prefix)
  if (declared === null) throw new SchemaError(`The prefix of \`${name}\` is not declared.`, offset)
  return skeletonName(kind, declared, name.slice(colon + 1), offset)
}

function required({ name, xml, offset }: RngElement, attribute: string): string {
  const given = xml.getAttribute(attribute)?.trim()
  if (!given) throw new SchemaError(`Expected \`${attribute}\` on \`<${name}>\`.`, offset)
  return given
}
