import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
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
export async function repair(folder, choice) {
  const { site, reopen } = await loadSite(folder, choice)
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

export const NAMES = 'names:/{name:_val(#li)}'
export const STOCK = 'stock:/{fruit:#li/[name:_val(#v)\\,, count:_val(#number)]}'
export const TABLE = 'stock:/{fruit:#record/[name:_val(#field(Name)), count:_val(#field(Count))]}'
export const PAPERS = 'papers:/{paper:#li/[title:_val(#css(cite)), year?:_anywhere(_val(#year))]}'

export const list = (expression, ...items) =>
  `<ul parselet="${expression}">${items.map((it) => `<li>${it}</li>`).join('')}</ul>`
export const paper = (title, year) => `<cite>${title}</cite> ${year}`
export const comment = (expression) => `<!-- parselet: ${expression} -->\n`
export const byName = { rule: inclusion('name') }
export const byFruit = { rule: inclusion('fruit', { key: 'name' }) }
export const byTitle = { rule: inclusion('paper', { key: 'title' }) }

/** `marked` is the target as it should end up, with what the fix adds between ⟦ and ⟧. */
export async function expectFix(from, file, marked, constraints) {
  const result = await fixed({ 'from/index.html': from, [file]: marked.replace(/⟦.*?⟧/gs, '') }, constraints)
  expect(result.left).toEqual([])
  expect(result.text(file)).toBe(marked.replace(/[⟦⟧]/g, ''))
}

export async function expectRefusal(files, constraints, why) {
  const { changed, left } = await fixed(files, constraints)
  expect(changed).toBe(0)
  expect(left).toContainEqual(expect.stringContaining(`Not fixed: ${why}`))
}
