#!/usr/bin/env node
// The command `parselet`: it picks the subcommand, and turns errors into exit statuses.
import { createRequire } from 'node:module'
import { Command, CommanderError } from 'commander'
import { Message, UsageError } from '../model/message.ts'

interface Subcommand {
  readonly summary: string
  /** Only the command that is called gets loaded, which keeps start-up short. */
  load(): Promise<{ define(command: Command): void }>
}

const subcommands: Readonly<Record<string, Subcommand>> = {
  init: { summary: 'write a first configuration for a site', load: () => import('./init.ts') },
  extract: { summary: "print one page's data", load: () => import('./extract.ts') },
  query: { summary: "run a query over a site's data", load: () => import('./query.ts') },
  build: { summary: 'write the XML and merged pages of a site without Eleventy', load: () => import('./build.ts') },
  check: { summary: 'check extraction, constraints and schemas', load: () => import('./check.ts') },
  duplicates: { summary: 'show which records are merged, and why', load: () => import('./duplicates.ts') },
  discover: { summary: 'propose constraints that hold in a site', load: () => import('./discover.ts') },
  schema: {
    summary: 'learn a RELAX NG schema from pages, or check pages against one',
    load: () => import('./schema.ts'),
  },
  explain: { summary: 'show which text went to which node', load: () => import('./explain.ts') },
  suggest: { summary: "propose expressions for a page's lists and tables", load: () => import('./suggest.ts') },
}

const WRONG_CALL = 2

const { version, description } = createRequire(import.meta.url)('../../package.json')
const program = new Command('parselet').description(description).version(version).exitOverride()
const [first, second] = process.argv.slice(2)
for (const [name, { summary, load }] of Object.entries(subcommands)) {
  const command = program.command(name).summary(summary)
  if (name === (first === 'help' ? second : first)) (await load()).define(command)
}

// A reader such as `head` may stop listening at any time. The work and its exit status stay the same.
process.stderr.on('error', () => {})
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return
  console.error(`error: Cannot write the result: ${error.message}`)
  process.exit(WRONG_CALL)
})

// Parselet waits for all that it starts, so this comes from a site's own code.
process.on('uncaughtException', (error) => {
  console.error(`error: The configuration or a plugin failed in the background: ${String(error)}`)
  process.exit(WRONG_CALL)
})

try {
  await program.parseAsync()
} catch (error) {
  if (error instanceof Message) (await import('../io/terminal.ts')).printReport([error])
  else if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : WRONG_CALL
  else {
    console.error(error instanceof UsageError ? `error: ${error.message}` : error)
    process.exitCode = WRONG_CALL
  }
}

// A timer or a connection that the configuration left open must not keep the command alive.
setTimeout(() => process.stdout.write('', () => process.stderr.write('', () => process.exit()))).unref()
