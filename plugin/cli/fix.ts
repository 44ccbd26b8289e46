import { existsSync } from 'node:fs'
import { Repair } from '../io/fix.ts'
import { isInside, shownPath } from '../io/paths.ts'
import { UsageError } from '../model/message.ts'
import { counted, quote } from '../model/wording.ts'
import { printable } from '../report/printable.ts'
import type { LoadedSite } from './site.ts'

const MOST_NAMED = 3
const ELEVENTY_CONFIGS = ['.eleventy.js', 'eleventy.config.js', 'eleventy.config.mjs', 'eleventy.config.cjs']

/** The next build would undo a fix in its output. */
export function refuseOutput(folder: string): void {
  const shown = shownPath(folder)
  const isInProject = shown !== '.' && isInside('.', folder) && ELEVENTY_CONFIGS.some((name) => existsSync(name))
  if (!isInProject && !shown.split('/').includes('_site')) return
  throw new UsageError(
    `--fix: ${shown} may be a build's output, which the next build replaces. To fix an Eleventy project's sources, ` +
      `leave out DIR. If these pages are written by hand, run \`parselet check . --fix\` in ${shown}.`,
  )
}

/** `check --fix`: saves the fixes that are proved, or prints their diff. */
export async function fixSite({ site, reopen }: LoadedSite, isDryRun: boolean): Promise<Repair> {
  const repair = new Repair(site, reopen)
  await repair.run()
  // Either all the files are saved or, if one was edited meanwhile, none is.
  if (!isDryRun) for (const draft of repair.drafts.values()) draft.refuseIfEdited()
  for (const [file, draft] of repair.drafts) {
    if (isDryRun) process.stdout.write(draft.diff)
    else draft.save()
    const keys = repair.added.get(file) ?? []
    const named = [...keys.slice(0, MOST_NAMED).map(quote), ...(keys.length > MOST_NAMED ? ['…'] : [])].join(', ')
    console.error(
      printable(`${isDryRun ? 'Would add' : 'Added'} ${counted(keys.length, 'record')} to ${file}: ${named}`),
    )
  }
  return repair
}
