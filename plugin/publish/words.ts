// The words that a listing adds to a page, in each language that we have them in.
import { kept } from '../model/lazy.ts'

const ENGLISH = {
  filter: 'Filter the list',
  search: 'Search',
  year: 'Year',
  type: 'Type',
  member: 'Member',
  all: 'All',
  source: 'From:',
  download: 'Download:',
  calendar: 'Calendar',
  feed: 'Feed',
  link: 'Link',
  empty: 'Nothing is listed yet.',
  undated: 'Undated',
  'to appear': 'To appear',
  submitted: 'Submitted',
  // The types of a paper. `other` is also the heading of records that have no value to be grouped by.
  journal: 'Journal articles',
  conference: 'Conference papers',
  book: 'Books',
  chapter: 'Book chapters',
  thesis: 'Theses',
  preprint: 'Preprints',
  report: 'Reports',
  talk: 'Talks',
  patent: 'Patents',
  other: 'Other',
  // The kinds of record, for the title of a page, a feed or a calendar.
  paper: 'Publications',
  event: 'Events',
  item: 'News',
  person: 'People',
  links: 'Links',
}

export type Words = Readonly<Record<keyof typeof ENGLISH, string>>

/** Each has the words of `ENGLISH`, in the same order. */
const TRANSLATIONS: Readonly<Record<string, string>> = {
  ja: `一覧の絞り込み|検索|年|種別|メンバー|すべて|掲載元:|ダウンロード:|カレンダー|フィード|リンク|まだ掲載はありません。|日付不明|掲載予定|投稿中
    学術論文|会議論文|著書|分担執筆|学位論文|プレプリント|報告書|講演|特許|その他|研究業績|イベント|お知らせ|メンバー|リンク`,
  zh: `筛选列表|搜索|年份|类型|成员|全部|来源:|下载:|日历|订阅|链接|暂无内容。|日期不详|即将发表|已投稿
    期刊论文|会议论文|著作|著作章节|学位论文|预印本|技术报告|演讲|专利|其他|发表论文|活动|新闻|成员|链接`,
  ko: `목록 필터|검색|연도|유형|구성원|전체|출처:|다운로드:|캘린더|피드|링크|아직 항목이 없습니다.|날짜 없음|게재 예정|투고 중
    학술지 논문|학술대회 논문|저서|저서의 장|학위 논문|프리프린트|보고서|강연|특허|기타|연구 실적|행사|소식|구성원|링크`,
  de: `Liste filtern|Suche|Jahr|Art|Mitglied|Alle|Quelle:|Herunterladen:|Kalender|Feed|Link|Noch keine Einträge.|Ohne Datum
    Im Erscheinen|Eingereicht|Zeitschriftenartikel|Konferenzbeiträge|Bücher|Buchkapitel|Abschlussarbeiten|Preprints|Berichte
    Vorträge|Patente|Sonstiges|Publikationen|Veranstaltungen|Aktuelles|Personen|Links`,
  fr: `Filtrer la liste|Rechercher|Année|Type|Membre|Tout|Source :|Télécharger :|Calendrier|Flux|Lien|Aucune entrée pour le moment.
    Sans date|À paraître|Soumis|Articles de revue|Articles de conférence|Livres|Chapitres|Thèses|Prépublications|Rapports
    Exposés|Brevets|Autres|Publications|Événements|Actualités|Membres|Liens`,
  es: `Filtrar la lista|Buscar|Año|Tipo|Miembro|Todos|Fuente:|Descargar:|Calendario|Canal|Enlace|Aún no hay entradas.|Sin fecha
    En prensa|Enviados|Artículos de revista|Artículos de congreso|Libros|Capítulos|Tesis|Prepublicaciones|Informes|Charlas
    Patentes|Otros|Publicaciones|Eventos|Noticias|Personas|Enlaces`,
  it: `Filtra l’elenco|Cerca|Anno|Tipo|Membro|Tutti|Fonte:|Scarica:|Calendario|Feed|Link|Ancora nessuna voce.|Senza data
    In corso di stampa|Sottomessi|Articoli su rivista|Atti di convegno|Libri|Capitoli|Tesi|Preprint|Rapporti|Interventi
    Brevetti|Altro|Pubblicazioni|Eventi|Notizie|Persone|Link`,
  pt: `Filtrar a lista|Pesquisar|Ano|Tipo|Membro|Todos|Fonte:|Baixar:|Calendário|Feed|Link|Ainda não há entradas.|Sem data
    No prelo|Submetidos|Artigos em periódicos|Artigos em conferências|Livros|Capítulos|Teses|Preprints|Relatórios|Palestras
    Patentes|Outros|Publicações|Eventos|Notícias|Pessoas|Links`,
}

/** The language of a listing: its words, and how it writes a date. */
export interface Language {
  /** The language of the words, which is `en` for a page in a language that we have no words in. */
  readonly code: string
  readonly words: Words
  /** `2024-03-05` gives `March 5, 2024` or `2024年3月5日`. A text that is no date stays as it is. */
  date(iso: string): string
}

/** `tag` is the page's language, such as `ja` or `en-GB`. */
export function languageOf(tag: string): Language {
  const primary = tag.toLowerCase().split(/[-_]/)[0] ?? ''
  const translation = Object.hasOwn(TRANSLATIONS, primary) ? TRANSLATIONS[primary]?.split(/\||\n\s*/) : undefined
  const entries = Object.entries(ENGLISH).map(([key, word], at) => [key, translation?.[at] ?? word])
  const code = translation ? primary : 'en'
  // English follows the last locale, so that the machine's own language is never used.
  const locales = [/^[a-z]{2,3}(?:-[a-z]{2})?$/i.test(tag) ? tag : code, 'en']
  const formats = new Map<string, Intl.DateTimeFormat>()
  const date = (iso: string): string => {
    const [, year, month, day] = /^(?:(\d{4})|-)-(0[1-9]|1[0-2])(?:-(\d\d))?$/.exec(iso) ?? []
    if (!month) return iso
    const options = { year: year && 'numeric', month: 'long', day: day && 'numeric', timeZone: 'UTC' }
    const format = kept(formats, `${!year}${!day}`, () => new Intl.DateTimeFormat(locales, options as object))
    return format.format(Date.UTC(Number(year ?? 2000), Number(month) - 1, Number(day ?? 1)))
  }
  return { code, words: Object.fromEntries(entries), date }
}
