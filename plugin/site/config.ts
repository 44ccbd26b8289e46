// The options of `parselet.config.js`, and the check that each is known and of the right type.
import type { GenericSchema } from 'valibot'
import type { Constraints } from '../constraints/options.ts'
import { type ExtractOptions, extractOptionKinds } from '../extract/options.ts'
import { once } from '../model/lazy.ts'
import { checkOptions, isRecord, kinds, valibot } from '../model/options.ts'
import type { PublishOptions } from '../publish/options.ts'
import type { QueryOptions } from '../query/options.ts'

export interface MailOptions {
  /** The server, as `smtp://user:password@host:587` or `smtps://…`. Take it from the environment. */
  readonly smtp?: string | undefined
  /** The sender's address. */
  readonly from?: string | undefined
  /** Send after each full build too, not only on `parselet check --notify`. */
  readonly send?: boolean | undefined
}

export interface Config extends ExtractOptions, QueryOptions, PublishOptions {
  /** Globs for the files below a command's `DIR` that are no part of the site, such as `backup/**`. */
  readonly ignore?: readonly string[] | undefined
  /** `false` writes no `.parselet.xml` files. */
  readonly xml?: boolean | undefined
  /** The rules that the site's data must keep, by name. */
  readonly constraints?: Constraints | undefined
  /** How to reach the addresses in the constraints' `notify`. */
  readonly mail?: MailOptions | undefined
  /** The RELAX NG file (`.rnc` or `.rng`) that pages must fit, by a glob on their URL. */
  readonly schemas?: Readonly<Record<string, string>> | undefined
  /** The file of violations that are let pass for now. `parselet-baseline.json` by default. */
  readonly baseline?: string | undefined
}

/** Returns its argument. It is there so that an editor can complete and check the options. */
export const defineConfig = (config: Config): Config => config

/** The code that uses these options checks them, with the XPaths in them. */
const CHECKED_LATER = 'aliases locale queries people timeZone identity constraints origin outputs'.split(' ')

const configSchema = once((): GenericSchema => {
  const v = valibot()
  return kinds.options({
    ...extractOptionKinds(),
    ...Object.fromEntries(CHECKED_LATER.map((name) => [name, v.unknown()])),
    // Its values may hold a password, so no message shows them.
    mail: v.pipe(
      v.custom<Record<string, unknown>>(isRecord, 'Expected an object with `smtp` and `from`'),
      kinds.options({ smtp: v.string('Expected a URL, as a string'), from: kinds.text(), send: kinds.flag() }),
    ),
    schemas: kinds.byName(kinds.text()),
    xml: kinds.flag(),
    baseline: kinds.text(),
    ignore: kinds.list(kinds.text()),
  })
})

/** Throws a `UsageError` that names each option that is unknown or of the wrong type. */
export function checkConfig(config: unknown): asserts config is Config {
  checkOptions(config, configSchema)
}
