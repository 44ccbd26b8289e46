// The options that several commands share.
import { Option } from 'commander'

export const configOption = (): Option => new Option('-c, --config <file>', 'use this file, not parselet.config.js')

export const sourceOption = (): Option =>
  new Option('--source <dir>', 'DIR is the output of a generator such as Jekyll or Hugo, built from this folder')

export const basePathOption = (): Option =>
  new Option('--base-path <path>', 'with --source: the path that the site is served under (default: as its links show)')

/** The first format is the default. */
export const formatOption = (formats: readonly string[]): Option =>
  new Option('--format <format>', 'how to print the result').choices(formats).default(formats[0])

export const SITE_HELP = 'a folder of HTML files (default: the Eleventy project in the working folder)'
