// npm run train -- [FOLDER] [MODEL…]
// Makes the committed models again. FOLDER keeps the public sources, which are downloaded when they are missing.

import { fileURLToPath } from 'node:url'
import { globSync } from 'tinyglobby'

const [folder = 'node_modules/.cache/parselet-sources', ...chosen] = process.argv.slice(2)
const cwd = fileURLToPath(new URL('.', import.meta.url))
for (const script of globSync('*/train.mjs', { cwd }).sort()) {
  const [name] = script.split('/')
  if (chosen.length > 0 && !chosen.includes(name)) continue
  console.log(`Training ${name}`)
  await (await import(`./${script}`)).train(folder)
}
