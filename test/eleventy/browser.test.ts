import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { chromium } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { pathOfProgram } from '../support/programs.mjs'
import { eleventy, exampleProject, filesOf } from './support.ts'

const ORIGIN = 'http://localhost'
const PHONE = { width: 320, height: 740 }

const executablePath = pathOfProgram('chromium')

/** A phone's browser, whose every request is answered from the built site or refused. */
async function phoneOn(folder) {
  const browser = await chromium.launch({ executablePath })
  onTestFinished(() => browser.close())
  const page = await browser.newPage({ viewport: PHONE })
  const failures = []
  page.on('requestfailed', (request) => failures.push(request.url()))
  await page.route('**/*', (route) => {
    const { origin, pathname } = new URL(route.request().url())
    const path = join(folder, pathname.replace(/\/$/, '/index.html'))
    return origin === ORIGIN && existsSync(path) ? route.fulfill({ path }) : route.abort()
  })
  return { page, failures }
}

const inspect = () => ({
  links: [...document.links].filter(({ origin }) => origin === location.origin).map(({ pathname }) => pathname),
  overflow: document.documentElement.scrollWidth - innerWidth,
  expression: document.querySelector('.behind code')?.textContent,
})

test.skipIf(!executablePath)('on a phone, every link of the example leads somewhere and every page fits', async () => {
  const cwd = exampleProject()
  expect((await eleventy([], { cwd })).status).toBe(0)
  const { page, failures } = await phoneOn(join(cwd, '_site'))

  const reached = new Set(['/'])
  for (const path of reached) {
    // A browser would save these, and show nothing.
    if (/\.(?:bib|ris|csv|ics|atom)$/.test(path)) continue
    await page.goto(ORIGIN + path)
    if (path.endsWith('.xml')) {
      expect(await page.locator('parsererror').count(), path).toBe(0)
      continue
    }
    const { links, ...shown } = await page.evaluate(inspect)
    expect(shown, path).toEqual({ overflow: 0, expression: expect.stringMatching(/\w/) })
    for (const link of links) reached.add(link)
  }
  const built = Object.keys(filesOf(join(cwd, '_site'))).filter((path) => !/^\.|\.css$/.test(path))
  expect([...reached].sort()).toEqual(built.map((path) => `/${path}`.replace(/index\.html$/, '')).sort())
  expect(failures).toEqual([])

  await page.goto(`${ORIGIN}/publications/`)
  await page.getByRole('listitem').filter({ hasText: 'Broken Links' }).getByRole('link', { name: 'Verlund' }).click()
  await page.getByRole('link', { name: 'This page’s XML' }).click()
  await page.waitForURL(`${ORIGIN}/students/verlund/index.parselet.xml`)
  expect(await page.content()).toContain('A Census of Broken Links on Club Pages')
})
