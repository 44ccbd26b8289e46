// Words that hint at a field, in English, Japanese and the common European languages. They decide nothing: each list is
// a feature, and training gives it its weight.

import { once } from '../../../model/lazy.ts'

/** What a word names: a post, an organisation, a place, a kind of event, or a link's caption. */
export type WordClass =
  'post' | 'posts' | 'body' | 'place' | 'region' | 'event' | 'pause' | 'caption' | 'small' | 'particle' | 'given'

const WORDS: Readonly<Record<WordClass, string>> = {
  post: `professor prof lecturer reader instructor teacher tutor fellow postdoc postdoctoral post-doc doctoral phd ph.d
    ph.d. msc m.sc. bsc b.sc. ms m.s. ma mphil meng master master's bachelor undergraduate undergrad graduate student
    candidate intern visitor visiting researcher scientist investigator pi engineer developer programmer technician
    assistant associate adjunct emeritus senior junior principal lead leader head chief director manager administrator
    coordinator chair co-chair chairman chairperson president vice vice-president secretary treasurer officer member
    founder co-founder ceo cto advisor adviser supervisor organizer organiser editor webmaster captain coach trainer
    volunteer collaborator scholar specialist analyst designer librarian trustee representative rep liaison dean conductor
    soprano alto tenor bass vorstand vorsitz kassier kassierer kassiererin beisitzer beisitzerin mitglied doktorand
    doktorandin professorin mitarbeiter mitarbeiterin sekretariat stellvertreter stellv. stv. obmann obfrau aktuar dirigent
    président présidente vice-président vice-présidente trésorier trésorière secrétaire directeur directrice professeur
    professeure maître maîtresse mcf chercheur chercheuse chargé chargée doctorant doctorante post-doctorant ingénieur
    ingénieure stagiaire étudiant étudiante responsable membre presidente presidenta vicepresidente secretario secretaria
    tesorero tesorera vocal profesor profesora catedrático investigador investigadora estudiante doctorando coordinador
    coordinadora directora becario segretario segretaria tesoriere consigliere professore ricercatore ricercatrice
    dottorando dottoranda assegnista direttore studente professora pesquisador aluno aluna doutorando mestrando bolsista
    voorzitter secretaris penningmeester bestuurslid lid hoogleraar docent promovendus`,
  posts: `professors faculty staff students postdocs fellows researchers scientists members people team alumni graduates
    undergraduates interns visitors collaborators officers committee board chairs organizers organisers former current past
    mitglieder ehemalige membres équipe bureau doctorants anciens miembros equipo estudiantes membri bestuur leden`,
  body: `university univ univ. college institute inst. school department dept dept. laboratory lab labs centre center
    academy hospital foundation society association company inc inc. ltd corp corporation gmbh group division agency council
    tech polytechnic research google microsoft amazon meta apple ibm intel nvidia deepmind mit cmu eth epfl ucl ucla cnrs
    inria riken kaist nasa cern mpi tu uc stanford harvard berkeley princeton yale cornell caltech oxford cambridge columbia
    universität hochschule institut fakultät lehrstuhl université école laboratoire universidad instituto facultad
    departamento università dipartimento politecnico universidade universiteit uniwersytet`,
  place: `room rm hall building bldg auditorium theatre theater floor campus library church cathedral chapel parish museum
    hotel park street road avenue square club pub café cafe restaurant gallery arena stadium online zoom virtual teams hybrid
    raum saal hörsaal kirche gasthaus gasthof rathaus salle amphi amphithéâtre bâtiment église rue place mairie sala aula
    salón auditorio edificio iglesia teatro chiesa piazza via zaal kerk`,
  region: `usa us uk canada germany france italy spain japan china korea india australia netherlands switzerland austria
    sweden denmark norway finland belgium portugal poland brazil israel singapore taiwan ireland deutschland london paris
    berlin tokyo kyoto beijing york boston chicago toronto zurich vienna wien munich münchen hamburg madrid barcelona rome
    roma amsterdam lyon edinburgh california ny ca san santa los`,
  event: `seminar colloquium workshop conference symposium meeting talk lecture keynote tutorial session panel discussion
    concert recital festival party exam midterm quiz review introduction opening closing welcome presentation presentations
    course class tour trip walk race match tournament dinner fair show day night vortrag konzert treffen training ausflug
    séminaire atelier conférence réunion assemblée journée fête soirée sortie seminario taller charla concierto reunión
    concerto incontro lezing vergadering`,
  pause:
    'break coffee lunch tea registration pause kaffeepause mittagspause déjeuner pausa almuerzo pranzo pauze tba tbd tbc cancelled canceled holiday no',
  caption: `home homepage website web webpage site page profile cv email e-mail mail contact phone tel fax slides video
    recording paper pdf thesis defense abstract bio link links more details info read register tickets download github twitter linkedin
    scholar orcid youtube arxiv map top back here click mehr weiterlesen kontakt`,
  small: `the a an of for in on to is are was will be we our my his her he she they this that it as how what why not has
    have with and or der die das den dem des ein eine im am für ist sind wir und le la les un une du pour sur dans est nous il
    elle el los las una para por con che per het een voor`,
  particle: 'de van von da di del della dos das do ter ten bin al zu',
  given: `aaron adam adrian ahmed alan albert alberto alejandro alessandro alex alexander alexandra alexandre ali alice amanda
    amir amy ana andrea andreas andrew andré angela anja ann anna anne anthony antoine antonio arthur axel barbara ben
    benjamin bernard bernd beth bill birgit bob brian bruno camille carl carla carlos carmen carol caroline catherine charles
    charlotte chris christian christina christine christoph christophe christopher claire clara claude claudia dan daniel
    daniela dave david dennis diana diego dieter dirk dominik donald eduardo edward elena elisabeth elizabeth ellen emily emma
    eric erik eva fabian fatima federico felix fernando florian francesca francesco francisco frank franz françois fred
    gabriel gary georg george gerhard giovanni giulia giuseppe grace greg guillaume hannah hans harry heike heinz helen helmut
    henk henry hiroshi holger hugo ian igor ingrid irene isabel isabelle ivan jack jacob jacques james jan jane jason javier
    jean jeff jennifer jens jeremy jessica jim joachim joe johan johann johannes john jonas jonathan jorge jose josef joseph
    joshua josé joão juan judith julia julian julie julien justin jörg jürgen karen karin karl kate katharina katherine katja
    ken kenji kevin klaus kyle lars laura lauren laurent lea lena leo leon linda lisa lorenzo louis luca lucas lucy luis lukas
    luke manfred manuel marc marcel marco marcus margaret maria marie marina mario marion mark markus marta martin martina
    mary maría mathieu matt matteo matthew matthias max maximilian megan melanie michael michel michele michelle miguel mike
    mohamed mohammad monika muhammad natalia nathalie nathan nicholas nick nicolas nicole nina norbert oliver olivia olivier
    omar pablo paolo pascal patricia patrick paul paula pedro peter petra philip philipp philippe pierre piet pieter priya
    rachel rafael rahul rainer ralf rebecca renate ricardo richard rob robert roberto robin roger roland rolf rose ruth ryan
    sabine sam samuel sandra sara sarah scott sean sebastian sergio silvia simon simone sofia sophia sophie stefan stefanie
    stefano stephan stephanie stephen steve steven stéphane susan susanne sven takashi tanja thomas thorsten tim timothy
    tobias tom tony ulrich ursula uwe vanessa victor victoria vincent vladimir walter wei werner will william wolfgang yuki`,
}

