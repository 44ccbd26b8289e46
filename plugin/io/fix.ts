// `--fix`: plans additions to all lists at once, reads the site again with them, and keeps those that are proved.
import { type Gap, gapsIn, type Inclusion, inclusionsOf, Obstacle, orObstacle } from '../constraints/fix/gaps.ts'
import { type Addition, insertionsOf, Planner } from '../constraints/fix/plan.ts'
import { type Fault, faultsOf, type State } from '../constraints/fix/proof.ts'
import { targetPage } from '../constraints/fix/sections.ts'
import type { Constraints } from '../constraints/options.ts'
import { Records } from '../constraints/records.ts'
import { Violation } from '../constraints/violation.ts'
import { groupBy } from '../model/collections.ts'
import { memoised } from '../model/lazy.ts'
import { type Message, UsageError } from '../model/message.ts'
import type { Site } from '../site/site.ts'
import { Draft, refuseUnwritable } from './fix-draft.ts'

/** The site as it would be if these source files had these texts. */
type Reopen = (texts: ReadonlyMap<string, string>) => Promise<Site>

/** The site with some additions, which had no fault. */
interface Proof {
  readonly site: Site
  readonly state: State
  readonly additions: readonly Addition[]
  /** The texts that the site was read with, by file. */
  readonly texts: ReadonlyMap<string, string>
}

/** Each trial reads the whole site. After so many, the additions that are still unproved are given up. */
const MOST_TRIALS = 60

/** Adds what `in` and `sameAs` find missing to drafts of the source files. It saves nothing. */
export class Repair {
  /** The files that get additions. */
  readonly drafts = new Map<string, Draft>()
  /** The keys that were added, as written, by file. */
  readonly added = new Map<string, string[]>()
  readonly #reopen: Reopen
  readonly #constraints: Constraints
  readonly #onDisk = memoised((file: string) => Draft.open(file))
  /** Why a violation is left, by its constraint and identity. */
  readonly #obstacles = new Map<string, Obstacle>()
  #proved: Proof

  constructor(site: Site, reopen: Reopen) {
    this.#reopen = reopen
    this.#constraints = site.config.constraints ?? {}
    this.#proved = { site, state: stateOf(site), additions: [], texts: new Map() }
  }

  /** The site with the drafts in place of their files. */
  get site(): Site {
    return this.#proved.site
  }

  /** The problems of that site. */
  get messages(): readonly Message[] {
    return this.#proved.state.messages
  }

  /** Goes on in rounds until nothing more can be added, since a list that grew may have to be included in another. */
  async run(): Promise<void> {
    const done = new Set<string>()
    for (let open = this.#openTargets(done); open.size > 0; open = this.#openTargets(done)) {
      const planner = new Planner(Object.values(this.#constraints), (file) => this.#draftOf(file).text)
      const additions = [...open].flatMap(([targetId, inclusions]) => {
        const planned = this.#plan(inclusions, planner)
        if (planned) done.add(targetId)
        return planned ?? []
      })
      const proof = await this.#prove(additions)
      if (!proof) continue
      this.#keep(proof)
      done.clear()
    }
  }

  /** Gives each violation that was left a note that says why. */
  explain(messages: readonly Message[]): void {
    for (const message of messages.filter((each) => each instanceof Violation)) {
      const obstacle = this.#obstacles.get(`${message.constraint}\n${message.identity}`)
      if (obstacle) message.note = `Not fixed: ${obstacle.message.replace(/(?<![.?])$/, '.')}`
    }
  }

  /** The inclusions of the constraints that have violations, by their target, but for the targets that are `done`. */
  #openTargets(done: ReadonlySet<string>): Map<string, [Inclusion, ...Inclusion[]]> {
    const violations = this.#proved.state.messages.filter((message) => message instanceof Violation)
    const violated = new Set(violations.map(({ constraint }) => constraint))
    const inclusions = Object.entries(this.#constraints).flatMap(([name, constraint]) =>
      violated.has(name) ? inclusionsOf(name, constraint) : [],
    )
    return groupBy(
      inclusions.filter(({ targetId }) => !done.has(targetId)),
      ({ targetId }) => targetId,
    )
  }

  /** The additions to one target. Undefined if it must wait for the next round, since its list has other plans. */
  #plan(inclusions: readonly [Inclusion, ...Inclusion[]], planner: Planner): Addition[] | undefined {
    const { snapshot } = this.#proved.state
    const target = new Records(snapshot, inclusions[0].target, inclusions[0].constraint)
    const gaps = gapsIn(target, inclusions)
    if (gaps.length === 0) return []
    const plan = orObstacle(() => {
      const page = targetPage(target)
      const { file } = page.rendering
      if (this.site.extractionMessages().some((message) => message.file === file && losesEntries(message))) {
        throw new Obstacle(`a part of ${file} cannot be read, and may be this very record`)
      }
      refuseUnwritable(file)
      return planner.planFor(target, page)
    })
    if (!plan) return undefined
    return gaps.flatMap((gap) => {
      const planned = gap.doubt ?? (plan instanceof Obstacle ? plan : orObstacle(() => plan(gap)))
      this.#note(gap, planned instanceof Obstacle ? planned : undefined)
      return planned instanceof Obstacle ? [] : planned
    })
  }

