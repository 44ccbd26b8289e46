// The options that the formats read.
import type { GenericSchema } from 'valibot'
import { kinds } from '../model/options.ts'
import type { SiteAddress } from './addresses.ts'

export interface FormatOptions extends SiteAddress {
  /** The text of each `.csl` file that a query names, by its path as written. The host reads the files. */
  readonly styleFiles?: Readonly<Record<string, string>> | undefined
}

/** The styles that need no file. */
export const STYLE_NAMES: readonly string[] = ['apa', 'ieee', 'vancouver']

/** What a query's `style` may be. */
export const styleKind = (): GenericSchema =>
  kinds.such(
    `${STYLE_NAMES.map((name) => `\`${name}\``).join(', ')} or a \`.csl\` file`,
    (value) => typeof value === 'string' && (STYLE_NAMES.includes(value) || value.endsWith('.csl')),
  )
