import type { Entry, Finding } from '../components/component.ts'
import type { Scope } from '../html/scope.ts'
import type { Severity } from '../model/message.ts'
import type { DataNode } from '../model/page.ts'
import type { Failure, Note } from './frame.ts'
import { Frame, failureOf, hasInnerList, stopAhead, take, textPassedOver, unreadInnerItem } from './frame.ts'
import type { GroupStep, NodeStep, RepetitionStep, Step } from './library.ts'
import { DOUBT, isNode, makesNode, type NodeMaker, type Part } from './nodes.ts'
import { Match, valueIn } from './pattern/machine.ts'
import type { MatcherPool } from './pattern/matcher.ts'

/** A state of evaluation to go back to. */
interface Checkpoint {
  readonly at: number
  readonly nextMark: number
  readonly parts: number
  readonly notes: number
  readonly matched: number
}

/** Runs an expression on one scope. Each method returns the failure, or nothing if all went well. */
export class Evaluator {
  readonly notes: Note[] = []
  /** For each optional node with a pattern: how it first failed, or null once it has matched. */
  readonly optionals = new Map<NodeStep, Failure | null>()
  /** The parts of every node under construction, outermost first. */
  private readonly parts: Part[] = []
  /** The fields from a group that the expression may also give, as `type` in `[#citation, type?:…]`. */
  private readonly fallbacks = new Set<Part>()
  private readonly pool: MatcherPool
  private readonly maker: NodeMaker
  private readonly traces: boolean
  private root: NodeStep | undefined = undefined

  constructor(pool: MatcherPool, maker: NodeMaker) {
    this.pool = pool
    this.maker = maker
    this.traces = pool.page.isExplaining
  }

  run(root: NodeStep, scope: Scope): DataNode[] {
    this.root = root
    const failure = this.inScope(root, scope, undefined)
    if (!failure) return this.takeParts(0).filter(isNode)
    this.notes.push({ type: 'failure', entry: scope, failure, before: this.notes.splice(0) })
    return []
  }

  private inScope(step: Step, scope: Scope, entry: Entry | undefined, isKeptWhole = false): Failure | undefined {
    const frame = new Frame(scope, entry)
    if (entry && !isKeptWhole && hasInnerList(scope)) frame.matched = []
    const failure = this.step(step, frame)
    if (failure || isKeptWhole) return failure
    const { length } = scope.text
    if (frame.parsed && textPassedOver(frame, length)) {
      this.notes.push({ type: 'unaccounted', scope, start: frame.at, end: length })
    }
    const item = frame.matched && unreadInnerItem(scope, frame.matched)
    if (item) this.notes.push({ type: 'innerList', item })
    return undefined
  }

  private step(step: Step, frame: Frame): Failure | undefined {
    switch (step.type) {
      case 'node':
        return step.optional ? this.optionalNode(step, frame) : this.node(step, frame)
      case 'repetition':
        return this.repetition(step, frame)
      case 'group':
        return this.group(step, frame)
      case 'alternatives':
        return this.alternatives(step.steps, frame)
      case 'sequence':
        for (const member of step.steps) {
          const failure = this.step(member, frame)
          if (failure) return failure
        }
        return undefined
    }
  }

  private optionalNode(node: NodeStep, frame: Frame): Failure | undefined {
    const checkpoint = this.checkpoint(frame)
    const failure = this.node(node, frame)
    if (!failure || !this.optionals.has(node)) this.optionals.set(node, failure ?? null)
    if (!failure || failure.problem) return failure
    this.restore(checkpoint, frame)
    return undefined
  }

  private node(node: NodeStep, frame: Frame): Failure | undefined {
    const { at, nextMark } = frame
    if (node.program) {
      const match = take(this.pool.matcherFor(node.program), node.label, frame, this.notes)
      return match instanceof Match ? this.matchedNode(node, match, frame, nextMark) : match
    }
    const firstPart = this.parts.length
    const failure = node.children && this.step(node.children, frame)
    if (failure || !node.shape) return failure
    const { scope } = frame
    const isWhole = node === this.root || frame.at === at || frame.at - at === scope.text.length
    const from = isWhole ? scope : scope.slice(at, frame.at)
    this.parts.push(this.maker.branch(node.shape, this.takeParts(firstPart), from))
    return undefined
  }

  private matchedNode(node: NodeStep, match: Match, frame: Frame, firstMark: number): Failure | undefined {
    const { shape, children, label } = node
    if (this.traces)
      for (const extent of match.values) this.notes.push({ type: 'value', label, scope: frame.scope, extent })
    if (shape && !children) {
      this.parts.push(this.maker.leaf(shape, frame.scope, match))
      return undefined
    }
    const firstPart = this.parts.length
    for (const capture of match.values) this.parts.push(valueIn(frame.scope, capture))
    if (!children) return undefined
    const content = contentOf(match, frame.scope, firstMark)
    const isKeptWhole = match.subject?.role.isValue === true && match.subject.value === undefined
    const failure = this.inScope(children, content, match.subject?.entry ?? frame.entry, isKeptWhole)
    if (!failure && shape) this.parts.push(this.maker.branch(shape, this.takeParts(firstPart), content))
    return failure
  }

  /** The parts of the node that is now complete. A group's field is dropped where the expression gave its own. */
  private takeParts(first: number): Part[] {
    const parts = this.parts.splice(first)
    if (this.fallbacks.size === 0) return parts
    const own = new Set(parts.flatMap((part) => (isNode(part) && !this.fallbacks.has(part) ? part.shape : [])))
    return parts.filter((part) => !(isNode(part) && this.fallbacks.has(part) && own.has(part.shape)))
  }

