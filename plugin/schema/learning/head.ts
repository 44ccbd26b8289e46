import { groupBy } from '../../model/group.ts'
import { combine, element, only, type Pattern, wrap } from '../grammar.ts'
import type { Instance } from './labels.ts'
import { ANY_ATTRIBUTES } from './marks.ts'
import type { Rulebook } from './rulebook.ts'
import { ANYTHING, elementWithout } from './wildcards.ts'

const MOST_COUNTED = 20

/** In `head`, order means nothing and a page may add what it likes, so only the least number of each tag is kept. */
export function headContent(heads: readonly Instance[], rulebook: Rulebook): Pattern {
  const byTag = heads.map((head) => groupBy(head.element.children, ({ tag }) => tag))
  const tags = [...(byTag[0]?.keys() ?? [])].filter((tag) => byTag.every((row) => row.has(tag)))
  if (tags.length === 0) return ANYTHING
  const required = tags.map((tag) => {
    const least = byTag.reduce((fewest, row) => Math.min(fewest, row.get(tag)?.length ?? 0), MOST_COUNTED)
    const one = rulebook.add({ name: tag, within: 'head' }, element(only(tag), [ANY_ATTRIBUTES, ANYTHING]))
    return combine('group', [...Array<Pattern>(least - 1).fill(one), wrap('oneOrMore', one)])
  })
  const others = wrap(
    'zeroOrMore',
    elementWithout(
      tags.map((tag) => ({ tag, selector: tag })),
      rulebook,
    ),
  )
  return combine('interleave', [...required, rulebook.add({ name: 'extra-in-head' }, others)])
}
