import { createHash } from 'node:crypto'
import { counted } from '../model/wording.ts'

/** How a schema is learnt. */
export interface Method {
  /** Whether it is learnt by the paper's algorithm, which does not generalise. */
  readonly exact: boolean
  /** Its tag equivalences, such as `div:a|b|pcdata`. */
  readonly equate: readonly string[]
}

/** What the first comment of a learnt schema tells. */
export interface Provenance extends Method {
  readonly pages: number
  readonly isEdited: boolean
}

const STAMP =
  /^(?:#|<!--) Learnt by Parselet from (\d+) pages?(, exactly)?(?:, equating (.+?))?\. Checksum (\w+)\.(?: -->)?\r?\n/m

const checksumOf = (text: string): string =>
  createHash('sha256').update(text.replaceAll('\r\n', '\n')).digest('hex').slice(0, 8)

/** Puts a comment above a schema, so that it can be learnt again in the same way, and hand edits be noticed. */
export function stamped(body: string, syntax: 'rnc' | 'rng', pages: number, { exact, equate }: Method): string {
  const method = `${exact ? ', exactly' : ''}${equate.length > 0 ? `, equating ${equate.join(' ')}` : ''}`
  const words = `Learnt by Parselet from ${counted(pages, 'page')}${method}. Checksum ${checksumOf(body)}.`
  return `${syntax === 'rnc' ? `# ${words}` : `<!-- ${words} -->`}\n${body}`
}

/** A schema without the comment was written by hand. */
export function provenanceOf(text: string): Provenance {
  const [stamp = '', pages = 0, exact, equate, checksum] = STAMP.exec(text) ?? []
  const isEdited = checksumOf(text.replace(stamp, '')) !== checksum
  return { pages: Number(pages), exact: exact !== undefined, equate: equate?.split(' ') ?? [], isEdited }
}
