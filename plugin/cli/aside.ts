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
