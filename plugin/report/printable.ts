// What could move the cursor, recolour a terminal or reorder the line.
const CONTROL = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu
const BREAK = /[\t\n\r\u2028\u2029]/g

/** Users' text on one line, safe to print, with every character where it was. */
export const printable = (text: string): string => text.replace(BREAK, ' ').replace(CONTROL, '\ufffd')

export const printableLines = (text: string): string[] => text.split(/\r?\n/).map(printable)
