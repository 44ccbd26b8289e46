// The exports of the package `parselet`.
export { createExtractor, type Extracted, type OpenOptions, type OpenSite, openSite, type PageAddress } from './api.ts'
export type { Constraint } from './constraints/options.ts'
export type { ExtractOptions } from './extract/options.ts'
export type { Message } from './model/message.ts'
export type { Query, Selection } from './query/options.ts'
export { formatReport } from './report/index.ts'
export { type Config, defineConfig } from './site/config.ts'
