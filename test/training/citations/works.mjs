// Works for the generator of styles: real titles and names, with real or invented details.

import { typeInBibtex } from '../../../dist/components/heuristic/citation/kind.js'

/** Random choices from one seeded source. */
export function choicesOf(random) {
  const between = (low, high) => low + Math.floor(random() * (high - low + 1))
  /** One of a list, or of a string of options parted by `|`. */
  const pick = (options) => {
    const list = typeof options === 'string' ? options.split('|') : options
    return list[between(0, list.length - 1)]
  }
  return { between, pick, chance: (share) => random() < share }
}

const GIVEN =
  'Oda|Pim|Mira|Ken|Ana|Tom|Eva|Wei|Yue|Ji-hoon|Min-Su|Łucja|Seán|Amara|Pierre|Hiro|Yuki|Rahul|Priya|Omar|Sven|Maria José|Xiaoming|Jing|Lena|Ida|Oskar|Bram T.|Jean-Luc|Will|Grace|An|Ed|June|Jo Hen de Mar|Theo'
const FAMILY =
  "Quill|Sarro|Tasko|Imai|Ruiz|van der Berg|O'Neil|Zhang|Müller|Okafor|Ruiz-Soto|McKay|Young|Field|Wood|Long|Song|Li|He|Park|de la Brune|Di Marco|Kumar|Nguyen|Sato|García López|Al-Farsi|Lund|Page|Hall|Ma|Du"
const TOPICS =
  'Machine Learning|Computer Vision|Software Engineering|Robotics and Automation|Acoustics, Speech and Signal Processing|Systems, Man, and Cybernetics|Coastal Engineering|Logic in Computer Science|Human Factors in Computing Systems|Data Mining|Computational Linguistics|Programming Languages|Safety, Security and Rescue|Information Theory|Parallel and Distributed Processing|Medical Imaging|Algorithms, Models, and Tools|Pattern Recognition|Economic Theory|Applied Physics|Number Theory|Materials Chemistry|Modern History'
const ACRONYMS =
  'CVPR|ICCV|ECCV|NeurIPS|ICML|ICLR|AAAI|IJCAI|ACL|EMNLP|NAACL|CHI|UIST|ICSE|FSE|PLDI|POPL|ICFP|STOC|FOCS|SODA|OSDI|SOSP|NSDI|KDD|WWW|SIGIR|SIGMOD|VLDB|ICRA|IROS|ICASSP|Interspeech|MICCAI|SIGGRAPH|SIGGRAPH Asia|USENIX Security|CCS|CRYPTO|INFOCOM|AISTATS|CoRL|WACV|BMVC|ISIT|CAV|LICS|DAC|ISCA|Euro-Par|ACM MM|COLING'
const JOURNALS =
  'Nature|Science|Cell|eLife|PNAS|PLoS ONE|Nature Communications|Scientific Reports|IEEE Access|Sensors|Langmuir|Small|Neurocomputing|Automatica|Bioinformatics|Econometrica|Synthese|Wear|Icarus|ApJ|MNRAS|A&amp;A|JHEP|TPAMI|JMLR|TMLR|IJCV|Phys. Rev. Lett.|Phys. Rev. B|Phys. Rev. D|Nucl. Phys. B|Phys. Lett. B|Eur. Phys. J. C|J. Phys. Soc. Jpn.|J. Am. Chem. Soc.|Angew. Chem. Int. Ed.|Angew. Chem., Int. Ed.|Chem. Commun.|Org. Lett.|Des. Codes Cryptogr.|Biosci. Biotechnol. Biochem.|Adv. Math.|Math. Ann.|Math. Z.|J. Algebra|Proc. Amer. Math. Soc.|Proc. Natl. Acad. Sci. USA|Proc. ACM Program. Lang.|SIAM J. Comput.|Theor. Comput. Sci.|IEEE Trans. Inf. Theory|IEEE Trans. Signal Process.|IEICE Trans. Fundamentals|Discrete Appl. Math.|Algebr. Geom. Topol.|J. Geophys. Res. Atmos.|Earth, Planets and Space|Physica D: Nonlinear Phenomena|Brain, Behavior, and Immunity|Opt. Express|Ann. Statist.|J Biol Chem|Front. Psychol.|Int. J. Heat Mass Transf.|Zeitschrift für Soziologie|Proceedings of the National Academy of Sciences|Proceedings of the Royal Society B|Proceedings of the IEEE|Software: Practice and Experience'
