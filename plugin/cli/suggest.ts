import type { Command } from 'commander'
import { UsageError } from '../model/message.ts'

export function define(command: Command): void {
  command.action(() => {
    throw new UsageError('`suggest` is not written yet.')
  })
}
