import { type Combinator, combine, type Datatype, type Names, only, type Pattern, TEXT, wrap } from '../grammar.ts'
import { Definitions, listedNames, SchemaError, START, skeletonName, unsupported } from './definitions.ts'
import { parseRng, type RngElement } from './rng-elements.ts'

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
  const declared = colon < 0 ? namespace : xml.lookupNamespaceURI(name.slice(0, colon))
  if (declared === null) throw new SchemaError(`The prefix of \`${name}\` is not declared.`, offset)
  return skeletonName(kind, declared, name.slice(colon + 1), offset)
}

function required({ name, xml, offset }: RngElement, attribute: string): string {
  const given = xml.getAttribute(attribute)?.trim()
  if (!given) throw new SchemaError(`Expected \`${attribute}\` on \`<${name}>\`.`, offset)
  return given
}