const PUBLISHERS =
  'Springer|Springer-Verlag|ACM|IEEE|ACM Press|IEEE Computer Society|Elsevier|MIT Press|Oxford University Press|Cambridge University Press|Routledge|De Gruyter|PMLR|Wiley|AAAI Press|Association for Computational Linguistics|Harbour Press|Brill'
const PLACES =
  'Kobe, Japan|Vancouver, Canada|New Orleans, LA, USA|Seattle, WA|Lisbon, Portugal|Kiel|Online|Toulouse, France|Rio de Janeiro, Brazil|San Diego, California, USA|Xi’an, China|Seoul, South Korea|Singapore|Cape Town, South Africa|Aarhus, Denmark|Virtual Event|Prague, Czech Republic|Bari, Italy|Honolulu, Hawaii|Leeds, UK'
const SCHOOLS =
  'Harbour University|University of Kiel|MIT|Kyoto University|Université Paris-Saclay|Department of Physics, University of Leeds|ETH Zürich|Carnegie Mellon University|Technische Universität Wien|University of California, Berkeley|INRIA|Tokyo Institute of Technology'

const JA_FIELDS =
  '情報処理|電子情報通信|人工知能|日本機械|日本ロボット|計測自動制御|日本物理|応用物理|日本化学|土木|日本建築|言語処理|日本音響|日本心理|日本生態|精密工|日本数|日本気象|日本農芸化学|システム制御情報|映像情報メディア|日本教育工|電気|日本社会'
const JA_JOURNALS =
  '数理科学|海の研究|表面科学|日本歴史|史学雑誌|法学論叢|心理学研究|コンピュータソフトウェア|自然言語処理|実験医学|化学と生物|計測と制御|固体物理|天気|現代思想|数理解析研究所講究録|地理学評論|信学技報|知能と情報|生物物理|国語と国文学|经济研究|计算机学报|한국해양학회지'
const JA_MEETINGS =
  '画像の認識・理解シンポジウム|ロボティクス・メカトロニクス講演会|ファジィシステムシンポジウム|データ工学と情報マネジメントに関するフォーラム|海岸工学講演会|情報科学技術フォーラム|暗号と情報セキュリティシンポジウム|インタラクション|高分子討論会|若手の会|自律分散システム・シンポジウム'
const JA_PUBLISHERS =
  '岩波書店|東京大学出版会|共立出版|朝倉書店|コロナ社|オーム社|有斐閣|丸善|勁草書房|吉川弘文館|ミネルヴァ書房|講談社|技術情報協会'
const JA_PLACES =
  '東京|京都|札幌|オンライン|オンライン開催|名古屋大学|東北大学川内キャンパス|パシフィコ横浜|福岡国際会議場|沖縄県那覇市|大阪大学(吹田)|金沢, 石川|早稲田大学, 東京'
const JA_NAMES =
  '今井 健|小野 亜美|山田 太郎|鈴木 花子|佐藤 一郎|林 葵|長谷川 さくら|小笠原 渉|霧原 陽平|沼戸 弘幸|岡 真|森 みどり|佐々木 翔太|苧沢 灯矢|鵜久 楓汰|靱 颯馬|王 小明|김 민수'

