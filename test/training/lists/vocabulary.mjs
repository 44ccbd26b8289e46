// The words that invented pages are made of. Each list is one string, divided by `|`.

const split = (lists) => Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, list.split(/\s*\|\s*/)]))

const en = split({
  given: `Oda|Pim|Mirel|Anna|David|Wei|Priya|Tomasz|Yuki|Grace|Will|Hope|Mark|Chen|Xiaoyu|Fatemeh|Olu|Sven|Ji-woo|Rohan|Emily|Ben|
    Siddharth|Maeve|Tariq|Noor|Dmitri|Lucia|Kwame|Hannah|Zhi|Minh|Aylin|Joy|Robert|Sarah|Jun|Ravi|Chase|Ngozi`,
  family: `Quill|Sarro|Tasko|Brown|Li|Wang|Nair|Kowalczyk|Amagase|O'Dell|McTavish|Hall|Young|Park|Stone|van der Meer|Baker|Okafor|
    Rahimi|Zhou|Nguyen|Fielding|Ruiz-Vega|Lindqvist|Church|King|Green|Xu|Subramanian|Petrov|Kim|Cook|Abara|Wood|de Luca|Hughes`,
  honorific: 'Dr.|Prof.|Dr|Professor|Mr.|Ms.|Prof. Dr.',
  role: `Professor|Associate Professor|Assistant Professor|PhD student|Ph.D. Candidate|Postdoc|Postdoctoral Fellow|Principal Investigator|
    Lab Manager|Research Assistant|Undergraduate|MSc student|Master's Student|President|Vice President|Treasurer|Secretary|Webmaster|
    Social Chair|Captain|Head Coach|Music Director|Software Engineer|Visiting Scholar|Outreach Coordinator|Chair|Lecturer|PhD|MS|
    Director of Operations|Membership Secretary|Historian|Publicity|Quartermaster|Graduate student|Research Scientist|Intern|Co-Founder`,
  body: `North University|University of Eastmere|South College|East Institute of Technology|Department of Biology|NU|UEM|TU Harn|MIT|Google|
    Harbour Research Centre|Lakeside State|Moss Labs Inc.|School of Computing|Westfold|King's College Norbury|Inria|UC Dunmore|Stanford|
    Max Planck Institute for Moss|National Tide Laboratory|Georgia Tech|ETH Zurich|Univ. of Kelby|Tsinghua University|Oxford|
    University of California, San Marlo|State University, Santa Rosa|Kelby SeniorCare|Moss Institute, Palo Verde|Rutger Newark`,
  region: 'USA|UK|Canada|Germany|Japan|France|Australia|China',
  topic: `moss on old walls|tide logs|random graphs|Galois representations|heron counts|deep learning|Markov chains|quantum codes|
    urban foxes|sparse recovery|type systems|protein folding|Hilbert schemes|fair allocation|neural fields|medieval trade|dark matter`,
  frame: `On %|Counting %|A new look at %|What are %?|Learning % from data|% and %|Towards a theory of %|%: a survey|%, % and %|%|
    Recent progress on %|Beyond %: lessons from %|How % shape %|Introduction to %|The geometry of %|Scaling % with %|% (part 2)|% II`,
  event: `Annual General Meeting|Summer Picnic|Spring Concert|Moss Walk|Quiz Night|Open Day|Midterm Exam|Final Exam|Recursion|Sorting|
    Project presentations|Welcome|Christmas Carols|Owls v Foxes|Club Championship|Guest lecture|Poster session|Opening remarks|Hash Tables|
    Mozart's Requiem|Beach Cleanup|Linear Regression|Board Games|Autumn Fair|Review|Panel discussion|Coffee break|Lunch|TBA|No seminar`,
  place: `Room 204|Main Hall|Zoom|Online|B12|Lecture Theatre 2|St Mary's Church|Harbour Park|Kelby Library|Eastmere|Gates 415|The Red Lion|
    Town Hall, Norbury|Seminar Room A|12 Mill Street|Dunmore, UK|Boston, MA|Science Building 3.14|Paris, France|Clubhouse`,
  sentence: `We count the mosses of old walls, and show that they agree with the tide logs of the bay.|Everyone is welcome.|
    In this talk, I will present recent results on %, and discuss some open problems.|Her research interests include %, % and %.|
    He received his PhD from North University in 2015, and joined the group in 2019.|Please bring a torch and warm clothes.|
    I work on % and enjoy hiking, chess and baking.|This is joint work with @ and @.|If you would like to join us, please write to @.|
    The group is led by @ at South College.|We meet every Tuesday at 4 pm in Room 12.|Registration closes on #.|Last updated on #|
    Photos by @|Front row, from left: @, @, @ and @|The seminar is organised by @, @ and @.|Our club was founded on # by a few friends.|Tickets are available at the door.`,
  aside: `Advisor: @|Co-advised with @|Thesis: %|Research interests: %, %|Now at Moss Labs|2019–2023|Joined Fall 2021|Office: B204|
    Phone: 555 0134|Hobbies: Chess, Rock Climbing|Machine Learning, Computer Vision|Class of 2022|Supervisor: @|Marine Ecology`,
  note: 'Host: @|Chair: @|Homework 2 due #|Reading: Chapter 3|Free entry|Organizers: @, @|Deadline: #|Lecture 4|Week 2|(joint work with @)',
  caption:
    'Homepage|CV|Google Scholar|Email|Website|Read more|GitHub|Slides|Video|Abstract|Details|Register|Buy Tickets|Learn More|PDF',
  menu: 'Home|About Us|Research|Publications|News|Contact|Join Us|Photo Gallery|Privacy Policy|Quick Links|Moss Lab|Back to top|Teaching',
  people:
    'People|Members|Our Team|Faculty|PhD Students|Alumni|Staff|Executive Committee|Former Members|Postdocs|Organizers|Program Committee',
  events: 'Events|Schedule|Upcoming Talks|Past Seminars|Programme|Spring 2023|2022|Calendar|Moss Seminar|Fall 2021',
  labels: 'Name|Position|Affiliation|Date|Time|Title|Speaker|Location|Abstract',
  months: 'January|February|March|April|May|June|July|August|September|October|November|December',
  dates: 'M D, Y|D M Y|m D|Y-N-D|N/D/Y|Tuesday, M D|Fri D m|m D, Y|N/D|M D-28, Y|M Y',
  times: 'H:00|H:30-17:00|4 pm|2:30 PM|10am–12pm|H:15 - 18:00',
})

