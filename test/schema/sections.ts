// Small invented sections, as our users write them. An edit is a pattern and what replaces it in the first page.

const items = (texts) => texts.map((text) => `<li>${text}</li>`).join('\n')

const member = (name, about, papers, more = '') => `<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><title>${name}</title><link rel="stylesheet" href="/style.css"></head>
<body>
<header><a class="logo" href="/">Tide Lab</a>
<nav><ul><li><a href="/">Home</a></li><li class="active"><a href="/people/">People</a></li></ul></nav></header>
<main>
<h1>${name}</h1>
<dl class="profile"><dt>Room</dt><dd>B20${name.length % 10}</dd><dt>Topic</dt><dd>Tides of ${name}</dd></dl>
${about}
<h2>Publications</h2>
<ol class="papers">
${items(papers)}
</ol>
${more}
</main>
<footer><p>© Tide Lab</p></footer>
</body>
</html>
`

const members = {
  pages: [
    member('Oda Quill', '<p>I keep the <a href="/links/">links</a>.</p>', [
      'Drift. <em>Tides</em>, 2025.',
      'Ebb. <em>Tides</em>, 2024.',
    ]),
    member('Ilse Maravic', '<p>I collect <a href="/t/">tables</a>.</p>', [
      'Rows. <em>Grids</em>, 2024.',
      'Cells. <em>Grids</em>, 2023.',
      'Spans. <em>Grids</em>, 2022.',
    ]),
    member('Tomas Verlund', '<p>I mend <a href="/l/">lamps</a>.</p>', ['Wicks. <em>Light</em>, 2025.']),
    member('Ren Amagase', '<p>I sort <a href="/n/">names</a>.</p>', [
      'Kana. <em>Scripts</em>, 2024.',
      'Kanji. <em>Scripts</em>, 2021.',
    ]),
  ],
  harmless: {
    'a paper more': ['</ol>', '<li><a href="/p.pdf">Flow</a>, to appear.</li></ol>'],
    'no paper yet': [/<li>Drift[\s\S]*2024\.<\/li>/, ''],
    'a paragraph more': ['<h2>', '<p>I also <b>row</b>.</p><h2>'],
    'a list in the text': ['<h2>', '<ul><li>Rowing</li></ul><h2>'],
    'a paragraph without a link': ['<a href="/links/">links</a>', 'links'],
    'a line break in a field': ['Tides of', 'Tides<br>of'],
    'another active item': [' class="active"', ''],
    'a script in the head': ['</head>', '<script src="/plot.js"></script></head>'],
    'a note under the papers': ['</ol>', '$&<p>Updated in May.</p>'],
    'a word before the papers': ['<ol', '<p>A selection:</p>$&'],
    'a section more': ['</ol>', '$&<h2>Awards</h2><ul><li>A cup</li></ul>'],
    'a term more': ['</dl>', '<dt>Phone</dt><dd>12</dd>$&'],
    'a comment': ['<main>', '<main><!-- to do -->'],
  },
  faulty: {
    'no profile': [/<dl.*<\/dl>/, ''],
    'no room': [/<dt>Room<\/dt><dd>\w+<\/dd>/, ''],
    'a term without its value': [/<dd>B\d+<\/dd>/, ''],
    'a mistyped class': ['"papers"', '"paper"'],
    'a heading of another rank': ['<h2>Publications</h2>', '<h3>Publications</h3>'],
    'a heading left open': ['</h1>', ''],
    'a list left open': ['</dl>', ''],
    'a header left open': ['</header>', ''],
    'the footer above the content': [/(<main>[\s\S]*<\/main>)\n(<footer>.*)/, '$2$1'],
    'a second profile': [/<dl.*<\/dl>/, '$&$&'],
    'a menu item gone': ['<li><a href="/">Home</a></li>', ''],
    'no title': [/<title>.*<\/title>/, ''],
    'no style sheet': [/<link.*?>/, ''],
  },
}

const card = (title, index) => `<div class="event">
<h3>${title}</h3><span class="date">${index + 1} May</span><span class="place">Hall ${index}</span>
<p>${title} for all.</p>${index === 1 ? '<a class="photos" href="/photos/">Photos</a>' : ''}
</div>`

