import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { projectRoot } from './folder.ts'

export const commandPath = join(projectRoot, 'dist/bundle/cli.js')
export const eleventyPath = join(projectRoot, 'node_modules/@11ty/eleventy/cmd.cjs')
export const astroPath = join(projectRoot, 'node_modules/astro/astro.js')

/** Runs Node.js, and resolves with its exit status and both outputs. */
export function node(args, { cwd, input = '', env } = {}) {
  return new Promise((resolve) => {
    const options = { cwd, maxBuffer: 2 ** 28, env: { ...process.env, NO_COLOR: '1', ...env } }
    const child = execFile(process.execPath, args, options, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    )
    child.stdin.on('error', () => {}).end(input)
  })
}

/** Runs the built command. */
export const parselet = (args, options) => node([commandPath, ...args], options)

/** Runs Eleventy's own command. */
export const eleventy = (args, options) => node([eleventyPath, '--quiet', ...args], options)