const classes = once(() => {
  const pairs = Object.entries(WORDS).flatMap(([name, words]) =>
    words.split(/\s+/).map((word) => [word, name as WordClass] as const),
  )
  // A word in two lists belongs to the first.
  return new Map(pairs.reverse())
})

/** German joins its words, and Japanese has no spaces, so these go by how a word ends. */
const ENDINGS: readonly (readonly [WordClass, RegExp])[] = [
  [
    'post',
    /(?:vorsitzende[rn]?|vorstand|(?:wart|leiter|führer|meister|sprecher|prüfer|vertreter|referent|präsident|trainer)(?:in)?|leitung|mitglied|beauftragter?|obmann|教授|講師|助教|助手|研究員|秘書|補佐員?|[会部所室事員]長|理事|幹事|監事|委員|会計|顧問|代表|[修博学]士|課程|[年回]生|\d年|[院部究学]生|^[bmd]\d)$/,
  ],
  ['posts', /(?:教員|スタッフ|メンバー|卒業生|修了生|役員)$/],
  ['body', /(?:大学|大学院|[^拡最]大|研究[所科室]|学[部科]|専攻|機構|センター|会社|高専|病院|理研|総研|대학교)$/],
  [
    'place',
    /(?:halle|heim|haus|platz|saal|raum|kirche|zentrum|straße|strasse|hof|室|館|棟|ホール|キャンパス|会場|オンライン|[\d]階)$/,
  ],
  [
    'event',
    /(?:fest|feier|versammlung|konzert|turnier|abend|sitzung|fahrt|wanderung|probe|meisterschaft|markt|schau|kurs|tag|会|セミナー|講演|講義|演習|試験|発表|合宿|ガイダンス|について)$/,
  ],
  ['pause', /(?:休憩|昼食|休み|休講|受付|未定)$/],
]
const ANY_ENDING = new RegExp(ENDINGS.map(([, ending]) => `(${ending.source})`).join('|'))