  #draftOf(file: string): Draft {
    const draft = this.drafts.get(file)
    if (!draft) return this.#onDisk(file)
    if (draft.text === this.#proved.texts.get(file)) return draft
    throw new Obstacle(`${file} has just got template syntax. Build the site, and run this again`)
  }

  /** Tries all the additions at once. Those at fault get their next wording, and the rest are tried again. */
  async #prove(additions: readonly Addition[]): Promise<Proof | undefined> {
    let proof: Proof | undefined
    const batches = additions.length > 0 ? [additions] : []
    for (let trials = 0; trials < MOST_TRIALS && batches.length > 0; trials++) {
      const batch = batches.pop() as Addition[]
      const result = await this.#try([...(proof?.additions ?? []), ...batch])
      if ('site' in result) proof = result
      else batches.push(...this.#nextBatches(batch, result))
    }
    const tired = new Obstacle('too many additions went wrong in this run. Mend those, and run it again')
    for (const { gap } of batches.flat()) this.#note(gap, tired)
    return proof
  }

  /** If a fault has several suspects, the second half of them waits for a later trial. The last batch is tried next. */
  #nextBatches(batch: readonly Addition[], faults: readonly Fault[]): Addition[][] {
    const [untried, guilty, postponed] = [new Set(batch), new Set<Addition>(), new Set<Addition>()]
    for (const { obstacle, suspects } of faults) {
      const own = suspects.filter((addition) => untried.has(addition))
      const [only, ...others] = own.length > 0 ? own : batch
      if (only && others.length === 0) {
        guilty.add(only)
        this.#note(only.gap, obstacle)
      }
      for (const addition of others.slice(Math.floor(others.length / 2))) postponed.add(addition)
    }
    const next = batch.flatMap((addition) => {
      if (!guilty.has(addition)) return postponed.has(addition) ? [] : addition
      return addition.wordings.length > 1 ? { ...addition, wordings: addition.wordings.slice(1) } : []
    })
    return [[...postponed].filter((addition) => !guilty.has(addition)), next].filter(({ length }) => length > 0)
  }

  async #try(additions: readonly Addition[]): Promise<Proof | Fault[]> {
    const texts = new Map(this.#proved.texts)
    const faults = [...byFile(additions)].flatMap(([file, suspects]) => {
      const draft = orObstacle(() => this.#draftOf(file).with(insertionsOf(suspects, 'proof')))
      if (draft instanceof Obstacle) return { obstacle: draft, suspects }
      texts.set(file, draft.text)
      return []
    })
    if (faults.length > 0) return faults
    try {
      const site = await this.#reopen(texts)
      const state = stateOf(site)
      const found = faultsOf(additions, this.#proved.state, state, this.#constraints)
      return found.length > 0 ? found : { site, state, additions, texts }
    } catch (error) {
      if (!(error instanceof UsageError)) throw error
      return [{ obstacle: new Obstacle(`the site would not build: ${error.message}`), suspects: additions }]
    }
  }

  #keep(proof: Proof): void {
    for (const [file, additions] of byFile(proof.additions)) {
      this.drafts.set(file, this.#draftOf(file).with(insertionsOf(additions, 'saving')))
      this.added.set(file, [...(this.added.get(file) ?? []), ...additions.map(({ gap }) => gap.spelling)])
      for (const { gap } of additions) this.#note(gap, undefined)
    }
    this.#proved = proof
  }

  #note({ copies }: Gap, obstacle: Obstacle | undefined): void {
    for (const { inclusion, identity } of copies) {
      if (obstacle) this.#obstacles.set(`${inclusion.name}\n${identity}`, obstacle)
      else this.#obstacles.delete(`${inclusion.name}\n${identity}`)
    }
  }
}

/** Whether a message says that some entries of its page were not read. */
const losesEntries = ({ fatal, ruleId = '' }: Message): boolean =>
  fatal === true || ['lost-entry', 'lost-annotation', 'misspelt-annotation', 'template'].includes(ruleId)

const stateOf = (site: Site): State => ({ snapshot: site.snapshot(), messages: site.check() })

const byFile = (additions: readonly Addition[]) => groupBy(additions, ({ page }) => page.rendering.file)
