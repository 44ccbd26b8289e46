import { Repair } from '../io/fix.ts'
import { counted, quote } from '../model/wording.ts'
import { printable } from '../report/printable.ts'
import type { LoadedSite } from './site.ts'

const MOST_NAMED = 3

/** `check --fix`: saves the fixes that are proved, or prints their diff. */
export async function fixSite({ site, reopen }: LoadedSite, isDryRun: boolean): Promise<Repair> {
  const repair = new Repair(site, reopen)
  await repair.run()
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
