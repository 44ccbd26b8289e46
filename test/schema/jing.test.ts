import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { folderOf } from '../support/folder.ts'
import { isOnPath } from '../support/programs.mjs'
import { sections } from './sections.ts'
import { checker, learn, randomSection } from './support.ts'
import { rejectedByJing, xhtmlOf } from './xhtml.mjs'

function expectAgreement(training, others, options) {
  const text = learn(training, options)
  const pages = [...training, ...others]
  const files = pages.map((_, index) => `${index}.xml`)
  const schema = `schema.${options.format}`
  const folder = folderOf({ [schema]: text, ...Object.fromEntries(files.map((file, n) => [file, xhtmlOf(pages[n])])) })
  const check = checker(text)
  const rejected = files.filter((_, index) => check(pages[index]).length > 0)
  expect([...rejectedByJing(schema, files, folder)]).toEqual(rejected)
  expect(rejected.length).toBeGreaterThan(0)
}

// Jing is slow to start, so each schema covers many sections.
describe
  .skipIf(!isOnPath('jing'))
  .each([
    { format: 'rnc' },
    { format: 'rng' },
    { format: 'rnc', exact: true },
    { format: 'rng', exact: true, equate: ['div:a|b|pcdata'] },
  ])('Jing takes our schema and agrees with our verdicts: %j', (options) => {
  test('on small sections and their edits', () => {
    const all = Object.values(sections)
    const edited = all.flatMap(({ pages, harmless, faulty }) =>
      [...Object.values(harmless), ...Object.values(faulty)].map((edit) => pages[0].replace(...edit)),
    )
    expectAgreement(
      all.flatMap(({ pages }) => pages),
      edited,
      options,
    )
  })

  test('on random sections', () => {
    const several = randomSection.filter(({ pages }) => pages.length > 1)
    const all = fc.sample(several, { seed: options.format === 'rnc' ? 9 : 10, numRuns: 20 })
    // A frame of its own keeps each section a template, so that a loose one does not take the others' pages.
    const frame = (n) => `<body><div id=a${n}></div><div id=b${n}></div><div id=c${n}><div class=d${n}>`
    const framed = (kind) => all.flatMap((section, n) => section[kind].map((html) => html.replace('<body>', frame(n))))
    expectAgreement(framed('pages'), framed('others'), options)
  })
})