  private alternatives(steps: readonly Step[], frame: Frame): Failure | undefined {
    const checkpoint = this.checkpoint(frame)
    const { parsed } = frame
    let furthest: Failure | undefined
    let withoutNodes: Step | undefined
    for (const step of steps) {
      const failure = this.step(step, frame)
      if (!failure && this.parts.length > checkpoint.parts) return undefined
      if (failure && (!furthest || progressOf(failure) > progressOf(furthest))) furthest = failure
      if (!failure && (!withoutNodes || this.notes.length > checkpoint.notes)) withoutNodes = step
      this.restore(checkpoint, frame)
      frame.parsed = parsed
    }
    // With nothing better, an alternative that matched but made no node is taken, so that its warnings are given.
    return withoutNodes && !furthest?.problem ? this.step(withoutNodes, frame) : furthest
  }

  private repetition(repetition: RepetitionStep, frame: Frame): Failure | undefined {
    const { stop, round } = frame
    if (repetition.stop) frame.stop = this.pool.matcherFor(repetition.stop)
    const failure = this.rounds(repetition.round, frame) ?? this.passStop(repetition, frame)
    frame.stop = stop
    frame.round = round
    return failure
  }

  private rounds(node: NodeStep, frame: Frame): Failure | undefined {
    for (;;) {
      const start = this.checkpoint(frame)
      frame.round = start
      const match = node.program && take(this.pool.matcherFor(node.program), node.label, frame, this.notes)
      const matched = match instanceof Match ? match : undefined
      const failure = matched
        ? this.matchedNode(node, matched, frame, start.nextMark)
        : ((match as Failure) ?? this.node(node, frame))
      if (frame.isAt(start) || (failure && !matched)) {
        const breaks = failure && !matched && (failure.passedOver || failure.problem || !frame.isAt(start))
        this.restore(start, frame)
        return breaks ? failure : undefined
      }
      const entry = matched && failure ? contentOf(matched, frame.scope, start.nextMark) : undefined
      if (failure) this.parts.length = start.parts
      const before = failure && this.notes.splice(start.notes)
      if (entry && before && (!node.optional || failure.problem))
        this.notes.push({ type: 'failure', entry, failure, before })
      else if (entry && failure && this.traces) this.notes.push({ type: 'skipped', entry, failure })
    }
  }

  private passStop({ stop, round, parsesText }: RepetitionStep, frame: Frame): Failure | undefined {
    if (!stop) return undefined
    const match = stopAhead(frame)
    if (!match) return failureOf(this.pool.matcherFor(stop), round.label, frame, { isStop: true })
    const passedOver = parsesText ? textPassedOver(frame, match.start) : undefined
    if (passedOver) return failureOf(this.pool.matcherFor(round.program ?? stop), round.label, frame, { passedOver })
    frame.at = match.end
    frame.nextMark = match.nextMark
    return undefined
  }

  private group({ component, shapes }: GroupStep, frame: Frame): undefined {
    const { scope, entry } = frame
    const end = stopAhead(frame)?.start ?? scope.text.length
    const rest = frame.isAt(scope.start) && end === scope.text.length ? scope : scope.slice(frame.at, end)
    const report =
      (severity: Severity) =>
      (about: Scope, rule: string, reason: string): void => {
        this.notes.push({ type: 'doubt', about, rule, reason, severity })
      }
    const doubt = (): void => {
      this.parts.push(DOUBT)
    }
    const context = { page: this.pool.page, entry, warn: report('warning'), fail: report('error'), doubt }
    for (const finding of component.read(rest, context).filter(makesNode)) {
      if (!shapes.some(({ label }) => label === finding.label)) continue
      const node = this.maker.fromFinding(finding, shapes)
      this.parts.push(node)
      if (component.recordKind && !node.shape.isFromGroup && !node.shape.repeats) this.fallbacks.add(node)
      if (this.traces) this.trace(finding)
    }
    frame.matched?.push({ start: frame.at, end })
    frame.at = end
    frame.nextMark = Math.max(frame.nextMark, rest.lastMark)
    return undefined
  }

  private trace({ label, from, children }: Finding): void {
    const extent = { start: 0, end: from.text.length, content: from }
    if (!children) this.notes.push({ type: 'value', label, scope: from, extent })
    for (const child of children ?? []) this.trace(child)
  }

  private checkpoint({ at, nextMark, matched }: Frame): Checkpoint {
    return { at, nextMark, parts: this.parts.length, notes: this.notes.length, matched: matched?.length ?? 0 }
  }

  private restore({ at, nextMark, parts, notes, matched }: Checkpoint, frame: Frame): void {
    frame.at = at
    frame.nextMark = nextMark
    frame.matched?.splice(matched)
    if (this.parts.length > parts) this.parts.length = parts
    if (this.notes.length > notes) this.notes.length = notes
  }
}

/** The scope of a node's children: its one component's content, else all that its pattern matched. */
function contentOf(match: Match, scope: Scope, firstMark: number): Scope {
  const { subject, start, end, nextMark } = match
  if (subject) return subject.content ?? scope.slice(subject.start, subject.end)
  const first = Math.max(Math.ceil(firstMark), scope.firstMarkFrom(start))
  const whole = scope.slice(start, end, first)
  return nextMark > whole.lastMark ? scope.slice(start, end, first, Math.ceil(nextMark)) : whole
}

/** How far an alternative got. The failure that got furthest is reported, and an ambiguous text before any other. */
function progressOf({ position, at, problem, passedOver }: Failure): number {
  return problem ? Infinity : position.scope.base + at + (passedOver ? 0.5 : 0)
}
