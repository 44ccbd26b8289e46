/** What a heading announces. A heading may have several topics, as "Best paper awards" has. */
export type Topic = keyof typeof WORDS

/** The beginnings of words, in lower case. `_` stands for a space, and `$` for the end of the word. */
const WORDS = {
  works: `publi[ckq] paper article pre-?print journal book chapter proceeding patent manuscript monograph bibliograph
    conferences$ refereed peer.review reports$ essays$ drafts$ edited writing works$ in_press under_review in_prep forthcoming
    submitted veröffentl aufsätze bücher schriften beiträge herausg rezension ouvrage revues$ chapitre artículo libro livre
    capítulo artigo pubblicaz articoli 論文 論著 著書 書籍 著作 業績 会議 研究会 特許 解説 総説 紀要 草稿 レポート 翻訳 書評 出版 査読[付あ有な無] 论文 专著 논문`,
  theses: 'thesis theses dissertation thèse habilitation 学位論文 卒業研究',
  talks: 'talk presentation poster keynote invited tutorial vortr exposé communications$ ponencia 発表 講演 发表',
  news: 'events$ news updates$ announce recent_activit blog media$ press$ coverage aktuell actualit noticia ニュース お知らせ 新着 更新 報道 メディア 新闻',
  people: `student member people alumni advis supervis mentor postdoc collaborator co-?authors team staff interns$ visitors
    doctorant encadrement mitarbeiter メンバー 学生 指導 成员`,
  teaching: 'teach course class lecture_notes lehr enseignement cours$ docencia 講義 授業 担当 教育 教学',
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
  const text = heading.toLowerCase()
  return PATTERNS.filter(({ pattern }) => pattern.test(text)).map(({ topic }) => topic)
}