/** The class of a word in lower case, if it has one. */
export function classOf(word: string): WordClass | undefined {
  const listed = classes().get(word)
  const match = listed ? null : ANY_ENDING.exec(word)
  return match ? ENDINGS[match.indexOf(match[0], 1) - 1]?.[0] : listed
}

/** What a label or a column's header says of the text after it. */
const LABELS: Readonly<Record<string, string>> = {
  name: 'name names cognome apellidos achternaam voornaam 姓 nom prénom nombre nome naam vorname nachname surname member student 氏名 名前 お名前 姓名 メンバー',
  role: 'role position post office function job grade degree status amt funktion fonction poste statut cargo puesto ruolo functie 役職 職名 職位 学年 身分 学位 役割',
  affiliation:
    'affiliation institution institute organization organisation university department company établissement laboratoire institución afiliación afferenza 所属 所属機関',
  title: `title topic subject theme titel thema titre sujet thème título titulo tema titolo argomento onderwerp
    題目 演題 演題名 タイトル 題名 講演題目 テーマ`,
  event: `event opponent gegner talk lecture topics activity what content description veranstaltung termin anlass ereignis was événement
    evento actividad activiteit 内容 行事 イベント 講義内容`,
  speaker:
    'speaker speakers presenter presenters lecturer who guest referent referentin vortragender sprecher orateur oratrice intervenant intervenante ponente expositor relatore palestrante spreker 講演者 講演 講師 発表者 演者 登壇者 話者 担当 担当者',
  place:
    'place location venue room where city ort wo raum treffpunkt lieu salle où lugar sala luogo aula local locatie plaats waar 場所 会場 教室 開催場所 開催地',
  date: 'date dates when day time datum wann zeit uhrzeit beginn quand heure horaire fecha hora data ora orario tijd wanneer 日時 日付 日程 開催日 月日 期日 時間 時刻 日',
  host: 'host chair moderator organizer organizers organiser organisers 座長 司会 世話人',
  aside: `result score ergebnis abstract summary bio biography note notes reading readings homework assignment assignments due deadline materials slides
    advisor advisors supervisor supervisors co-advisor thesis dissertation research
    interests hobbies education now next email e-mail mail phone tel telefon fax address updated zusammenfassung résumé resumen
    tutor betreuer betreuerin thèse links rechts left right row gauche photo after current former supervision interest project projects 概要 要旨 アブストラクト 備考 資料 締切 研究テーマ 趣味 出身 進路 就職先 指導教員 更新`,
}

const labels = once(
  () =>
    new Map(
      Object.entries(LABELS).flatMap(([field, words]) => words.split(/\s+/).map((word) => [word, field] as const)),
    ),
)

/** The field that a label announces: "Speaker", "Title of talk", "講演者". It is `aside` for one that no record has. */
export function fieldLabelled(label: string): string | undefined {
  if (label.length > 28) return undefined
  const words = label
    .toLowerCase()
    .replace(/(?<=[ぁ-鿿]) (?=[ぁ-鿿])|[:：.]$/g, '')
    .split(/[ /]+/)
  return words.length > 3 ? undefined : (labels().get(words[0] as string) ?? labels().get(words.at(-1) as string))
}

/** The source of a pattern for a Japanese post that may stand beside a name. */
export const JAPANESE_POST = '[一-鿿]{0,4}(?:教授|講師|助教|研究員|秘書|[会部]長|理事|幹事)|[修博学]士|学部'

/** What may stand before a name without being part of it. */
export const HONORIFIC =
  /^(?:(?:(?:Ass(?:oc|t|istant|ociate)\.? )?Prof(?:essor|\.ssa|a|essa)?|Dra?|Dott(?:\.ssa)?|Mrs?|Ms|Miss|Mme|Pr|Sir|Rev|Herr|Frau|PD|Mag|Dipl\.-\w+|Ing|Ir)(?:\.-Ing)?(?:\. ?| )(?:(?:med|rer|nat|phil|habil)\. ?)*)+/i
