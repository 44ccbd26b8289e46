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