const season = (year, titles) => `<!DOCTYPE html>
<title>Events of ${year}</title>
<div id="top"><img src="logo.png" alt=""><div class="menu"><a href="/">Club</a> | <a href="/join">Join</a></div></div>
<div id="content">
<h1>Events of ${year}</h1>
<div class="events">
${titles.map(card).join('\n')}
</div>
</div>
<div id="bottom">Write to <a href="mailto:club@example.org">us</a>.</div>
`

const events = {
  pages: [
    season(2025, ['Regatta', 'Picnic', 'Quiz']),
    season(2024, ['Walk', 'Dinner']),
    season(2023, ['Fair', 'Swim', 'Talk', 'Dance']),
  ],
  harmless: {
    'an event more': ['<div class="event">', `${card('Race', 7)}$&`],
    'a single event': [/<div class="event">[\s\S]*(?=<div class="event">)/, ''],
    'emphasis in a text': ['for all', 'for <em>all</em>'],
    'a second paragraph': ['for all.</p>', '$&<p>Bring a hat.</p>'],
    'no photos': [/<a class="photos".*?<\/a>/, ''],
    'a class more': ['"event"', '"event cancelled"'],
  },
  faulty: {
    'an event without a date': [/<span class="date">2 May<\/span>/, ''],
    'an event without a title': ['<h3>Quiz</h3>', ''],
    'an event left open': ['for all.</p>\n</div>', 'for all.</p>'],
    'a mistyped class': [/"event">\n<h3>Picnic/, '"evnt"><h3>Picnic'],
    'date and place swapped': [/(<span class="date">.*?<\/span>)(<span.*?<\/span>)/, '$2$1'],
    'a heading of another rank': [/<h1>(.*)<\/h1>/, '<h2>$1</h2>'],
    'no menu': [/<div class="menu">.*?<\/div>/, ''],
    'a renamed id': ['"content"', '"main"'],
    'content left open': ['</div>\n<div id="bottom">', '<div id="bottom">'],
  },
}

const course = (name, text, weeks) => `<HTML><HEAD><TITLE>${name}</TITLE></HEAD>
<BODY BGCOLOR=white>
<CENTER><H1>${name}</H1></CENTER>
<HR>
<H2>概要</H2>
${text}
<H2>日程</H2>
<TABLE BORDER=1>
<TR><TH>回<TH>日付<TH>内容
${weeks.map((topic, week) => `<TR><TD>${week + 1}<TD>4月${week + 8}日<TD>${topic}`).join('\n')}
</TABLE>
<HR>
<ADDRESS><A HREF="../">戻る</A></ADDRESS>
</BODY></HTML>
`

const courses = {
  pages: [
    course('潮汐学', '潮の満ち引きを学ぶ。<BR>教科書は使わない。', ['導入', '月と潮', '<A HREF="3.pdf">観測</A>']),
    course('海図演習', '<P>海図を読む。<P>定規を持参すること。', ['記号', '縮尺']),
    course('気象学', '天気図を<B>毎回</B>描く。', ['気圧', '前線', '台風', '試験']),
    course('航海史', '<P>帆船の時代を扱う。<UL><LI>レポートあり</UL>', ['古代', '中世', '近代']),
    course('灯台論', '灯台の役割。', ['光源', 'レンズ']),
  ],
  harmless: {
    'a week more': ['</TABLE>', '<TR><TD>4<TD>未定<TD><FONT COLOR=red>休講</FONT></TABLE>'],
    'a picture in the text': ['<BR>', '<IMG SRC="tide.gif">'],
    'no text': [/潮の.*/, ''],
    'a section more': ['<H2>日程', '<H2>成績</H2><P>試験による。$&'],
    'a note under the table': ['</TABLE>', '$&<P>変更することがある。'],
  },
  faulty: {
    'a row without a cell': ['<TD>4月9日', ''],
    'a row with a cell more': ['<TD>月と潮', '$&<TD>'],
    'no header row': [/<TR><TH>.*/, ''],
    'no schedule': [/<TABLE[\s\S]*<\/TABLE>/, ''],
    'no way back': [/<ADDRESS>.*/, ''],
    'centring left open': ['</CENTER>', ''],
  },
}

