import { basename, dirname, resolve } from 'node:path'
import { isInside, shownPath } from '../io/files.ts'
import { Repair } from '../io/fix.ts'
import { generatorOf, outputFoldersOf } from '../io/generators.ts'
import { UsageError } from '../model/message.ts'
import { counted, quote } from '../model/wording.ts'
import { printable } from '../report/excerpt.ts'
import type { LoadedSite } from './site.ts'

const MOST_NAMED = 3

/** Throws a `UsageError` for a folder that a generator writes, since the next build would undo a fix there. */
export function refuseOutput(folder: string): void {
  const shown = shownPath(folder)
  const isInEleventy = shown !== '.' && isInside('.', folder) && generatorOf('.') === 'Eleventy'
  const project = projectThatWrites(resolve(folder))
  if (!isInEleventy && project === undefined && !shown.split('/').includes('_site')) return
  const advice =
    generatorOf(project ?? '.') === 'Eleventy'
      ? "To fix an Eleventy project's sources, leave out DIR."
      : `To fix the sources, add \`--source ${shownPath(project ?? '.')}\`.`
  const byHand = project ? '' : ` If these pages are written by hand, run \`parselet check . --fix\` in ${shown}.`
  throw new UsageError(`--fix: ${shown} may be a build's output, which the next build replaces. ${advice}${byHand}`)
}

/** The generator's project that has a folder in its output, as a Hugo project has `public/people`. */
function projectThatWrites(folder: string): string | undefined {
  const parent = dirname(folder)
  if (parent === folder) return undefined
  return outputFoldersOf(parent).includes(basename(folder)) ? parent : projectThatWrites(parent)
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
