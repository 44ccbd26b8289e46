import { isLink } from '../../../html/elements.ts'
import { cleanText } from '../../../html/reading.ts'
import type { Scope } from '../../../html/scope.ts'
import { asciiTwin, cutsWord, startsWithTwins } from '../../../model/characters.ts'
import type { Family, TextComponent, TextMatch } from '../../component.ts'
import { doiAt, emailAt, urlAt } from './addresses.ts'
import { dateAt, findDate } from './date.ts'
import { settledInPage } from './date-list.ts'
import { numberAt } from './number.ts'
import { pagesAt } from './pages.ts'
import { quotedAt } from './quoted.ts'
import { timeAt } from './time.ts'
import { yearAt } from './year.ts'

/** How far a search looks for a full date before it settles for a bare year. */
const DATE_REACH = 200

const text = (description: string, match: TextComponent['match']): TextComponent => ({
  kind: 'text',
  description,
  match,
})

/** An address that is the text of a link ends with the link, even if more text follows without a space. */
const address =
  (read: (text: string, at: number) => TextMatch | undefined) =>
  (scope: Scope, at: number): TextMatch | undefined => {
    const match = read(scope.text, at)
    const link = match && scope.slice(at, match.end).marks.find(({ element }) => isLink(element))
    return (link && read(scope.text.slice(0, scope.endOf(link)), at)) ?? match
  }

/** The components that read one value from text. */
export const values: Family = {
  number: text('a number', (scope, at, { page }) => numberAt(scope.text, at, page.lang)),
  date: text('a date', (scope, at, { page, undelimited }) => {
    const alone = dateAt(scope.text, at, page.lang)
    const isGuess = alone?.isFaint && undelimited
    if (!alone || (isGuess && findDate(scope.text, alone.end, alone.end + DATE_REACH))) return undefined
    const match = settledInPage(alone, scope, at, page)
    if (isGuess && match.problem) return undefined
    return match.slip ? { end: match.end, problem: match.slip } : match
  }),
  time: text('a time', (scope, at, { undelimited }) => {
    const match = timeAt(scope.text, at)
    return match?.isFaint && undelimited ? undefined : match
  }),
  year: text('a year', (scope, at) => yearAt(scope.text, at)),
  pages: text('pages', (scope, at, { undelimited }) => {
    const match = pagesAt(scope.text, at)
    return match?.isFaint && undelimited ? undefined : match
  }),
  doi: text('a DOI', address(doiAt)),
  url: text('a URL', address(urlAt)),
  email: text('an email address', address(emailAt)),
  quoted: text('text in quotes', (scope, at) => quotedAt(scope.text, at)),
}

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
