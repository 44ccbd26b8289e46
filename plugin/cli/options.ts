import { Option } from 'commander'

export const configOption = (): Option => new Option('-c, --config <file>', 'use this file, not parselet.config.js')

/** The first format is the default. */
export const formatOption = (formats: readonly string[]): Option =>
  new Option('--format <format>', 'how to print the result').choices(formats).default(formats[0])
