// The least that any script must do: it parses each page, and reads no data.
import { parse } from 'node-html-parser'
import { pages } from './files.mjs'

for (const { value } of pages()) parse(value)
