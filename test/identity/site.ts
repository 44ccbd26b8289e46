import { snapshotOf } from '../query/site.ts'

/** A list that `#citation` reads, one entry for each text. */
export const citations = (...entries) =>
  `<ul parselet="papers:/{paper:#li/[#citation]}">\n${entries.map((entry) => `<li>${entry}</li>`).join('\n')}\n</ul>`

/** A snapshot with each entry on a page of its own. */
export const scattered = (entries, options) =>
  snapshotOf(
    Object.fromEntries(entries.map((entry, at) => [`/${String(at).padStart(3, '0')}/`, citations(entry)])),
    options,
  )

export const WORKS = { select: '//paper', distinct: true }

export const worksIn = (entries, options) => scattered(entries, options).query(WORKS)
