import { createRequire } from 'node:module'
import { once } from '../../../model/lazy.ts'
import type Dictionary from './dictionary.json'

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