const post = (title, body) => `<!doctype html>
<html><head><meta charset="utf-8"><title>${title}</title></head>
<body class="post">
<nav class="site"><a href="/">Notes</a><a href="/about/">About</a></nav>
<article>
<header><h1>${title}</h1><p class="byline"><time>${title.length} May</time> by <a rel="author" href="/me/">Oda</a></p></header>
${body}
</article>
<footer class="site">Feed</footer>
</body></html>
`

const posts = {
  pages: [
    post('Low water', '<p>One.</p><h2>Why</h2><p>Two <em>tides</em>.</p><ul><li>Moon</li><li>Sun</li></ul>'),
    post(
      'A new gauge',
      '<p>It <a href="/g/">came</a>.</p><h2>Setting up</h2><pre><code>gauge on</code></pre><p>Done.</p>',
    ),
    post('Mud', '<p>Deep.</p><p>Very deep.</p><h2>Boots</h2><p>Lost.</p><h2>Socks</h2><p>Also.</p>'),
    post('Open day', '<p>Come.</p><blockquote><p>Lovely.</p></blockquote><h2>When</h2><ul><li><p>Friday</p></li></ul>'),
  ],
  harmless: {
    'a single paragraph': [/<h2>Why[\s\S]*<\/ul>/, ''],
    'a table': ['<h2>', '<table><tr><td>1</td></tr></table><h2>'],
    'a figure first': ['<p>One', '<figure><img src="a.png" alt=""></figure>$&'],
    'a nested list': ['Moon', 'Moon<ul><li>Full</li></ul>'],
    'code in the title': ['<h1>Low', '<h1><code>Low</code>'],
  },
  faulty: {
    'no byline': [/<p class="byline">.*?<\/p>/, ''],
    'no date': [/<time>.*?<\/time>/, ''],
    'no heading': [/<h1>.*?<\/h1>/, ''],
    'an article left open': ['</article>', ''],
    'another layout': ['"post"', '"page"'],
  },
}

const work = (title) => `<div class="work"><h3>${title}</h3><p class="venue">${title}学会</p></div>`

const teacher = (name, titles) => `<!doctype html>
<title>${name}</title>
<main>
<h1>${name}</h1>
<figure><img src="${name}.jpg" alt=""></figure>
<table class="contact"><tr><th>居室<td>${name}研究室<tr><th>メール<td><a href="mailto:x@example.org">${name}へ</a></table>
<section class="works"><h2>業績</h2>
${titles.map(work).join('\n')}
</section>
<ul class="talks">${titles.map((title) => `<li><span class="title">${title}</span>、${name}。<a class="pdf" href="t.pdf">PDF</a>`).join('')}</ul>
</main>
`

const teachers = {
  pages: [
    teacher('潮見', ['干潟', '満潮', '砂州']),
    teacher('磯部', ['岩礁']),
    teacher('浜野', ['波浪', '海霧']),
    teacher('汐田', ['塩田', '入江']),
  ],
  harmless: {
    'no photo': [/<figure.*/, ''],
    'a row more': ['</table>', '<tr><th>電話<td>12$&'],
    'an address without a link': [/<a href="mailto.*?<\/a>/, '非公開'],
    'no work yet': [/<div class="work">.*/g, ''],
    'a word before the works': ['業績</h2>', '$&<p>主なもの</p>'],
    'a talk without slides': [/<a class="pdf".*?<\/a>/, ''],
    'a linked title': [/<span class="title">.*?<\/span>/, '<a href="/t/">$&</a>'],
  },
  faulty: {
    'a row gone': [/<tr><th>居室.*?(?=<tr>)/, ''],
    'a heading of another rank': ['<h2>業績</h2>', '<h3>業績</h3>'],
    'a mistyped class': ['"contact"', '"contcat"'],
    'a mistyped work': ['"work"', '"wrok"'],
    'a work left open': ['満潮学会</p></div>', '満潮学会</p>'],
    'a talk without a title': [/<span class="title">.*?<\/span>/, ''],
  },
}

export const sections = { members, events, courses, posts, teachers }
