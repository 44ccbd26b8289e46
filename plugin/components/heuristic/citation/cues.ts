import { isAsciiDigit, isAsciiLetter } from '../../../model/characters.ts'
import { anyOf, either, isCapitalAt } from '../names/name.ts'

/**
 * What a phrase looks like. A `detail` is a date, a volume, a link's caption and the like; a `label` announces a
 * field; a `venue` names a journal, a meeting or a publisher, and a `journal` is one that is abbreviated, so that it
 * cannot be a title; a `hint` could be a venue or part of a title.
 */
export type Cue = 'date' | 'number' | 'detail' | 'label' | 'journal' | 'venue' | 'hint' | 'words'

const MONTH = anyOf(`
  jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sep(?:t|tember)? oct(?:ober)?
  nov(?:ember)? dec(?:ember)? spring summer fall autumn winter
`)
const DATE_FORMS = either(
  `(?:(?:\\d\\d? )?${MONTH} (?:\\d\\d? )?)?(?:1[5-9]|20)\\d\\d[a-z]?(?:[-–/.]\\d{1,4}){0,2}(?: ${MONTH}(?: \\d\\d?)?)?`,
  /(?:\d{4}|(?:令和|平成|昭和) ?[\d元]+) ?年[\d 月日度]*|\d\d? ?月[\d 日~-]*/,
  `(?:[\\d–-]{1,5} )?${MONTH}(?: [\\d–-]+)?`,
  /[ns]\. ?d|in press|forthcoming|to appear|印刷中/,
)
const DATE = new RegExp(`^${DATE_FORMS}$`, 'i')

const DETAIL_START = anyOf(`
  vols? volume no nr n° pp? pages? S bd band heft jg issue ch chap chapter article art doi isbn issn pmid pmcid arxiv
  abs
`)
const CAPTION = anyOf(`
  pdf ps html? bib(?:tex)? (?:[a-z]+_)?links? slides? code video poster oral abstract article paper preprint (?:[a-z]+_){1,2}version reprint doi url arxiv vols?
  no pp? eds? editors? hrsg hgg? dir trans tr rev ser diss draft web print EB/OL online internet submitted accepted
  in_(?:japanese|chinese|korean|english|german|french|russian) journal_article (?:conference|full|short)_paper 単著
  α[-–]?β.* in_preparation under_review project_page invited(?:_talk)? keynote 査読[あ有な無付].? (?:招待|基調|依頼|奨励|特別|記念|受賞)講演
  (?:in|under)_(?:review|revision|submission|prep) (?:oral|poster|spotlight)(?:_presentation)? (?:draft_)?coming_soon
  revise_(?:and|&)_resubmit work_in_progress [監翻共]訳 監修 分担(?:執筆)? 投稿中 解説 総説 招待論文
  with_an_appendix.* github
  口頭(?:発表)? ポスター(?:発表)? リンク 原稿 要旨 概要 動画 資料 コード 日本語 英語 詳細 本文 スライド 発表資料 受賞 掲載予定 採録決定 job_market_paper
`)
const DETAIL_FORMS = either(
  `${DETAIL_START}\\.? ?\\d(?!\\S* [a-z]{3,} [a-z]+ [a-z]{3})|${CAPTION}$`,
  /https?\b|www\.|doi\.org|arxiv /,
  /(?:best|outstanding|distinguished) .{0,20}(?:award|paper)$/,
  /(?:retrieved|available|accessed|disponi[a-zí]+)(?:$| (?:from|at|on|online|sur|em|\d|[a-zäéû]+ \d))/,
  /第? ?\d+ ?[巻号卷期頁章]|\d+(?:st|nd|rd|th|e|\.)? (?:ed|edn|edition|éd|aufl|vols|pp?|pages)$/,
)
const DETAIL = new RegExp(`^${DETAIL_FORMS}`, 'i')

/** `1990–2010` is more often what a work is about than when it appeared. */
const PERIOD = /^1\d{3}[-–〜~](?:1\d|20)\d\d年?$|^20\d\d[-–〜~]20\d\d年?$/
const MEETING = /^[A-Z]{2,3}-?(?:19|20)\d\d$/
const NUMBER = /^\P{L}+$|^[A-Za-z]{0,3}-?\d[\dA-Za-z–-]{0,20}$(?<=\d)/u

