import type { PageContext } from '../components/component.ts'
import { caret, textOf } from '../language/error.ts'
import { quote } from '../model/wording.ts'
import type { Failure } from './notes.ts'
import { demandFrom, type Instruction } from './pattern/program.ts'

const ANCHORS = { start: 'the start', end: 'the end', boundary: 'the edge of a word', noBoundary: 'no edge of a word' }

export interface Explanation {
  /** What matching wanted, such as "a date". */
  readonly wanted: string
  readonly reason: string
  /** The expression, with a caret under what failed. */
  readonly note: string
}

/** Puts a failure into words. `entry` is the text of the entry that it cost. */
export function explain(failure: Failure, entry: string, page: PageContext): Explanation {
  const { position, label, isStop, passedOver, problem } = failure
  const instruction = demandFrom(failure.program, failure.step)
  const wanted = describe(instruction)
  const note = caret(instruction.term.span)
  const where = `in ${quote(entry)}`
  if (problem) return { wanted, note, reason: `${problem.replace(/\.$/, '')} (\`${label}\` ${where})` }
  if (passedOver)
    return { wanted, note, reason: `Expected ${wanted} for \`${label}\`, not ${quote(passedOver)}, ${where}` }
  const rest = position.scope.text.slice(position.at).trim()
  const progress = instruction.op === 'lookup' || rest === entry ? '' : rest ? ` at ${quote(rest)}` : ' before the end'
  const purpose = isStop ? `to stop the repetition of \`${label}\`` : `for \`${label}\``
  const advice =
    instruction.op === 'lookup' ? instruction.component.advise?.(position, page, instruction.use) : undefined
  return { wanted, note, reason: `Expected ${wanted} ${purpose}${progress} ${where}${advice ? `. ${advice}` : ''}` }
}

function describe(instruction: Instruction): string {
  const { term } = instruction
  if (term.type === 'named') return `\`#${term.name}\``
  switch (instruction.op) {
    case 'literal':
      return /\S/.test(instruction.text) ? quote(instruction.text) : `\`${textOf(term.span)}\``
    case 'space':
      return 'a space'
    case 'anchor':
      return ANCHORS[instruction.anchor]
    case 'attr':
      return `the attribute \`${instruction.text}\``
    case 'text':
      return instruction.component.description
    case 'piece':
    case 'lookup': {
      const { component, use } = instruction
      return use.argument ? `${component.description} \`${use.argument}\`` : component.description
    }
    default:
      return `\`${textOf(term.span)}\``
  }
}
