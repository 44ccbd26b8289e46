// `--fix` after a generator. The built pages are written here as Jekyll and Hugo write them.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { refuseOutput } from '../../plugin/cli/check.ts'
import { folderOf } from '../support/folder.ts'
import { byName, comment, configFile, NAMES, repair } from './fixing.ts'

const FRONT = '---\nlayout: page\n---\n'
const built = (...items) =>
  `<main>${comment(NAMES)}<ul>\n${items.map((item) => `  <li>${item}</li>\n`).join('')}</ul></main>`
const TO = `${FRONT}${comment(NAMES)}- Moss on old walls\n`

async function fixSources(typed, shown, more = {}) {
  const files = {
    ...configFile(byName),
    '_config.yml': 'baseurl: /lab',
    'from.md': `${FRONT}${comment(NAMES)}- ${typed}\n`,
    'to.md': TO,
    '_site/from/index.html': built(shown),
    '_site/to/index.html': built('Moss on old walls'),
    ...more,
  }
  const project = folderOf(files)
  const { left } = await repair(join(project, '_site'), { source: project })
  const changed = Object.keys(files).filter((file) => readFileSync(join(project, file), 'utf8') !== files[file])
  return { left, changed, added: readFileSync(join(project, 'to.md'), 'utf8').slice(TO.length) }
}

test.each([
  '[Counting herons]({{ site.baseurl }}/a.pdf)',
  "[Counting herons]({{ '/a.pdf' | relative_url }})",
  '[Counting herons]({% link a.pdf %})',
  '[Counting herons]({{< relref "/a.md" >}})',
])('only the source is edited, and it gets %s as it is', async (typed) => {
  const result = await fixSources(typed, '<a href="/lab/a.pdf">Counting herons</a>')
  expect(result).toEqual({ left: [], changed: ['to.md'], added: `- ${typed}\n` })
})

test.each([
  ['[Counting herons]({{ page.pdf }})', '<a href="/lab/a.pdf">Counting herons</a>'],
  ['Counting herons {% include badge.html %}', 'Counting herons <b>new</b>'],
  [
    '[Counting herons]({{ site.baseurl }}/a.pdf) [code](a.zip)',
    '<a href="/lab/a.pdf">Counting herons</a> <a href="a.zip">code</a>',
  ],
])('%s may mean something else on another page', async (typed, shown) => {
  expect(await fixSources(typed, shown)).toMatchObject({
    left: [expect.stringMatching(/^Not fixed: its template syntax/)],
    changed: [],
  })
})

test('an entry with a template tag in its link can be the neighbour', async () => {
  const tag = '[Moss on old walls]({{ site.baseurl }}/m.pdf)'
  const { left, added } = await fixSources('Tides', 'Tides', {
    'to.md': `${TO}- ${tag} again\n`,
    '_site/to/index.html': built('Moss on old walls', '<a href="/lab/m.pdf">Moss on old walls</a> again'),
  })
  expect([left, added]).toEqual([[], `- ${tag} again\n- Tides\n`])
})

test('a second run before the next build adds nothing', async () => {
  const title = 'Counting herons of the bay'
  const { left, changed } = await fixSources(title, title, { 'to.md': `${TO}- ${title}\n` })
  expect([left, changed]).toEqual([[expect.stringContaining('Is the build out of date?')], []])
})

test('a page that has no source is not edited', async () => {
  const { left, changed } = await fixSources('Herons', 'Herons', { 'to.md': `${FRONT}{% include list.html %}\n` })
  expect([left, changed]).toEqual([[expect.stringMatching(/^Not fixed: /)], []])
})

test('without --source, a generator’s output is refused', () => {
  const project = folderOf({ 'hugo.toml': '', 'public/a/index.html': '', 'static/index.html': '' })
  expect(() => refuseOutput(join(project, 'public/a'))).toThrow('add `--source')
  expect(() => refuseOutput(join(project, 'static'))).not.toThrow()
})