const escaped = (text) => text?.replace(/&(?!amp;)/g, '&amp;').replaceAll('<', '&lt;')
const bare = (text) => text?.replace(/^["“‘'(]+|[\s.,:;"”’']+$/g, '')
export const isEastern = (text) => /[ぁ-鿿가-힣]/.test(text)

/** `Quill, Oda` and `Oda Quill` as `{ given, family }`; undefined for any other form. */
function personOf(name) {
  const inverted = /^(\p{Lu}[\p{L}' -]+), (\p{Lu}[\p{L}. -]*)$/u.exec(name)
  const plain = /^(\p{Lu}\p{Ll}[\p{L}-]*(?: \p{Lu}[\p{L}.]*)?) ((?:\p{Ll}{2,3} )*\p{Lu}\p{Ll}[\p{L}'-]*)$/u.exec(name)
  return inverted
    ? { given: inverted[2], family: inverted[1] }
    : plain
      ? { given: plain[1], family: plain[2] }
      : undefined
}

/** Makes works. Each method gives a function that yields another work of one site on each call. */
export class Works {
  constructor(choices) {
    this.choices = choices
  }

  person() {
    return { given: this.choices.pick(GIVEN), family: this.choices.pick(FAMILY) }
  }

  /** An invented work, but for its title. */
  invented(title, names = []) {
    const { pick, between, chance } = this.choices
    const type = pick(
      'journal|journal|journal|journal|journal|journal|conference|conference|conference|conference|conference|conference|chapter|book|thesis|preprint|talk|report',
    )
    const [topic, acronym, year] = [
      pick(TOPICS),
      pick(ACRONYMS),
      chance(0.02) ? between(1780, 1950) : between(1985, 2026),
    ]
    const ordinal = pick(
      `${between(4, 20)}th |${between(2, 5)}1st |${between(2, 5)}2nd |${year} |Twenty-Third |Ninth |||`,
    )
    const meeting = `${ordinal}${pick('IEEE |ACM |IEEE/CVF |ACM SIGPLAN |Annual |European ||')}${pick('International |')}${pick('Conference|Conference|Symposium|Workshop|Conf.')} on ${topic}`
    const short = pick([
      `${acronym} ${year}`,
      `${acronym}${year}`,
      `${acronym}'${`${year}`.slice(2)}`,
      `${acronym} ’${`${year}`.slice(2)}`,
      acronym,
      acronym,
    ])
    const proceedings = pick('Proceedings of the |Proc. of the |Proc. |Proceedings of |||')
    const venues = {
      journal: () =>
        chance(0.6)
          ? pick(JOURNALS)
          : `${pick('Journal of|IEEE Transactions on|International Journal of|ACM Transactions on|Annals of|IEEE Trans. on')} ${topic}${chance(0.2) ? ` (T${acronym.slice(1, 4)})` : ''}`,
      conference: () =>
        pick([
          `${proceedings}${meeting}`,
          `${proceedings}${meeting} (${short})`,
          `${meeting} (${short})`,
          short,
          short,
          `${proceedings}${short}`,
          `${short} Workshop on ${topic}`,
          `${short}: ${meeting}`,
          `${meeting}, ${acronym} ${year}`,
        ]),
      chapter: () =>
        `${pick('Handbook of|Advances in|The Oxford Companion to|Essays on|Encyclopedia of')} ${topic}${pick(': A Modern Approach|||')}`,
      preprint: () => pick('arXiv preprint|arXiv|CoRR|bioRxiv|arXiv e-prints|Research Square|PsyArXiv|SSRN'),
      talk: () => pick([`${topic} Seminar`, `Colloquium, ${pick(SCHOOLS)}`, `Seminar on ${topic}`]),
    }
    const people = Array.from({ length: pick([1, 1, 2, 2, 3, 3, 4, 5, 7]) }, () =>
      names.length > 3 ? pick(names) : this.person(),
    )
    return this.withDetails({ type, title: escaped(title), people, year, venue: venues[type]?.() })
  }

  withDetails(work) {
    const { pick, between, chance } = this.choices
    const { type } = work
    const first = pick([
      1,
      between(2, 99),
      between(100, 999),
      between(100, 999),
      between(1000, 2100),
      between(1000, 9999),
    ])
    const article = pick([
      `0${between(11000, 99999)}`,
      `${between(100000, 119999)}`,
      `${between(1000, 2999)}`,
      `e${between(1000, 99999)}`,
      `${first}`,
      `L${between(1, 99)}`,
    ])
    const isPaged = (type === 'journal' || type === 'chapter' || (type === 'conference' && chance(0.55))) && chance(0.9)
    const isNumbered = type === 'journal' && isPaged
    return {
      pages: !isPaged ? undefined : isNumbered && chance(0.3) ? article : `${first}-${first + between(1, 30)}`,
      volume: isNumbered ? `${pick([between(1, 9), between(10, 99), between(10, 99), between(100, 900)])}` : undefined,
      issue: isNumbered && chance(0.6) ? `${chance(0.1) ? pick('3-4|11-12|1–2') : between(1, 14)}` : undefined,
      publisher: /thesis|report/.test(type) ? pick(SCHOOLS) : pick(PUBLISHERS),
      place: pick(PLACES),
      editors: Array.from({ length: between(1, 3) }, () => this.person()),
      ...work,
    }
  }

  /** An invented Japanese work, but for its title. */
  japanese(title, names) {
    const { pick, between } = this.choices
    const type = pick(
      'journal|journal|journal|journal|conference|conference|conference|conference|conference|conference|chapter|book|thesis',
    )
    const [society, year, round] = [`${pick(JA_FIELDS)}学会`, between(1995, 2026), `第${between(1, 85)}回`]
    const venues = {
      journal: () =>
        pick([`${society}${pick('論文誌|誌|論文集|論文誌 D|論文集(C編)')}`, pick(JA_JOURNALS), '港大学文学部紀要']),
      conference: () =>
        pick([
          `${round}${society}${pick('学術講演会|全国大会|年会|大会')}`,
          `${society}${pick(' |')}${pick([round, `${year}年`, `${year}年度`])}${pick('年次大会|秋季大会|全国大会|春季研究発表会')}`,
          `${round}${pick(' |')}${pick(JA_MEETINGS)}`,
          `${pick(JA_MEETINGS)}${year}`,
          `${society}${pick('研究報告|技術研究報告| 関西支部大会')}`,
        ]) + pick(`||||予稿集|講演論文集| (${pick('MIRU|DEIM|FIT|SI|ROBOMECH')}${year})`),
      chapter: () => pick('海の社会学|潮汐ハンドブック|現代の心理学|機械学習の基礎と応用|講座 日本の港'),
    }
    const people = Array.from({ length: pick([1, 1, 2, 2, 3, 3, 4, 6]) }, () =>
      names.length > 3 && between(0, 7) > 0 ? pick(names) : pick(JA_NAMES),
    )
    const publisher = type === 'thesis' ? pick('港大学|京都大学大学院情報学研究科|東京工業大学') : pick(JA_PUBLISHERS)
    return this.withDetails({
      type,
      title: escaped(title),
      people,
      year,
      venue: venues[type]?.(),
      publisher,
      place: pick(JA_PLACES),
      editors: [pick(JA_NAMES), pick(JA_NAMES)].slice(between(0, 1)),
    })
  }

  /** A work from a BibTeX record, if that is complete and plain. */
  fromBibtex(record) {
    const get = (name) => escaped(record.fields.get(name))
    const people = get('author')?.split(' and ').slice(0, 9).map(personOf)
    const [type, title, venue] = [typeInBibtex(record), bare(get('title')), get('journal') ?? get('booktitle')]
    if (
      !people?.every(Boolean) ||
      !title ||
      !venue ||
      !/journal|conference|chapter/.test(type) ||
      /[\\$]/.test(title + venue) ||
      venue.length > 120
    )
      return undefined
    const number = (name) => /^\d+(?:[-–]\d+)?$/.exec(get(name) ?? '')?.[0].replace('–', '-')
    const [volume, issue] = type === 'journal' ? [number('volume'), number('number')] : []
    return this.withDetails({
      type,
      title,
      people,
      venue,
      year: number('year') ?? 2015,
      volume,
      issue: volume && issue,
      pages: number('pages'),
    })
  }

  /** A work with the title and the venue of one of AnyStyle's references. */
  fromAnyStyle({ fields, type }) {
    const work = this.invented(bare(fields.title))
    const venue = bare(fields.journal ?? fields['container-title'])?.replace(/^in:? /i, '')
    return venue && type && type !== 'book'
      ? this.withDetails({ type, title: work.title, people: work.people, year: work.year, venue })
      : work
  }

  /** Works with the titles and the names of a site's own examples. */
  ofSite(examples) {
    const { pick } = this.choices
    const textsOf = (letters) =>
      examples.flatMap(({ scope, marks }) =>
        marks.filter((mark) => mark.letters === letters).map(({ start, end }) => scope.value.slice(start, end)),
      )
    const titles = textsOf('t').filter((title) => title.length < 200)
    const names = textsOf('a').flatMap((list) => list.split(/,? and |[,，、・] ?/))
    const [western, eastern] = [
      names.flatMap((name) => personOf(name) ?? []),
      names.filter((name) => /^[ぁ-鿿]{1,4} ?[ぁ-鿿]{1,3}$/.test(name)),
    ]
    const first = pick(titles) ?? 'Waves in a bay'
    const alike = [first, ...titles.filter((title) => isEastern(title) === isEastern(first))]
    return () => (isEastern(first) ? this.japanese(pick(alike), eastern) : this.invented(pick(alike), western))
  }
}
