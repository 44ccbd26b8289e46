import { isLink } from '../../../html/elements.ts'
import type { Scope } from '../../../html/scope.ts'
import { YEAR } from '../../../model/year.ts'
import { matchesOf } from '../../exact/values/window.ts'
import { isDated } from '../entries/blocks.ts'
import { columnsOf, isSectionLabel, isYearLabel } from '../entries/labels.ts'
import { leadingNames } from '../names/index.ts'

/** What one line of a page seems to hold. It is a quick guess, and only one feature among others. */
export type Role =
  | 'citation' // Tom Berg. Why ropes rot. Wear 33, 2020.
  | 'byline' // Tom Berg. Wear 33, 2020.
  | 'names' // Tom Berg, Eva Lund
  | 'title' // Why ropes rot
  | 'dated-title' // Why ropes rot. Wear 33, 2020.
  | 'source' // Wear 33, 2020
  | 'title-field' // Title: Why ropes rot
  | 'author-field' // Authors: Tom Berg
  | 'field' // Journal: Wear
  | 'kind' // Journal articles
  | 'topic' // Awards and grants
  | 'year' // 2020
  | 'number' // [3] May 4, 2020
  | 'links' // PDF, Code
  | 'prose' // We study why ropes rot.
  | 'bibtex'
  | 'short'

export const BIBTEX = /^@[A-Za-z]+ ?\{/

const FIELDS: readonly (readonly [Role, RegExp])[] = [
  [
    'title-field',
    /^(?:(?:talk |paper )?title|titel|titre|t[ií]tulo|(?:論文|発表|講演)?(?:題目|題名|タイトル)|論文名|演題|書名)$/i,
  ],
  ['author-field', /^(?:authors?|autor(?:en|es)?|auteurs?|speakers?|共著|(?:著者|発表者|講演者|発明者)名?)$/i],
  [
    'field',
    /^(?:journal|article|venue|conference|year|date|published in|(?:掲載|雑)誌名?|(?:学会等?|会議)名?|出典|発[表行]年月?日?)$/i,
  ],
  ['bibtex', /^bibtex$/i],
  ['prose', /^(?:abstract|summary|概要|要旨)$/i],
]
const LONGEST_FIELD_NAME = 16

/** A number, a bullet, a tag or a date before the words of a line: `12. `, `[J3] `, `2019/04/01 `. */
const LEAD_IN =
  /^(?:\[[^\]]{1,24}\]|【[^】]{1,24}】|\(?[A-Z]?\d{1,4}[.):]|\d[\d./年月日-]*(?= |$)|(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? (?:\d\d?, )?\d{4}|[-*•・·■□◆▶,.:) ])+/