const de = split({
  given: 'Jörg|Sabine|Uwe|Heike|Hans-Peter|Lena|Matthias|Gudrun|Reto|Annika|Wolfram|Ilse|Kai|Birte',
  family:
    'Moosbauer|Schäfer|Krüger|von Arnach|Hinterleitner|Weiß|Koch|Brandhof|Zimmerli|Lang|Eichhorn-Roth|Neuhaus|Vogt',
  honorific: 'Dr.|Prof. Dr.|Herr|Frau|Dipl.-Ing.',
  role: `1. Vorsitzender|2. Vorsitzende|Kassenwart|Schriftführerin|Beisitzer|Jugendwart|Wissenschaftliche Mitarbeiterin|Doktorand|Kassier|
    Stellv. Vorsitzender|Sekretariat|Öffentlichkeitsarbeit|Präsident|Dirigentin|Finanzen|Sportlicher Leiter|Ehrenvorsitzender`,
  body: 'Universität Harn|TU Moosburg|Institut für Botanik|Hochschule Nordtal|LMU München|Uni Kelbach',
  frame: 'Über %|% und %|Einführung in %|Was sind %?|% im Wandel der Zeit|Neues über %',
  topic: 'Moose|Zufallsgraphen|Gezeiten|alte Obstsorten|Bienen|künstliche Intelligenz',
  event: `Jahreshauptversammlung|Sommerfest|Frühjahrskonzert|Arbeitseinsatz|Weihnachtsfeier|Stammtisch|Maibaum aufstellen|Vereinsmeisterschaft|
    Wanderung zum Moosberg|Tag der offenen Tür|Anangeln|Kirchweih|Saisoneröffnung|Übung|Gottesdienst mit Chor|Fronleichnam|Kaffeepause`,
  place:
    'Vereinsheim|Gasthaus zur Post|Raum 12|Stadthalle Harn|Kelbach|Sportplatz|St. Martin, Moosburg|Hauptstraße 4|Bad Nordtal',
  sentence: `Wir freuen uns auf Ihren Besuch.|Der Vorstand wurde am # neu gewählt.|Anmeldung bis # bei @.|Stand: #|Von links: @, @, @, @|
    Für das leibliche Wohl ist gesorgt, Gäste sind herzlich willkommen.|Sie forscht über % und ist seit 2019 im Team.`,
  aside: 'Tel.: 0123 45678|Moosweg 3|12345 Kelbach|seit 2018|Betreuer: @|Am Alten Markt 7',
  note: 'Eintritt frei|Beginn|jeweils|anschließend Umtrunk|Leitung: @|Anmeldeschluss: #',
  caption: 'E-Mail|Kontakt|Mehr erfahren|Folien|Anmeldung',
  menu: 'Startseite|Über uns|Impressum|Datenschutz|Unser Verein|Mitglied werden|Musikverein Kelbach|Aktuelles',
  people: 'Vorstand|Unser Team|Mitarbeitende|Ehemalige|Erweiterter Vorstand|Ansprechpartner',
  events: 'Termine|Veranstaltungen|Termine 2024|Programm|Jahresplan',
  labels: 'Name|Funktion|Institution|Datum|Uhrzeit|Thema|Referent|Ort|Zusammenfassung',
  months: 'Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember',
  dates: 'D.N.Y|D. M Y|Sa, D.N.|D.N.|Freitag, D. M|D.N.24',
  times: 'H:00 Uhr|H Uhr|H.30 Uhr|H:00',
})

