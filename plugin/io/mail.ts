// Mails each address the violations of its constraints.
import { unescape as percentDecoded } from 'node:querystring'
import { Violation } from '../constraints/violation.ts'
import { byCodeUnit } from '../data/order.ts'
import { groupBy } from '../model/collections.ts'
import { Message, UsageError } from '../model/message.ts'
import { textReport } from '../report/index.ts'
import { tallyText } from '../report/summary.ts'
import type { MailOptions } from '../site/config.ts'
import { causeOf } from './files.ts'

type Send = (digest: Digest) => Promise<unknown>

const THIS_MACHINE = ['localhost', '127.0.0.1', '[::1]']
/** In milliseconds. nodemailer would hold a build for ten minutes. */
const TIMEOUTS = { connectionTimeout: 20_000, greetingTimeout: 20_000, socketTimeout: 60_000 }
/** nodemailer's codes for a server that refuses one mail, and may take the next. */
const ONE_MAIL_REFUSED = ['EENVELOPE', 'EMESSAGE']

/**
 * Sends each address in a constraint's `notify` one mail with all of its violations. Gives an error for the mails that
 * did not go, which never holds the password.
 */
export async function mailViolations(
  messages: readonly Message[],
  options: MailOptions = {},
  tell: (sentence: string) => void,
): Promise<Message[]> {
  const digests = digestsOf(messages.filter((message) => message instanceof Violation))
  if (digests.length === 0) tell('Sent no mail, since no violation has an address in `notify`.')
  const failures: { to: string; cause: string }[] = []
  let send: Send | undefined
  for (const [index, digest] of digests.entries()) {
    try {
      send ??= await connect(options)
      await send(digest)
      tell(`Sent mail to ${digest.to}.`)
    } catch (error) {
      const cause = withoutPassword(causeOf(error), options.smtp)
      const goesOn = ONE_MAIL_REFUSED.includes((error as NodeJS.ErrnoException).code ?? '')
      for (const { to } of goesOn ? [digest] : digests.slice(index)) failures.push({ to, cause })
      if (!goesOn) break
    }
  }
  return Array.from(
    groupBy(failures, ({ cause }) => cause),
    ([cause, all]) =>
      new Message({ rule: 'mail', reason: `Cannot send mail to ${all.map(({ to }) => to).join(', ')}: ${cause}` }),
  )
}

async function connect({ smtp, from }: MailOptions): Promise<Send> {
  if (!smtp) throw new UsageError('Expected the server in `mail.smtp`. Is its environment variable set?')
  if (!from) throw new UsageError("Expected the sender's address in `mail.from`")
  const url = serverUrl(smtp)
  const { default: nodemailer } = await import('nodemailer').catch((error) => {
    throw error.code === 'ERR_MODULE_NOT_FOUND' ? new UsageError('Expected nodemailer: run `npm i nodemailer`') : error
  })
  const transport = nodemailer.createTransport(url)
  // The header keeps an out-of-office reply from answering a build.
  return (digest) => transport.sendMail({ ...digest, from, headers: { 'Auto-Submitted': 'auto-generated' } })
}

/** nodemailer takes its options from the URL's query. We add ours there, unless the user has given them. */
function serverUrl(smtp: string): string {
  const url = URL.parse(smtp)
  // With a bare `/`, `?` or `#` in the password, what comes before it would be taken for the host.
  if (!url?.hostname || !/^smtps?:$/.test(url.protocol) || /^[^/]*\/\/[^/?#]*[/?#].*@/.test(smtp)) {
    throw new UsageError('Expected `mail.smtp` as smtp://user:password@host:587, with its parts percent-encoded')
  }
  const sendsPasswordAway = url.password !== '' && !THIS_MACHINE.includes(url.hostname)
  for (const [name, value] of Object.entries({ ...TIMEOUTS, requireTLS: sendsPasswordAway })) {
    if (!url.searchParams.has(name)) url.searchParams.set(name, String(value))
  }
  return url.href
}

/** A server may repeat what it was sent, which is the password in base64. */
function withoutPassword(text: string, smtp = ''): string {
  const { username = '', password } = URL.parse(smtp) ?? {}
  if (!password) return text
  const plain = percentDecoded(password)
  const sent = [`\0${percentDecoded(username)}\0${plain}`, plain].map((login) => Buffer.from(login).toString('base64'))
  return [...sent, password, plain].reduce((rest, secret) => rest.replaceAll(secret, '…'), text)
}

/** One mail. Pages' text goes only into its plain-text body, never into a header. */
interface Digest {
  readonly to: string
  readonly subject: string
  readonly text: string
}

/** For each address that the violations' constraints name, all of its violations in one mail. */
function digestsOf(violations: readonly Violation[]): Digest[] {
  const notices = violations.flatMap((violation) => violation.notify.map((to) => ({ to: to.trim(), violation })))
  return Array.from(groupBy(notices, ({ to }) => to.toLowerCase()).values(), (own) => {
    const messages = [...new Set(own.map(({ violation }) => violation))]
    return {
      to: own[0].to,
      subject: `Parselet: ${tallyText(messages)} on the site`,
      text: `These entries break constraints that name you in \`notify\`.\n\n${textReport(messages)}`,
    }
  }).sort((a, b) => byCodeUnit(a.to, b.to))
}
