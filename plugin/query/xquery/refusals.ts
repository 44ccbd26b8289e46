// What the engine lacks, or would pass over in silence, is refused by name.
import { find, Mistake, type Tree } from './tree.ts'

const BY_KIND: Readonly<Record<string, string>> = {
  allowingEmpty: '`allowing empty`',
  annotation: 'An annotation such as `%private`',
  computedDocumentConstructor: '`document { }`',
  computedNamespaceConstructor: '`namespace { }`',
  extensionExpr: 'A pragma, `(# #)`,',
  libraryModule: '`module namespace`',
  moduleImport: '`import module`',
  namespaceTest: '`namespace-node()`',
  schemaAttributeTest: '`schema-attribute()`',
  schemaElementTest: '`schema-element()`',
  typedArrayTest: 'The type of an array’s members',
  typedFunctionTest: 'The signature in `function(…) as …`',
  typedMapTest: 'The type of a map’s entries',
  validateExpr: '`validate`',
  externalDefinition: 'An `external` function',
}

const NO_FILES = 'A query reads the site, `/site`, and no files'
const BY_FUNCTION: Readonly<Record<string, string>> = {
  collection: NO_FILES,
  doc: NO_FILES,
  'json-doc': NO_FILES,
  'unparsed-text': NO_FILES,
  'function-lookup': 'Name the function, as in `upper-case#1`',
  'random-number-generator': 'A site is built the same each time',
  trace: 'Try the query with `parselet query`',
}

export const unsupported = (what: string, at: number | undefined, hint = ''): Mistake =>
  new Mistake(`${what} is not supported${hint && `. ${hint}`}`, at)

export function refuseUnsupported(from: Tree, outerPlace = 0): void {
  const at = from.at ?? outerPlace
  const what = BY_KIND[from.kind] ?? partlyIgnored(from)
  if (what) throw unsupported(what, at)
  if (from.kind === 'functionName' || from.kind === 'EQName') {
    const { prefix, text } = from
    if (prefix === 'fontoxpath') throw unsupported(`\`${prefix}:${text}()\``, at)
    const isRefused = (!prefix || prefix === 'fn') && Object.hasOwn(BY_FUNCTION, text)
    if (isRefused) throw unsupported(`\`${text}()\``, at, BY_FUNCTION[text])
  }
  for (const child of from.children) refuseUnsupported(child, at)
}

function partlyIgnored(from: Tree): string | undefined {
  if (from.kind === 'documentTest' && from.children.length > 0) return 'A test inside `document-node()`'
  if (/^(?:element|attribute)Test$/.test(from.kind) && find(from, 'typeName'))
    return 'The type in `element(name, type)`'
  return undefined
}
