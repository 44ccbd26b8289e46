import { quote } from '../../model/wording.ts'
import type { Skeleton } from '../skeleton.ts'
import { explainMissing, type Finding, type Kind, type Scene } from './causes.ts'
import type { CompiledGrammar } from './compile.ts'
import type { Difference } from './diagnosis.ts'
import { selectorOf } from './outline.ts'
import { requiredValues } from './required.ts'

/** Finding the differences that share a cause compares pairs, and only the first few are shown. */
const MOST_COMPARED = 200

/** One finding for each mistake, which may have made several differences. */
export function* findingsOf(scene: Scene): Generator<Finding> {
  const { grammar, path } = scene
  const differences = scene.differences.slice(0, MOST_COMPARED)
  const explained = new Map<Difference, Finding>()
  for (const missing of differences.filter((difference) => difference.kind === 'missing')) {
    if (explained.has(missing)) continue
    const open = differences.filter((difference) => !explained.has(difference))
    const { finding, covers } = explainMissing(missing, { ...scene, differences: open })
    for (const difference of [missing, ...covers]) explained.set(difference, finding)
  }
  for (const cause of new Set(differences.map((difference) => explained.get(difference) ?? difference))) {
    if (!('kind' in cause)) yield cause
    else if (cause.kind === 'attribute') yield { path, words: attributeWords(grammar, cause, path.at(-1) as Skeleton) }
    else if (cause.kind === 'unexpected') yield strayFinding(cause.node, path)
    else if (cause.kind === 'inside') {
      yield* findingsOf({ grammar, path: [...path, cause.element], rule: cause.leaf, differences: cause.differences })
    }
  }
}

function strayFinding(node: Skeleton | string, path: Finding['path']): Finding {
  if (typeof node === 'string') return { path, words: `unexpected text ${quote(node)}` }
  return { path, words: `unexpected ${selectorOf(node)}`, child: node }
}

function attributeWords(grammar: CompiledGrammar, { name, leaf }: Kind<'attribute'>, { attributes }: Skeleton): string {
  const given = attributes.get(name)
  const wanted = leaf ? requiredValues(grammar, leaf).join(' ') : ''
  if (given === undefined) return `missing ${wanted ? `${name} ${quote(wanted)}` : `attribute ${name}`}`
  return wanted ? `expected ${name} ${quote(wanted)}, not ${quote(given)}` : `unexpected ${name} ${quote(given)}`
}
