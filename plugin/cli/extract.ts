import type { Command } from 'commander'
import { UsageError } from '../model/message.ts'

export function define(command: Command): void {
  command.action(() => {
    throw new UsageError('`extract` is not written yet.')
  })
}