const BEFORE_NAMES = /^[(（]?(?:(?:joint(?:ly)? (?:work )?)?with|by|avec|mit) /i
/** A long word in lower case among the first two shows that no name begins here, and spares the search for one. */
const OPENS_WITH_WORDS = /^(?:[A-Za-z-]+ )?[a-z]{4}|^[A-Za-z-]+ (?:of|to|in|on|for|the) /
const BEFORE_LATER_NAMES = /(?<=.{12})(?:(?:\. W|\(w)ith |[.,?"”」，]+ ?)(?=[A-Z一-鿿])/g
/** What stands between the names and the next phrase, as in `Berg, T. (Eds.) (2019a). `. */
const AFTER_NAMES = new RegExp(`^(?:[ .,:;()（）．，、：]|${YEAR}[a-z年]?|[eE]ds?\\b|et al\\b)*`)
const END_OF_PHRASE = /[,;(（，、．。[]|(?<=\d):|(?<=\S{7}| [a-z]+)\. |$/

const VENUE =
  /\b(?:Proc(?:\b|eedings)|[Jj]ournal|Conf(?:\b|erence)|Trans(?:\.|actions)|Symp(?:\b|os)|Workshop|Congress|Colloqui|Meeting|Seminar|Press\b|Verlag|Universit|Springer|Lett(?:\.|ers)|Review\b|Rev\.|Annals|IEEE|ACM|SIAM|[aA]r[xX]iv|[Tt]hesis|[Pp]reprint|[Ss]ubmitted|[Aa]ccepted|[Ff]orthcoming|[Pp]ublished|[Tt]o appear|[Uu]nder review|[Ii]n (?:press|prep)|(?:doi|DOI|vol|Vol|pp)\b)|^[Ii]n: |^[Ii]n (?:the )?[A-Z\d]\S*[A-Z\d]|^(?:[A-Z][a-z]{0,6}\. ?){2}|\d$|^[A-Z]\w*[A-Z]$|学会|論文[誌集]|研究会|大会|講演[会集]|予稿|シンポジウム|会議|紀要|出版|第 ?\d+ ?回|学报/
/** The name of a journal is short, and its volume or year comes next: `Coastal Studies, 12`. */
const SHORT_VENUE = /^(?:[A-Z]\S* (?:and |of |& )?){0,3}[A-Z][^ ,]*[,.]? \(?(?:\d|[Vv]ol)/

const CAPTION =
  /pdf|code|slides?|video|poster|paper|bib(?:tex)?|doi|arxiv|link|web(?:site)?|project|data|abstract|supp\w*|version|access|view|top|back|page|download|full|text|the|リンク|この|ページ|先頭|戻る|資料|スライド|[\d.,]+ ?[KM]i?B/gi
const SENTENCE_WORD =
  /\b(?:[wW]e|[oO]ur|[mM]y|I(?= [a-z])|[tT]h(?:is|ese|at)|[iI]t|is|are|was|were|which|has|have|[wW]ir|ist|sind|wurde|sich|nous|est|sont)\b|(?:[すいあ]る|[しっれ]た|です|ます|ださい)[。．]/g
/** Two sentences that each end in a verb. A citation may have one, in its title. */
const JAPANESE_SENTENCES = /[るたすいん][。．].{0,300}[るたすいん][。．]/
const CONVINCING_NAMES = 1
const LONGEST_TOPIC = 40
/** Enough characters to hold two names. */
const TWO_NAMES = 40
const SHORTEST_TITLE = 12
const LONGEST_TITLE = 200

/** The role of one line. `siteNames` are the site's additions to the name dictionary. */
export function roleOf(line: Scope, siteNames: readonly string[]): Role {
  const { text } = line
  if (BIBTEX.test(text)) return 'bibtex'
  if (isYearLabel(text)) return 'year'
  const words = text.replace(LEAD_IN, '')
  if (words === '') return line.marks.some(({ element }) => isLink(element)) ? 'links' : 'number'
  if (isCaptions(line)) return 'links'
  const fieldName = words.slice(0, LONGEST_FIELD_NAME).split(/ ?[:：]|(?<=要|旨) /, 1)[0] as string
  const field = FIELDS.find(([, pattern]) => pattern.test(fieldName))
  // An abstract is also a kind of work, and then it ends in its year.
  if (field && !(field[0] === 'prose' && isDated(text.slice(-10)))) return field[0]
  if (isSectionLabel(text)) return 'kind'
  if (columnsOf(text) <= LONGEST_TOPIC && !/^[a-z]|[,，、.]|\d{4}/.test(text) && topicsOf(text).length > 0)
    return 'topic'
  if (JAPANESE_SENTENCES.test(words)) return 'prose'
  const rest = afterNames(words, siteNames)
  if (rest !== undefined) return rest.length < 3 ? 'names' : opensWithSource(rest) ? 'byline' : 'citation'
  if (isProse(words)) return 'prose'
  if (opensWithSource(words)) return 'source'
  if (columnsOf(words) < SHORTEST_TITLE) return 'short'
  if (hasLaterNames(words, siteNames)) return 'citation'
  return isDated(words) && /[,.(，（、]/.test(words) ? 'dated-title' : 'title'
}

/** What follows the people that a line opens with, if it opens with any. */
function afterNames(words: string, siteNames: readonly string[]): string | undefined {
  const start = BEFORE_NAMES.exec(words)?.[0].length ?? 0
  const names = start > 0 || !OPENS_WITH_WORDS.test(words) ? leadingNames(words, start, siteNames) : undefined
  if (!names || names.belief < CONVINCING_NAMES) return undefined
  const rest = words.slice(names.end)
  // In "Hidden Markov models of speech" the words go on, so the first two are no name.
  if (names.count === 1 && /^ ?[A-Za-z]/.test(rest) && !/[.,:] ?$/.test(words.slice(0, names.end))) return undefined
  return rest.replace(AFTER_NAMES, '')
}

/** The authors follow the title, as in "Why ropes rot, T. Berg and E. Lund, 2020". */
function hasLaterNames(words: string, siteNames: readonly string[]): boolean {
  const gaps = matchesOf(BEFORE_LATER_NAMES, words.slice(0, LONGEST_TITLE))
  return gaps.slice(0, 2).some(({ 0: gap, index }) => {
    const rest = words.slice(index + gap.length, index + gap.length + TWO_NAMES)
    const names = OPENS_WITH_WORDS.test(rest) ? undefined : leadingNames(rest, 0, siteNames)
    return names !== undefined && names.belief >= (/with/i.test(gap) ? 1 : 2) * CONVINCING_NAMES
  })
}

const opensWithSource = (text: string): boolean =>
  !/^(?:["“「『]|With )/.test(text) &&
  (VENUE.test(text.slice(0, text.search(END_OF_PHRASE)).trimEnd()) || SHORT_VENUE.test(text))

/** The longer a line is, the fewer words such as "we" and "is" it takes to show that it is running text. */
function isProse(text: string): boolean {
  const count = text.match(SENTENCE_WORD)?.length ?? 0
  const isSentence = /[.。．]$/.test(text) && !isDated(text)
  return count + Math.floor(columnsOf(text) / LONGEST_TITLE) * 2 + Number(isSentence) * 2 >= 4 && count > 0
}

/** Nothing but links such as "PDF" and "Back to top". A linked title such as "Distributed video coding" has other words. */
function isCaptions(line: Scope): boolean {
  if (line.text.length > LONGEST_TITLE) return false
  const links = line.marks.filter(({ element }) => isLink(element))
  const linked = links.reduce((sum, { start, end }) => sum + end - start, 0)
  if (linked * 4 < line.text.length || links.some(({ start, end }) => end - start > LONGEST_TOPIC)) return false
  const others = line.text.replace(CAPTION, '')
  return others.length < line.text.length && columnsOf(others.replace(/[^A-Za-zぁ-鿿]/g, '')) < 7 * links.length - 1
}

/** What a heading announces. A heading may have several topics, as "Best paper awards" has. */
export type Topic = keyof typeof WORDS

/** The beginnings of words, in lower case. `_` stands for a space, and `$` for the end of the word. */
const WORDS = {
  works: `publi[ckq] paper article pre-?print journal book chapter proceeding patent manuscript monograph bibliograph
    conferences$ refereed peer.review reports$ essays$ drafts$ edited writing works$ in_press in_progress published accepted under_re in_prep forthcoming
    submitted veröffentl aufsätze bücher schriften beiträge herausg rezension ouvrage revues$ chapitre artículo libro livre
    capítulo artigo pubblicaz articoli 論文 論著 著書 書籍 著作 業績 会議 研究会 特許 解説 総説 紀要 草稿 レポート 翻訳 書評 出版 査読[付あ有な無] 论文 专著 논문`,
  theses: 'thesis theses dissertation thèse habilitation 学位論文 卒業研究',
  talks: 'talk presentation poster keynote invited tutorial vortr exposé communications$ ponencia 発表 講演 发表',
  news: 'events$ news updates$ announce recent_activit blog media$ press$ coverage aktuell actualit noticia ニュース お知らせ 新着 更新 報道 メディア 新闻',
  people: `student member people alumni advis supervis mentor postdoc collaborator co-?authors team staff interns$ visitors
    doctorant encadrement mitarbeiter メンバー 学生 指導 成员`,
  teaching: 'teach course class lecture_notes lehr enseignement cours$ docencia 講義 授業 担当 教育 教学 课程',
  service: `service committee reviewer reviewing referee$ refereeing organi[sz] 組織 運営 editorial editor$ membership activit
    affiliation societies chair outreach 委員 所属学会 活動 査読者 役員`,
  awards: 'award hono prize grant funding fellowship scholarship preis prix 賞 表彰 科研 研究費 資金 助成 奖',
  career: `education employment experience position appointment career degree skill language bio about_me
    formation ausbildung werdegang 学歴 職歴 経歴 略歴 資格 自己紹介 プロフィール`,
  projects:
    'software code$ tool project dataset interests research_area research_topic logiciel ソフト プロジェクト 研究[分内テ]',
  contact: 'contact links$ address misc hobb personal kontakt 連絡 リンク 趣味',
}

const PATTERNS = Object.entries(WORDS).map(([topic, words]) => {
  const starts = words.split(/\s+/).map((word) => word.replaceAll('_', ' ').replace('$', '\\b'))
  // Japanese, Chinese and Korean set no space before a word.
  return {
    topic: topic as Topic,
    pattern: new RegExp(starts.map((word) => (word < '⺀' ? `\\b${word}` : word)).join('|')),
  }
})

/** The topics of a heading: `['works']` for "Journal articles", and none for "2019". */
export function topicsOf(heading: string): Topic[] {
  // The last words of a long heading seldom say what it heads.
  const text = heading.slice(0, LONGEST_TOPIC).toLowerCase()
  return PATTERNS.filter(({ pattern }) => pattern.test(text)).map(({ topic }) => topic)
}