const fr = split({
  given: 'Élodie|Jean-Luc|Maëlle|Pierre|Thibault|Aurélie|Yann|Camille|Noémie|Gaspard',
  family: 'Lamousse|Dubreuil|Le Goff|MARAIS|de Villeroy|Petit|Héron|Benali|Roux-Martin|Fontaine',
  honorific: 'Pr.|Dr|Mme',
  role: 'Présidente|Trésorier|Secrétaire|Maître de conférences|Doctorante|Chargé de recherche|Ingénieure d’études|Professeur des universités|Trésorier adjoint',
  body: 'Université de Valmont|CNRS|LIRM|Inria Valmont|École des Marais|Laboratoire de botanique|IRIF',
  frame: 'Sur les %|Les % et les %|Introduction aux %|Que sont les % ?|Autour des %|Une histoire des %',
  topic: 'mousses|graphes aléatoires|marées|hérons|langages formels|réseaux de neurones',
  event:
    'Assemblée générale|Fête de la musique|Sortie au marais|Concert de Noël|Vide-grenier|Atelier cuisine|Accueil|Pause café|Table ronde|Festival des Hérons',
  place: 'Salle des fêtes|Amphi B|Église Saint-Martin|Valmont (27)|salle 204|en ligne|Lyon|Saint-Aubin-sur-Mer',
  sentence:
    'Le séminaire a lieu le jeudi à 14h.|Elle travaille sur les %, avec @.|Inscription avant le #.|Nous présenterons des résultats récents sur les %.',
  aside: 'Directeur de thèse : @|depuis 2020|Bureau 12',
  note: 'Entrée libre|Animé par @',
  caption: 'Page web|Résumé|En savoir plus|Transparents',
  menu: 'Accueil|Mentions légales|Nous contacter|Actualités|Les Amis du Marais',
  people: 'Membres|Le bureau|Équipe|Doctorants|Membres permanents|Conseil d’administration',
  events: 'Agenda|Séminaires|Programme|Saison 2023-2024|Prochaines dates',
  labels: 'Nom|Fonction|Laboratoire|Date|Heure|Titre|Orateur|Lieu|Résumé',
  months: 'janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre',
  dates: 'D M Y|jeudi D M|D/N/Y|Samedi D M Y',
  times: 'Hh|Hh30|Hh00-17h00',
})

