import { Message } from '../model/message.ts'
import type { Rendering } from '../model/origin.ts'

/** One entry of `schemas`, with its file read. */
export interface SchemaRule {
  readonly glob: string
  appliesTo(url: string): boolean
  validate(rendering: Rendering): Message[]
}

/** A typo in a glob must not leave a section unguarded. */
export const unusedSchemas = (rules: readonly SchemaRule[], urls: readonly string[]): Message[] =>
  rules
    .filter(({ appliesTo }) => !urls.some((url) => appliesTo(url)))
    .map(
      ({ glob }) => new Message({ rule: 'schema', reason: `schemas: Expected a page whose URL matches \`${glob}\`` }),
    )
