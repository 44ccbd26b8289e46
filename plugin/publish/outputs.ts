// A query's answer in each format that other programs read.
import { bibtexOf } from '../formats/bibtex.ts'
import { cslOf, risOf } from '../formats/csl.ts'
import { type Paper, paperKeys } from '../formats/paper.ts'
import { Message, UsageError } from '../model/message.ts'
import { placeOf } from '../model/origin.ts'
import { counted, quote } from '../model/wording.ts'
import type { Result } from '../query/arrangement.ts'
import { calendarOf, localTimes } from './calendar.ts'
import { type EntryContext, linkTo } from './entries.ts'
import { feedOf } from './feed.ts'
import { escapeHtml } from './markup.ts'
import type { Format } from './options.ts'
import { csvOf, jsonOf } from './table.ts'

/** A query's answer, in the two forms that the formats need. Each is asked for only if it is used. */
export interface Answer {
  result(): Result
  values(): readonly unknown[]
}

/** What an output needs to know of its site. Its `href` gives absolute addresses, if the site's host is known. */
export interface OutputContext extends EntryContext {
  readonly timeZone: string | undefined
  readonly siteTitle: string
  /** Where the output is written. The command's output has no path. */
  readonly path: string | undefined
  readonly messages: Message[]
}

/** Each gives the text of a file, or throws a `UsageError` if its format cannot hold the answer. */
export const WRITERS: Readonly<Record<Exclude<Format, 'html'>, (answer: Answer, context: OutputContext) => string>> = {
  bibtex: (answer, context) => eachPaper(answer, context, (paper, key) => `${bibtexOf(paper, key)}\n`).join('\n'),
  ris: (answer, context) => eachPaper(answer, context, risOf).join('\r\n'),
  csl: (answer, context) => `${JSON.stringify(eachPaper(answer, context, cslOf), undefined, 2)}\n`,
  json: (answer, { href }) => jsonOf(answer.values(), href),
  csv: (answer, { href }) => csvOf(answer.values(), href),
  ics(answer, context) {
    const { records } = answer.result()
    const [first, ...others] = records.filter(({ node }) => !localTimes(node))
    if (first) {
      const more = others.length > 0 ? ` and ${counted(others.length, 'other record')}` : ''
      const reason = `Expected a year, a month and a day, so the calendar leaves out ${quote(first.node.text)}${more}`
      context.messages.push(
        new Message({ rule: 'output', severity: 'warning', reason, at: placeOf(first.node.origin) }),
      )
    }
    return calendarOf(records, {
      title: titleOf(answer.result(), context),
      timeZone: context.timeZone,
      absolute: context.href,
    })
  },
  atom: (answer, context) => feedOf(answer.result().records, { ...context, title: titleOf(answer.result(), context) }),
}

function eachPaper<Entry>(
  answer: Answer,
  context: OutputContext,
  write: (paper: Paper, key: string) => Entry,
): Entry[] {
  const papers = answer.result().records.map(({ node }) => {
    const { kind, fields } = node.shape
    // A site's own expression may make papers too, with the labels that `#citation` uses.
    if (kind === 'paper' || (!kind && fields.some(({ label }) => label === 'title'))) return context.formats.paper(node)
    throw new UsageError(`Expected papers, not \`${node.label}\``)
  })
  return paperKeys(papers).map((key, at) => write(papers[at] as Paper, key))
}

/** What the records are called in a title: `Publications`, `Events`. */
function subjectOf({ records }: Result, { language: { words } }: EntryContext): string {
  const kind = records[0]?.node.shape.kind
  return kind ? words[kind === 'link' ? 'links' : kind] : ''
}

/** `Publications – Moss Lab`. */
const titleOf = (result: Result, context: OutputContext): string =>
  [subjectOf(result, context), context.siteTitle].filter(Boolean).join(' – ') || (context.path ?? '/')

/** A whole page around a listing, for a site that has no page to put one in. */
export function pageAround(listing: string, result: Result, context: OutputContext & { home: string }): string {
  const { language, siteTitle, home } = context
  return `<!doctype html>
<html lang="${language.code}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(titleOf(result, context))}</title>
<style>
:root { color-scheme: light dark; background: Canvas; color: CanvasText; font: 100%/1.5 system-ui, sans-serif }
body { max-width: 48em; margin: 0 auto; padding: 1em }
h2 { margin-top: 1.5em; border-bottom: 1px solid #8886 }
a { color: light-dark(#0b57b0, #8fbcff) }
</style>
</head>
<body>
${siteTitle && `<header>${linkTo(home, escapeHtml(siteTitle))}</header>\n`}<main>
<h1>${escapeHtml(subjectOf(result, context) || titleOf(result, context))}</h1>
${listing}
</main>
</body>
</html>
`
}
