// What the words of a phrase say of it, wherever it stands.

import { isWide } from '../../../model/characters.ts'
import { commonness, surnameLength, wordKanjiIn } from '../names/dictionary.ts'
import { knownNames } from '../names/known.ts'
import { type Phrase, withoutHonorifics } from './phrases.ts'
import { classOf, type WordClass } from './words.ts'

export interface Wording {
  /** What the phrase looks like, in one word: `name`, `post`, `body`, `date`, `sentence`… Its neighbours are told this. */
  readonly type: string
  readonly features: readonly string[]
  readonly lastWord: string
}

const LONGEST_NAME = 5
const SENTENCE_WORDS = 14
/** The classes that give a phrase its type. The first that it has wins. */
const TELLING: readonly WordClass[] = ['post', 'event', 'body', 'place', 'posts', 'pause', 'caption', 'region']

/** 0, 1, 2, 3, then one number for each doubling. */
export const bucket = (count: number): number =>
  count < 4 ? Math.floor(count) : Math.min(7, Math.floor(Math.log2(count)) + 2)

/** The type and the features of a phrase's text. `siteNames` is the option `names`. */
export function wordingOf({ text, kind, date }: Phrase, siteNames: readonly string[]): Wording {
  if (kind !== 'text') {
    const parts = kind === 'date' ? date?.parts : undefined
    const form = parts && [
      `date ${parts.style}`,
      `date day=${!!parts.day} year=${!!parts.year}`,
      `date weekday=${parts.weekday !== undefined}`,
      `date range=${!!parts.last}`,
    ]
    return {
      type: kind === 'prose' ? 'sentence' : kind,
      features: [`kind=${kind}`, ...(form ?? (/^\d+\.\d+$/.test(text) ? ['may be a number'] : []))],
      lastWord: kind,
    }
  }
  const { start, end } = withoutHonorifics(text)
  const own = text.slice(start, end).normalize('NFKC')
  const words = own.split(/,? /)
  const lower = words.map((word) => word.toLowerCase())
  const classes = lower.map(classOf)
  const isEastern = isWide(own.charCodeAt(0)) || isWide(own.charCodeAt(own.length - 1))
  const shape = isEastern ? easternShape(own) : westernShape(words, classes)
  const isKnown = siteNames.length > 0 && knownNames(siteNames).covers(own)
  const hasHonorific = end - start < text.length && (isEastern || /^\p{Lu}/u.test(own))
  // "Hall" and "Imhof" are surnames too, so such a word does not make a place of a name that ends in it.
  const mayBeSurname = shape.type === 'name' && !isEastern && !/^(?:post|body)$/.test(classes.at(-1) ?? '')
  const telling = TELLING.find((name) => (mayBeSurname ? classes.slice(0, -1) : classes).includes(name))
  const isSurelyName =
    isKnown ||
    (shape.type === 'name' && (classes[0] === 'given' || hasHonorific) && telling !== 'post' && telling !== 'body')
  const type = isSurelyName ? 'name' : shape.type === 'sentence' ? shape.type : (telling ?? shape.type)
  const features = [
    `type=${type}`,
    ...shape.features,
    ...classes.filter((name, at) => name && classes.indexOf(name) === at).map((name) => `has ${name}`),
    `first=${lower[0]}`,
    `last=${lower.at(-1)}`,
  ]
  if (classes[0]) features.push(`first is ${classes[0]}`)
  if (classes.at(-1)) features.push(`last is ${classes.at(-1)}`)
  if (hasHonorific || isKnown) features.push('is vouched for')
  if (/\d/.test(own)) features.push('has digit')
  if (own.endsWith('?')) features.push('asks')
  return { type, features, lastWord: lower.at(-1) as string }
}

type Shape = Pick<Wording, 'type' | 'features'>

