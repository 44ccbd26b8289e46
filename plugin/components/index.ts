import { lazyModule } from '../model/lazy.ts'
import type { Family } from './component.ts'
import * as judgingModule from './judging.ts'
import { structure } from './structure/index.ts'
import { values } from './values/index.ts'

export const basicComponents: Family = { ...structure, ...values }

const loadJudging = lazyModule(judgingModule)

/** All the others, which are loaded when first asked for. */
export const furtherComponents = (): Family => loadJudging().judging
