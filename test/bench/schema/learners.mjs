import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { verbatimRendering } from '../../../dist/html/rendering.js'
import { inferSchema } from '../../../dist/schema/infer.js'
import { passes, readSchema } from '../../../dist/schema/validate.js'
import { rejectedByJing, xhtmlOf } from '../../schema/xhtml.mjs'

export const renderingOf = (html) => verbatimRendering('/', 'page.html', html)

export const learn = (pages, options) => readSchema('schema.rnc', inferSchema(pages.map(renderingOf), options).text)

const parselet = (options) => (training, pages) => {
  const schema = learn(training, options)
  return pages.map((html) => passes(schema, renderingOf(html)))
}

function trang(training, pages) {
  const cwd = mkdtempSync(join(tmpdir(), 'parselet-bench-'))
  const save = (stem) => (html, index) => {
    writeFileSync(join(cwd, `${stem}${index}.xml`), xhtmlOf(html))
    return `${stem}${index}.xml`
  }
  try {
    execFileSync('trang', [...training.map(save('training')), 'schema.rng'], { cwd })
    const files = pages.map(save('page'))
    const rejected = rejectedByJing('schema.rng', files, cwd)
    return files.map((file) => !rejected.has(file))
  } finally {
    rmSync(cwd, { recursive: true })
  }
}

/** Each learns from some pages, and tells which of the others pass. */
export const LEARNERS = { Parselet: parselet({}), "The paper's algorithm": parselet({ exact: true }), Trang: trang }
