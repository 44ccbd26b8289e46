import type { Command } from 'commander'
import { UsageError } from '../model/message.ts'

export function define(command: Command): void {
  command.action(() => {
    throw new UsageError('`check` is not written yet.')
  })
}
