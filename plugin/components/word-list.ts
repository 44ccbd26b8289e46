import { cleanText } from '../html/reading.ts'
import { asciiTwin, cutsWord, startsWithTwins } from '../model/characters.ts'
import type { TextComponent } from './component.ts'

/** A site's dictionary: matches the longest of its words, whole. */
export function wordList(name: string, words: readonly string[]): TextComponent {
  const initialAt = (text: string, at: number): number => asciiTwin(text.charCodeAt(at))
  const byInitial = new Map<number, string[]>()
  for (const word of words.map((written) => cleanText(written).trim()).sort((a, b) => b.length - a.length)) {
    if (!byInitial.get(initialAt(word, 0))?.push(word)) byInitial.set(initialAt(word, 0), [word])
  }
  return {
    kind: 'text',
    description: `a word of \`#${name}\``,
    match({ text }, at) {
      const fits = (word: string): boolean => startsWithTwins(text, word, at) && !cutsWord(text, at + word.length)
      const word = byInitial.get(initialAt(text, at))?.find(fits)
      return word && !cutsWord(text, at) ? { end: at + word.length } : undefined
    },
  }
}
