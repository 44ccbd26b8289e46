import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Keys, normalKey } from '../../plugin/data/key.ts'

const seeded = { seed: 1, numRuns: 500 }

test.each([
  ['Cafe\u0301', 'CAFÉ'],
  ['Ｔｉｄｅ　ｌｏｇｓ', 'tide logs'],
  ['ｶﾞｲﾄﾞ', 'ガイド'],
  ['“Tide” logs', "'Tide' logs"],
  ['pp. 1–9', 'pp. 1--9'],
  ['佐藤 美香', '佐藤美香'],
  ['Tide  logs.', 'Tide logs,'],
  ['Straße', 'STRASSE'],
  ['HTTPS://Example.org:443/a/../%7Eb', 'https://example.org/~b'],
])('%s equals %s', (a, b) => {
  expect(normalKey(a)).toBe(normalKey(b))
})

test.each([
  ['C', 'C++'],
  ['C', 'C#'],
  ['Tide logs', 'Tidelogs'],
  ['Cafe', 'Café'],
  ['1. 5', '1.5'],
  ['Why', 'Why?'],
  ['https://example.org/A', 'https://example.org/a'],
])('%s differs from %s', (a, b) => {
  expect(normalKey(a)).not.toBe(normalKey(b))
})

const word = fc.stringMatching(/^[a-zéñøж\d+#]{1,6}$/u)
const words = fc.array(word, { minLength: 1, maxLength: 5 })
const fullWidth = (text) => text.replace(/[!-~]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) + 0xfee0))

test('no mixture of the differences that do not count changes a key', () => {
  const changes = fc.shuffledSubarray([
    (text) => text.toUpperCase(),
    (text) => text.normalize('NFD'),
    (text) => text.replaceAll(' ', ' \t\u00a0'),
    (text) => ` ${text}\n`,
    (text) => `${text.trim()}.`,
    fullWidth,
  ])
  const keepsKey = (parts, some) => {
    const text = parts.join(' ')
    expect(normalKey(some.reduce((changed, change) => change(changed), text))).toBe(normalKey(text))
  }
  fc.assert(fc.property(words, changes, keepsKey), seeded)
})

test('texts with other words have other keys', () => {
  const differ = (a, b) => {
    expect(normalKey(a.join(' ')) === normalKey(b.join(' '))).toBe(a.join() === b.join())
  }
  fc.assert(fc.property(words, words, differ), seeded)
})

test('values never run together in a key of several parts', () => {
  const parts = fc.array(fc.array(fc.constantFrom('a', 'b', 'a b', 'a\tb', 'a\nb', ''), { maxLength: 2 }), {
    minLength: 2,
    maxLength: 2,
  })
  const keys = new Keys()
  const spelt = (key) => JSON.stringify(key.map((values) => values.map(normalKey).filter(Boolean)))
  const apart = (a, b) => {
    expect(keys.ofParts(a) === keys.ofParts(b)).toBe(spelt(a) === spelt(b))
  }
  fc.assert(fc.property(parts, parts, apart), seeded)
  expect(keys.ofParts([[], [' ']])).toBeUndefined()
})

test('any text has a key that is the same in every Unicode form', () => {
  const isStable = (text) => {
    expect(normalKey(text.normalize('NFD'))).toBe(normalKey(text.normalize('NFC')))
  }
  fc.assert(fc.property(fc.string({ unit: 'grapheme' }), isStable), seeded)
})

test('an alias stands for its main spelling, and one for two is refused', () => {
  const keys = new Keys({ 'Mika Sato': ['M. Sato', '佐藤美香'] })
  expect([keys.of('佐藤　美香'), keys.spelling('m. sato'), keys.spelling('Oda')]).toEqual([
    'mika sato',
    'Mika Sato',
    'Oda',
  ])
  expect(() => new Keys({ 'Mika Sato': ['M. Sato'], 'Mei Sato': ['m. sato'] })).toThrow('stands for both')
})
