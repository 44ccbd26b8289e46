// The engine takes 30 February for a date, and takes the last day of one month to the last day of any other.
import { xq } from '../syntax.ts'
import { allIn, find, part, type Rewrites, type Tree, tree, variable } from '../tree.ts'

const isDateType = (name: Tree | undefined): boolean => name?.prefix === 'xs' && /^date(?:Time)?$/.test(name.text)

const real = (date: Tree): Tree => xq`parselet:real-date(${date})`

function castable(from: Tree): Tree {
  const tested = tree(from.kind, tree('argExpr', variable('day')), part(from, 'singleType'))
  return xq`let $day := data(${part(from, 'argExpr', '*')}) return
    if (${tested}) then parselet:is-real-date(string($day)) else false()`
}

const keepingDay = (from: Tree): Tree => {
  const sum = tree(from.kind, tree('firstOperand', variable('left')), tree('secondOperand', variable('right')))
  return xq`let $left := ${part(from, 'firstOperand', '*')}, $right := ${part(from, 'secondOperand', '*')}
    return parselet:keep-day(${{ ...sum, at: from.at }}, ($left, $right))`
}

export function dateRewrites(module: Tree): Rewrites {
  const isCast = (from: Tree): boolean => isDateType(find(from, 'singleType', 'atomicType'))
  // Other queries are spared the cost in each sum.
  const countsMonths = allIn(module).some(({ text }) => text === 'yearMonthDuration')
  return {
    functionCallExpr: (from) =>
      isDateType(find(from, 'functionName')) && !find(from, 'arguments', 'argumentPlaceholder') ? real(from) : from,
    arrowExpr: (from) => (isDateType(from.children.at(-2)) ? real(from) : from),
    castExpr: (from) => (isCast(from) ? real(from) : from),
    castableExpr: (from) => (isCast(from) ? castable(from) : from),
    ...(countsMonths && { addOp: keepingDay, subtractOp: keepingDay }),
  }
}
