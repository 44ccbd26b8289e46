const PLAIN_WORD = /^[\p{L}\p{N}_./:=@%+,-]+$/u

/** A call of Parselet that a user can paste into a shell. */
export const commandLine = (words: readonly string[]): string =>
  ['npx', 'parselet', ...words]
    .map((word) => (PLAIN_WORD.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(' ')
