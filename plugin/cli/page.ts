import { buffer } from 'node:stream/consumers'
import { loadConfig } from '../io/config.ts'
import { type FilePage, pageOfFile } from '../io/page-file.ts'
import { urlOfFile } from '../io/paths.ts'
import { printReport } from '../io/terminal.ts'
import { decode, readPageBytes } from '../io/text.ts'
import type { Config } from '../site/config.ts'
import { printingAside } from './aside.ts'

const STANDARD_INPUT = '-'

/** The page in a `FILE` argument. Throws a `Message` if the file does not decode. */
export async function readPage(path: string, config: Config = {}): Promise<FilePage> {
  const [file, url] = path === STANDARD_INPUT ? ['<stdin>', '/'] : [path, urlOfFile(path)]
  const { text, problem, warning } = decode(
    path === STANDARD_INPUT ? await buffer(process.stdin) : readPageBytes(path),
    file,
  )
  if (problem) throw problem
  if (warning) printReport([warning])
  return pageOfFile({ file, url, text }, config.pageAttributes)
}

/** The same, with the configuration that `--config` names or the working folder has. */
export async function openPage(path: string, configFile?: string): Promise<{ config: Config; input: FilePage }> {
  const { config } = await printingAside(() => loadConfig({ file: configFile }))
  return { config, input: await readPage(path, config) }
}