const TITLE_LABEL =
  /^(?:(?:talk |paper |thesis )?title|topic|titel|titre|t[ií]tulo|titolo|(?:論文|発表|講演)?(?:題目|題名|タイトル|標題)|論文名|演題名?|書名)$/i
const LABEL =
  /^(?:authors?|speakers?|presenters?|journal|venue|conference|(?:掲載|雑)?誌名?|(?:学会等?|会議)名?|掲載先?|出典|published in|発[表行]年月?日?|共著|(?:著者|発表者|講演者|発明者)名?)$/i

const VENUE_START = anyOf(`
  [iI]n(?=_[\\p{Lu}\\d]|_the_\\p{Lu}|$) Proc [pP]resented (?:[A-Za-z]+ly_)?[aA]ccepted [fF]orthcoming(?=_(?:in|at)) [sS]ubmitted (?:[sS]oon_)?[tT]o_appear [pP]ublished
  [aA]ppear(?:ed|s) [eE]rsch(?:eint|ienen) [àÀ]_paraître [pP]ublicado [eE]dited_by (?:[eE]dited_and_)?[tT]ranslated_by [ÜU]bersetzt Revised(?=_and|_ed|$) [eE]d_by
  Unpublished Manuscript (?:[pP]aper|[pP]oster|[tT]alk)_(?:presented|at|given|submitted) Vortrag
  [iI]nvited_(?:[tT]alk|[lL]ecture) Ph\\.?_?D [MB]\\.?_?(?:Sc|Tech|Eng|Phil) Doctoral Master['’]?s Tech \\d+(?:st|nd|rd|th)
`)
const VENUE_WORD = anyOf(`
  Proceedings [jJ]ournal Conference Conf Transactions Symposium Symp Workshop Congress Colloquium Meeting (?<=[a-z]_)Seminar$
  Press Publishers? Publishing Publications Verlag [ÉE]ditions Editora Editorial University Univ
  Universit[äéàa][a-zé]* Universidade? [tT]hesis Thèse [dD]issertation Technical_[rR]eport
  (?:[wW]orking|Discussion)_[pP]apers? Lecture_Notes LNCS Annals Annales Bulletin Acta Revue Revista Rivista
  Zeitschrift Letters Lett Quarterly Magazine Patent IEEE ACM SIAM IEICE IPSJ AAAI USENIX PLoS PLOS PNAS
  CoRR arXiv [bm]\\w+Rxiv MDPI Springer Elsevier Wiley Routledge Kluwer Blackwell Palgrave Macmillan Addison Prentice
  McGraw (?<=Morgan_|^)Kaufmann Erlbaum Gallimard Suhrkamp Seuil Penguin Norton
`)
const VENUE_IN_CJK = anyOf(`
  学会 學會 論文[誌集] 研究会 研究報告 技報 大会 講演[会集] 予稿 要旨集 [概録]集 シンポジウム ワークショップ
  フォーラム セミナー 講座$ ニュース(?:レター)?$ カンファレンス 研究集会 討論会 発表会 年会 総会 国際会議 紀要 [学会雑]誌 [年会学]報 出版
  書[店房院] [論選]集 論叢 新聞 学位論文 [修博]士論文 卒業論文 特[許願開] 第_?\\d+_?回 学报 學報 专利 專利 학술대회
  講究録 ジャーナル レビュー$ (?:報告|勉強|談話|[部例])会 (?:[_)]編|編著|監修)$ 杂志 期刊 학회 논문지
`)
// Kept apart, as one pattern would try every start at every letter.
const OPENS_VENUE = new RegExp(`^${VENUE_START}(?!\\p{L})`, 'u')
const LATIN_VENUE = new RegExp(`(?=[A-ZÉbdjmtwa])(?<![A-Za-z])${VENUE_WORD}(?![A-Za-z])`)
const CJK_VENUE = new RegExp(VENUE_IN_CJK)
const isVenue = (phrase: string): boolean =>
  OPENS_VENUE.test(phrase) || LATIN_VENUE.test(phrase) || CJK_VENUE.test(phrase)

