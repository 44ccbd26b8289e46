// Each peer's module has what its user would write to get the same records as `EXPRESSION`, and loads no other peer.

export const authorsIn = (text) => text.slice(0, text.indexOf(':')).trim()

export const yearIn = (text) => /\d{4}(?=\s*$)/.exec(text)?.[0]
