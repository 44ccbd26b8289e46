import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { checker, learn, randomSection } from './support.ts'

const methods = {
  default: {},
  exact: { exact: true },
  equating: { exact: true, equate: ['div:a|b|span|pcdata', 'ul:li'] },
}

describe.each(Object.entries(methods))('%s', (_, method) => {
  test('every page that a schema was learnt from passes it, in both notations', () => {
    const property = fc.property(randomSection, fc.constantFrom('rnc', 'rng'), ({ pages }, format) => {
      expect(pages.flatMap(checker(learn(pages, { ...method, format })))).toEqual([])
    })
    fc.assert(property, { seed: 6, numRuns: 120 })
  })

  test('the order of the pages makes no difference', () => {
    const property = fc.property(randomSection, ({ pages }) => {
      expect(learn(pages.toReversed(), method)).toBe(learn(pages, method))
    })
    fc.assert(property, { seed: 7, numRuns: 30 })
  })
})

test('pages of several templates all pass the one schema', () => {
  const property = fc.property(fc.array(randomSection, { minLength: 2, maxLength: 3 }), (sections) => {
    const pages = sections.flatMap((section) => section.pages)
    expect(pages.flatMap(checker(learn(pages)))).toEqual([])
  })
  fc.assert(property, { seed: 8, numRuns: 40 })
})
