// What `discover` found, as a whole configuration in JavaScript or JSON.
import type { Proposal } from '../constraints/discovery/index.ts'
import { type NameProposal, withNames } from '../constraints/discovery/index.ts'
import type { Violation } from '../constraints/violation.ts'
import { isRecord } from '../model/options.ts'
import { quote } from '../model/wording.ts'
import type { Config } from '../site/config.ts'
import { printable } from './excerpt.ts'

interface Findings {
  readonly proposals: readonly Proposal[]
  readonly names: NameProposal
}

const MOST_EXCEPTIONS = 10
const NEARLY = 'These nearly hold. Their exceptions are probably mistakes: mend each, and take it out of `except`.'
const ROSTER = 'The people on your pages. Each form of a name, such as one with initials, then equals the name.'
const ALIASES = 'The names on each line are probably one person. Take out any that are not.'

/** A whole configuration: the present one, with the proposals added to its constraints. */
export const proposalFormats = { js: asModule, json: asJson }

/** What can be printed of a configuration. The mail server's address may hold a password, and a function is not data. */
function portable({ mail, constraints = {}, ...others }: Config) {
  const isData = ([, { assert }]: [string, { assert?: unknown }]): boolean => typeof assert !== 'function'
  const all = Object.entries(constraints)
  const leftOut = [...(mail ? ['mail'] : []), ...all.filter((it) => !isData(it)).map(([name]) => `constraints.${name}`)]
  return { options: others, constraints: all.filter(isData), leftOut }
}

/** The options that must be copied by hand from the present configuration. */
export const leftOutOf = (config: Config): string[] => portable(config).leftOut

function asJson({ proposals, names }: Findings, config: Config): string {
  const { options, constraints } = portable(withNames(config, names))
  const proposed = proposals.map(({ name, constraint, evidence }) => [name, { ...constraint, evidence }])
  return `${JSON.stringify({ ...options, constraints: Object.fromEntries([...constraints, ...proposed]) }, undefined, 2)}\n`
}

function asModule({ proposals, names }: Findings, config: Config): string {
  const { options, constraints } = portable(withNames(config, names))
  const remarks = { people: names.people && ROSTER, aliases: Object.keys(names.aliases).length > 0 && ALIASES }
  const firstNear = proposals.find(({ exceptions }) => exceptions.length > 0)
  const blocks = [
    ...constraints.map(([name, constraint]) => entry(name, constraint)),
    ...proposals.flatMap((proposal) => [...(proposal === firstNear ? [[comment(NEARLY)]] : []), linesOf(proposal)]),
  ]
  const body = [
    ...Object.entries(options).flatMap(([name, value]) => {
      const remark = name === 'people' || name === 'aliases' ? remarks[name] : undefined
      return value === undefined ? [] : [...(remark ? [comment(remark)] : []), ...entry(name, value)]
    }),
    'constraints: {',
    ...indented(blocks.flatMap((lines, at) => (at > 0 ? ['', ...lines] : lines))),
    '},',
  ]
  return ["/** @type {import('parselet').Config} */", 'export default {', ...indented(body), '}', ''].join('\n')
}

function linesOf({ name, constraint, evidence, exceptions }: Proposal): string[] {
  const more = exceptions.length > MOST_EXCEPTIONS ? [`  and ${exceptions.length - MOST_EXCEPTIONS} more`] : []
  const remarks = [evidence, ...exceptions.slice(0, MOST_EXCEPTIONS).map(exception), ...more]
  return [...remarks.map(comment), ...entry(name, constraint)]
}

const exception = ({ file, line, key, nearMiss }: Violation): string =>
  `  ${file}:${line}: ${quote(key)}${nearMiss ? `. Did you mean ${quote(nearMiss)}?` : ''}`

const comment = (text: string): string => `// ${printable(text)}`

const indented = (lines: readonly string[]): string[] => lines.map((line) => line && `  ${line}`)

const member = ([key, value]: [string, unknown]): string => `${keyOf(key)}: ${literal(value)}`

const entry = (key: string, value: unknown): string[] =>
  isRecord(value)
    ? [`${keyOf(key)}: {`, ...indented(Object.entries(value).map((each) => `${member(each)},`)), '},']
    : [`${member([key, value])},`]

const keyOf = (key: string): string => (/^[a-z]\w*$/i.test(key) ? key : literal(key))

function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`
  if (isRecord(value)) return `{ ${Object.entries(value).map(member).join(', ')} }`
  const json = String(JSON.stringify(value))
  return typeof value === 'string' && !/['"]/.test(value) ? `'${json.slice(1, -1)}'` : json
}
