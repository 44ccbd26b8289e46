import { type Gap, gapsOf, type Inclusion, inclusionsOf, sidesOf } from '../constraints/fix/gaps.ts'
import { Obstacle, orObstacle } from '../constraints/fix/obstacle.ts'
import { type Addition, insertionsOf, planner } from '../constraints/fix/plan.ts'
import { type Experiment, type State, type Verdict, verdictOn } from '../constraints/fix/proof.ts'
import { targetPage } from '../constraints/fix/sections.ts'
import { Violation } from '../constraints/violation.ts'
import { once } from '../model/lazy.ts'
import { type Message, UsageError } from '../model/message.ts'
import type { Site } from '../site/site.ts'
import { Draft } from './fix-draft.ts'

/** The site as it would be if these source files had these texts. */
type Reopen = (texts: ReadonlyMap<string, string>) => Promise<Site>

interface Outcome {
  readonly site: Site
  readonly draft: Draft
  readonly additions: readonly Addition[]
}

/** Adds what `in` and `sameAs` find missing to drafts of the source files. It saves nothing. */
export class Repair {
  /** With the drafts in place of their files. */
  site: Site
  readonly drafts = new Map<string, Draft>()
  /** The keys that were added, as written, by file. */
  readonly added = new Map<string, string[]>()
  readonly #reopen: Reopen
  /** Why a violation is left, by its constraint and identity. */
  readonly #obstacles = new Map<string, Obstacle>()

  constructor(site: Site, reopen: Reopen) {
    this.site = site
    this.#reopen = reopen
  }

  /** Goes on until nothing more can be added, since a list that grew may have to be included in another. */
  async run(): Promise<void> {
    for (let before: Site | undefined; before !== this.site; ) {
      before = this.site
      for (const inclusion of inclusionsOf(this.site.config.constraints)) await this.#close(inclusion)
    }
  }

  /** Gives each violation that was left a note that says why. */
  explain(messages: readonly Message[]): void {
    for (const message of messages.filter((each) => each instanceof Violation)) {
      const obstacle = this.#obstacles.get(`${message.constraint}\n${message.identity}`)
      if (obstacle) message.note = `Not fixed: ${obstacle.message.replace(/(?<![.?])$/, '.')}`
    }
  }

  async #close(inclusion: Inclusion): Promise<void> {
    const snapshot = this.site.snapshot()
    const constraints = this.site.config.constraints ?? {}
    const sides = sidesOf(inclusion, snapshot)
    const preparation = once(() =>
      orObstacle(() => {
        const page = targetPage(sides[1])
        const draft = this.#draftOf(page.rendering.file)
        return { page, draft, plan: planner(sides, { page, text: draft.text }, Object.values(constraints)) }
      }),
    )
    const additions = gapsOf(inclusion, ...sides).flatMap((gap) => {
      const prepared = gap.doubt ?? preparation()
      const planned = prepared instanceof Obstacle ? prepared : orObstacle(() => prepared.plan(gap))
      this.#note(inclusion, gap, planned instanceof Obstacle ? planned : undefined)
      return planned instanceof Obstacle ? [] : planned
    })
    const prepared = additions.length > 0 ? preparation() : undefined
    if (!prepared || prepared instanceof Obstacle) return
    const experiment = { inclusion, constraints, page: prepared.page, before: stateOf(this.site) }
    const outcome = await this.#prove(additions, prepared.draft, experiment)
    if (outcome) this.#keep(outcome, inclusion)
  }

  #draftOf(file: string): Draft {
    if (this.site.extractionMessages().some((message) => message.fatal && message.file === file)) {
      throw new Obstacle(`a part of ${file} cannot be read, and may be this very record`)
    }
    return this.drafts.get(file) ?? Draft.open(file)
  }

  /** Each trial extracts the whole site, so all are tried at once, and halved only to find one that is at fault. */
  async #prove(all: readonly Addition[], base: Draft, experiment: Experiment): Promise<Outcome | undefined> {
    let proved: Outcome | undefined
    const batches = [all]
    for (let batch = batches.pop(); batch; batch = batches.pop()) {
      const result = await this.#try([...(proved?.additions ?? []), ...batch], base, experiment)
      if ('site' in result) proved = result
      else batches.push(...this.#retries(batch, result, experiment.inclusion))
    }
    return proved
  }

  #retries(batch: readonly Addition[], verdict: Verdict, inclusion: Inclusion): Addition[][] {
    const own = batch.filter((addition) => verdict instanceof Map && verdict.has(addition))
    const half = Math.ceil(batch.length / 2)
    if (own.length === 0 && batch.length > 1) return [batch.slice(half), batch.slice(0, half)]
    const culprits = new Set(own.length > 0 ? own : batch)
    const next = batch.flatMap((addition) => {
      if (!culprits.has(addition)) return addition
      const obstacle = verdict instanceof Map ? (verdict.get(addition) ?? [...verdict.values()][0]) : verdict
      this.#note(inclusion, addition.gap, obstacle)
      return addition.wordings.length > 1 ? { ...addition, wordings: addition.wordings.slice(1) } : []
    })
    return next.length > 0 ? [next] : []
  }

  async #try(additions: readonly Addition[], base: Draft, experiment: Experiment): Promise<Outcome | Verdict> {
    try {
      const draft = base.with(insertionsOf(additions))
      const site = await this.#reopen(new Map([...this.drafts.values(), draft].map(({ file, text }) => [file, text])))
      const verdict = verdictOn(additions, stateOf(site), experiment)
      return verdict instanceof Map && verdict.size === 0 ? { site, draft, additions } : verdict
    } catch (error) {
      if (error instanceof UsageError) return new Obstacle(`the site would not build: ${error.message}`)
      if (error instanceof Obstacle) return new Map(additions.map((addition) => [addition, error]))
      throw error
    }
  }

  #keep({ site, draft, additions }: Outcome, inclusion: Inclusion): void {
    this.site = site
    this.drafts.set(draft.file, draft)
    this.added.set(draft.file, [...(this.added.get(draft.file) ?? []), ...additions.map(({ gap }) => gap.spelling)])
    for (const { gap } of additions) this.#note(inclusion, gap, undefined)
  }

  #note({ name }: Inclusion, { identities }: Gap, obstacle: Obstacle | undefined): void {
    for (const identity of identities) {
      if (obstacle) this.#obstacles.set(`${name}\n${identity}`, obstacle)
      else this.#obstacles.delete(`${name}\n${identity}`)
    }
  }
}

const stateOf = (site: Site): State => ({ snapshot: site.snapshot(), messages: site.check() })
