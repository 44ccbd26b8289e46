import type { DataNode } from '../../model/node.ts'
import { blocksOf, pairsIn } from '../blocking.ts'
import { apart, FAIR, fieldOf, type Matcher, same, UNRELATED } from '../kinds.ts'
import type { Roster } from '../roster.ts'
import { compareTitles, Title } from './titles.ts'

/** Two papers are one if they have one title and no field tells them apart. */
export function paperMatcher(_roster: Roster): Matcher<{ node: DataNode; title: Title }> {
  return {
    whenEqual: 'same text',
    profileOf: (node) => ({ node, title: new Title(fieldOf(node, 'title')) }),
    candidates(papers, visit) {
      for (const block of blocksOf(papers, ({ title }) => title.letters).values()) pairsIn(block, [() => ''], visit)
    },
    compare(a, b) {
      if (compareTitles(a.title, b.title) !== 'equal') return UNRELATED
      const differs = (label: string): boolean =>
        new Set([a, b].map(({ node }) => fieldOf(node, label)).filter(Boolean)).size > 1
      const label = ['year', 'type', 'pages', 'doi'].find(differs)
      return label ? apart(`different ${label}`) : same('same title', FAIR)
    },
  }
}