function shapeOfWord(word: string): string {
  if (/^(?:\p{Lu}\.?-?){1,2}\.$|^\p{Lu}$/u.test(word)) return 'I'
  if (/\d/.test(word)) return '9'
  const first = word.charAt(0)
  return first === first.toLowerCase() ? 'a' : word === word.toUpperCase() ? 'U' : 'A'
}

/** "Oda Quill" is two capitalised words that are not in the dictionary. "Moss Walk" is two that are. */
function westernShape(words: readonly string[], classes: readonly (WordClass | undefined)[]): Shape {
  const size = `words=${bucket(words.length)}`
  if (words.length > SENTENCE_WORDS) return { type: 'sentence', features: [size] }
  // "der" and "la" belong to a name after "van" or "de".
  const isParticle = (word: string, at: number): boolean =>
    /^[a-z]{2,5}$/.test(word) &&
    (classes[at] === 'particle' || (classes[at - 1] === 'particle' && classes[at] === 'small'))
  const shapes = words.map((word, at) => (isParticle(word, at) ? 'p' : shapeOfWord(word))).join('')
  const features = [size, `shape=${shapes.length > 4 ? `${shapes.slice(0, 2)}…${shapes.at(-1)}` : shapes}`]
  if (words.length > LONGEST_NAME || /[a9]/.test(shapes)) {
    const type = /^9+$/.test(shapes) ? 'number' : shapes[0] === 'a' ? 'lower' : words.length > 3 ? 'long' : 'short'
    return { type, features }
  }
  const common = words
    .map((word, at) =>
      shapes[at] === 'I' || shapes[at] === 'p' ? undefined : classes[at] === 'given' ? 0 : commonness(word),
    )
    .filter((each) => each !== undefined)
  const share = common.reduce((sum, each) => sum + each, 0) / (common.length || 1)
  features.push(
    `common=${Math.round(share * 4)} of ${Math.min(words.length, 3)}`,
    `ending=${words.at(-1)?.slice(-3).toLowerCase()}`,
  )
  if (words.length === 1) return { type: shapes === 'U' ? 'acronym' : share > 0 ? 'short' : 'word', features }
  return {
    type: share < 0.4 || (share <= 0.5 && (classes[0] === 'given' || shapes.includes('I'))) ? 'name' : 'short',
    features,
  }
}

/** "天瀬 蓮" is a few kanji that begin with a surname. "苔の観察" has kana and kanji of common nouns. */
function easternShape(text: string): Shape {
  const scripts = text
    .replace(/[一-鿿々豈-﫿\ud840-\ud87f\udc00-\udfff]+/g, '漢')
    .replace(/[ぁ-ゖ]+/g, 'あ')
    .replace(/(?<=[ァ-ー])[・=](?=[ァ-ー])/g, ' ')
    .replace(/[ァ-ー]+/g, 'ア')
    .replace(/[가-힣]+/g, '가')
    .replace(/[!-~]+/g, 'a')
  const letters = text.replaceAll(' ', '')
  const surname = surnameLength(letters)
  const nouns = Math.min(2, wordKanjiIn(letters))
  const features = [
    `letters=${bucket(letters.length / 2)}`,
    `scripts=${scripts.length > 3 ? 'mixed' : scripts}`,
    `surname=${Math.min(surname, 2)} nouns=${nouns}`,
    `ending=${text.at(-1)}`,
  ]
  if (letters.length > 40 || /(?:ます|です|した|さい)$/.test(text)) return { type: 'sentence', features }
  const isSpaced =
    /^(?:漢 [漢あア]+|ア ア(?: ア)?|あ あ)$/.test(scripts) && letters.length <= (scripts[0] === '漢' ? 7 : 18)
  const isJoined = /^(?:漢[あア]?|가)$/.test(scripts) && letters.length <= 6 && surname > 0 && letters.length > surname
  const isName = (isSpaced && (surname > 0 || nouns < 2)) || (isJoined && nouns < Math.min(surname, 2))
  return { type: isName ? 'name' : letters.length > 8 ? 'long' : 'short', features }
}
