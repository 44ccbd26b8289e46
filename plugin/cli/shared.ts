// What the commands share: some options, and what they print besides their result.
import { Option } from 'commander'

export const configOption = (): Option => new Option('-c, --config <file>', 'use this file, not parselet.config.js')

export const sourceOption = (): Option =>
  new Option('--source <dir>', 'DIR is the output of a generator such as Jekyll or Hugo, built from this folder')

export const basePathOption = (): Option =>
  new Option('--base-path <path>', 'with --source: the path that the site is served under (default: as its links show)')

/** The first format is the default. */
export const formatOption = (formats: readonly string[]): Option =>
  new Option('--format <format>', 'how to print the result').choices(formats).default(formats[0])

export const SITE_HELP = 'a folder of HTML files (default: the Eleventy project in the working folder)'

/** Sends what a site's own code and plugins print to standard error, where it cannot spoil the command's result. */
export async function printingAside<Result>(work: () => Promise<Result>): Promise<Result> {
  const { write } = process.stdout
  process.stdout.write = process.stderr.write.bind(process.stderr)
  try {
    return await work()
  } finally {
    process.stdout.write = write
  }
}

const QUIET_MILLISECONDS = 1000
const MILLISECONDS_BETWEEN = 100
const CLEAR_LINE = '\r\x1b[K'

/** Shows on a terminal how many pages are read, once the work has proved long, and clears the line at the end. */
export function progressLine(stream: NodeJS.WriteStream = process.stderr): (done: number, total: number) => void {
  let due = stream.isTTY && process.env.TERM !== 'dumb' ? performance.now() + QUIET_MILLISECONDS : Infinity
  let isShown = false
  return (done, total) => {
    if (done === total) {
      if (isShown) stream.write(CLEAR_LINE)
    } else if (performance.now() >= due) {
      stream.write(`${CLEAR_LINE}Reading pages: ${done} of ${total}`)
      isShown = true
      due = performance.now() + MILLISECONDS_BETWEEN
    }
  }
}
