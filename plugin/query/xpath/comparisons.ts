// Says why an XPath is false, for the message of a failed `assert`.
import { quote } from '../../model/wording.ts'
import { type Compiled, type Context, evaluated } from './compiled.ts'
import { booleanOf, NodeSet, stringOf, type Value } from './value.ts'

const OPERATORS: Readonly<Record<string, string>> = {
  EqualsOperation: '=',
  NotEqualOperation: '!=',
  LessThanOperation: '<',
  LessThanOrEqualOperation: '<=',
  GreaterThanOperation: '>',
  GreaterThanOrEqualOperation: '>=',
}
const MOST_VALUES_SHOWN = 3

/** The comparisons that give a part this outcome, through `and`, `or` and `not()`, each with its values. */
export function comparisonsThatAre(outcome: boolean, part: Compiled, context: Context): string[] {
  if (!part.application || part.type !== 'boolean' || booleanOf(evaluated(part, context)) !== outcome) return []
  const { name, operands } = part.application
  if (/^(?:not|boolean|AndOperation|OrOperation)$/.test(name)) {
    return operands.flatMap((operand) => comparisonsThatAre(name === 'not' ? !outcome : outcome, operand, context))
  }
  const values = operands.map((operand) => shown(evaluated(operand, context)))
  if (values.length === 0) return []
  return [`${OPERATORS[name] ? values.join(` ${OPERATORS[name]} `) : `${name}(${values.join(', ')})`} is ${outcome}`]
}

function shown(value: Value): string {
  if (!(value instanceof NodeSet)) return typeof value === 'string' ? quote(value) : stringOf(value)
  const { views } = value
  const first = views.slice(0, MOST_VALUES_SHOWN).map(({ words }) => quote(words))
  if (views.length < 2) return first[0] ?? 'nothing'
  return `(${first.join(', ')}${views.length > first.length ? `, and ${views.length - first.length} more` : ''})`
}
