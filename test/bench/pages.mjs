/** A seeded stream of numbers in [0, 1). */
export function randomFrom(seed) {
  let state = seed
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return state / 2 ** 32
  }
}

const WORDS =
  'moss tide heron lichen survey estuary sediment atlas drift seasonal growth salt marsh record model'.split(' ')
const PEOPLE = ['Oda Quill', 'Pim Sarro', 'Mirel Tasko', 'Ilse Varnok', 'Teo Brandel', 'Bram Hollen']

export const EXPRESSION =
  'papers:/{paper:#li/[authors:_val(#v):, url:_anywhere(#a _attr(href)), title:_val(#a), venue:\\,_val(#v)\\,, year:_val(\\d{4})]}'

export const papers = {
  open: `<ul class="papers" parselet="${EXPRESSION}">`,
  record: ({ person, words, random, seed, index }) =>
    `  <li>${person()}, ${person()}: <a href="/papers/${seed}-${index}.pdf">On ${words(6)}</a>, ` +
    `<i>Journal of ${words(2)}</i>, ${1990 + Math.floor(random() * 35)}</li>\n`,
  close: '</ul>',
}

/** An invented lab page of about `size` characters, `share` of it a list, with prose before and after. */
export function labPage(size, share, seed = 1, list = papers) {
  const random = randomFrom(seed)
  const pick = (items) => items[Math.floor(random() * items.length)]
  const words = (count) => Array.from({ length: count }, () => pick(WORDS)).join(' ')
  const fill = (length, make) => {
    const parts = []
    for (let total = 0; total < length; total += parts.at(-1).length) parts.push(make(parts.length))
    return parts.join('')
  }
  const person = () => pick(PEOPLE)
  const record = (index) => list.record({ person, words, random, seed, index })
  const prose = () =>
    `<section class="note"><h3>${words(3)}</h3>\n<p>${words(25)} &amp; <a href="/notes/${pick(WORDS)}/">${words(2)}</a> ` +
    `<em>${words(3)}</em> ${words(20)}.</p>\n<div class="meta"><span>${pick(PEOPLE)}</span></div></section>\n`
  const rest = (size * (1 - share)) / 2 - 250
  return `<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>Lab ${seed}</title><link rel="stylesheet" href="/site.css"></head>
<body><nav><a href="/">Home</a> <a href="/people/">People</a></nav>
${fill(rest, prose)}<h2>Papers</h2>
${list.open}
${fill(size * share, record)}${list.close}
${fill(rest, prose)}</body></html>
`
}
