// Writes plugin/components/heuristic/names/words.json from SCOWL:
//   apt-get download scowl && dpkg-deb -x scowl_*.deb FOLDER
//   node test/names/make-words.mjs FOLDER
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const [LAST_WORD_LEVEL, LAST_NAME_LEVEL] = [35, 60]
const share = join(process.argv[2], 'usr/share')

const listed = (kinds, lastLevel) =>
  readdirSync(join(share, 'dict/scowl'))
    .filter((file) => kinds.test(file) && Number(file.split('.')[1]) <= lastLevel)
    .flatMap((file) =>
      readFileSync(join(share, 'dict/scowl', file), 'utf8')
        .toLowerCase()
        .split('\n'),
    )

const names = new Set(listed(/-(upper|proper-names)\./, LAST_NAME_LEVEL))
// Shorter words are too often names in another language: Bin, Can, Ode.
const words = new Set(
  listed(/^(english|american|british)-words\./, LAST_WORD_LEVEL).filter(
    (word) => /^[a-z]{4,}$/.test(word) && !names.has(word),
  ),
)
const isInflected = (word) =>
  [/s$/, /es$/, /d$/, /ed$/, /ing$/, /ly$/].some((ending) => ending.test(word) && words.has(word.replace(ending, '')))

const copyright = readFileSync(join(share, 'doc/scowl/copyright'), 'utf8')
const passage = (first, last) =>
  copyright.slice(copyright.indexOf(first), copyright.indexOf(last) + last.length).replace(/\s+/g, ' ')
const list = {
  source: 'Derived from SCOWL 2020.12.07.',
  notice: [
    passage('The collective work is', 'without express or implied warranty.'),
    passage('The WordNet database', 'agrees to preserve same.'),
  ],
  words: [...words]
    .filter((word) => !isInflected(word))
    .sort()
    .join(' '),
}
writeFileSync(
  new URL('../../plugin/components/heuristic/names/words.json', import.meta.url),
  `${JSON.stringify(list, null, 2)}\n`,
)
