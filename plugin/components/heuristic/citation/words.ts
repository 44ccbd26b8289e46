import { isYear } from '../../../model/year.ts'
import { ERA_NAME, monthNamed } from '../../exact/values/calendar.ts'
import { idOf } from '../learnt/tagger.ts'
import { commonness, isAbbreviation, surnameLength, wordKanjiIn } from '../names/dictionary.ts'

/** What the tagger knows of a word, wherever it stands. */
export interface Word {
  /** In lower case. A number stands as its shape. */
  readonly key: string
  /** `Xx` for `Tides`, `XX` for `IEEE`, `year` for `2019`, `han` for kanji, and so on. */
  readonly shape: string
  /** The kind of word in `CLASSES`, or else the shape and how common the word is. */
  readonly kind: string
  /** The kind, if it hints at what the whole phrase is; else empty. */
  readonly cue: string
  /** Its last two or three letters, if it is long enough to have an ending. */
  readonly suffix: string
  /** It is a number or an address, so that its `key` is only its shape. */
  readonly isNumber: boolean
  /** The ids that features are made of. `length` tells of the word's script or capitals too. */
  readonly ids: Readonly<Record<'key' | 'shape' | 'kind' | 'prefix' | 'suffix' | 'length', number>>
}

type Description = Record<keyof Word['ids'] | 'cue', string>

/** Words that are alike in a citation, so that what is learnt of a common one also holds for a rare one. */
const CLASSES: Readonly<Record<string, string>> = {
  journal: `journal journals transactions trans letters lett review reviews annals bulletin magazine quarterly acta
    zeitschrift revue revista rivista jahrbuch cahiers archiv annales gazette newsletter communications`,
  meeting: `proceedings proc procs conference conf workshop workshops symposium symp congress meeting colloquium seminar
    tagung konferenz colloque congrès congreso conférence actes journées convention summit assembly`,
  society: 'ieee acm siam ifip ifac usenix aaai ieice ipsj spie international intl annual society association',
  publisher: `press verlag springer elsevier wiley routledge publishing publishers publisher éditions editions editora
    editorial kluwer gruyter palgrave macmillan blackwell birkhäuser brill sage pearson mcgraw addison prentice crc`,
  school: `university univ universität université universidad universidade università institute institut college
    department dept school faculty laboratory école`,
  genre: 'thesis dissertation diss phd master masters msc bachelor thèse habilitation patent report preprint tech',
  archive: 'arxiv corr biorxiv medrxiv chemrxiv ssrn eprint techrxiv psyarxiv',
  caption: `pdf ps html bib bibtex slides code video poster abstract link doi url website demo supplementary supp github
    download pubmed pmid pmcid isbn issn oral spotlight award errata erratum`,
  status:
    'appear appeared accepted submitted forthcoming published presented preparation préparation revision retrieved accessed',
  label: `title authors author titre auteur auteurs titel autoren título autores topic venue
    題目 題名 演題 論文名 著者 著者名 発表者 タイトル 学会名 雑誌名 掲載誌 出典`,
  editor: 'ed eds editor editors edited hrsg hg hgg dir éd éds coord 編 編著 監修 編集',
  volume: 'vol vols volume bd band jg jahrgang tome 巻 卷',
  issue: 'no nr num number issue iss heft 号 期',
  pages: 'pp pages page pg pgs seiten 頁 ページ 页',
  and: 'and und et y och',
  with: 'with joint mit avec by',
  small: `a an the of for on to from at as into via using under over between through towards toward is are its
    der die das des den dem im zur zum für von le la les du de un une en dans pour sur el los las del do da`,
  place: `usa uk japan china korea germany france italy spain canada australia austria switzerland netherlands sweden
    portugal greece india brazil singapore taiwan belgium denmark finland norway poland ireland israel mexico tokyo
    kyoto osaka beijing shanghai seoul london paris berlin vienna york cambridge oxford boston chicago heidelberg
    amsterdam vancouver montreal toronto sydney barcelona rome lisbon prague hawaii california online virtual`,
}
const CUES = new Set(['journal', 'meeting', 'society', 'publisher', 'school', 'genre', 'archive', 'caption', 'place'])

