import { createRequire } from 'node:module'
import { once } from '../../../model/lazy.ts'
import type Dictionary from './dictionary.json'
import { anyOf, matchesAt, wordSet } from './name.ts'
import type Words from './words.json'

/** The commonest Chinese surnames, simplified and traditional, and Korean ones. */
const OTHER_SURNAMES =
  '王李张張刘劉陈陳杨楊黄黃赵趙吴吳呉周徐孙孫马馬朱胡郭何林高罗羅郑鄭梁谢謝宋唐许許韩韓邓鄧冯馮曹彭曾肖蕭田董潘袁蔡蒋蔣余于杜叶葉程魏苏蘇吕呂丁任卢盧姚沈钟鍾姜崔' +
  '谭譚陆陸范汪廖石金韦韋贾賈夏付傅方邹鄒熊白孟秦邱侯江尹薛闫閻段雷龙龍黎史陶贺賀毛郝顾顧龚龔邵万萬覃武钱錢戴严嚴莫孔向常汤湯康易乔喬赖賴文施洪辛柯庄莊温' +
  '牛樊葛邢安齐齊伍庞龐颜顏倪聂聶章鲁魯岳翟殷詹申耿关關兰蘭焦俞左柳甘祝包宁尚符舒阮纪紀梅童凌毕畢单季裴霍涂成苗谷盛曲翁冉骆駱蓝藍路游靳管柴蒙鲍华華喻祁房滕屈饶解牟艾尤穆桂朴' +
  '김이박최정강조윤장임한오서신권황안송류유전홍고문양손배백허남심노하곽성차주우구민진지엄채원천방공현함변염여추도소석선설마길연위표명기반왕금옥육인맹제모탁국'
const COMPOUND_SURNAMES = ['欧阳', '歐陽', '司马', '上官', '诸葛', '남궁', '황보']

/** Variant kanji that people write their names with, and the forms that the dictionary has. */
const VARIANTS: Readonly<Record<string, string>> = { 髙: '高', 﨑: '崎', 濵: '浜', 德: '徳', 栁: '柳', 𠮷: '吉' }
const VARIANT = new RegExp(Object.keys(VARIANTS).join('|'), 'g')
const LONGEST_SURNAME = 4

const dictionary = once(() => {
  const { surnames, wordKanji }: typeof Dictionary = createRequire(import.meta.url)('./dictionary.json')
  return {
    surnames: new Set([...surnames.split(' '), ...OTHER_SURNAMES, ...COMPOUND_SURNAMES]),
    wordKanji: new Set(wordKanji),
  }
})

/** How many characters the longest surname that a word begins with has, or 0. */
export function surnameLength(word: string): number {
  const { surnames } = dictionary()
  const plain = word.search(VARIANT) < 0 ? word : word.replace(VARIANT, (kanji) => VARIANTS[kanji] ?? kanji)
  let length = Math.min(LONGEST_SURNAME, plain.length)
  while (length > 0 && !surnames.has(plain.slice(0, length))) length--
  return length
}

/** How many of a word's kanji are frequent in common nouns and rare in names. */
export function wordKanjiIn(word: string): number {
  const { wordKanji } = dictionary()
  let count = 0
  for (const character of word) if (wordKanji.has(character)) count++
  return count
}

