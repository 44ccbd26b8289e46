// node test/bench/checks/discovery.mjs FOLDER
// Counts the proposals of `discover` that are worth keeping. FOLDER has a folder for each site in discovery.json: its
// repository at that commit, or for a Jekyll site its built pages. The labels are model-labelled. A proposal is worth
// keeping if the site's webmaster would want to hear of its next violation.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const COMMAND = fileURLToPath(new URL('../../../dist/bundle/cli.js', import.meta.url))
const sites = JSON.parse(readFileSync(new URL('discovery.json', import.meta.url), 'utf8'))
const scratch = mkdtempSync(join(tmpdir(), 'parselet-bench-'))

console.table(
  sites.map(({ name, attach, keep, junk }) => {
    const config = join(scratch, `${name}.mjs`)
    writeFileSync(config, `export default ${JSON.stringify({ attach })}`)
    const args = [COMMAND, 'discover', join(process.argv[2], name), '--config', config, '--format', 'json']
    const output = execFileSync(process.execPath, args, { stdio: ['ignore', 'pipe', 'ignore'] })
    const names = Object.keys(JSON.parse(output).constraints)
    const countIn = (labelled) => names.filter((proposed) => labelled.includes(proposed)).length
    const unlabelled = names.filter((proposed) => ![...keep, ...junk].includes(proposed)).join(' ')
    return { name, proposed: names.length, 'worth keeping': countIn(keep), junk: countIn(junk), unlabelled }
  }),
)
rmSync(scratch, { recursive: true })
