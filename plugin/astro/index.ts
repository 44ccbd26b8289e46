// The Astro integration. It does what `parselet build dist --source .` does, as the last step of `astro build`.
import { fileURLToPath } from 'node:url'
import { buildFolder } from '../io/build.ts'
import { checkSite } from '../io/check.ts'
import { configFrom } from '../io/config.ts'
import { shownPath } from '../io/files.ts'
import { openFolder } from '../io/site.ts'
import { takesColour } from '../io/terminal.ts'
import { type Message, UsageError } from '../model/message.ts'
import { counted } from '../model/wording.ts'
import { formatReport } from '../report/index.ts'
import type { Config } from '../site/config.ts'

/** The parts of Astro's configuration that Parselet needs. */
interface AstroConfig {
  readonly root: URL
  readonly base: string
  readonly site?: string | undefined
}

/** What Astro takes in `integrations`. */
export interface Integration {
  readonly name: string
  readonly hooks: {
    'astro:config:done'(event: { readonly config: AstroConfig }): void
    'astro:build:done'(event: { readonly dir: URL }): Promise<void>
  }
}

/**
 * The Astro integration: `integrations: [parselet()]`.
 * With no options it loads `parselet.config.js` from the project's folder.
 */
export default function parselet(options?: Config): Integration {
  let astro: AstroConfig
  return {
    name: 'parselet',
    hooks: {
      'astro:config:done'({ config }) {
        astro = config
      },
      async 'astro:build:done'({ dir }) {
        const messages = await build(shownPath(fileURLToPath(dir)), astro, options).catch((error) => {
          throw error instanceof UsageError ? failure(error.message) : error
        })
        process.stderr.write(formatReport(messages, { colour: takesColour(process.stderr) }))
        const errors = messages.filter(({ fatal }) => fatal)
        if (errors.length > 0)
          throw failure(`Parselet found ${counted(errors.length, 'error')}, shown above.`, messages)
      },
    },
  }
}

async function build(output: string, { root, base, site: origin }: AstroConfig, options?: Config): Promise<Message[]> {
  const source = shownPath(fileURLToPath(root))
  const given = await configFrom(options, { folders: [source] })
  const loaded = { ...given, config: { origin, ...given.config } }
  const siteArguments = [output, '--source', source]
  const opened = await openFolder(output, loaded, { source, basePath: base, siteArguments })
  const hostMessages = [...opened.messages, ...buildFolder(output, opened, { isGenerated: true })]
  return checkSite(opened.site, { folder: loaded.folder, hostMessages, notify: loaded.config.mail?.send })
}

/** Astro prints an error's stack, which would only show our own files. */
const failure = (text: string, messages: readonly Message[] = []): Error =>
  Object.assign(new UsageError(text), { stack: '', messages })
