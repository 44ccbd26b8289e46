import { lazyModule } from '../model/lazy.ts'
import type { Family } from './component.ts'
import { structure } from './exact/structure/index.ts'
import { values } from './exact/values/index.ts'
import * as heuristicModule from './heuristic/index.ts'

export const basicComponents: Family = { ...structure, ...values }

const loadHeuristics = lazyModule(heuristicModule)

/** All the others, which are loaded when first asked for. */
export const furtherComponents = (): Family => loadHeuristics().heuristicComponents
