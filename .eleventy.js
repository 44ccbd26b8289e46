import parselet from 'parselet/eleventy'

export const config = { dir: { input: 'example-site' } }

export default function (eleventyConfig) {
  // With no options, the plugin loads example-site/parselet.config.js.
  eleventyConfig.addPlugin(parselet)
  eleventyConfig.addPassthroughCopy('example-site/style.css')

  eleventyConfig.on('eleventy.after', ({ directories, results, runMode, outputMode }) => {
    if (runMode !== 'build' || outputMode !== 'fs' || results.length === 0) return
    console.log(`The example site is in ${directories.output}. To browse it: npm start -- --serve`)
  })
}