const HINT_WORD = anyOf(`
  Reviews? Research Reports? Society Association Institute Department Academy School Seminar Communications Advances
  Frontiers Trends Studies Sciences? Nature Cell Books Series Annual International Handbook Encyclopedia Forum Inc
`)
/** What the names of journals end in. */
const FIELD = anyOf(`
  Technology Engineering Applications Materials Physics Chemistry Biology Medicine Mathematics Computing Management
  Economics Psychology Ecology Today Access Systems Computation Processing
`)
const CITY = anyOf(`
  New_York London Paris Berlin Cambridge Oxford Boston Chicago Tokyo Kyoto Osaka Amsterdam Washington Princeton
  Heidelberg München Munich Frankfurt Stuttgart Leipzig Hamburg Wien Vienna Madrid Barcelona Roma? Milano? Toronto
  Montr[eé]al Sydney Beijing Singapore Philadelphia San_Francisco San_Diego Los_Angeles Berkeley New_Haven Baltimore
  Leiden Dordrecht Cham Gen[eè]v[ae] Bruxelles São_Paulo Rio_de_Janeiro 東京 京都 大阪 北京 上海
`)
const HINT = new RegExp(
  either(
    `\\b${HINT_WORD}\\b|\\b(?:J|Rev|Res|Sci)\\b|^${CITY}$`,
    `^[A-Z](?:\\S* (?:and |& |of |with |in )?(?=[A-Z])){1,4}${FIELD}$`,
    // An acronym, a name with a year, or words with a volume.
    /^[A-Z]{3,8}$|\b[A-Z][A-Za-z]*[A-Z][ -]?['’]?(?:19|20)?\d\d\b|[ァ-ー]20\d\d$|\D \d[\d–-]*$/,
    /(?:研究[科所]?|講座|大学|社|堂|館|閣|誌|報|科学|協会|学)$/,
  ),
)

const PLACE = new RegExp(`^${CITY}$`)

const COUNTRY = new RegExp(
  `^${anyOf(`USA? UK Japan China Korea Taiwan India Australia Canada Germany France Italy Spain Portugal Greece Austria
  Switzerland (?:[tT]he_)?Netherlands Belgium Sweden Norway Denmark Finland Poland Ireland Brazil Mexico Thailand
  South_(?:Africa|Korea) New_Zealand United_(?:States|Kingdom) Hong_Kong`)}$`,
)

const ONLY_CAPTION = new RegExp(`^(?:${CAPTION}|\\[[^\\]]{1,24}\\])$`, 'i')

export const isCaption = (text: string): boolean => ONLY_CAPTION.test(text)
export const isDate = (phrase: string): boolean => DATE.test(phrase)
export const isCountry = (phrase: string): boolean => phrase.length < 16 && COUNTRY.test(phrase)
export const isCity = (phrase: string): boolean => PLACE.test(phrase)

/** Whether a phrase that stands before a colon names a field. */
export const isLabel = (phrase: string): boolean => LABEL.test(phrase) || TITLE_LABEL.test(phrase)
export const isTitleLabel = (phrase: string): boolean => TITLE_LABEL.test(phrase)

const CAPITALS = /^[A-Z]{2,}(?: [A-Z&]+){1,7}$/
const capitalised = (phrase: string): string => `${phrase} ${phrase.replace(/\B[A-Z]+/g, (rest) => rest.toLowerCase())}`

export function cueOf(phrase: string): Cue {
  const endsInDigit = isAsciiDigit(phrase.charCodeAt(phrase.length - 1))
  // The commonest phrases of all are a volume, a page and a year.
  if (endsInDigit && /^\d{1,3}(?:[-–]\d+)?$/.test(phrase)) return 'number'
  if (endsInDigit && /^(?:19|20)\d\d$/.test(phrase)) return 'date'
  if (phrase.length < 30) {
    if (isAsciiDigit(phrase.charCodeAt(0)) && PERIOD.test(phrase)) return 'words'
    if (endsInDigit && MEETING.test(phrase)) return 'hint'
    if (DATE.test(phrase)) return 'date'
  }
  if ((endsInDigit || !isAsciiLetter(phrase.charCodeAt(0))) && NUMBER.test(phrase)) return 'number'
  if (phrase === 'NEW' || DETAIL.test(phrase)) return 'detail'
  if (isVenue(isCapitalAt(phrase, 1) && CAPITALS.test(phrase) ? capitalised(phrase) : phrase)) return 'venue'
  return HINT.test(phrase) ? 'hint' : 'words'
}