/** Spanish, Italian, Portuguese and Dutch, mixed. */
const other = split({
  given: 'José Luis|Inés|Giulia|Matteo|João|Beatriz|Joost|Femke|Álvaro|Chiara|Maarten|Ximena',
  family:
    'García Musgo|Pérez de la Vega|Muschio|Di Marea|dos Santos Lima|van Dijk|de Reiger|Fernández|Bellini|Jansen|Oliveira',
  honorific: 'Dra.|Dott.|Prof.|dr.',
  role: 'Presidenta|Tesorero|Investigador principal|Estudiante de doctorado|Ricercatrice|Professore ordinario|Segretario|Doutoranda|Voorzitter|Penningmeester|Algemeen bestuurslid',
  body: 'Universidad de Marisma|Università di Valle|UNAM|Instituto de Botánica|Universidade do Rio Verde|Universiteit Moswijk|SISSA',
  frame: 'Sobre %|Introducción a %|Una storia di %|% y %|Over %|O que são %?',
  topic: 'los musgos|grafos aleatorios|maree|reti neurali|vogels|álgebras de Lie',
  event:
    'Asamblea general|Concierto de primavera|Festa di fine anno|Gita al lago|Ledenvergadering|Nieuwjaarsborrel|Taller de cerámica|Palestra de abertura',
  place: 'Aula Magna|Sala 3|Teatro Comunale|Dorpshuis|Salón de actos|Madrid|Grote Kerk, Moswijk',
  sentence:
    'En esta charla presentamos resultados sobre %.|Iscrizioni entro il #.|Iedereen is van harte welkom.|Trabaja con @ en %.',
  aside: 'Tutor: @|desde 2021|Tel. 06 1234',
  note: 'Entrada libre|Ingresso gratuito',
  caption: 'Página web|Leer más|Lees meer|Resumen',
  menu: 'Inicio|Quiénes somos|Chi siamo|Contatti|Over ons|Noticias',
  people: 'Integrantes|Equipo|Junta directiva|Persone|Bestuur|Consiglio direttivo',
  events: 'Seminarios|Eventi|Agenda|Activiteiten|Programa 2022',
  labels: 'Nombre|Cargo|Institución|Fecha|Hora|Título|Ponente|Lugar|Resumen',
  months: 'enero|febbraio|maart|abril|maggio|juni|julho|agosto|settembre|octubre|november|dicembre',
  dates: 'D M Y|D de M de Y|D/N/Y|D M|D-N-Y',
  times: 'H:00|H.30 uur|H:00 h',
})

const ja = split({
  given: '蓮|太郎|さくら|美咲|健一|翔|陽菜|大輔|優|和也|真理子|拓海|ゆかり|聡一郎|学|光',
  family: '天瀬|山田|佐々木|林|高橋|長谷川|森|小田切|中村|東|渡邊|苔野|王|大久保|金|宮本',
  honorific: '氏|先生|さん',
  role: '教授|准教授|助教|特任研究員|秘書|博士課程3年|修士2年|M1|M2|B4|D2|学部4年|会長|副会長|会計|技術補佐員|講師|研究生|代表|学振PD',
  body: '北山大学|東都大学大学院 理学研究科|京大|苔類研究所|株式会社モス|理研|南海工業大学|東大数理|産総研|NTT',
  frame: '%について|%の研究|%と%|%入門|%の最近の進展|%を用いた%の解析|%とは何か？|%における%',
  topic: '苔の分布|ランダムグラフ|潮汐|深層学習|量子符号|型システム|保型形式|都市の野鳥',
  event:
    'ガイダンス|定期総会|夏合宿|新入生歓迎会|中間発表|期末試験|苔の観察会|忘年会|開会の挨拶|休憩|第5回定期演奏会|演習|まとめ|ポスターセッション|再帰',
  place: '理学部1号館 204号室|オンライン|市民会館 大ホール|北山キャンパス|セミナー室A|Zoom|東京|北山公園',
  sentence:
    '本講演では%について紹介します。|どなたでも参加できます。|#までに@へご連絡ください。|最終更新日：#|%に興味があります。',
  aside:
    '研究テーマ：%|趣味：読書|出身：北海道|2021年3月修了|指導教員：@|%|居室：204|担当科目：%演習１・２|学部向け|大学院向け',
  note: '座長：@|参加費無料|締切：#|第3回|#～|世話人：@',
  caption: 'ホームページ|詳細|資料|researchmap|スライド',
  menu: 'ホーム|研究内容|業績|アクセス|お問い合わせ|天瀬研究室|リンク|新着情報|研究紹介|写真',
  people: 'メンバー|教員|学生|卒業生|スタッフ|役員|2022年度|過去の在籍者|共同研究者',
  events: 'セミナー|年間予定|2023年度|プログラム|授業計画|過去の講演',
  labels: '氏名|役職|所属|日時|時間|題目|講演者|場所|概要',
  months: '1|2|3|4|5|6|7|8|9|10|11|12',
  dates: 'Y年N月D日（金）|N月D日|Y/N/D|N/D(月)|Y.N.D|N月|Y年N月D日',
  times: 'H:00～17:30|H時30分|H:00-18:00|H:00',
})

/** Each language's words. English stands for half of the pages. */
export const LANGUAGES = [
  ['en', en],
  ['en', en],
  ['en', en],
  ['en', en],
  ['de', de],
  ['fr', fr],
  ['es', other],
  ['ja', ja],
  ['ja', ja],
]
