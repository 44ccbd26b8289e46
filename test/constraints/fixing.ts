import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { loadSite } from '../../plugin/cli/site.ts'
import { Repair } from '../../plugin/io/fix.ts'
import { folderOf } from '../support/folder.ts'

/** Every record of a label under /from/ must be under /to/. */
export const inclusion = (label, more) => ({
  each: { pages: '/from/**', select: `//${label}` },
  in: { pages: '/to/**', select: `//${label}` },
  ...more,
})

export const configFile = (constraints) => ({
  'parselet.config.js': `export default ${JSON.stringify({ constraints })}`,
})

/** Fixes a folder in this process, as `check --fix` does. */
export async function repair(folder) {
  const { site, reopen } = await loadSite(folder)
  const repair = new Repair(site, reopen)
  await repair.run()
  for (const draft of repair.drafts.values()) draft.save()
  const messages = repair.site.check()
  repair.explain(messages)
  return {
    changed: repair.drafts.size,
    left: messages.map(({ note, reason }) => note ?? reason),
    bytes: (path) => readFileSync(join(folder, path)),
    text: (path) => readFileSync(join(folder, path), 'utf8'),
  }
}

export const fixed = (files, constraints) => repair(folderOf({ ...files, ...configFile(constraints) }))
