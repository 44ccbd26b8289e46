import { lazyPackage, once } from '../model/lazy.ts'

const markdownIt = lazyPackage<typeof import('markdown-it').default>('markdown-it')

/** markdown-it as Eleventy sets it up. */
export const markdown = once(() => markdownIt()({ html: true }).disable('code'))

export const isMarkdown = (file: string): boolean => /\.(?:md|markdown|mdx)$/i.test(file)
