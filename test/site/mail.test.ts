import { text } from 'node:stream/consumers'
import { SMTPServer } from 'smtp-server'
import { expect, onTestFinished, test } from 'vitest'
import { eleventy, parselet } from '../support/command.ts'
import { folderOf } from '../support/folder.ts'
import { configOf, ELEVENTY, listOf, SPEAKERS } from './lab.ts'

const PASSWORD = 'hush/hush'

/** A server on loopback that knows one user, and no address at `gone.example`. */
async function mailServer(host = '127.0.0.1') {
  const received = []
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth: ({ username, password }, _, done) =>
      username === 'site' && password === PASSWORD ? done(null, { user: 1 }) : done(new Error(`Bad login ${password}`)),
    onRcptTo: ({ address }, _, done) => done(address.endsWith('@gone.example') ? new Error('No such user') : null),
    async onData(stream, { envelope }, done) {
      received.push({ to: envelope.rcptTo.map(({ address }) => address).join(), raw: await text(stream) })
      done()
    },
  })
  await new Promise((resolve) => server.listen(0, host, resolve))
  onTestFinished(() => new Promise((resolve) => server.close(resolve)))
  const urlFor = (user) => `smtp://${user}:${encodeURIComponent(PASSWORD)}@${host}:${server.server.address().port}`
  return { received, smtp: urlFor('site'), urlFor }
}

const lab = (mail, notify = ['oda@example.org', 'pim@example.org']) =>
  folderOf({
    ...ELEVENTY,
    'parselet.config.js': configOf({
      mail: { from: 'site@example.org', ...mail },
      constraints: {
        speakers: { ...SPEAKERS, notify },
        once: { each: '//member', unique: true, notify: 'oda@example.org' },
      },
    }),
    'members.html': listOf('member', ['Oda Quill', 'Oda Quill']),
    'talks.html': listOf('speaker', ['Bram Hollen<br>Bcc: x@example.org']),
  })

test('--notify sends each address one digest of its own violations, and nothing else sends', async () => {
  const { received, smtp } = await mailServer()
  const cwd = lab({ smtp })
  await Promise.all([parselet(['check', '.'], { cwd }), eleventy(['--dryrun'], { cwd })])
  expect(received).toEqual([])

  expect((await parselet(['check', '.', '--notify'], { cwd })).status).toBe(1)
  expect(received.map(({ to, raw }) => [to, /^Subject: (.*)/m.exec(raw)[1], raw.includes('members.html:3:1')])).toEqual(
    [
      ['oda@example.org', 'Parselet: 2 errors on the site', true],
      ['pim@example.org', 'Parselet: 1 error on the site', false],
    ],
  )
  expect(received[1].raw.split('\r\n\r\n')[0]).not.toMatch(/Bram|Bcc/)
})

test('`mail.send` makes a full build send, but not a check or a dry run', async () => {
  const { received, smtp } = await mailServer()
  const cwd = lab({ smtp, send: true })
  await Promise.all([parselet(['check'], { cwd }), eleventy(['--dryrun'], { cwd })])
  expect(received).toEqual([])
  await eleventy([], { cwd })
  expect(received).toHaveLength(2)
})

test('`parselet build` is a full build too', async () => {
  const { received, smtp } = await mailServer()
  await parselet(['build', '.'], { cwd: lab({ smtp, send: true }) })
  expect(received).toHaveLength(2)
})

// Linux answers at every loopback address, and this one does not count as the machine's own.
test.runIf(process.platform === 'linux')('a password goes to another machine only over TLS', async () => {
  const { received, smtp } = await mailServer('127.0.0.2')
  const { stdout } = await parselet(['check', '.', '--notify'], { cwd: lab({ smtp }) })
  expect([stdout, received]).toEqual([expect.stringMatching(/Cannot send mail.*STARTTLS/), []])
  await parselet(['check', '.', '--notify'], { cwd: lab({ smtp: `${smtp}?requireTLS=false` }) })
  expect(received).toHaveLength(2)
})

test('violations in the baseline are not sent', async () => {
  const { received, smtp } = await mailServer()
  const { status } = await parselet(['check', '.', '--update-baseline', '--notify'], { cwd: lab({ smtp }) })
  expect([status, received]).toEqual([0, []])
})

test('an address that is refused does not keep the others from their mail', async () => {
  const { received, smtp } = await mailServer()
  const { stdout } = await parselet(['check', '.', '--notify'], { cwd: lab({ smtp }, 'bram@gone.example') })
  expect(stdout).toMatch(/Cannot send mail to bram@gone\.example: .*No such user/)
  expect(received.map(({ to }) => to)).toEqual(['oda@example.org'])
})

test.each([
  ['a refused login', ({ urlFor }) => urlFor('nobody'), 'Bad login …'],
  ['a password that breaks the URL', ({ smtp }) => decodeURIComponent(smtp), 'percent-encoded'],
  ['no server', () => undefined, '`mail.smtp`'],
])('%s is an error beside the report, without the password', async (_, smtpOf, cause) => {
  const cwd = lab({ smtp: smtpOf(await mailServer()) })
  const { status, stdout, stderr } = await parselet(['check', '.', '--notify'], { cwd })
  expect(status).toBe(1)
  expect(stdout).toContain('Cannot send mail to oda@example.org, pim@example.org: ')
  expect(stdout).toContain(cause)
  expect(stdout).toContain('talks.html:2:1: error: ')
  expect(stdout + stderr).not.toContain('hush')
})
