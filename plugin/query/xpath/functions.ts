// The functions and operators of XPath. The package has the standard ones. This file checks their operands, and adds
// or replaces the few that Parselet needs.
import { type Compare, magnitude, type Sortable, versionsAmong } from '../../data/order.ts'
import { UsageError } from '../../model/message.ts'
import { counted, didYouMean } from '../../model/wording.ts'
import { membersOf } from '../hidden.ts'
import { regexCache } from '../regex.ts'
import { LooseViews } from '../roots.ts'
import { inDocumentOrder } from '../view.ts'
import { type Evaluable, library, type OperationTree } from './library.ts'
import {
  type Apply,
  applying,
  type Compiled,
  type Context,
  CURRENT,
  FOCUS,
  fromLibrary,
  keepingLast,
  keysOf,
  NodeSet,
  nodesOf,
  overlap,
  POSITION,
  stringOf,
  stringsOf,
  toLibrary,
  usedBy,
  type Value,
  type ValueType,
} from './value.ts'

interface Signature {
  readonly type: ValueType
  /** How many arguments it takes. */
  readonly least: number
  readonly most?: number
  /** What it reads when it is given no argument. */
  readonly uses?: number
  readonly takesNodes?: boolean
  /** Makes our function for one call. Without it, the package's function of that name is used. */
  readonly make?: (operands: readonly Compiled[]) => Apply
}

const onText = (apply: (texts: string[], context: Context) => Value) => (): Apply => {
  return (values, context) => apply(values.map(stringOf), context)
}

const each = (names: string, signature: Signature): [string, Signature][] =>
  names.split(' ').map((name) => [name, signature])

const FUNCTIONS = new Map<string, Signature>([
  ...each('last position', { type: 'number', least: 0, uses: POSITION }),
  ...each('count sum', { type: 'number', least: 1, takesNodes: true }),
  ...each('name local-name namespace-uri', { type: 'string', least: 0, most: 1, uses: FOCUS, takesNodes: true }),
  ...each('string normalize-space', { type: 'string', least: 0, most: 1, uses: FOCUS }),
  ...each('starts-with contains', { type: 'boolean', least: 2 }),
  ...each('substring-before substring-after', { type: 'string', least: 2 }),
  ...each('boolean not', { type: 'boolean', least: 1 }),
  ...each('true false', { type: 'boolean', least: 0 }),
  ...each('floor ceiling round', { type: 'number', least: 1 }),
  ['number', { type: 'number', least: 0, most: 1, uses: FOCUS }],
  ['concat', { type: 'string', least: 2, most: Number.POSITIVE_INFINITY }],
  // The package counts UTF-16 code units, so its own three would cut `𠮷` in two.
  ['string-length', { type: 'number', least: 0, most: 1, uses: FOCUS, make: onText(stringLength) }],
  ['substring', { type: 'string', least: 2, most: 3, make: () => substring }],
  ['translate', { type: 'string', least: 3, make: onText(translate) }],
  ['current', { type: 'nodes', least: 0, uses: CURRENT, make: () => currentRecord }],
  ['_members', { type: 'nodes', least: 0, most: 1, uses: FOCUS, takesNodes: true, make: members }],
  ['same', { type: 'boolean', least: 2, make: () => same }],
  ['matches', { type: 'boolean', least: 2, most: 3, make: matcher }],
  ['lower-case', { type: 'string', least: 1, make: onText(([text = '']) => text.toLowerCase()) }],
  ['upper-case', { type: 'string', least: 1, make: onText(([text = '']) => text.toUpperCase()) }],
  ['ends-with', { type: 'boolean', least: 2, make: onText(([text = '', end = '']) => text.endsWith(end)) }],
  [
    'compare',
    { type: 'number', least: 2, make: onText(([a = '', b = ''], { scope }) => Math.sign(scope.order(a, b))) },
  ],
])

function stringLength([text]: string[], { contextNode }: Context): number {
  return [...(text ?? contextNode.string)].length
}

const substring: Apply = ([text = '', ...bounds]) => {
  const [start = 1, length] = bounds.map((bound) => Math.round(toLibrary(bound).numberValue()))
  const end = length === undefined ? Number.POSITIVE_INFINITY : start + length
  return [...stringOf(text)].filter((_, at) => at + 1 >= start && at + 1 < end).join('')
}

function translate(texts: string[]): string {
  const [text = [], from = [], to = []] = texts.map((each) => [...each])
  return text.map((character) => (from.includes(character) ? to[from.indexOf(character)] : character)).join('')
}

const currentRecord: Apply = (_, { current }) => new NodeSet([current])

function members(): Apply {
  const loose = new LooseViews()
  return ([papers], { contextNode }) => {
    const names = (papers === undefined ? [contextNode] : nodesOf(papers).views).flatMap(membersOf)
    return new NodeSet(Array.from(new Set(names), (name) => loose.text(name)))
  }
}

const same: Apply = ([a = '', b = ''], { scope: { keys } }) => overlap(keysOf(a, keys), keysOf(b, keys))

function matcher([, pattern, flags]: readonly Compiled[]): Apply {
  const regex = regexCache()
  // A pattern that is written out is checked now, not at the first record.
  regex(String(pattern?.constant ?? ''), String(flags?.constant ?? ''))
  return onText(([text = '', source = '', letters = '']) => text.search(regex(source, letters)) >= 0)()
}

