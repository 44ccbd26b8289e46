// Whole cold processes on real pages, through each interface: node real.mjs FOLDER…
// A page named `people-…`, `events-…`, `links-…` or `news-…` is read with that expression, and any other with
// `#publications`. The methods take turns, and each one's best turn counts.
import { ok } from 'node:assert'
import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { globSync } from 'tinyglobby'

const here = (path) => fileURLToPath(new URL(path, import.meta.url))
const TURNS = 5
const KINDS = ['people', 'events', 'links', 'news', 'publications']
const COMMAND = here('../../dist/bundle/cli.js')
const ELEVENTY = [here('../../node_modules/@11ty/eleventy/cmd.cjs'), '--quiet']

// The pages are taken as they are, without a template engine.
const ELEVENTY_CONFIG = `export default async function (config) {
  if (process.env.WITH_PLUGIN) config.addPlugin((await import('parselet/eleventy')).default)
  return { htmlTemplateEngine: false, markdownTemplateEngine: false }
}`

/** For each interface: the process with Parselet, and the one that it is compared with. */
const INTERFACES = {
  '`parselet check`, against parsing alone with node-html-parser and markdown-it': [
    { args: [COMMAND, 'check', '.'] },
    { args: [here('real/parse-only.mjs')] },
  ],
  'A rehype pipeline, against the same without the plugin': [
    { args: [here('real/pipeline.mjs')], env: { WITH_PLUGIN: '1' } },
    { args: [here('real/pipeline.mjs')] },
  ],
  'Eleventy, against the same without the plugin': [{ args: ELEVENTY, env: { WITH_PLUGIN: '1' } }, { args: ELEVENTY }],
}

function siteOf(folder) {
  const site = mkdtempSync(join(tmpdir(), 'parselet-bench-'))
  const files = globSync('**/*.{html,md}', { cwd: folder }).sort()
  const kinds = files.map((file) => KINDS.find((kind) => basename(file).startsWith(`${kind}-`)) ?? 'publications')
  for (const [at, file] of files.entries()) {
    // Front matter would name layouts that we do not have. As Latin-1, the other bytes stay as they are.
    const page = readFileSync(join(folder, file), 'latin1').replace(/^---\r?\n.*?^---\s*$/ms, (found, offset) =>
      offset ? found : '',
    )
    mkdirSync(join(site, kinds[at]), { recursive: true })
    writeFileSync(join(site, kinds[at], `${at}-${basename(file)}`), page, 'latin1')
  }
  const attach = [...new Set(kinds)].map((kind) => ({ pages: `/${kind}/**`, parselet: `#${kind}` }))
  writeFileSync(join(site, 'parselet.config.mjs'), `export default ${JSON.stringify({ attach })}`)
  writeFileSync(join(site, 'eleventy.config.mjs'), ELEVENTY_CONFIG)
  mkdirSync(join(site, 'node_modules'))
  symlinkSync(here('../..'), join(site, 'node_modules/parselet'), 'junction')
  return { site, pages: files.length }
}

function timed({ args, env }, cwd) {
  const options = { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe', 'pipe'], encoding: 'utf8' }
  const { status, output } = spawnSync(process.execPath, ['-r', here('command/usage.cjs'), ...args], options)
  rmSync(join(cwd, '_site'), { recursive: true, force: true })
  ok(status === 0, `${args.join(' ')} failed:\n${(output[1] + output[2]).slice(-2000)}`)
  return JSON.parse(output[3])
}

function recordsIn(cwd) {
  const query = 'count((//paper, //person, //event, //links/link, //news/item))'
  return Number(spawnSync(process.execPath, [COMMAND, 'query', '.', '-q', query], { cwd }).stdout)
}

const folders = process.argv.slice(2).filter((word) => !word.startsWith('--'))
if (folders.length === 0) console.log('Give a folder of saved pages for this table: npm run bench -- FOLDER')
for (const folder of folders) {
  const { site, pages } = siteOf(folder)
  try {
    const records = recordsIn(site)
    ok(records > 0, `No record was read from ${folder}`)
    console.log(`| ${basename(folder)}: ${pages} pages, ${records} records | Seconds | The other | Ratio | By CPU |`)
    console.log('|---|--:|--:|--:|--:|')
    for (const [name, methods] of Object.entries(INTERFACES)) {
      const turns = Array.from({ length: TURNS }, () => methods.map((method) => timed(method, site)))
      const best = (clock) => methods.map((_, at) => Math.min(...turns.map((turn) => turn[at][clock])))
      const [[own, other], [ownCpu, otherCpu]] = [best('wall'), best('cpu')]
      console.log(`| ${[name, ...[own, other, own / other, ownCpu / otherCpu].map((n) => n.toFixed(2))].join(' | ')} |`)
    }
    console.log()
  } finally {
    rmSync(site, { recursive: true })
  }
}
