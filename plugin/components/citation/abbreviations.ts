import type { Range } from '../../model/origin.ts'
import { wordSet } from '../people/name.ts'

const ABBREVIATIONS = wordSet(`
  J Acad Adv Am Amer Anal Angew Ann Annu Appl Astron Astrophys Biochem Biol Bull Chem Clin Comm Commun Comp Comput Conf
  Curr Electron Eng Environ Eur Exp Geophys Inf Inorg Int Intl Jpn Lett Mater Math Mech Med Mol Nat Natl Nucl Numer Opt
  Org Phys Proc Rep Res Rev Sci Soc Stat Symp Syst Theor Trans Univ`)
const CAPITALISED =
  /^(?:(?:\p{Lu}[\p{L}/&-]*|of|on|the|and|de|für|&|\d+(?:st|nd|rd|th)) ){0,5}(\p{Lu}\p{L}*)(?: \d+)?$/u
const SHORT = 7

/**
 * The index of the last range of an abbreviated name, such as `J. Org. Chem.`, that begins with a range; undefined if
 * none does. Its dots end nothing, and it is a venue.
 */
export function abbreviatedUpTo(text: string, ranges: readonly Range[], first: number): number | undefined {
  const lastWordOf = (index: number): string | undefined => {
    const range = ranges[index]
    return range && range.end - range.start < 60 ? CAPITALISED.exec(text.slice(range.start, range.end))?.[1] : undefined
  }
  const isDotted = (index: number): boolean => text[(ranges[index] as Range).end] === '.'
  const isJoined = (index: number): boolean =>
    isDotted(index) && ranges[index + 1]?.start === (ranges[index] as Range).end + 2

  const word = isDotted(first) ? lastWordOf(first) : undefined
  if (word === undefined) return undefined
  const { start, end } = ranges[first] as Range
  // After a comma, two short words that each end in a dot are hardly the end of a title and a whole venue.
  const looksShortened =
    end - start > 1 &&
    end - start < SHORT &&
    /[,;] $/.test(text.slice(start - 2, start)) &&
    isJoined(first) &&
    isDotted(first + 1)
  if (!ABBREVIATIONS.has(word) && !(looksShortened && /^\S+$/.test(text.slice(end + 2, ranges[first + 1]?.end))))
    return undefined

  let last = first
  for (let next = word; isJoined(last) && (next.length <= SHORT || ABBREVIATIONS.has(next)); last++) {
    const following = lastWordOf(last + 1)
    if (following === undefined || /^(?:Vol|No|Springer|DOI|PDF)$/.test(following)) break
    next = following
  }
  return last === first && word === 'J' ? undefined : last
}
