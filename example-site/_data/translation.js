/** Each part of the site in English and in Japanese. A page that has no translation leads to that of its part. */
const PAIRS = [
  { en: '/members/', ja: '/ja/members/' },
  { en: '/publications/', ja: '/ja/publications/' },
  { en: '/seminars/', ja: '/ja/seminars/' },
  { en: '/links/', ja: '/ja/links/' },
  { en: '/', ja: '/ja/' },
]

export default {
  /** Where the language switch of a page leads. `lang` is the language to switch to. */
  of(url, lang) {
    const part = /^\/(?:professor|students)\//.test(url) ? '/members/' : url
    return PAIRS.find(({ en, ja }) => part.startsWith(ja) || (!part.startsWith('/ja/') && part.startsWith(en)))[lang]
  },
}
