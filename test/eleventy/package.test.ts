import { execFile } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, relative } from 'node:path'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { projectRoot, writeFiles } from '../support/folder.ts'
import { filesOf } from './support.ts'

const NOT_IN_A_CLONE = ['.git', '_site', 'dist', 'node_modules']

const npm = (cwd, ...args) => promisify(execFile)('npm', args, { cwd, env: { ...process.env, NO_COLOR: '1' } })

/** Packs a copy, since packing compiles anew and other tests are using `dist/`. */
async function pack(folder) {
  const filter = (path) => !NOT_IN_A_CLONE.includes(relative(projectRoot, path))
  cpSync(projectRoot, folder, { recursive: true, filter })
  symlinkSync(join(projectRoot, 'node_modules'), join(folder, 'node_modules'), 'junction')
  const { stdout } = await npm(folder, 'pack', '--silent')
  return join(folder, stdout.trim().split('\n').at(-1))
}

// It installs from the registry, so plain `npm test` leaves it out.
test.runIf(process.env.TEST_INSTALL)(
  'installed from `npm pack` into an empty folder, the package builds and checks the example',
  { timeout: 600_000 },
  async () => {
    const scratch = mkdtempSync(join(tmpdir(), 'parselet-'))
    onTestFinished(() => rmSync(scratch, { recursive: true, force: true }))
    const tarball = await pack(join(scratch, 'clone'))
    const folder = join(scratch, 'site')
    mkdirSync(folder)
    writeFiles(folder, { 'package.json': '{ "type": "module" }' })
    await npm(folder, 'install', '--prefer-offline', '--no-audit', tarball, '@11ty/eleventy', 'citeproc')
    for (const path of ['.eleventy.js', 'example-site']) {
      cpSync(join(projectRoot, path), join(folder, path), { recursive: true })
    }

    await npm(folder, 'exec', '--no', '--', 'eleventy')
    const site = filesOf(join(folder, '_site'))
    expect(site['students/amagase/index.parselet.xml']).toContain('<auth>霧沢 葵</auth>')
    expect(site['league/standings/index.html']).toContain('<th scope="row">Ilse</th><td>2</td>')
    const { stdout } = await npm(folder, 'exec', '--no', '--', 'parselet', 'query', '-q', 'count(//person)')
    expect(stdout).toBe('10\n')
  },
)
