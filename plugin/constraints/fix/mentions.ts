import { normalKey } from '../../data/key.ts'
import { isWide } from '../../model/characters.ts'
import { listAround, type Records } from '../records.ts'

/** A shorter key may be a part of another entry by chance. */
const [LONG_KEY, LONG_EASTERN_KEY] = [20, 8]
const GOES_ON = /^ ?[\p{sc=Latin}\p{N}]/u

/** Tells whether a key stands in the text of a selection's lists, as when an entry was split at the wrong place. */
export function mentionTest(target: Records): (key: string) => boolean {
  const lists = new Set(target.views.map((record) => listAround(record).node))
  const text = normalKey(Array.from(lists, (list) => list.text).join('. '))
  return (key) => {
    if (key.length < (isWide(key.charCodeAt(0)) ? LONG_EASTERN_KEY : LONG_KEY)) return false
    for (let at = text.indexOf(key); at >= 0; at = text.indexOf(key, at + 1)) {
      const [before, after] = [text.slice(Math.max(0, at - 2), at), text.slice(at + key.length, at + key.length + 2)]
      if (!GOES_ON.test(after) && !GOES_ON.test([...before].reverse().join(''))) return true
    }
    return false
  }
}
