import type { GenericSchema } from 'valibot'
import { extractOptionKinds } from '../extract/options.ts'
import { once } from '../model/lazy.ts'
import { checkOptions, isRecord, kinds, valibot } from '../model/options.ts'
import type { Config } from './config.ts'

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
