// Writes a plan as the text of a configuration file, with a comment on each part.
import { inspect } from 'node:util'
import type { Attachment } from '../extract/options.ts'
import { counted } from '../model/wording.ts'
import type { Plan, TriedConstraint } from './plan.ts'

const WIDTH = 120
/** More warnings than this on every build would hide the ones that matter. */
const MOST_WARNINGS = 10

const literal = (value: unknown): string =>
  inspect(value, {
    breakLength: Infinity,
    compact: true,
    depth: null,
    maxArrayLength: null,
    maxStringLength: null,
  }).replace(/'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`|\[ | \]/g, (token) => token.trim())

const property = (name: string, value: unknown): string =>
  `${/^\w+$/.test(name) ? name : literal(name)}: ${literal(value)},`

const indented = (lines: readonly string[]): string[] => lines.map((line) => line && `  ${line}`)

/** The text of `parselet.config.js`. It imports nothing, so it works wherever Parselet is installed. */
export function configText(attach: readonly Attachment[], plan: Plan): string {
  const { origin, locale, people, queries, outputs, constraints } = plan
  const [first] = Object.keys(queries)
  const parts = [
    [
      "// The site's address, which makes the links in outputs absolute.",
      origin ? property('origin', origin) : "// origin: 'https://lab.example',",
      ...(locale ? ['// The language of the pages and feeds in `outputs`.', property('locale', locale)] : []),
      ...(queries.events ? ['// The zone of the times of events.', "// timeZone: 'Europe/Paris',"] : []),
    ],
    attach.length > 0 && [
      '// The lists to read. `npx parselet explain PAGE` shows what is read from one.',
      ...block('attach: [', attach.flatMap(attachmentLines), '],'),
    ],
    queries.papers && [
      "// The members, whose names are bold in listings. One person's names are a list: ['Taro Yamada', '山田 太郎'].",
      ...peopleLines(people),
    ],
    [
      `// To show a query in a page of your own, write <div parselet-list="${first}"></div> there.`,
      ...(queries.papers
        ? ["// For one citation style, add style: 'apa' (or 'ieee', 'vancouver') and run `npm i citeproc`."]
        : []),
      ...block(
        'queries: {',
        Object.entries(queries).map(([name, query]) => property(name, query)),
        '},',
      ),
    ],
    [
      '// The files that a build writes. The extension gives the format; .ris, .csv and .json work too.',
      ...block(
        'outputs: {',
        Object.entries(outputs).map(([path, name]) => property(path, name)),
        '},',
      ),
    ],
    [
      '// What must stay true. `npx parselet discover` proposes more.',
      ...block('constraints: {', constraints.flatMap(constraintLines), '},'),
    ],
  ]
  const lines = parts.flatMap((part) => (part ? ['', ...part] : [])).slice(1)
  return `/** @type {import('parselet').Config} */\n${block('export default {', lines, '}').join('\n')}\n`
}

const block = (opening: string, lines: readonly string[], closing: string): string[] => [
  opening,
  ...indented(lines),
  closing,
]

/** On one line if it fits, and else with its pages wrapped. */
function attachmentLines(attachment: Attachment): string[] {
  const line = `${literal(attachment)},`
  const { pages, ...others } = attachment
  if (line.length <= WIDTH - 4 || !Array.isArray(pages)) return [line]
  const rest = Object.entries(others).map(([name, value]) => property(name, value))
  const oneLine = property('pages', pages)
  const lines =
    oneLine.length <= WIDTH - 6 ? [oneLine] : block('pages: [', wrapped(pages.map((page) => `${literal(page)},`)), '],')
  return block('{', [...lines, ...rest], '},')
}

function wrapped(words: readonly string[]): string[] {
  const lines: string[] = []
  for (const word of words) {
    const last = lines.at(-1)
    if (last !== undefined && last.length + word.length < WIDTH - 8) lines[lines.length - 1] = `${last} ${word}`
    else lines.push(word)
  }
  return lines
}

function peopleLines(people: Plan['people']): string[] {
  if (people === undefined) return ["// people: ['Oda Quill', 'Pim Sarro'],"]
  if (typeof people === 'string') return [property('people', people)]
  return block('people: [', wrapped(people.map((names) => `${literal(names.length === 1 ? names[0] : names)},`)), '],')
}

/** A constraint that the site breaks now must not fail the first build, so it only warns, or is left as a comment. */
function constraintLines({ name, purpose, constraint, violations }: TriedConstraint): string[] {
  if (violations === 0) return [`// ${purpose}`, property(name, constraint)]
  const state = `It is broken in ${counted(violations, 'place')} now`
  const warning = property(name, { ...constraint, severity: 'warning' })
  return violations <= MOST_WARNINGS
    ? [`// ${purpose} ${state}; remove \`severity\` once that is mended.`, warning]
    : [`// ${purpose} ${state}; remove the // to see them.`, `// ${warning}`]
}
