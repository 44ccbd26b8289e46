import axe from 'axe-core'
import { chromium } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { pathOfProgram } from '../support/programs.mjs'
import { papers, publish } from './support.ts'

const executablePath = pathOfProgram('chromium')

const TOPICS = 'Moss Herons Tides Lichens Eels Dunes Reeds Terns Kelp Crabs Écrevisses Voles'.split(' ')
const entries = TOPICS.map((topic, at) => {
  const venue = at % 2 ? 'Journal of Coasts' : 'Proceedings of the Workshop on Marshes'
  const link = `<a href="a.pdf">https://lab.example/${'long'.repeat(30)}</a>`
  return `${at % 3 ? 'P. Sarro' : 'O. Quill'}. “Counting ${topic}.” <i>${venue}</i>, ${2020 + (at >> 2)}. ${link}`
})

test.skipIf(!executablePath)('a listing fits 320 px, passes axe in dark mode, and filters by keyboard', async () => {
  const queries = { all: { select: '//paper', group: '-year' } }
  const html = publish(
    { '/oda/': papers(...entries) },
    { people: ['Oda Quill'], queries, outputs: { '/a.html': 'all' } },
  ).files['a.html']
  const browser = await chromium.launch({ executablePath })
  onTestFinished(() => browser.close())
  const open = async (options) => {
    const page = await browser.newPage({ viewport: { width: 320, height: 640 }, ...options })
    await page.setContent(html)
    return page
  }
  const page = await open({ colorScheme: 'dark' })
  const shown = () => page.locator('.parselet-entry:visible').count()

  await page.locator('summary').first().press('Enter')
  expect(await page.locator('pre:visible').count()).toBe(1)
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320)
  await page.evaluate(axe.source)
  expect((await page.evaluate(() => window.axe.run())).violations.map(({ id }) => id)).toEqual([])

  await page.getByLabel('Search').pressSequentially('ECREV count')
  expect([await shown(), await page.locator('h2:visible').allTextContents()]).toEqual([1, ['2022']])
  await page.getByLabel('Search').fill('')
  const counts = []
  // The year 2022, then journal articles, then Oda Quill.
  for (let menu = 0; menu < 3; menu++) {
    await page.keyboard.press('Tab')
    await page.keyboard.press('ArrowDown')
    counts.push(await shown())
  }
  expect(counts).toEqual([4, 2, 1])
  expect(await page.locator('output').textContent()).toBe('1 / 12')

  const plain = await open({ javaScriptEnabled: false })
  expect(await plain.locator('.parselet-entry:visible').count()).toBe(12)
  expect(await plain.locator('.parselet-filter').isVisible()).toBe(false)
})
