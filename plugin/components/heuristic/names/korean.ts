import { surnameLength } from './dictionary.ts'
import type { KnownNames } from './known.ts'
import { type Name, textAt } from './name.ts'

const WORD = /[가-힣]{1,14}/y
const SPACED = /[가-힣] [가-힣]{1,2}(?![가-힣])/y
/** By the syllables after the surname: nearly every given name has two, while most words have two in all. */
const BELIEF = [-1, 0.25, 2.5, -1.5]

/** Every way to read a name in Hangul at an offset. */
export function koreanNames(text: string, start: number, limit: number, known: KnownNames): Name[] {
  return [textAt(WORD, text, start), textAt(SPACED, text, start)]
    .filter((written) => written !== '' && start + written.length <= limit)
    .map((written) => {
      const surname = surnameLength(written)
      const given = written.replace(' ', '').length - surname
      const look = surname > 0 ? (BELIEF[given] ?? -3) : written.length === 3 ? 0 : -2
      const belief = known.lengthAt(written, 0) > 0 ? 3.5 : look
      return { start, end: start + written.length, form: 'eastern', belief }
    })
}
