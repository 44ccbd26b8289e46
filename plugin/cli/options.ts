import { Option } from 'commander'

export const configOption = (): Option => new Option('-c, --config <file>', 'use this file, not parselet.config.js')

/** The first format is the default. */
export const formatOption = (formats: readonly string[]): Option =>
  new Option('--format <format>', 'how to print the result').choices(formats).default(formats[0])

export const SITE_HELP = 'a folder of HTML files (default: the Eleventy project in the working folder)'
