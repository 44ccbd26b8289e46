import { once } from '../../model/lazy.ts'
import { UsageError } from '../../model/message.ts'
import { counted, didYouMean } from '../../model/wording.ts'
import { regexCache } from '../regex.ts'
import { type Compiled, type Context, CURRENT, FOCUS, POSITION, usedBy, type ValueType } from './compiled.ts'
import { library } from './library.ts'
import { overlap } from './operators.ts'
import { fromLibrary, keysOf, NodeSet, nodesOf, stringOf, toLibrary, type Value } from './value.ts'

type Apply = (values: readonly Value[], context: Context) => Value

interface Signature {
  readonly type: ValueType
  readonly least: number
  readonly most?: number
  /** What it reads when it is given no argument. */
  readonly uses?: number
  readonly takesNodes?: boolean
  /** Makes the function for one call; without it, the library's of that name is used. */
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
  ...each('number string-length', { type: 'number', least: 0, most: 1, uses: FOCUS }),
  ...each('starts-with contains', { type: 'boolean', least: 2 }),
  ...each('substring-before substring-after', { type: 'string', least: 2 }),
  ...each('boolean not', { type: 'boolean', least: 1 }),
  ...each('true false', { type: 'boolean', least: 0 }),
  ...each('floor ceiling round', { type: 'number', least: 1 }),
  ['concat', { type: 'string', least: 2, most: Number.POSITIVE_INFINITY }],
  ['substring', { type: 'string', least: 2, most: 3 }],
  ['translate', { type: 'string', least: 3 }],
  ['current', { type: 'nodes', least: 0, uses: CURRENT, make: () => currentRecord }],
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

const currentRecord: Apply = (_, { current }) => new NodeSet([current])

const same: Apply = ([a = '', b = ''], { scope: { keys } }) => overlap(keysOf(a, keys), keysOf(b, keys))

function matcher([, pattern, flags]: readonly Compiled[]): Apply {
  const regex = regexCache()
  // What is written out is checked now, not at the first record.
  regex(String(pattern?.constant ?? ''), String(flags?.constant ?? ''))
  return onText(([text = '', source = '', letters = '']) => text.search(regex(source, letters)) >= 0)()
}

const standardFunctions = once(() => new (library().FunctionResolver)().functions)

/** The library's function. Its last answer is kept, since `sum(//amount)` may be asked for each record. */
function standard(name: string, { takesNodes }: Signature): Apply {
  const call = standardFunctions()[`{}${name}`]
  if (!call) throw new Error(`The xpath package lacks ${name}()`)
  let last: { only: Value | undefined; answer: Value } | undefined
  return (values, context) => {
    const only = values.length === 1 ? values[0] : undefined
    if (only instanceof NodeSet && last?.only === only) return last.answer
    const operands = values.map((value) => ({ evaluate: () => toLibrary(takesNodes ? nodesOf(value) : value) }))
    last = { only, answer: fromLibrary(call(context, ...operands)) }
    return last.answer
  }
}

export function compileCall(name: string, operands: readonly Compiled[]): Compiled {
  const signature = FUNCTIONS.get(name)
  if (!signature) {
    const hint = didYouMean(name, [...FUNCTIONS.keys()]) || " This is XPath 1.0: for more, write { xquery: '…' }"
    throw new UsageError(`Unknown function \`${name}()\`.${hint}`)
  }
  checkOperands(name, signature, operands)
  const apply = signature.make?.(operands) ?? standard(name, signature)
  return {
    type: signature.type,
    uses: operands.length > 0 ? usedBy(operands) : (signature.uses ?? 0),
    equality: name === 'same' ? { sides: operands, asKeys: true } : undefined,
    run(context) {
      const values = operands.map(({ run }) => run(context))
      return apply(values, context)
    },
  }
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
