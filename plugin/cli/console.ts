// What a command prints besides its result.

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
