import type { Data, EleventyConfig } from './api.ts'

const TRANSFORM = '@11ty/eleventy/inputpath-to-url-transform-plugin'
/** A link to a file, such as `../people/sato.md#talks`, and the start of its tag. */
const FILE_LINK = /(<a\s(?:[^<>]*?\s)?href\s*=\s*["']?)([^\s"'<>:#?]+\.\w+)(?=[\s"'>#?])/gi

/**
 * `InputPathToUrlTransformPlugin` turns links to templates into URLs only after a page has been read. Its data would
 * hold links that lead nowhere, so they are turned here too.
 */
export function linkResolver(eleventy: EleventyConfig): (html: string, data: Data) => string {
  if (!eleventy.plugins.some(({ plugin }) => plugin.eleventyPackage === TRANSFORM)) return (html) => html
  const toUrl = eleventy.getFilter('inputPathToUrl') as (path: string) => string
  return (html, { page }) =>
    html.replace(FILE_LINK, (link, opening: string, path: string) => {
      try {
        return opening + toUrl.call({ page }, path)
      } catch {
        // It is no template.
        return link
      }
    })
}
