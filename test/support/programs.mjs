import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** Where a program is on the `PATH`, if it is. */
export const pathOfProgram = (program) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path))

export const isOnPath = (program) => pathOfProgram(program) !== undefined