/** Words that titles and venues are made of and that people are seldom called. Regular plurals count too. */
const COMMON = wordSet(`
  the of for from with without into onto over under about after before between beyond through toward against among
  across within versus via at by as is are was be not no its it our your their this that these those what when where
  which who why how some all any more most many one two three four first second third last next new old other and or
  der die das ein eine zur zum vom und für über les une des sur pour dans los las una para por del della abstract
  access accurate active adaptive advance advanced age agent algebra algorithm america american analog animal annual
  appendix applied approach architecture archive area array article artificial aspect atlas atomic attack automata
  award basic batch behavior behaviour big binary body book boundary brain brief building bulletin business calculus
  cancer carbon care case cell center centre change channel chaos chapter children circuit city class climate cloud
  cluster code college color common compact compiler complex computer concept constraint control convex core cost
  course crisis crystal culture current curve cycle data database death deep demo design device dictionary digital
  discovery discrete disease domain draft drug early earth economy editor effect efficient electron element empire
  energy engine english error essay europe european event evidence experiment expert factor failure family fast
  feature fiber file film final finite flow fluid food force form formal framework function future fuzzy galaxy game
  gender gene general genome geometry global graph grammar group growth guide handbook health heat hidden high history
  human hybrid idea identity image impact index industry inner institute interface internet invited issue japan
  japanese journal kernel keynote knot knowledge lab laboratory language large laser lattice layer learning lecture
  lesson letter level library life limit linear liquid local logic low machine magazine management manual map market
  material matrix matter measure media medicine memory metal method mind mining mobile model modern molecular motion
  movement multiple music nation natural nature network neural node noise nonlinear note novel nuclear number object
  ocean online open operator optimal oral order origin overview panel paper parallel part particle path pattern people
  perspective phase philosophy plant plasma point policy polymer polynomial poster power practice preface preprint
  press primer principle privacy problem proceedings process product program progress project proof property protein
  protocol public quantum query radio random rate reader real record report research resource response result review
  risk robot robust role rule safety sample scale scheme school science search secure seminar sensor sequence series
  service set shape signal simple single slide small smart social society soft soil solar solid sound source space
  sparse spatial spectra spectrum speech spin stable standard state story strategy stream stress structure study style
  summary supply support surface survey symmetry symposium syntax system talk task team technique temporal test text
  theorem theory therapy thermal time tool topic trade traffic transfer transport tree trend tutorial type urban user
  using value vector video view virtual vision visual voice volume war water wave way web wireless women word work
  workshop world writing year vol eds acm ieee arxiv doi pdf springer elsevier january february september october november
  december
`)

const ABBREVIATIONS = wordSet(`
  Acad Adv Am Amer Anal Angew Ann Annu Appl Astron Astrophys Biochem Biol Bull Chem Clin Comm Commun Comp Comput Conf
  Curr Dynam Ecol Educ Engg Evol Genet Geol Immunol Microbiol Neurosci Physiol Psychol Electron Eng Environ Eur Exp Geophys Hum Inf Inorg Int Intl Jpn Lett Mater Math Mech Med Mol Nat Natl Nucl Numer Opt
  Org Phys Polym Proc Rep Res Rev Sci Soc Stat Surf Symp Syst Technol Theor Trans Univ`)

/** English words that are not also well-known names. Only their stems are listed. */
const english = once(() => {
  const { words }: typeof Words = createRequire(import.meta.url)('./words.json')
  return new Set(words.split(' '))
})
const INFLECTIONS = ['s', 'es', 'd', 'ed', 'ing', 'ly']

const ENDINGS = anyOf(`
  [st]ion(?:al|en)? [^ae]ity ities ments? ness ship [ts]ive [^aeiou]ous [ieu]ous olog(?:y|ie) graphy ical [ti]ional
  [iy][zs](?:ed|ing) [bdcgklnptv]ed [eiu]red (?:er|ain|nc|ss|rk|lv|nd|ch|ak|z|fy|ow|ag|dd|is|as)ing [aeiou][ct]ting
  [aeiou]ting [aeiy]sis [tmhnrp]ics [aeis]tic [ae]nce [ae]ncy [ai]ble ism ware ture ular [ct]ial ntal ural ators?
  ungen heit keit schaft ción ção iques? -based -aware -driven
`)
const WORD_ENDING = new RegExp(`$(?<=..${ENDINGS}s?)`, 'y')

const NAMES_WITH_WORD_ENDINGS = wordSet(`
  lawrence laurence florence terence terrence clarence constance prudence clement clements dominique monique
  véronique veronique frédérique angélique enrique henrique charity felicity christian conceição keating khaled hering goering
`)

/** How far a capitalised word is more likely a word of a title than a name, from 0 to 1. */
export function commonness(word: string): number {
  const lower = word.toLowerCase()
  if (COMMON.has(lower)) return 1
  if (lower.endsWith('s') && (COMMON.has(lower.slice(0, -1)) || COMMON.has(`${lower.slice(0, -3)}y`))) return 1
  if (lower.length > 5 && matchesAt(WORD_ENDING, lower, lower.length)) return NAMES_WITH_WORD_ENDINGS.has(lower) ? 0 : 1
  const stems = english()
  const isInflected = (ending: string): boolean => lower.endsWith(ending) && stems.has(lower.slice(0, -ending.length))
  return stems.has(lower) || ('sdgy'.includes(lower.charAt(lower.length - 1)) && INFLECTIONS.some(isInflected))
    ? 0.45
    : 0
}

/** Whether a word is one of those that the names of journals are most often shortened to. */
export const isAbbreviation = (word: string): boolean => ABBREVIATIONS.has(word)