/** Words in kanji or Hangul have no spaces between them, so these are found within a run of characters. */
const EASTERN_CLASSES: readonly (readonly [string, RegExp])[] = [
  ['genre', /(?:[修博学硕]士|卒業|学位)(?:論文|论文)|特[許願開]/],
  ['journal', /論文[誌集]|[学会雑]誌|紀要|[学年技会]報|学报|學報|ジャーナル|研究報告|학회지|논문지/],
  ['meeting', /[学大年総集]会|研究会|[演表論]会|会議|予稿|シンポジウム|ワークショップ|フォーラム|セミナー|학술|학회/],
  ['publisher', /出版|書[店房院館]$|.[社堂閣]$/],
  ['school', /大[学學]|研究[所科]|대학/],
  ['caption', /査読|招待|受賞|^(?:口頭|ポスター|スライド)/],
  ['month', new RegExp(`^(?:[年月日]|${ERA_NAME})$`)],
]

const LONGEST_NUMBER = 5
const MOST_WORDS = 30_000

/** Describes words, and remembers the answers. */
export class Vocabulary {
  private readonly words = new Map<string, Word>()
  private readonly classes = new Map(
    Object.entries(CLASSES).flatMap(([name, words]) => words.split(/\s+/).map((word) => [word, name] as const)),
  )

  /** `script` is `number`, `address`, `cased`, `han`, `hiragana`, `katakana` or `hangul`. */
  wordOf(text: string, script: string): Word {
    let word = this.words.get(text)
    if (!word) {
      if (this.words.size === MOST_WORDS) this.words.clear()
      const { key, shape, kind, cue, prefix, suffix, length } =
        script === 'cased' ? this.casedWord(text) : this.uncasedWord(text, script)
      const ids = {
        key: idOf(key),
        shape: idOf(shape),
        kind: idOf(kind),
        prefix: idOf(prefix),
        suffix: idOf(suffix),
        length: idOf(length),
      }
      word = { key, shape, kind, cue, suffix, isNumber: script === 'number' || script === 'address', ids }
      this.words.set(text, word)
    }
    return word
  }

  private casedWord(text: string): Description {
    const key = text.toLowerCase()
    const shape = shapeOf(text, key)
    const listed = this.classes.get(key) ?? (key.length > 2 && monthNamed(key) ? 'month' : undefined)
    const usage = listed || shape !== 'Xx' ? '' : isAbbreviation(text) ? 'short' : `${commonness(text)}`
    const kind = listed ?? shape + usage
    const cue = CUES.has(kind) || kind === 'month' ? kind : usage === 'short' ? 'short' : ''
    const [prefix, suffix] = key.length > 4 ? [key.slice(0, 3), key.slice(-3)] : ['', '']
    return { key, shape, kind, cue, prefix, suffix, length: `${shape} ${Math.min(key.length, 9)}` }
  }

  private uncasedWord(text: string, script: string): Description {
    if (script === 'number' || script === 'address') {
      const digits = text.length === 4 && isYear(+text) ? 'year' : `${Math.min(text.length, LONGEST_NUMBER)}`
      const shape = script === 'address' ? script : digits
      return { key: shape, shape, kind: shape, cue: '', prefix: '', suffix: '', length: text[0] === '0' ? '0' : '' }
    }
    const listed = this.classes.get(text) ?? EASTERN_CLASSES.find(([, pattern]) => pattern.test(text))?.[0]
    const isNamed = !listed && (script === 'han' || script === 'hangul')
    const kind =
      listed ?? script + (isNamed ? `${Math.min(surnameLength(text), 2)}${Math.min(wordKanjiIn(text), 2)}` : '')
    const length = `${script} ${Math.min(text.length, 9)} ${text.length > 1 ? text.at(-1) : ''}`
    const [prefix, suffix] = text.length > 2 ? [text.slice(0, 2), text.slice(-2)] : ['', '']
    return { key: text, shape: script, kind, cue: CUES.has(kind) ? kind : '', prefix, suffix, length }
  }
}

function shapeOf(text: string, lower: string): string {
  if (text === lower) return text.length === 1 ? 'x' : 'xx'
  if (text.length === 1) return 'X'
  if (text === text.toUpperCase()) return text.length === 2 ? 'XX' : 'XXX'
  if (text[0] === lower[0]) return 'xX'
  return text.slice(1) === lower.slice(1) ? 'Xx' : 'XxX'
}
