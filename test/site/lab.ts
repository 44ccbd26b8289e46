/** A page that lists one `label` a line, from line 2. */
export const listOf = (label, items) =>
  `<ul parselet="${label}s:/{${label}:_val(#li)}">\n${items.map((item) => `<li>${item}</li>\n`).join('')}</ul>\n`

export const configOf = (config) => `export default ${JSON.stringify(config)}`

export const SPEAKERS = { each: '//speaker', in: '//member' }

export const ELEVENTY = {
  'eleventy.config.js': `import parselet from 'parselet/eleventy'
    export default (config) => { config.addPlugin(parselet) }`,
}
