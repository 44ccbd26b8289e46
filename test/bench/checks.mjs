// The link check, `--fix` and `discover` as whole processes, at two sizes and under a heap of 512 MB.
import { strictEqual } from 'node:assert'
import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

const COMMAND = fileURLToPath(new URL('../../dist/bundle/cli.js', import.meta.url))
const WORDS = 'moss heron tide dune owl fern salt marsh slate roof lichen gull reed frost ember willow otter'.split(' ')
const numbers = (count) => Array.from({ length: count }, (_, at) => at)
/** Different letters for each number, since the matcher takes digits for parts and editions. */
const wordFor = (number) =>
  [...(number * 7919 + 104_729).toString(26)]
    .map((digit) => 'aeioubcdfghjklmnpqrstvwxyz'[Number.parseInt(digit, 26)])
    .join('')
const nameOf = (person) => `A. K${wordFor(person)}`

function paper(person, index) {
  const number = person * 10 + index
  const words = [
    wordFor(number),
    WORDS[number % 17],
    'and',
    WORDS[number % 13],
    wordFor(number * 31 + 7),
    wordFor(number * 57 + 3),
  ]
  return `  <li>${nameOf(person)} and O. Quill. “On ${words.join(' ')}.” <i>Journal of Birds</i>, ${2000 + index}.</li>\n`
}

const listOf = (items) => `<ul parselet="#publications">\n${items.join('')}</ul>\n`
const configOf = (constraints) => ({ 'parselet.config.mjs': `export default ${JSON.stringify({ constraints })}` })

/** Each page has a menu of 30 links, 10 links to anchors in other pages, and an image. One page in 100 has a dead link. */
function linkedSite(count) {
  const pathOf = (number) => `${number % 100}/page-${wordFor(number)}.html`
  const menu = numbers(30).map((at) => `<li><a href="/${pathOf(at)}">Page</a></li>`)
  const pages = numbers(count).map((number) => {
    const links = numbers(10).map(
      (at) => `<p id="s${at}">Moss on old walls. <a href="../${pathOf((number * 7 + at) % count)}#s${at}">More</a></p>`,
    )
    const dead = number % 100 === 0 ? `<a href="pgae-${wordFor(number)}.html">Gone</a>` : ''
    return [pathOf(number), `<!doctype html><ul>${menu.join('\n')}</ul>${links.join('\n')}<img src="/logo.png">${dead}`]
  })
  return { ...Object.fromEntries(pages), 'logo.png': '', ...configOf({ links: { links: 'internal' } }) }
}

/** Each person has ten papers and a constraint. Either the professor's page or the person's own lacks two of them. */
function lab(count, lacking) {
  const papersOf = (person, page) => numbers(page === lacking ? 8 : 10).map((index) => paper(person, index))
  const own = (person) => ({ pages: `/people/p${person}.html`, select: '//paper' })
  const all = (select) => ({ pages: '/professor.html', select })
  const constraintOf = (person) =>
    lacking === 'professor'
      ? { each: own(person), in: all('//paper') }
      : { each: all(`//paper[same(authors/auth, "${nameOf(person)}")]`), in: own(person) }
  return {
    ...Object.fromEntries(numbers(count).map((person) => [`people/p${person}.html`, listOf(papersOf(person, 'own'))])),
    'professor.html': listOf(numbers(count).flatMap((person) => papersOf(person, 'professor'))),
    ...configOf(
      lacking ? Object.fromEntries(numbers(count).map((person) => [`p${person}`, constraintOf(person)])) : {},
    ),
  }
}

/** Runs the command on a site, and gives the seconds that it took. `verify` gets its result. */
function timed(files, args, verify) {
  const cwd = mkdtempSync(join(tmpdir(), 'parselet-bench-'))
  try {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true })
      writeFileSync(join(cwd, path), text)
    }
    const start = performance.now()
    const options = { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 }
    const result = spawnSync(
      process.execPath,
      ['--max-old-space-size=512', COMMAND, ...args, '--format', 'json'],
      options,
    )
    const seconds = (performance.now() - start) / 1000
    verify(result)
    return seconds
  } finally {
    rmSync(cwd, { recursive: true })
  }
}

const fixed = (lacking) => (count) =>
  timed(lab(count, lacking), ['check', '.', '--fix'], ({ stdout }) => strictEqual(stdout, '[]\n'))

const WORK = [
  [
    'Link check, pages',
    1000,
    (count) =>
      timed(linkedSite(count), ['check', '.'], ({ stdout }) => strictEqual(JSON.parse(stdout).length, count / 100)),
  ],
  ["--fix into the professor's list, people", 10, fixed('professor')],
  ["--fix into each person's list, people", 10, fixed('own')],
  [
    'discover, people',
    100,
    (count) =>
      timed(lab(count), ['discover', '.'], ({ stdout }) =>
        strictEqual('professor-paper-match-people' in JSON.parse(stdout).constraints, true),
      ),
  ],
]

console.table(
  WORK.map(([work, size, measure]) => {
    const [small, large] = [size, size * 10].map(measure)
    const [seconds, tenTimes] = [small, large].map((each) => Number(each.toFixed(2)))
    return { work, size, seconds, 'seconds at 10 × the size': tenTimes, ratio: Number((large / small).toFixed(1)) }
  }),
)
