import { Message } from '../model/message.ts'
import type { Answers, Question } from './answers.ts'
import type { Entry } from './entries.ts'

const namedQuestion = (name: string): Question => ({
  name: `\`collections.${name}\``,
  answer: (snapshot) => snapshot.named(name),
})

/**
 * Makes each named query a collection. A getter is always up to date, and tells who asks. It is not enumerable, or a
 * site that makes a page for each key of `collections` would take it for a tag.
 */
export function exposeQueries(collections: object, answers: Answers): void {
  for (const [name, query] of Object.entries(answers.snapshot.queries)) {
    const get = (): unknown => answers.snapshot.unlisted(query, answers.ask(namedQuestion(name)))
    Object.defineProperty(collections, name, { get, set: () => {}, enumerable: false, configurable: true })
  }
}

/** A query would hide the tag or the collection of its name. */
export function nameClashes(names: readonly string[], entries: readonly Entry[], collections: object): Message[] {
  return names.flatMap((name) => {
    const tagged = entries.find(({ data }) => data.tags?.includes(name))
    if (!tagged && !Object.hasOwn(collections, name)) return []
    const rival = tagged ? 'a tag' : 'a collection'
    const reason = `queries.${name}: Expected a name of its own, but \`${name}\` is also ${rival}`
    return new Message({ rule: 'query-name', reason, at: tagged?.file })
  })
}