/** Checks a call, and throws a `UsageError` for an unknown function or for wrong arguments. */
export function compileCall(name: string, operands: readonly Compiled[]): Compiled {
  const signature = FUNCTIONS.get(name)
  if (!signature) {
    const hint = didYouMean(name, [...FUNCTIONS.keys()]) || " This is XPath 1.0: for more, write { xquery: '…' }"
    throw new UsageError(`Unknown function \`${name}()\`.${hint}`)
  }
  checkOperands(name, signature, operands)
  return {
    type: signature.type,
    uses: operands.length > 0 ? usedBy(operands) : (signature.uses ?? 0),
    equalities: name === 'same' ? [{ sides: operands, asKeys: true }] : undefined,
    evaluate: signature.make ? applying(operands, signature.make(operands)) : standardCall(name, signature, operands),
  }
}

function standardCall(name: string, { takesNodes }: Signature, operands: readonly Compiled[]): Compiled['evaluate'] {
  const call = new (library().FunctionResolver)().getFunction(name, '')
  if (!takesNodes || operands.length === 0) return (context) => call(context, ...operands)
  // A variable may hold text, which only the run can tell.
  const onNodes: Apply = ([nodes = ''], context) => fromLibrary(call(context, toLibrary(nodesOf(nodes))))
  return applying(operands, keepingLast(onNodes))
}

function checkOperands(name: string, { least, most = least, takesNodes }: Signature, given: readonly Compiled[]): void {
  if (given.length < least || given.length > most) {
    const bound = most === least ? '' : given.length < least ? 'at least ' : 'at most '
    const wanted = counted(given.length < least ? least : most, 'argument')
    throw new UsageError(`Expected ${bound}${wanted} for \`${name}()\`, not ${given.length}`)
  }
  const type = given[0]?.type ?? 'nodes'
  if (takesNodes && type !== 'nodes' && type !== 'any') {
    throw new UsageError(`Expected nodes for \`${name}()\`, not a ${type}`)
  }
}

const RELATIONS: Readonly<Record<string, (order: number) => boolean>> = {
  LessThanOperation: (order) => order < 0,
  LessThanOrEqualOperation: (order) => order <= 0,
  GreaterThanOperation: (order) => order > 0,
  GreaterThanOrEqualOperation: (order) => order >= 0,
}

/** `operands` has one member for a minus sign, and else two. */
export function compileOperation(tree: OperationTree, operands: readonly Compiled[]): Compiled {
  const name = tree.constructor.name
  const uses = usedBy(operands)
  const operation = (given: readonly Evaluable[]): Evaluable<Context> =>
    Object.assign(Object.create(Object.getPrototypeOf(tree)), { lhs: given.at(-2), rhs: given.at(-1) })
  const standard: Apply = (values, context) => fromLibrary(operation(values.map(toLibrary)).evaluate(context))
  if (name === 'BarOperation') return { type: 'nodes', uses, evaluate: applying(operands, keepingLast(union)) }
  if (name === 'EqualsOperation') {
    const equalities = [{ sides: operands, asKeys: false }]
    return { type: 'boolean', uses, equalities, evaluate: applying(operands, equality(standard)) }
  }
  const holds = RELATIONS[name]
  if (holds) return { type: 'boolean', uses, evaluate: applying(operands, relation(holds, standard)) }
  const whole = operation(operands)
  return {
    type: /^(?:And|Or|NotEqual)/.test(name) ? 'boolean' : 'number',
    uses,
    equalities: name === 'AndOperation' ? operands.flatMap(({ equalities = [] }) => equalities) : undefined,
    evaluate: (context) => whole.evaluate(context),
  }
}

// The package takes quadratic time for a union, and for `=` between two node sets.
const union: Apply = (sets) => new NodeSet(inDocumentOrder(sets.flatMap((set) => nodesOf(set).views)))

const isText = (value: Value): boolean => typeof value === 'string' || value instanceof NodeSet

const equality =
  (standard: Apply): Apply =>
  (values, context) => {
    const [a = '', b = ''] = values
    return isText(a) && isText(b) ? overlap(stringsOf(a), stringsOf(b)) : standard(values, context)
  }

/**
 * XPath 1.0 turns both sides of `<` into numbers, so `date > "2005-01"` would always be false. Here dates and text
 * compare as they sort. A number is still neither less nor greater than text.
 */
const relation =
  (holds: (order: number) => boolean, standard: Apply): Apply =>
  (values, context) => {
    const [a = '', b = ''] = values
    if (typeof a === 'boolean' || typeof b === 'boolean') return standard(values, context)
    return isRelated(a, b, holds, context.scope.order)
  }

function isRelated(a: Value, b: Value, holds: (order: number) => boolean, order: Compare<Sortable>): boolean {
  const isComparable = (x: Sortable, y: Sortable): boolean =>
    x !== '' && y !== '' && Number.isNaN(magnitude(x)) === Number.isNaN(magnitude(y))
  for (const x of sortablesOf(a)) {
    for (const y of sortablesOf(b)) {
      const whole = versionsAmong([x, y])
      const [first, second] = [whole(withYearOf(y, x)), whole(withYearOf(x, y))]
      if (isComparable(first, second) && holds(order(first, second))) return true
    }
  }
  return false
}

/** Beside `2027-01-04`, a date without a year, such as `--04-01`, is `2027-04-01`. */
function withYearOf(other: Sortable, value: Sortable): Sortable {
  const isYearless = typeof value === 'string' && value.startsWith('--') && /^\d{4}-\d\d/.test(String(other))
  return isYearless ? String(other).slice(0, 4) + value.slice(1) : value
}

function sortablesOf(value: Value): Iterable<Sortable> {
  if (typeof value !== 'number') return stringsOf(value)
  return Number.isNaN(value) ? [] : [value]
}
