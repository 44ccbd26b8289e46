import fc from 'fast-check'
import { expect, test } from 'vitest'
import { doiAt, emailAt, urlAt } from '../../plugin/components/exact/values/addresses.ts'
import { dateAt } from '../../plugin/components/exact/values/date.ts'
import { numberAt } from '../../plugin/components/exact/values/number.ts'
import { pagesAt } from '../../plugin/components/exact/values/pages.ts'
import { quotedAt } from '../../plugin/components/exact/values/quoted.ts'
import { yearAt } from '../../plugin/components/exact/values/year.ts'

const seeded = { seed: 7, numRuns: 300 }
const fullWidth = (text) => text.replace(/[!-~]/g, (character) => String.fromCharCode(character.charCodeAt(0) + 0xfee0))

test('a date reads back as Intl writes it', () => {
  const langs = ['en-US', 'en-GB', 'de', 'fr', 'es', 'it', 'nl', 'ja', 'zh', 'ja-u-ca-japanese']
  const formats = langs.flatMap((lang) =>
    [{ dateStyle: 'full' }, { dateStyle: 'long' }, { dateStyle: 'medium' }, {}].map((style) => ({
      lang: lang.toLowerCase(),
      format: new Intl.DateTimeFormat(lang, { ...style, timeZone: 'UTC' }),
    })),
  )
  const days = fc.date({ min: new Date('1930-01-01'), max: new Date('2090-01-01'), noInvalidDate: true })
  const property = fc.property(days, fc.constantFrom(...formats), (day, { lang, format }) => {
    const text = format.format(day).replace(/\s/g, ' ')
    expect(dateAt(text, 0, lang), text).toMatchObject({ end: text.length, value: day.toISOString().slice(0, 10) })
  })
  fc.assert(property, { ...seeded, numRuns: 1000 })
})

test('a number reads back as Intl writes it, in either width', () => {
  const langs = fc.constantFrom('en', 'ja', 'de', 'fr', 'de-CH', 'en-IN', 'pt-BR', 'sv')
  const property = fc.property(fc.integer(), langs, fc.boolean(), (hundredths, lang, isWide) => {
    const written = (hundredths / 100).toLocaleString(lang).replace(/\s/g, ' ')
    const text = isWide && lang === 'ja' ? fullWidth(written) : written
    expect(numberAt(text, 0, lang.toLowerCase())).toEqual({ end: text.length, value: String(hundredths / 100) })
  })
  fc.assert(property, seeded)
})

test('on any text, a match lies inside it and has a value of the promised form', () => {
  const bits = [
    ...'0123,.-/ :"\'“”「」()年月日元十〜１，@',
    '2006',
    '12',
    '平成',
    'H',
    'May',
    'Mon ',
    'pp.',
    '10.1000/',
    'http://',
  ]
  const forms = [
    [numberAt, /^-?\d+(\.\d+)?$/],
    [dateAt, /^(\d{4}(-\d\d){0,2}|--\d\d-\d\d)$/],
    [yearAt, /^\d{4}$/],
    [pagesAt, /^[\w:]+(-[\w:]+)?$/],
    [doiAt, /^10\.\d+\/./],
    [urlAt],
    [emailAt],
    [quotedAt],
  ]
  const property = fc.property(fc.array(fc.constantFrom(...bits), { maxLength: 24, size: 'max' }), (parts) => {
    const text = parts.join('')
    for (const [read, form] of forms) {
      for (let at = 0; at < text.length; at++) {
        const match = text[at] === ' ' ? undefined : read(text, at)
        if (!match) continue
        const { end, contentStart = at, contentEnd = end, value, problem } = match
        expect(at < end && at <= contentStart && contentStart <= contentEnd && end <= text.length).toBe(true)
        if (form && !problem) expect(value).toMatch(form)
      }
    }
  })
  fc.assert(property, { ...seeded, numRuns: 2000 })
})
